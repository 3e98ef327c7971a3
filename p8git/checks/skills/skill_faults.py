"""Everything that can be wrong with one skill."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from p8git.checks.skills import rules
from p8git.checks.skills.loading import loading_faults
from p8git.core.findings import Finding
from p8git.core.git.snapshot import SYMLINK, is_under
from p8git.core.law.paths import SKILL_FILES
from p8git.core.law.skills import Skill, split_front_matter
from p8git.core.law.validation import validate
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings import yamlfile
from p8git.core.settings.document import Document, Location

Exists = Callable[[str], bool]

_RULES = {
    "yaml": rules.YAML,
    "duplicate-key": rules.DUPLICATE_KEY,
    "schema": rules.SCHEMA,
    "rule-type": rules.RULE_TYPE,
    "pattern": rules.PATTERN,
    "unused-key": rules.UNUSED_KEY,
}
_SPEC_KEYS = {"name", "description", "license", "compatibility", "metadata", "allowed-tools"}
_MAX_LENGTHS = {"name": 64, "description": 1024, "compatibility": 500}


def skill_faults(skill: Skill, exists: Exists) -> Iterator[Finding]:
    """`exists` says whether a path, which may lie outside the skill, is a file or a folder."""
    try:
        yield from _main_file(skill, exists)
    except InvalidFile as error:
        yield from _findings(error, skill)
    for kind in SKILL_FILES:
        try:
            if (text := skill.read(skill.path(kind))) is not None:
                yield from map(_finding, validate(text, skill.path(kind), kind)[1])
        except InvalidFile as error:
            yield from _findings(error, skill)
    with suppress(InvalidFile):  # reported above
        for rule in skill.rules():
            if rule.follows_template and "#" not in skill.template():
                message = f"The rule '{rule.name}' has no template headings to look for."
                yield rules.IDLE_RULE.finding(message, path=skill.path("guidelines"))


def _finding(problem: Problem, excerpt: str | None = None) -> Finding:
    rule = _RULES[problem.kind]
    return rule.finding(problem.message, path=problem.path, line=problem.line, excerpt=excerpt)


def _findings(error: InvalidFile, skill: Skill) -> Iterator[Finding]:
    lines = (skill.files[error.problems[0].path].text() or "").split("\n")
    for problem in error.problems:
        yield _finding(problem, next(iter(lines[problem.line - 1 :]), None))


def _main_file(skill: Skill, exists: Exists) -> Iterator[Finding]:
    if skill.files[skill.main].mode == SYMLINK:
        message = "SKILL.md links to a file outside the skill folders, which p8 does not check."
        yield rules.SPEC.finding(message, path=skill.main, fix="Move the file here.")
        return
    text = skill.text()
    front, body = split_front_matter(text)
    yield from loading_faults(skill)
    yield from _broken_links(skill, body, exists)
    if front is None:
        message = "SKILL.md does not start with front matter between two lines of ---."
        yield rules.FRONT_MATTER.finding(message, path=skill.main, line=1)
        return

    lines = text.split("\n")

    def at(line: int) -> dict[str, Any]:
        return {"path": skill.main, "line": line, "excerpt": lines[line - 1]}

    file, loose = _parse_leniently(front, skill.main)
    if loose:
        message = "This value is not valid YAML as it stands; only lenient agents read it."
        yield rules.SPEC.finding(message, fix="Put the value in quotes.", **at(loose))
    yield from (_finding(problem, lines[problem.line - 1]) for problem in file.duplicates)
    data = file.data if isinstance(file.data, dict) else {}
    description = data.get("description")
    if description is None or isinstance(description, dict) or not str(description).strip():
        message = "The front matter has no description."
        yield rules.FRONT_MATTER.finding(message, **at(file.line(("description",))))
    for key, message, fix in _departures(skill, data):
        yield rules.SPEC.finding(message, fix=fix, **at(file.line((key,))))
    for location, target in _referenced_files(data):
        if not exists(posixpath.normpath(posixpath.join(skill.folder, target))):
            message = f"The front matter names {target}, which does not exist."
            yield rules.MISSING_FILE.finding(message, **at(file.line(location)))


def _parse_leniently(front: str, path: str) -> tuple[Document, int | None]:
    """Also return the line of a bare value with a colon in it, which agents are told to accept."""
    try:
        return yamlfile.parse(front, path), None
    except InvalidFile as error:
        bare = r"(?m)^((?:description|argument-hint): +)((?:\w.*: |\[.*\] +\S).*)$"
        quoted = re.sub(bare, lambda m: m[1] + "'" + m[2].replace("'", "''") + "'", front)
        if quoted == front:
            raise
        return yamlfile.parse(quoted, path), error.problems[0].line


def _departures(skill: Skill, data: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Yield (key, message, fix) for each departure from the specification."""
    name = data.get("name")
    usual = re.sub(r"[\W_]+", "-", skill.name.lower()).strip("-")
    fix = f"Call both the skill and its folder `{usual}`."
    if name is None:
        yield "name", "The front matter has no name.", f"Add `name: {usual}`."
    elif name != skill.name:
        yield "name", f"The name differs from the folder's, '{skill.name}'.", fix
    elif name != usual:
        yield "name", "A name has only lower-case letters, digits and single hyphens.", fix
    for key, limit in _MAX_LENGTHS.items():
        if len(str(data.get(key, ""))) > limit:
            yield key, f"The {key} is over {limit:,} characters.", "Shorten it."
    if extra := [key for key in data if key not in _SPEC_KEYS]:
        message = f"The specification has no key {', '.join(map(repr, extra))}."
        yield (
            extra[0],
            message,
            "Keep it only if your agent needs it; else move it under `metadata`.",
        )
    metadata = data.get("metadata") or {}
    if not isinstance(metadata, dict) or not all(isinstance(v, str) for v in metadata.values()):
        yield "metadata", "`metadata` maps text to text.", "Quote each value."


