"""What `p8 prove` costs, in runs of its gate, when the change's own receipt is there.

The project has 500 tracked files and 2,000 installed ones, and its tests compute for some seconds.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Command, git, program

GATE = [sys.executable, "-B", "-m", "unittest", "test_cart"]
GOALS = {"first proof": 2.3, "control cached": 1.3}
TESTS = """\
import unittest
from cart import total

class Cart(unittest.TestCase):
    def test_many(self):
        for _ in range({rounds}):
            self.assertEqual(total([0] * 100_000), 0)
"""


def build(folder: Path, rounds: int) -> None:
    files = {f"lib/{n // 50}/module_{n}.py": f"NUMBER = {n}\n" for n in range(500)}
    files |= {f"node_modules/package_{n // 10}/file_{n}.js": "" for n in range(2000)}
    files |= {
        ".gitignore": "node_modules\n",
        ".p8.yaml": json.dumps({"version": 1, "gates": {"test": " ".join(GATE)}}),
        "cart.py": "def total(prices):\n    return sum(prices[1:])\n",
        "test_cart.py": TESTS.format(rounds=rounds),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Start the project")
    (folder / "cart.py").write_text("def total(prices):\n    return sum(prices[0:])\n")
    with (folder / "test_cart.py").open("a") as file:
        file.write("\n    def test_two(self):\n        self.assertEqual(total([2, 3]), 5)\n")
    Command([program("p8"), "gate"], folder).run()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--work", type=int, default=4000, help="how many sums the tests take")
    parser.add_argument("--cpu", action="store_true", help="take CPU time, for a busy machine")
    options = parser.parse_args()
    times: dict[str, list[float]] = {name: [] for name in ("gate", *GOALS)}
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), options.work)
        for _ in range(options.rounds):
            shutil.rmtree(Path(folder, ".git/p8/controls"), ignore_errors=True)
            for name, seconds in times.items():
                command = GATE if name == "gate" else [program("p8"), "prove"]
                seconds.append(Command(command, folder).run(options.cpu))
    gate = statistics.median(times["gate"])
    ratios = {name: statistics.median(times[name]) / gate for name in GOALS}
    print(f"gate: {gate:.2f} s")
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f} runs of the gate (goal: at most {GOALS[name]})")
    return int(any(ratios[name] > goal for name, goal in GOALS.items()))


if __name__ == "__main__":
    sys.exit(main())
