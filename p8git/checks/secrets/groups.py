"""Secrets listed under a heading, such as `api_keys:`, whose own names say nothing."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.families.family import UUID
from p8git.checks.secrets.names import describes
from p8git.checks.secrets.rules import NAMED
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_secret
from p8git.core.regexes import compiled

_ENTRY = compiled(
    r"""\n(?P<indent>[ \t]*+)(?:-[ ]|["']?(?P<name>[\w.-]{1,40})["']?[ ]*+(?:=>|[:=])[ ]*+)?
    ["']?(?P<value>[^\s"',]{1,300}+)["']?,?[ ]*+(?=\n|$)""",
    re.VERBOSE,
)
_MOST = 30


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    lead = source.before(place)
    name = re.search(r"[\w-]*$", lead)
    heading = (name[0] if name else "") + anchor
    if describes(heading[:-1]) or (
        anchor == "keys" and not compiled("(?i)api|secret|access").search(heading)
    ):
        return
    # An INI or TOML section does not indent its entries.
    depth = -1 if lead.startswith("[") else len(lead) - len(lead.lstrip())
    place += len(source.after(place))
    for _ in range(_MOST):
        entry = _ENTRY.match(source.text, place)
        if entry is None or len(entry["indent"]) + (not entry["name"]) <= depth:
            return
        strictness = "token" if anchor == "passwords" else "key"
        # A build lists the secrets that it wants by their ids.
        is_id = (
            anchor == "secrets" and not entry["name"] and compiled(UUID).fullmatch(entry["value"])
        )
        if not (is_id or describes(entry["name"] or "")) and is_secret(entry["value"], strictness):
            yield Secret(NAMED, "Key or token", *entry.span("value"), entry["value"])
        place = entry.end()
