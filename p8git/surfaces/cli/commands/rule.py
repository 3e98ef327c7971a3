"""p8 rule"""

from collections.abc import Iterator
from typing import Any

import click
import yaml

from p8git.checks.secrets.masking import mask
from p8git.checks.team.sources import INSTRUCTIONS
from p8git.core.errors import CannotJudge, nearest
from p8git.core.git.repo import Repo
from p8git.core.showing import location, render_finding
from p8git.core.text import counted, printable, read_document
from p8git.judge.force import law_at_head, law_on_disk
from p8git.runs.team import adding, listing, proposals
from p8git.surfaces.cli.options import count_option, format_option, from_root, progress
from p8git.surfaces.output.json import document

_EXAMPLES = 5  # of the commits that a new rule would have stopped


@click.group("rule")
def command() -> None:
    """List, add and draft the team's own rules."""


@command.command("list")
@click.option("--path", metavar="PATH", help="Only the rules that bind this file or folder.")
@format_option()
def list_(path: str | None, form: str) -> None:
    """List the team's rules, where each came from, and its matches today.

    It also names the sections of AGENTS.md that no rule comes from.
    """
    with Repo() as repo:
        found = listing.describe(repo, None if path is None else from_root(repo, path))
    if form == "json":
        print(document(**found))
        return
    lines = [line for row in found["rules"] for line in _rule_lines(row)]
    if not lines:
        lines = [f"No rule binds {path}." if path else "No rules yet: `p8 rule add` adds one.", ""]
    if found["uncovered"] and not path:
        lines += ["No rule comes from these sections:"]
        lines += [f"  {row['from']}  ({row['title']})" for row in found["uncovered"]]
    print("\n".join(map(printable, lines)).rstrip())


@command.command()
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Validate and replay, and write nothing.")
@count_option("--last", adding.REPLAYED, 0, "How many commits to replay.")
@format_option()
def add(file: str, dry_run: bool, last: int, form: str) -> None:
    """Validate rules, replay them on recent commits, and append them to .p8.yaml.

    FILE is a YAML mapping of names to rules; - is standard input. No rule is ever replaced.
    """
    name = "standard input" if file == "-" else file
    with Repo() as repo:
        added = adding.add(
            repo, read_document(file), name, dry_run=dry_run, last=last, progress=progress
        )
    if form == "json":
        print(document(**added.as_dict()))
        return
    for trial in added.trials:
        print("\n".join(map(printable, _trial_lines(trial, added.commits))), end="\n\n")
    for warning in added.warnings:
        print(render_finding(warning), end="\n\n")
    rules = counted(len(added.trials), "rule")
    if added.written:
        print(f"p8: added {rules} to .p8.yaml. Commit it, and it binds the commits that follow.")
    else:
        print(f"p8: would add {rules} to .p8.yaml")


@command.command()
@click.argument("file", required=False)
@click.option("--model", metavar="NAME", help="Use this entry of `models`.")
@click.option("--print-prompt", is_flag=True, help="Print the prompt, and ask no model.")
def draft(file: str | None, model: str | None, print_prompt: bool) -> None:
    """Have the law's model draft rules from AGENTS.md, or from FILE.

    This runs the model that the law names. It prints the rules whose examples hold, for
    `p8 rule add`, and writes nothing.
    """
    from p8git.runs.team import drafting

    with Repo() as repo:
        path = from_root(repo, file) if file else INSTRUCTIONS
        law = law_on_disk(repo.root)
        if print_prompt:
            print(drafting.prompt(repo, law, path))
            return
        # What is run has to be committed: an agent may have written the file on disk.
        law.config |= {key: law_at_head(repo).config[key] for key in ("models", "audit")}
        kept, dropped = drafting.draft(repo, law, path, model)
    for name, reason in dropped.items():
        click.echo(printable(mask(f"p8: dropped {name}: {reason}", law)), err=True)
    if kept:
        print(mask(proposals.as_yaml(kept), law), end="")
    click.echo(f"p8: kept {len(kept)} of {counted(len(kept) + len(dropped), 'rule')}", err=True)


def explain(name: str) -> None:
    """What `p8 explain` prints for `team`, or for one team rule."""
    with Repo() as repo:
        rows = listing.describe(repo, count=False)["rules"]
    shown = [row for row in rows if name in ("team", row["id"])]
    if not shown:
        hint = nearest(name, [row["id"] for row in rows]) or " `p8 rule list` lists the team's."
        raise CannotJudge(f"unknown rule '{name}'.{hint}")
    print("\n".join(printable(line) for row in shown for line in _rule_lines(row)).rstrip())


def _rule_lines(row: dict[str, Any]) -> Iterator[str]:
    state = [row["severity"], row["extends"] or f"{row['file']}:{row['line']}"]
    state += [] if row["waivable"] else ["not waivable"]
    state += [] if row["in_force"] else ["not committed yet"]
    yield f"{row['id']} ({', '.join(state)})"
    for key in ("why", "fix", "from", "paths", "forbid", "unless"):
        if value := row[key]:
            shown = value if isinstance(value, str) else _on_one_line(value)
            yield f"  {key + ':':<8} {' '.join(shown.split()) if key == 'fix' else shown}"
    if row["matches"] is not None:
        places = ", ".join(
            f"{f['path']}:{f['line']}".removesuffix(":None") for f in row["findings"][:3]
        )
        more = ", ..." if row["matches"] > 3 else ""
        yield f"  {'today:':<8} {_matches(row['matches'])}" + (places and f" ({places}{more})")
    yield ""


def _on_one_line(value: object) -> str:
    return yaml.safe_dump(
        value, default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 20
    ).strip()


def _trial_lines(trial: adding.Trial, commits: int) -> Iterator[str]:
    if trial.rule.kind == "command":
        yield f"{trial.rule.id} is about commands, which leave no history to replay."
        return
    verb = "stopped" if trial.rule.spec.get("severity", "error") == "error" else "flagged"
    share = f"{len(trial.stopped)} of the last {counted(commits, 'commit')}"
    yield f"{trial.rule.id} would have {verb} {share}."
    for finding in trial.stopped[:_EXAMPLES]:
        yield f"  {location(finding)}" + (f": {finding.excerpt}" if finding.excerpt else "")
    if trial.today:
        yield f"  It has {_matches(len(trial.today))} today. Only new ones count."


def _matches(number: int) -> str:
    return f"{number:,} match{'' if number == 1 else 'es'}"
