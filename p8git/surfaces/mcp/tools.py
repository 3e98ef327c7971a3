"""The server's tools. Their docstrings are what an agent reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from p8git.checks.decisions import views, writing
from p8git.core.chain import store
from p8git.core.chain.entry import governing, in_force
from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.judge.force import law_at_head
from p8git.judge.request import Request, answer
from p8git.runs.signoff import sign_off
from p8git.surfaces.mcp import submission
from p8git.surfaces.mcp.rule_tools import add_rule_tools
from p8git.surfaces.output.console import describe
from p8git.surfaces.output.json import as_dict

_READS = ToolAnnotations(read_only_hint=True)
_APPENDS = ToolAnnotations(read_only_hint=False, destructive_hint=False)


@contextmanager
def _opened(root: str) -> Iterator[Repo]:
    try:
        with Repo(root) as repo:
            yield repo
    except (CannotJudge, OSError) as error:
        raise ToolError(describe(error)) from None  # only this kind reaches the client


def decisions(repo: Repo, path: str = "", superseded: bool = False) -> list[dict[str, Any]]:
    law = law_at_head(repo)
    chain = store.working_entries(repo, law)
    shown = list(chain if superseded else in_force(chain))
    if path:
        shown = [entry for entry, _ in governing(shown, [path.removeprefix("./")])]
    return views.as_dicts(shown, chain, law)


def add_tools(server: MCPServer, root: str) -> None:
    _add_checking_tools(server, root)
    _add_decision_tools(server, root)
    add_rule_tools(server, lambda: _opened(root))


def _add_checking_tools(server: MCPServer, root: str) -> None:
    failures: Counter[str] = Counter()

    @server.tool(annotations=_READS)
    def execute_tool(
        command: str = "",
        path: str = "",
        operation: Literal["read", "write", "delete"] = "read",
        skill: str = "",
    ) -> dict[str, Any]:
        """Ask whether a shell command, or an operation on a path, is allowed. It runs nothing."""
        with _opened(root) as repo:
            return submission.permission(repo, command, path, operation, skill)

    @server.tool(annotations=_READS)
    def submit_review(content: str, skill: str = "prd") -> dict[str, Any]:
        """Check your report against a skill's rules and against what you really changed."""
        with _opened(root) as repo:
            return submission.submit(repo, content, skill, failures)

    @server.tool(annotations=_READS)
    def check(
        staged: bool = False,
        base: str | None = None,
        head: str | None = None,
        all_files: bool = False,
        message: str | None = None,
        report: str | None = None,
        skill: str | None = None,
        only: Sequence[str] = (),
        strict: bool = False,
    ) -> dict[str, Any]:
        """Judge your work as the hooks and CI will: by default, all that this branch would bring.

        `message` is a commit message and `report` a pull request's text, to judge with it.
        """
        stored = None if message is None else message.encode(errors="replace")
        request = Request(
            staged, base, head, all_files, False, stored, None, report, skill, only, strict
        )
        with _opened(root) as repo:
            return as_dict(answer(repo, request))


def _add_decision_tools(server: MCPServer, root: str) -> None:
    @server.tool(annotations=_APPENDS)
    def decision_add(
        title: str,
        context: str,
        decision: str,
        rationale: str,
        alternatives: str = "",
        confidence: Literal["high", "medium", "low", ""] = "",
        supersedes: Sequence[str] = (),
        amends: Sequence[str] = (),
        governs: Sequence[str] = (),
    ) -> dict[str, Any]:
        """Record a decision that later work must respect.

        `supersedes` takes ids such as D-003, `amends` the law files that it changes, and
        `governs` patterns for the paths that it is about.
        """
        reasons = (context, decision, rationale, alternatives, confidence)
        draft = writing.Draft(title, *reasons, supersedes, amends, governs)
        with _opened(root) as repo:
            law = law_at_head(repo)
            entry = writing.append(repo, law, draft)
            return views.as_dicts([entry], [entry], law)[0]

    @server.tool(annotations=_READS)
    def decision_list(path: str = "", include_superseded: bool = False) -> dict[str, Any]:
        """List the decisions in force; with `path`, those that govern that file."""
        with _opened(root) as repo:
            return {"decisions": decisions(repo, path, include_superseded)}

    @server.tool(annotations=_APPENDS)
    def decision_signoff(goal: str = "", intent: str = "") -> dict[str, Any]:
        """Run the checks, gates and auditors that the law requires, and record their verdict.

        `goal` is the user's request in their own words, `intent` what you set out to do. You
        cannot choose the result.
        """
        with _opened(root) as repo:
            return as_dict(sign_off(repo, goal=[goal] if goal else (), intent=intent))
