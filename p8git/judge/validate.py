"""Checking the law as it is on disk, with or without a repository."""

from collections.abc import Sequence
from pathlib import Path

from p8git.checks.law import invalid_files
from p8git.checks.skills import faults
from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Finding, Verdict
from p8git.core.git.snapshot import Disk
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.law.paths import SKILL_ROOTS
from p8git.core.law.skills import find_skills
from p8git.core.problems import InvalidFile
from p8git.core.text import counted
from p8git.judge import settle
from p8git.judge.catalogue import VOCABULARY
from p8git.judge.force import default_law, law_on_disk


def validate(root: str, paths: Sequence[str]) -> Verdict:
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
            findings += invalid_files(VOCABULARY, Disk(str(path.parent)), [CONFIG_PATH])
            continue
        roots: Sequence[str] = SKILL_ROOTS
        if path == project and not (path / "SKILL.md").exists():
            findings += invalid_files(VOCABULARY, disk, list(disk.files(CONFIG_PATH, ".p8")))
        else:
            folder = _skill_folder(path)
            disk = Disk(str(top := top.parent)) if folder == top else disk
            roots = [folder.relative_to(top).as_posix()]
        skills = find_skills(disk, roots)
        if not skills and not (path == project and disk.blob(CONFIG_PATH)):
            raise CannotJudge(f"there is no SKILL.md in {given}. `p8 new NAME` starts a skill.")
        total += len(skills)
        findings += faults(disk, list(disk.files(*roots)), roots)
    scope = counted(total, "skill") if total else CONFIG_PATH
    return Verdict(settle(findings, _law(root)), [CheckStatus("skills", True)], scope=scope)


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
