"""Rules about changes to the law itself."""

from p8git.core.findings import Rule

CHANGED = Rule(
    "law/changed",
    "warning",
    "The law was edited",
    "Whoever reviews the change should see that it alters the rules, not only the code.",
    "Have a person read this edit, and record why with `p8 decision add ... --amends FILE`.",
)
WEAKENED = Rule(
    "law/weakened",
    "error",
    "The law was weakened without a decision",
    "Removing the rule is the quickest way past it. That may be right, but never in silence.",
    "Undo it, or record why with `p8 decision add ... --amends FILE` and commit the two together.",
)
INVALID = Rule(
    "law/invalid",
    "error",
    "The change breaks a law file",
    "Once it is committed, p8 could judge nothing but the change that mends it.",
    "Correct the file at this line. `p8 validate` checks it again.",
)
IDLE_WAIVER = Rule(
    "law/idle-waiver",
    "note",
    "The change adds a waiver that excuses nothing in it",
    "Once it is merged, a waiver in a comment excuses whatever is later written on its line.",
    "Remove it, unless it is for an old match that `p8 check --all` shows.",
)
UNAPPROVED = Rule(
    "law/unapproved",
    "error",
    "A weaker law, a new waiver or a new secret suppression lacks approval",
    "An agent can write the decision that excuses its own weakening. It cannot write another "
    "person's review. This rule applies on GitHub pull requests, when `law.approvers` is set.",
    "Ask someone in `law.approvers`, other than the author, to approve the latest commit. "
    "If the check is still red after that, re-run it.",
)
