"""Passwords in URLs and data source names."""

from collections.abc import Iterator
from urllib.parse import unquote

from p8git.checks.secrets.filetypes import is_sample
from p8git.checks.secrets.randomness import is_random
from p8git.checks.secrets.rules import URL_PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_password, is_strong
from p8git.core.regexes import compiled

_URL = compiled(
    r"""[/\\]+(?P<user>[^\s/:"'`]{0,100}):(?!\d+[/?])(?P<password>[^\s"'`@]{3,200}(?:@[^\s"'`@/,;]+)?)"""
    r"@(?P<host>[\w.${\[%-]+)"
)
# An error tracker's address, which ends in a number, has a public key there.
_TOKEN_AS_USER = compiled(
    r"//(?P<user>)(?P<password>[\w-]{32,200})(?::x-oauth-basic|:)?@"
    r"(?P<host>[\w.-]++)(?!(?::\d+)?/\d+\b)"
)
_GO_DSN = compiled(r"""(?P<user>\w+):(?P<password>[^\s"'`:]{3,100})@(?P<host>tcp|unix)\($""")
_ORACLE = compiled(r"""jdbc:oracle:\w+:(?P<user>\w+)/(?P<password>[^\s"'@]{3,99})@(?P<host>)""")
# Names that are reserved for documentation, that reach no other machine, or that name no host.
_NOWHERE = compiled(
    r"(?:.*\.)?(?:example(?:\.\w+)?|test|invalid|localhost)|127\.0\.0\.1|[\w-]*host(?:name)?\d?"
)


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    if anchor.startswith("@"):
        match = _GO_DSN.search(source.text, max(place - 100, 0), place + len(anchor))
    elif anchor.startswith("jdbc"):
        match = _ORACLE.match(source.text, place)
    else:
        match = _TOKEN_AS_USER.match(source.text, place + 1) or _URL.match(source.text, place + 1)
    if match is None:
        return
    password = unquote(match["password"])
    if password == match["user"] or compiled(r"%s|\{\d?\}|://").search(match["password"]):
        return
    doubtful = is_sample(source.path) or _NOWHERE.fullmatch(match["host"])
    if doubtful and not (is_strong(password) or (len(password) > 11 and is_random(password))):
        return
    if is_password(password, certain="." in match["host"]):
        yield Secret(URL_PASSWORD, "Password in a URL", *match.span("password"), match["password"])
