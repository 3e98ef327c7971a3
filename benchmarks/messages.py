"""How many of a repository's last commits the default message rules reject."""

import argparse
from collections import Counter

from p8git.checks.messages import stored_message
from p8git.core.git import history
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.text import printable
from p8git.judge.force import default_law


def measure(path: str, last: int, show: bool) -> tuple[int, int]:
    """Return how many commits were judged, and how many were rejected."""
    rejected: Counter[str] = Counter()
    with Repo(path) as repo:
        defaults = default_law(Tree(repo, None))
        ids = repo.lines("rev-list", f"--max-count={last}", "HEAD")
        for step in history.steps(repo, ids):
            errors = [f for f in stored_message(step, defaults) if f.severity == "error"]
            rejected.update(finding.rule for finding in errors[:1])
            for finding in errors if show else ():
                print(f"  {step.commit:.8} {finding.rule}: {printable(finding.excerpt or ''):.100}")
    by_rule = ", ".join(f"{rule} {count}" for rule, count in rejected.most_common())
    print(f"{path}: {rejected.total()} of {len(ids)} rejected  {by_rule}".rstrip())
    return len(ids), rejected.total()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.messages", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY")
    parser.add_argument("--last", type=int, default=1000, help="commits from each (default 1000)")
    parser.add_argument("--show", action="store_true", help="list each rejected commit")
    options = parser.parse_args()
    counts = [measure(path, options.last, options.show) for path in options.repositories]
    judged, rejected = map(sum, zip(*counts, strict=True))
    print(f"all: {rejected} of {judged} rejected ({rejected / judged:.2%})")


if __name__ == "__main__":
    main()
