"""What a document is for, as far as its path shows."""

import re

_INSTRUCTIONS = (
    r"(?:^|/)(?:AGENTS|CLAUDE|GEMINI|CONTRIBUTING|copilot-instructions)\.md$|rules$|\.mdc$"
    r"|^\.(?:claude|cursor|github|codex|gemini|agents)/(?:commands|agents|rules|instructions)/"
)
# What tells of the past or the future is right to name what is not there today.
_OF_ANOTHER_TIME = (
    r"(?i)change(?:s|log)|history|news\b|release|archive|legacy|deprecated|migrat|upgrad|\badrs?\b"
    r"|decision|\brfcs?\b|proposal|plan(?:s|ning)?\b|roadmap|todo|backlog|\bspecs?\b|design|\bprp"
    r"|\bprd|tasks?\b|stories|research|report|review\b|audit|summary|analysis|postmortem|blog|posts"
    r"|\d{4}-\d\d-\d\d|versioned|session|issues?\b|notes\b|work.items|evidence"
    r"|findings|(?:implementation|project).status|progress\.|handoff\."
)
# A folder or an infix that names a language other than English.
_TRANSLATED = (
    r"(?:^|/)(?:i18n|l10n|locales?|translations?)/"
    r"|(?:^|[/._-])(?!en)(?:[a-z]{2}[-_][A-Z]{2}|zh(?:[-_]\w+)?|ja|ko|ru|fr|de|es|pt)[/.]"
)


def is_instructions(path: str) -> bool:
    return bool(re.search(_INSTRUCTIONS, path))


def is_followed(path: str) -> bool:
    """Whether agents act on its every line."""
    return is_instructions(path) or path.endswith("/SKILL.md")


def is_translation(path: str) -> bool:
    return bool(re.search(_TRANSLATED, path))


def is_dated(path: str) -> bool:
    """Whether it is a record or a plan, which nobody keeps up to date."""
    return not is_followed(path) and bool(re.search(_OF_ANOTHER_TIME, path.replace("_", " ")))
