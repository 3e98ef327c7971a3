"""How many faults in agents' public commits does p8 name, with no set-up?

A row of the list is a commit and the path of its fault, or a clean commit. A fault is named by a
finding of `leftovers`, `tests` or `guardrails` on that path.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.text import printable
from p8git.judge import judge, modes
from p8git.judge.catalogue import CHECKS
from p8git.judge.force import default_law

LISTED = Path(__file__).parent / "data" / "agent-faults.jsonl"
WANTED = [name for name in CHECKS if name in ("leftovers", "tests", "guardrails")]


def findings(clone, commit):
    with Repo(clone) as repo:
        change = modes.pull_request(repo, f"{commit}~1", commit)
        verdict = judge(change, default_law(Tree(repo, None)), only=WANTED)
    return [finding for finding in verdict.findings if finding.severity != "note"]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.agent_faults", description=__doc__)
    parser.add_argument("clones", help="where each is, such as 'clones/{owner}/{name}'")
    parser.add_argument("--list", type=Path, default=LISTED)
    parser.add_argument("--show", action="store_true", help="print misses and false alarms")
    options = parser.parse_args()
    rows, hits = Counter(), Counter()
    for row in map(json.loads, options.list.read_text().splitlines()):
        owner, name = row["repo"].split("/")
        try:
            found = findings(options.clones.format(owner=owner, name=name), row["commit"])
        except CannotJudge as error:  # a clone may lack large files; the row counts as a miss
            print(f"{name} {row['commit']:.8}: {error}")
            found = []
        found = [finding for finding in found if row["path"] in (None, finding.path)]
        rows[row["kind"]] += 1
        hits[row["kind"]] += bool(found)
        if options.show and bool(found) == (row["kind"] == "clean"):
            print(f"{name} {row['commit']:.8} {row['kind']} {row['path']}: {row['what']}")
            for finding in found[:3]:
                print(printable(f"    {finding.rule} {finding.path}: {finding.message}"))
    clean, flagged = rows.pop("clean", 0), hits.pop("clean", 0)
    print(", ".join(f"{kind} {hits[kind]}/{total}" for kind, total in rows.items()))
    print(f"named {hits.total()} of {rows.total()}; flagged {flagged} of {clean} clean commits")


if __name__ == "__main__":
    main()
