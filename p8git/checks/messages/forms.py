"""Messages that git, forges and bots write. Each is known by its whole form, not by a prefix."""

import re

from p8git.core.regexes import compiled

_ID = r"[0-9a-f]{7,64}"
_NAMES = r"'\S+'(?:(?:,| and) '\S+')*"
_SOURCE = (
    rf"(?:(?:remote[- ]tracking |remote )?branch(?:es)?|tags?|commits?) {_NAMES}"
    r"(?: \(early part\))?"
)
_MERGE = (
    rf"Merge {_SOURCE}(?:(?:[,;]| and) {_SOURCE}| of \S+)*(?: into \S+)?",
    r"Merge (?:(?:https?|git|ssh|file)://|\S+@|\.{0,2}/)\S+(?: into \S+)?",
    rf"Merge commit '{_ID}' as '.+'",  # git subtree
    r"Merge pull request #\d+ (?:from \S+|in \S+ from \S+ to \S+)",
    rf"Merge {_ID} into {_ID}",  # GitHub's trial merge of a pull request
    r"Merged in \S+ \(pull request #\d+\)",  # Bitbucket
    r"Merged \S+ into \S+|Automatic merge from \S+ -> \S+|Pull request #\d+: .+",
    r"Merged PR \d+: .+|Merge pull request \d+ from \S+ into \S+",  # Azure DevOps
    r"Merge pull request '.+' \([#!]\d+\) from \S+ into \S+",  # Gitea and Forgejo
    r"""Merge (?:".+"|changes (?:I[0-9a-f]+,?)+|changes from topic ".+")(?: into \S+)?""",  # Gerrit
    r"Auto-merged \S+ into \S+(?: on deployment\.?)?|Merge commit from fork",  # GitHub
)
# What a host's button writes when it applies a review's suggestion or a scanner's fix.
_SUGGESTION = (
    r"Apply (?:batched )?suggestions? from (?:code review|@[\w\[\]-]+)(?: \(#\d+\))?",
    r"Apply \d+ suggestion(?:\(s\)|s)? to \d+ file(?:\(s\)|s)?|Apply suggestion to \S*[./]\S+",
    r"Potential fix for (?:code scanning alert no\. \d+: .+|pull request finding(?: '.+')?)",
)
# What opens a hosted agent's branch, so that it can have a pull request before it has any work.
_OPENER = r"Initial plan(?: for issue)?"
_REVERT = r'(?:Revert|Reapply) ".*"(?: \(#\d+\))*'
_VERSION = r"(?:[\w@/.-]+[@/-])?[vV]?\d+(?:\.\d+)+(?:[-+.]?[A-Za-z0-9]+(?:[-+.][A-Za-z0-9]+)*)?"
_FIRST = r"[Ii]nitial commit"

_SQUASH = (
    rf"Squashed commit of the following:\n\s*commit {_ID}\n",
    rf"Squashed '.+' (?:content from commit {_ID}|changes from {_ID}\.\.{_ID})(?:\n|$)",
)
_CHERRY_PICK = rf"(?m)^\(cherry picked from commit {_ID}\)$"

_RELEASE = r"\S*\d\S*|`?[0-9a-f]{7,40}`?"
_RANGE = r"[<>=~^!]*\s?v?\d[\w.*+,<>=~^!| -]*"
_DEPENDENCY_BOTS = (
    rf"bump \S+ from (?:{_RELEASE}) to (?:{_RELEASE})(?: in \S+| in the \S+ group.*)?",
    r"bump the \S+ group (?:across \d+ director(?:y|ies) |in \S+ )?with \d+ updates?",
    rf"update \S+ requirement from {_RANGE} to {_RANGE}(?: in \S+)?",
    r"update (?:(?:dependency|module|rust crate) \S+|\S+ (?:action|digest|docker tag|monorepo))"
    rf" to (?:{_RELEASE})(?: \[security\])?",
    r"update all (?:non-major )?dependencies|lock file maintenance",
    r"\[pre-commit\.ci\] (?:pre-commit autoupdate|auto fixes from pre-commit\.com hooks)",
)
_BOT_AUTHORS = ("dependabot[bot] <", "dependabot-preview[bot] <", "renovate[bot] <")
_LONGEST_SUBJECT = 1000  # no tool writes more, and it bounds the patterns' backtracking


def is_autosquash(subject: str) -> bool:
    return subject.startswith(("fixup! ", "squash! ", "amend! "))


def has_generated_subject(subject: str, *, is_empty: bool = False, is_merge: bool = False) -> bool:
    """What git or a host writes, a bare version, or a first commit. Its body may be a person's."""
    if len(subject) > _LONGEST_SUBJECT:
        return False
    if is_merge and re.match(r"(?i)(?:auto\w*[- ]?)?merg", subject):
        return True  # in whatever words its host has for it
    if is_empty and re.fullmatch(_OPENER, subject):
        return True
    if subject.startswith(("Merge", "Auto", "Pull request", "Apply ", "Potential ")):
        return any(re.fullmatch(form, subject) for form in (*_MERGE, *_SUGGESTION))
    return bool(compiled(f"{_REVERT}|{_VERSION}|{_FIRST}").fullmatch(subject))


def is_copied(message: str, author: str = "") -> bool:
    """A squash, cherry-pick or dependency update, whose text was written elsewhere."""
    if message.startswith("Squashed "):
        return any(re.match(form, message) for form in _SQUASH)
    if "(cherry picked" in message and compiled(_CHERRY_PICK).search(message):
        return True
    return author.startswith(_BOT_AUTHORS) or _is_dependency_update(message.partition("\n")[0])


def _is_dependency_update(subject: str) -> bool:
    subject = subject.strip().lower()
    signs = (" from ", " to ", " group ", "dependencies", "lock file", "[pre-commit.ci]")
    if len(subject) > _LONGEST_SUBJECT or not any(sign in subject for sign in signs):
        return False
    forms = "|".join(_DEPENDENCY_BOTS)
    return bool(re.fullmatch(rf"(?:\w+(?:\(\S+\))?: |\W+ )?(?:{forms})(?: \(#\d+\))?", subject))
