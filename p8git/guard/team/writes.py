"""Rules about files, applied to edits that are still to be made."""

import os
from collections.abc import Iterator, Sequence

from p8git.checks.team.branch import is_on
from p8git.checks.team.edits import Edits
from p8git.checks.team.match import Match
from p8git.checks.team.matching import matches
from p8git.checks.team.rule import TeamRule
from p8git.checks.team.unsaved import blob_of
from p8git.checks.team.wording import finding
from p8git.core import lines
from p8git.core.findings import Evidence, Finding
from p8git.core.git.change import Change, FileChange
from p8git.core.git.diff import same_content
from p8git.core.git.ignored import is_ignored
from p8git.core.git.snapshot import Blob, Disk, Overlay, is_under
from p8git.core.law.config import CONFIG_PATH
from p8git.core.showing import location
from p8git.core.text import decode
from p8git.guard import rules as guard_rules
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.edits import Edit
from p8git.guard.paths import below, entry, real
from p8git.guard.team.answers import objection

# Any other excuse may come from the rest of the branch, so the answer has to wait for that.
_KNOWN_NOW = {"named", "contains", "branch"}
_SOMETHING = "\0 what a command writes"


def objections(
    context: Context, rules: Sequence[TeamRule], edits: Sequence[Edit], *, content: bool
) -> Iterator[Objection]:
    plan = _Plan(context, edits)
    for file in {rule.file for rule in rules} & plan.after.keys() - {CONFIG_PATH}:
        yield Objection(guard_rules.EDIT_LAW, f"This changes {file}, which holds the team's rules.")
    now = [rule for rule in rules if rule.unless.keys() <= _KNOWN_NOW and rule.kind != "diff_lines"]
    now = [rule for rule in now if content or rule.kind == "change"]
    if found := plan.breaches(now, plan.files()):
        for one in _on_the_branch(context, plan, found):
            yield from objection(one, location(one))


def _on_the_branch(
    context: Context, plan: "_Plan", found: Sequence[tuple[TeamRule, Match]]
) -> list[Finding]:
    """What a commit would still be blocked for: the branch may have added the file, or waive it."""
    repo, law = context.repo, context.law
    if repo is None:
        return [finding(*breach, law, Evidence(), None) for breach in found]
    from p8git.judge import modes, waivers

    whole = plan.on_top_of(modes.branch(repo))
    broken = list({id(rule): rule for rule, _ in found}.values())
    standing = {(r.id, m.path, m.identity) for r, m in plan.breaches(broken, whole.files)}
    ignored = {path for path in {m.path or "" for _, m in found} if is_ignored(repo, path)}
    findings = [
        finding(rule, match, law, Evidence(), None)
        for rule, match in found
        if (rule.id, match.path, match.identity) in standing
        and match.path not in ignored
        and not is_on(rule, repo.branch)
    ]
    return waivers.apply(findings, whole, law).findings


class _Plan:
    """The project's files as the edits would leave them."""

    def __init__(self, context: Context, edits: Sequence[Edit]) -> None:
        self._context = context
        self._disk = Disk(context.root)
        self.after: dict[str, Blob | None] = {}
        self._unknown: set[str] = set()
        self._before: dict[str, Blob | None] = {}
        self._head = Overlay(self._disk, self.after)
        for edit in edits:
            place = entry(edit.path) if edit.deleted else real(edit.path)
            if (path := below(place, context.root)) and not is_under(path, ".git"):
                self._apply(path, edit)

    def files(self) -> list[FileChange]:
        # A file that was deleted a moment ago is not new.
        committed = self._context.law.snapshot
        return _differing(
            FileChange(
                path, self._before.get(path) or self._disk.blob(path) or committed.blob(path), blob
            )
            for path, blob in self.after.items()
        )

    def on_top_of(self, change: Change) -> Change:
        others = [file for file in change.files if file.path not in self.after]
        own = (FileChange(p, change.base.blob(p), blob) for p, blob in self.after.items())
        head = Overlay(change.head, self.after)
        return change._replace(head=head, files=[*others, *_differing(own)])

    def breaches(
        self, rules: Sequence[TeamRule], files: Sequence[FileChange]
    ) -> list[tuple[TeamRule, Match]]:
        """Of a file whose content is unknown, only the kind of change can be judged."""
        edits = Edits(files, self._head, self._context.law.vocabulary)
        return [
            (rule, match)
            for rule in rules
            for match in matches(rule, edits)
            if match.path not in self._unknown
            or (rule.kind == "change" and "contains" not in rule.unless)
        ]

    def _apply(self, path: str, edit: Edit) -> None:
        if edit.deleted:
            self.after |= dict.fromkeys(self._under(path))
        elif edit.copy_of and (source := below(real(edit.copy_of), self._context.root)):
            for inner in self._under(source):
                target = path + inner.removeprefix(source)
                self.after[target] = self._head.blob(inner)
                self._unknown |= {target} if inner in self._unknown else set()
        elif not os.path.isdir(os.path.join(self._context.root, path)):
            text = self._edited(path, edit)
            self._unknown = self._unknown | {path} if text is None else self._unknown - {path}
            self.after[path] = blob_of(_SOMETHING if text is None else text)

    def _edited(self, path: str, edit: Edit) -> str | None:
        if edit.new is None or edit.old is None:
            return edit.new
        text = lines.text_of(self._head.blob(path))
        if text is None or path in self._unknown:
            return None
        old, new = (decode(part.encode(errors="replace")) for part in (edit.old, edit.new))
        if not old:
            return text + new
        if old in text:
            return text.replace(old, new, -1 if edit.everywhere else 1)
        # Some tools find the place although white space differs. The two parts still compare.
        had = self._before.get(path) or self._disk.blob(path)
        self._before[path] = blob_of(f"{lines.text_of(had)}\n{old}\n")
        return f"{text}\n{new}\n"

    def _under(self, path: str) -> list[str]:
        """The file, or those in the folder that git knows: node_modules may hold a million more."""
        if self._head.blob(path):
            return [path]
        known = [*self._context.law.snapshot.files(path), *self.after]
        return [inner for inner in known if is_under(inner, path) and self._head.blob(inner)]


def _differing(files: Iterator[FileChange]) -> list[FileChange]:
    return [file for file in files if not same_content(file.old, file.new)]
