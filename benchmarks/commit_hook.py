"""Time `p8 hook pre-commit`, with every check, against `detect-secrets-hook -n`.

The commit edits five Python files of 8 KB each, cut from the standard library, in a repository
after `p8 init`. It is timed with 500 and with 50,000 tracked files.
"""

import argparse
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from benchmarks.timing import Command, git, interleaved, program

MODULES = ("argparse", "calendar", "difflib", "shutil", "tarfile")
STAGED = [f"src/{name}.py" for name in MODULES]


def build(folder: Path, tracked: int) -> Path:
    for number in range(tracked):
        path = folder / f"lib/{number // 2500}/{number // 50}/module_{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"NUMBER = {number}\n")
    git(folder, "init")
    subprocess.run([program("p8"), "init"], cwd=folder, check=True, capture_output=True)
    (folder / "src").mkdir()
    for size in (100, 8192):
        for module, name in zip(MODULES, STAGED, strict=True):
            source = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_bytes()
            (folder / name).write_bytes(source[-size:])
        git(folder, "add", "-A")
        if size == 100:
            git(folder, "commit", "--no-verify", "-m", "Start the project")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        small, large = build(Path(scratch, "small"), 500), build(Path(scratch, "large"), 50_000)
        hook = [program("p8"), "hook", "pre-commit"]
        commands = {
            "p8, 500 files": Command(hook, small),
            "detect-secrets": Command([program("detect-secrets-hook"), "-n", *STAGED], small),
            "p8, 50,000 files": Command(hook, large),
            "bare Python": Command([sys.executable, "-c", "pass"], small),
        }
        seconds = interleaved(commands, rounds)
    for name, median in seconds.items():
        print(f"{name:<18}{median * 1000:7.0f} ms")
    usual = seconds["p8, 500 files"]
    print(f"p8 / detect-secrets: {usual / seconds['detect-secrets']:.2f} (goal: at most 0.2)")
    print(f"50,000 / 500 files:  {seconds['p8, 50,000 files'] / usual:.2f} (goal: at most 1.5)")


if __name__ == "__main__":
    main()
