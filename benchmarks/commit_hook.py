"""Time a commit's hooks, with every check, against gitleaks and `detect-secrets-hook -n`.

The commit edits five Python files of 8 KB each, cut from the standard library, in a repository
after `p8 init`. The whole `git commit` runs both of p8's hooks. It is timed again with a
message that names a file, which has its claims checked.
"""

import argparse
import compileall
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import p8git
from benchmarks.timing import Command, git, interleaved, program

MODULES = ("argparse", "calendar", "difflib", "shutil", "tarfile")
STAGED = [f"src/{name}.py" for name in MODULES]
MESSAGE = "Add the archive and option helpers"
CLAIMS = f"{MESSAGE}\n\nThe tool in `tarfile.py` reads its own options."
# As in the hook that gitleaks publishes for the pre-commit framework.
GITLEAKS = ("git", "--pre-commit", "--redact", "--staged", "--verbose")
LARGE = "p8, 50,000 files"
GOALS = (
    ("p8 hook pre-commit", "gitleaks", 1.15),
    ("git commit", "gitleaks", 2.2),
    ("git commit, claims", "gitleaks", 2.2),
    ("p8 hook pre-commit", "detect-secrets", 0.2),
    (LARGE, "p8 hook pre-commit", 1.5),
)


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


def commands(scratch: Path, quick: bool) -> dict[str, Command]:
    small, hook = build(scratch / "small", 500), [program("p8"), "hook", "pre-commit"]
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    undo = ("git", "reset", "--quiet", "--soft", "HEAD^")
    found = {
        "gitleaks": Command([program("gitleaks"), *GITLEAKS], small),
        "p8 hook pre-commit": Command(hook, small),
        "git commit": Command(["git", *identity, "commit", "-m", MESSAGE], small, undo=undo),
        "git commit, claims": Command(["git", *identity, "commit", "-m", CLAIMS], small, undo=undo),
        "bare Python": Command([sys.executable, "-c", "pass"], small),
    }
    if not quick:
        found["detect-secrets"] = Command([program("detect-secrets-hook"), "-n", *STAGED], small)
        found[LARGE] = Command(hook, build(scratch / "large", 50_000))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--quick", action="store_true", help="compare with gitleaks only")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    compileall.compile_dir(Path(p8git.__file__).parent, quiet=1)  # as an installer does
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    with tempfile.TemporaryDirectory() as scratch:
        timed = commands(Path(scratch), options.quick)
        seconds = interleaved(timed, options.rounds, cpu=options.cpu)
    for name, median in seconds.items():
        print(f"{name:<20}{median * 1000:7.0f} ms")
    missed = False
    for name, peer, goal in GOALS:
        if name in seconds and peer in seconds:
            ratio = seconds[name] / seconds[peer]
            missed |= ratio > goal
            print(f"{name} / {peer}: {ratio:.2f} (goal: at most {goal})")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
