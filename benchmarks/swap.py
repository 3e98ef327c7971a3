"""The swap test: do claims pass with a commit's own diff, and fail with another commit's?

It takes the newest commits whose message has 200 characters and names three files or symbols,
and judges each message as a report three times: with its own diff, with that of a random other
commit of the sample, and with that of the next one in the sample, which is often the same work.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator

from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git import history
from p8git.core.git.change import Step
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.text import printable
from p8git.judge import judge, modes
from p8git.judge.force import default_law

PAIRINGS = ("own", "random", "next")
# Kept apart from p8's own reading of references, so that p8 does not choose its own exam.
NAME = re.compile(
    r"`[^`\n]+`|\b[\w/-]+\.(?:py|js|ts|tsx|go|rs|c|h|md|json|ya?ml|toml|sh|java|txt)\b"
    r"|\b\w+\(\)|\b[A-Za-z]\w*_\w+\b|\b[A-Za-z][a-z]+[A-Z]\w*\b"
)
# A second reading, written apart from the first: any ending makes a file, and a call has arguments.
PLAIN_NAME = re.compile(
    r"`[^`\n]+`|[\w/-]{2,}\.[a-z]{1,4}\b|\b[a-z\d]+(?:_[a-z\d]+)+\b|\b[a-z]+[A-Z]\w*|\b\w+(?=\()"
)


def sample(repo: Repo, size: int, pattern: re.Pattern[str]) -> list[Step]:
    ids = repo.lines("rev-list", "--no-merges", "--min-parents=1", "--max-count=5000", "HEAD")
    chosen = []
    for step in history.steps(repo, ids):
        text = re.sub(r"(?im)^[\w-]+-by:.*$", "", step.message)
        names = {name.strip("`()") for name in pattern.findall(text)}
        if len(step.message) >= 200 and len(names) >= 3 and step.files:
            chosen.append(step)
        if len(chosen) == size:
            break
    return chosen


def pairs(steps: list[Step]) -> Iterator[tuple[str, Step, Step]]:
    """Yield the pairing's name, the message's commit and the diff's commit."""
    dice = random.Random(0)
    for index, step in enumerate(steps):
        others = steps[index + 1 :] + steps[:index]
        for name, other in zip(PAIRINGS, (step, dice.choice(others), others[0]), strict=True):
            yield name, step, other


def warnings(repo: Repo, report: str, step: Step) -> list[Finding]:
    """What `p8 check --base C~1 --head C --report FILE` says of claims, under the default law."""
    change = modes.pull_request(repo, step.parents[0], str(step.commit))._replace(report=report)
    verdict = judge(change, default_law(Tree(repo, None)), only=["report"])
    return [finding for finding in verdict.findings if finding.rule.startswith("report/claim-")]


def measure(path: str, options: argparse.Namespace) -> Counter:
    totals: Counter = Counter()
    with Repo(path) as repo:
        steps = sample(repo, options.size, PLAIN_NAME if options.plain else NAME)
        for name, step, other in pairs(steps) if steps[1:] else ():
            try:
                found = warnings(repo, step.message, other)
            except CannotJudge:  # such as a blob that a partial copy lacks
                totals["unreadable"] += 1
                continue
            totals.update({name: 1, (name, "warned"): bool(found)})
            for finding in found[:2] if options.show and name == "own" else ():
                print(f"  {step.commit:.8} {finding.rule}: {printable(finding.message):.150}")
                print(f"           | {printable(finding.excerpt or '')}")
    print(summary(path, totals), flush=True)
    return totals


def summary(label: str, totals: Counter) -> str:
    counts = [(name, totals[name, "warned"], totals[name]) for name in PAIRINGS if totals[name]]
    parts = [f"{name} {warned}/{total} ({warned / total:.1%})" for name, warned, total in counts]
    if totals["unreadable"]:
        parts.append(f"{totals['unreadable']} pairs unreadable")
    return f"{label}: {', '.join(parts) or 'too few commits qualify'}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.swap", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY")
    parser.add_argument("--size", type=int, default=200, help="commits from each (default 200)")
    parser.add_argument("--show", action="store_true", help="list warnings on a commit's own diff")
    parser.add_argument("--plain", action="store_true", help="choose commits by a second reading")
    options = parser.parse_args()
    totals = (measure(path, options) for path in options.repositories)
    print(summary("all", sum(totals, Counter())))


if __name__ == "__main__":
    main()
