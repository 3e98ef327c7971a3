"""p8 baseline"""

import os

import click

from p8git.checks.secrets.accepting import current_entries
from p8git.checks.secrets.baseline import MERGE_ATTRIBUTE, read_baseline, render_baseline
from p8git.checks.secrets.filetypes import BASELINE_PATH
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk
from p8git.core.git.worktree import require_checked_out
from p8git.core.law.config import CONFIG_PATH
from p8git.core.text import MAX_TEXT_BYTES, counted, printable
from p8git.judge import modes
from p8git.judge.force import law_on_disk
from p8git.surfaces.cli.options import progress

_ATTRIBUTES = ".p8/.gitattributes"


@click.command("baseline")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--history", is_flag=True, help="Also accept what only old commits hold.")
@click.option("--reason", default="", metavar="TEXT", help="Why, stored with each new entry.")
@click.option("--prune", is_flag=True, help="Accept nothing; drop entries that match nothing.")
def command(paths: tuple[str, ...], history: bool, reason: str, prune: bool) -> int:
    """Accept today's secret findings, in .p8/baseline.yaml.

    It covers tracked files, and this branch's commits and uncommitted work. With PATH, it accepts
    only the findings in those files and folders. Rotate a real secret before you accept it.
    """
    if prune and paths:
        raise click.UsageError("--prune takes no PATH.")
    with Repo() as repo:
        repo.require_worktree()
        for path in (CONFIG_PATH, BASELINE_PATH, _ATTRIBUTES):
            require_checked_out(repo, path)
        law = law_on_disk(repo.root)
        old = read_baseline(Disk(repo.root))
        changes = [modes.everything(repo), modes.branch(repo)]
        if history or prune:
            changes.append(modes.past(repo, progress))
        wanted = [os.path.relpath(path, repo.root).replace(os.sep, "/") for path in paths]
        found = current_entries(changes, law, [] if "." in wanted else wanted, old, reason)

    added = [] if prune else [entry for digest, entry in found.items() if digest not in old]
    written = [BASELINE_PATH]
    kept = [entry for entry in old.values() if not prune or entry.fingerprint in found]
    if added or len(kept) < len(old):
        data = render_baseline([*kept, *added], _text(repo.root, BASELINE_PATH)).encode()
        if len(data) > MAX_TEXT_BYTES:
            raise CannotJudge(
                f"{BASELINE_PATH} would be over the limit of 1 MB. "
                "List generated files under `secrets.exclude` in .p8.yaml instead."
            )
        write_atomically(os.path.join(repo.root, BASELINE_PATH), data)
        if _merge_by_union(repo.root):
            written.append(_ATTRIBUTES)
    for entry in added:
        print(printable(f"accepted {entry.rule} in {entry.path or 'a commit message'}"))
    if prune:
        print(f"p8: dropped {len(old) - len(kept)} of {len(old)} from {BASELINE_PATH}")
    elif added:
        print(f"p8: accepted {counted(len(added), 'finding')}. Run `git add {' '.join(written)}`.")
    else:
        print("p8: nothing new to accept")
    return 0


def _merge_by_union(root: str) -> bool:
    """Let two branches' additions merge without a conflict. Return whether that was new."""
    lines = _text(root, _ATTRIBUTES).splitlines()
    if any("baseline.yaml" in line for line in lines):
        return False
    write_atomically(f"{root}/{_ATTRIBUTES}", "\n".join([*lines, MERGE_ATTRIBUTE, ""]).encode())
    return True


def _text(root: str, path: str) -> str:
    blob = Disk(root).blob(path)
    return (blob and blob.text()) or ""
