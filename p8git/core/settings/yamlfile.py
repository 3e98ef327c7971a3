"""Reading YAML within limits, keeping the line of every value."""

import re
from typing import Any

import yaml

from p8git.core.problems import InvalidFile, Kind, Problem
from p8git.core.settings.document import Document, Location

MAX_DEPTH = 50
MAX_NODES = 100_000  # counted with every alias written out
MAX_CHARACTERS = 4 << 20  # likewise

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TYPED_SCALARS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}
# Causes that are hard to see, and that the parser's own words do not name.
_SLIPS = {
    r"(?m)^ *\t": "a tab in the indentation. Use spaces",
    r"(?m)^```": "a Markdown code fence. Remove it",
    r"(?m)(^ *|[:-])[\xa0\u3000]": "a no-break or full-width space. Use a plain one",
    r"(?m)^[ \w-]+：": "a full-width colon after a key. Use a plain one",
    r"([:,-] +|\[ *)\*[^\w]": "a value that starts with *. Put it in quotes",
    r"(, +|\[ *)![^\s,]*[],]": "a value that starts with !. Put it in quotes",
}


def parse(text: str, path: str, *, several: bool = False) -> Document:
    """Raise InvalidFile on bad syntax or a broken limit.

    With `several`, the file may hold more than one document, and the last is its data.
    """
    try:
        _check_limits(text, path)
        roots = yaml.compose_all(text, _Loader) if several else [yaml.compose(text, _Loader)]
        root = [None, *roots][-1]
        builder = _Builder(path)
        data = builder.build(root, ()) if root else None
    except yaml.MarkedYAMLError as error:
        raise InvalidFile([_syntax_error(error, text, path)]) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise InvalidFile(
            [Problem(path, line, "yaml", "not valid YAML: a control character.")]
        ) from None
    return Document(data, builder.lines, text, builder.duplicates)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, path: str) -> Problem:
    # For an unclosed quote or bracket, or a key with no colon, the fault is where it starts.
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "key"))
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    lines = text.rstrip().split("\n")
    number = min(mark.line + 1 if mark else 1, len(lines))
    near = "\n".join(lines[max(number - 2, 0) : number])
    slip = next((words for pattern, words in _SLIPS.items() if re.search(pattern, near)), None)
    cause = slip or ", ".join(filter(None, (error.context, error.problem)))
    return Problem(path, number, "yaml", f"not valid YAML: {cause}.")


def _problem(path: str, mark: Any, message: str, kind: Kind = "yaml") -> Problem:
    return Problem(path, mark.line + 1 if mark else 1, kind, message)


def _invalid(path: str, mark: Any, message: str) -> InvalidFile:
    return InvalidFile([_problem(path, mark, message)])


def _check_limits(text: str, path: str) -> None:
    """Measure the document from its events, before anything recursive touches it."""
    nodes = characters = 0
    anchors: dict[str | None, tuple[int, int]] = {}
    open_nodes: list[tuple[str | None, int, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _invalid(
                    path,
                    event.start_mark,
                    "an alias names no finished anchor. A value that starts with * needs quotes.",
                )
            nodes += anchors[event.anchor][0]
            characters += anchors[event.anchor][1]
        elif isinstance(event, yaml.ScalarEvent):
            nodes, characters = nodes + 1, characters + len(event.value)
            anchors[event.anchor] = 1, len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, nodes, characters))
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, nodes_before, characters_before = open_nodes.pop()
            anchors[anchor] = nodes - nodes_before, characters - characters_before
        if len(open_nodes) > MAX_DEPTH:
            raise _invalid(
                path, event.start_mark, f"nesting is over the limit of {MAX_DEPTH} levels."
            )
        if nodes > MAX_NODES or characters > MAX_CHARACTERS:
            message = f"with aliases expanded, over the limit of {MAX_NODES:,} values or 4 MB."
            raise _invalid(path, event.start_mark, message)


class _Builder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.lines: dict[Location, int] = {}
        self.duplicates: list[Problem] = []
        self._constructor = yaml.constructor.SafeConstructor()

    def build(self, node: yaml.Node, location: Location) -> Any:
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > MAX_DEPTH:  # aliases can nest deeper than the text does
            raise _invalid(
                self.path, node.start_mark, f"nesting is over the limit of {MAX_DEPTH} levels."
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*location, i)) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        try:
            return (
                self._constructor.construct_object(node)
                if node.tag in _TYPED_SCALARS
                else node.value
            )
        except (ValueError, LookupError):
            raise _invalid(
                self.path, node.start_mark, "not valid YAML: an unreadable number or flag."
            ) from None

    def _mapping(self, node: yaml.MappingNode, location: Location) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _invalid(
                    self.path,
                    key.start_mark,
                    "a key must be plain text. Quote text that starts with { or [.",
                )
            if key.tag == "tag:yaml.org,2002:merge":
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(source, yaml.MappingNode):
                        raise _invalid(self.path, key.start_mark, "<< takes only maps.")
                    inherited = self._mapping(source, location) | inherited
                continue
            if key.value in own:
                message = f"duplicate key '{key.value}': only the last one would count."
                self.duplicates.append(
                    _problem(self.path, key.start_mark, message, "duplicate-key")
                )
            self.lines[(*location, key.value)] = key.start_mark.line + 1
            own[key.value] = self.build(value, (*location, key.value))
        return inherited | own
