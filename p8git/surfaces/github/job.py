"""The job that p8 runs in: what the runner tells it, and what it tells the runner."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from p8git.core.text import printable
from p8git.surfaces.output.github import command


class Job(NamedTuple):
    repository: str  # "owner/name"
    server: str
    api_url: str
    token: str
    run_id: str

    @property
    def home(self) -> str | None:
        """The repository's address, for links and for git."""
        return f"{self.server}/{self.repository}" if self.server and self.repository else None

    @property
    def run_url(self) -> str | None:
        return f"{self.home}/actions/runs/{self.run_id}" if self.home and self.run_id else None

    def redact(self, text: str) -> str:
        return text.replace(self.token, "***") if self.token else text

    def say(self, level: str, message: str) -> None:
        print(command(level, printable(self.redact(message)), title="p8"))


def current_job() -> Job:
    """Read the runner's variables. The token is taken out, so that no child process has it."""
    return Job(
        repository=os.environ.get("GITHUB_REPOSITORY", ""),
        server=os.environ.get("GITHUB_SERVER_URL", "").rstrip("/"),
        api_url=os.environ.get("GITHUB_API_URL", "").rstrip("/"),
        token=os.environ.pop("GITHUB_TOKEN", "").strip(),
        run_id=os.environ.get("GITHUB_RUN_ID", ""),
    )


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def set_outputs(outputs: Mapping[str, object]) -> None:
    """Values are words, numbers and paths of p8's own making, so each fits on its line."""
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", newline="\n") as file:
            file.write(text)
