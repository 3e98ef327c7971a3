"""Writing the law's first files. Nothing that exists is overwritten."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from p8git import agents
from p8git.core.chain.parsing import EMPTY_CHAIN
from p8git.core.chain.store import chain_path
from p8git.core.errors import CannotJudge
from p8git.core.git.history import commits_touching
from p8git.core.git.snapshot import Disk
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.skills import built_in_folder, built_in_skills, find_skills, look_up
from p8git.core.settings.editing import rewritten
from p8git.core.text import decode
from p8git.surfaces.setup import marked, survey
from p8git.surfaces.setup.gate_guesses import suggest_gates
from p8git.surfaces.setup.generated import TEMPLATES, is_unedited, template
from p8git.surfaces.setup.site import Site

INSTRUCTIONS = "AGENTS.md"
_RULE_HEADER = "---\ndescription: Rules enforced by p8\nalwaysApply: true\n---\n\n"


def write_config(site: Site, language: str) -> Iterator[str]:
    fitted, reasons = survey.fitting_settings(site)
    text = rewritten(CONFIG_PATH, template(language, "config.yaml"), {"version": 1} | fitted)
    # Only suggested: p8 runs no command that a person has not chosen.
    if gates := suggest_gates(site.repo.root):
        text += "# gates:\n" + "".join(f"#   {name}: {run}\n" for name, run in gates.items())
    if site.create(CONFIG_PATH, text.encode()):
        yield f"{CONFIG_PATH}: written"
        yield from (f"  {reason}" for reason in reasons)


def write_skills(site: Site, language: str) -> Iterator[str]:
    """Copy each built-in skill, unless the team has one by its name or has deleted it."""
    law, head = site.law(), site.repo.head
    present, root = law.skills, survey.skills_root(site, law)
    for skill in built_in_skills(language):
        folder = f"{root}/{skill.name}"
        source = Disk(f"{built_in_folder(language)}/{skill.name}").files()
        files = {f"{folder}/{path}": blob.read() or b"" for path, blob in source.items()}
        found = look_up(present, skill.name)
        is_teams = (found and found.folder != folder) or _holds_more(site, folder, files)
        if is_teams or (head and commits_touching(site.repo, head, folder)):
            continue
        # SKILL.md comes last, since it is what makes the folder a skill.
        if sum(site.write(path, files[path]) for path in sorted(files, reverse=True)):
            yield f"{folder}/: written"


def write_chain(site: Site) -> Iterator[str]:
    law = site.law()
    chain = chain_path(law.snapshot, law)
    # In a docs site, even an empty page can fail the build.
    is_wanted = not (law.config["decisions"]["private"] or survey.site_holding(site, chain))
    if is_wanted and site.create(chain, EMPTY_CHAIN.encode()):
        yield f"{chain}: written"


def write_instructions(site: Site, language: str) -> Iterator[str]:
    text = template(language, "agents.md")
    if marked.add_section(site, INSTRUCTIONS, text, marked.MARKDOWN):
        yield f"{INSTRUCTIONS}: p8's section added"
    for name in _rule_files():
        if site.create(name, (_RULE_HEADER + text).encode()):
            yield f"{name}: written"


def refresh_instructions(site: Site) -> Iterator[str]:
    """Bring each copy up to date, in the language that it is in."""
    copies = {name: decode(site.read(name)).removeprefix(_RULE_HEADER) for name in _rule_files()}
    copies[INSTRUCTIONS] = marked.section(site, INSTRUCTIONS, marked.MARKDOWN) or ""
    for name, old in copies.items():
        new = template("en" if old.isascii() else "zh", "agents.md")
        if old.split() in ([], new.split()):
            continue
        if not is_unedited("instructions", old):
            yield f"{name}: p8's text was edited, so it is left as it is"
            continue
        if name == INSTRUCTIONS:
            marked.put_section(site, name, new, marked.MARKDOWN)
        else:
            site.put_text(name, _RULE_HEADER + new)
        yield f"{name}: p8's text refreshed"


def _holds_more(site: Site, folder: str, files: dict[str, bytes]) -> bool:
    """Whether the folder has anything but a start of `files`, as a cut-short run would leave."""
    for path in site.snapshot.files(folder):
        whole = files.get(path, b"")
        if not (site.read(path) == whole or site.is_unfinished(path, whole) or path[-4:] == ".tmp"):
            return True
    return False


def _rule_files() -> list[str]:
    return [agent.rule_file for agent in agents.every() if agent.rule_file]


def new_skill(parent: str, name: str, language: str) -> Path:
    name = name.replace("_", "-")
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name) or name != name.lower() or len(name) > 64:
        raise CannotJudge(
            f"'{name}' cannot name a skill. Use up to 64 lower-case letters, digits and hyphens."
        )
    folder = Path(parent, name)
    if folder.exists() or look_up(find_skills(Disk(parent), roots=()), name):
        raise CannotJudge(f"there is already a skill '{name}' in {parent}. Choose another name.")
    source = TEMPLATES / language / "skill"
    for file in source.rglob("*.in"):
        target = folder / file.relative_to(source).with_suffix("")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(Template(file.read_text("utf-8")).substitute(name=name).encode())
    return folder
