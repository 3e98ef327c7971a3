"""Files and symbols that are said to be added, changed or removed."""

from p8git.catalogue import claims as rules
from p8git.claims.diff import Diff, names_in
from p8git.claims.files import Files
from p8git.claims.statements import Reading, Statement
from p8git.findings import Finding

_SAID = {"edited": "changed", "fixed": "changed", "renamed": "moved or renamed"}
_DONE = {"added": "adds it", "removed": "deletes it", "changed": "only edits it"}


def file_claim(statement: Statement, diff: Diff, files: Files) -> Finding | None:
    path = statement.reference.text
    evidence = _against_file(path, statement, diff, files)
    # "Remove x.log on exit" and "add x.log to .gitignore" change lines that name the file.
    if evidence is None or diff.writes_about(path):
        return None
    message = f"{path} is said to be {_said(statement)}, but {evidence}"
    return rules.FILE.finding(message, excerpt=statement.sentence.text)


def _against_file(path: str, statement: Statement, diff: Diff, files: Files) -> str | None:
    done = diff.statuses(path)
    if not done and (path.startswith(("/", "~", "..")) or files.is_ignored(path)):
        return None  # no diff would show it
    if not done:
        return "the diff does not touch it" if files.exists(path) else "there is no such file"
    if statement.action in ("added", "removed") and statement.action not in done:
        return f"the diff {_DONE[min(done)]}"
    if statement.action == "changed" and done == {"removed"}:
        return f"the diff {_DONE['removed']}"
    return None


def symbol_claim(statement: Statement, reading: Reading, diff: Diff) -> Finding | None:
    evidence = _against_symbol(statement, reading, diff)
    if evidence is None or not diff.readable:
        return None
    message = f"`{statement.reference.text}` is said to be {_said(statement)}, but {evidence}"
    return rules.SYMBOL.finding(message, excerpt=statement.sentence.text)


def _against_symbol(statement: Statement, reading: Reading, diff: Diff) -> str | None:
    name, action = _own_name(statement), statement.action
    if not name or (action == "fixed" and not statement.reference.marked):
        return None
    if action == "added" and name in diff.removed and name not in diff.after:
        return "the diff removes it"
    if action == "removed" and name in diff.added and name not in diff.before:
        return "the diff adds it"
    # One side of a renaming or replacement is enough: the other is often quoted from memory.
    sides = reading.statements if action in ("renamed", "fixed") else [statement]
    if any(diff.touches(_own_name(side)) for side in sides if side.reference.kind == "symbol"):
        return None
    if name not in diff.after:
        return "it is in none of the changed files"
    return None if action in ("renamed", "fixed") else "no changed line has it or lies within it"


def _own_name(statement: Statement) -> str:
    """The last part of `module.Class.method`."""
    return "".join(names_in(statement.reference.text)[-1:])


def _said(statement: Statement) -> str:
    return _SAID.get(statement.action or "", statement.action or "")
