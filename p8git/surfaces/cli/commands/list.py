"""p8 list"""

import json
import os
import textwrap

import click

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge
from p8git.core.git.snapshot import Disk
from p8git.core.law.skills import Skill, find_skills
from p8git.core.problems import InvalidFile
from p8git.core.text import counted, printable
from p8git.judge.force import law_on_disk
from p8git.surfaces.cli.options import format_option, project_root


@click.command("list")
@click.option("-d", "--dir", "folder", metavar="DIR", help="Look here, not in the usual folders.")
@format_option()
def command(folder: str | None, form: str) -> None:
    """List the skills on disk."""
    if folder is not None and not os.path.isdir(folder):
        raise CannotJudge(f"{folder} is not a folder.")
    skills = find_skills(Disk(folder), roots=()) if folder else _in_force(project_root())
    rows = [(s.name, s.folder, _rule_count(s), mask(s.description())) for s in skills]
    if form == "json":
        keys = ("name", "path", "rules", "description")
        print(json.dumps([dict(zip(keys, row, strict=True)) for row in rows], indent=2))
        return
    for name, path, count, description in rows:
        rules = "broken: run `p8 validate`" if count is None else counted(count, "rule")
        print(printable(f"{name}  ({path}, {rules})"))
        print(textwrap.indent(textwrap.fill(printable(" ".join(description.split())), 96), "    "))
    if not rows:
        print("No skills here. `p8 init` adds five, and `p8 new NAME` starts your own.")


def _in_force(root: str) -> list[Skill]:
    try:
        return law_on_disk(root).skills_in(Disk(root))
    except InvalidFile:  # `p8 validate` says what is wrong with the law
        return find_skills(Disk(root))


def _rule_count(skill: Skill) -> int | None:
    try:
        return len(skill.rules())
    except InvalidFile:
        return None
