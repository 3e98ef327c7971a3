"""What a source file imports, however it is spelled."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from p8git.core import syntax

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_PYTHON_LOADERS = r"(^|\.)(import_module|__import__)$"
_SCRIPT_LOADERS = r"^(import|require|module\.require)$"
_SCRIPT_ENDING = r"(/index)?(\.d)?\.[cm]?[jt]sx?$|/index$"


class Source(NamedTuple):
    path: str
    exists: Callable[[str], object]  # whether the repository has a file
    start: str  # the folder of the law that asks


class Import(NamedTuple):
    node: "SgNode"  # the statement, or the call
    names: Sequence[str]  # what it may be called, modules before members, with `/` between parts
    inline: bool = False  # a full name in the code, which needs no import statement


def matching(
    wanted: Sequence[str], text: str, grammar: str, source: Source
) -> Iterator[tuple["SgNode", str]]:
    """Each import of one of `wanted` or of a module below it, with that module's name."""
    separator = READERS[grammar][1]
    tests = [_test(name, separator) for name in wanted]
    seen: set[re.Pattern[str]] = set()
    for found in _imports(text, grammar, source):
        names = [*found.names, *_starred(found.names, wanted, separator, text)]
        fitting = [(name, test) for name in names for test in tests if test.match(name)]
        # A file depends on a module once, however often it writes the full name out.
        if found.inline:
            fitting = [(name, test) for name, test in fitting if test not in seen]
        seen.update(test for _, test in fitting)
        if fitting:
            yield found.node, fitting[0][0].replace("/", separator)


def _starred(
    names: Sequence[str], wanted: Sequence[str], separator: str, text: str
) -> Iterator[str]:
    """Those of `wanted` that an import of `*` brings in, and the file then uses."""
    for name in wanted:
        module, _, member = name.replace(separator, "/").rpartition("/")
        if f"{module}/*" in names and re.search(rf"(?<![\w.]){re.escape(member)}\b", text):
            yield f"{module}/{member}"


@lru_cache(maxsize=128)
def _imports(text: str, grammar: str, source: Source) -> list[Import]:
    """Every rule about imports asks for the same ones."""
    found = READERS[grammar][0](syntax.parse(text, grammar), source)
    return sorted(found, key=lambda one: one.inline)


@cache
def _test(name: str, separator: str) -> re.Pattern[str]:
    name = name.replace(separator, "/").removeprefix("node:").rstrip("/")
    name = name.replace("-", "_") if separator == "::" else name
    return re.compile(".*".join(map(re.escape, name.split("*"))) + "(?:/|$)")


def _all(root: "SgNode", *kinds: str) -> list["SgNode"]:
    return root.find_all(any=[{"kind": kind} for kind in kinds])


def _text(node: "SgNode | None") -> str:
    return "".join(node.text().replace("\\", "").split()) if node else ""


def _literal(node: "SgNode | None") -> str | None:
    """A string's value, unless part of it is computed."""
    found = re.fullmatch(r"""[a-zA-Z]?(["'`]+)([^{}"'`]+)\1""", node.text() if node else "")
    return found[2] if found else None


def _loads(root: "SgNode", kind: str, loaders: str) -> Iterator[tuple["SgNode", list["SgNode"]]]:
    """Each call of a function that imports, with its arguments."""
    for call in root.find_all(kind=kind, has={"field": "function", "regex": loaders}):
        given = call.field("arguments")
        if (
            arguments := [a for a in given.named_children() if a.kind() != "comment"]
            if given
            else []
        ):
            yield call, arguments


def _python(root: "SgNode", source: Source) -> Iterator[Import]:
    for node in _all(root, "import_statement", "import_from_statement", "future_import_statement"):
        names = [_text(n.field("name") or n) for n in node.field_children("name")]
        if node.kind() == "import_statement":
            yield from (Import(node, [name.replace(".", "/")]) for name in names)
        else:
            modules = _python_names(_text(node.field("module_name")) or "__future__", source)
            members = [f"{m}/{name}".lstrip("/") for m in modules for name in names or ["*"]]
            yield Import(node, [*filter(None, modules), *members])
    for call, arguments in _loads(root, "call", _PYTHON_LOADERS):
        name, package, *_ = [*(_literal(a.field("value") or a) for a in arguments), None]
        if name:
            name = package + name if package and re.match(r"\.\w", name) else name
            yield Import(call, _python_names(name, source))


def _python_names(module: str, source: Source) -> list[str]:
    """A relative import is named from each folder that could be the top of its package."""
    below = module.lstrip(".").replace(".", "/")
    if not module.startswith("."):
        return [below]
    folders = source.path.split("/")[: len(below) - len(module)]
    tops = [
        number
        for number in range(len(folders))
        if not number or not source.exists("/".join([*folders[:number], "__init__.py"]))
    ]
    return ["/".join([*folders[top:], below]).rstrip("/") for top in reversed(tops)] or [below]


