"""Trying today's law on past commits, so that a team can tune it before it is enforced."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.findings import SEVERITIES, Finding, Severity, Verdict
from p8git.core.git import history
from p8git.core.git.change import Change, Step
from p8git.core.git.history import last_commits
from p8git.core.git.periods import commits_between
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law
from p8git.judge import judge
from p8git.judge.catalogue import require_known
from p8git.judge.force import law_at_head, law_on_disk
from p8git.judge.modes import Progress

USUAL_NUMBER = 200  # of commits
CUT_OFF = "this shallow clone lacks its parents; run `git fetch --unshallow`."


class Tally(NamedTuple):
    """How often one rule fired."""

    rule: str
    severity: Severity  # the gravest that it had
    findings: int
    examples: Sequence[Finding]  # the first finding in each commit, newest commit first


class Replay(NamedTuple):
    law: str
    verdicts: dict[str, Verdict]  # by commit, newest first
    unjudged: dict[str, str]  # the reason, by commit

    def commits_with(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.verdicts.values())

    def tallies(self) -> list[Tally]:
        """The gravest rules first, then those that fired on the most commits."""
        fired: dict[str, dict[str, list[Finding]]] = {}
        for commit, verdict in self.verdicts.items():
            for finding in verdict.findings:
                found = fired.setdefault(finding.rule, {}).setdefault(commit, [])
                found.append(finding._replace(commit=commit))
        tallies = []
        for rule, by_commit in fired.items():
            firsts = [findings[0] for findings in by_commit.values()]
            severity = min((finding.severity for finding in firsts), key=SEVERITIES.index)
            tallies.append(Tally(rule, severity, sum(map(len, by_commit.values())), firsts))
        return sorted(
            tallies, key=lambda t: (SEVERITIES.index(t.severity), -len(t.examples), t.rule)
        )


def replay(
    repo: Repo,
    last: int | None,
    *,
    since: datetime | None = None,
    head: str = "HEAD",
    only: Sequence[str] = (),
    progress: Progress | None = None,
    law: Law | None = None,
) -> Replay:
    """Judge the `last` commits `since` a time against their parents, by `law` or that on disk."""
    require_known(only)
    if head == "HEAD" and repo.head is None:
        raise CannotJudge("this branch has no commits yet, so there is nothing to replay.")
    law = law or (law_on_disk(repo.root) if repo.has_worktree else law_at_head(repo))
    if since is None:
        ids = last_commits(repo, repo.commit(head), last or USUAL_NUMBER)
    elif not (ids := list(commits_between(repo, repo.commit(head), since))[:last]):
        raise CannotJudge(f"{head} has no commit since {since:%Y-%m-%d %H:%M}. Go further back.")
    cut_off = history.shallow_commits(repo)
    result = Replay(law.origin, {}, {commit: CUT_OFF for commit in ids if commit in cut_off})
    whole = [commit for commit in ids if commit not in cut_off]
    steps = history.steps(repo, whole)
    for commit, step in zip(whole, progress(steps, len(whole)) if progress else steps, strict=True):
        try:
            change = as_change(repo, step)._replace(law=law.snapshot)
            result.verdicts[commit] = judge(change, law, only=only)
        except CannotJudge as error:
            result.unjudged[commit] = str(error)
    if not result.verdicts:
        raise CannotJudge(f"no commit could be judged: {next(iter(result.unjudged.values()))}")
    return result


def as_change(repo: Repo, step: Step) -> Change:
    """One commit, as if its first parent were published."""
    base = Tree(repo, next(iter(step.parents), None))
    return Change(
        repo=repo,
        mode="range",
        scope=f"commit {step.commit}",
        base=base,
        head=Tree(repo, step.commit),
        law=base,
        published=lambda: base,
        files=step.files,
        steps=lambda: [step],
        merged=[Tree(repo, parent) for parent in step.parents[1:]],
        stage="past",
    )
