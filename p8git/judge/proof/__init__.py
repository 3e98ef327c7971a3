"""Proofs that a change's tests fail without it: their receipts, and what they mean for a verdict.

`runs/prove` makes them. This part only reads and stores.
"""

import os
from collections.abc import Callable, Sequence

from p8git.checks.claims.receipts import gates_for
from p8git.core import kinds, state
from p8git.core.findings import Outcome, Proof
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher
from p8git.judge.proof import rules

# From the result that says most for a change. Of several test gates, the best one counts.
_RULES = {
    "proven": rules.PROVEN,
    "load-only": rules.LOAD_ONLY,
    "unknown": rules.UNKNOWN,
    "not-proven": rules.NOT_PROVEN,
    "no-test": rules.NO_TEST,
    "no-fix": rules.NOT_PROVEN,
    "missing": rules.UNKNOWN,
}
_LISTED_TESTS = 10


def test_gates(law: Law) -> list[str]:
    if chosen := law.config["prove"]["gate"]:
        return [chosen]
    return gates_for("test", {name: gate["run"] for name, gate in law.config["gates"].items()})


def test_matcher(law: Law) -> Callable[[str], bool]:
    """Which paths are laid over the published code."""
    if patterns := law.config["prove"]["tests"]:
        return path_matcher(patterns)
    return lambda path: kinds.is_test(path) or path.endswith(".snap") or "__mocks__/" in path


def best(proofs: Sequence[Proof]) -> Proof:
    return min(proofs, key=lambda proof: list(_RULES).index(proof.state))


def edits_source(change: Change, law: Law) -> bool:
    is_test = test_matcher(law)
    paths = (file.path for file in change.files if not is_test(file.path))
    return any(kinds.is_source(path) and not kinds.is_among_docs(path) for path in paths)


def follows_listed_skill(change: Change, law: Law, accounts: Sequence[str]) -> bool:
    """By its report; without one, by any other account of it, or any commit's message."""
    from p8git.checks.report import skill_followed
    from p8git.core.law.skills import named

    listed = {named(law.skills, name).name for name in law.config["prove"]["skills"]}
    if change.report is not None:
        accounts = [change.report]
    else:
        accounts = ["", *accounts, *(step.message for step in change.steps())]
    names = (skill_followed(change, law, text) for text in dict.fromkeys(accounts))
    return any(name and law.skill(name).name in listed for name in names)


def look_up(change: Change, law: Law) -> Proof | None:
    """The stored proof for exactly this change. None if the law has no gate that could give one."""
    repo, gates = change.repo, test_gates(law)
    if not gates:
        return None
    if not any(map(os.path.isdir, state.places(repo, "proofs"))):
        return Proof("missing", "`p8 prove` has not been run")
    base, tree = change.published().commit, trees.of_change(change)
    found = [Proof("missing", "`p8 prove` has not been run on these files")]
    for path in (p for gate in gates if base for p in _paths(repo, law, gate, base, tree)):
        record = state.read(path, state=str, reason=str, tests=list, failure=str)
        if record and record["state"] in _RULES:
            tests = tuple(map(str, record["tests"]))
            found.append(Proof(record["state"], record["reason"], tests, record["failure"]))
    return best(found)


def store(repo: Repo, law: Law, gate: str, base: str, tree: str, proof: Proof) -> None:
    record = {key: getattr(proof, key) for key in ("state", "reason", "tests", "failure")}
    record |= {"gate": gate, "base": base, "tree": tree}
    state.write(_paths(repo, law, gate, base, tree)[0], record)


def _paths(repo: Repo, law: Law, name: str, base: str, tree: str | None) -> list[str]:
    gate, tests = law.config["gates"][name], law.config["prove"]["tests"]
    binding = (trees.of_commit(repo, base), tree, gate["run"], gate["sandbox"], tests)
    return state.places(repo, "proofs", f"{state.file_name(*binding)}.json")


def account(proof: Proof) -> str:
    """The result in words, with the files that were taken as tests and how they failed."""
    tests, more = ", ".join(proof.tests[:_LISTED_TESTS]), len(proof.tests) - _LISTED_TESTS
    taken = f" Taken as tests: {tests}{f' and {more} more' * (more > 0)}." if tests else ""
    return f"{proof.reason}.{taken}" + (f" The failure: {proof.failure}" if proof.failure else "")


def outcome(proof: Proof) -> Outcome:
    if proof.state == "not-run":
        return Outcome(not_run=proof.reason)
    if proof.state == "no-fix" and proof.required:
        return Outcome(not_run="only tests changed")
    return Outcome([_RULES[proof.state].finding(account(proof))])
