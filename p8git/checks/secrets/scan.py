"""Every secret in one text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from p8git.checks.secrets import prefilter
from p8git.checks.secrets.cues import Cue
from p8git.checks.secrets.filetypes import holds_bare_secrets, is_table
from p8git.checks.secrets.secret import Secret, Source

if TYPE_CHECKING:
    from p8git.checks.secrets.settings import TeamPattern

Detector = Callable[[Source, str, int], Iterable[Secret]]

# Where two detectors claim the same text, the one that knows more about it is believed.
_PRECEDENCE = (
    "private_keys",
    "tokens",
    "jwts",
    "urls",
    "encoded",
    "bindings",
    "idioms",
    "groups",
    "shapes",
    "manifests",
)
_MANY_PLACES = 500
_BEHIND, _AHEAD = 100, 300


def scan(
    text: str, path: str | None = None, patterns: "Sequence[TeamPattern]" = ()
) -> list[Secret]:
    """Return the secrets in order, none overlapping. `path` tells what kind of file it is."""
    source = Source(text, path or "")
    hits = sorted(prefilter.hits(text), key=_rank)
    if not (hits or patterns or holds_bare_secrets(source.path) or is_table(source.path)):
        return []
    taken = bytearray(len(text))
    kept = []
    for secret in _candidates(source, hits, patterns, taken):
        if taken.find(1, secret.start, secret.end) < 0:
            taken[secret.start : secret.end] = b"\1" * (secret.end - secret.start)
            kept.append(secret)
    return sorted(kept, key=lambda secret: secret.start)


def _candidates(
    source: Source,
    hits: list[tuple[Cue, list[int]]],
    patterns: "Sequence[TeamPattern]",
    taken: bytearray,
) -> Iterator[Secret]:
    """The most trusted first. `taken` marks the text of those kept so far, which needs no look."""
    if patterns:
        yield from _team_secrets(source.text, patterns)
    for cue, places in hits:
        find = _detector(cue.detector)
        free = (place for place in places if not taken[place])
        if len(places) > _MANY_PLACES:
            yield from _once_a_context(find, source, cue.anchor, free)
        else:
            for place in free:
                yield from find(source, cue.anchor, place)
    if holds_bare_secrets(source.path):
        from p8git.checks.secrets.stores import stored_secrets

        yield from stored_secrets(source)
    if is_table(source.path):
        from p8git.checks.secrets.tables import table_secrets

        yield from table_secrets(source)


def _rank(hit: tuple[Cue, list[int]]) -> tuple[int, int, str]:
    cue = hit[0]
    return _PRECEDENCE.index(cue.detector), -len(cue.anchor), cue.anchor


@cache
def _detector(name: str) -> Detector:
    find: Detector = import_module(f"p8git.checks.secrets.{name}").find
    return find


def _once_a_context(
    find: Detector, source: Source, anchor: str, places: Iterable[int]
) -> Iterator[Secret]:
    """Generated and hostile text repeats itself, and the same surroundings get the same answer."""
    answers: dict[int, tuple[int, list[Secret]]] = {}
    for place in places:
        context = hash(source.text[max(place - _BEHIND, 0) : place + _AHEAD])
        if context in answers:
            first, secrets = answers[context]
            for rule, what, start, end, value in secrets:
                yield Secret(rule, what, start + place - first, end + place - first, value)
        else:
            secrets = list(find(source, anchor, place))
            if all(secret.end < place + _AHEAD for secret in secrets):
                answers[context] = place, secrets
            yield from secrets


def _team_secrets(text: str, patterns: "Sequence[TeamPattern]") -> Iterator[Secret]:
    from p8git.checks.secrets.rules import TEAM_PATTERN
    from p8git.core.law.patterns import find_all

    for entry in patterns:
        name = entry["name"]
        for match in find_all(f"(?m){entry['pattern']}", text, name=f"secret '{name}'"):
            group = "secret" if "secret" in match.re.groupindex else 0
            if match[group]:
                yield Secret(TEAM_PATTERN, name, *match.span(group), match[group])
