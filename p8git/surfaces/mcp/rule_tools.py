"""The tools for the team's own rules. Their docstrings are what an agent reads."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.runs.team import adding, listing, proposals


def add_rule_tools(server: MCPServer, opened: Callable[[], AbstractContextManager[Repo]]) -> None:
    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def rule_list(path: str = "") -> dict[str, Any]:
        """List the team's rules. With `path`, those that bind that file: ask before you edit it.

        The file need not exist yet. `uncovered` has the sections of AGENTS.md that no rule
        comes from.
        """
        with opened() as repo:
            inside = os.path.relpath(os.path.realpath(os.path.join(repo.root, path)), repo.root)
            if inside.split(os.sep)[0] == "..":
                raise CannotJudge(f"{path} is outside the repository. Give a path inside it.")
            return listing.describe(repo, None if inside == "." else inside.replace(os.sep, "/"))

    @server.tool(annotations=ToolAnnotations(read_only_hint=False, destructive_hint=False))
    def rule_add(rules: str | dict[str, Any], dry_run: bool = False) -> dict[str, Any]:
        """Make something a rule, when the user asks for that. It only adds, and never replaces.

        `rules` maps names to rules, as YAML or as an object:

          no-print:
            why: Libraries log; they do not print.
            fix: Use the module's logger.
            paths: [src/, "!src/cli/"]
            forbid: {code: "print($$$ARGS)", language: python}
            examples: {bad: ["print(total)"], good: ["log.info(total)"]}

        `forbid` has one of: change (add, edit, delete), text or removed (a regex), code (an
        ast-grep pattern, with language and a bad example), import, dependency, command, lines,
        bytes, diff_lines. An optional `unless` has any of: changed (paths), contains, added,
        named, message, branch (regexes), decision, gate, command, approved.

        The rules are validated, replayed on recent commits, and appended to .p8.yaml. Tell the
        user what they would have stopped. They bind once that file is committed.
        """
        text = rules if isinstance(rules, str) else proposals.as_yaml(rules)
        with opened() as repo:
            return adding.add(repo, text, "rules", dry_run=dry_run).as_dict()
