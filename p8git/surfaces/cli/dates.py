"""Dates on the command line. Git would take any text that it cannot read for "now"."""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta

import click

from p8git.surfaces.cli.options import F

_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 365}
_AGO = r"(\d{1,5}|last|an?)[ .]?(h|d|w|y|hour|day|week|month|year)s?(?:[ .]ago)?"


def parse(text: str, now: datetime) -> datetime:
    """Raise ValueError. A day starts at midnight, and a time with no zone is local."""
    words = text.strip().lower()
    if words in ("today", "yesterday"):
        day = now.date() - timedelta(days=words == "yesterday")
        return datetime.combine(day, time()).astimezone()
    if ago := re.fullmatch(_AGO, words):
        unit = next(days for name, days in _DAYS.items() if name.startswith(ago[2]))
        return now - timedelta(days=unit * (int(ago[1]) if ago[1].isdigit() else 1))
    return datetime.fromisoformat(text.strip()).astimezone()


def _convert(value: str) -> datetime:
    try:
        return parse(value, datetime.now().astimezone())
    except (ValueError, OverflowError, OSError):
        usual = "2026-03-01, 2026-03-01T09:30Z, yesterday or '2 weeks ago'"
        raise click.BadParameter(f"'{value}' is not a date such as {usual}.") from None


def date_option(name: str, help: str, default: str | None = None) -> Callable[[F], F]:
    return click.option(
        name, type=_convert, metavar="DATE", default=default, show_default=True, help=help
    )
