"""Waivers: the way past one wrong finding, with a reason and in the open."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from p8git.checks.law.rules import IDLE_WAIVER
from p8git.core import kinds, lines
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.git.snapshot import Snapshot, is_under
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law
from p8git.core.text import printable
from p8git.judge.approval import SUPPRESSED
from p8git.judge.waivers import comments, files
from p8git.judge.waivers.limits import is_about_a_text, is_waivable_kind, refusal
from p8git.judge.waivers.waiver import Waiver


class Waived(NamedTuple):
    findings: list[Finding]
    any_new: bool  # whether the change brings a waiver, which `law.approvers` then has to approve


def concerns_the_user(finding: Finding) -> bool:
    """Whether a finding tells of a way round the law, which an agent must not take unseen."""
    return finding.waiver is not None or finding.rule in (IDLE_WAIVER.id, SUPPRESSED)


def apply(
    findings: Sequence[Finding],
    change: Change,
    law: Law,
    *,
    idle: bool = False,
    only: Sequence[str] = (),
) -> Waived:
    """Turn waived findings into notes.

    With `idle`, also list the new waivers that excuse nothing, of the checks that `only` ran.
    """
    sources = _Sources(change)
    results, met, any_new = [], set[object](), False
    for finding in findings:
        is_open = not finding.waived and chosen_severity(law.config, finding.rule) != "off"
        offered = list(sources.of(finding)) if is_open and is_waivable_kind(finding.rule) else []
        met.update(waiver.identity for waiver in offered)
        causes = {waiver: _why_not(waiver, finding, change, law) for waiver in offered}
        if valid := [waiver for waiver, cause in causes.items() if cause is None]:
            waiver = min(valid, key=lambda one: one.is_new)
            any_new |= waiver.is_new
            finding = finding.waive(f"waived: {waiver.reason}")._replace(waiver=waiver.reason)
        elif offered:
            cause = causes[offered[0]]
            finding = finding._replace(fix=f"{finding.fix} The waiver does not count: {cause}")
        results.append(finding)
    # Unseen, one could be planted today and be standing when it is needed.
    for waiver in sources.new() if idle else ():
        has_run = not only or waiver.rule.partition("/")[0] in only
        if has_run and waiver.identity not in met and not waiver.fault:
            any_new = True
            message = f"A new waiver of {waiver.rule} excuses no finding here: {waiver.reason}"
            results.append(IDLE_WAIVER.finding(message, path=waiver.file, line=waiver.line))
    return Waived(results, any_new)


def _why_not(waiver: Waiver, finding: Finding, change: Change, law: Law) -> str | None:
    if not finding.waivable:
        return f"{finding.rule} has `waivable: false`."
    if waiver.is_new and change.stage == "round":
        return "in `p8 loop`, the agent's own waiver excuses nothing."
    return refusal(finding.rule, law) or waiver.fault


class _Sources:
    """A change's waivers. Each file is read when a finding first asks for it."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._files = cache(lambda: files.brought(change))
        self._comments = cache(self._read_comments)

    def of(self, finding: Finding) -> Iterator[Waiver]:
        path = printable(finding.path or "")
        offered = [w for w in self._files() if not w.path or is_under(path, printable(w.path))]
        if is_about_a_text(finding.rule):
            texts = self._descriptions(finding.commit)
            offered += [waiver for text in texts for waiver in comments.in_description(text)]
        if finding.path and finding.line:
            offered += comments.covering(self._comments(finding.path), finding.line)
        return (waiver for waiver in offered if waiver.rule == finding.rule)

    def new(self) -> Iterator[Waiver]:
        yield from self._files()
        for file in self._change.files:
            # A manual may show what a waiver looks like.
            if file.new and (found := self._comments(file.path)) and not kinds.is_prose(file.path):
                yield from (waiver for waiver in found if waiver.is_new)

    def _descriptions(self, commit: str | None) -> list[str]:
        change = self._change
        if commit:
            return [step.message for step in change.steps() if step.commit == commit]
        return list(filter(None, [change.message and change.message.text, change.report]))

    def _read_comments(self, path: str) -> list[Waiver]:
        change = self._change
        if not (found := _comments_in(change.head, path)):
            return []
        if change.mode == "all":
            return [waiver._replace(is_new=False) for waiver in found]
        origin = lines.changed_lines(change.files).renames.get(path, path)
        had = [w for side in (change.base, *change.merged) for w in _comments_in(side, origin)]
        new = lines.beyond(found, had, lambda waiver: (waiver.rule, waiver.reason))
        return [waiver._replace(is_new=waiver in new) for waiver in found]


def _comments_in(snapshot: Snapshot, path: str) -> list[Waiver]:
    return comments.in_file(path, lines.text_of(snapshot.blob(path)) or "")
