"""Writing the law's first files. Nothing that exists is overwritten."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from string import Template

from p8git import agents
from p8git.core.errors import CannotJudge
from p8git.core.git.history import commits_touching
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.skills import built_in_folder, built_in_skills, find_skills, look_up
from p8git.surfaces.setup import marked

_TEMPLATES = Path(__file__).with_name("templates")
_RULE_HEADER = "---\ndescription: Rules enforced by p8\nalwaysApply: true\n---\n\n"


def create(root: str, name: str, text: str) -> Iterator[str]:
    path = Path(root, name)
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        yield f"{name}: written"


def write_config(repo: Repo, language: str, gates: dict[str, str]) -> Iterator[str]:
    text = _template(language, "config.yaml")
    if gates:  # only suggested: p8 runs no command that a person has not chosen
        text += "# gates:\n" + "".join(f"#   {name}: {run}\n" for name, run in gates.items())
    return create(repo.root, CONFIG_PATH, text)


def write_skills(repo: Repo, language: str) -> Iterator[str]:
    """Copy each built-in skill, unless the team has one by its name or has deleted it."""
    present = find_skills(Disk(repo.root))
    for skill in built_in_skills(language):
        folder = f"skills/{skill.name}"
        once_there = repo.head and commits_touching(repo, repo.head, folder)
        if not (look_up(present, skill.name) or once_there or Path(repo.root, folder).exists()):
            source = Path(built_in_folder(language), skill.name)
            shutil.copytree(source, Path(repo.root, folder), copy_function=shutil.copyfile)
            yield f"{folder}/: written"


def write_instructions(repo: Repo, language: str) -> Iterator[str]:
    text = _template(language, "agents.md")
    if marked.add_section(Path(repo.root, "AGENTS.md"), text, marked.MARKDOWN):
        yield "AGENTS.md: p8's section added"
    for name in filter(None, (agent.rule_file for agent in agents.every())):
        yield from create(repo.root, name, _RULE_HEADER + text)


def new_skill(parent: str, name: str, language: str) -> Path:
    name = name.replace("_", "-")
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name) or name != name.lower() or len(name) > 64:
        raise CannotJudge(
            f"'{name}' cannot name a skill. Use up to 64 lower-case letters, digits and hyphens."
        )
    folder = Path(parent, name)
    if folder.exists() or look_up(find_skills(Disk(parent), roots=()), name):
        raise CannotJudge(f"there is already a skill '{name}' in {parent}. Choose another name.")
    source = _TEMPLATES / language / "skill"
    for template in source.rglob("*.in"):
        target = folder / template.relative_to(source).with_suffix("")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(Template(template.read_text("utf-8")).substitute(name=name).encode())
    return folder


def _template(language: str, name: str) -> str:
    return (_TEMPLATES / language / name).read_text("utf-8")
