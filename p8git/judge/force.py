"""Which law is in force: the one that a change started under, never its own."""

from typing import TYPE_CHECKING

from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk, Snapshot, Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law, last_valid
from p8git.core.problems import InvalidFile
from p8git.judge.catalogue import VOCABULARY

if TYPE_CHECKING:
    from p8git.core.git.change import Change


def law_in_force(change: "Change") -> Law:
    try:
        config = VOCABULARY.read(change.law)
    except InvalidFile as error:
        snapshot, config = last_valid(change, error, VOCABULARY.read)
        return Law(VOCABULARY, change.law, config, f"last valid {_origin(snapshot)}", change)
    if config is None and (own := VOCABULARY.read(change.head)):
        return Law(VOCABULARY, change.head, own, f"the change's own {CONFIG_PATH}")
    return Law(VOCABULARY, change.law, config, _origin(change.law), change)


def law_at_head(repo: Repo) -> Law:
    """The law for live work. Editing it on disk gains nothing, once it is committed."""
    head = Tree(repo, repo.head)
    if config := VOCABULARY.read(head):
        return Law(VOCABULARY, head, config, _origin(head))
    on_disk = law_on_disk(repo.root)
    return on_disk if on_disk.adopted or not repo.head else default_law(head)


def law_on_disk(root: str) -> Law:
    disk = Disk(root)
    return Law(VOCABULARY, disk, VOCABULARY.read(disk), _origin(disk))


def default_law(snapshot: Snapshot) -> Law:
    return Law(VOCABULARY, snapshot, None, "")


def _origin(snapshot: Snapshot) -> str:
    return (
        f"{CONFIG_PATH} at {snapshot.commit[:8]}" if snapshot.commit else f"{CONFIG_PATH} on disk"
    )
