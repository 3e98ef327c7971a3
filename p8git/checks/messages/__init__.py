"""The messages check: the pending message, each commit's message, and a pull request's title."""

from collections.abc import Iterator

from p8git.checks.messages import rules
from p8git.core.findings import Evidence, Finding, Outcome
from p8git.core.git.change import Change, Step
from p8git.core.law.law import Law

_REWORD = "Reword it with `git commit --amend`, or `git rebase -i` if it is not the last commit."


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    commits = [step for step in change.steps() if step.commit and not step.predates_law]
    if change.message is None and change.title is None and not commits:
        return Outcome(not_run="no message or commit to judge", is_due=False)
    findings: list[Finding] = []
    for step in commits:
        findings += (*stored_message(step, law), *_stored_claims(step, change, law))
    if change.message is not None:
        text = change.message.text
        findings += _message(text, law, Step(change.files), is_merge=bool(change.merged))
        findings += _pending_claims(text, change, law)
    if change.title is not None:
        findings += _title(change.title.strip(), law)
    return Outcome(findings)


def stored_message(step: Step, law: Law) -> Iterator[Finding]:
    from p8git.checks.messages.forms import is_autosquash

    text = step.message.strip()
    if is_autosquash(text):
        subject = text.partition("\n")[0]
        yield rules.FIXUP.finding("not yet folded in", commit=step.commit, excerpt=subject)
    for finding in _message(text, law, step, is_merge=len(step.parents) > 1):
        yield finding._replace(commit=step.commit, fix=f"{finding.fix} {_REWORD}")


def _stored_claims(step: Step, change: Change, law: Law) -> Iterator[Finding]:
    # A merge's message describes a whole branch, and its own diff only the conflicts.
    if len(step.parents) < 2 and _may_make_claims(step.message.strip(), step.author):
        from p8git.checks.claims.descriptions import in_commit

        for finding in in_commit(step, change.repo, law):
            yield finding._replace(commit=step.commit, fix=f"{finding.fix} {_REWORD}")


def _pending_claims(text: str, change: Change, law: Law) -> Iterator[Finding]:
    if change.mode != "all" and not change.merged and _may_make_claims(text):
        from p8git.checks.claims.descriptions import in_pending

        yield from in_pending(text, change, law)


def _may_make_claims(text: str, author: str = "") -> bool:
    from p8git.checks.claims import may_make_claims
    from p8git.checks.messages import forms

    subject = text.partition("\n")[0].rstrip()
    is_gits = forms.is_autosquash(text) or forms.has_generated_subject(subject)
    return not is_gits and not forms.is_copied(text, author) and may_make_claims(text)


def _message(text: str, law: Law, step: Step, *, is_merge: bool) -> Iterator[Finding]:
    from p8git.checks.messages import forms, junk, style

    if forms.is_autosquash(text) or forms.is_copied(text, step.author):
        return
    lines = [line.rstrip() for line in text.split("\n")]
    yield from junk.body_junk(lines)
    if not forms.has_generated_subject(lines[0], is_empty=not step.files, is_merge=is_merge):
        yield from _subject(lines[0], law)
        yield from style.body_style(lines, law.config["messages"])
        yield from _review_rules(text, law)


def _review_rules(text: str, law: Law) -> Iterator[Finding]:
    if entries := law.config["messages"]["rules"]:
        from p8git.checks.report.review_rules import check_plain
        from p8git.core.law.review_rule import review_rules

        for broken in check_plain(review_rules(entries), text):
            yield rules.REVIEW_RULE.finding(broken.message, excerpt=broken.excerpt, fix=broken.fix)


def _title(title: str, law: Law) -> Iterator[Finding]:
    from p8git.checks.messages import forms

    if not forms.is_copied(title) and not forms.has_generated_subject(title):
        for finding in _subject(title, law):
            yield finding._replace(
                message=f"pull request title: {finding.message}",
                fix=f"{finding.fix} Edit the pull request's title.",
            )


def _subject(subject: str, law: Law) -> Iterator[Finding]:
    from p8git.checks.messages import junk, style

    if finding := junk.subject_junk(subject):
        yield finding
    else:
        yield from style.subject_style(subject, law.config["messages"])
