"""Commit messages, reports, and what they claim."""

from tests.checks.decisions.chains import CHAIN, sealed, written
from tests.fixes.following import (
    Row,
    as_it_stands,
    commit_as,
    merged_first,
    message,
    on_branch,
    report,
)
from tests.skillfiles import GUIDELINES, MAIN, SKILL

CART = {"shop/cart.py": "def total(prices):\n    return sum(prices)\n"}
EDIT = {"shop/cart.py": "def total(prices):\n    return round(sum(prices), 2)\n"}
GOOD = "Round the total to cents"
CAUSE, REMEDY = "The total drifted because floats add up badly.", "The fix rounds it to cents."
TRUE = "Rounds `total` in `shop/cart.py` to cents."


def worded(name, text, ways, **settings):
    ways = {words: message(mended) for words, mended in ways.items()}
    return Row(f"messages/{name}", [EDIT, message(text)], ways, CART, {"messages": settings})


def triage(cause=CAUSE, remedy=REMEDY, skill="Skill: triage\n\n"):
    return report(f"{skill}## Cause\n{cause}\n\n## Fix\n{remedy}\n")


def reported(name, text, ways, published=(), law=None):
    step = report(text) if isinstance(text, str) else text
    return Row(f"report/{name}", [EDIT, step], ways, [CART, SKILL, *published], law, on_branch)


def body(text):
    return f"{GOOD}\n\n{text}"


