"""`extends`: one config made of presets, vendored copies and the repository's own. No network."""

import os
import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from p8git.core import schemas
from p8git.core.errors import CannotJudge, nearest
from p8git.core.git.snapshot import Snapshot
from p8git.core.law import documents, vendor
from p8git.core.law.config import CONFIG_PATH, VENDOR, Config, Sections
from p8git.core.law.vendor import Source
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Document, Location, as_list, as_map

_PRESETS = os.path.join(os.path.dirname(__file__), "presets")
_MOST_LAWS = 50
_WHOLE_ENTRIES = ("team", "gates", "models")  # half of one and half of another would be neither

# Gives a source's law, as the name that messages use for it and its text; None if there is none.
# Its second argument is the source that extends this one, unless the repository itself does.
Reader = Callable[[Source, Source | None], tuple[str, str] | None]


class Layer(NamedTuple):
    """One file of the law."""

    origin: str  # a preset's name, a source, or CONFIG_PATH
    path: str
    document: Document

    @property
    def settings(self) -> dict[str, Any]:
        return as_map(self.document.data)


def presets() -> list[str]:
    return [f"p8:{name.removesuffix('.yaml')}" for name in sorted(os.listdir(_PRESETS))]


def preset_text(name: str) -> str:
    if name not in presets():
        hint = nearest(name, presets()) or f" The presets are {', '.join(presets())}."
        raise CannotJudge(f"unknown preset '{name}'.{hint}")
    with open(os.path.join(_PRESETS, f"{name[3:]}.yaml"), encoding="utf-8") as file:
        return file.read()


def read(text: str, snapshot: Snapshot, sections: Sections) -> Config:
    """The config whose own part is `text`. Raise InvalidFile for a fault in any part."""
    lock = vendor.read_lock(snapshot)
    blobs = {copy.file: snapshot.blob(copy.file) for copy in lock.copies.values()}
    texts = [text, repr(lock), *(repr(blob and blob.read()) for blob in blobs.values())]
    named = set(re.findall(r"p8:[\w-]+", "\n".join(texts))).intersection(presets())
    key = "\0".join([*texts, *map(preset_text, sorted(named))])
    config: Config = documents.remembered(
        "extended", key, lambda: combined(layers_in(snapshot, sections, text), sections), sections
    )
    return config


def layers_in(snapshot: Snapshot, sections: Sections, text: str = "") -> list[Layer]:
    """Those of a snapshot, with `text` in place of its own law; none if it has no law."""
    lock, own = vendor.read_lock(snapshot), snapshot.blob(CONFIG_PATH)

    def vendored(source: Source, _: Source | None) -> tuple[str, str] | None:
        if not (copy := lock.copies.get(source)):
            return None
        blob = vendor.require_unedited(lock, copy.file, snapshot.blob(copy.file))
        return copy.file, documents.read_text(blob, copy.file)

    text = text or (documents.read_text(own, CONFIG_PATH) if own else "")
    return layers(text, vendored, sections) if text else []


def layers(text: str, reader: Reader, sections: Sections) -> list[Layer]:
    """Each law after those that it extends, and only once. The repository's own is the last."""
    found: dict[object, Layer] = {}

    def add(key: object, layer: Layer, above: list[Source]) -> None:
        for at, entry in _entries(layer, sections):
            if entry in above:
                circle = " extends ".join(map(str, [*above[above.index(entry) :], entry]))
                raise _fault(layer, at, f"`extends` goes in a circle: {circle}. Break it there.")
            if len(found) + len(above) > _MOST_LAWS:
                raise _fault(layer, at, f"`extends` leads to over {_MOST_LAWS} laws.")
            if entry in found:
                continue
            if isinstance(entry, str):
                add(entry, _preset(entry, layer, at), above)
            elif copy := reader(entry, above[-1] if above else None):
                add(entry, _layer(str(entry), *copy), [*above, entry])
            else:
                what = f"{entry} is not vendored. Run `p8 update`, and commit {VENDOR} too."
                raise _fault(layer, at, what)
        found[key] = layer

    add(None, _layer(CONFIG_PATH, CONFIG_PATH, text), [])
    return list(found.values())


