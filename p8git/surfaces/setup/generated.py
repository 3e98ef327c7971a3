"""Telling a text that some release of p8 wrote from one that the team has edited since."""

import hashlib
from pathlib import Path
from typing import Literal

Kind = Literal["hook", "instructions", "workflow"]

TEMPLATES = Path(__file__).with_name("templates")


def digest(kind: Kind, text: str) -> str:
    """A line of `templates/digests.txt`. A formatter's spacing is no edit."""
    words = " ".join(text.split()).encode(errors="replace")
    return f"{kind} {hashlib.sha256(words).hexdigest()[:24]}"


def is_unedited(kind: Kind, text: str) -> bool:
    return digest(kind, text) in (TEMPLATES / "digests.txt").read_text("utf-8").splitlines()


def template(language: str, name: str) -> str:
    return (TEMPLATES / language / name).read_text("utf-8")
