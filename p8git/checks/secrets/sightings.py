"""The secrets of a text or a file, each with its line, ready to be shown."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from p8git.checks.secrets.masking import Known, hide
from p8git.checks.secrets.scan import scan
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.findings import Rule
from p8git.core.regexes import compiled
from p8git.core.text import decode

if TYPE_CHECKING:
    from p8git.checks.secrets.settings import TeamPattern

SNIFF = 8192  # bytes that decide whether a file is text
_SHOWN = 100  # characters of an excerpt, on each side of its secret
_PIECE = 4 << 20  # a larger file is scanned in pieces, to bound memory
_OVERLAP = 1 << 16  # longer than any secret
_WIDE_RUN = rb"(?:\xff\xfe|\xfe\xff)?\0{0,3}(?:[\t-~]\0{1,3}){8,}"  # ASCII in UTF-16 or -32
_PRAGMA = r"pragma: ?(?:allow|white)list[ -]secret|gitleaks:allow"
_NEXT_LINE_PRAGMA = r"\W*pragma: ?allowlist[ -]nextline[ -]secret"
_PRAGMA_REACH = 4096  # so that one pragma does not excuse a whole minified bundle


class Sighting(NamedTuple):
    rule: Rule
    what: str
    value: str
    line: int
    excerpt: str  # masked
    has_pragma: bool


def is_binary(data: bytes) -> bool:
    """UTF-16 has NUL bytes too, and one stray NUL does not stop source from being text."""
    if data.find(0, 0, SNIFF) < 0:
        return False
    whole, narrow = decode(data[:SNIFF]), re.sub(_WIDE_RUN, b"", data[:SNIFF])
    readings = (whole, narrow.decode(errors="replace"))
    return all(100 * (text.count("\0") + text.count("\ufffd")) > len(whole) for text in readings)


def in_text(text: str, path: str | None, patterns: "Sequence[TeamPattern]") -> list[Sighting]:
    secrets = scan(text, path, patterns)
    return list(_sightings(text, secrets, range(len(text)), 1)) if secrets else []


def in_file(data: bytes, path: str, patterns: "Sequence[TeamPattern]") -> list[Sighting]:
    found = _in_pieces(data, path, patterns)
    if 0 in data:
        # A shell's `>>` appends in its own encoding. Without NULs, ASCII reads the same in all.
        values = {sighting.value for sighting in found}
        narrow = _in_pieces(data.translate(None, b"\0\xfe\xff"), path, patterns)
        found += [s for s in narrow if s.value.isascii() and s.value not in values]
    return found


def _in_pieces(data: bytes, path: str, patterns: "Sequence[TeamPattern]") -> list[Sighting]:
    if len(data) <= _PIECE or 0 in data[:4]:  # UTF-16 cannot be cut just anywhere
        return in_text(decode(data), path, patterns)
    found: list[Sighting] = []
    start, line = 0, 1
    while start < len(data):
        end = data.find(b"\n", start + _PIECE, start + _PIECE + _OVERLAP) + 1 or start + _PIECE
        lead, own = decode(data[max(start - _OVERLAP, 0) : start]), decode(data[start:end])
        text = lead + own + decode(data[end : end + _OVERLAP])
        within = range(len(lead), len(lead) + len(own))
        found += _sightings(text, scan(text, path, patterns), within, line)
        start, line = end, line + own.count("\n")
    return found


def _sightings(text: str, secrets: list[Secret], within: range, line: int) -> Iterator[Sighting]:
    """`line` is the number of the line on which `within` starts."""
    source, counted = Source(text), within.start
    known = Known(secret.value for secret in secrets)
    has_pragmas = "pragma" in text or "gitleaks:allow" in text
    for index, secret in enumerate(secrets):
        if secret.start not in within:
            continue
        line += text.count("\n", counted, secret.start)
        counted = secret.start
        start, end = _shown_with(source, secret)
        excerpt = known.hidden_in(hide(text, _around(secrets, index, start, end), start, end))
        excused = has_pragmas and _has_pragma(source, secret)
        yield Sighting(*secret[:2], secret.value, line, excerpt, excused)


def _shown_with(source: Source, secret: Secret) -> tuple[int, int]:
    """Its line, cut between words where it is long: part of a value would get past masking."""
    behind, ahead = source.before(secret.start, _SHOWN), source.after(secret.end, _SHOWN)
    if len(behind) == _SHOWN:
        behind = re.sub(r"""^[^\s"']*""", "", behind)
    if len(ahead) == _SHOWN:
        ahead = re.sub(r"""^[^\s"']*""", "", ahead[::-1])
    first_line = source.after(secret.start, secret.end - secret.start + len(ahead))
    return secret.start - len(behind), secret.start + len(first_line)


def _around(secrets: list[Secret], index: int, start: int, end: int) -> list[Secret]:
    first, last = index, index + 1
    while first and secrets[first - 1].end > start:
        first -= 1
    while last < len(secrets) and secrets[last].start < end:
        last += 1
    return secrets[first:last]


def _has_pragma(source: Source, secret: Secret) -> bool:
    # A key of many lines has no room for a comment, except after its footer.
    footer = source.text.find("-----END", secret.end, secret.end + 40)
    for place in (secret.start, secret.end, max(footer, secret.end)):
        if compiled(_PRAGMA).search(source.after(place, _PRAGMA_REACH)):
            return True
    line_start = secret.start - len(source.before(secret.start, _PRAGMA_REACH))
    return line_start > 0 and bool(
        compiled(_NEXT_LINE_PRAGMA).match(source.before(line_start - 1, 200))
    )
