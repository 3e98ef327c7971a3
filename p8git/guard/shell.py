"""The state of a shell that is only imagined."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from p8git.guard.context import Context
from p8git.guard.paths import absolute
from p8git.guard.values import BREAK, UNKNOWN

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_FOLDERS = 4
# Other variables are unknown: the agent's shell need not share p8's environment.
_INHERITED = ("USER", "LOGNAME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")


class Shell:
    def __init__(self, home: str, folder: str, variables: dict[str, str]) -> None:
        self.home = home
        self.folders: tuple[str, ...] = (folder,)  # more than one if a `cd` may not happen
        self.if_cd_failed: tuple[str, ...] = ()
        self.pushed: tuple[tuple[str, ...], ...] = ()
        self.variables = variables
        self.exported = frozenset(variables)
        self.functions: dict[str, Node] = {}
        self.upstream = range(0)

    def fork(self) -> "Shell":
        """A subshell."""
        other = Shell.__new__(Shell)
        vars(other).update(vars(self), variables=dict(self.variables))
        return other

    def spawn(self) -> "Shell":
        """A new process, which sees only what is exported."""
        other = self.fork()
        other.variables = {n: value for n, value in self.variables.items() if n in self.exported}
        return other

    def join(self, other: "Shell") -> None:
        """Take in a branch that may or may not have run."""
        self.may_be_in(other.folders)
        for name, value in other.variables.items():
            if self.variables.setdefault(name, value) != value:
                self.variables[name] = UNKNOWN
        self.exported |= other.exported

    def may_be_in(self, folders: tuple[str, ...]) -> None:
        all_of_them = tuple(dict.fromkeys(self.folders + folders))
        self.folders = all_of_them if len(all_of_them) <= _MAX_FOLDERS else (UNKNOWN,)

    def value(self, name: str) -> str:
        if name == "PWD":
            return self.folders[0]
        if name in ("$", "!", "?", "#", "RANDOM", "BASHPID", "PPID", "UID"):
            return "1"
        return self.variables.get("@" if name == "*" else name, UNKNOWN)

    def export(self, variables: dict[str, str]) -> None:
        self.variables |= variables
        self.exported |= set(variables)

    @contextmanager
    def setting(self, variables: dict[str, str]) -> Iterator[None]:
        """The assignments in front of one command."""
        before = {name: self.variables[name] for name in variables if name in self.variables}
        self.export(variables)
        yield
        for name in variables:
            self.variables.pop(name, None)
        self.variables |= before

    def set_arguments(self, arguments: list[str]) -> None:
        numbered = {str(n): word for n, word in enumerate([*arguments, *[""] * 9][:9], 1)}
        self.variables |= {**numbered, "@": BREAK.join(arguments)}

    def places(self, path: str) -> list[str]:
        return list(dict.fromkeys(absolute(path, folder, self.home) for folder in self.folders))


def first_shell(context: Context) -> Shell:
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    variables |= {"HOME": context.home, "TMPDIR": context.temp_folders[0], "SHELL": "sh"}
    theirs = (name for agent in context.law.vocabulary.agents for name in agent.shell_variables)
    variables |= dict.fromkeys(theirs, context.root) | {"IFS": " "}
    return Shell(context.home, context.cwd, variables)
