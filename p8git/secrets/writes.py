"""Secrets in text that an agent is about to write."""

from p8git.findings import Finding
from p8git.law.force import Law
from p8git.law.patterns import path_matcher
from p8git.secrets.scan import scan


def new_secrets(text: str, law: Law, path: str | None = None, before: str = "") -> list[Finding]:
    """Judge `text`, bound for `path` (from the root), whose content until now is `before`."""
    settings = law.config["secrets"]
    found = scan(text, path, settings["patterns"])
    if not found or (path and path_matcher(settings["exclude"])(path)):
        return []
    return [
        s.rule.finding(s.what, path=path, line=text.count("\n", 0, s.start) + 1)
        for s in found
        if s.value not in before
    ]
