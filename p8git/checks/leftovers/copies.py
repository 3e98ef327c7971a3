"""New blocks of code that repeat what the repository keeps, or each other."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from p8git.checks.leftovers import places
from p8git.checks.leftovers.rules import COPY
from p8git.checks.leftovers.work import Work, is_generated, is_own, is_product
from p8git.core import kinds
from p8git.core.findings import Finding, Skipped
from p8git.core.git.present import read_present
from p8git.core.git.snapshot import FOLDER, Blob
from p8git.core.lines import MAX_FILE_BYTES, beyond, text_of

LEAST_LINES = 8  # substantial ones, that are the same in both
_LEAST_WITHIN = 12  # where both are new and in one file, so that their author has seen both
_LEAST_ACROSS = 16  # between two packages, where sharing takes a new dependency
_LEAST_IN_A_FUNCTION = 3  # on average; shorter ones only meet an interface
_MOST_SKIPPED = 2  # lines in a row that differ, as where a name was changed
_MOST_PLACES = 8  # a line that one file has more often is an idiom
# The search widens from the changed file's folder until it has met this many files or folders.
_REACH = 600
_MOST_SEARCHES = 200
# A statement calls, assigns or branches. Comments, signatures, data and markup do not.
_STATEMENT = re.compile(
    r"(?:if|for|while|return|raise|throw|unless|match|switch|await)\b.*[^\w\s,.]"
    r"|[\w$@*(][^\"'#/]*?(?:[\w)>\]!]\(|[^=!<>]=[^=>])"
)
_DECLARATION = re.compile(
    r"(?:import|from|use|using|case|override|(?:async )?def|fun|func|(?:pub )?fn|public|private"
    r"|protected|Copyright|Licensed)\b|[@*]\w* |assert|[A-Z_\d]+ ?="
    r"|\w+\??(?:: .*| ?=[^(]*),$|(?:local|const) \w+ = (?:[\w.]+|require\b.*);?$"
    r"""|[\w:@-]+=(?:".*"|\{.*\})[ /]*>?$"""  # a tag's attribute
    r"|.*\)\.$|(?:async |static )*\w+\(.*\): .* \{$"  # a link of a chain; a method's signature
)
_ALTERNATIVES = (
    r"(?i)migrat|alembic/|[a-z]v\d\.|(?<=\w)(?<!common)main/"
    r"|(?:^|[/_.-])(?:v\d+|linux|darwin|macos|win(?:dows|32)?|unix|\w*bsd|android|ios"
    r"|wasm|js|jvm|native|legacy|compat)(?:main)?[/_.-](?!$)"
)
_FUNCTION = re.compile(
    r"(?m)^\s*(?:(?:export|async|static|override|pub\S*) )*"
    r"(?:(?:def|fun|func|function|fn) |(?:public|private|protected) [^=;\n]*\()"
)
_WAITS = re.compile(r"\b(?:await|async)\b")
_DEPRECATION = r"(?i)@deprecated|\[(?:deprecated|obsolete)|// deprecated:|DeprecationWarning"
_WITHOUT_FUNCTIONS = (".sql", ".css", ".scss", ".less", ".html")
_known: dict[str, frozenset[int]] = {}  # the lines of each blob, which a replay meets again


class _Copy(NamedTuple):
    size: int
    first: int
    last: int
    source: str
    at: int
    until: int


def find(work: Work) -> Iterator[Finding]:
    # Qt keeps its translations, which are XML, in files that end as TypeScript's do.
    texts = {p: text for p, text in work.product() if _is_original(p) and text[:5] != "<?xml"}
    holders = defaultdict(list)  # the changed files that have each new line, once for each time
    gained = {}
    # A file that is put into another language repeats what it repeated before.
    gone = {file.path.rpartition(".")[0] for file in work.files if not file.new}
    for path in () if work.change.merged else texts:
        if path.rpartition(".")[0] in gone:
            continue
        gained[path] = [ln for ln in map(str.strip, work.gained(path)) if _does_something(ln)]
        for line in gained[path]:
            holders[line].append(path)
    grown = [p for p, lines in gained.items() if len(lines) >= LEAST_LINES and _grows(work, p)]
    for number, path in enumerate(grown):
        if number == _MOST_SEARCHES and work.base.commit:
            reason = (
                f"this and {len(grown) - number - 1} more: searched for copies in the change only"
            )
            work.skipped.append(Skipped(path, reason))
        older = dict(_older(work, path, gained[path])) if number < _MOST_SEARCHES else {}
        kin = (t for t in _twins(path, gained[path], holders) if _ending(t) == _ending(path))
        twins = {twin: texts[twin] for twin in kin}
        if finding := _longest(work, path, older, twins):
            yield finding


def _grows(work: Work, path: str) -> bool:
    """Code that is only reworded or laid out anew repeats what it repeated before."""
    comparison = work.lines.of(path)
    old, new = (
        (len("".join(t.split())) for t in (comparison.old, comparison.new))
        if comparison
        else (0, 0)
    )
    return 3 * (new - old) > len("".join("".join(work.gained(path)).split()))


def _longest(work: Work, path: str, older: dict[str, str], twins: dict[str, str]) -> Finding | None:
    if not older and not twins:
        return None
    numbers = work.new(path, lambda line: _does_something(line.strip()))
    new = [(number, line.strip()) for number, line in numbers.items()]
    text, sources = work.texts[path], older | twins
    found = (copy for source in sources.items() for copy in _copies(new, *source))
    for copy in sorted(found, reverse=True):
        is_itself = copy.source == path and copy.first <= copy.at <= copy.last
        if is_itself or (copy.source == path and path not in older and copy.size < _LEAST_WITHIN):
            continue
        if _is_mirrored(work, path, copy.source) or _is_succeeded(work, path, copy.source):
            continue
        if not _can_be_shared(copy, text, sources[copy.source]):
            continue
        if copy.size < _LEAST_ACROSS and _package(work, path) != _package(work, copy.source):
            continue
        if not places.is_test_code(places.around(path, text, places.start_of(text, copy.first))):
            where = "this file" if copy.source == path else copy.source
            message = f"lines {copy.first} to {copy.last} repeat {where} from line {copy.at}"
            return COPY.finding(message, path=path, line=copy.first, excerpt=numbers[copy.first])
    return None


def _can_be_shared(copy: _Copy, text: str, source: str) -> bool:
    """No function can serve for both a blocking and an async form, or for a row of methods."""
    ours = "\n".join(text.split("\n")[copy.first - 1 : copy.last])
    theirs = "\n".join(source.split("\n")[copy.at - 1 : copy.until])
    fewer, more = sorted(len(_WAITS.findall(block)) for block in (ours, theirs))
    is_twin = not fewer and more > 1
    return not is_twin and copy.size >= _LEAST_IN_A_FUNCTION * len(_FUNCTION.findall(ours))


def _is_succeeded(work: Work, path: str, source: str) -> bool:
    """Whether the change deprecates the original, which makes the copy a move in two steps."""
    is_changed = source != path and source in work.texts
    return is_changed and any(re.search(_DEPRECATION, line) for line in work.gained(source))


def _is_mirrored(work: Work, path: str, source: str) -> bool:
    """Whether the project keeps this file twice on purpose: in a series, or in two trees."""
    (folder, _, name), (other, _, namesake) = path.rpartition("/"), source.rpartition("/")
    if name != namesake and re.sub(r"\d", "", path) == re.sub(r"\d", "", source):
        return True  # the steps of a tutorial, or one for each version of something
    if path == source or name.partition(".")[0] != namesake.partition(".")[0]:
        return False
    names = work.base.folder(folder).keys()
    return folder == other or 2 * len(names & work.base.folder(other)) > max(len(names), 4)


def _package(work: Work, path: str) -> str:
    """The nearest folder above a file that has a manifest."""
    folder = path.rpartition("/")[0]
    is_top = not folder or any(map(kinds.is_manifest, work.base.folder(folder)))
    return folder if is_top else _package(work, folder)


def _twins(path: str, lines: list[str], holders: dict[str, list[str]]) -> list[str]:
    """The changed files that gain many of the same lines."""
    telling = (holders[line] for line in set(lines) if len(holders[line]) <= _MOST_PLACES)
    shared = Counter(other for paths in telling for other in beyond(paths, [path]))
    return [other for other, count in shared.most_common(_MOST_PLACES) if count >= LEAST_LINES]


def _does_something(line: str) -> bool:
    return 10 < len(line) < 300 and bool(_STATEMENT.match(line)) and not _DECLARATION.match(line)


def _older(work: Work, path: str, lines: list[str]) -> Iterator[tuple[str, str]]:
    """The present text of each file, nearest first, that had enough of these lines already."""
    wanted = {hash(line.encode(errors="replace")) for line in lines}
    nearby = dict(_nearby(work, path))
    moved_to = {old: new for new, old in work.lines.renames.items()}
    if len(_known) > 10 * _REACH:
        _known.clear()
    _learn(work, {blob.id: source for source, blob in nearby.items() if blob.id not in _known})
    for source, blob in nearby.items():
        if len(wanted.intersection(_known.get(blob.id, ()))) >= LEAST_LINES:
            kept = moved_to.get(source, source)
            text = text_of(work.change.head.blob(kept))
            if text and not is_generated(text):
                yield kept, text


def _learn(work: Work, paths: dict[str, str]) -> None:
    """Read these blobs into `_known`."""
    for name, data in read_present(work.change.repo, list(paths), MAX_FILE_BYTES):
        if data is None:
            work.skipped.append(Skipped(paths[name], "not in this clone: not searched for copies"))
        else:
            _known[name] = frozenset(map(hash, map(bytes.strip, data.splitlines())))


def _ending(path: str) -> str:
    """The same for files that can call each other, as `.ts` and `.tsx` can."""
    return f".{path.rpartition('.')[2].removesuffix('x')}"


def _nearby(work: Work, path: str) -> Iterator[tuple[str, Blob]]:
    """The base's files in the same language, by their distance in the tree."""
    start, ending = path.rpartition("/")[0], _ending(path)
    waiting, seen, left = deque([start]), {start}, _REACH
    for _ in range(_REACH):
        if not waiting or left <= 0:
            return
        folder = waiting.popleft()
        onward = [folder.rpartition("/")[0]]
        for name, entry in work.base.folder(folder).items():
            inner = f"{folder}/{name}" if folder else name
            if entry.mode == FOLDER and _may_hold_product(inner):
                onward.append(inner)
            elif left > 0 and name.removesuffix("x").endswith(ending) and _is_original(inner):
                left -= 1
                yield inner, entry
        waiting += [each for each in onward if each not in seen]
        seen.update(onward)


