"""What an agent's loader would skip or cut in a skill that is otherwise sound."""

import codecs
import posixpath
import re
from collections.abc import Iterator

from p8git.checks.skills.rules import CUT_SHORT, NOT_LOADED, WRONG_CASE
from p8git.core.findings import Finding
from p8git.core.law.skills import Skill, split_front_matter

_OWN_ROOTS = ("skills", ".p8/skills")  # which no agent reads itself
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# A bare value runs on over indented lines, and YAML ends it at a # that follows a space.
_BARE_VALUE = r"(?m)^(name|description):[ \t]*(?:\n[ \t]+)?(?![\s\"'|>\[{#])(.*(?:\n[ \t]+.*)*)"
_FILE_NAME = r"(?<![\w/.:~$}>-])(?:\./)?((?:[\w.-]+/)*[\w-][\w.-]*\.[A-Za-z]\w*)(?![\w/])"
# Named for what they are anywhere, not as files of the skill.
_COMMON_NAMES = ("skill.md", "readme.md", "agents.md", "claude.md", "license.txt", "license.md")


def loading_faults(skill: Skill) -> Iterator[Finding]:
    name = posixpath.basename(skill.main)
    if name != "SKILL.md":
        message = f"Agents look for SKILL.md, and on Linux do not find {name}."
        fix = f"Rename it: `git mv {name} SKILL.md`, in its folder."
        yield NOT_LOADED.finding(message, path=skill.main, fix=fix)
    if (skill.files[skill.main].read() or b"").startswith(_MARKS):
        message = "A byte order mark hides the front matter from most agents."
        yield NOT_LOADED.finding(message, path=skill.main, line=1, fix="Save it as plain UTF-8.")
    home, _, rest = skill.folder.partition("/skills/")
    root = f"{home}/skills"
    if re.fullmatch(r"\.\w+", home) and root not in _OWN_ROOTS and "/" in rest:
        message = f"Most agents look one folder deep in {root}, and do not find this skill."
        fix = f"Move it to {root}/{skill.name}."
        yield NOT_LOADED.finding(message, path=skill.main, fix=fix)
    front, body = split_front_matter(skill.text())
    yield from _cut_values(skill, front or "")
    yield from _wrong_cases(skill, body)


def _cut_values(skill: Skill, front: str) -> Iterator[Finding]:
    for value in re.finditer(_BARE_VALUE, front):
        # Two spaces before it, or a line to itself, is how a comment is written on purpose.
        if cut := re.search(r"(?<=\S) #.*|(?<=\s)#\w.*", value[2]):
            line = front.count("\n", 0, value.start(2) + cut.start()) + 1
            message = f"YAML takes '{cut[0].strip()}' for a comment, so the {value[1]} ends there."
            yield CUT_SHORT.finding(
                message, path=skill.main, line=line, excerpt=front.split("\n")[line - 1]
            )


def _wrong_cases(skill: Skill, body: str) -> Iterator[Finding]:
    folder = posixpath.join(skill.folder, "")
    own = [path.removeprefix(folder) for path in skill.files if path.startswith(folder)]
    endings = {path.split("/", n)[-1] for path in own for n in range(path.count("/") + 1)}
    spelled = {ending.lower(): ending for ending in sorted(endings)}
    told = set(_COMMON_NAMES)
    for number, line in enumerate(body.split("\n"), 1):
        # A link's target is the broken-link rule's to judge.
        for name in re.findall(_FILE_NAME, re.sub(r"\[[^\[\]]*\]\([^()]*\)", "", line)):
            if name not in endings and name.lower() in spelled.keys() - told:
                told.add(name.lower())
                message = f"The skill has {spelled[name.lower()]}, but names it as {name}."
                yield WRONG_CASE.finding(message, path=skill.main, line=number, excerpt=line)
