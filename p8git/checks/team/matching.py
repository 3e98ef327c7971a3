"""What a rule forbids in some edits, less what the files themselves excuse."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence

from p8git.checks.team import globs, measures, searches
from p8git.checks.team.edits import Edits
from p8git.checks.team.match import Match, readable
from p8git.checks.team.rule import TeamRule
from p8git.core.law import patterns
from p8git.core.settings.document import as_list

_PLACEHOLDER = r"\{(?:dir|name|stem)\}"
_FINDERS: dict[str, Callable[[TeamRule, Sequence[str], Edits], Iterator[Match]]] = {
    "change": measures.change,
    "text": searches.text,
    "removed": searches.removed,
    "code": searches.code,
    "import": searches.imports,
    "dependency": measures.dependency,
    "lines": measures.lines,
    "bytes": measures.size,
    "diff_lines": measures.diff_lines,
}


def matches(rule: TeamRule, edits: Edits) -> list[Match]:
    """`named`, `contains`, `added` and `changed` are applied. The other excuses need more."""
    paths = rule.among(edits.paths) if rule.kind in _FINDERS else []
    if rule.kind in ("text", "code"):  # the law has to spell out what it forbids
        paths = [path for path in paths if path not in edits.law_files]
    if rule.kind == "diff_lines":
        paths = _unexcused(rule, paths, edits)
    found = list(_FINDERS[rule.kind](rule, paths, edits)) if paths else []
    if not (found and rule.unless):
        return found
    if rule.kind == "diff_lines":
        return [] if any(_also_changed(rule, path, edits) for path in paths) else found
    guilty = _unexcused(rule, list(dict.fromkeys(match.path or "" for match in found)), edits)
    standing = {path for path in guilty if not _also_changed(rule, path, edits)}
    return [match for match in found if match.path in standing]


def holds(rule: TeamRule, key: str, text: str) -> bool:
    """Whether `text` holds the regular expression of one of the rule's excuses."""
    return bool(patterns.search(rule.unless[key], text, name=f"{rule.id} in {rule.file}"))


def companions(rule: TeamRule, path: str) -> list[str]:
    """The patterns of `unless.changed`, with the placeholders filled in for `path`."""
    folder, name = posixpath.split(path.removeprefix(f"{rule.folder}/") if rule.folder else path)
    values = {"{dir}": folder, "{name}": name, "{stem}": posixpath.splitext(name)[0]}

    def filled(pattern: str) -> str:
        pattern = re.sub(r"^(!?)(?=\{dir\}(/|$))", r"\1/", pattern)  # the whole folder: anchored
        if not folder:
            pattern = re.sub(r"/\{dir\}(/|$)", "/", pattern)
        return re.sub(_PLACEHOLDER, lambda found: globs.literal(values[found[0]]), pattern)

    return globs.from_root(rule.folder, list(map(filled, as_list(rule.unless.get("changed")))))


def _unexcused(rule: TeamRule, paths: Sequence[str], edits: Edits) -> list[str]:
    def stands(path: str) -> bool:
        return not (
            ("named" in unless and holds(rule, "named", posixpath.basename(path)))
            or ("contains" in unless and holds(rule, "contains", edits.after(path)))
            or ("added" in unless and any(holds(rule, "added", line) for line in added(path)))
        )

    def added(path: str) -> list[str]:
        return [line.text for line in edits.comparison(path).added]

    unless = rule.unless
    return readable(paths, edits, stands)


def _also_changed(rule: TeamRule, path: str, edits: Edits) -> bool:
    if "changed" not in rule.unless:
        return False
    wanted = tuple(companions(rule, path))
    # A file is not its own companion, though its name may fit the pattern made from it.
    is_own = any(re.search(_PLACEHOLDER, pattern) for pattern in as_list(rule.unless["changed"]))
    return any(not is_own or other != path for other in edits.written(wanted))
