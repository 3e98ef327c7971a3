"""The excuses that lie outside the files: messages, the branch's name, decisions and evidence."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from p8git.checks.team.edits import Edits
from p8git.checks.team.match import Match
from p8git.checks.team.matching import holds, matches
from p8git.checks.team.rule import TeamRule
from p8git.core.errors import CannotJudge
from p8git.core.findings import Evidence
from p8git.core.git import diff, history
from p8git.core.git.change import Change
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law
from p8git.core.settings.document import as_list

if TYPE_CHECKING:
    from p8git.checks.decisions.bearing import Decision


class Branch:
    """A change, with all that could excuse a match in it. Each part is read on first use."""

    def __init__(self, change: Change, law: Law, evidence: Evidence) -> None:
        self.change = change
        self.law = law
        self.evidence = evidence
        self.edits = Edits(change.files, change.head, law.vocabulary)

    def breaches(self, rule: TeamRule) -> list[Match]:
        found = matches(rule, self.edits)
        if not found or self._excuses_all(rule):
            return []
        if "branch" in rule.unless:
            merged = self._merged_from_excused_branches(rule)
            found = [match for match in found if (match.path, match.identity) not in merged]
        if "decision" not in rule.unless:
            return found
        return [match for match in found if not self._decided(rule, match)]

    def _merged_from_excused_branches(self, rule: TeamRule) -> set[tuple[str | None, str]]:
        """What a branch may do has to be able to land, where the branch has another name."""
        from p8git.checks.team.merges import named_merges

        repo, found = self.change.repo, set[tuple[str | None, str]]()
        for name, merge in named_merges(self.change):
            if is_on(rule, name):
                files = diff.between(repo, merge.parents[0], merge.commit)
                brought = Edits(files, Tree(repo, merge.commit), self.law.vocabulary)
                found.update((match.path, match.identity) for match in matches(rule, brought))
        return found

    @property
    def _name(self) -> str | None:
        change = self.change
        return None if change.stage == "past" else change.branch or change.repo.branch

    def _excuses_all(self, rule: TeamRule) -> bool:
        unless = rule.unless
        given = {login.lower() for login in self.evidence.approvals or ()}
        return (
            any(name.lstrip("@").lower() in given for name in as_list(unless.get("approved")))
            or ("gate" in unless and unless["gate"] in self._passed_gates)
            or ("branch" in unless and is_on(rule, self._name))
            or ("message" in unless and any(holds(rule, "message", text) for text in self._texts))
        )

    @cached_property
    def _passed_gates(self) -> list[str]:
        receipts = [*(self.evidence.receipts or ()), *self.evidence.stored_receipts()]
        # A gate that was just run outranks its earlier receipt.
        states = {receipt.gate: receipt.state for receipt in reversed(receipts)}
        return [gate for gate, state in states.items() if state == "passed"]

    @cached_property
    def _texts(self) -> Sequence[str]:
        change = self.change
        own = [change.message and change.message.text, change.title, change.report]
        return list(filter(None, [*own, *(step.message for step in change.steps())]))

    def _decided(self, rule: TeamRule, match: Match) -> bool:
        paths = [match.path] if match.path else rule.among(self.edits.paths)
        is_named = rule.kind in ("dependency", "import")
        return any(
            decision.governed(paths) or (is_named and decision.names(match.identity))
            for decision in self._decisions
        )

    @cached_property
    def _decisions(self) -> "Sequence[Decision]":
        from p8git.checks.decisions.bearing import brought

        return brought(self.change, self.law)


def is_on(rule: TeamRule, branch: str | None) -> bool:
    """Whether the rule excuses work on this branch."""
    return branch is not None and "branch" in rule.unless and holds(rule, "branch", branch)


def with_earlier_commits(staged: Change) -> Change | None:
    """The branch as it will be once `staged` is committed; None if that is no more than it."""
    repo = staged.repo
    with suppress(CannotJudge):  # a shallow clone may not show where the branch began
        start = staged.published()
        if repo.head and start.commit not in (None, repo.head):
            ids = history.commits(repo, repo.head, [start.commit or ""])
            files = diff.staged(repo, start.commit)
            return staged._replace(base=start, files=files, steps=lambda: history.steps(repo, ids))
    return None
