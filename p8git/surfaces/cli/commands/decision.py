"""p8 decision"""

import os
import re
from collections.abc import Sequence

import click

from p8git.checks.decisions import views
from p8git.checks.secrets.masking import mask
from p8git.checks.team import rulebook, sources
from p8git.checks.team.rule import TeamRule
from p8git.core.chain import store
from p8git.core.chain.entry import CONFIDENCES, Entry, format_id, governing, in_force, split_items
from p8git.core.errors import CannotJudge
from p8git.core.git.listing import project_paths
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk, Tree
from p8git.core.law.law import Law
from p8git.core.text import printable
from p8git.judge.force import default_law, law_on_disk
from p8git.surfaces.cli import capture, repairing
from p8git.surfaces.cli.options import format_option, from_root, project_root
from p8git.surfaces.output.json import document

_chain_option = click.option(
    "--chain",
    "file",
    type=click.Path(exists=True, dir_okay=False),
    help="Read this file instead of the repository's chain.",
)


@click.group("decision")
def command() -> None:
    """Record decisions in the append-only chain, and read them."""


@command.command()
@click.argument("title")
@click.option("--context", required=True, help="The facts: numbers, paths, links.")
@click.option("--decision", required=True, help="What was chosen.")
@click.option("--rationale", required=True, help="Why.")
@click.option("--alternatives", default="", help="What else was weighed.")
@click.option("--confidence", type=click.Choice(CONFIDENCES, case_sensitive=False))
@click.option("--supersedes", metavar="ID", multiple=True, help="A decision that this replaces.")
@click.option(
    "--amends",
    metavar="PATH|ID",
    multiple=True,
    help="A law file or ADR that this changes, or an entry that a secret was taken out of.",
)
@click.option("--governs", metavar="GLOB", multiple=True, help="Paths that this is about.")
@click.option("--public", is_flag=True, help="With a private chain: write to the tracked one.")
@format_option()
def add(
    confidence: str | None,
    supersedes: tuple[str, ...],
    amends: tuple[str, ...],
    governs: tuple[str, ...],
    public: bool,
    form: str,
    **prose: str,
) -> None:
    """Append a sealed entry. Lists take commas, or the option again."""
    from p8git.checks.decisions.writing import Draft, append, file_to_write

    with Repo() as repo:
        law = law_on_disk(repo.root)
        draft = Draft(
            **prose,
            confidence=confidence or "",
            supersedes=[_id(item) for item in _items(supersedes)],
            amends=[_from_root(repo, item) for item in _items(amends)],
            governs=_items(governs),
        )
        entry = append(repo, law, draft, public=public)
        file = os.path.relpath(file_to_write(repo, law, public=public))
    if form == "json":
        print(document(decision=views.as_dicts([entry], [entry], law)[0]))
    else:
        print(printable(f"Added {entry.id} to {file}: {entry.title}"))


@command.command("list")
@click.option("--all", "everything", is_flag=True, help="Include superseded decisions.")
@click.option("--path", "paths", metavar="PATH", multiple=True, help="Only what governs PATH.")
@_chain_option
@format_option()
def list_(everything: bool, paths: tuple[str, ...], file: str | None, form: str) -> None:
    """List the decisions in force."""
    chain, law = _read(file)
    shown = chain if everything else in_force(chain)
    if paths:
        shown = [entry for entry, _ in governing(shown, _with_contents(paths))]
    rows = views.as_dicts(shown, chain, law)
    if form == "json":
        print(document(decisions=rows))
        return
    for row in rows:
        by = ", ".join(row["superseded_by"])
        state = "" if row["in_force"] else f"  [{f'superseded by {by}' if by else row['status']}]"
        print(printable(f"{row['id']}  {row['title']}{state}"))
    if not rows:
        hint = "No decision governs that." if paths else "No decisions: `p8 decision add` adds one."
        click.echo(hint, err=True)


@command.command()
@click.argument("name", metavar="ID")
@_chain_option
@format_option()
def show(name: str, file: str | None, form: str) -> None:
    """Print one entry, what superseded or amended it, and the team rules that come from it."""
    chain, law = _read(file)
    entry = next((entry for entry in chain if format_id(entry.number) == _id(name)), None)
    if entry is None:
        raise CannotJudge(f"there is no decision '{name}'. `p8 decision list --all` shows the ids.")
    rules = [] if file else _rules_from(entry, law)
    if form == "json":
        print(
            document(
                decision=views.as_dicts([entry], chain, law)[0]
                | {"rules": [rule.id for rule in rules]}
            )
        )
        return
    lines = list(entry.content)
    relations = [
        f"{'Superseded' if entry.number in e.supersedes else 'Then'} by {e.id}: {e.title}"
        for e in views.descendants(entry, chain)
    ]
    relations += [
        f"Amended by {e.id}: {e.title}" for e in chain if entry.number in e.amended_entries
    ]
    relations += [f"Enforced by {rule.id} ({rule.file}): {rule.why}" for rule in rules]
    text = "\n".join([*lines, "", *relations] if relations else lines)
    print("\n".join(map(printable, mask(text, law).split("\n"))))


@command.command()
@_chain_option
def graph(file: str | None) -> None:
    """Print the chain as a Mermaid flowchart."""
    print(views.mermaid(*_read(file)))


command.add_command(capture.command)
command.add_command(repairing.resolve)
command.add_command(repairing.restore)


def _read(file: str | None) -> tuple[Sequence[Entry], Law]:
    if file:
        law, entries = default_law(Disk(".")), store.parse_entries(store.read_file(file))
    else:
        with Repo() as repo:
            repo.require_worktree()
            law = law_on_disk(repo.root)
            file, entries = store.working_file(repo, law), store.working_entries(repo, law)
    for entry in entries:
        if not entry.status:
            place = printable(f"{os.path.relpath(file)}:{entry.line}")
            click.echo(f"p8: warning: {place}: this heading cannot be read as an entry's", err=True)
    return entries, law


def _items(values: Sequence[str]) -> list[str]:
    """A value that is the name of a file is taken whole, commas and all."""
    return [item for v in values for item in ([v] if os.path.lexists(v) else split_items(v))]


def _id(name: str) -> str:
    digits = re.fullmatch(r"(?:[Dd]-?)?([0-9]{1,9})", name)
    return format_id(int(digits[1])) if digits else name


def _rules_from(entry: Entry, law: Law) -> list[TeamRule]:
    rules = rulebook.every(law, project_paths(project_root()))
    return [rule for rule in rules if sources.decision_of(rule) == entry.number]


def _from_root(repo: Repo, path: str) -> str:
    """An id, or a path from the root."""
    if re.fullmatch(r"[Dd]-[0-9]{1,9}", path):
        return _id(path)
    return from_root(repo, path) or "."


def _with_contents(paths: Sequence[str]) -> list[str]:
    """A folder stands for itself and for the files in it."""
    with Repo() as repo:
        names = [_from_root(repo, path) for path in paths]
        folders = [name for name in names if os.path.isdir(os.path.join(repo.root, name))]
        inside = Tree(repo, repo.head).files(*folders) if folders else {}
    return [*names, *(f"{folder}/" for folder in folders), *inside]
