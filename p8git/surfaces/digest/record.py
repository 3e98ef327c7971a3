"""A digest as JSON values. Every text in it is masked already."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from p8git.core.findings import finding_as_dict
from p8git.guard.stops import Stop
from p8git.judge.digest.landings import Commit
from p8git.judge.digest.tallies import Digest

Record = dict[str, Any]

STATUSES = ("blocked", "warned", "passed", "ungoverned", "unjudged")
_COUNTS = ("commits", *STATUSES, "waivers", "suppressions", "weakenings", "decisions")


def as_record(digest: Digest, stops: Sequence[Stop] | None) -> Record:
    """`stops` are the guard's in the period; None where this clone has no log."""
    commits = {commit.id: commit for commit in digest.commits}
    agents, rules = digest.by_agent(), digest.by_rule()
    fired = {tally.rule for tally in rules} | {stop.rule for stop in stops or ()}
    judged = any(commit.status not in ("ungoverned", "unjudged") for commit in commits.values())
    return {
        "branch": digest.branch,
        "since": digest.since.isoformat(timespec="seconds"),
        "until": digest.until.isoformat(timespec="seconds"),
        "totals": _counts(sum(agents.values(), Counter())),
        "agents": [{"agent": agent, **_counts(counts)} for agent, counts in agents.items()],
        "days": _days(digest.commits),
        "blocked": [
            _commit(commit)
            | {"findings": [finding_as_dict(f) for f in commit.findings if f.severity == "error"]}
            for commit in commits.values()
            if commit.status == "blocked"
        ],
        "exceptions": [
            _commit(commits[excuse.commit]) | excuse._asdict()
            for landing in digest.landings
            for excuse in landing.excuses
        ],
        "decisions": [
            _commit(commits[decided.commit]) | decided._asdict()
            for landing in digest.landings
            for decided in landing.decisions
        ],
        "rules": [
            tally._asdict()
            | {
                "commits": tally.commits.total(),
                "always_waived": tally.always_waived,
                "agents": dict(tally.commits.most_common()),
            }
            for tally in rules
        ],
        "never_fired": [rule for rule in digest.in_force if judged and rule not in fired],
        "unjudged": [
            _commit(landing.commits[0]) | {"reason": landing.fault}
            for landing in digest.landings
            if landing.fault
        ],
        "guard": None if stops is None else _guard(stops),
    }


def _counts(counts: Counter[str]) -> dict[str, int]:
    return {name: counts[name] for name in _COUNTS}


def _commit(commit: Commit) -> Record:
    return {
        "commit": commit.id,
        "date": commit.landed.date().isoformat(),
        "subject": commit.subject,
        "author": commit.author,
        "agent": commit.agent,
    }


def _days(commits: Sequence[Commit]) -> list[Record]:
    counts: Counter[tuple[str, str]] = Counter(
        (commit.landed.date().isoformat(), commit.status) for commit in commits
    )
    days = sorted({day for day, _ in counts})
    return [{"date": day, **{status: counts[day, status] for status in STATUSES}} for day in days]


def _guard(stops: Sequence[Stop]) -> list[Record]:
    groups: dict[tuple[str, str], list[Stop]] = {}
    for stop in stops:
        groups.setdefault((stop.source, stop.rule), []).append(stop)
    return [
        {
            "agent": source,
            "rule": rule,
            "denied": sum(stop.decision == "deny" for stop in group),
            "asked": sum(stop.decision == "ask" for stop in group),
            "latest": max(group, key=lambda stop: stop.time).subject,
        }
        for (source, rule), group in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]
