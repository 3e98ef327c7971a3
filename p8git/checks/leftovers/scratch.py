"""Strays that someone wrote along the way: notes, try-out scripts and second versions."""

import re

from p8git.checks.leftovers import signs
from p8git.checks.leftovers.new_file import NewFile, ending_of
from p8git.checks.leftovers.work import is_fixture
from p8git.core import kinds
from p8git.core.git.snapshot import FOLDER, Blob
from p8git.core.lines import text_of
from p8git.core.regexes import compiled

_VARIANT = rf"(.+?)(?:[-_. ](?:{'|'.join(signs.VARIANTS)}|v\d)(?:[-_ ]?\d+)?| \d| ?\(\d\))(\.\w+)"
_SESSION = (
    r"(?:^|[-_])(?:summary|complete[d]?|completion|handoff|handover|progress|findings|scratch\w*"
    r"|session[-_]notes|investigation|analysis|fix(?:es|ed)"
    r"|pr[-_](?:body|description)|commit[-_]m\w+|next[-_]steps"
    r"|(?:fix|test|status|implementation|verification)[-_](?:report|results?|status))(?:[-_]|$)"
)
_TO_SELF = ("NOTES", "PLAN", "SUMMARY", "ISSUE", "ANALYSIS", "FIXES", "STATUS")
_SCRATCH = (
    r"(?:(?:quick|simple|manual|minimal)[-_]?)?(?:test|debug|te?mp|scratch|try|repro(?:duce)?|fix"
    r"|check|verify|demo|foo|untitled)(?:[-_\d].*)?|.+[-_](?:debug|te?mp|repro|output|results?)"
)
_TEST_CASE = r"def test|func Test|\b(?:it|test|describe)\(\W\w|\bassert\b|\bexpect\("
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


def as_a_second_version(new: NewFile) -> str | None:
    if not (found := compiled(_VARIANT).fullmatch(new.name)) or is_fixture(new.path):
        return None
    first = new.beside(found[1] + found[2])
    lines = [_distinct_lines(blob) for blob in (new.blob, new.work.change.head.blob(first))]
    is_alike = 2 * len(lines[0] & lines[1]) > len(lines[0])
    return f"a second version of {first}" if is_alike else None


def as_notes(new: NewFile) -> str | None:
    stem, _, ending = new.name.rpartition(".")
    if ending not in ("md", "txt") or is_fixture(new.path):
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
    is_customary = compiled(_CUSTOMARY).search(stem.lower().replace("_", "-"))
    if is_customary or is_meant(new):
        return None
    return "notes left at the top of the repository"


def is_meant(new: NewFile) -> bool:
    """Whether a page or a picture is linked to, is one of a series, or is what the subject adds."""
    words = _words(new.name)
    kin = (name for name in new.neighbours if ending_of(name) == ending_of(new.name))
    is_in_a_series = new.name.islower() and any(words & _words(name) for name in kin)
    is_told = re.search(r"\bdoc|image|picture|guide", new.work.subjects)
    return (
        new.is_used or is_in_a_series or bool(is_told and words & _words(new.work.subjects + "."))
    )


def _words(name: str) -> set[str]:
    return {
        word.removesuffix("s") for word in re.findall("[a-z]{4,}", name.rpartition(".")[0].lower())
    }


def _has_a_layout(new: NewFile, folders: int) -> bool:
    """Whether the project is grown enough that a file at its top is out of place."""
    top = new.work.base.folder("")
    shown = [name for name, entry in top.items() if entry.mode == FOLDER and name[0] != "."]
    return len(shown) >= folders and any(name.lower().startswith("readme") for name in top)


def is_named_as_scratch(path: str) -> bool:
    """Whether a path alone suggests working notes, or a try-out at the top."""
    folder, _, name = path.rpartition("/")
    stem, _, ending = name.rpartition(".")
    if ending not in ("md", "txt"):
        return not folder and _is_scratch(name) and not name.endswith("_test.go")
    is_loose = not folder and not compiled(_CUSTOMARY).search(stem.lower().replace("_", "-"))
    return is_loose or stem in _TO_SELF or _is_session_note(name)


def _is_session_note(name: str) -> bool:
    stem = name.rpartition(".")[0]
    return stem.isupper() and stem != "SUMMARY" and bool(compiled(_SESSION).search(stem.lower()))


def as_scratch_at_the_top(new: NewFile) -> str | None:
    if new.folder or new.name.startswith("."):
        return None
    ending, language = ending_of(new.name), kinds.language(new.name)
    if ending in ("png", "jpg", "jpeg", "gif", "webp", "mp4", "webm", "zip", "gz", "tgz", "patch"):
        return None if is_meant(new) or "logo" in new.name else "a capture or an archive"
    if not re.match(r"[\w@+]", new.name) or (not ending and new.blob.read(1) == b""):
        return "the result of a mistyped command"
    is_settings = language in ("markdown", "yaml", "toml", "ini")
    if not _is_scratch(new.name) or is_settings or new.name.endswith("_test.go"):
        return None
    # A project with no folder for them keeps its real tests at the top.
    if not _has_tests(new) and re.search(_TEST_CASE, new.work.texts.get(new.path, "")):
        return None
    kin = [name for name in new.neighbours if ending_of(name) == ending]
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


def _has_tests(new: NewFile) -> bool:
    return any(kinds.is_test(f"{name}/x") for name in new.work.base.folder(""))


def _is_run_by_the_project(new: NewFile) -> bool:
    return any(new.name in text for path, text in new.work.texts.items() if kinds.is_pipeline(path))


def as_an_unused_probe(new: NewFile) -> str | None:
    """A script named for debugging, which nothing else in the change calls."""
    if not new.name.startswith(signs.SCRATCH_STARTS) or not new.name.endswith(_SCRIPTS):
        return None
    stem = new.name.partition(".")[0]
    is_called = any(stem in text for path, text in new.work.texts.items() if path != new.path)
    is_habit = any(name.startswith(signs.SCRATCH_STARTS) for name in new.neighbours)
    is_test = kinds.is_named_as_test(new.name) or is_fixture(new.path)
    return None if is_called or is_habit or is_test else "a scratch file"


def _distinct_lines(blob: Blob | None) -> set[str]:
    return {line.strip() for line in (text_of(blob) or "").split("\n") if len(line.strip()) > 3}
