"""The guard's answer."""

from typing import Literal, NamedTuple

from p8git.core.findings import Rule

Answer = Literal["allow", "ask", "deny"]
STRICTNESS: tuple[Answer, ...] = ("allow", "ask", "deny")


class Objection(NamedTuple):
    """A breach of a rule, before the law has said how much it matters."""

    rule: Rule
    reason: str
    safer: str | None = None  # where the rule's own advice does not fit
    answer: Answer | None = None  # where the rule's own severity does not apply


class Decision(NamedTuple):
    decision: Answer
    rule: str | None
    reason: str
    safer: str | None = None

    @property
    def allowed(self) -> bool:
        return self.decision == "allow"

    @property
    def fence(self) -> str | None:
        """The rule as pattern8 names its fences, such as "path_denied"."""
        return self.rule and self.rule.partition("/")[2].replace("-", "_")

    def explained(self) -> str:
        return f"{self.reason} {self.safer}" if self.safer else self.reason

    def as_dict(self) -> dict[str, str | None]:
        return self._asdict()


ALLOWED = Decision("allow", None, "No rule objects.")


def strictest(*decisions: Decision) -> Decision:
    return max(decisions, key=lambda one: STRICTNESS.index(one.decision), default=ALLOWED)
