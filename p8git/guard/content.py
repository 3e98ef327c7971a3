"""Secrets in text that is about to be written into the project."""

from collections.abc import Iterator

from p8git.checks.secrets.writes import new_secrets
from p8git.core.findings import Rule
from p8git.core.git.snapshot import Disk
from p8git.core.law.config import chosen_severity
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.paths import below


def secret_objections(context: Context, place: str, text: str) -> Iterator[Objection]:
    """Deny what a commit would be blocked for. An ignored file such as `.env` may hold secrets."""
    path = below(place, context.root)
    if not path or not new_secrets(text, context.law, path):
        return
    from p8git.core.git.ignored import is_ignored

    if context.repo and is_ignored(context.repo, path):
        return
    present = Disk(context.root).blob(path)
    for finding in new_secrets(text, context.law, path, (present and present.text()) or ""):
        if (chosen_severity(context.law.config, finding.rule) or finding.severity) == "error":
            rule = Rule(finding.rule, "error", finding.message, "", finding.fix)
            reason = f"This writes a secret to {path}: {finding.message.rstrip('.')}."
            yield Objection(rule, reason, "Read it from the environment or an ignored file.")
