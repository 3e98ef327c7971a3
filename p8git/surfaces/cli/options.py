"""Options and surroundings that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.text import printable

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def format_option(formats: Sequence[str] = ("text", "json")) -> Callable[[F], F]:
    """`--format`, passed as `form`."""
    return click.option(
        "--format", "form", type=click.Choice(formats), default="text", help="How to print it."
    )


def count_option(name: str, default: int, least: int, meaning: str) -> Callable[[F], F]:
    kind = click.IntRange(min=least)
    return click.option(
        name, type=kind, default=default, show_default=True, metavar="N", help=meaning
    )


def timeout_option(meaning: str) -> Callable[[F], F]:
    kind = click.FloatRange(0, min_open=True)
    return click.option("--timeout", type=kind, metavar="SECONDS", help=meaning)


only_option = click.option(
    "--only",
    metavar="CHECK[,CHECK]",
    multiple=True,
    callback=lambda _, __, lists: [name.strip() for names in lists for name in names.split(",")],
    help="Run only these checks.",
)
transcript_option = click.option(
    "--transcript", metavar="FILE", help="A conversation, whose user's turns are the goal."
)
action_option = click.option(
    "--action", metavar="OWNER/REPO@REF", help="Where p8's Action is, for the GitHub workflow."
)
language_option = click.option(
    "--lang", type=click.Choice(["en", "zh"]), default="en", help="The language to write in."
)


def project_root() -> str:
    """The repository's root; outside one, the current folder."""
    try:
        with Repo() as repo:
            return repo.root
    except CannotJudge:
        return "."


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def from_root(repo: Repo, path: str) -> str:
    """Read a path from the current folder, unless only the root has it. The root is empty.

    A finding may name a file that is deleted, so it is enough for the root to have its top folder.
    """

    def is_only_at_root(name: str) -> bool:
        return not os.path.lexists(name) and os.path.lexists(os.path.join(repo.root, name))

    if is_only_at_root(path) or is_only_at_root(path.partition("/")[0] or path):
        path = os.path.join(repo.root, path)
    folder, name = os.path.split(os.path.abspath(path))
    relative = os.path.relpath(os.path.join(os.path.realpath(folder), name), repo.root)
    if relative.split(os.sep)[0] == "..":
        raise CannotJudge(f"{path} is outside the repository. Give a path inside it.")
    return "" if relative == "." else relative.replace(os.sep, "/")


def progress(items: Iterable[T], total: int) -> Iterable[T]:
    """Show a progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, "Reading commits", total, console=Console(stderr=True), transient=True)
