"""The report check: a report against its skill, and what it claims against what was done."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from p8git.checks.report import rules
from p8git.core.errors import CannotJudge, nearest
from p8git.core.findings import Evidence, Finding, Outcome, Rule
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law
from p8git.core.law.paths import SKILL_ROOTS

if TYPE_CHECKING:
    from p8git.core.law.skills import Skill
    from p8git.core.prose.markdown import Line


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    if change.report is None:
        # Only a pull request is expected to have one.
        is_due = change.mode == "range" and change.stage in ("check", "pull-request")
        return Outcome(not_run="no report given", is_due=is_due)
    from p8git.checks.claims import descriptions, proof, receipts

    text = change.report
    outcome = _follow_skill(change, text, law) if _may_have_skill(change, text, law) else Outcome()
    claimed = [*descriptions.in_report(text, change, law), *receipts.findings(text, law, evidence)]
    return outcome._replace(findings=[*outcome.findings, *claimed, *proof.findings(text, evidence)])


def skill_followed(change: Change, law: Law, text: str) -> str | None:
    """The skill that `text` would be held to, if it were the change's report."""
    from p8git.core.git.branches import is_protected
    from p8git.core.prose.markdown import read

    branch, lines = _branch(change), read(text)
    exempt = branch and is_protected(branch, law.config["report"]["exempt_branches"])
    mapped = change.skill or (None if exempt else _mapped(change, law, lines))
    return mapped or _self_declared(law, lines)[0]


def against_skill(text: str, skill: "Skill", path: str | None = None) -> Outcome:
    """Review a report, which is the file `path` if it is one. Only rules that ran give a score."""
    from p8git.checks.report.reviewer import review

    skill_rules = skill.rules()
    result = review(text, skill_rules, skill.template())
    own = {rule.id: rule for rule in vars(rules).values() if isinstance(rule, Rule)}
    findings = []
    for violation in result.violations:
        rule = own.get(f"report/{violation.type}", rules.SKILL_RULE)
        findings.append(
            rule.finding(
                f"{skill.name}: {violation.message}",
                path=path,
                line=violation.line,
                excerpt=violation.excerpt,
                fix=violation.fix,
            )
        )
    if not skill_rules:
        findings.append(rules.NO_RULES.finding(f"{skill.name}: the skill has no review rules."))
    return Outcome(findings, score=result.score if skill_rules else None)


def _may_have_skill(change: Change, text: str, law: Law) -> bool:
    """Whether anything could pick a skill. If not, the Markdown parser need not be loaded."""
    asked = change.skill or any(law.config["report"].values()) or re.search("(?i)skill|技能", text)
    return bool(asked) or not all(map(_is_built_in, law.skills))


def _follow_skill(change: Change, text: str, law: Law) -> Outcome:
    from p8git.core.git.branches import is_protected
    from p8git.core.prose.markdown import read

    section, branch, lines = law.config["report"], _branch(change), read(text)
    exempt = bool(branch and is_protected(branch, section["exempt_branches"]))
    findings: list[Finding] = []
    name = change.skill or (None if exempt else _mapped(change, law, lines))
    if name is None:
        name, findings = _self_declared(law, lines)
    skill = None if name is None else _in_its_language(law.skill(name), lines)

    if section["require_skill"] and not exempt and not (skill and skill.rules()):
        lack = f"follows {skill.name}, which has no rules" if skill else "follows none"
        findings.append(rules.NO_SKILL.finding(f"The law requires a skill, and the report {lack}."))
    outcome = against_skill(text, skill) if skill else Outcome()
    return outcome._replace(findings=[*findings, *outcome.findings])


def _branch(change: Change) -> str | None:
    is_checked_out = change.head.commit in (None, change.repo.head)
    return change.branch or (change.repo.branch if is_checked_out else None)


def _mapped(change: Change, law: Law, lines: "Sequence[Line]") -> str | None:
    """The skill that the law gives this branch or title."""
    from p8git.checks.report import choice
    from p8git.core.law.skills import named

    section, branch = law.config["report"], _branch(change)
    title = choice.first_line(lines).text if change.title is None else change.title
    name = choice.by_branch(section["branches"], branch) if branch else None
    name = name or choice.by_prefix(section["titles"], title)
    try:
        return name and named(law.skills, name).name
    except CannotJudge as error:
        raise CannotJudge(f"the `report` section of .p8.yaml names an {error}") from None


def _self_declared(law: Law, lines: "Sequence[Line]") -> tuple[str | None, list[Finding]]:
    """The skill that the report names, or whose title it bears."""
    from p8git.checks.report import choice
    from p8git.checks.report.appended import named_skill
    from p8git.core.law.skills import look_up

    findings: list[Finding] = []
    for line in lines:
        name = named_skill(line)
        if name and (skill := look_up(law.skills, name.replace(" ", "-"))):
            return skill.name, []
        if name and " " not in name and name.lower() not in ("none", "n/a", "无") and not findings:
            hint = nearest(name, [skill.name for skill in law.skills])
            message = f"There is no skill '{name}' in force, so its rules did not run.{hint}"
            findings.append(
                rules.UNKNOWN_SKILL.finding(message, line=line.number, excerpt=line.source)
            )
    titled = choice.by_title([s for s in law.skills if not _is_built_in(s)], lines)
    return titled.name if titled else None, findings


def _is_built_in(skill: "Skill") -> bool:
    return not is_under(skill.folder, *SKILL_ROOTS)


def _in_its_language(skill: "Skill", lines: "Sequence[Line]") -> "Skill":
    from p8git.checks.report import choice

    return choice.built_in(skill.name, lines) if _is_built_in(skill) else skill
