"""One run of a program, with the means to say what it would do."""

import os
from collections.abc import Callable, Iterable, Sequence

from p8git.core.findings import Rule
from p8git.guard.decision import Objection
from p8git.guard.effects import Access, Operation, Step
from p8git.guard.shell import Shell
from p8git.guard.trail import Trail
from p8git.guard.values import STORED, derived_from

_STDIN = ("-", "/dev/stdin", "/dev/fd/0")


class Call:
    def __init__(self, walker: Trail, shell: Shell, step: Step, stdin: str) -> None:
        self.walker = walker
        self.context = walker.context
        self.shell: Shell = shell
        self.step = step
        self.stdin: str = stdin
        self.program = step.words[0]
        self.args: list[str] = list(step.words[1:])
        # macOS and Windows find `RM` too.
        self.name = os.path.basename(self.program).lower().removesuffix(".exe")

    def touch(self, operation: Operation, paths: Iterable[str], *, recursive: bool = False) -> None:
        for path in paths:
            if path and path != "-":
                places = self.shell.places(path)
                self.step.accesses += [Access(operation, place, recursive) for place in places]

    def mention(self, args: Iterable[str]) -> None:
        """Note arguments that may name a file, also as `--in=FILE`, `@FILE` or `FILE:/mount`."""
        for arg in args:
            if "\n" not in arg and len(arg) < 1000:
                value = arg.rpartition("=")[2].removeprefix("file://").lstrip("@<")
                forms = dict.fromkeys((arg, value, value.partition(":")[0]))
                self.touch("mention", (form for form in forms if not form.startswith("-")))

    def object(self, rule: Rule, reason: str, safer: str | None = None) -> None:
        self.step.objections.append(Objection(rule, reason, safer))

    def read(self, paths: Sequence[str]) -> str:
        """Read files, or standard input if there are none, and return their text."""
        self.touch("read", paths)
        return "\n".join(map(self.content, paths)) if paths else self.stdin

    def content(self, path: str) -> str:
        return self.stdin if path in _STDIN else self.walker.content(self.shell.places(path)[0])

    def write(self, path: str, content: str = STORED, *, append: bool = False) -> None:
        if path not in ("", "-"):
            for place in self.shell.places(path):
                self.step.accesses.append(Access("write", place, replaces=not append, text=content))
        self.walker.store(self.shell.places(path)[0], content, append=append)

    def unknown_output(self) -> str:
        return derived_from(self.stdin, *map(self.content, self.args[-3:]))

    def inside(self, folders: Iterable[str]) -> Shell:
        """A subshell that has changed to each of `folders` in turn."""
        shell = self.shell.fork()
        for folder in folders:
            shell.folders = tuple(shell.places(folder))
        return shell

    def run(
        self, words: Sequence[str], shell: Shell | None = None, stdin: str | None = None
    ) -> str:
        if not words:
            return ""
        shell = shell or self.shell.fork()
        return self.walker.run(list(words), shell, self.stdin if stdin is None else stdin)

    def script(self, source: str, shell: Shell | None = None, stdin: str | None = None) -> str:
        shell = shell or self.shell.spawn()
        return self.walker.script(source, shell, self.stdin if stdin is None else stdin)


Handler = Callable[[Call], str]
