"""What a record's status says, through its dates, its history and what was struck out."""

import re
from collections.abc import Sequence
from typing import Literal

Standing = Literal["settled", "draft", "unknown"]

_ACCEPTED = (
    r"accepted|approved|adopted|decided|implemented|final|active|amended"
    r"|已?(?:接受|采纳|通过|批准)"
)
_RETIRED = (
    r"super[sc]eded|replaced|deprecated|obsolete|retired|rejected|withdrawn"
    r"|已?(?:取代|废弃|拒绝|被)"
)
_SETTLED = f"{_ACCEPTED}|{_RETIRED}"
_DRAFT = (
    r"draft|propos(?:ed|al)|provisional|pending|deferred|open|wip|on hold"
    r"|(?:in|under) (?:review|progress|discussion)|rfc|草稿|草案|提议|提案|待定"
)
KNOWN = f"{_SETTLED}|{_DRAFT}"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[T ]\d\d:[\d:]+Z?)?|\d{4}-\d\d\b"
    rf"|(?:\d\d?(?:st|nd|rd|th)?\.?[ -])?{_MONTH}[ -](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}"
)
_STRUCK = r"~~.*?~~|<(del|s|strike)>.*?</\1>|\[\.?line-through\]#.*?#|^\[ \].*|^\[x\]"
_ARROW = r"(?:-+>|=>|→|➡)(?![^(]*\))"


def current(statuses: Sequence[str]) -> str:
    """The status in force. In a dated history that is the latest settled one, in either order."""
    bare = (re.sub(_STRUCK, "", status, flags=re.I).strip(" \"'") for status in statuses)
    steps = [re.split(_ARROW, status)[-1].strip() for status in bare if status]
    if not steps:
        return ""
    dated = [part for step in steps for part in re.split(r"[,;](?! ?\d{4}\b(?!-))", step)]
    dated = [part.strip() for part in dated if re.search(DATE, part, re.I)]
    settled = [part for part in dated if _says(_SETTLED, part)]
    if settled and re.search(DATE, steps[0], re.I):
        return sorted(settled, key=lambda part: re.findall(r"\d{4}-\d\d-\d\d", part)[:1])[-1]
    return steps[0]


def standing(status: str) -> Standing:
    is_template = re.search(f"(?i)(?:{_DRAFT}) ?\\|", status)  # its list of choices
    if is_template or _says(_DRAFT, status):
        return "draft"
    return "settled" if _says(_SETTLED, status) else "unknown"


def is_retired(status: str) -> bool:
    return _says(_RETIRED, status)


def is_known(status: str) -> bool:
    return _says(KNOWN, re.sub(r"(?i)^\[x\]|</?\w+>|\[[.\w-]+\](?=#)", "", status))


def _says(words: str, status: str) -> bool:
    return re.match(rf"(?i)[\W_]*(?:(?:{DATE})[\W_]*)?(?:{words})", status) is not None
