"""Reading a failed run's output, for whether the failure shows less than it seems to."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from p8git.core.git.change import FileChange
from p8git.core.lines import text_of
from p8git.runs.gates.running import ending

# Runners' and compilers' words for tests that never started.
_NOT_LOADED = (
    r"errors? during collection|ERROR collecting|ImportError while loading conftest|_FailedTest"
    r"|Test suite failed to run|Failed Suites \d|does not provide an export named"
    r"|Named export .* not found|Exception during run|\berror (?:TS|CS)\d+"
    r"|\[(?:build|setup) failed\]|error: could not compile|COMPILATION ERROR|Compilation failed"
    r"|Compilation error|error occurred (?:while loading|outside of examples)|error: cannot find '"
    r"|implicit declaration of function|undefined reference to"
)
# Interpreters' words for a name that is not there. Only a name that the change brings counts.
_NO_SUCH_NAME = (
    r"(?:(?<!'NoneType' object )has no attribute|cannot import name|No module named"
    r"|Cannot find module|unexpected keyword argument|undefined (?:local variable or )?method"
    r"|uninitialized constant|Call to undefined \w+|cannot load such file --"
    r"|No such file or directory:|no such file or directory, \w+) ['\"`]?([\w./:\\-]+)"
    r"|([\w.]+)['\")]? (?:is not (?:defined|a function|a constructor)|not found)"
)
_LACKS_SOMETHING = (
    r"(?i:no such file|not found)|ENOENT|FileNotFound|No module named"
    r"|Cannot find (?:module|package)|cannot load such file|not a git repository"
)


_FIRST_FAILURE = (
    r"^(?:\s*not ok |--- FAIL|FAIL[: ]|E {3}|\s*[●✖✕×] |\s+1\) )|panicked at|AssertionError"
)
_SHOWN_LINES = 9


def gist(output: str) -> str:
    """The first failure and the last lines: some runners list their passes in between."""
    found = re.search(_FIRST_FAILURE, output, re.MULTILINE)
    start = output.rfind("\n", 0, found.end()) + 1 if found else len(output)
    lines = [line[:200] for line in output[start:].splitlines() if line.strip()]
    if len(lines) <= _SHOWN_LINES + 3:
        return ending(output)
    return ending("\n".join([*lines[:_SHOWN_LINES], "...", *lines[-2:]]))


def found_no_tests(output: str, tests: Sequence[str]) -> bool:
    """Whether the runner says so, or misses by name a file or folder of `tests`."""
    names = [re.escape(part.partition(".")[0]) for path in tests for part in path.split("/")]
    missed = rf"(?:{_LACKS_SOMETHING}|can't open|not importable).*\b(?:{'|'.join(names)})\b"
    return bool(re.search(rf"(?i:no tests? (?:ran|found|files? found))|{missed}", output))


def could_not_load(output: str, others: Sequence[FileChange]) -> bool:
    if re.search(_NOT_LOADED, output):
        return True
    missing = {word for names in re.findall(_NO_SUCH_NAME, output) for word in _last_words(names)}
    return bool(missing and missing & _new_names(others))


def _last_words(names: Iterable[str]) -> set[str]:
    """`tax` for `shop.tax`, `Shop::tax` and `../tax.js`."""
    last = re.split(r"[/:\\]", "".join(names))[-1]
    return {last, last.rpartition(".")[2]}


def _new_names(files: Sequence[FileChange]) -> set[str]:
    old, new = (
        {word for blob in side for word in re.findall(r"\w+", text_of(blob) or "")}
        for side in ([file.old for file in files], [file.new for file in files])
    )
    paths = [PurePosixPath(file.path) for file in files if not file.old]
    stems = {
        path.parent.name if path.stem in ("__init__", "index") else path.stem for path in paths
    }
    return (new - old) | stems | {path.name for path in paths}


def may_be_the_copy(output: str, tests: str, left_out: Iterable[str]) -> bool:
    """Whether a failure may come from something that the working tree has and a copy lacks."""
    names = (re.escape(path.rpartition("/")[2]) for path in left_out)
    named = [rf"""["'`/]{name}["'`/]|\b{name}/""" for name in names]
    return bool(re.search("|".join([_LACKS_SOMETHING, *named]), output)) or bool(
        re.search("|".join([r"""["']\.\./\.\./\.\./|\bgit\b""", *named]), tests)
    )
