"""Far-reaching changes that a report is silent about."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from p8git.checks.claims import rules
from p8git.checks.claims.dependencies import changed_dependencies, lists_dependencies, package_names
from p8git.checks.claims.diff import Edit
from p8git.core.findings import Finding
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import is_under
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.paths import SKILL_ROOTS

_CI = (
    r"\.github/(?:workflows|actions)/|\.(?:ci|circleci|buildkite|woodpecker|gitlab/ci)/"
    r"|(?:\.gitlab-ci|\.travis|\.drone|\.cirrus|\.?appveyor|(?:azure|bitbucket)-pipelines)\.ya?ml$"
    r"|Jenkinsfile$"
)
_MIGRATION = r"(?:^|/)(?:[Mm]igrations?|db/migrate|alembic/versions)/(?!.*\.(?:md|mdx|rst|txt)$)"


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
    lists_dependencies,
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
    names = package_names(text)
    for area in _AREAS:
        files = [file for file in changed if area.holds(file.path)]
        if not files or re.search(area.words, text, re.ASCII):
            continue
        known = {file.path.rpartition("/")[2].lower().strip(".") for file in files}
        if area is _DEPENDENCIES:
            lists = {file.path: changed_dependencies(Edit(file)) for file in files}
            files = [file for file in files if lists[file.path] is not None]
            known.update(*filter(None, lists.values()))
        if files and names.isdisjoint(known):
            others = f" and {len(files) - 1} more" if files[1:] else ""
            message = f"the report does not mention the change to {area.name}: {files[0].path}"
            yield rules.UNMENTIONED.finding(message + others, path=files[0].path)
