"""From leaks to findings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p8git.checks.secrets.blobscan import OVER_LIMIT
from p8git.checks.secrets.excuses import Excuses
from p8git.checks.secrets.leaks import Leak, Search
from p8git.checks.secrets.rules import REMOVE, SUPPRESSED, TOO_LARGE, WAY_OUT
from p8git.checks.secrets.sightings import SNIFF, is_binary
from p8git.core.findings import Finding
from p8git.core.git.blobs import first_bytes
from p8git.core.git.change import Change
from p8git.core.text import counted

_MOST_A_FILE = 100
_ROTATE = "Revoke or rotate it: deleting it does not take it out of history."


def findings(change: Change, search: Search, leaks: Sequence[Leak]) -> Iterator[Finding]:
    excuses = Excuses(change, search, leaks)
    shown: Counter[tuple[str | None, str, str]] = Counter()
    alike: dict[Finding, set[str]] = {}  # once masked, two values on one line read the same
    warned = set()
    for leak in leaks:
        excuse = excuses.of(leak)
        if excuse is None and leak.is_new:
            finding = _finding(change, leak)
        elif excuse not in (None, "standing") and (leak.path, leak.sighting.value) not in warned:
            warned.add((leak.path, leak.sighting.value))
            message = f"{_subject(leak)} is excused by {excuse} that this change adds"
            finding = _finding(change, leak)._replace(
                rule=SUPPRESSED.id,
                severity=SUPPRESSED.severity,
                message=message,
                fix=SUPPRESSED.fix,
            )
        else:
            continue
        group = leak.path, leak.commit or leak.place, finding.rule
        shown[group] += 1
        values = alike.setdefault(finding, set())
        values.add(leak.sighting.value)
        if len(values) > 1:
            finding = finding._replace(message=f"{finding.message} (no. {len(values)} on its line)")
        if shown[group] <= _MOST_A_FILE:
            yield finding
        elif shown[group] == _MOST_A_FILE + 1:
            yield finding._replace(message=f"{finding.message} (later ones here are not listed)")
    for path, number in excuses.other_new_entries().items():
        yield SUPPRESSED.finding(f"this change accepts {counted(number, 'finding')}", path=path)


def oversized(search: Search) -> Iterator[Finding]:
    for (path, reason), blob in search.skipped.items():
        if reason == OVER_LIMIT and not is_binary(first_bytes(blob, SNIFF)):
            yield TOO_LARGE.finding(f"this text file is {reason} and was not scanned", path=path)


def _subject(leak: Leak) -> str:
    return f"{leak.sighting.what} in {leak.place}" if leak.place else leak.sighting.what


def _finding(change: Change, leak: Leak) -> Finding:
    return leak.sighting.rule.finding(
        _subject(leak),
        path=leak.path,
        line=leak.sighting.line,
        commit=leak.commit,
        excerpt=leak.sighting.excerpt,
        fix=_fix(change, leak),
    )


def _fix(change: Change, leak: Leak) -> str:
    if change.mode == "history":
        return f"{_ROTATE} Then, or if it is no secret, run `p8 baseline --history`."
    if leak.commit:
        way_out = WAY_OUT if leak.path else "If it is no secret, run `p8 baseline`."
        return f"{_ROTATE} If the commit was never pushed, rewriting it is enough. {way_out}"
    if leak.path is None:
        return (
            f"Take it out of {leak.place}, and rotate it if others have seen it. "
            "If it is no secret, end its line with `pragma: allowlist secret`."
        )
    return f"If it was ever committed, rotate it. {REMOVE}" if change.mode == "all" else REMOVE
