"""p8 decision resolve, and p8 decision restore"""

import click

from p8git.checks.decisions import repair
from p8git.checks.decisions.merge import Merged
from p8git.checks.secrets.masking import mask
from p8git.core.git.branches import Branches, fork_points, protected
from p8git.core.git.history import merge_heads
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk, Tree
from p8git.core.law.law import Law
from p8git.core.text import counted, printable
from p8git.judge import modes
from p8git.judge.force import law_at_head


@click.command()
@click.option(
    "--driver",
    nargs=3,
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    metavar="BASE OURS THEIRS",
    help="Act as git's merge driver on these files.",
)
def resolve(driver: tuple[str, str, str] | None) -> None:
    """Turn a conflict, or a chain that was edited by hand, into one valid chain.

    Published entries stay as they are. The others follow them, renumbered and sealed again.
    """
    if driver:
        _drive(*driver)
        return
    with Repo() as repo:
        law = law_at_head(repo)
        merged, changed = repair.resolve(repo, law, _standing(repo))
        _report(repo, law, merged)
    size = counted(len(merged.chain.entries), "decision")
    print(f"Resolved the chain: {size}." if changed else "Nothing to resolve.")


@click.command()
def restore() -> None:
    """After a revert: put the removed entries back, and append one that supersedes them."""
    with Repo() as repo:
        law = law_at_head(repo)
        merged, restored, successor = repair.restore(repo, law, _standing(repo))
        _report(repo, law, merged)
        lines = [f"Put back {entry.id}: {entry.title}" for entry in restored]
        lines += [f"Added {successor.id}: {successor.title}"] if successor else []
        for line in lines or ["Nothing to restore: no entry is missing."]:
            print(printable(mask(line, law)))


def _standing(repo: Repo) -> repair.Standing:
    fork, tips = modes.fork(repo, Disk(repo.root))
    branches = Branches(repo)
    default = branches.default()
    names = modes.protected_names(repo, default, Tree(repo, fork))
    forks = fork_points(repo, [repo.head, *merge_heads(repo)], tips) if repo.head else []
    local = list(protected(branches.local, names).values())
    return repair.Standing(branches.tips(default), tips, forks, local)


def _drive(base: str, ours: str, theirs: str) -> None:
    """Git takes `ours` as it is left, so a failure must leave both sides in it."""
    with Repo() as repo:
        try:
            law = law_at_head(repo)
            merged = repair.drive(repo, law, _standing(repo), base, ours, theirs)
        except BaseException:
            labels = ("-L", "ours", "-L", "base", "-L", "theirs")
            repo.run("merge-file", *labels, ours, base, theirs, ok=tuple(range(128)))
            raise
        _report(repo, law, merged, theirs)


def _report(repo: Repo, law: Law, merged: Merged, theirs: str | None = None) -> None:
    """With `theirs`, p8 is git's driver, and speaks on standard error among git's own lines."""
    lines = [f"{old} is now {entry.id}: {entry.title}" for old, entry in merged.renumbered]
    lines += merged.remarks
    if citing := repair.files_citing(repo, law, [old for old, _ in merged.renumbered], theirs):
        lines.append("These files cite an id that changed. Check which decision each one means:")
        lines += [f"  {path}" for path in citing]
    for line in lines:
        click.echo(printable(mask(f"p8: {line}" if theirs else line, law)), err=bool(theirs))
