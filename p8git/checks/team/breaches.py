"""Applying the rules to a change."""

from collections.abc import Callable, Sequence

from p8git.checks.team import rulebook
from p8git.checks.team.branch import Branch, with_earlier_commits
from p8git.checks.team.match import Match
from p8git.checks.team.rule import TeamRule
from p8git.core.errors import CannotJudge
from p8git.core.findings import Evidence, Finding, Outcome, Skipped
from p8git.core.git.change import Change
from p8git.core.git.history import commits_touching
from p8git.core.git.snapshot import Snapshot, Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.law.paths import folder_of
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import as_list

Breach = tuple[TeamRule, Match]

_STANDING = ("text", "code", "import", "lines", "bytes")


def outcome(change: Change, law: Law, evidence: Evidence, folders: Sequence[str]) -> Outcome:
    rules = rulebook.of_root(law.config)
    for name in folders:
        rules += _in_force(change, law, name).rules
    edited = filter(None, (folder_of(file.path) for file in change.files))
    warnings = list(rulebook.ignored(change.head, dict.fromkeys([*folders, *edited])))
    rules = [rule for rule in rules if rule.severity(law.config) != "off"]
    branch = Branch(change, law, evidence)
    applied = filter(None, map(as_it_stands, rules)) if change.mode == "all" else rules
    found = breaches(list(applied), branch, lambda: with_earlier_commits(change))
    if any(rule.source for rule in rules):
        warnings += _stale(rules, {rule.id for rule, _ in found}, change, law)
    skipped = [Skipped(*entry) for entry in branch.edits.skipped.items()]
    if not found:
        return Outcome(warnings, skipped)
    from p8git.checks.team.wording import finding

    findings = [finding(*breach, law, evidence, change) for breach in found]
    return Outcome([*findings, *warnings], skipped)


def breaches(
    rules: Sequence[TeamRule], part: Branch, whole: Callable[[], Change | None]
) -> list[Breach]:
    """A commit or a write is only part of a branch. It breaks a rule only if the whole does too."""
    found = [(rule, match) for rule in rules for match in part.breaches(rule)]
    if not found or part.change.mode != "staged" or (change := whole()) is None:
        return found
    branch, kept = Branch(change, part.law, part.evidence), []
    for rule in rules:
        if own := [match for broken, match in found if broken is rule]:
            standing = {(match.path, match.identity) for match in branch.breaches(rule)}
            kept += [(rule, match) for match in own if (match.path, match.identity) in standing]
    return kept


def as_it_stands(rule: TeamRule) -> TeamRule | None:
    """The rule as it applies to files at rest, with no change; None if it cannot."""
    unless = {key: rule.unless[key] for key in ("contains", "named") if key in rule.unless}
    about_files = rule.kind == "change" and unless and as_list(rule.forbidden) != ["delete"]
    if not (about_files or rule.kind in _STANDING):
        return None
    forbid = {**rule.spec["forbid"], **({"change": "add"} if about_files else {})}
    return rule._replace(spec={**rule.spec, "forbid": forbid, "unless": unless})


def _stale(rules: Sequence[TeamRule], broken: set[str], change: Change, law: Law) -> list[Finding]:
    """Said when a rule is broken, or the law or the chain is edited; not on every commit."""
    from p8git.core.chain.store import chain_path

    watched = (CONFIG_PATH, chain_path(change.head, law))
    if not any(file.path.endswith(watched) for file in change.files):
        rules = [rule for rule in rules if rule.id in broken]
    if not (rules := [rule for rule in rules if rule.source]):
        return []
    from p8git.checks.team.sources import superseded

    # The published rule binds until the change is merged, but its `from` is mended at once.
    stale = (rule for rule in rules if _keeps_its_source(rule, change.head, law))
    return list(superseded(list(stale), change.head, law))


def _keeps_its_source(rule: TeamRule, head: Snapshot, law: Law) -> bool:
    try:
        now = rulebook.of_file(head, rule.file, law.vocabulary)
    except InvalidFile:  # the law check reports it
        return True
    return any((one.name, one.source) == (rule.name, rule.source) for one in now)


def _in_force(change: Change, law: Law, folder: str) -> rulebook.Folder:
    """Like the root's, a broken file lets only the change that mends it be judged."""
    try:
        return rulebook.read_folder(law.snapshot, folder)
    except InvalidFile as error:
        path, commit = error.problems[0].path, law.snapshot.commit
        if commit is None:
            raise
        if all(file.path != path for file in change.files):
            raise CannotJudge(
                f"{error} That law is in force in {folder}/, so only a change that mends it can "
                "be judged there."
            ) from None
    rulebook.read_folder(change.head, folder)
    for earlier in commits_touching(change.repo, commit, path):
        if rules := rulebook.readable_rules(Tree(change.repo, earlier), [folder]):
            return rulebook.Folder(rules)
    return rulebook.Folder()
