"""New files that nobody meant to commit. What a folder already holds is a habit, and no stray."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from p8git.checks.leftovers import signs
from p8git.checks.leftovers.rules import STRAY_FILE
from p8git.checks.leftovers.work import Work, is_sample
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.git.blobs import first_bytes
from p8git.core.git.snapshot import FOLDER, SUBMODULE, SYMLINK, Blob
from p8git.core.lines import text_of
from p8git.core.regexes import compiled

_MOST_ALIKE = 20  # so that one `node_modules` does not crowd out the rest
_LOCAL = r".+\.local(?:\.(?:json|md|toml|ya?ml))?|\.env|local\.properties"
_VARIANT = rf"(.+?)(?:[-_. ](?:{'|'.join(signs.VARIANTS)}|v\d)(?:[-_ ]?\d+)?| \d| ?\(\d\))(\.\w+)"
_SESSION = (
    r"(?:^|[-_])(?:summary|complete[d]?|completion|handoff|handover|progress|findings|scratch\w*"
    r"|session[-_]notes|investigation|pr[-_](?:body|description)|commit[-_]m\w+|next[-_]steps"
    r"|(?:fix|test|status|implementation|verification)[-_](?:report|results?|status))(?:[-_]|$)"
)
_TO_SELF = ("NOTES", "PLAN", "SUMMARY", "ISSUE", "ANALYSIS", "FIXES", "STATUS")
_SCRATCH = (
    r"(?:(?:quick|simple|manual|minimal)[-_]?)?(?:test|debug|te?mp|scratch|try|repro(?:duce)?|fix"
    r"|check|verify|demo|foo|untitled)(?:[-_\d].*)?|.+[-_](?:debug|te?mp|repro|output|results?)"
)
_TEST_CASE = r"def test|func Test|\b(?:it|test|describe)\(|\bassert\b|\bexpect\("
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".pl", ".php")
_OUTPUT = r"out(?:put)?|results?|errors?|diff|response|dump|logs?"
# The documents that a project keeps at its top, by a word of their names.
_CUSTOMARY = (
    r"readme|licen[cs]|copy(?:ing|right)|notice|change|history|news|releas|contribut|conduct"
    r"|security|support|governance|maintain|author|owners|credits|thanks|acknowledg|sponsor|fund"
    r"|citation|agents?\b|claude|gemini|copilot|\bai\b|llms|skill|architecture|design|roadmap|faq"
    r"|install|build|develop|hacking|upgrad|migrati|usage|guide|policy|privacy|terms|style|version"
    r"|requirements|constraints|cmake|robots|testing|deploy|quick.?start|getting|troubleshoot"
    r"|request-template|issue-template|adopters|users|patents|trademark|threat|vision|charter"
    r"|\bcla\b|dco|index|third"
)


class _New(NamedTuple):
    path: str
    folder: str
    name: str
    blob: Blob
    work: Work

    @property
    def neighbours(self) -> list[str]:
        """The names of the files that its folder had."""
        entries = self.work.base.folder(self.folder)
        return [name for name, entry in entries.items() if entry.mode != FOLDER]

    @property
    def has_kin(self) -> bool:
        """Whether the folder had a file with the same ending."""
        return any(_ending(name) == _ending(self.name) for name in self.neighbours)

    @property
    def is_input(self) -> bool:
        """Whether it lies where tests and samples keep files of every kind."""
        return kinds.is_test_data(self.path) or (
            (kinds.is_test(f"{self.folder}/x") or is_sample(self.path)) and self.is_used
        )

    @property
    def is_used(self) -> bool:
        """Whether another changed file names it, other than to ignore it."""
        texts = self.work.texts.items()
        return any(self.name in t for p, t in texts if p != self.path and "ignore" not in p[-7:])


def find(work: Work) -> Iterator[Finding]:
    told: Counter[str] = Counter()
    for file in work.files:
        if file.new and not file.before:
            folder, _, name = file.path.rpartition("/")
            new = _New(file.path, folder, name, file.new, work)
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


def _only_moved(new: _New) -> bool:
    old = new.work.lines.renames.get(new.path)
    return old is not None and _ending(old) == _ending(new.name)


def _in_a_tools_folder(new: _New) -> str | None:
    parts, work = new.path.split("/"), new.work
    for depth, name in enumerate(parts[:-1]):
        above, folder = "/".join(parts[:depth]), "/".join(parts[: depth + 1])
        is_tools = name in signs.TOOL_FOLDERS or name.endswith(".egg-info")
        if name in signs.OUTPUT_FOLDERS:
            is_top = not above or any(map(kinds.is_manifest, work.base.folder(above)))
            # A package may be called `backup` or `target`; `dist` holds code that was built.
            is_tools = is_top and (not kinds.is_source(new.path) or name in ("dist", "tmp"))
        if is_tools and not work.base.folder(folder) and new.name[:4] not in (".git", ".kee"):
            return None if kinds.is_test_data(folder) else f"what a tool left in {folder}/"
    return None


def _by_its_name(new: _New) -> str | None:
    name = new.name.lower()
    if name in signs.JUNK_NAMES:
        return None if kinds.is_test_data(new.path) and name != ".ds_store" else "a tool's own file"
    if compiled(_LOCAL).fullmatch(name) and not kinds.is_test(new.path) and not is_sample(new.path):
        return "one person's local settings"
    # A backup's ending is often followed by its date.
    what = signs.ENDINGS.get(_ending(compiled(r"[-_.]?\d[-_.\dt]*$").sub("", name)))
    what = "a backup" if name.endswith(("~", "#")) else what or signs.ENDINGS.get(_ending(name))
    return what if what and not new.has_kin and not new.is_input else None


def _as_a_second_version(new: _New) -> str | None:
    if not (found := compiled(_VARIANT).fullmatch(new.name)) or kinds.is_test_data(new.path):
        return None
    first = new.path.removesuffix(new.name) + found[1] + found[2]
    lines = [_distinct_lines(blob) for blob in (new.blob, new.work.change.head.blob(first))]
    is_alike = 2 * len(lines[0] & lines[1]) > len(lines[0])
    return f"a second version of {first}" if is_alike else None


def _as_a_binary(new: _New) -> str | None:
    data = new.blob.read(signs.LARGE_BYTES)
    start = first_bytes(new.blob, 1000) if data is None else data[:1000]
    if start[:4] in signs.EXECUTABLES:
        what = "a compiled program"
    elif data is None and b"\0" in start:
        what = "a binary file of over 1 MB"
    else:
        return None
    is_habit = new.has_kin and _ending(new.name)
    is_shown = data is None and _ending(new.name) and new.folder and new.is_used
    return None if is_habit or is_shown or new.is_input else what


def _as_notes(new: _New) -> str | None:
    stem, _, ending = new.name.rpartition(".")
    if ending not in ("md", "txt") or kinds.is_test_data(new.path):
        return None
    if new.folder:
        is_session = _is_session_note(new.name) and not any(map(_is_session_note, new.neighbours))
        return "notes from a working session" if is_session and not new.is_used else None
    if new.work.texts.get(new.path, "").strip() == (new.work.change.report or "-").strip():
        return None  # it is the report that is being judged
    if _is_session_note(new.name) or (stem in _TO_SELF and not new.is_used):
        return "notes from a working session"
    if not _has_a_layout(new, 1 if ending == "md" else 3):
        return None
    is_meant = compiled(_CUSTOMARY).search(stem.lower().replace("_", "-")) or new.is_used
    return None if is_meant else "notes left at the top of the repository"


def _has_a_layout(new: _New, folders: int) -> bool:
    """Whether the project is grown enough that a file at its top is out of place."""
    top = new.work.base.folder("")
    shown = [name for name, entry in top.items() if entry.mode == FOLDER and name[0] != "."]
    return len(shown) >= folders and any(name.lower().startswith("readme") for name in top)


def _is_session_note(name: str) -> bool:
    stem = name.rpartition(".")[0]
    return stem.isupper() and stem != "SUMMARY" and bool(compiled(_SESSION).search(stem.lower()))


def _is_announced(new: _New) -> bool:
    """Whether the file is the point of the change."""
    return len(new.work.files) == 1 and new.name.lower().rpartition(".")[0] in re.split(
        r"[^\w-]", new.work.subjects
    )


def _as_scratch_at_the_top(new: _New) -> str | None:
    if new.folder or new.name.startswith("."):
        return None
    ending, language = _ending(new.name), kinds.language(new.name)
    if ending in ("png", "jpg", "jpeg", "gif", "webp", "mp4", "webm", "zip", "gz", "tgz", "patch"):
        return None if new.is_used or "logo" in new.name else "a capture or an archive"
    if not re.match(r"[\w@+]", new.name) or (not ending and new.blob.read(1) == b""):
        return "the result of a mistyped command"
    is_settings = language in ("markdown", "yaml", "toml", "ini")
    if not _is_scratch(new.name) or is_settings or new.name.endswith("_test.go"):
        return None
    # A project with no folder for them keeps its real tests at the top.
    if not _has_tests(new) and re.search(_TEST_CASE, new.work.texts.get(new.path, "")):
        return None
    kin = [name for name in new.neighbours if _ending(name) == ending]
    is_flat = (
        sum(not _is_scratch(name) for name in kin) > 2
        and any(map(_is_scratch, kin))
        and not _has_tests(new)
    )
    return None if is_flat or _is_run_by_the_project(new) else "a scratch file"


def _is_scratch(name: str) -> bool:
    stem, _, _ = name.lower().partition(".")
    is_settings = name.count(".") > 1 and compiled(r"\.(?:config|setup|d)\.").search(name)
    return not is_settings and bool(compiled(f"{_SCRATCH}|{_OUTPUT}").fullmatch(stem))


def _has_tests(new: _New) -> bool:
    return any(kinds.is_test(f"{name}/x") for name in new.work.base.folder(""))


def _is_run_by_the_project(new: _New) -> bool:
    return any(new.name in text for path, text in new.work.texts.items() if kinds.is_pipeline(path))


def _as_an_unused_probe(new: _New) -> str | None:
    """A script named for debugging, which nothing else in the change calls."""
    if not new.name.startswith(signs.SCRATCH_STARTS) or not new.name.endswith(_SCRIPTS):
        return None
    stem = new.name.partition(".")[0]
    is_called = any(stem in text for path, text in new.work.texts.items() if path != new.path)
    is_habit = any(name.startswith(signs.SCRATCH_STARTS) for name in new.neighbours)
    is_test = kinds.is_named_as_test(new.name) or kinds.is_test_data(new.path)
    return None if is_called or is_habit or is_test else "a scratch file"


def _as_one_machines_link(new: _New) -> str | None:
    if new.blob.mode == SUBMODULE:
        is_declared = new.path in (text_of(new.work.change.head.blob(".gitmodules")) or "")
        return None if is_declared else "another checkout, which .gitmodules does not list"
    is_local = new.name in signs.TOOL_FOLDERS or compiled("/(?:home|Users)/").match(
        new.blob.text() or ""
    )
    return "a link to one machine's files" if is_local and not new.is_input else None


def _as_a_runs_output(new: _New) -> str | None:
    """A name that holds a clock's reading, in a format that is no code or document."""
    if not compiled(r"(?<![\da-f])1[5-9]\d{8}(?:\d{3}){0,3}(?![\da-f])").search(new.name):
        return None
    is_meant = kinds.is_source(new.path) or "migrat" in new.path.lower() or new.is_input
    return None if is_meant or new.has_kin else "a file that a run wrote"


def _ending(name: str) -> str:
    return name.rpartition(".")[2].lower() if "." in name[1:] else ""


def _distinct_lines(blob: Blob | None) -> set[str]:
    return {line.strip() for line in (text_of(blob) or "").split("\n") if len(line.strip()) > 3}


_SIGNALS = (
    _in_a_tools_folder,
    _by_its_name,
    _as_a_second_version,
    _as_notes,
    _as_scratch_at_the_top,
    _as_an_unused_probe,
    _as_a_runs_output,
    _as_a_binary,
)
_OF_LINKS = (_in_a_tools_folder, _as_one_machines_link)
