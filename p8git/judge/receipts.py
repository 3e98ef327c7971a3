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
from p8git.judge import policy, proof


def evidence(change: Change, law: Law) -> Evidence:
    """The receipts that bear on a change, one for each gate and its proof. This only reads."""
    names = list(law.config["gates"])
    ever_ran = any(_ever_ran(change.repo, name) for name in names)
    tree = trees.of_change(change) if ever_ran else None
    found = proof.look_up(change, law)
    if found and policy.required(change, law, policy.Asked()).proof:
        found = found._replace(required=True)
    return Evidence(receipts=on_tree(change.repo, law, tree, names), proof=found)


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
    state.write(_paths(repo, law, name, tree)[0], record)


def _look_up(repo: Repo, law: Law, name: str, tree: str | None) -> Receipt:
    for path in _paths(repo, law, name, tree):
        if record := state.read(path, passed=bool, detail=str):
            return Receipt(name, "passed" if record["passed"] else "failed", record["detail"])
    if _ever_ran(repo, name):
        return Receipt(name, "stale", "the files or the command have changed since it ran")
    return Receipt(name, "missing", "it has not been run")


def _ever_ran(repo: Repo, name: str) -> bool:
    return any(map(os.path.isdir, _folders(repo, name)))


def _folders(repo: Repo, name: str) -> list[str]:
    return state.places(repo, "receipts", state.file_name(name))


def _paths(repo: Repo, law: Law, name: str, tree: str | None) -> list[str]:
    gate = law.config["gates"][name]
    binding = state.file_name(tree, gate["run"], gate["sandbox"])
    return [os.path.join(folder, f"{binding}.json") for folder in _folders(repo, name)]
