"""Comparing two sets of skills. A skill is known by its name, wherever its folder lies."""

import re
from collections.abc import Iterator, Sequence

from p8git.checks.law.loss import Loss
from p8git.checks.law.lost_rules import lost_rules
from p8git.checks.law.lost_settings import lost_settings
from p8git.core import schemas
from p8git.core.law.skills import Skill, look_up, skill_key
from p8git.core.problems import InvalidFile

_BINDING = ("guidelines", "template", "security")


def differing(before: Sequence[Skill], after: Sequence[Skill]) -> tuple[list[Skill], list[Skill]]:
    """Each side's skills under the names for which anything differs. No other can have lost."""
    sides = [
        {(skill_key(s.name), s.main, *map(s.files.get, map(s.path, _BINDING))) for s in skills}
        for skills in (before, after)
    ]
    names = {name for name, *_ in sides[0] ^ sides[1]}
    old, new = ([s for s in skills if skill_key(s.name) in names] for skills in (before, after))
    return old, new


def lost_from_skill(old: Skill, before: Sequence[Skill], after: Sequence[Skill]) -> Iterator[Loss]:
    """What `old`, one of the skills `before`, demanded that those `after` do not."""
    in_force = look_up(after, old.name)
    if in_force is None:
        yield Loss(old.main, f"the skill '{old.name}' was removed")
        return
    # Only the first skill of a name reviews reports, but every one's fence applies.
    if look_up(before, old.name) is old:
        yield from _unless_broken(_lost_review(old, in_force))
    yield from _unless_broken(
        _lost_fence(old, next((s for s in after if s.main == old.main), in_force))
    )


def _unless_broken(losses: Iterator[Loss]) -> Iterator[Loss]:
    """A broken old file demanded nothing, and the skills check blocks a broken new one."""
    try:
        yield from losses
    except InvalidFile:
        return


def _lost_review(old: Skill, new: Skill) -> Iterator[Loss]:
    rules = old.rules()
    for what in lost_rules(rules, new.rules()):
        yield Loss(new.path("guidelines"), what)
    if any(rule.follows_template for rule in rules):
        kept = _headings(new.template())
        for key, heading in _headings(old.template()).items():
            if key not in kept:
                yield Loss(new.path("template"), f"the required heading '{heading}' was removed")


def _headings(template: str) -> dict[str, str]:
    """Each heading, under its words alone: numbering, level and blanks may change freely."""
    found = re.findall(r"(?m)^ *#+ +(.*)", template)
    return {re.sub(r"\[.*?\]|[\W\d]", "", heading).casefold(): heading for heading in found}


def _lost_fence(old: Skill, new: Skill) -> Iterator[Loss]:
    schema = schemas.load("security")["properties"]["tool_security"]
    fences = (skill.fence()._asdict() for skill in (old, new))
    for location, what in lost_settings(next(fences), next(fences), schema):
        yield Loss(new.path("security"), f"{location[0]}: {what}", ("tool_security", *location))
