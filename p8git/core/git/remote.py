"""Asking a remote where its branches stand, and fetching commits as objects only."""

import base64
from collections.abc import Iterable, Mapping

from p8git.core.git.history import shallow_commits
from p8git.core.git.repo import Repo
from p8git.core.git.writes import git

_UNATTENDED = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "120",
}


class Remote:
    """A remote, by name or URL. Nothing here moves a ref or touches the working tree.

    Each of `tokens` is sent to the URL that is its key, and to no other.
    """

    def __init__(self, repo: Repo, address: str, tokens: Mapping[str, str]) -> None:
        self._repo = repo
        self.address = address
        self._env = _UNATTENDED | _credentials(tokens, int(repo.env.get("GIT_CONFIG_COUNT") or 0))

    def branches(self) -> dict[str, str]:
        records = (line.split("\t") for line in self._git("ls-remote", "--heads", self.address))
        return {ref.removeprefix("refs/heads/"): commit for commit, ref in records}

    def fetch(self, commits: Iterable[str]) -> None:
        """Make sure that each of `commits` is here with all its history."""
        # A shallow range looks whole to git, yet has too few commits or too many.
        shallow = bool(shallow_commits(self._repo))
        wanted = [c for c in dict.fromkeys(commits) if shallow or not self._repo.find_commit(c)]
        if wanted:
            options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"]
            self._git("fetch", *options, *["--unshallow"] * shallow, self.address, *wanted)
            self._repo.close()  # its reader has the old list of packs and shallow commits

    def _git(self, *args: str) -> list[str]:
        return [line for line in git(self._repo, *args, env=self._env).split("\n") if line]


def _credentials(tokens: Mapping[str, str], first: int) -> dict[str, str]:
    """Settings passed in the environment, which keeps them off the disk and the command line."""
    settings = []
    for url, token in tokens.items():
        basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        settings += [
            # The empty value drops a header that a checkout left; GitHub refuses two.
            (f"http.{url}.extraheader", ""),
            (f"http.{url}.extraheader", f"Authorization: Basic {basic}"),
            (f"http.{url}.followRedirects", "false"),
        ]
    env = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for number, (key, value) in enumerate(settings, first):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env
