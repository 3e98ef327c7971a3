"""What the server hands out to read: skills and commands, from the law at HEAD."""

import json
import posixpath
from urllib.parse import quote

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge
from p8git.core.law import documents
from p8git.core.law.law import Law
from p8git.core.law.skills import look_up, named, split_front_matter
from p8git.core.problems import InvalidFile
from p8git.core.settings import yamlfile

PARTS = ("skill_md", "checklist", "template")  # never the hidden rules
_COMMANDS = ".p8/commands"


def uri(name: str, part: str) -> str:
    return f"skill://{quote(name)}/{part}"


def skill_index(law: Law) -> str:
    rows = [
        {
            "name": skill.name,
            "description": mask(skill.description(), law),
            "resources": [uri(skill.name, part) for part in parts(law, skill.name)],
        }
        for skill in law.skills
        if look_up(law.skills, skill.name) is skill
    ]
    return json.dumps(rows, indent=2, ensure_ascii=False)


def parts(law: Law, name: str) -> list[str]:
    skill = named(law.skills, name)
    return [part for part in PARTS if part == "skill_md" or skill.path(part) in skill.files]


def skill_part(law: Law, name: str, part: str) -> str:
    """A name is only ever looked up, never made into a path, so `..` finds nothing."""
    skill = named(law.skills, name)
    if part not in parts(law, name):
        raise CannotJudge(f"the skill '{skill.name}' offers {', '.join(parts(law, name))}.")
    return mask(skill.read(skill.main if part == "skill_md" else skill.path(part)) or "", law)


def skill_prompt(law: Law, name: str, task: str) -> str:
    skill = named(law.skills, name)
    sections = [split_front_matter(skill.text())[1].strip()]
    if questions := skill.checklist():
        sections.append("## Checklist\n\n" + "\n".join(f"- {question}" for question in questions))
    if template := skill.template().strip():
        sections.append(f"## Report template\n\n````markdown\n{template}\n````")
    sections.append(
        f"When you are done, call `submit_review` with your report and skill `{skill.name}`."
    )
    return mask("\n\n".join(sections), law) + (f"\n\n## Task\n\n{task}" if task else "")


def commands(law: Law) -> dict[str, str]:
    """Each command's path by its name; a subfolder becomes a prefix, as in `db:migrate`."""
    paths = (path for path in law.snapshot.files(_COMMANDS) if path.endswith(".md"))
    return {posixpath.relpath(path, _COMMANDS)[:-3].replace("/", ":"): path for path in paths}


def command_description(law: Law, name: str) -> str:
    try:
        front, body = _command(law, name)
        data = yamlfile.parse(front or "", name).data
    except InvalidFile:
        return ""
    described = data.get("description") if isinstance(data, dict) else None
    return mask(str(described or body.strip().partition("\n")[0].lstrip("# ")), law)


def command_prompt(law: Law, name: str, arguments: str) -> str:
    body = mask(_command(law, name)[1].strip(), law)
    if "$ARGUMENTS" in body:
        return body.replace("$ARGUMENTS", arguments)
    return f"{body}\n\n{arguments}".strip()


def _command(law: Law, name: str) -> tuple[str | None, str]:
    path = commands(law).get(name, "")
    blob = law.snapshot.blob(path) if path else None
    if blob is None:
        raise CannotJudge(f"there is no command '{name}' under {_COMMANDS}.")
    return split_front_matter(documents.read_text(blob, path))
