"""Telling a secret that was taken out of a published entry from any other edit."""

import re
from difflib import SequenceMatcher

from p8git.checks.secrets.masking import mask
from p8git.core.chain.entry import Entry
from p8git.core.law.law import Law

_MARKER = r"(?i:redacted|removed|revoked|\*{3,}|x{4,}|已脱敏|已删除)"
_WORD = r"[!-~]+|\S"  # Chinese has no spaces, so each character is a word
_SHORTEST_SECRET = 6
_LONGEST_STAND_IN = 40


def shows_redaction(entry: Entry) -> bool:
    return re.search(_MARKER, "\n".join(entry.lines)) is not None


def is_redaction(old: Entry, new: Entry, law: Law) -> bool:
    """Whether `new` is `old` with secrets replaced, and nothing else changed."""

    def frame(entry: Entry) -> list[object]:
        relations = ("Supersedes", "Amends", "Governs", "Reseals", "Seal")
        names = [field.name for field in entry.fields]
        return [entry.id, entry.status, names, *map(entry.get, relations)]

    if frame(old) != frame(new):
        return False
    text = "\n".join(old.content)
    before, after = re.findall(_WORD, text), re.findall(_WORD, "\n".join(new.content))
    harmless = set(re.findall(_WORD, mask(text, law)))
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        removed, added = before[i:j], "".join(after[k:m])
        detected = removed and harmless.isdisjoint(removed)
        fits = len(added) <= _LONGEST_STAND_IN + (len(removed[0]) if removed else 0)
        # No scanner knows every secret, so one word may go if a marker shows where it was.
        marked = (
            j - i == 1 and len(removed[0]) >= _SHORTEST_SECRET and _is_marker(added, removed[0])
        )
        if kind != "equal" and not (marked or (detected and fits and m - k <= 5)):
            return False
    return True


def _is_marker(added: str, removed: str) -> bool:
    """Whether `added` is a marker, with at most the ends of the word that it replaces."""
    parts = re.split(rf"[\[<(【]?{_MARKER}[\]>)】]?", added)
    return len(parts) == 2 and removed.startswith(parts[0]) and removed.endswith(parts[1])
