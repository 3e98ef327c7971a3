"""What a command line would do, as `walk` finds it out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from p8git.guard.decision import Objection
from p8git.guard.edits import Edit

# "list" sees names only. "mention" is an argument of an unknown program, which may be read.
Operation = Literal["list", "mention", "read", "write", "delete"]


class Access(NamedTuple):
    operation: Operation
    path: str  # absolute, unless its start is unknown; it may be a glob
    recursive: bool = False
    replaces: bool = False  # a write that loses what the file held
    text: str = ""  # what is written, as far as that is known
    moves: bool = False  # a delete whose content lives on elsewhere


class Step:
    """One simple command. A wrapper and the command that it runs are a step each."""

    def __init__(self, words: Sequence[str], upstream: range = range(0)) -> None:
        self.words = words
        self.upstream = upstream  # the numbers of the steps that are piped into this one
        self.outer: Sequence[Step] = ()  # the wrappers and shells that run it
        self.folders: Sequence[str] = ()  # where it may run
        self.edits: list[Edit] = []  # where more is known than `accesses` can say
        self.redirections: list[str] = []
        self.accesses: list[Access] = []
        self.objections: list[Objection] = []
        self.seconds = 0.0  # how long it asks to run
