"""The team's own rules, before the write. Nothing more loads where there are none."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from p8git.checks.team import folders_with_law
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.edits import Edit
from p8git.guard.effects import Step
from p8git.guard.paths import below, tidy

if TYPE_CHECKING:
    from p8git.checks.team.rule import TeamRule


def about_steps(context: Context, steps: Sequence[Step]) -> Iterator[Objection]:
    places = [access.path for step in steps for access in step.accesses]
    places += (folder for step in steps for folder in step.folders)
    if rules := _rules_for(context, places):
        from p8git.guard.team import commands, shell_edits

        yield from commands.objections(context, rules, steps)
        yield from about_edits(context, list(shell_edits.of(steps)))


def about_edits(
    context: Context, edits: Sequence[Edit], *, content: bool = True
) -> Iterator[Objection]:
    """Their paths are absolute. Without `content`, only the kind of change is judged."""
    if edits and (rules := _rules_for(context, (edit.path for edit in edits))):
        from p8git.guard.team import writes

        yield from writes.objections(context, rules, edits, content=content)


def _rules_for(context: Context, places: Iterable[str]) -> "list[TeamRule]":
    inside = filter(None, (below(tidy(place), context.root) for place in set(places)))
    paths = [os.path.join(path, "") for path in inside]  # any of them may be a folder
    if not (context.law.config["team"] or folders_with_law(context.law.snapshot, paths)):
        return []
    from p8git.checks.team.rulebook import binding

    return binding(context.law, paths)
