"""Checking the law as it is on disk, with or without a repository."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from p8git.checks.law import invalid_files
from p8git.checks.law.rules import INVALID
from p8git.checks.skills import every_root, faults
from p8git.checks.team import health, rulebook
from p8git.checks.team.examples import CommandTest
from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Finding, Verdict
from p8git.core.git.listing import project_paths
from p8git.core.git.snapshot import Disk
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.law.paths import folder_of
from p8git.core.law.skills import find_skills
from p8git.core.problems import InvalidFile
from p8git.core.text import counted
from p8git.judge import settle
from p8git.judge.catalogue import VOCABULARY
from p8git.judge.force import default_law, law_on_disk


def validate(root: str, paths: Sequence[str], commands: CommandTest | None = None) -> Verdict:
    """`commands` tries the examples of rules about commands."""
    project = Path(root).resolve()
    findings: list[Finding] = []
    total = 0
    for given in paths or [root]:
        path = Path(given).resolve()
        if not path.exists():
            raise CannotJudge(f"{given} does not exist.")
        top = project if path.is_relative_to(project) else Path(path.anchor)
        disk = Disk(str(top))
        if path.name == CONFIG_PATH:
            home = project if top == project else path.parent
            findings += _configs(str(home), path.relative_to(home).as_posix(), commands)
            continue
        roots: Sequence[str] = every_root(VOCABULARY.agents)
        if path == project and not (path / "SKILL.md").exists():
            findings += invalid_files(VOCABULARY, disk, list(disk.files(".p8")))
            findings += _configs(str(project), None, commands)
        else:
            folder = _skill_folder(path)
            disk = Disk(str(top := top.parent)) if folder == top else disk
            roots = [folder.relative_to(top).as_posix()]
        skills = find_skills(disk, roots)
        if not skills and not (path == project and disk.blob(CONFIG_PATH)):
            raise CannotJudge(f"there is no SKILL.md in {given}. `p8 new NAME` starts a skill.")
        total += len(skills)
        findings += faults(disk, list(disk.files(*roots)), roots, VOCABULARY.agents)
    scope = counted(total, "skill") if total else CONFIG_PATH
    return Verdict(settle(findings, _law(root)), [CheckStatus("skills", True)], scope=scope)


def _configs(root: str, only: str | None, commands: CommandTest | None) -> Iterator[Finding]:
    """The faults of the root's config and of each folder's, or of `only` that one."""
    law, paths = _law(root), project_paths(root)
    files = [only] if only else [CONFIG_PATH, *filter(folder_of, paths)]
    yield from invalid_files(VOCABULARY, law.snapshot, files, commands)
    folders = [folder for file in files if (folder := folder_of(file))]
    yield from (ignored := list(rulebook.ignored(law.snapshot, folders)))
    if only and ignored:  # it may be meant for the root of another project
        yield from invalid_files(VOCABULARY, Disk(f"{root}/{folders[0]}"), [CONFIG_PATH])
    rules = rulebook.every(law, [*paths, *files])
    for problem in health.stray_severities(rules, law) if CONFIG_PATH in files else ():
        yield INVALID.finding(problem.message, path=problem.path, line=problem.line)
    yield from health.doubts([rule for rule in rules if rule.file in files], paths, law)


def _skill_folder(path: Path) -> Path:
    """The skill that a file or subfolder belongs to; else the path itself, to search under."""
    if path.is_dir() and path.name not in ("assets", "references"):
        return path
    return next((folder for folder in path.parents if (folder / "SKILL.md").is_file()), path)


def _law(root: str) -> Law:
    try:
        return law_on_disk(root)
    except InvalidFile:
        return default_law(Disk(root))
