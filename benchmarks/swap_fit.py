"""Fit the weights of `report/claim-mismatch` on the swap test's commits. Needs scikit-learn.

It prints the text of p8git/checks/claims/weights.py. Measure the result with `benchmarks.swap`, on
repositories that were not given here.
"""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import repeat

from sklearn.linear_model import LogisticRegression

from benchmarks.swap import NAME, sample
from p8git.checks.claims import scope, statements
from p8git.checks.claims.dependencies import explains_a_bump
from p8git.checks.claims.descriptions import word_rarity
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.overlap import Comparison
from p8git.core.errors import CannotJudge
from p8git.core.git.change import Step
from p8git.core.git.repo import Repo
from p8git.core.prose.sentences import sentences

FALSE_ALARM_COST = 10  # in missed mismatches
EVEN_ODDS_PLUS = 1.5  # sets the bar where about 0.3% of honest messages get the warning
Row = tuple[bool, dict[str, float]]  # whether the message is another commit's, and the signals


def rows_for(repo: Repo, step: Step, others: list[Step]) -> Iterator[Row]:
    diff, rarity = Diff(step.files), word_rarity(repo, step.parents[0])
    for author in (step, *others):
        readings = [statements.read(sentence) for sentence in sentences(author.message)]
        if readings and not scope.is_release(readings[0], diff):
            comparison = Comparison(readings, diff)
            # Texts that raise no doubt are kept, since they too show what an honest one is like.
            if not explains_a_bump(readings, diff) and diff.readable:
                yield author is not step, comparison.signals(rarity)


def rows_in(path: str, size: int) -> list[Row]:
    dice, rows = random.Random(0), []
    with Repo(path) as repo:
        steps = sample(repo, size, NAME)
        for index, step in enumerate(steps if steps[2:] else ()):
            others = steps[index + 1 :] + steps[:index]
            with suppress(CannotJudge):  # such as a blob that a partial copy lacks
                rows += rows_for(repo, step, [others[-1], *dice.sample(others, 2)])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.swap_fit", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY")
    parser.add_argument("--size", type=int, default=100, help="commits from each (default 100)")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        found = pool.map(rows_in, options.repositories, repeat(options.size))
        swapped, signals = zip(*(row for rows in found for row in rows), strict=True)
    model = LogisticRegression(
        C=0.5, class_weight={False: FALSE_ALARM_COST, True: 1}, solver="newton-cholesky"
    ).fit([list(row.values()) for row in signals], swapped)

    commits, projects = swapped.count(False), len(options.repositories)
    print('"""Frozen: `python -m benchmarks.swap_fit` wrote it, and only a new fit may change it.')
    print("\nPositive weights speak for a mismatch.", end=" ")
    print(f"Fitted on {commits:,} commits from {projects} repositories.")
    print('"""\n\nWEIGHTS = {')
    for name, weight in zip(signals[0], model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')
    print(f"}}\nBAR = {EVEN_ODDS_PLUS - model.intercept_[0]:.2f}  # the sum that makes a mismatch")


if __name__ == "__main__":
    main()
