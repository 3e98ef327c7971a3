"""What a reader sees, in order of urgency: a headline, and tables of plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from p8git.core.text import counted, printable
from p8git.surfaces.digest.record import Record

_LONGEST_CELL = 240
_NO_REASON = "no reason given"


class Code(str):
    """A name that is set as code, where the format has that."""


Cell = str | int


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def shown(self, most: int) -> tuple[list[list[Cell]], str]:
        """The first rows, each cell one safe line, and a word on those that are left out."""
        more = len(self.rows) - most
        rest = f"{more} more; `--format json` has them all." if more > 0 else ""
        return [list(map(_one_line, row)) for row in self.rows[:most]], rest


def title(record: Record) -> str:
    period = f"{record['since'][:10]} to {record['until'][:10]}"
    return f"p8 digest of {printable(record['branch'])}, {period}"


def headline(record: Record) -> list[str]:
    totals = record["totals"]
    if not totals["commits"]:
        return ["Nothing landed in this period."]
    said = [f"{counted(totals['commits'], 'commit')} landed."]
    if totals["commits"] > totals["ungoverned"] + totals["unjudged"]:
        kinds = ("waiver", "suppression", "weakening")
        said += [
            f"The law of their day would have blocked {totals['blocked']} "
            f"and warned of {totals['warned']} more.",
            f"They brought {', '.join(counted(totals[f'{kind}s'], kind) for kind in kinds)} "
            f"and {counted(totals['decisions'], 'decision')}.",
        ]
    if totals["ungoverned"]:
        said.append(f"{totals['ungoverned']} had no law; `p8 replay` tries today's on them.")
    if totals["unjudged"]:
        said.append(f"{totals['unjudged']} could not be judged.")
    return said


def tables(record: Record) -> list[Table]:
    makers = (_agents, _blocked, _unjudged, _exceptions, _decisions, _rules, _silent, _guard)
    return [table for make in makers if (table := make(record)).rows]


def _agents(record: Record) -> Table:
    keys = ("commits", "blocked", "warned", "waivers", "suppressions", "weakenings", "decisions")
    rows = [[row["agent"], *(row[key] for key in keys)] for row in record["agents"]]
    note = "From each commit's author and trailers. `none` credits no agent."
    return Table("By agent", ["Agent", *map(str.capitalize, keys)], rows, note)


def _blocked(record: Record) -> Table:
    def rows() -> Iterator[list[Cell]]:
        for commit in record["blocked"]:
            findings = sorted(commit["findings"], key=lambda finding: finding["rule"])
            for rule, group in groupby(findings, lambda finding: finding["rule"]):
                first, *others = group
                what = _at(first, first["message"]) + (f" (+{len(others)})" if others else "")
                yield [*_commit(commit), commit["subject"], Code(rule), what]

    columns = (*_COMMIT, "Subject", "Rule", "Finding")
    return Table("Landed although the law would have blocked them", columns, list(rows()))


def _unjudged(record: Record) -> Table:
    rows = [[*_commit(row), row["subject"], row["reason"]] for row in record["unjudged"]]
    return Table("Not judged", (*_COMMIT, "Subject", "Why"), rows)


def _exceptions(record: Record) -> Table:
    order = ("weakening", "suppression", "waiver")
    rows = [
        [*_commit(row), row["kind"], Code(row["rule"]), _at(row, row["what"]), reason]
        for row in sorted(record["exceptions"], key=lambda row: order.index(row["kind"]))
        for reason in [row["reason"] or _NO_REASON]
    ]
    columns = (*_COMMIT, "Kind", "Rule", "What", "Reason")
    return Table("Weakenings, suppressions and waivers", columns, rows)


def _decisions(record: Record) -> Table:
    rows = [
        [*_commit(row), Code(row["id"]), row["status"], row["title"], row["decision"]]
        for row in record["decisions"]
    ]
    return Table("New decisions", (*_COMMIT, "Id", "Status", "Title", "Decision"), rows)


def _rules(record: Record) -> Table:
    rows = [
        [
            Code(row["rule"]),
            "always waived" if row["always_waived"] else row["severity"],
            *(row[key] for key in ("commits", "findings", "waived")),
            ", ".join(f"{agent} {commits}" for agent, commits in row["agents"].items()),
        ]
        for row in record["rules"]
    ]
    always = [f"`{row['rule']}`" for row in record["rules"] if row["always_waived"]]
    note = f"Waived every time, so worth narrowing or dropping: {', '.join(always)}."
    columns = ("Rule", "Severity", "Commits", "Findings", "Waived", "Commits by agent")
    return Table("Rules that fired", columns, rows, note if always else "")


def _silent(record: Record) -> Table:
    """Each of the team's own rules has a row, since a silent one may be dead."""
    checks: dict[str, list[str]] = {}
    for rule in record["never_fired"]:
        check, _, name = rule.partition("/")
        checks.setdefault(check, []).append(name)
    rows: list[list[Cell]] = [[Code("team"), name] for name in checks.pop("team", [])]
    fired = {row["rule"].partition("/")[0] for row in record["rules"]}
    for check, names in checks.items():
        listed = wrap(", ".join(names), 100, break_on_hyphens=False)
        rows += [[Code(check), line] for line in (listed if check in fired else ["all of them"])]
    return Table("Rules that never fired", ("Check", "Rules"), rows)


def _guard(record: Record) -> Table:
    rows = [
        [row["agent"], Code(row["rule"]), row["denied"], row["asked"], Code(row["latest"])]
        for row in record["guard"] or ()
    ]
    columns = ("Agent", "Rule", "Denied", "Asked", "Latest")
    return Table("Stopped by the guard, in this clone", columns, rows)


_COMMIT = ("Date", "Commit", "Agent")


def _commit(row: Record) -> list[Cell]:
    return [row["date"], Code(row["commit"][:8]), row["agent"]]


def _at(place: Record, text: str) -> str:
    line = f":{place['line']}" if place["line"] else ""
    return f"{place['path']}{line}: {text}" if place["path"] else text


def _one_line(cell: Cell) -> Cell:
    if isinstance(cell, int):
        return cell
    short = cell if len(cell) <= _LONGEST_CELL else f"{cell[:_LONGEST_CELL]}..."
    return type(cell)(printable(short.replace("\t", " ")))
