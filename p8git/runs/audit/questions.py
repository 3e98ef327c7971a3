"""An auditor's questions to the writer. There is one round, and only in a turn or a loop."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.core.findings import Finding
from p8git.runs.audit.rules import ANSWER, QUESTION

ANSWER_SECONDS = 300
MAX_QUESTIONS = 3  # from one auditor
_MAX_ANSWER = 1500  # characters in a verdict


class Exchange(NamedTuple):
    questions: Sequence[str] = ()  # those already put, each as "AUDITOR: QUESTION"
    answer: str = ""  # empty if none came in time
    is_open: bool = False  # whether the writer is there to be asked

    @property
    def may_ask(self) -> bool:
        return self.is_open and not self.questions

    def findings(self) -> Iterator[Finding]:
        """The record of it in a verdict."""
        yield from (QUESTION.finding(question, fix=ANSWER.fix) for question in self.questions)
        answer = " ".join(self.answer.split())[:_MAX_ANSWER]
        if self.questions:
            silence = "the writer gave no answer in time, so the auditor decided on the evidence."
            yield ANSWER.finding(f"the writer answered: {answer}" if answer else silence)


def pending(findings: Sequence[Finding]) -> list[str]:
    """The questions that the writer has yet to be asked."""
    return [f.message for f in findings if f.rule == QUESTION.id and f.fix == QUESTION.fix]
