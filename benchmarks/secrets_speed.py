"""Time p8's secrets check against kingfisher, detect-secrets and git, and measure its memory.

Peers run with validation off, so nothing leaves the machine. `pip install kingfisher-bin` first.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.secrets_accuracy import flagged_lines
from benchmarks.timing import Command, git, interleaved, program
from p8git.checks.secrets.cues import CUES
from p8git.checks.secrets.sightings import in_text

MB = 1_000_000
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def check(folder: str | Path, mode: str) -> Command:
    return Command([program("p8"), "check", mode, "--only", "secrets"], folder, ok=(0, 1))


def peak_megabytes(command: Command) -> float:
    peak = subprocess.check_output([sys.executable, "-c", _PEAK, *command.args], cwd=command.cwd)
    return int(peak) / (MB if sys.platform == "darwin" else 1000)


def copy_sample(sources: list[Path], target: Path, megabytes: int) -> float:
    """Copy a seeded sample of Python and JavaScript, an equal share from each source."""
    total = 0
    for number, source in enumerate(sources, 1):
        files = sorted(p for p in source.rglob("*") if p.suffix in (".py", ".js") and p.is_file())
        random.Random(0).shuffle(files)
        for file in files:
            if total >= megabytes * MB * number / len(sources):
                break
            copy = target / str(number) / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            total += shutil.copyfile(file, copy).stat().st_size
    return total / MB


def tree(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        size = copy_sample(args.folders, Path(folder, "src"), args.megabytes)
        flagged = [(path, n) for path, lines in flagged_lines(folder).items() for n in lines]
        for path, line in flagged:
            print(f"  {path}:{line}")
        print(f"{size:.1f} MB: {len(flagged)} findings, {len(flagged) / size:.3f} per MB")
        ours = check(folder, "--all")
        print(f"peak memory {peak_megabytes(ours):.0f} MB")
        commands = {"p8": ours}
        if "kingfisher" in args.peers:
            offline = ("--no-validate", "--no-update-check")
            scan = [program("kingfisher"), "scan", "src", *offline]
            commands["kingfisher"] = Command(scan, folder, ok=(0, 200))
        times = interleaved(commands, args.rounds)
        if "detect-secrets" in args.peers:  # it takes minutes, so it runs once
            scan = [program("detect-secrets"), "scan", "-n"]
            times["detect-secrets"] = Command(scan, folder).run()
        for name, seconds in times.items():
            print(f"{name}: {seconds:.2f} s, {seconds / times['p8']:.1f} times p8")


def history(args: argparse.Namespace) -> None:
    ours = check(args.repository, "--history")
    log = Command(["git", "log", "-p", "-U0"], args.repository)
    times = interleaved({"p8": ours, "git": log}, args.rounds)
    print(
        f"{git(args.repository, 'rev-list', '--count', 'HEAD')} commits: p8 {times['p8']:.2f} s, "
        f"git log {times['git']:.2f} s, ratio {times['p8'] / times['git']:.2f}; "
        f"peak memory {peak_megabytes(ours):.0f} MB"
    )


def hostile_texts(size: int) -> Iterator[tuple[str, str]]:
    """Each anchor over and over, bare and half bound; blank space; one line; seeded mixtures."""
    anchors = sorted({cue.anchor for cue in CUES})
    units = [anchor + end for anchor in anchors for end in ("", " ", '="')]
    units += [
        " ",
        "\n",
        "a",
        "A1",
        "a_",
        '"',
        "\\",
        "QUFB",
        "a://b:c",
        "-----BEGIN PRIVATE KEY-----",
    ]
    for unit in units:
        yield repr(unit), unit * (size // len(unit))
    for anchor in ("password", "password =", "mysql", "BEGIN PRIVATE KEY-----"):
        yield f"{anchor!r} and spaces", anchor + " " * size
    for seed, glue in enumerate(([""], ["", " "], ["=", ":", '"', " ", "\n", "_", "a1"])):
        source = random.Random(seed)
        parts = (source.choice(anchors) + source.choice(glue) for _ in range(size // 4))
        yield f"mixture {seed}", "".join(parts)[:size]


def hostile(args: argparse.Namespace) -> None:
    in_text(" " * MB, None, ())  # start-up is no part of the cost of a megabyte
    times = {}
    for name, text in hostile_texts(MB):
        start = time.process_time()
        in_text(text, "settings.conf", ())
        times[name] = time.process_time() - start
    print(f"the slowest of {len(times)} inputs of 1 MB, in CPU seconds:")
    for name in sorted(times, key=times.__getitem__, reverse=True)[: args.show]:
        print(f"  {times[name]:.2f} {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    subjects = parser.add_subparsers(required=True)
    one = subjects.add_parser("tree", help="--all on third-party source: alarms, time and memory")
    one.add_argument("folders", nargs="+", type=Path, help="such as site-packages, node_modules")
    one.add_argument("--megabytes", type=int, default=30)
    one.add_argument("--peers", nargs="*", default=["kingfisher", "detect-secrets"])
    one.set_defaults(run=tree)
    one = subjects.add_parser("history", help="--history against `git log -p -U0`")
    one.add_argument("repository", type=Path)
    one.set_defaults(run=history)
    one = subjects.add_parser("hostile", help="input made to be slow")
    one.add_argument("--show", type=int, default=5)
    one.set_defaults(run=hostile)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