def _referenced_files(data: dict[str, Any]) -> Iterator[tuple[Location, str]]:
    for key in ("assets", "references"):
        group = data.get(key)
        listed = enumerate(group) if isinstance(group, list) else ()
        for name, target in group.items() if isinstance(group, dict) else listed:
            if isinstance(target, str) and re.fullmatch(r"[^\s:]+\.\w+", target):
                yield (key, name), target


def _broken_links(skill: Skill, body: str, exists: Exists) -> Iterator[Finding]:
    lines = body.split("\n")
    for line, target in _links(body):
        name = unquote(re.split(r"[#?]", target)[0])
        # Not files: addresses, anchors, and blanks such as [title](url) or [x]({path}).
        if re.match(r"[a-zA-Z][\w+.-]*:|[/~]", name) or re.search(r"[{}<>$*]|\.\.\.", name):
            continue
        if not re.search(r"[./]", name):
            continue
        path = posixpath.normpath(posixpath.join(skill.folder, name))
        if not (is_under(path, "..") or exists(path) or exists(posixpath.normpath(name))):
            message = f"The link to {name} leads to no file."
            yield rules.BROKEN_LINK.finding(
                message, path=skill.main, line=line, excerpt=lines[line - 1]
            )


def _links(body: str) -> Iterator[tuple[int, str]]:
    """Yield (line, target) for each link and image outside code."""
    if "](" not in body and "]:" not in body:
        return
    from markdown_it import MarkdownIt

    # With HTML off, links between tags such as <PIPELINE> are seen too.
    for block in (
        MarkdownIt("commonmark", {"html": False}).enable("table").parse(_without_comments(body))
    ):
        line = block.map[0] + 1 if block.map else 1
        for token in block.children or ():
            line += token.type in ("softbreak", "hardbreak")
            if target := token.attrGet("href") or token.attrGet("src"):
                yield line, str(target)


def _without_comments(body: str) -> str:
    return re.sub(r"(?ms)^ *<!--.*?(?:-->|\Z)", lambda match: "\n" * match[0].count("\n"), body)
