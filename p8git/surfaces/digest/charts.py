"""The digest's charts, as plain HTML boxes, which need no script and follow the page's width."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from html import escape

from p8git.core.findings import SEVERITIES
from p8git.core.text import printable
from p8git.surfaces.digest.record import STATUSES, Record

_MOST_COLUMNS = 62
_MOST_BARS = 8
_KINDS = (*STATUSES, *SEVERITIES, "waived")
_NAMES = {"ungoverned": "no law", "unjudged": "not judged"}


def charts(record: Record) -> Iterator[str]:
    if not record["days"]:
        return
    statuses = [status for status in STATUSES if record["totals"][status]]
    yield _over_time(record, statuses)
    agents = {row["agent"]: {s: row[s] for s in statuses} for row in record["agents"]}
    yield _bars("Commits by agent", agents)
    rules = {
        row["rule"]: {row["severity"]: row["findings"] - row["waived"], "waived": row["waived"]}
        for row in sorted(record["rules"], key=lambda row: -row["findings"])
    }
    if rules:
        yield _bars("Findings by rule", rules)


def _over_time(record: Record, statuses: Sequence[str]) -> str:
    days = {date.fromisoformat(day["date"]): day for day in record["days"]}
    since, until = (date.fromisoformat(record[end][:10]) for end in ("since", "until"))
    # A period that is far longer than its history would squeeze the history into one column.
    first = since if (min(days) - since).days < _MOST_COLUMNS else min(days)
    last = max(days) if (until - max(days)).days >= _MOST_COLUMNS else max(until, *days)
    length = (last - first).days + 1
    step = 1 if length <= _MOST_COLUMNS else 7 * -(-length // (7 * _MOST_COLUMNS))
    columns: list[Counter[str]] = [Counter() for _ in range(0, length, step)]
    for day, counts in days.items():
        columns[(day - first).days // step].update({s: counts[s] for s in statuses})
    most = max(column.total() for column in columns)
    drawn = "".join(
        f'<div title="{first + timedelta(at * step)}: {_in_words(column)}">'
        f"{_stack(column, most, 'height')}</div>"
        for at, column in enumerate(columns)
    )
    unit = {1: "a day", 7: "a week"}.get(step, f"every {step // 7} weeks")
    return (
        f'<figure class="wide"><figcaption>Commits {unit}{_legend(statuses)}</figcaption>'
        f'<div class="axis"><span>{most}</span></div><div class="columns">{drawn}</div>'
        f'<div class="axis"><span>{first}</span><span>{last}</span></div></figure>'
    )


def _bars(caption: str, bars: Mapping[str, Mapping[str, int]]) -> str:
    shown = list(bars.items())[:_MOST_BARS]
    most = max(sum(parts.values()) for _, parts in shown)
    kinds = [kind for kind in _KINDS if any(parts.get(kind) for _, parts in shown)]
    drawn = "".join(
        f'<span>{escape(printable(name))}</span><div title="{_in_words(parts)}">'
        f"{_stack(parts, most, 'width')}</div><b>{sum(parts.values())}</b>"
        for name, parts in shown
    )
    return (
        f"<figure><figcaption>{caption}{_legend(kinds)}</figcaption>"
        f'<div class="bars">{drawn}</div></figure>'
    )


def _stack(parts: Mapping[str, int], most: int, side: str) -> str:
    return "".join(
        f'<i class="{kind}" style="{side}:{count / most:.1%}"></i>'
        for kind, count in parts.items()
        if count
    )


def _in_words(parts: Mapping[str, int]) -> str:
    return ", ".join(f"{n} {_NAMES.get(kind, kind)}" for kind, n in parts.items() if n) or "none"


def _legend(kinds: Sequence[str]) -> str:
    keys = (f'<i class="{kind}"></i>{_NAMES.get(kind, kind)}' for kind in kinds)
    return f'<span class="legend">{"".join(keys)}</span>'
