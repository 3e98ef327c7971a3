"""Changes to a project's dependencies, and the texts that tell of them."""

import re
from collections.abc import Iterator, Sequence

from p8git.checks.claims.diff import Diff, Edit
from p8git.checks.claims.outline import new_versions
from p8git.checks.claims.statements import Reading, subject

_DEPENDENCY_LIST = (
    r"(?:^|/)(?:[\w.-]+\.lockb?|package-lock\.json|pnpm-lock\.yaml|go\.(?:mod|sum)|Gemfile|Pipfile"
    r"|(?:[\w-]*requirements|constraints)(?:/?[\w.-]+)?\.(?:txt|in)|libs\.versions\.toml)$"
)
_LOCKING = r"\b(?:lock|dependenc|deps\b|audit|vulnerab)"
# These hold other settings too, so only their lists of dependencies count.
_MANIFEST = (
    r"(?:^|/)(?:(?:package|composer)\.json|(?:pyproject|Cargo)\.toml|setup\.py|pom\.xml"
    r"|build\.gradle(?:\.kts)?)$"
)


def lists_dependencies(path: str) -> bool:
    return bool(re.search(f"{_DEPENDENCY_LIST}|{_MANIFEST}", path))


def explains_a_bump(readings: Sequence[Reading], diff: Diff) -> bool:
    """Whether no code changed, and the dependencies did as the text says.

    The rest of the text then describes the dependencies' code.
    """
    if diff.has_code or not readings:
        return False
    title = subject(readings).sentence.text.lower()
    if versions := new_versions(readings, diff):
        return any(versions) or not package_names(title).isdisjoint(_pinned(diff))
    if all("lock" in file.path for file in diff.files) and re.search(_LOCKING, title):
        return bool(diff.files)
    names = package_names(" ".join(reading.sentence.text for reading in readings).lower())
    lists = (edit for edit in diff.edits if lists_dependencies(edit.path))
    return any(names.intersection(changed_dependencies(edit) or ()) for edit in lists)


def _pinned(diff: Diff) -> set[str]:
    """The actions that the diff pins to another commit, if it shows no version for them."""
    if any("." in name for name in diff.added.uses.keys() - diff.removed.uses.keys()):
        return set()
    lines = (line[:200] for edit in diff.edits for line in edit.added if "uses:" in line)
    pins = (re.search(r"uses: \W?[\w.-]+/([\w.-]+)\S*@[\da-f]{40}", line) for line in lines)
    return {pin[1].lower() for pin in pins if pin}


def package_names(text: str) -> set[str]:
    """The words of a text, cut as the names of packages and files are."""
    return {name.strip(".") for name in re.findall(r"[\w.-]+", text, re.ASCII)}


def changed_dependencies(edit: Edit) -> set[str] | None:
    """The packages on changed lines; None for a manifest in which only other settings changed."""
    lines = {*edit.added, *edit.removed}
    if re.search(_MANIFEST, edit.path):
        lines &= {*_dependency_lines(edit.old), *_dependency_lines(edit.new)}
        if not lines:
            return None
    elif "lock" in edit.path:
        return set()  # its lines are mostly field names
    package = r"""^[\s"']*(?:(?:dependencies|require)\b\W+)?(?:[@\w.-]+/)*([A-Za-z][\w.-]+)"""
    return {found[1].lower() for line in lines if (found := re.match(package, line[:200]))}


def _dependency_lines(text: str) -> Iterator[str]:
    table = opener = ""
    for line in text.split("\n"):
        code = line.strip().lower()
        if code.startswith("[") and code.endswith("]"):
            table = code
        elif code.endswith(("[", "{", "(", "<dependencies>")):
            opener = code
        elif code.startswith(("]", "}", ")", "</dependencies>")):
            opener = ""
        elif code and re.search(r"dependenc|require(?!s.python)", f"{table} {opener} {code[:30]}"):
            yield line
