"""Adding landings up, by agent and by rule."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from p8git.checks.team import rulebook
from p8git.core.errors import CannotJudge
from p8git.core.findings import SEVERITIES, Severity
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law
from p8git.judge.catalogue import CHECKS, VOCABULARY
from p8git.judge.digest.landings import Commit, Landing

# Git holds no reports, approvals or receipts, so silence from their rules would say nothing.
_NEED_MORE_THAN_GIT = ("report/", "law/unapproved")


class RuleTally(NamedTuple):
    rule: str
    severity: Severity  # the gravest that it had
    findings: int
    waived: int
    commits: Counter[str]  # by agent

    @property
    def always_waived(self) -> bool:
        return self.waived == self.findings


class Digest(NamedTuple):
    branch: str
    since: datetime
    until: datetime
    landings: Sequence[Landing]  # newest first
    in_force: Sequence[str]  # the rules that history can set off, at the period's end

    @property
    def commits(self) -> list[Commit]:
        return [commit for landing in self.landings for commit in landing.commits]

    def by_agent(self) -> dict[str, Counter[str]]:
        """Counts of commits, of each status, of each kind of excuse and of decisions."""
        agents = {commit.id: commit.agent for commit in self.commits}
        counts: dict[str, Counter[str]] = {agent: Counter() for agent in agents.values()}
        for landing in self.landings:
            for commit in landing.commits:
                counts[commit.agent].update(("commits", commit.status))
            for excuse in landing.excuses:
                counts[agents[excuse.commit]][f"{excuse.kind}s"] += 1
            for decided in landing.decisions:
                counts[agents[decided.commit]]["decisions"] += 1
        return dict(sorted(counts.items(), key=lambda item: (-item[1]["commits"], item[0])))

    def by_rule(self) -> list[RuleTally]:
        """Those that fired on the most commits first."""
        tallies: dict[str, RuleTally] = {}
        for commit in self.commits:
            for found in commit.findings:
                old = tallies.get(found.rule) or RuleTally(found.rule, "note", 0, 0, Counter())
                tallies[found.rule] = old._replace(
                    severity=min(old.severity, found.severity, key=SEVERITIES.index),
                    findings=old.findings + 1,
                    waived=old.waived + (found.waiver is not None),
                )
            for rule in {found.rule for found in commit.findings}:
                tallies[rule].commits[commit.agent] += 1
        return sorted(tallies.values(), key=lambda tally: (-tally.commits.total(), tally.rule))


def rules_in_force(repo: Repo, commit: str) -> list[str]:
    """The team's rules, then the built-in ones. The families of tokens are too many to list."""
    tree = Tree(repo, commit)
    try:
        config = VOCABULARY.read(tree)
        own = rulebook.binding(Law(VOCABULARY, tree, config, ""), tree.files()) if config else []
    except CannotJudge:  # the landings under that law say why
        return []
    if config is None:
        return []
    generated = {rule.id for rule in VOCABULARY.generated}
    built_in = [
        rule
        for rule in VOCABULARY.rules
        if rule.partition("/")[0] in CHECKS
        and not (rule in generated or rule.startswith(_NEED_MORE_THAN_GIT))
        and chosen_severity(config, rule) != "off"
    ]
    return list(dict.fromkeys([*(rule.id for rule in own), *built_in]))
