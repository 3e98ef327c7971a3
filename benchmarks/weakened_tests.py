"""How often the `tests` check fires on real history, where nearly every finding is unwanted."""

import argparse
import sys
import time
from collections import Counter

from p8git.core.git.repo import Repo
from p8git.core.showing import location
from p8git.core.text import printable
from p8git.judge.replay import replay

TARGET = 0.03


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", help="paths of clones, bare or not")
    parser.add_argument("--last", type=int, default=1000, help="commits to judge in each")
    parser.add_argument(
        "--show", action="store_true", help="print each rule's first finding a commit"
    )
    arguments = parser.parse_args()
    rates = [measure(path, arguments.last, arguments.show) for path in arguments.repositories]
    return int(max(rates) > TARGET)


def measure(path, last, show):
    started = time.process_time()
    with Repo(path) as repo:
        result = replay(repo, last, only=["tests"])
    total = len(result.verdicts)
    fired = sum(bool(verdict.findings) for verdict in result.verdicts.values())
    by_rule = Counter({t.rule.removeprefix("tests/"): len(t.examples) for t in result.tallies()})
    print(
        f"{path}: {fired} of {total} commits ({fired / total:.1%}), "
        f"{(time.process_time() - started) / total * 1000:.1f} ms CPU a commit;",
        ", ".join(f"{rule} {number}" for rule, number in by_rule.most_common()),
        flush=True,
    )
    for tally in result.tallies() if show else ():
        for finding in tally.examples:
            parts = (tally.rule, location(finding), finding.message, finding.excerpt or "")
            print("   ", printable(" | ".join(parts)))
    return fired / total


if __name__ == "__main__":
    sys.exit(main())
