"""What a new version of the law loses of the team's rules.

A rule is kept if some rule, under any name and in any file, can be shown to forbid all that it
did. What cannot be shown, such as that a rewritten pattern is as wide, counts as lost.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from p8git.checks.team import globs, rulebook
from p8git.checks.team.reach import lost_path
from p8git.checks.team.rule import TeamRule
from p8git.core.git.snapshot import Snapshot
from p8git.core.law.config import CONFIG_PATH, Config
from p8git.core.law.paths import folder_of
from p8git.core.settings.document import Location, as_list

_STRENGTH = ("off", "note", "warning", "error")
_LIMITS = ("lines", "bytes", "diff_lines")


class Side(NamedTuple):
    """One version of the law."""

    files: Snapshot
    config: Config

    def rules(self, folders: Sequence[str]) -> list[TeamRule]:
        return [*rulebook.of_root(self.config), *rulebook.readable_rules(self.files, folders)]

    @property
    def severities(self) -> dict[str, Any]:
        return {key: value for key, value in self.config["rules"].items() if key[:5] == "team/"}


def losses(old: Side, new: Side, paths: Sequence[str]) -> Iterator[tuple[str, str, Location]]:
    """The file, the loss and its place. `paths` take in every law file that differs."""
    if old.severities != new.severities:  # the root's `rules:` reaches into every folder
        paths = [*paths, *old.files.files()]
    folders = list(dict.fromkeys(filter(None, map(folder_of, paths))))
    after = new.rules(folders)
    for rule in old.rules(folders):
        if rule.severity(old.config) == "off" or rulebook.is_broken(new.files, rule.folder):
            continue  # `law/invalid` blocks a broken file
        if any(not any(_lost(rule, other, old, new)) for other in after):
            continue
        if _moved_with_its_folder(rule, after, old, new):
            continue
        heir = next((r for r in after if (r.name, r.folder) == (rule.name, rule.folder)), None)
        where = ("team", rule.name)
        if heir is None:
            yield rule.file, f"the rule {rule.id} was removed", ()
            continue
        for location, what in _lost(rule, heir, old, new):
            if location == ("severity",) and old.severities != new.severities:
                yield CONFIG_PATH, f"the rule {rule.id} {what}", ("rules",)
            else:
                yield rule.file, f"the rule {rule.id} {what}", (*where, *location)


def _moved_with_its_folder(rule: TeamRule, after: Sequence[TeamRule], old: Side, new: Side) -> bool:
    twins = (other._replace(folder=rule.folder) for other in after if other.folder)
    is_kept = rule.folder and any(not any(_lost(rule, twin, old, new)) for twin in twins)
    return bool(is_kept) and not new.files.files(rule.folder)


def _lost(rule: TeamRule, other: TeamRule, old: Side, new: Side) -> Iterator[tuple[Location, str]]:
    """The cheap comparisons come first, since most callers stop at one."""
    if other.kind != rule.kind:
        yield ("forbid",), f"forbids `{other.kind}` in place of `{rule.kind}`"
    elif what := _lost_from_forbid(rule, other):
        yield ("forbid", rule.kind), what
    if other.grammars and not (rule.grammars and set(rule.grammars) <= set(other.grammars)):
        yield ("forbid", "language"), "reads fewer languages"
    was, now = rule.severity(old.config), other.severity(new.config)
    if _STRENGTH.index(now) < _STRENGTH.index(was):
        yield ("severity",), f"went from {was} to {now}"
    if other.waivable and not rule.waivable:
        yield ("waivable",), "became waivable"
    for key in other.unless:
        if key not in rule.unless:
            yield ("unless", key), f"has a new excuse, `{key}`"
        elif not _excuses_no_more(key, rule, other):
            yield ("unless", key), f"has a changed excuse, `{key}`"
    if path := lost_path(rule.paths, other.paths):
        yield ("paths",), f"no longer binds a path such as {path}"


def _lost_from_forbid(rule: TeamRule, other: TeamRule) -> str | None:
    old, new = rule.forbidden, other.forbidden
    if rule.kind in _LIMITS:
        return f"allows {new:,} {rule.kind}, up from {old:,}" if new > old else None
    if rule.kind in ("text", "removed"):
        return None if _has_more_branches(old, new) else "has a changed pattern"
    if rule.kind == "code":
        return None if _has_more_choices(old, new) else "has a changed pattern"
    lost = [name for name in as_list(old) if not any(_covers(rule, n, name) for n in as_list(new))]
    return f"no longer forbids {', '.join(lost)}" if lost else None


def _covers(rule: TeamRule, wide: str, name: str) -> bool:
    if rule.kind not in ("import", "dependency") or re.search(r"[?\[]", wide):
        return wide == name
    below = (f"{wide}{separator}*" for separator in (".", "/", "::") if rule.kind == "import")
    return any(fnmatchcase(name, pattern) for pattern in (wide, *below))


def _has_more_branches(old: str, new: str) -> bool:
    """Whether `new` is `old|...`, with no flag that could change what `old` means."""
    return old == new or (new.startswith(f"{old}|") and "(?" not in new[len(old) :])


def _has_more_choices(old: Any, new: Any) -> bool:
    """Whether two ast-grep rules differ only in that the new one's `any` lists more."""

    def split(code: Any) -> tuple[list[Any], Any]:
        body: Any = {"pattern": code} if isinstance(code, str) else code
        rest = {key: value for key, value in body.items() if key != "any"}
        return (body["any"], rest) if "any" in body else ([body], {})

    (had, old_rest), (has, new_rest) = split(old), split(new)
    return old_rest == new_rest and all(choice in has for choice in had)


def _excuses_no_more(key: str, rule: TeamRule, other: TeamRule) -> bool:
    old, new = as_list(rule.unless[key]), as_list(other.unless[key])
    if key != "changed":
        return set(new) <= set(old)
    if rule.folder != other.folder and any("{dir}" in pattern for pattern in (*old, *new)):
        return False
    rooted = globs.from_root(other.folder, new), globs.from_root(rule.folder, old)
    return lost_path(*rooted) is None
