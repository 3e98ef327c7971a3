"""The rule that puts a person in the way of a weaker law."""

from p8git.findings import Rule

UNAPPROVED = Rule(
    "law/unapproved",
    "error",
    "A weaker law or a new secret suppression lacks approval",
    "An agent can write the decision that excuses its own weakening. It cannot write another "
    "person's review. This rule applies on GitHub pull requests, when `law.approvers` is set.",
    "Ask someone in `law.approvers`, other than the author, to approve the latest commit. "
    "If the check is still red after that, re-run it.",
)
