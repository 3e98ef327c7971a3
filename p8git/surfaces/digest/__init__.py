"""Showing a digest. `record` is its JSON; `page` lays that out once for the other formats."""

from importlib import import_module

from p8git.surfaces.digest.record import Record
from p8git.surfaces.output.json import document

FORMATS = ("text", "markdown", "html", "json")


def render(record: Record, form: str) -> str:
    if form == "json":
        return document(**record)
    text: str = import_module(f"{__name__}.{form}").render(record)
    return text
