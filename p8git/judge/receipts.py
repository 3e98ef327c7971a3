"""Receipts: how a gate's command last did on one exact tree."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime

from p8git.core import state
from p8git.core.findings import Evidence, Receipt
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law


def evidence(change: Change, law: Law) -> Evidence:
    """The receipts that bear on a change, one for each gate of the law. This only reads."""
    names = list(law.config["gates"])
    ever_ran = any(os.path.isdir(_folder(change.repo, name)) for name in names)
    tree = trees.of_change(change) if ever_ran else None
    return Evidence(receipts=on_tree(change.repo, law, tree, names))


def on_tree(repo: Repo, law: Law, tree: str | None, names: Sequence[str]) -> list[Receipt]:
    return [_look_up(repo, law, name, tree) for name in names]


def store(repo: Repo, law: Law, name: str, tree: str, *, passed: bool, detail: str) -> None:
    record = {
        "gate": name,
        "command": law.config["gates"][name]["run"],
        "tree": tree,
        "passed": passed,
        "detail": detail,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    state.write(_path(repo, law, name, tree), record)


def _look_up(repo: Repo, law: Law, name: str, tree: str | None) -> Receipt:
    if record := state.read(_path(repo, law, name, tree), passed=bool, detail=str):
        return Receipt(name, "passed" if record["passed"] else "failed", record["detail"])
    if os.path.isdir(_folder(repo, name)):
        return Receipt(name, "stale", "the files or the command have changed since it ran")
    return Receipt(name, "missing", "it has not been run")


def _folder(repo: Repo, name: str) -> str:
    return state.location(repo, "receipts", state.file_name(name))


def _path(repo: Repo, law: Law, name: str, tree: str | None) -> str:
    gate = law.config["gates"][name]
    binding = state.file_name(tree, gate["run"], gate["sandbox"])
    return os.path.join(_folder(repo, name), f"{binding}.json")
