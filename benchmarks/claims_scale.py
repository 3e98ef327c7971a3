"""Whether checking claims takes time in proportion to the report's size plus the diff's.

It doubles both up to a 1 MB report and 10,000 files. CPU time should double with them.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.timing import git
from p8git.checks.claims.descriptions import in_report
from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.force import law_in_force

# True claims, so that the check cannot stop at its limit of findings, and loose references.
LINE = "- Added `pkg_{0}/mod_{1}.py` and `load_{1}()`; `peer_{1}` calls it from mod_{1}.py:1.\n"


def seconds(files: int, characters: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "--quiet")
        for number in range(files):
            path = Path(folder, f"pkg_{number % 100}", f"mod_{number}.py")
            path.parent.mkdir(exist_ok=True)
            path.write_text(f"def load_{number}():\n    return {number}\n" * 10)
        git(folder, "add", "--all")
        lines = (LINE.format(n % files % 100, n % files) for n in range(characters // 60))
        report = "".join(lines)[:characters].rpartition("\n")[0]
        with Repo(folder) as repo:
            change = modes.staged(repo)
            law = law_in_force(change)
            start = time.process_time()
            in_report(report, change, law)
            return time.process_time() - start


def main() -> None:
    argparse.ArgumentParser(
        prog="python -m benchmarks.claims_scale", description=__doc__
    ).parse_args()
    for share in (4, 2, 1):
        files, characters = 10_000 // share, 1_000_000 // share
        print(f"{files:>6} files, {characters // 1000:>4} KB: {seconds(files, characters):.2f} s")


if __name__ == "__main__":
    main()
