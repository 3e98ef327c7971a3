"""Every secret in one text."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from p8git.secrets import prefilter
from p8git.secrets.secret import Secret, Source

if TYPE_CHECKING:
    from p8git.law.sections.secrets import TeamPattern


def scan(
    text: str, path: str | None = None, patterns: "Sequence[TeamPattern]" = ()
) -> list[Secret]:
    """Return the secrets in order. `path` tells what kind of file the text is."""
    source = Source(text, path or "")
    found = list(_team_secrets(text, patterns)) if patterns else []
    for cue, places in prefilter.hits(text):
        detector = import_module(f"p8git.secrets.{cue.detector}")
        found += detector.find(source, cue.anchor, places)
    return sorted(found, key=lambda secret: secret.start)


def _team_secrets(text: str, patterns: "Sequence[TeamPattern]") -> Iterator[Secret]:
    from p8git.catalogue.secrets import TEAM_PATTERN
    from p8git.law.patterns import find_all

    for entry in patterns:
        name = entry["name"]
        for match in find_all(f"(?m){entry['pattern']}", text, name=f"secret '{name}'"):
            group = "secret" if "secret" in match.re.groupindex else 0
            if match[group]:
                yield Secret(TEAM_PATTERN, name, *match.span(group), match[group])
