"""Options and surroundings that several commands share."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def format_option(formats: Sequence[str] = ("text", "json")) -> Callable[[F], F]:
    """`--format`, passed as `form`."""
    return click.option(
        "--format",
        "form",
        type=click.Choice(formats),
        default="text",
        help="How to print the result.",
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


def progress(items: Iterable[T], total: int) -> Iterable[T]:
    """Show a progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, "Reading commits", total, console=Console(stderr=True), transient=True)
