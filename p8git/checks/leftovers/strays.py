"""New files that nobody meant to commit. What a folder already holds is a habit, and no stray."""

import re
from collections import Counter
from collections.abc import Iterator

from p8git.checks.leftovers import scratch, signs
from p8git.checks.leftovers.new_file import NewFile, ending_of
from p8git.checks.leftovers.rules import STRAY_FILE
from p8git.checks.leftovers.work import Work, is_fixture, is_sample
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.git.blobs import first_bytes
from p8git.core.git.snapshot import SUBMODULE, SYMLINK
from p8git.core.lines import text_of
from p8git.core.regexes import compiled

_MOST_ALIKE = 20  # so that one `node_modules` does not crowd out the rest
_LOCKS = (
    ("package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"),
    ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"),
)
_LOCAL = r".+\.local(?:\.(?:json|md|toml|ya?ml))?|\.env|local\.properties"


def find(work: Work) -> Iterator[Finding]:
    told: Counter[str] = Counter()
    for file in work.files:
        if file.new and not file.before:
            folder, _, name = file.path.rpartition("/")
            new = NewFile(file.path, folder, name, file.new, work)
            signals = _OF_LINKS if file.new.mode in (SYMLINK, SUBMODULE) else _SIGNALS
            what = next(filter(None, (signal(new) for signal in signals)), None)
            if (
                what
                and told[what] < _MOST_ALIKE
                and not _only_moved(new)
                and not _is_announced(new)
            ):
                told[what] += 1
                yield STRAY_FILE.finding(f"this looks like {what}", path=file.path)


def _only_moved(new: NewFile) -> bool:
    old = new.work.lines.renames.get(new.path)
    return old is not None and ending_of(old) == ending_of(new.name)


def _in_a_tools_folder(new: NewFile) -> str | None:
    parts, work = new.path.split("/"), new.work
    for depth, name in enumerate(parts[:-1]):
        above, folder = "/".join(parts[:depth]), "/".join(parts[: depth + 1])
        is_tools = name in signs.TOOL_FOLDERS or name.endswith(".egg-info")
        if name in signs.OUTPUT_FOLDERS:
            is_top = not above or any(map(kinds.is_manifest, work.base.folder(above)))
            # A package may be called `backup` or `target`; `dist` holds code that was built.
            is_tools = is_top and (not kinds.is_source(new.path) or name in ("dist", "tmp"))
        is_tools = is_tools or f"{name}/{parts[depth + 1]}" in signs.BUILD_FOLDERS
        if is_tools and not work.base.folder(folder) and new.name[:4] not in (".git", ".kee"):
            is_meant = is_fixture(folder) or _is_shipped(name, work)
            return None if is_meant else f"what a tool left in {folder}/"
    return None


def _is_shipped(name: str, work: Work) -> bool:
    """Whether a message says that a build folder is committed on purpose."""
    said = rf"(?i)\b(?:commit|compil|add|includ|ship|track)\w*(?: \w+){{0,2}} `?{name}(?![\w-])"
    return name in signs.OUTPUT_FOLDERS and any(re.search(said, t) for t in work.descriptions)


def _by_its_name(new: NewFile) -> str | None:
    name = new.name.lower()
    if name in signs.JUNK_NAMES:
        return None if is_fixture(new.path) and name != ".ds_store" else "a tool's own file"
    if compiled(_LOCAL).fullmatch(name) and not kinds.is_test(new.path) and not is_sample(new.path):
        return "one person's local settings"
    # A backup's ending is often followed by its date.
    what = signs.ENDINGS.get(ending_of(compiled(r"[-_.]?\d[-_.\dt]*$").sub("", name)))
    what = "a backup" if name.endswith(("~", "#")) else what or signs.ENDINGS.get(ending_of(name))
    return what if what and not new.has_kin and not new.is_input else None


def _as_a_second_lock(new: NewFile) -> str | None:
    rivals = (name for family in _LOCKS if new.name in family for name in family)
    kept = (n for n in rivals if n in new.neighbours and new.work.change.head.blob(new.beside(n)))
    other = next(kept, None)
    return other and f"another package manager's lock file, beside {other}"


def _as_a_binary(new: NewFile) -> str | None:
    data = new.blob.read(signs.LARGE_BYTES)
    start = first_bytes(new.blob, 1000) if data is None else data[:1000]
    if start[:4] in signs.EXECUTABLES:
        what = "a compiled program"
    elif data is None and b"\0" in start:
        what = "a binary file of over 1 MB"
    else:
        return None
    is_habit = new.has_kin and ending_of(new.name)
    is_shown = data is None and ending_of(new.name) and new.folder and scratch.is_meant(new)
    return None if is_habit or is_shown or new.is_input else what


def _is_announced(new: NewFile) -> bool:
    """Whether the file is the point of the change."""
    return len(new.work.files) == 1 and new.name.lower().rpartition(".")[0] in re.split(
        r"[^\w-]", new.work.subjects
    )


def _as_one_machines_link(new: NewFile) -> str | None:
    if new.blob.mode == SUBMODULE:
        is_declared = new.path in (text_of(new.work.change.head.blob(".gitmodules")) or "")
        return None if is_declared else "another checkout, which .gitmodules does not list"
    is_local = new.name in signs.TOOL_FOLDERS or compiled("/(?:home|Users)/").match(
        new.blob.text() or ""
    )
    return "a link to one machine's files" if is_local and not new.is_input else None


def _as_a_runs_output(new: NewFile) -> str | None:
    """A path that holds a clock's reading, and is no code."""
    if not compiled(r"(?<![\da-f])1[5-9]\d{8}(?:\d{3}){0,3}(?![\da-f])").search(new.path):
        return None
    is_meant = kinds.is_source(new.path) or "migrat" in new.path.lower() or new.is_input
    return None if is_meant or new.has_kin else "a file that a run wrote"


_SIGNALS = (
    _in_a_tools_folder,
    _by_its_name,
    scratch.as_a_second_version,
    _as_a_second_lock,
    scratch.as_notes,
    scratch.as_scratch_at_the_top,
    scratch.as_an_unused_probe,
    _as_a_runs_output,
    _as_a_binary,
)
_OF_LINKS = (_in_a_tools_folder, _as_one_machines_link)
