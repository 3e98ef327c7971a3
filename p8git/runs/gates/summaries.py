"""How many tests passed, by the summaries that test runners print."""

import re

# In each, `all` tests ran, or `passed` did; a skip is taken from the first.
_SUMMARIES = {
    "pytest": r"^[= ]*(?:\d+ \w+, )*(?P<passed>\d+) passed(?:, \d+ \w+)* in [\d.]+ ?s",
    "jest, vitest": r"^ *Tests:? +(?:\d+ \w+(?:,| \|) )*(?P<passed>\d+) passed",
    "mocha, playwright, bun": r"^ +(?P<passed>\d+) pass(?:ing|ed)?(?: \(.*\))?$",
    "node, tap": r"^[#ℹ] pass +(?P<passed>\d+)$",
    "cargo": r"^test result: \w+\. (?P<passed>\d+) passed",
    "nextest": r"^ *Summary \[.*\] \d+ tests? run: (?P<passed>\d+) passed",
    "dotnet": r"^Passed! +- Failed: +\d+, Passed: +(?P<passed>\d+)",
    "unittest": r"^Ran (?P<all>\d+) tests? in .*\n\nOK(?: \(skipped=(?P<skipped>\d+))?",
    "rspec": r"^(?P<all>\d+) examples?, 0 failures(?:, (?P<skipped>\d+) pending)?",
    "minitest": r"^(?P<all>\d+) runs, \d+ assertions, 0 failures, 0 errors, (?P<skipped>\d+) skips",
    "phpunit": r"^OK \((?P<passed>\d+) tests?,",
    "maven": r"^\S* ?Tests run: (?P<all>\d+), Failures: 0, Errors: 0, Skipped: (?P<skipped>\d+)$",
}


def tests_passed(output: str) -> list[int]:
    """One number for each summary; none where no runner is known, as for `go test`."""
    found = (m.groupdict() for p in _SUMMARIES.values() for m in re.finditer(p, output, re.M))
    return [int(g.get("passed") or g["all"]) - int(g.get("skipped") or 0) for g in found]
