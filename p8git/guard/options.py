"""Splitting a program's arguments into options and operands, as getopt does."""

from collections.abc import Iterator, Sequence


class Options:
    """`valued` lists the options that take a value, as in "-m --message".

    A short one that ends in "?" takes only a value that is attached, as sed's `-i.bak` is.
    With `leading`, options end at the first operand, as they do for a wrapper.
    """

    def __init__(self, args: Sequence[str], valued: str = "", *, leading: bool = False) -> None:
        self.given: list[tuple[str, str]] = []  # each option with its value
        self.operands: list[str] = []
        self.after_dashes: list[str] = []  # the operands that follow `--`
        takes_value, rest = valued.split(), iter(args)
        for arg in rest:
            if arg == "--":
                self.after_dashes = list(rest)
                self.operands += self.after_dashes
            elif arg.startswith("--"):
                name, equals, value = arg.partition("=")
                separate = name in takes_value and not equals
                self.given.append((name, next(rest, "") if separate else value))
            elif arg.startswith("-") and len(arg) > 1:
                self._add_cluster(arg, takes_value, rest)
            else:
                self.operands += [arg, *rest] if leading else [arg]

    def _add_cluster(self, arg: str, takes_value: list[str], rest: Iterator[str]) -> None:
        for end, letter in enumerate(arg[1:], 2):
            name = f"-{letter}"
            if name in takes_value or f"{name}?" in takes_value:
                separate = name in takes_value and not arg[end:]
                self.given.append((name, next(rest, "") if separate else arg[end:]))
                return
            self.given.append((name, ""))

    def has(self, names: str) -> bool:
        """Whether any of `names` is given. A long option may be cut short, as in `--forc`."""
        wanted = names.split()
        return any(
            name == other or (len(name) > 3 and other.startswith(name))
            for name, _ in self.given
            for other in wanted
        )

    def values(self, names: str) -> list[str]:
        wanted = names.split()
        return [value for name, value in self.given if name in wanted]
