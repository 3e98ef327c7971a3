"""p8 waive"""

import os

import click

from p8git.checks.secrets.masking import mask
from p8git.checks.team import rulebook
from p8git.core.errors import CannotJudge, nearest
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.text import printable
from p8git.judge import modes
from p8git.judge.force import law_at_head, law_in_force
from p8git.judge.waivers import files
from p8git.judge.waivers.limits import refusal
from p8git.surfaces.cli.options import from_root


@click.command("waive")
@click.argument("rule")
@click.argument("path", required=False)
@click.option("--reason", required=True, metavar="TEXT", help="Why the rule is wrong here.")
def command(rule: str, path: str | None, reason: str) -> None:
    """Let this change past one rule, in PATH or everywhere.

    It writes a file under .p8/waivers/, which is good only for the change that adds it. The
    finding stays in the verdict as a note, with the reason.
    """
    if not any(character.isalnum() for character in reason):
        raise CannotJudge("a waiver needs a reason. Say why the rule is wrong here, in --reason.")
    with Repo() as repo:
        change = modes.branch(repo)
        law = law_in_force(change)
        place = from_root(repo, path) if path else ""
        if place and not (change.base.files(place) or os.path.lexists(f"{repo.root}/{place}")):
            # A file that is still to be written may be waived, so this is only said.
            click.echo(printable(f"p8: there is no {place} yet."), err=True)
        _require_waivable(rule, place, change, law)
        reason = printable(mask(" ".join(reason.split()), law))
        # YAML cannot hold a name that is not UTF-8, so it is kept as findings spell it.
        file = files.write(change, rule, printable(place) or None, reason)
        shown = os.path.relpath(os.path.join(repo.root, file))
    print(printable(f"p8: waived {rule} for {place or 'this change'}. Run `git add {shown}`."))
    if law.config["law"]["approvers"]:
        print("One of `law.approvers` has to approve it on the pull request.")


def _require_waivable(rule_id: str, place: str, change: Change, law: Law) -> None:
    # A commit hook judges by the law at HEAD, which may have rules that are not published yet.
    laws = law, law_at_head(change.repo)
    own = [rule for one in laws for rule in rulebook.every(one, one.snapshot.files())]
    known = [*law.vocabulary.rules, *(rule.id for rule in own)]
    if rule_id not in known:
        hint = nearest(rule_id, known) or " `p8 explain` and `p8 rule list` list the rules."
        raise CannotJudge(f"unknown rule '{rule_id}'.{hint}")
    named = [rule for rule in own if rule.id == rule_id]
    named = [rule for rule in named if rule.among([place])] or named
    if cause := refusal(rule_id, law):
        raise CannotJudge(cause)
    if named and all(rule.kind == "command" for rule in named):
        raise CannotJudge(
            f"{rule_id} forbids a command, and a waiver is for a change. A person can still run it."
        )
    if named and not any(rule.waivable for rule in named):
        raise CannotJudge(f"{rule_id} has `waivable: false` in {named[0].file}.")
