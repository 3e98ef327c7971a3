"""Auditors: Markdown files whose front matter says when they run, and whose body instructs."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from p8git.core.git.snapshot import Blob
from p8git.core.law import documents
from p8git.core.law.skills import split_front_matter
from p8git.core.problems import InvalidFile, Problem

AUDITOR_ROOT = ".p8/auditors"
BUILT_IN = ("pair", "correctness", "goal", "security")


class Auditor(NamedTuple):
    name: str
    description: str
    instructions: str
    audits: Sequence[str]
    paths: Sequence[str]
    model: str | None


def is_auditor(path: str) -> bool:
    folder, name = posixpath.split(path)
    return folder == AUDITOR_ROOT and name.endswith(".md") and name.lower() != "readme.md"


def name_of(path: str) -> str:
    return posixpath.basename(path).removesuffix(".md")


def read(blob: Blob, path: str) -> Auditor:
    """Raise InvalidFile for a broken one."""
    text = documents.read_text(blob, path)
    front, body = split_front_matter(text)
    if front is None and text.lstrip().startswith("---"):
        raise InvalidFile([Problem(path, 1, "yaml", "the front matter needs a closing --- line.")])
    keys = documents.load(front or "", path, "auditor")
    if not body.strip():
        message = "an auditor needs instructions below its front matter."
        raise InvalidFile([Problem(path, max(body.count("\n"), 1), "schema", message)])
    settings = keys["audits"], keys["paths"], keys.get("model")
    return Auditor(name_of(path), keys["description"], body.strip(), *settings)


def faults(blob: Blob, path: str) -> Sequence[Problem]:
    try:
        read(blob, path)
    except InvalidFile as error:
        return error.problems
    return ()


def weakenings(path: str, old: Blob | None, new: Blob | None) -> list[str]:
    """What an edit to an auditor's file loses. Adding to its instructions loses nothing."""
    name = name_of(path)
    if old is None or faults(old, path):
        replaces = new and not old and name in BUILT_IN
        return [f"the built-in auditor '{name}' is replaced"] if replaces else []
    if new is None:
        return [f"the auditor '{name}' is removed"]
    if faults(new, path):
        return []  # reported as a fault
    before, after = read(old, path), read(new, path)
    kept = " ".join(after.instructions.split())
    losses = {
        "has lost or changed instructions": any(
            " ".join(line.split()) not in kept for line in before.instructions.split("\n")
        ),
        "joins fewer audits": not set(before.audits) <= set(after.audits),
        "covers fewer paths": _narrower(before.paths, after.paths),
        "uses another model": before.model != after.model,
    }
    return [f"the auditor '{name}' {loss}" for loss, happened in losses.items() if happened]


def _narrower(before: Sequence[str], after: Sequence[str]) -> bool:
    excluded = any(glob.startswith("!") for glob in set(after) - set(before))
    return bool(after) and (not before or excluded or not set(before) <= set(after))