@lru_cache(1 << 14)
def _may_hold_product(folder: str) -> bool:
    return _is_original(f"{folder}/x.py")


@lru_cache(1 << 14)
def _is_original(path: str) -> bool:
    can_call = not path.endswith(_WITHOUT_FUNCTIONS)
    return can_call and is_own(path) and is_product(path) and not re.search(_ALTERNATIVES, path)


def _copies(new: list[tuple[int, str]], source: str, text: str) -> Iterator[_Copy]:
    """Each run of the new lines that the source has in the same order, but for small gaps."""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    theirs = [(number, line) for number, line in lines if _does_something(line)]
    where = defaultdict(list)
    for index, (_, line) in enumerate(theirs):
        where[line].append(index)
    runs: dict[tuple[int, int], list[tuple[int, int]]] = {}
    gaps = [(i, j) for i in range(1, _MOST_SKIPPED + 2) for j in range(1, _MOST_SKIPPED + 2)]
    for index, (number, line) in enumerate(new):
        for other in where[line] if len(where[line]) <= _MOST_PLACES else ():
            ends = ((index - i, other - j) for i, j in gaps)
            end = next((e for e in ends if e in runs and number - new[e[0]][0] < 15), None)
            runs[index, other] = run = runs.pop(end) if end else []
            run.append((index, other))
    for run in runs.values():
        size = len({new[index][1] for index, _ in run})
        # Where much differs, the two share an outline, which no function could hold.
        if size >= LEAST_LINES and 3 * len(run) >= 2 * (run[-1][0] - run[0][0] + 1):
            (first, at), (last, until) = ((new[i][0], theirs[j][0]) for i, j in (run[0], run[-1]))
            yield _Copy(size, first, last, source, at, until)
