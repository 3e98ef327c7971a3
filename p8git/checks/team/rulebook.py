"""The team rules of a law: the root's, and those that a `.p8.yaml` in a folder adds."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from p8git.checks.team import folders_with_law
from p8git.checks.team.rule import Plan, TeamRule
from p8git.checks.team.rules import IGNORED_FILE
from p8git.core import settings
from p8git.core.findings import Finding
from p8git.core.git.snapshot import Snapshot
from p8git.core.law import documents
from p8git.core.law.config import CONFIG_PATH, Config
from p8git.core.law.law import Law
from p8git.core.law.paths import folder_of
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import Location

_OWN_KEYS = ("version", "team")
_OF_A_FOLDER = Vocabulary({"team": "checks.team"})


class Folder(NamedTuple):
    """What a folder's `.p8.yaml` says."""

    rules: Sequence[TeamRule] = ()
    ignored: str | None = None  # why, if it is


def binding(law: Law, paths: Iterable[str]) -> list[TeamRule]:
    """The root's rules, and those of the folders above `paths`, less any that are off."""
    folders = folders_with_law(law.snapshot, paths)
    below = [rule for folder in folders for rule in read_folder(law.snapshot, folder).rules]
    return [rule for rule in (*of_root(law.config), *below) if rule.severity(law.config) != "off"]


def every(law: Law, paths: Iterable[str]) -> list[TeamRule]:
    """The rules of the root and of each sound `.p8.yaml` among `paths`, whether on or off."""
    folders = sorted(set(filter(None, map(folder_of, paths))))
    return [*of_root(law.config), *readable_rules(law.snapshot, folders)]


def of_file(snapshot: Snapshot, path: str, vocabulary: Vocabulary) -> Sequence[TeamRule]:
    """Raise InvalidFile if it is broken."""
    if folder := folder_of(path):
        return read_folder(snapshot, folder).rules
    config = vocabulary.read(snapshot)
    return of_root(config) if config else ()


def of_root(config: Config) -> list[TeamRule]:
    return planned(config["team"], "")


def planned(section: Mapping[str, Any], folder: str) -> list[TeamRule]:
    """The rules of a `team` section that has passed validation."""
    rules = [TeamRule(name, folder, spec) for name, spec in section.items()]
    if not rules:
        return []

    def plans() -> list[Plan]:
        from p8git.checks.team.planning import plan

        return list(map(plan, rules))

    key = json.dumps([rule.spec["forbid"] for rule in rules])
    kept = documents.remembered("team plans", key, plans, _OF_A_FOLDER)
    return [rule._replace(plan=Plan(*plan)) for rule, plan in zip(rules, kept, strict=True)]


def read_folder(snapshot: Snapshot, folder: str) -> Folder:
    """Raise InvalidFile if the file is meant to hold rules, and is broken."""
    path = f"{folder}/{CONFIG_PATH}"
    blob = snapshot.blob(path) if folder else None
    if blob is None:
        return Folder()
    try:
        text = documents.read_text(blob, path)
        keys = documents.remembered("keys", text, lambda: _keys(text, path), _OF_A_FOLDER)
    except InvalidFile as error:
        if re.search(r"(?m)^team *:", blob.text() or ""):
            raise
        return Folder(ignored=error.problems[0].message.removesuffix("."))
    if others := [key for key in keys if key not in _OWN_KEYS]:
        cause = f"it holds `{others[0]}`, and a folder's may hold only `version` and `team`"
        return Folder(ignored=cause)
    if "team" not in keys:
        return Folder()
    return Folder(planned(documents.load(text, path, "config", _OF_A_FOLDER)["team"], folder))


def readable_rules(snapshot: Snapshot, folders: Iterable[str]) -> list[TeamRule]:
    """The rules of those of `folders` whose file is not broken."""
    rules: list[TeamRule] = []
    for folder in folders:
        with suppress(InvalidFile):
            rules += read_folder(snapshot, folder).rules
    return rules


def is_broken(snapshot: Snapshot, folder: str) -> bool:
    try:
        read_folder(snapshot, folder)
    except InvalidFile:
        return True
    return False


def ignored(snapshot: Snapshot, folders: Iterable[str]) -> Iterator[Finding]:
    """A warning for each of `folders` whose file is not read."""
    for folder in folders:
        if not is_broken(snapshot, folder) and (cause := read_folder(snapshot, folder).ignored):
            path = f"{folder}/{CONFIG_PATH}"
            yield IGNORED_FILE.finding(f"{path} is ignored: {cause}.", path=path)


def line_of(rule: TeamRule, snapshot: Snapshot, location: Location = ()) -> int:
    return line_in(snapshot, rule.file, ("team", rule.name, *location))


def line_in(snapshot: Snapshot, path: str, location: Location) -> int:
    blob = snapshot.blob(path)
    with suppress(InvalidFile):
        return settings.read(path, (blob and blob.text()) or "").line(location)
    return 1


def _keys(text: str, path: str) -> list[str]:
    from p8git.core.settings import yamlfile

    data = yamlfile.parse(text, path).data
    return list(data) if isinstance(data, dict) else []
