"""Citations of paths and lines that do not exist."""

from collections.abc import Iterator, Sequence

from p8git.checks.claims import rules
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.files import Files
from p8git.checks.claims.kinds import looks_like_file
from p8git.checks.claims.references import LITERAL
from p8git.checks.claims.statements import Reading, Statement
from p8git.core.findings import Finding
from p8git.core.kinds import is_source
from p8git.core.prose.moods import GONE, SUPPOSED
from p8git.core.regexes import compiled
from p8git.core.text import counted

_USUAL_FOLDERS = ("src", "lib", "app", "docs", "test", "tests", "pkg", "cmd", "internal", "scripts")
_POINTS = r"\b(?:see|cf\.?|ran|(?:described|documented|explained) in):? (?:also )?$|[详参]?见 ?$"
_LOCATES = r"\b(?:is|was|lies|lives|found|bug|cause|error|logic) (?:in|at) $"
_SUPPOSED = rf"{SUPPOSED}|{LITERAL}'s $"  # or another project's


def missing_paths(readings: Sequence[Reading], diff: Diff, files: Files) -> Iterator[Finding]:
    statements = [statement for reading in readings for statement in reading.statements]
    # A path from a quoted session belongs to that session's project.
    quoted = {s.reference.text for s in statements if s.sentence.aside}
    for statement in statements:
        for path, line in _cited(statement):
            if not _is_citation(path, line, statement, files) or (path in quoted and not line):
                continue
            if files.exists(path):
                length = files.most_lines(path) if line else None
                if line and length is not None and line > length:
                    message = f"{path}:{line} is cited, but the file has {counted(length, 'line')}"
                    yield rules.PATH.finding(message, excerpt=statement.sentence.text)
            elif not (statement.action or _is_excused(path, diff, files)):
                message = f"{path} is cited, but there is no such file"
                yield rules.PATH.finding(message, excerpt=statement.sentence.text)


def _is_excused(path: str, diff: Diff, files: Files) -> bool:
    """Whether a missing path is loosely given, made by a program, or another project's."""
    inside = path.partition("/")[2]
    from_above = (
        "/" in inside and inside.split("/")[0] in files.top_folders and files.exists(inside)
    )
    is_loose = from_above or diff.has_path_like(path)
    return is_loose or diff.writes_about(path) or files.is_ignored(path) or files.is_foreign(path)


def _cited(statement: Statement) -> Iterator[tuple[str, int | None]]:
    reference = statement.reference
    if reference.kind == "file":
        in_words = compiled(r",? \(?(?:at |on )?lines? (\d{1,9})\b").match(statement.after)
        yield reference.text, int(in_words[1]) if in_words else reference.line
    elif statement.before.endswith("ran "):  # a command: its tests must be there to be run
        words = (word.partition("::")[0].removeprefix("./") for word in reference.text.split())
        yield from ((word, None) for word in words if "test" in word and looks_like_file(word))


def _is_citation(path: str, line: int | None, statement: Statement, files: Files) -> bool:
    """Whether the text offers a path as one that this repository has."""
    before = statement.before
    if statement.sentence.aside or path.startswith(("/", "~", "..")):
        return False
    pointed = compiled(_POINTS).search(before[-30:])
    if statement.mention and not pointed:
        return False
    if compiled(_SUPPOSED).search(before) or (
        not line and compiled(GONE).search(before + statement.after)
    ):
        return False
    *folders, name = path.split("/")
    if line or not {"foo", "path"}.isdisjoint(folders):  # as in "path/to/x.py"
        return bool(line)
    # Programs read and write data files, which need not be in the repository.
    if not (pointed or is_source(name) or name.endswith((".md", ".rst"))):
        return False
    if folders and (folders[0] in _USUAL_FOLDERS or folders[0] in files.top_folders):
        return True
    return bool(pointed or compiled(_LOCATES).search(before[-30:])) and not name.endswith(".h")
