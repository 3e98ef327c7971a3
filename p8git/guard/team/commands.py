"""Rules that forbid a command."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase

from p8git.checks.team import globs
from p8git.checks.team.branch import is_on
from p8git.checks.team.match import Match
from p8git.checks.team.rule import TeamRule
from p8git.checks.team.wording import finding
from p8git.core.findings import Evidence
from p8git.core.law.law import Law
from p8git.core.settings.document import as_list
from p8git.guard import fences
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.effects import Step
from p8git.guard.paths import below, tidy
from p8git.guard.team.answers import objection

_SHORT = r"-[A-Za-z]{1,3}"  # one option or a few; longer ones are names, as in `go test -race`


def objections(
    context: Context, rules: Sequence[TeamRule], steps: Sequence[Step]
) -> Iterator[Objection]:
    for rule in (rule for rule in rules if rule.kind == "command"):
        bound = (step for step in steps if _is_within(context, rule, step))
        if any(_breaks(context, rule, step, steps) for step in bound) and not (
            "branch" in rule.unless and is_on(rule, context.repo.branch if context.repo else None)
        ):
            found = finding(rule, Match(None), context.law, Evidence(), None)
            yield from objection(found, "This command")


def example_test(law: Law, root: str) -> Callable[[TeamRule, str], bool]:
    """For a rule's examples, which stand in no folder and on no branch."""

    def breaks(rule: TeamRule, command: str) -> bool:
        from p8git.guard.walk import follow

        context = Context(law, root, root)
        steps = follow(context, command)
        return any(_breaks(context, rule, step, steps) for step in steps)

    return breaks


def _is_within(context: Context, rule: TeamRule, step: Step) -> bool:
    """A rule with `paths`, or a folder's, binds a command that runs there or names a file there."""
    if not rule.paths:
        return True
    places = [*(f"{folder}/x" for folder in step.folders), *(a.path for a in step.accesses)]
    paths = filter(None, (below(tidy(place), context.root) for place in places))
    return bool(globs.among(rule.paths, (form for path in paths for form in (path, f"{path}/x"))))


def _breaks(context: Context, rule: TeamRule, step: Step, steps: Sequence[Step]) -> bool:
    def fits(patterns: object, one: Step) -> bool:
        return any(_fits(context, pattern, one, steps, rule.id) for pattern in as_list(patterns))

    if not fits(rule.forbidden, step):
        return False
    return not any(fits(rule.unless.get("command"), typed) for typed in (step, *step.outer))


def _fits(context: Context, pattern: str, step: Step, steps: Sequence[Step], name: str) -> bool:
    fits_closely = fences.matches_command(context, pattern, step, steps, name)
    if fences.is_regex(pattern):
        return fits_closely
    # The guard's patterns ignore case, but `git commit -S` is not `git commit -s`.
    options = [word for word in pattern.rpartition(" | ")[2].split() if re.fullmatch(_SHORT, word)]
    is_spelled_so = all(option in " ".join(step.words) for option in options)
    return (fits_closely and is_spelled_so) or _fits_loosely(pattern.split(), step.words)


def _fits_loosely(pattern: Sequence[str], words: Sequence[str]) -> bool:
    """Other options may stand between a pattern's words, and its own may stand anywhere."""
    if not words or "|" in pattern or not _is_word(os.path.basename(words[0]), pattern[0]):
        return False
    wanted = [word for word in pattern[1:] if word != "*"]
    first_option = next((n for n, word in enumerate(wanted) if word[0] == "-"), len(wanted))
    rest = _after_subcommands(wanted[:first_option], words[1:])
    if rest is None:
        return False
    # `--opt=value` and `--opt value` are the same, and what follows `--` is no option.
    given = _split(rest[: rest.index("--")] if "--" in rest and "--" not in wanted else rest)
    groups: list[list[str]] = []
    for word in _split(wanted[first_option:]):
        groups += [[word]] if word[0] == "-" else [[*groups.pop(), word]]
    return all(_has_option(given, group) for group in groups)


def _after_subcommands(wanted: Sequence[str], args: Sequence[str]) -> list[str] | None:
    """The other arguments, if only options and their values stand before each of `wanted`."""
    left, others = list(wanted), []
    for number, arg in enumerate(args):
        above = args[number - 1] if number else ""
        if left and _is_word(arg, left[0]):
            left.pop(0)
        elif not left or arg[:1] in "-+" or (above[:1] == "-" and "=" not in above):
            others.append(arg)
        else:
            return None
    return None if left else others


def _has_option(given: Sequence[str], group: Sequence[str]) -> bool:
    """`group` is an option, and the words that the pattern has after it."""
    option, *values = group
    places = [number for number, word in enumerate(given) if _is_word(word, option, exact=True)]
    if not places and re.fullmatch(_SHORT, option):  # `-rf` is `-fr`, and `-r -f`
        clusters = {n: word for n, word in enumerate(given) if re.fullmatch(_SHORT, word)}
        places = list(clusters) if set(option) <= set("".join(clusters.values())) else []
    return any(_has_in_order(given[place + 1 :], values) for place in places)


def _has_in_order(given: Sequence[str], values: Sequence[str]) -> bool:
    rest = iter(given)
    return all(any(_is_word(word, value) for word in rest) for value in values)


def _split(words: Sequence[str]) -> list[str]:
    return [part for w in words for part in (w.split("=", 1) if w[:2] == "--" else [w]) if part]


def _is_word(word: str, pattern: str, *, exact: bool = False) -> bool:
    return fnmatchcase(word, pattern) if exact else fnmatchcase(word.lower(), pattern.lower())
