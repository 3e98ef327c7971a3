"""The words in which a tool is described: where its settings are, and which way is looser."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from p8git.core.findings import Rule
from p8git.core.settings.document import Document

Entries = Literal["names", "globs", "regexes", "codes"]


class Value(NamedTuple):
    data: Any
    path: str = ""  # empty for a default
    line: int | None = None


Values = dict[str, Value]  # by dotted key


class Way(NamedTuple):
    """How some keys are loosened. The functions below make one."""

    keys: str  # names, in which `*` is a wildcard
    how: str  # one of `core.settings.comparers`
    default: Any = None
    order: str = ""  # from strict to loose; `|` joins spellings of one value
    follows: str = ""  # the flag whose value is its default
    entries: Entries = "names"
    pick: str = ""  # a pattern for the entries, or parts of them, that count
    unless: str = ""  # lists whose entries overrule or stand in for this one's
    is_preset: bool = False  # it sets many others, to values that p8 does not know


class Source(NamedTuple):
    name: str  # the end of the file's path; `*` is a wildcard
    section: str = ""


class Tool(NamedTuple):
    name: str
    rule: Rule
    sources: Sequence[Source]  # in a folder, the first one that is there counts
    ways: Sequence[Way]
    job: str = ""  # a tool may be given up for another with the same job
    renames: Mapping[str, str] = {}  # patterns for other spellings of keys
    scopes: str = ""  # the list, or the INI sections, of settings for some files only
    scope_key: str = ""  # what names those files, in each
    extends: str = ""  # the key that names files whose settings it starts from
    is_nested: bool = False  # a folder with no settings has those of the folder above
    edition: str = ""  # the key whose change means that all others are spelled anew
    parse: Callable[[str, str], Document] | None = None  # for a file that is no settings file
    # What no table can say. From old, new and a `Reach`: the values at fault, and why.
    compare: Callable[[Values, Values, Any], Iterable[tuple[Value, str]]] | None = None


def files(names: str) -> list[Source]:
    """From words such as `ruff.toml` and `pyproject.toml:tool.ruff`."""
    return [Source(*word.split(":", 1)) for word in names.split()]


def off(keys: str, default: bool = False, **more: Any) -> Way:
    """Flags that are looser when false."""
    return Way(keys, "lowering", default, **more)


def on(keys: str, default: bool = False, **more: Any) -> Way:
    """Flags that are looser when true."""
    return Way(keys, "raising", default, **more)


def ranked(keys: str, order: str, default: str = "unset", **more: Any) -> Way:
    return Way(keys, "raising", default, order, **more)


def gains(keys: str, entries: Entries = "names", **more: Any) -> Way:
    """One list, which may be spread over several keys, that is looser with a new entry."""
    return Way(keys, "adding", entries=entries, **more)


def loses(keys: str, entries: Entries = "names", **more: Any) -> Way:
    return Way(keys, "removing", entries=entries, **more)


def limit(keys: str) -> Way:
    """A list of all that is allowed: looser when it grows, and loosest when it is gone."""
    return Way(keys, "widening")
