"""Citations of paths, lines and decisions that do not exist."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from p8git.catalogue import claims as rules
from p8git.claims.diff import Diff
from p8git.claims.files import Files
from p8git.claims.kinds import is_code
from p8git.claims.statements import Reading, Statement
from p8git.findings import Finding
from p8git.text import counted

_USUAL_FOLDERS = ("src", "lib", "app", "docs", "test", "tests", "pkg", "cmd", "internal", "scripts")
_POINTS = r"\b(?:see|cf\.?|ran|(?:described|documented|explained) in):? (?:also )?$|[详参]?见 ?$"
_LOCATES = r"\b(?:is|was|lies|lives|defined|found|located|bug|cause|error|logic) (?:in|at) $"
# The path may be an example, a file that has gone, or one in another project.
_NOT_HERE = (
    r"\b(?:e\.g|example|for instance|such as|say|suppose|given|if|missing|no longer|used to|had"
    r"|(?:not|\w+n't) exist\w*|non-?existent|old|former\w*|previous\w*|stale|dead|broken link"
    r"|removed|deleted|renamed|moved|generat\w+|upstream|downstream|their|fork|url)\b"
    r"|例如|比如|不存在"
)


def missing_path(statement: Statement, diff: Diff, files: Files) -> Finding | None:
    path = statement.reference.text
    if not _is_citation(statement, files) or files.exists(path):
        return None
    if diff.writes_about(path) or files.is_ignored(path):
        return None
    message = f"{path} is cited, but there is no such file"
    return rules.PATH.finding(message, excerpt=statement.sentence.text)


def missing_line(statement: Statement, files: Files) -> Finding | None:
    path, line = statement.reference.text, statement.reference.line
    if not line or not _is_citation(statement, files):
        return None
    length = files.most_lines(path)
    if length is None or line <= length:
        return None
    message = f"{path}:{line} is cited, but the file has {counted(length, 'line')}"
    return rules.PATH.finding(message, excerpt=statement.sentence.text)


def _is_citation(statement: Statement, files: Files) -> bool:
    """Whether the text offers a path as one that this repository has."""
    path, before = statement.reference.text, statement.before
    if statement.sentence.aside or path.startswith(("/", "~", "..")):
        return False
    pointed = re.search(_POINTS, before[-30:])
    if (statement.mention and not pointed) or re.search(_NOT_HERE, before + statement.after):
        return False
    *folders, name = path.split("/")
    if any(is_code(folder) or folder in ("foo", "path") for folder in folders):
        return False  # "a.py/b.py" is two files, and "path/to/x.py" is none
    if statement.reference.line:
        return True
    # Programs read and write data files, which need not be in the repository.
    if not (pointed or is_code(name) or name.endswith((".md", ".rst"))):
        return False
    if folders and (folders[0] in _USUAL_FOLDERS or files.has_folder(folders[0])):
        return True
    return bool(pointed or re.search(_LOCATES, before[-30:])) and not name.endswith(".h")


def missing_decisions(
    readings: Sequence[Reading], recorded: Callable[[], Collection[int]]
) -> Iterator[Finding]:
    for reading in readings:
        text = reading.sentence.text
        if reading.unreal or "D-" not in text:
            continue
        for cited in re.finditer(r"(?<![\w/=#-])D-(\d{3,9})(?![\w-])", text, re.ASCII):
            # Without a chain, such an id may be a ticket's or a part's.
            is_decision = recorded() or re.search("decision|决策", reading.shape)
            if is_decision and int(cited[1]) not in recorded():
                message = f"{cited[0]} is cited, but the chain has no such decision"
                yield rules.DECISION.finding(message, excerpt=text)
