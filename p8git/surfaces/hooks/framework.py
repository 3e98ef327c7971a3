"""Working out what the pre-commit framework was asked to check."""

from collections.abc import Callable, Sequence

from p8git.core.errors import CannotJudge
from p8git.core.findings import SEVERITIES, Verdict
from p8git.core.git import diff
from p8git.core.git.branches import Branches
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.pushes import Update


def run_by_hand(repo: Repo, names: Sequence[str], judge: Callable[[Change], Verdict]) -> Verdict:
    """`pre-commit run`: plain, with `--from-ref` and `--to-ref`, or with `--all-files`."""
    start, end = repo.env.get("PRE_COMMIT_FROM_REF"), repo.env.get("PRE_COMMIT_TO_REF")
    if start and end:
        return judge(modes.pull_request(repo, start, end))

    # A plain run passes staged names only, and has put unstaged edits aside.
    staged = modes.staged(repo)._replace(stage="commit")
    edited = {file.path for file in diff.unstaged(repo, staged.head)}
    if set(names) <= {file.path for file in staged.files} - edited:
        return judge(staged)

    verdict = judge(modes.everything(repo, names))
    if not staged.files:
        return verdict
    # Files seen as new cannot show what a staged change takes away.
    seen = {(finding.rule, finding.path, finding.line) for finding in verdict.findings}
    more = [f for f in judge(staged).findings if (f.rule, f.path, f.line) not in seen]
    findings = sorted([*verdict.findings, *more], key=lambda f: SEVERITIES.index(f.severity))
    return verdict._replace(findings=findings)


def pushed(repo: Repo) -> tuple[str, list[Update]]:
    """The remote, and the one ref that the framework tells of."""
    env = repo.env
    remote = env.get("PRE_COMMIT_REMOTE_NAME", "origin")
    ref = env.get("PRE_COMMIT_REMOTE_BRANCH") or f"refs/heads/{repo.branch or 'HEAD'}"
    new = env.get("PRE_COMMIT_TO_REF") or env.get("PRE_COMMIT_LOCAL_BRANCH") or repo.head
    if new is None:
        raise CannotJudge("there is no commit to push yet.")
    # For a new branch FROM_REF is made up, so it counts only if the remote has the branch.
    tracked = Branches(repo).remotes.get(remote, {}).get(ref.removeprefix("refs/heads/"))
    old = tracked and env.get("PRE_COMMIT_FROM_REF", tracked)
    return remote, [Update(ref, old, repo.commit(new))]
