"""How checking the decision chain scales: 10,000 entries against 1,000."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.timing import Command, git, interleaved, program
from p8git.checks.decisions import seal
from p8git.core.chain.parsing import EMPTY_CHAIN, Chain, parse_entry
from p8git.core.chain.store import DEFAULT_PATH

SIZES = (1_000, 10_000)
LIMIT = 12
CASES = {
    "--all: every seal and entry": ("all", "--all"),
    "--staged: one entry appended": ("appended", "--staged"),
    "--staged: chain untouched": ("untouched", "--staged"),
}


def chain_text(size: int) -> str:
    """Entries of about 450 bytes. One in ten governs a folder, and one in twenty supersedes."""
    entries = []
    for n in range(1, size + 1):
        lines = [
            f"## D-{n:03}: Cache the results of service {n} [Accepted]",
            f"- Context: Service {n} answers in 840 ms at the 95th percentile under normal load.",
            "- Decision: Keep each result for five minutes, and drop it when its order changes.",
            "- Rationale: Nine requests in ten repeat one that was made in the last minute.",
            "- Confidence: high",
            *([f"- Supersedes: D-{n - 7:03}"] if n % 20 == 0 else []),
            *([f"- Governs: services/s{n}/**"] if n % 10 == 0 else []),
            "- Date: 2026-03-01T09:30:00.000Z",
        ]
        entries.append(parse_entry("\n".join(lines)))
    return Chain(EMPTY_CHAIN, seal.extend([], entries)).text()


def repository(folder: Path, size: int, state: str) -> Path:
    chain = folder / DEFAULT_PATH
    chain.parent.mkdir(parents=True)
    chain.write_text(chain_text(size))
    (folder / ".p8.yaml").write_text("version: 1\n")
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Record the decisions")
    if state == "appended":
        chain.write_text(chain_text(size + 1))
    elif state == "untouched":
        (folder / "app.py").write_text("print('hello')\n")
    git(folder, "add", "-A")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    ratios = []
    print(f"{'p8 check --only decisions':32}{SIZES[0]:>10,}{SIZES[1]:>10,}   ratio")
    with tempfile.TemporaryDirectory() as scratch:
        for name, (state, mode) in CASES.items():
            args = (program("p8"), "check", mode, "--only", "decisions", "--strict")
            commands = {
                str(size): Command(args, repository(Path(scratch, f"{state}{size}"), size, state))
                for size in SIZES
            }
            small, large = interleaved(commands, rounds).values()
            ratios.append(large / small)
            print(f"{name:32}{small * 1000:7.0f} ms{large * 1000:7.0f} ms{ratios[-1]:8.1f}")
    return 0 if max(ratios) <= LIMIT else 1


if __name__ == "__main__":
    raise SystemExit(main())
