"""What a command line has done so far, and how a word or a program hands it more to follow."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tree_sitter import Node

from p8git.guard import rules
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.effects import Step
from p8git.guard.paths import tidy
from p8git.guard.shell import Shell
from p8git.guard.values import STORED, TooIntricate

_MAX_STATEMENTS = 10_000
_MAX_TEXT = 4 << 20  # of all scripts parsed and all output passed on


class Trail(ABC):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.steps: list[Step] = []
        self.running: list[Step] = []  # those whose programs have not returned yet
        self.files: dict[str, str] = {}  # what the command line itself has written, by path
        self.deferred: list[tuple[str, Shell]] = []  # the actions of traps
        self._statements = self._text = 0

    def give_up(self, reason: str) -> None:
        self.steps.append(Step(()))
        self.steps[-1].objections.append(Objection(rules.UNPARSED, reason))

    def spend(self, characters: int) -> None:
        self._statements += 1
        self._text += characters
        if self._statements > _MAX_STATEMENTS or self._text > _MAX_TEXT:
            raise TooIntricate

    def content(self, path: str) -> str:
        return self.files.get(tidy(path), STORED)

    def store(self, path: str, content: str, *, append: bool = False) -> None:
        content = f"{self.content(path)}\n{content}" if append else content
        self.spend(len(content))
        if path != "/dev/null":
            self.files[tidy(path)] = content

    @abstractmethod
    def script(self, source: str, shell: Shell, stdin: str) -> str: ...

    @abstractmethod
    def block(self, nodes: Sequence[Node], shell: Shell, stdin: str) -> str: ...

    @abstractmethod
    def substitution(self, node: Node, shell: Shell, stdin: str) -> str: ...

    @abstractmethod
    def process_substitution(self, node: Node, shell: Shell, stdin: str) -> str: ...

    @abstractmethod
    def run(self, words: list[str], shell: Shell, stdin: str) -> str: ...
