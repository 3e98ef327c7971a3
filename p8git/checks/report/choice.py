"""Which skill a report answers to."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from p8git.checks.report.appended import named_skill
from p8git.checks.report.template import Template
from p8git.core.law.skills import Skill, built_in_skills, look_up, named
from p8git.core.problems import InvalidFile
from p8git.core.prose.markdown import Line, heading_key, split_heading

_LANGUAGES = ("en", "zh")


def by_branch(skills: Mapping[str, str], branch: str) -> str | None:
    matches = (pattern for pattern in skills if fnmatchcase(branch, pattern))
    return skills.get(_longest(list(matches)))


def by_prefix(skills: Mapping[str, str], title: str) -> str | None:
    """`fix` starts "Fix the parser" but not "Fixtures", and `fix:` starts "fix(ui)!: ..."."""
    spellings = [title.strip().casefold()]
    spellings.append(re.sub(r"^(\w+)(?:\([^()]*\))?!?[:：]", r"\1:", spellings[0]))

    def starts(prefix: str) -> bool:
        whole_word = "(?![a-z0-9])" if re.search(r"[A-Za-z0-9]\Z", prefix) else ""
        return any(re.match(re.escape(prefix.casefold()) + whole_word, s) for s in spellings)

    return skills.get(_longest(list(filter(starts, skills))))


def _longest(keys: Sequence[str]) -> str:
    # Never the first, so that reordering the law cannot change its meaning.
    return max(keys, key=lambda text: (len(text), text), default="")


def first_line(lines: Sequence[Line]) -> Line:
    said = (line for line in lines if line.text and not named_skill(line))
    return next(said, Line(0, ""))


def by_title(skills: Sequence[Skill], lines: Sequence[Line]) -> Skill | None:
    """The skill whose title heads the report. A title that only starts alike is not one."""
    title = first_line(lines)
    if title.kind == "code" or title.quoted:
        return None
    lead = re.split(r"[:：(（|]| [-–—] |——", title.name)[0]
    spellings = {heading_key(lead), heading_key(title.text)} - {""}
    headings = _headings(lines)
    for skill in skills:
        template, name = _template(skill), heading_key(skill.name)
        if spellings & {heading_key(template.title), f"{name}report"}:
            return skill
        # People head their own words with "Refactor" too, so a bare name needs more to go on.
        follows = len(headings & set(template.sections)) * 2 > len(template.sections)
        if name in spellings and title.level and (follows or not template.sections):
            return skill
    return None


def built_in(name: str, lines: Sequence[Line], language: str | None = None) -> Skill:
    """A built-in skill, by default in the language whose headings the report has most of."""
    headings = _headings(lines)
    skills = [
        named(built_in_skills(each), name) for each in ([language] if language else _LANGUAGES)
    ]
    return max(skills, key=lambda skill: len(headings & set(_template(skill).sections)))


def is_copy_of_built_in(skill: Skill) -> bool:
    originals = filter(None, (look_up(built_in_skills(each), skill.name) for each in _LANGUAGES))
    return any((s.rules(), s.template()) == (skill.rules(), skill.template()) for s in originals)


def _headings(lines: Sequence[Line]) -> set[str]:
    names = [line.name for line in lines if line.level]
    return {heading_key(form) for name in names for form in (name, split_heading(name)[0])}


def _template(skill: Skill) -> Template:
    try:
        return Template(skill.template())
    except InvalidFile:
        return Template()  # a broken skill must not block the reports that do not follow it
