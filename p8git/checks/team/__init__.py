"""The team check: a team's own rules, from `team:` in `.p8.yaml`, enforced on the change."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from p8git.core.findings import Evidence, Outcome
from p8git.core.git.snapshot import Snapshot
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.law.paths import folder_of

if TYPE_CHECKING:
    from p8git.core.git.change import Change


def run(change: "Change", law: Law, evidence: Evidence) -> Outcome:
    folders = folders_with_law(law.snapshot, (file.path for file in change.files))
    edits_a_law = any(folder_of(file.path) for file in change.files)
    if not (law.config["team"] or folders or edits_a_law):
        return Outcome()
    from p8git.checks.team.breaches import outcome

    return outcome(change, law, evidence, folders)


def asks_for_approvals(change: "Change", law: Law) -> bool:
    """Whether somebody's approval could excuse a match in this change."""
    folders = folders_with_law(law.snapshot, (file.path for file in change.files))
    if not (law.config["team"] or folders):
        return False
    from p8git.checks.team import rulebook

    rules = (*rulebook.of_root(law.config), *rulebook.readable_rules(law.snapshot, folders))
    paths = [file.path for file in change.files]
    return any("approved" in rule.unless and rule.among(paths) for rule in rules)


def folders_with_law(snapshot: Snapshot, paths: Iterable[str]) -> list[str]:
    """The folders above `paths`, the root aside, that have a `.p8.yaml`."""
    folders: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    files = (f"{folder}/{CONFIG_PATH}" for folder in sorted(folders))
    return [folder for file in files if snapshot.blob(file) and (folder := folder_of(file))]
