"""The list of checks, and with it every rule and every section of `.p8.yaml`."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from p8git.core.errors import CannotJudge, nearest
from p8git.core.findings import Evidence, Outcome
from p8git.core.law.law import Law
from p8git.core.law.vocabulary import Vocabulary

if TYPE_CHECKING:
    from p8git.core.git.change import Change

# Each is the folder `p8git/checks/NAME`. They run, and are reported, in this order.
CHECKS = (
    "skills",
    "law",
    "secrets",
    "decisions",
    "messages",
    "report",
    "tests",
    "team",
    "guardrails",
    "leftovers",
)
# The other parts that have rules or settings. Only their declarations are read from here.
_PARTS = {
    "guard": "guard",
    "sandbox": "runs.sandbox",
    "gates": "runs.gates",
    "models": "runs.models",
    "audit": "runs.audit",
    "loop": "runs.loop",
    "claims": "checks.claims",
    "require": "judge",
    "prove": "judge.proof",
}
VOCABULARY = Vocabulary({name: f"checks.{name}" for name in CHECKS} | _PARTS)


class Check(Protocol):
    def run(self, change: "Change", law: Law, evidence: Evidence) -> Outcome: ...


def check(name: str) -> Check:
    """Loaded by name, so that a hook pays only for the checks that it runs."""
    return cast("Check", import_module(f"p8git.checks.{name}"))


def require_known(names: Sequence[str]) -> None:
    for name in names:
        if name not in CHECKS:
            hint = nearest(name, list(CHECKS)) or f" The checks are {', '.join(CHECKS)}."
            raise CannotJudge(f"unknown check '{name}'.{hint}")
