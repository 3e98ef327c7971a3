"""The guard's entry points. The strictest objection decides."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from p8git.core.law.config import chosen_severity
from p8git.core.text import printable
from p8git.guard import fences, places, rules, team
from p8git.guard.context import Context
from p8git.guard.decision import ALLOWED, Answer, Decision, Objection
from p8git.guard.edits import Edit
from p8git.guard.effects import Access, Step
from p8git.guard.paths import absolute
from p8git.guard.values import shown

MAX_COMMAND_BYTES = 256 << 10
_MAX_REASON = 500
_MAX_SECONDS = 5  # some agents let a command run when its hook times out
_TOO_SHORT_FOR_A_SECRET = 5
_OWN_TOOLS = ("shell", "read", "write", "delete")
_ANSWERS: dict[str, Answer] = {"error": "deny", "warning": "ask"}
# An `allow` rule such as `git *` is not meant to let these through; only `rules:` lifts them.
_BEYOND_ALLOW_RULES = (
    *(rules.SKIP_HOOKS, rules.EDIT_LAW, rules.EDIT_DECISIONS, rules.READ_HIDDEN),
    *(rules.DELETE_VITAL, rules.BLACKLIST, rules.PATH_DENIED, rules.PATH_NOT_ALLOWED),
    *(rules.WRITE_PROTECTION, rules.TIMEOUT, rules.TEAM_RULE),
)


def judge_command(context: Context, command: str) -> Decision:
    if len(command.encode(errors="replace")) > MAX_COMMAND_BYTES:
        return refusal("The command is over the limit of 256 KB.")
    if "\0" in command:
        return refusal("The command holds a NUL character.")
    from p8git.guard.walk import follow

    steps = follow(context, command)
    return _decide(context, chain(team.about_steps(context, steps), _about_steps(context, steps)))


def judge_path(
    context: Context,
    path: str,
    operation: Literal["list", "read", "write", "delete"],
    text: str = "",
    *,
    edits_follow: bool = False,
) -> Decision:
    """`text` is what is about to be written, to be scanned for secrets.

    With `edits_follow`, the team's rules are left to `judge_edits`, which can tell an undo.
    """
    if not path or "\0" in path:
        return refusal("The path is empty or holds a NUL character.")
    full = absolute(path.encode(errors="replace").decode(), context.cwd, context.home)
    access = Access(operation, full, operation == "delete", text=text)
    is_change = operation in ("write", "delete") and not edits_follow
    changes = [Edit(full, deleted=operation == "delete")] * is_change
    # Of the team's rules, those about the content need `judge_edits`.
    found = team.about_edits(context, changes, content=False)
    return _decide(context, chain(_about_access(context, access), found))


def judge_edits(context: Context, edits: Iterable[Edit]) -> Decision:
    """Judge all that one call of a tool would do to files, by the team's own rules."""
    placed = [e.placed(lambda path: absolute(path, context.cwd, context.home)) for e in edits]
    return _decide(context, team.about_edits(context, placed))


def judge_tool(context: Context, tool: str, arguments: Sequence[str]) -> Decision:
    """Judge an agent's tool by the team's rules that name it, given its text arguments."""
    named = [rule for rule in fences.team_rules(context, tool) if rule["tool"] not in _OWN_TOOLS]
    if not named:
        return ALLOWED
    from fnmatch import fnmatchcase

    texts = [argument.lower() for argument in arguments] or [""]
    matching = (r for r in named if any(fnmatchcase(t, r["pattern"].lower()) for t in texts))
    return _decide(context, _under(fences.ruling(matching, f"this use of {tool}"), ()))


def refusal(reason: str) -> Decision:
    """Deny what could not be judged. No law can turn this into a pass."""
    return Decision("deny", rules.BAD_INPUT.id, reason, rules.BAD_INPUT.fix)


def _about_steps(context: Context, steps: Sequence[Step]) -> Iterator[Objection]:
    team_rules = fences.team_rules(context, "shell")
    judged: dict[Access, list[Objection]] = {}
    deadline = time.monotonic() + _MAX_SECONDS
    for step in steps:
        found = list(step.objections)
        for access in step.accesses:
            if time.monotonic() > deadline:
                yield from found
                yield Objection(rules.UNPARSED, "This command names too many files to check.")
                return
            if access not in judged:
                judged[access] = list(_about_access(context, access))
            found += judged[access]
        found += fences.command_objections(context, step, steps)
        matching = (
            rule
            for rule in team_rules
            if fences.matches_command(context, rule["pattern"], step, steps, "a guard rule")
        )
        yield from _under(fences.ruling(matching, "this command"), found)


def _about_access(context: Context, access: Access) -> Iterator[Objection]:
    tools = {"write": ["write"], "delete": ["write", "delete"]}.get(access.operation, ["read"])
    team_rules = fences.team_rules(context, *tools)
    yield from places.unresolved(context, access)
    for place in places.resolutions(context, access):
        found = [*places.objections(context, place), *fences.path_objections(context, place)]
        if place.operation == "delete" and not place.moves:
            from p8git.guard.irreplaceable import losses

            found += losses(context, place.path)
        matching = (r for r in team_rules if fences.covers(context, r["pattern"], place.path))
        yield from _under(fences.ruling(matching, context.describe(place.path)), found)
        if len(place.text) > _TOO_SHORT_FOR_A_SECRET:
            from p8git.guard.content import secret_objections

            yield from secret_objections(context, place.path, place.text)


def _under(ruling: Objection | None, found: Sequence[Objection]) -> Sequence[Objection]:
    """What stands of `found` once a team's rule has had its say."""
    if ruling is None:
        return found
    if ruling.answer == "allow":
        return [objection for objection in found if objection.rule in _BEYOND_ALLOW_RULES]
    return [ruling, *found]


def _decide(context: Context, objections: Iterable[Objection]) -> Decision:
    asking = None
    for objection in objections:
        chosen = chosen_severity(context.law.config, objection.rule.id)
        answer = objection.answer or _ANSWERS.get(chosen or objection.rule.severity)
        if answer == "deny":
            return _worded(context, "deny", objection)
        if answer == "ask":
            asking = asking or objection
    return _worded(context, "ask", asking) if asking else ALLOWED


def _worded(context: Context, answer: Answer, objection: Objection) -> Decision:
    from p8git.checks.secrets.masking import mask

    reason = printable(mask(shown(objection.reason), context.law))
    if len(reason) > _MAX_REASON:
        reason = f"{reason[:_MAX_REASON]}..."
    return Decision(answer, objection.rule.id, reason, objection.safer or objection.rule.fix)