_CONFLICT = "<<<<<<< HEAD\nTo cents.\n=======\nTo pence.\n>>>>>>> main"
_PLAIN = {"skills/plain/SKILL.md": SKILL[MAIN].replace("triage", "plain")}
_RULES = "rules:\n  - {rule: Says what, type: contains, texts: [cents]}\n"
_TEST = {"tests/test_cart.py": "def test_cents():\n    assert total([0.1, 0.2]) == 0.3\n"}
_ELSEWHERE = (
    "Rework the login flow\n\nUpdated `auth/session.py` to refresh tokens. Added `refresh_token()` "
    "to `auth/oauth.py`. Removed `LegacyLogin` from `auth/views.py`. Changed `SessionStore`."
)
ROWS = [
    worded("empty", "", {"Write a subject": GOOD}),
    worded("wip", "wip", {"Say what changed": "Fix the off-by-one error in the pager"}),
    worded("preamble", f"Here is the commit message:\n\n{GOOD}", {"Delete the chat": GOOD}),
    worded(
        "tool-error",
        "Error: connection refused",
        {"Write the message again": GOOD, "To speak of an error": "Retry on a refused connection"},
    ),
    worded("code-fence", f"```\n{GOOD}\n```", {"Delete the fence": GOOD}),
    worded(
        "literal-newline",
        f"{GOOD}\\n\\nFloats drift.",
        {"real line breaks": body("Floats drift."), "in backticks": f"{GOOD}, not to `\\n\\n`"},
    ),
    worded(
        "heredoc",
        f"$(cat <<'EOF'\n{GOOD}\nEOF\n)",
        {"Delete the shell": GOOD, "indent it": body("    $(cat <<'EOF'\n    x\n    EOF\n    )")},
    ),
    worded(
        "placeholder",
        body("[Describe your changes here]"),
        {"delete it": GOOD, "in backticks": body("`[Describe your changes here]`")},
    ),
    worded(
        "conflict-marker",
        body(_CONFLICT),
        {
            "Keep one": body("To cents."),
            "indent it": body("    " + _CONFLICT.replace("\n", "\n    ")),
        },
    ),
    worded("conventional", GOOD, {"type(scope)": "fix(cart): round the total"}, conventional=True),
    worded(
        "subject-length", GOOD, {"Reword": "Round the total\n\nTo cents."}, max_subject_length=20
    ),
    worded("line-length", body("so " * 20), {"Wrap": body("so so\n" * 9)}, max_body_line_length=30),
    worded(
        "conventional",
        "fix: round the total\nFloats drift.",
        {"a blank line": "fix: round the total\n\nFloats drift."},
        conventional=True,
    ),
    worded("trailer", GOOD, {"the last paragraph": body("Ticket: 7")}, trailers=["Ticket"]),
    worded(
        "rule",
        GOOD,
        {"Add what": f"SHOP {GOOD}"},
        rules=[{"rule": "Names the shop", "type": "contains", "texts": ["SHOP"]}],
    ),
    Row(
        "messages/wip",
        [EDIT, commit_as("wip")],
        {"git commit --amend": f"git commit --amend -m '{GOOD}'"},
        CART,
        surface=as_it_stands,
    ),
    Row(
        "messages/fixup",
        [CART, commit_as(GOOD), EDIT, commit_as(f"fixup! {GOOD}")],
        {"git rebase -i --autosquash": "git -c sequence.editor=true rebase -i --autosquash main"},
        surface=as_it_stands,
    ),
    reported("rule", triage(f"{CAUSE} It is probably so."), {"Remove or reword it": triage()}),
    reported(
        "unfilled",
        triage(remedy="[How]"),
        {"what is true": triage(), "say why": triage(remedy="No fix applies: it was a typo.")},
    ),
    reported(
        "empty-section",
        triage(remedy=""),
        {"Write under": triage(), "say why": triage(remedy="No fix applies: it was a typo.")},
    ),
    reported("padding", triage(f"{CAUSE}\n" * 8, f"{CAUSE}\n" * 8), {"Say it once": triage()}),
    reported("no-skill", TRUE, {"Skill: NAME": triage()}, law={"report": {"require_skill": True}}),
    reported(
        "unknown-skill",
        triage(skill="Skill: triag\n\n"),
        {"Correct the": triage(), "remove it": triage(skill="")},
    ),
    reported(
        "no-rules",
        f"Skill: plain\n\n{TRUE}",
        {
            "Follow a skill that has rules": triage(),
            "first merge": merged_first({GUIDELINES.replace("triage", "plain"): _RULES}),
        },
        [_PLAIN],
    ),
    reported(
        "claim-file",
        f"{TRUE} Added `shop/tax.py`.",
        {"Say what the diff does": report(TRUE), "include the": {"shop/tax.py": "RATE = 2\n"}},
    ),
    reported(
        "claim-symbol",
        f"{TRUE} Added the function `apply_tax()`.",
        {
            "Say what": report(TRUE),
            "include the": {"shop/tax.py": "def apply_tax(n):\n    return n\n"},
        },
    ),
    reported(
        "claim-path",
        f"{TRUE} See `shop/money.py:12` for the cause.",
        {
            "Correct the citation": report(f"{TRUE} See `shop/cart.py:2` for the cause."),
            "is an example": report(f"{TRUE} A caller, for example `shop/money.py`, gets cents."),
        },
    ),
    reported(
        "claim-decision",
        f"{TRUE} This follows D-002.",
        {"Cite an id": report(f"{TRUE} This follows D-001."), "record the": "p8 decision add"},
        [{CHAIN: sealed(written(1))}],
    ),
    reported(
        "claim-tests",
        f"{TRUE} Added unit tests.",
        {"Include the tests": _TEST, "correct the text": report(TRUE)},
    ),
    reported(
        "claim-no-code",
        "Docs only, no code changes.",
        {"Move the code": [CART, {"README.md": "# The shop\n"}], "correct the text": report(TRUE)},
    ),
    reported(
        "claim-no-change",
        "No files were changed.",
        {"Describe the edits": report(TRUE), "undo them": CART},
    ),
    Row(
        "report/claim-file",
        [EDIT, message(body("Added `shop/tax.py`."))],
        {"Say what the diff does": message(GOOD), "include the": {"shop/tax.py": "RATE = 2\n"}},
        CART,
    ),
    reported("claim-mismatch", _ELSEWHERE, {"Describe this change": report(TRUE)}),
    Row(
        "report/unmentioned",
        [EDIT, {"migrations/0002_cents.sql": "alter table t add c int;\n"}, report(TRUE)],
        {"Say in the report": report(f"{TRUE} A migration adds a column for the cents.")},
        CART,
        surface=on_branch,
    ),
]
