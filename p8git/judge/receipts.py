"""Receipts: how a gate's command last did on one exact tree."""

import os
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from p8git.core import state
from p8git.core.findings import Evidence, Receipt
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.kinds import is_prose
from p8git.core.law.law import Law
from p8git.core.lines import text_of
from p8git.judge import policy, proof

_REPORT_NAME = (
    r"(?i)(?:[^/]+/)?(?:[^/]*(?:report|summary|description)|pr(?=[-_.]))[^/]*\.(?:md|txt)"
)
_MOST_DRAFTS = 3
_NO_TREE = "files-"  # starts the name of a set of files that only a report's claims may cite


def evidence(change: Change, law: Law) -> Evidence:
    """The receipts that bear on a change, one for each gate and its proof. This only reads."""
    names = list(law.config["gates"])
    ever_ran = any(_ever_ran(change.repo, name) for name in names)
    tree = trees.of_change(change) if ever_ran else None
    found = proof.look_up(change, law)
    if found and policy.required(change, law, policy.Asked()).proof:
        found = found._replace(required=True)
    receipts = on_tree(change.repo, law, tree, names)
    if any(r.state == "stale" for r in receipts) and (rest := _all_but_the_report(change)):
        before = on_tree(change.repo, law, rest, names)
        receipts = [b if r.state == "stale" else r for r, b in zip(receipts, before, strict=True)]
    return Evidence(receipts=receipts, proof=found)


def _all_but_the_report(change: Change) -> str | None:
    """A report is written after the run that it cites, so saving it must not undo that run."""
    report = (change.report or "").strip()
    pages = (file for file in change.files if report and is_prose(file.path))
    saved = next((f.path for f in pages if (text_of(f.new) or "").strip() == report), None)
    if saved is None:
        return None
    if change.head.commit or change.mode == "staged":
        files = {path: f"{blob.mode} {blob.id}" for path, blob in change.head.files().items()}
    else:
        files = trees.working(change.repo).files
    return _without(files, saved)


def for_reports(files: Mapping[str, str]) -> list[str]:
    """What stands for a tree once a report is added to it, or one that it has is edited."""
    drafts = [path for path in files if re.fullmatch(_REPORT_NAME, path)][:_MOST_DRAFTS]
    return [_without(files, path) for path in (None, *drafts)]


def _without(files: Mapping[str, str], left_out: str | None) -> str:
    return _NO_TREE + state.file_name(sorted(item for item in files.items() if item[0] != left_out))


def on_tree(repo: Repo, law: Law, tree: str | None, names: Sequence[str]) -> list[Receipt]:
    return [_look_up(repo, law, name, tree) for name in names]


def store(
    repo: Repo,
    law: Law,
    name: str,
    tree: str,
    *,
    passed: bool,
    detail: str,
    counts: Sequence[int] = (),
) -> None:
    record = {
        "gate": name,
        "command": law.config["gates"][name]["run"],
        "tree": tree,
        "passed": passed,
        "detail": detail,
        "tests_passed": list(counts),
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    state.write(_paths(repo, law, name, tree)[0], record)


def _look_up(repo: Repo, law: Law, name: str, tree: str | None) -> Receipt:
    for path in _paths(repo, law, name, tree):
        if record := state.read(path, passed=bool, detail=str):
            listed = record.get("tests_passed")
            counts = [n for n in listed if isinstance(n, int)] if isinstance(listed, list) else []
            outcome: Literal["passed", "failed"] = "passed" if record["passed"] else "failed"
            return Receipt(name, outcome, record["detail"], tuple(counts))
    if _ever_ran(repo, name):
        return Receipt(name, "stale", "the files or the command have changed since it ran")
    return Receipt(name, "missing", "it has not been run")


def _ever_ran(repo: Repo, name: str) -> bool:
    return any(map(os.path.isdir, _folders(repo, name)))


def _folders(repo: Repo, name: str, kind: str = "receipts") -> list[str]:
    return state.places(repo, kind, state.file_name(name))


def _paths(repo: Repo, law: Law, name: str, tree: str | None) -> list[str]:
    gate = law.config["gates"][name]
    binding = state.file_name(tree, gate["run"], gate["sandbox"])
    kind = "cited" if tree and tree.startswith(_NO_TREE) else "receipts"
    return [os.path.join(folder, f"{binding}.json") for folder in _folders(repo, name, kind)]
