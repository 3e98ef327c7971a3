"""Files and symbols that are said to be added, changed or removed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from p8git.checks.claims import rules
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.files import Files
from p8git.checks.claims.kinds import bare_name, is_data, looks_like_file
from p8git.checks.claims.references import FILE, SYMBOL
from p8git.checks.claims.spelling import names_in, stems_in
from p8git.checks.claims.statements import Reading, Statement
from p8git.core.findings import Finding
from p8git.core.regexes import compiled

_SAID = {"edited": "changed", "fixed": "changed", "renamed": "moved or renamed"}
_PUT_TO_USE = rf"(?: \w+)? (?:to|in|for) (?!(?:the )?{FILE})| (?:fields|tests|methods)\b"
_PARTS = r" (?:helper|function|method|field|type|constant|test)s\b"
_SCOPE = r"\W*\w+\(([^()]{1,200})\)!?: |\[([^\[\]]{1,200})\] |(?:\w+: )?([^\s:]{1,200}): "
_CONFINED = (
    r"(?:^\W*scope\W+|\b(?:changes?|diff|fix|pr|this)(?: is| are) (?:limited|confined|scoped) to "
    r"|\b(?:only (?:touch|chang|affect|modifi)e?[sd]|(?:touch|chang|affect|modifi)e?[sd] only) )"
    rf"(?:{FILE}(?:,? and|,) )*$"
)
_DONE = {"added": "adds it", "removed": "deletes it", "changed": "only edits it"}


def false_claims(readings: Sequence[Reading], diff: Diff, files: Files) -> Iterator[Finding | None]:
    for reading in readings:
        for statement in reading.statements:
            if statement.action and statement.reference.kind == "file":
                yield _file_claim(statement, diff, files)
            elif statement.action and statement.reference.kind == "symbol":
                yield _symbol_claim(statement, reading, diff)


def untouched_scopes(readings: Sequence[Reading], diff: Diff, files: Files) -> Iterator[Finding]:
    """Files that a text gives as its scope: `fix(pager.py):`, or "limited to pager.py"."""
    if not readings or not diff.files:
        return
    title = readings[0].sentence.text
    label = compiled(_SCOPE).match(title)
    scopes = (
        [(name.strip(" `"), title) for name in "".join(label.groups("")).split(",")]
        if label
        else []
    )
    for statement in (s for reading in readings if not reading.unreal for s in reading.statements):
        is_confined = compiled(_CONFINED).search(statement.before)
        if is_confined and re.match(r"\W*$|,? and ", statement.after):
            scopes.append((statement.reference.text, statement.sentence.text))
    claimed = {s.reference.text for reading in readings for s in reading.statements if s.action}
    # A bare word names a part of the project, which no path need spell.
    for path, text in (pair for pair in scopes if "/" in pair[0] or looks_like_file(pair[0])):
        is_path = files.exists(path) if looks_like_file(path) else files.has_under(path)
        if is_path and path not in claimed and not _is_near(path, diff):
            message = f"{path} is given as the scope, but the diff does not touch it"
            yield rules.FILE.finding(message, excerpt=text)


def _is_near(path: str, diff: Diff) -> bool:
    """Whether the diff has the path, names it, or has its tests, its page or its template."""
    stem = bare_name(path.rstrip("/")).lower()
    is_kin = any(stem in file.path.lower() for file in diff.files)
    return is_kin or bool(diff.named(path)) or diff.writes_about(path)


def _file_claim(statement: Statement, diff: Diff, files: Files) -> Finding | None:
    path = statement.reference.text
    evidence = _against_file(path, statement, diff, files)
    # "Remove x.log on exit" and "add x.log to .gitignore" change lines that name the file.
    if evidence is None or diff.writes_about(path):
        return None
    message = f"{path} is said to be {_said(statement)}, but {evidence}"
    return rules.FILE.finding(message, excerpt=statement.sentence.text)


def _against_file(path: str, statement: Statement, diff: Diff, files: Files) -> str | None:
    if statement.action == "removed" and compiled(rf" from [\d{SYMBOL}]").match(statement.after):
        return None  # from a list, or from one size to another
    done = diff.statuses(path)
    if not done:
        return _against_untouched(path, statement, diff, files)
    if statement.reference.is_part or compiled(_PARTS).match(statement.after):
        return None
    if statement.action in ("added", "removed") and statement.action not in done:
        return f"the diff {_DONE[min(done)]}"
    if statement.action == "changed" and done == {"removed"}:
        return f"the diff {_DONE['removed']}"
    return None


def _against_untouched(path: str, statement: Statement, diff: Diff, files: Files) -> str | None:
    if path.startswith(("/", "~", "..")) or files.is_ignored(path):
        return None  # no diff would show it
    if files.exists(path):
        return "the diff does not touch it"
    is_bare = "/" not in path
    is_label = is_bare and not statement.before  # as in "Chart.js: update the colours"
    # "Add a key to settings.json" changes the program that reads its users' files.
    is_users = is_bare and is_data(path) and not statement.reference.marked
    if is_label or (is_users and statement.action == "edited") or diff.has_path_like(path):
        return None
    return "there is no such file"


def _symbol_claim(statement: Statement, reading: Reading, diff: Diff) -> Finding | None:
    evidence = _against_symbol(statement, reading, diff)
    if evidence is None or not diff.readable:
        return None
    message = f"`{statement.reference.text}` is said to be {_said(statement)}, but {evidence}"
    return rules.SYMBOL.finding(message, excerpt=statement.sentence.text)


def _against_symbol(statement: Statement, reading: Reading, diff: Diff) -> str | None:
    name, action = _own_name(statement), statement.action
    marked = statement.reference.marked
    if not re.search("[a-z_]" if marked else "[a-z]", name):  # a product or a setting, as JDK11 is
        return None
    if compiled(r"(?i:xxx)|[a-z]X[A-Z][a-z]").search(name):  # it stands for several
        return None
    if action in ("added", "removed") and not statement.after.startswith(" from"):
        is_excused = _needs_no_new_name(name, statement, diff)
        return None if is_excused else _against_coming_or_going(name, action, diff)
    is_symptom = re.match(r" \w+ing\b", statement.after)  # as in "fix `sync` hanging"
    if action == "fixed" and (is_symptom or not (marked and "fix" in statement.before[-20:])):
        return None
    if action == "renamed" and (evidence := _against_renaming(statement, reading, diff)):
        return evidence
    # One side of a move is enough: the other is often quoted from memory.
    sides = reading.statements if action == "renamed" else [statement]
    if any(diff.touches(_own_name(side)) for side in sides if side.reference.kind == "symbol"):
        return None
    if name in diff.after:
        # Outside code, as in a lock file, a name does not head the lines that belong to it.
        is_false = action == "changed" and marked and diff.has_code
        return "no changed line has it or lies within it" if is_false else None
    return None if diff.enclosing.has_one_like(name) else _unless_misquoted(name, diff)


def _against_renaming(old: Statement, reading: Reading, diff: Diff) -> str | None:
    """In "rename `a` to `b`", `b` must come or `a` must go."""
    is_old_name = compiled(r"renam\w+ (?:the )?$").search(old.before)
    if not is_old_name or not old.after.startswith(f" to {SYMBOL}"):
        return None
    new = _own_name(reading.statements[reading.statements.index(old) + 1])
    comes = new in diff.after or new in diff.paths or not _unless_misquoted(new, diff)
    stays = _own_name(old) in diff.after
    return f"it is still there, and `{new}` is not" if stays and not comes else None


def _needs_no_new_name(name: str, statement: Statement, diff: Diff) -> bool:
    """One can implement a stub, or add to a list something that was there all along."""
    if "implement" in statement.before[-40:] and diff.touches(name):
        return True
    stays = name in diff.before and name in diff.after
    is_beside_an_edit = name in diff.nearby or name in diff.enclosing
    return stays and is_beside_an_edit and bool(compiled(_PUT_TO_USE).match(statement.after))


def _against_coming_or_going(name: str, action: str, diff: Diff) -> str | None:
    if name in diff.paths or name in (diff.added if action == "added" else diff.removed):
        return None
    if name in diff.before and name in diff.after:
        return "it was there already" if action == "added" else "it is still there"
    if name in diff.before:
        return "the diff removes it"
    return "the diff adds it" if name in diff.after else _unless_misquoted(name, diff)


def _unless_misquoted(name: str, diff: Diff) -> str | None:
    """A long name that is mostly on the changed lines is a slip, not an invention."""
    pairs = list(pairwise(stems_in(name)))
    is_close = 2 * sum(pair in diff.pairs for pair in pairs) > len(pairs) > 1
    is_close = is_close or diff.added.has_one_like(name) or diff.removed.has_one_like(name)
    return None if is_close else "it is in none of the changed files"


def _own_name(statement: Statement) -> str:
    """The last part of `module.Class.method`."""
    return "".join(names_in(statement.reference.text)[-1:])


def _said(statement: Statement) -> str:
    return _SAID.get(statement.action or "", statement.action or "")
