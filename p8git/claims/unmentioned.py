"""Far-reaching changes that a report is silent about."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from p8git.catalogue import claims as rules
from p8git.claims.diff import Diff, Edit
from p8git.claims.kinds import is_code
from p8git.claims.statements import Reading
from p8git.findings import Finding
from p8git.git.change import FileChange
from p8git.git.snapshot import is_under
from p8git.law.config import CONFIG_PATH
from p8git.law.paths import SKILL_ROOTS

_CI = (
    r"\.github/(?:workflows|actions)/|\.(?:ci|circleci|buildkite|woodpecker|gitlab/ci)/"
    r"|(?:\.gitlab-ci|\.travis|\.drone|\.cirrus|\.?appveyor|(?:azure|bitbucket)-pipelines)\.ya?ml$"
    r"|Jenkinsfile$"
)
_MIGRATION = r"(?:^|/)(?:[Mm]igrations?|db/migrate|alembic/versions)/(?!.*\.(?:md|mdx|rst|txt)$)"
_DEPENDENCY_LIST = (
    r"(?:^|/)(?:[\w.-]+\.lockb?|package-lock\.json|pnpm-lock\.yaml|go\.(?:mod|sum)|Gemfile|Pipfile"
    r"|(?:[\w-]*requirements|constraints)(?:/?[\w.-]+)?\.(?:txt|in)|libs\.versions\.toml)$"
)
# These hold other settings too, so only their lists of dependencies count.
_MANIFEST = (
    r"(?:^|/)(?:(?:package|composer)\.json|(?:pyproject|Cargo)\.toml|setup\.py|pom\.xml"
    r"|build\.gradle(?:\.kts)?)$"
)


class _Area(NamedTuple):
    name: str
    words: str  # a pattern for the ways to mention it
    holds: Callable[[str], object]


def _is_law(path: str) -> bool:
    return is_under(path, CONFIG_PATH, ".p8", "AGENTS.md", *SKILL_ROOTS)


_DEPENDENCIES = _Area(
    "dependencies",
    r"\b(?:dependenc|deps?\b|bump|(?:up|down)grad|lock ?file|pin(?:s|ned)?\b|vendor)"
    r"|依赖",
    partial(re.search, f"{_DEPENDENCY_LIST}|{_MANIFEST}"),
)
_AREAS = (
    _Area(
        "CI",
        r"\b(?:ci|workflows?|pipelines?|github actions?|gha|continuous integration)\b"
        r"|流水线|工作流",
        partial(re.match, _CI),
    ),
    _DEPENDENCIES,
    _Area("migrations", r"\b(?:migrat|schema|alembic)|迁移", partial(re.search, _MIGRATION)),
    _Area("the law", r"\b(?:p8|law|skills?(?!:)|governance)\b|技能(?![:：])", _is_law),
)


def unmentioned(text: str, changed: Sequence[FileChange]) -> Iterator[Finding]:
    """One note for each area that changed, if `text` names neither it nor one of its files."""
    text = text.lower()
    names = _names(text)
    for area in _AREAS:
        files = [file for file in changed if area.holds(file.path)]
        if not files or re.search(area.words, text, re.ASCII):
            continue
        known = {file.path.rpartition("/")[2].lower().strip(".") for file in files}
        if area is _DEPENDENCIES:
            lists = {file.path: _changed_dependencies(Edit(file)) for file in files}
            files = [file for file in files if lists[file.path] is not None]
            known.update(*filter(None, lists.values()))
        if files and names.isdisjoint(known):
            others = f" and {len(files) - 1} more" if files[1:] else ""
            message = f"the report does not mention the change to {area.name}: {files[0].path}"
            yield rules.UNMENTIONED.finding(message + others, path=files[0].path)


def explains_a_bump(readings: Sequence[Reading], diff: Diff) -> bool:
    """Whether a dependency that the text names changed, and no code did.

    The text then describes the dependency's code.
    """
    paths = [file.path for file in diff.files]
    if any(map(is_code, paths)) or not any(map(_DEPENDENCIES.holds, paths)):
        return False
    names = _names(" ".join(reading.sentence.text for reading in readings).lower())
    lists = (edit for edit in diff.edits if _DEPENDENCIES.holds(edit.path))
    return any(names.intersection(_changed_dependencies(edit) or ()) for edit in lists)


def _names(text: str) -> set[str]:
    return {name.strip(".") for name in re.findall(r"[\w.-]+", text, re.ASCII)}


def _changed_dependencies(edit: Edit) -> set[str] | None:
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