def _script(root: "SgNode", source: Source) -> Iterator[Import]:
    named = [(call, given[0]) for call, given in _loads(root, "call_expression", _SCRIPT_LOADERS)]
    for node in _all(root, "import_statement", "export_statement"):
        # TypeScript's `import a = require("a")` has its source one level down.
        holders = [node, *node.named_children()]
        named += [(node, string) for holder in holders if (string := holder.field("source"))]
    for node, string in named:
        if name := _literal(string):
            yield Import(node, _script_names(name.removeprefix("node:"), source))


def _script_names(name: str, source: Source) -> list[str]:
    """A relative import is named by its path from the root, from the law or from its package."""
    if not name.startswith("."):
        return [name]
    target = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), name))
    parts = target.split("/")
    folders = ["/".join(parts[:number]) for number in range(1, len(parts))]
    tops = [f for f in folders if f == source.start or source.exists(f"{f}/package.json")]
    names = [target, *(target.removeprefix(f"{top}/") for top in tops), name]
    return [form for name in names for form in (re.sub(_SCRIPT_ENDING, "", name), name)]


def _go(root: "SgNode", source: Source) -> Iterator[Import]:
    for node in _all(root, "import_spec"):
        if name := _literal(node.field("path")):
            yield Import(node, [name])


def _java(root: "SgNode", source: Source) -> Iterator[Import]:
    for node in _all(root, "import_declaration"):
        parts = [_text(part) for part in node.named_children() if "comment" not in part.kind()]
        yield Import(node, [".".join(parts).replace(".", "/")])
    for node in _outermost(root, "scoped_type_identifier", "field_access"):
        if re.match(r"(?!this\.)(?:[a-z]\w*\.){2,}[A-Z]", name := _text(node)):
            yield Import(node, [name.replace(".", "/")], inline=True)


def _rust(root: "SgNode", source: Source) -> Iterator[Import]:
    for node in _all(root, "use_declaration", "extern_crate_declaration"):
        paths = _use_paths(node.field("argument") or node.field("name"))
        yield Import(node, [name for path in paths for name in _rust_names(path, node, source)])
    for node in _outermost(root, "scoped_identifier", "scoped_type_identifier"):
        if all(above.kind() != "use_declaration" for above in node.ancestors()):
            yield Import(node, _rust_names(_text(node), node, source), inline=True)


def _outermost(root: "SgNode", *kinds: str) -> list["SgNode"]:
    nodes = _all(root, *kinds)
    return [node for node in nodes if (above := node.parent()) and above.kind() not in kinds]


def _use_paths(node: "SgNode | None") -> list[str]:
    """`a::{b, c::*}` as `a::b` and `a::c::*`."""
    match node and node.kind():
        case "use_list" if node:
            return [path for item in node.named_children() for path in _use_paths(item)]
        case "scoped_use_list" if node:
            start = _text(node.field("path"))
            return [f"{start}::{path}" for path in _use_paths(node.field("list"))]
        case "use_as_clause" if node:
            return _use_paths(node.field("path"))
        case None | "line_comment" | "block_comment":
            return []
    return [_text(node)]


def _rust_names(path: str, node: "SgNode", source: Source) -> list[str]:
    """A path in the crate is named from `crate`, and by the name of the crate's folder."""
    first, *rest = path.removeprefix("::").removesuffix("::self").split("::")
    if first not in ("crate", "self", "super"):
        return ["/".join([first, *rest])]
    crate, _, inside = f"/{source.path}".rpartition("/src/")
    module = re.sub(r"(/mod|^lib|^main)?\.rs$", "", inside).split("/")
    around = [n for n in reversed(node.ancestors()) if n.kind() == "mod_item"]
    parts = [*filter(None, module), *(_text(n.field("name")) for n in around)]
    for part in (first, *rest):
        parts = {"crate": [], "self": parts, "super": parts[:-1]}.get(part, [*parts, part])
    tops = ("crate", posixpath.basename(crate).replace("-", "_"))
    return ["/".join([top, *parts]) for top in tops if top]


# For each grammar: how to read its imports, and what it puts between the parts of a name.
READERS: dict[str, tuple[Callable[["SgNode", Source], Iterator[Import]], str]] = {
    "python": (_python, "."),
    "javascript": (_script, "/"),
    "typescript": (_script, "/"),
    "tsx": (_script, "/"),
    "go": (_go, "/"),
    "rust": (_rust, "::"),
    "java": (_java, "."),
}
