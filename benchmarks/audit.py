"""An auditor's recall and false alarms, on small seeded defects and their clean twins.

The models and auditors are those of a project's .p8.yaml and .p8/auditors/, as they are on disk.
A finding is a hit if it is within two lines of the defect; nothing checks its reasoning.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.timing import git
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import modes
from p8git.judge.force import law_on_disk
from p8git.runs.audit import rules
from p8git.runs.audit.auditing import audit
from p8git.runs.audit.prompt import Brief

Case = Mapping[str, Any]

_CASES = Path(__file__).parent / "data" / "audit_cases.yaml"
_NEAR = 2  # lines
_GRADES = {rules.BLOCKER.id: "blocker", rules.CONCERN.id: "warning"}


def cases() -> list[Case]:
    loaded: list[Case] = yaml.safe_load(_CASES.read_bytes())
    return loaded


def twin(case: Case, *, faulty: bool) -> dict[str, str]:
    """Every file, after the clean or the faulty change."""
    files: dict[str, str] = case["before"] | case["after"]
    path, clean, seeded = case["seed"]
    return files | {path: files[path].replace(clean, seeded)} if faulty else files


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def defect_lines(case: Case) -> set[tuple[str, int]]:
    path, clean, seeded = case["seed"]
    text = case["after"][path]
    first = text.count("\n", 0, text.index(clean)) + 1
    places = {(path, first + offset) for offset in range(seeded.count("\n") + 1)}
    for name, text in twin(case, faulty=True).items():
        lines = enumerate(text.split("\n"), 1)
        places |= {(name, n) for n, line in lines if any(b in line for b in case.get("blame", ()))}
    return {(name, n + offset) for name, n in places for offset in range(-_NEAR, _NEAR + 1)}


def run_auditor(case: Case, faulty: bool, law: Law, **options: Any) -> Sequence[Finding]:
    with tempfile.TemporaryDirectory() as name:  # its name does not tell which twin it holds
        folder = Path(name)
        git(folder, "init", "--quiet")
        for files, message in (
            (case["before"], "Start"),
            (twin(case, faulty=faulty), case["intent"]),
        ):
            write(folder, files)
            git(folder, "add", "--all")
            git(folder, "commit", "--quiet", "--message", message)
        with Repo(name) as repo:
            change = modes.pull_request(repo, "HEAD~")
            return audit(change, law, Brief([case["goal"]], receipts=()), **options).findings


def grade(found: Sequence[Finding], places: set[tuple[str, int]] | None) -> str:
    """The gravest finding at `places`, or with None, anywhere."""
    counted = {f.rule for f in found if places is None or (f.path, f.line) in places}
    failed = any(finding.rule == rules.NOT_AUDITED.id for finding in found)
    silent = "not audited" if failed else "nothing"
    return next((word for rule, word in _GRADES.items() if rule in counted), silent)


def main(args: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", default=".", help="the folder with the .p8.yaml")
    parser.add_argument("--model", help="an entry of `models`, for every auditor")
    parser.add_argument("--auditor", action="append", default=[], help="run only this auditor")
    parser.add_argument("--deep", action="store_true", help="measure the deep audit")
    parser.add_argument("--first", type=int, metavar="N", help="use only the first N cases")
    given = parser.parse_args(args)
    options = {"model": given.model, "names": given.auditor, "deep": given.deep}
    law = law_on_disk(given.project)
    law.config["rules"] = {}  # a rule turned off would hide what the auditor said

    chosen = cases()[: given.first]
    hits: Counter[str] = Counter()
    alarms: Counter[str] = Counter()
    print(f"{'case':22}{'kind':16}{'at the defect':15}on the clean twin")
    for case in chosen:
        hit = grade(run_auditor(case, True, law, **options), defect_lines(case))
        alarm = grade(run_auditor(case, False, law, **options), None)
        hits[hit] += 1
        alarms[alarm] += 1
        print(f"{case['name']:22}{case['kind']:16}{hit:15}{alarm}", flush=True)
    total = len(chosen)
    for label, count in (("recall", hits), ("false alarms", alarms)):
        print(
            f"{label}: {count['blocker']}/{total} as blockers, "
            f"{count['blocker'] + count['warning']}/{total} with warnings, "
            f"{count['not audited']} not audited"
        )


if __name__ == "__main__":
    try:
        main()
    except CannotJudge as error:
        raise SystemExit(str(error)) from None
