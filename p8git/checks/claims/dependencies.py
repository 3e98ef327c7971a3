"""Changes to a project's dependencies, and the texts that tell of them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from p8git.checks.claims.diff import Diff, Edit
from p8git.checks.claims.outline import new_versions
from p8git.checks.claims.statements import Reading, subject
from p8git.core.kinds import is_lock, is_manifest
from p8git.core.problems import InvalidFile
from p8git.core.regexes import compiled

_LOCKING = r"\b(?:lock|dependenc|deps\b|audit|vulnerab)"


def lists_dependencies(path: str) -> bool:
    pins = compiled(r"(?:^|/)(?:constraints[\w.-]*\.(?:txt|in)|libs\.versions\.toml)$").search(path)
    return is_manifest(path) or is_lock(path) or bool(pins)


def explains_a_bump(readings: Sequence[Reading], diff: Diff) -> bool:
    """Whether no code changed, and the dependencies did as the text says.

    The rest of the text then describes the dependencies' code.
    """
    if diff.has_code or not readings:
        return False
    title = subject(readings).sentence.text.lower()
    if versions := new_versions(readings, diff):
        return any(versions) or not package_names(title).isdisjoint(_pinned(diff))
    if all("lock" in file.path for file in diff.files) and compiled(_LOCKING).search(title):
        return bool(diff.files)
    names = package_names(" ".join(reading.sentence.text for reading in readings).lower())
    lists = (edit for edit in diff.edits if lists_dependencies(edit.path))
    return any(names.intersection(changed_dependencies(edit) or ()) for edit in lists)


def _pinned(diff: Diff) -> set[str]:
    """The actions that the diff pins to another commit, if it shows no version for them."""
    if any("." in name for name in diff.added.uses.keys() - diff.removed.uses.keys()):
        return set()
    lines = (line[:200] for edit in diff.edits for line in edit.added if "uses:" in line)
    pins = (compiled(r"uses: \W?[\w.-]+/([\w.-]+)\S*@[\da-f]{40}").search(line) for line in lines)
    return {pin[1].lower() for pin in pins if pin}


def package_names(text: str) -> set[str]:
    """The words of a text, cut as the names of packages and files are."""
    return {name.strip(".") for name in re.findall(r"[\w.-]+", text, re.ASCII)}


def changed_dependencies(edit: Edit) -> set[str] | None:
    """The packages that changed; None for a manifest in which only other settings did."""
    from p8git.core.settings.manifests import dependencies

    if "lock" in edit.path:
        return set()  # its lines are mostly field names
    if is_manifest(edit.path):
        with suppress(InvalidFile):
            sides = (dependencies(edit.path, text, indirect=True) for text in (edit.old, edit.new))
            old, new = ({(found.written, found.spec) for found in side} for side in sides)
            return {re.split("[/:]", name)[-1].lower() for name, _ in old ^ new} or None
    package = r"""[\s"']*(?:[@\w.-]+/)*([A-Za-z][\w.-]+)"""
    named = (re.match(package, line[:200]) for line in (*edit.added, *edit.removed))
    return {found[1].lower() for found in named if found}
