"""What the agent and the user are told at the end of a turn."""

from collections.abc import Sequence

from p8git.agents.protocol import MAX_TRIES
from p8git.core.findings import Finding
from p8git.core.law.agents import ASKED, BLOCKED, RELAYED, WARNED
from p8git.core.showing import render_finding
from p8git.core.text import counted, printable
from p8git.surfaces.hooks.agents.review import Review

_ROOM = 8000  # an agent may cut a hook's text at 10,000 characters

Section = tuple[str, Sequence[Finding]]


def for_the_agent(
    errors: Sequence[Finding], warnings: Sequence[Finding], questions: Sequence[str], tries: int
) -> str:
    mend = "Mend what follows, without weakening the rules."
    if tries == MAX_TRIES - 1:
        mend += " This is the last try: tell the user plainly about anything that remains."
    tidy = "They do not block, and you hear of them once. Tidy up, or tell the user why each stays."
    ask = f"{ASKED}. Answer in your next message, briefly and truthfully. You are asked once."
    asked = "\n".join([ask, *(f"- {printable(q)}" for q in questions)]) if questions else ""
    found = _listed([(f"{BLOCKED}. {mend}", errors), (f"{WARNED}. {tidy}", warnings)], len(asked))
    return "\n\n".join(filter(None, [found, asked]))


def for_the_user(review: Review, tries: int) -> str:
    """Empty if there is nothing to say."""
    blocked = (
        f"p8 warning: the work is still blocked after {tries} {'tries' if tries > 1 else 'try'}."
    )
    warned = (
        "p8 has these warnings too." if review.errors else "p8 passed this work, with warnings."
    )
    return _listed(
        [
            (f"{blocked} Run `p8 check`.", review.errors),
            *_only_the_user_hears(review),
            (warned, [*review.unchecked, *review.warnings]),
            ("p8's auditor had questions for the agent.", review.exchange),
        ]
    )


def unheard_by_the_agent(review: Review) -> str:
    """The part of `for_the_user` that the agent has had no cause to report."""
    return _listed([*_only_the_user_hears(review), ("p8 left some unchecked.", review.unchecked)])


def to_pass_on(notice: str) -> str:
    return f"{RELAYED}. Change nothing, and pass it on in a sentence or two.\n\n{notice}"


def _only_the_user_hears(review: Review) -> list[Section]:
    return [
        ("p8: this turn excused findings instead of mending them. Do you agree?", review.excused),
        ("p8: these gates were failing before this prompt, and still are.", review.red_before),
    ]


def _listed(sections: Sequence[Section], taken: int = 0) -> str:
    """Each section that has findings gets an equal share of the room."""
    filled = [section for section in sections if section[1]]
    return "\n\n".join(_section(*each, (_ROOM - taken) // len(filled)) for each in filled)


def _section(text: str, findings: Sequence[Finding], room: int) -> str:
    for number, finding in enumerate(findings):
        block = render_finding(finding)
        if number and len(text) + len(block) > room:
            return f"{text}\n\n`p8 check` shows {counted(len(findings) - number, 'more finding')}."
        text += f"\n\n{block}"
    return text
