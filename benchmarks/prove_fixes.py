"""Whether `p8 prove` is right on real bug-fix commits, and on the same with a test that is idle.

CLONE is a scratch clone with the project's dependencies installed. Its branches and files are
overwritten, and its code is run.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import git, program
from p8git.core.kinds import is_test


def check_out(clone: Path, commit: str, gate: str) -> None:
    """Publish the commit's parent under a law, and stage the commit's edits on a branch."""
    git(clone, "checkout", "-qf", "-B", "main", f"{commit}^")
    git(clone, "clean", "-qfd")
    (clone / ".p8.yaml").write_text(json.dumps({"version": 1, "gates": {"test": gate}}))
    git(clone, "add", "-f", ".p8.yaml")
    git(clone, "commit", "-qm", "Adopt p8")
    git(clone, "checkout", "-q", "-B", "fix")
    git(clone, "cherry-pick", "--no-commit", commit)


def swap_tests(clone: Path, idle: str) -> None:
    """Put the published tests back, and add `idle` to one of the files."""
    edited = git(clone, "diff", "--name-only", "--no-renames", "main").splitlines()
    tests = list(filter(is_test, edited))
    git(clone, "restore", "--source=main", "--staged", "--worktree", "--", *tests)
    with (clone / tests[0]).open("a") as file:
        file.write(f"\n\n{idle}\n")


def prove(clone: Path) -> tuple[int, str]:
    command = [program("p8"), "prove", "--quiet", "--format", "json"]
    done = subprocess.run(command, cwd=clone, capture_output=True)
    answer = json.loads(done.stdout)
    return done.returncode, answer.get("error") or answer["findings"][0]["message"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, metavar="CLONE")
    parser.add_argument("commits", nargs="+", help="fixes that come with a regression test")
    parser.add_argument("--gate", required=True, help="the shell line that runs the tests")
    parser.add_argument("--idle", required=True, help="a test that passes with or without a fix")
    options = parser.parse_args()
    for remote in git(options.clone, "remote").split():
        git(options.clone, "remote", "remove", remote)
    right = 0
    for commit in options.commits:
        check_out(options.clone, commit, options.gate)
        real = prove(options.clone)
        swap_tests(options.clone, options.idle)
        for name, (status, text), wanted in (("real", real, 0), ("idle", prove(options.clone), 1)):
            right += status == wanted
            print(f"{commit} {name}: exit {status}, {text}", flush=True)
    print(f"right on {right} of {2 * len(options.commits)}")
    return int(right < 2 * len(options.commits))


if __name__ == "__main__":
    sys.exit(main())
