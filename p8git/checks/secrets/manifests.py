"""The values of a Kubernetes Secret, which are secret whatever their keys."""

import binascii
import re
from collections.abc import Iterator

from p8git.checks.secrets.decoding import decoded
from p8git.checks.secrets.filetypes import is_sample, syntax
from p8git.checks.secrets.harmless import is_harmless
from p8git.checks.secrets.name_parts import pieces, word_set
from p8git.checks.secrets.placeholders import is_placeholder
from p8git.checks.secrets.rules import NAMED
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_filled_in, is_secret
from p8git.core.problems import InvalidFile
from p8git.core.regexes import compiled
from p8git.core.settings import yamlfile
from p8git.core.settings.document import Location, as_map, children

_REACH = 1 << 16
# The last word of a key for what is kept beside a credential, to say whose it is or where it works.
_BESIDE = word_set(
    """user username users login account email name id ids host hosts hostname server address addr
    endpoint domain port url uri path region zone bucket database dbname schema namespace project
    org tenant type mode level env environment version driver provider protocol scheme sslmode
    enabled crt cert certificate ca pub public fingerprint issuer audience scope scopes"""
)
_REST = re.compile(r"\S.*")
_TEMPLATE = compiled(r"\{\{[^\n]{0,500}\}\}")


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    start, text = _object_around(source, place)
    try:
        document = yamlfile.parse(text, source.path)
    except InvalidFile:
        return  # its names and formats are still judged, as in any text
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for location, written in _entries(document.data, ()):
        field, key = map(str, location[-2:])
        if _counts(source.path, key, written, is_base64=field == "data"):
            named = text.find(key, line_starts[document.line(location) - 1]) + len(key)
            spelled = re.compile(r"\s+".join(map(re.escape, written.split())))
            # With escapes in it, the value is whatever follows its key.
            if found := spelled.search(text, named) or _REST.search(text, named + 2):
                span = start + found.start(), start + found.end()
                yield Secret(NAMED, "Value of a Kubernetes Secret", *span, written)


def _entries(value: object, location: Location) -> Iterator[tuple[Location, str]]:
    """The values of each Secret at or under `value`."""
    if as_map(value).get("kind") != "Secret":
        for key, child in children(value):
            yield from _entries(child, (*location, key))
        return
    for field in ("data", "stringData"):
        for key, entry in as_map(as_map(value).get(field)).items():
            if isinstance(entry, str | int):
                yield (*location, field, key), str(entry).strip()


def _object_around(source: Source, place: int) -> tuple[int, str]:
    """The lines of the object whose `kind` is at `place`, as YAML, and where that would start.

    They are cut out by their indentation, since the file around them may be a script, a page or a
    Helm template.
    """
    lead = source.before(place, _REACH)
    line_start = place - len(lead)
    if lead.strip(" -\"'"):  # all on one line, which its first `kind` stands for
        return line_start, "" if "Secret" in lead else lead + source.after(place, _REACH)
    depth = len(lead.rstrip("\"'"))
    inside = re.compile(
        rf" *$| *(?:#|\{{\{{)| {{{depth}}}(?!---|`|\W?kind\b)(?: |[\w\"']+:|[\]}}])"
    )
    item = re.compile(rf" {{{max(depth - 2, 0)}}}- ")
    text, start, end = source.text, line_start, place + len(source.after(place, _REACH))
    while start > max(place - _REACH, 0) and not (depth and item.match(text, start)):
        above = source.before(start - 1, _REACH)
        if not (inside.match(above) or item.match(above)):
            break
        start -= len(above) + 1
    while end < min(place + _REACH, len(text)):
        below = source.after(end + 1, _REACH)
        if not inside.match(below):
            break
        end += len(below) + 1
    block = _TEMPLATE.sub(_blanked, text[start:end])
    is_json = lead.endswith('"')
    return (start - 1, f"{{{block}}}") if is_json else (start, block)


def _blanked(action: re.Match[str]) -> str:
    """A template's action, as text of the same length that YAML accepts."""
    is_alone = not Source(action.string).before(action.start()).strip()
    return (" " if is_alone else "_") * len(action[0])


def _counts(path: str, key: str, written: str, *, is_base64: bool) -> bool:
    words = pieces(key)
    is_name = "username" in words[-2:] or key.lower().endswith("name")
    if is_name or not _BESIDE.isdisjoint(words[-1:]) or is_harmless(written):
        return False
    plain = decoded("".join(written.split())) if is_base64 else written
    if plain is None and _is_binary_key("".join(written.split())):
        return not is_placeholder(written)
    value = (written if plain is None else plain).strip()
    # A whole file of settings is judged by its own names, like any other text.
    if (
        "\n" in value
        or compiled(r"^[\w.-]+: |\w = ").search(value)
        or re.fullmatch(r"\d{1,5}", value)
    ):
        return False
    if is_sample(path) or syntax(path) != "settings":
        return is_secret(value, "token")
    return is_filled_in(value)


def _is_binary_key(written: str) -> bool:
    try:
        return len(binascii.a2b_base64(written, strict_mode=True)) >= 16
    except ValueError:
        return False
