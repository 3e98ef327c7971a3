"""Precision and recall of `p8 check --all --only secrets` on model-labelled, synthetic files.

A secret is found if a finding lies on its lines. Any other line with a finding is a false alarm.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import secret_cases
from benchmarks.secret_cases import Case
from benchmarks.timing import git, program


def corpus(seed: int) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        generator = secret_cases.FOLDER / "make_corpus.py"
        subprocess.check_output([sys.executable, generator, tree, "--seed", str(seed)])
        for label in map(json.loads, Path(folder, "labels.jsonl").read_text().splitlines()):
            lines = [range(label["line"], label["end_line"] + 1)] if label["secret"] else []
            yield Case(label["path"], (tree / label["path"]).read_bytes().decode(), lines)


def flagged_lines(folder: str | Path) -> dict[str, set[int]]:
    """Make `folder` a repository, and return the lines that p8 blocks, by path."""
    git(folder, "init")
    git(folder, "add", "--all", "--force")
    command = [program("p8"), "check", "--all", "--only", "secrets", "--format", "json"]
    verdict = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)
    lines: dict[str, set[int]] = {}
    for finding in verdict["findings"]:
        lines.setdefault(finding["path"], set()).add(finding["line"])
    return lines


def score(name: str, cases: list[Case], verbose: bool) -> None:
    by_path = {f"{number}/{case.path}": case for number, case in enumerate(cases)}
    with tempfile.TemporaryDirectory() as folder:
        for path, case in by_path.items():
            Path(folder, path).parent.mkdir(parents=True)
            Path(folder, path).write_bytes(case.text.encode())
        flagged = flagged_lines(folder)
    missed, alarms = [], []
    for path, case in by_path.items():
        found, lines = flagged.get(path, set()), ["", *case.text.split("\n")]
        missed += [(case.path, s[0], lines[s[0]]) for s in case.secrets if found.isdisjoint(s)]
        alarms += [(case.path, line, lines[line]) for line in found.difference(*case.secrets)]
    total = sum(len(case.secrets) for case in cases)
    right = total - len(missed)
    for kind, faults in (("missed", missed), ("false alarm", alarms)) if verbose else ():
        for path, number, line in sorted(faults):
            print(f"  {kind} {path}:{number}: {line.strip()[:130]}")
    print(
        f"{name}: precision {right / (right + len(alarms)):.3f}, recall {right / total:.3f} "
        f"({total} secrets, {len(missed)} missed, {len(alarms)} false alarms)"
    )


def main() -> None:
    known = ["corpus", *secret_cases.names()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=known, help=f"any of {', '.join(known)}")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103, 104, 105])
    parser.add_argument("--verbose", action="store_true", help="list every fault")
    args = parser.parse_args()
    for name in args.sets:
        made = (corpus(s) if name == "corpus" else secret_cases.cases(name, s) for s in args.seeds)
        score(name, [case for cases in made for case in cases], args.verbose)


if __name__ == "__main__":
    main()
