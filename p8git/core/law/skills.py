"""Skills: finding them in a snapshot, and reading their files on demand."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from p8git.core.errors import CannotJudge, nearest
from p8git.core.files import bundled
from p8git.core.git.snapshot import SYMLINK, Blob, Disk, Snapshot, is_under
from p8git.core.law import documents
from p8git.core.law.fence import Fence
from p8git.core.law.paths import SKILL_FILES, SKILL_ROOTS, is_hidden
from p8git.core.law.review_rule import ReviewRule, review_rules
from p8git.core.problems import InvalidFile

_MAIN_FILES = ("SKILL.md", "skill.md")
_FRONT_MATTER = r"(?s)\s*---[ \t]*\n(.*?)(?<=\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"


def skill_key(name: str) -> str:
    """What look-ups compare, so that `bug_fix` finds `bug-fix`."""
    return name.strip().lower().replace("_", "-")


def split_front_matter(text: str) -> tuple[str | None, str]:
    """Return (front matter, body), each padded with line breaks to keep its line numbers."""
    match = re.match(_FRONT_MATTER, text)
    if match is None:
        return None, text
    front_lines, body_lines = text.count("\n", 0, match.start(1)), match[0].count("\n")
    return "\n" * front_lines + match[1], "\n" * body_lines + text[match.end() :]


class Skill(NamedTuple):
    """A folder with a SKILL.md. Reading a broken file of it raises InvalidFile."""

    name: str
    main: str  # the path of its SKILL.md
    files: Mapping[str, Blob]  # all that the skill folders hold, by path

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.main)

    def path(self, kind: str) -> str:
        return posixpath.join(self.folder, SKILL_FILES[kind])

    def read(self, path: str) -> str | None:
        blob = self.files.get(path)
        return None if blob is None else documents.read_text(blob, path)

    def document(self, kind: str) -> dict[str, Any]:
        """The checked content of one of SKILL_FILES; empty if the skill has no such file."""
        text = self.read(self.path(kind))
        return {} if text is None else documents.load(text, self.path(kind), kind)

    def text(self) -> str:
        return self.read(self.main) or ""

    def description(self) -> str:
        from p8git.core.settings import yamlfile

        try:
            front = yamlfile.parse(split_front_matter(self.text())[0] or "", self.main).data
        except InvalidFile:
            return ""  # only a label; `p8 validate` reports the fault
        return str(front.get("description") or "").strip() if isinstance(front, dict) else ""

    def checklist(self) -> list[str]:
        return list(self.document("checklist").get("checklist", ()))

    def template(self) -> str:
        return str(self.document("template").get("template", ""))

    def rules(self) -> list[ReviewRule]:
        document = self.document("guidelines")
        entries = document.get("rules", document.get("guidelines", ()))
        return review_rules(
            [entry for entry in entries if isinstance(entry, dict) and "type" in entry]
        )

    def fence(self) -> Fence:
        return Fence(**self.document("security").get("tool_security", {}))


def find_skills(snapshot: Snapshot, roots: Sequence[str] = SKILL_ROOTS) -> list[Skill]:
    """Every skill at any depth under `roots`; where two share a name, the first is in force."""
    files = _follow_links(snapshot.files(*roots))
    mains = {
        posixpath.dirname(p): p
        for p in sorted(files, reverse=True)
        if posixpath.basename(p) in _MAIN_FILES
    }

    def rank(folder: str) -> tuple[int, int, str]:
        root = next((i for i, root in enumerate(roots) if is_under(folder, root)), 0)
        return root, folder.count("/"), folder

    return [Skill(posixpath.basename(f), mains[f], files) for f in sorted(mains, key=rank)]


def _follow_links(files: dict[str, Blob]) -> dict[str, Blob]:
    """Let a link stand for its target, if that is a file in the skill folders too."""
    for path, blob in files.items():
        if blob.mode == SYMLINK:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), blob.text() or ""))
            if is_hidden(path) or not is_hidden(target):
                files[path] = files.get(target, blob)
    return files


def built_in_folder(language: str = "en") -> str:
    return bundled("skills" if language == "en" else f"skills-{language}")


def built_in_skills(language: str = "en") -> list[Skill]:
    return find_skills(Disk(built_in_folder(language)), roots=())


def look_up(skills: Sequence[Skill], name: str) -> Skill | None:
    return next((skill for skill in skills if skill_key(skill.name) == skill_key(name)), None)


def named(skills: Sequence[Skill], name: str) -> Skill:
    skill = look_up(skills, name)
    if skill is None:
        names = list(dict.fromkeys(skill.name for skill in skills))
        known = f" The skills in force are {', '.join(names[:20])}." if names else ""
        hint = nearest(name, names) or known or " There are none: `p8 init` or `p8 new` adds some."
        raise CannotJudge(f"unknown skill '{name}'.{hint}")
    return skill