def combined(stack: Sequence[Layer], sections: Sections) -> Config:
    """Validated as a whole, since one law may require a gate that another defines."""
    from p8git.core.law.validation import faults_in

    settings = _over(_inherited(stack), stack[-1].settings, _is_rules)
    if faults := faults_in(settings, sections):
        raise InvalidFile([_fault(_holder(stack, at), at, what).problems[0] for at, what in faults])
    config: Config = schemas.with_defaults(settings, sections.schema)
    return config


def without_overrides(stack: Sequence[Layer], sections: Sections) -> Config:
    """The config as it would be if the repository could only add to what it extends."""
    own, inherited = stack[-1].settings, _inherited(stack)
    # `rules` also reaches a shared team rule that has its severity in itself.
    shared = {f"team/{name}" for name in ("*", *as_map(inherited.get("team")))}
    rules = {key: value for key, value in as_map(own.get("rules")).items() if key not in shared}
    settings = _over(own | {"rules": rules}, inherited, lambda items: False)
    config: Config = schemas.with_defaults(settings, sections.schema)
    return config


def shared_rules(snapshot: Snapshot, sections: Sections) -> dict[str, str]:
    """The preset or source that each team rule in force comes from, unless it is the root's own."""
    stack = layers_in(snapshot, sections)
    origins = {name: layer.origin for layer in stack for name in as_map(layer.settings.get("team"))}
    return {name: origin for name, origin in origins.items() if origin != CONFIG_PATH}


def _inherited(stack: Sequence[Layer]) -> dict[str, Any]:
    settings: dict[str, Any] = reduce(
        lambda low, high: _over(low, high.settings, bool), stack[:-1], {}
    )
    return {key: value for key, value in settings.items() if key != "extends"}


def _over(low: Any, high: Any, adds: Callable[[list[Any]], bool], at: Location = ()) -> Any:
    """`high` wins. A list that `adds` joins the one below it, less any entry with the same name."""
    if isinstance(low, list) and isinstance(high, list) and adds(high):
        names = [_name(item) for item in high]
        return [item for item in low if _name(item) not in names] + high
    is_whole = len(at) == 2 and at[0] in _WHOLE_ENTRIES
    if not isinstance(low, dict) or is_whole or not isinstance(high, dict | None):
        return high
    high = high or {}  # a section with all its keys commented out
    if at == ("rules",):  # or a single rule below would beat `CHECK/*` above
        low = {k: v for k, v in low.items() if f"{k.partition('/')[0]}/*" not in high}
    return low | {k: _over(low.get(k), v, adds, (*at, k)) for k, v in high.items()}


def _is_rules(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, dict) for item in items)


def _name(item: Any) -> Any:
    return as_map(item).get("name") or as_map(item).get("rule") or item


def _layer(origin: str, path: str, text: str) -> Layer:
    from p8git.core.law import versions
    from p8git.core.settings import yamlfile

    document = yamlfile.parse(text, path)
    versions.require_new_enough(document, path)
    if document.duplicates:
        raise InvalidFile(document.duplicates)
    return Layer(origin, path, document)


def _preset(name: str, layer: Layer, at: Location) -> Layer:
    try:
        return _layer(name, name, preset_text(name))
    except CannotJudge as error:
        raise _fault(layer, at, str(error)) from None


def _entries(layer: Layer, sections: Sections) -> list[tuple[Location, str | Source]]:
    from p8git.core.law.validation import faults_in

    head = {key: layer.settings[key] for key in ("version", "extends") if key in layer.settings}
    for at, what in faults_in(head, sections):
        raise _fault(layer, at, what)
    return [
        (("extends", index), _source(entry) if isinstance(entry, dict) else entry)
        for index, entry in enumerate(as_list(head.get("extends")))
    ]


def _source(entry: dict[str, str]) -> Source:
    return Source(entry["git"], entry.get("ref") or "HEAD", entry.get("path") or CONFIG_PATH)


def _holder(stack: Sequence[Layer], location: Location) -> Layer:
    """The layer that a value comes from: of those that have most of its keys, the highest."""

    def depth(layer: Layer) -> int:
        return sum(location[: n + 1] in layer.document.lines for n in range(len(location)))

    return max(stack[::-1], key=depth)


def _fault(layer: Layer, at: Location, what: str) -> InvalidFile:
    return InvalidFile([Problem(layer.path, layer.document.line(at), "schema", what)])
