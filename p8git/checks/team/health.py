"""Whether the rules in a law file can do their job, so that none is silently dead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from p8git.checks.team import examples, rulebook, sources
from p8git.checks.team.planning import of_excuses
from p8git.checks.team.rule import TeamRule
from p8git.checks.team.rules import DEAD_RULE, STALE_SOURCE
from p8git.core import kinds
from p8git.core.errors import nearest
from p8git.core.findings import Finding
from p8git.core.git.snapshot import Snapshot
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Location, as_list

NO_BAD_EXAMPLE = "has no `bad` example, so nothing shows that its pattern can match."


def problems(
    snapshot: Snapshot, path: str, known: Vocabulary, commands: examples.CommandTest | None = None
) -> list[Problem]:
    """What makes the `.p8.yaml` at `path` invalid: it does not load, or an example fails."""
    try:
        rules = rulebook.of_file(snapshot, path, known)
    except InvalidFile as error:
        return list(error.problems)
    gates = None
    with suppress(InvalidFile):  # only the root has gates, so a folder's file alone cannot tell
        gates = (known.read(snapshot) or known.defaults())["gates"] if rules else None
    return [
        Problem(path, rulebook.line_of(rule, snapshot, where), "schema", f"team.{rule.name} {what}")
        for rule in rules
        for where, what in (
            *of_excuses(rule, gates),
            *examples.failures(rule, snapshot, known, commands),
        )
    ]


def stray_severities(rules: Sequence[TeamRule], law: Law) -> Iterator[Problem]:
    """Entries of `rules:` that name no team rule. It takes every folder's rules to tell."""
    known = ["team/*", *(rule.id for rule in rules)]
    for rule_id in law.config["rules"]:
        if rule_id.startswith("team/") and rule_id not in known:
            line = rulebook.line_in(law.snapshot, CONFIG_PATH, ("rules", rule_id))
            message = f"rules names an unknown rule '{rule_id}'.{nearest(rule_id, known[1:])}"
            yield Problem(CONFIG_PATH, line, "schema", message)


def doubts(rules: Sequence[TeamRule], paths: Sequence[str], law: Law) -> Iterator[Finding]:
    """Warnings about `rules`, among the project's `paths`."""
    for rule in rules:
        for where, what in _signs_of_death(rule, paths):
            line = rulebook.line_of(rule, law.snapshot, where)
            yield DEAD_RULE.finding(f"{rule.id} {what}", path=rule.file, line=line)
        if cause := sources.why_missing(rule, law):
            line = rulebook.line_of(rule, law.snapshot, ("from",))
            message = f"{rule.id} comes from {rule.source}, but {cause}."
            yield STALE_SOURCE.finding(message, path=rule.file, line=line)
    yield from sources.superseded(rules, law.snapshot, law)


def lacks_a_bad_example(rule: TeamRule) -> bool:
    return rule.kind == "code" and not rule.spec.get("examples", {}).get("bad")


def _signs_of_death(rule: TeamRule, paths: Sequence[str]) -> Iterator[tuple[Location, str]]:
    if lacks_a_bad_example(rule):
        yield (), NO_BAD_EXAMPLE
    patterns = as_list(rule.spec.get("paths"))
    # A rule against adding such files is at its best when there are none.
    if not patterns or (rule.kind == "change" and as_list(rule.forbidden) == ["add"]):
        return
    fitting = rule.among(paths)
    if rule.kind == "dependency" and not any(map(kinds.is_manifest, fitting)):
        yield ("paths",), "has `paths` that fit no file that lists dependencies."
    elif not fitting:
        languages = f" in {' or '.join(rule.grammars)}" if rule.grammars else ""
        yield ("paths",), f"has `paths` that fit no file{languages}."
    elif rule.kind == "import" and not any(map(rule.binds, fitting)):
        yield ("paths",), "has `paths` that fit no file whose imports p8 reads."
    elif len(patterns) > 1:
        for index, pattern in enumerate(patterns):
            alone = rule._replace(spec={"paths": pattern, "forbid": {}})
            if pattern[0] != "!" and not alone.among(paths):
                yield ("paths", index), f"has '{pattern}' in `paths`, which fits no file."
