"""The newest commits of a branch."""

from p8git.git.repo import Repo


def last_commits(repo: Repo, head: str, number: int) -> list[str]:
    """Up to `number` commits that `head` reaches, newest first."""
    return repo.lines("rev-list", f"--max-count={min(number, 2**31 - 1)}", head, "--")
