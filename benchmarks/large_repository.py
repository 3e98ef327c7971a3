"""What a branch check of five files costs among 50,000 files, against the same among 500.

The change wakes every search of other files: it adds code, renames a module and writes a dead link.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.growth import LAW, history, write
from benchmarks.timing import Command, git, interleaved, program

SIZES = (500, 50_000)
GOAL = 3


def module(name: str, functions: int = 10) -> str:
    steps = "".join(f"    total = add_{name}(rows[{n}], total)\n" for n in range(9))
    return "".join(f"def {name}_{n}(rows):\n{steps}    return {n}\n\n\n" for n in range(functions))


def project(size: int) -> dict[str, str]:
    """Folders of twenty files: a page, four tests and fifteen modules of 4 KB."""
    files = {}
    for n in range(size):
        folder, name = f"src/area_{n // 500}/part_{n // 20}", f"m{n}"
        if n % 20 == 0:
            files[f"{folder}/README.md"] = f"# Part {n}\n\n" + f"See `m{n + 5}.py` for more.\n" * 80
        elif n % 20 < 5:
            files[f"{folder}/test_{name}.py"] = f"def test_it():\n    assert {name}() == {n}\n"
        else:
            files[f"{folder}/{name}.py"] = module(name)
    return files


def branch_check(folder: Path, size: int) -> Command:
    history(folder, [("Adopt p8", LAW | project(size))])
    git(folder, "switch", "-qc", "work")
    part = "src/area_0/part_1"
    git(folder, "mv", f"{part}/m25.py", f"{part}/paging.py")
    edits = {
        f"{part}/m26.py": module("m26") + module("cache", 1),
        f"{part}/sorting.py": module("m99", 1),
        f"{part}/test_m21.py": "def test_it():\n    assert m21() == 0\n",
        "README.md": "See [the design](docs/design) and `src/area_0/gone.py`.\n",
    }
    write(folder, edits)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Page, sort and cache the rows")
    return Command([program("p8"), "check"], folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        checks = {f"{n:,}": branch_check(Path(scratch, str(n)), n) for n in SIZES}
        small, large = interleaved(checks, rounds, cpu=True).values()
    print(
        f"{' and '.join(checks)} files: {small:.2f} s and {large:.2f} s of CPU time, "
        f"{large / small:.1f} times (goal: at most {GOAL})"
    )
    return int(large / small > GOAL)


if __name__ == "__main__":
    raise SystemExit(main())
