"""Documents that name what is not there: newly, or because the change took it away."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from p8git.checks.leftovers import documents
from p8git.checks.leftovers.headings import has_heading
from p8git.checks.leftovers.mentions import Mention, mentions
from p8git.checks.leftovers.rules import DEAD_REFERENCE
from p8git.checks.leftovers.targets import Targets
from p8git.checks.leftovers.tree import Paths
from p8git.checks.leftovers.work import Work, is_own
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.git.snapshot import is_under
from p8git.core.law.paths import SKILL_ROOTS
from p8git.core.lines import beyond, text_of
from p8git.core.prose.lines import CODE, voiced
from p8git.core.prose.moods import GONE, PLANNED, SUPPOSED

_ENDINGS = (".md", ".mdx", ".mdc", ".rst", ".adoc", ".cursorrules", ".windsurfrules")
_UNLINKED = ("path", "script", "target")
_MOST_IN_A_FILE = 5
_MOST_NAMES = 500  # to search the documents for
# A mark beside a link, in brackets, in a cell of its own or at the line's end.
_TO_COME = (
    r"(?i)[(|*_:–—-] ?(?:planned|coming soon|to ?do|tbd|to be \w+|if available)[*_ ]*(?:[)|]|$)"
)
_TO_BE_MADE = (
    r"\b(?:creat|new\b|add\b|writ(?:e|ten)|sav(?:e|ing)|output|produc|cop(?:y|ied)|mkdir|touch|your"
    r"|optional|planned|ignored|or\b|not?\b|never|don't|instead|like\b|will\b|would\b|was\b|were\b)|→|->"
)


def find(work: Work) -> Iterator[Finding]:
    paths = Paths(work)
    targets = Targets(work, paths)
    lost = [*paths.lost_names(), *targets.lost_names()][:_MOST_NAMES]
    texts = {path: text for path, text in work.texts.items() if path.endswith(_ENDINGS)}
    for path in paths.holding(lost, _ENDINGS):
        if path not in texts and is_own(path) and not work.is_excluded(path):
            texts[path] = text_of(work.change.head.blob(path)) or ""
    for path, text in texts.items():
        if not kinds.is_test(path) and not re.search(r"(?i)templates?/|^\.github/.*template", path):
            yield from _Document(path, text, paths, targets).findings(lost)


class _Document:
    def __init__(self, path: str, text: str, paths: Paths, targets: Targets) -> None:
        self.path, self.lines = path, text.split("\n")
        self.paths, self.targets, self.work = paths, targets, paths.work
        self.old_path = self.work.lines.renames.get(path, path) if path in self.work.texts else path
        self.is_instructions = documents.is_instructions(path)
        self.is_dated = documents.is_dated(path)

    def findings(self, lost: list[str]) -> Iterator[Finding]:
        is_changed = self.path in self.work.texts
        added = set(self.work.added(self.path, _has_mention) if is_changed else ())
        told: set[str] = set()
        for number, line in enumerate(self.lines, 1):
            may_break = self.old_path != self.path or ("](#" in line and self._loses_a_heading)
            if number in added or may_break or any(name in line for name in lost):
                for mention in mentions(line):
                    fault = mention.name not in told and self._fault(mention, number in added)
                    if (
                        fault
                        and self._is_meant(mention, number, added)
                        and len(told) < _MOST_IN_A_FILE
                    ):
                        told.add(mention.name)
                        name = f"{mention.runner} {mention.name}".replace(
                            "npm ", "npm run "
                        ).strip()
                        message = f"`{name}` {fault}"
                        yield DEAD_REFERENCE.finding(
                            message, path=self.path, line=number, excerpt=line
                        )

    @cached_property
    def _loses_a_heading(self) -> bool:
        comparison = self.work.lines.of(self.path) if self.path in self.work.texts else None
        gone = beyond(comparison.before, comparison.after) if comparison else ()
        return any(line.startswith("#") for line in gone)

    def _fault(self, mention: Mention, is_added: bool) -> str | None:
        if mention.kind == "heading":
            return self._lost_heading(mention, is_added)
        if self._is_there(mention) or self._is_within_a_skill(mention):
            return None
        if self._was_there(mention):
            if self.old_path != self.path and mention.kind == "link":
                return (
                    None if "archive" in self.path else "leads nowhere from this file's new place"
                )
            is_told_of = mention.kind != "link" and (self.is_dated or is_added or self._is_a_manual)
            if is_told_of or "archive" in self.path or self._is_elsewhere(mention):
                return None
            return "is gone with this change"
        if not is_added or self._was_written(mention) or not self._is_checkable(mention):
            return None
        is_excused = mention.kind != "link" and (self.is_dated or self._is_elsewhere(mention))
        if is_excused or self._is_ignored(mention) or self._is_built(mention):
            return None
        return "is not in the repository"

    def _lost_heading(self, mention: Mention, is_added: bool) -> str | None:
        page, _, fragment = mention.name.partition("#")
        link = Mention("link", page)
        now, then = (
            self._places(link, own)[0] if page else own for own in (self.path, self.old_path)
        )
        # A translation keeps its original's fragments, and a tool writes it line by line.
        if not now.endswith(".md") or documents.is_translation(now):
            return None
        if has_heading(self.work.change.head.blob(now), fragment):
            return None
        before = self.work.base.blob(then)
        is_broken = before and has_heading(before, fragment)
        is_new = is_added and not self._was_written(mention) and not self._has_own_anchors
        return (
            "leads to no heading" if (is_broken or is_new) and "archive" not in self.path else None
        )

    @cached_property
    def _has_own_anchors(self) -> bool:
        """Whether most of its links to itself miss, as where a renderer makes anchors its way."""
        page = self.work.change.head.blob(self.path)
        inner = {m.name[1:] for line in self.lines for m in mentions(line) if m.name[0] == "#"}
        missing = sum(not has_heading(page, fragment) for fragment in inner)
        return missing > max(len(inner) - missing, 3)

    def _places(self, mention: Mention, document: str) -> list[str]:
        """Where a name may lead: a link from its document, the rest from any folder above too."""
        folders = document.split("/")[:-1]
        starts = ["/".join(folders[:depth]) for depth in range(len(folders), -1, -1)]
        is_loose = self.is_instructions or document.startswith(".")
        if mention.kind == "link" and not mention.name.startswith("/") and not is_loose:
            tops = [start for start in starts[1:] if self._is_a_docsify_root(start)]
            # Agents read from the top, and so write the links of their plans.
            tops += starts[1:][-1:] if documents.is_dated(document) else []
            starts = starts[:1] + tops
        name = mention.name.lstrip("/")
        return [posixpath.normpath(posixpath.join(start, name)) for start in starts]

    def _is_a_docsify_root(self, folder: str) -> bool:
        """Docsify resolves links from the site's top, wherever their page is."""
        return self.paths.has(posixpath.join(folder, "_sidebar.md"))

    def _is_there(self, mention: Mention) -> bool:
        if mention.kind == "target":
            return self.targets.has(mention, self.path)
        return any(map(self.paths.has, self._places(mention, self.path)))

    def _is_within_a_skill(self, mention: Mention) -> bool:
        """Such a link is `skills/broken-link`, and need not be reported twice."""
        is_skill = self.path.endswith("/SKILL.md") and is_under(self.path, *SKILL_ROOTS)
        return is_skill and mention.kind == "link" and not mention.name.startswith(("..", "/"))

    def _was_there(self, mention: Mention) -> bool:
        if mention.kind == "target":
            return self.targets.had(mention, self.old_path)
        if mention.kind == "path" and self.paths.lost_files[mention.name] == 1:
            return True  # a name that several files had stands for a kind of file
        places = self._places(mention, self.old_path)
        return self.paths.had(places[0]) or self.paths.had(places[-1])

    def _was_written(self, mention: Mention) -> bool:
        """Whether the fault is an old one, on a line that was edited or moved."""
        sources = (path for path, text in self.paths.old_documents if mention.name in text)
        # A link that worked in the document that it came from is broken by the move.
        worked = (
            mention.kind == "link" and any(map(self.paths.had, self._places(mention, path)))
            for path in sources
        )
        return not all(worked)

    def _is_elsewhere(self, mention: Mention) -> bool:
        """Whether a loosely given name fits something in another folder."""
        if mention.kind == "target":
            return self.targets.has_anywhere(mention)
        return mention.kind != "link" and self.paths.has_ending(mention.name)

    def _is_ignored(self, mention: Mention) -> bool:
        places = [] if mention.kind == "target" else self._places(mention, self.path)
        return any(map(self.paths.is_ignored, places[:1] + places[1:][-1:]))

    def _is_built(self, mention: Mention) -> bool:
        """Whether a script names the page, and so may write it when the site is built."""
        if mention.kind != "link" or not mention.name.endswith(_ENDINGS):
            return False
        place = self._places(mention, self.path)[0]
        name = "/".join(place.split("/")[-2:])
        return "/" in name and self.paths.has_site and self.paths.is_named_by_a_script(name)

    def _is_checkable(self, mention: Mention) -> bool:
        """Whether a name that never was there is offered as this repository's."""
        name = mention.name
        if mention.kind == "link":
            # A site's pages link to routes, and GitHub's to its own pages above the tree.
            is_file = kinds.language(name) not in (None, "html") and not name.startswith("/")
            if name.startswith("/") and self._links_to_routes:
                return "." not in name and not self._is_route(name)
            if not is_file and "/" in name.strip("/") and "." not in name.rpartition("/")[2]:
                top = Mention("link", "/".join(name.split("/")[: 1 + name.startswith("/")]))
                is_file = self._is_there(top) and not self.paths.has_site
            leaves = self._places(mention, self.path)[0].startswith("..")
            is_made_up = mention.name.startswith(("path/", "link", "url"))
            return is_file and not leaves and not is_made_up and not self._is_served(name)
        if mention.kind == "target":
            return self.targets.has_runner(mention, self.path) and self._speaks_of_here
        top = mention._replace(name=name.removeprefix("./").partition("/")[0])
        is_rooted = "/" in name.removeprefix("./").strip("/") and self._is_there(top)
        is_run_here = name.startswith("./") or (self.is_instructions and "/" in name)
        is_script = mention.kind == "script" and is_run_here and kinds.is_source(name)
        is_file = kinds.is_source(name) or name.endswith(_ENDINGS)
        return is_file and (is_rooted or is_script) and self._speaks_of_here

    def _is_route(self, link: str) -> bool:
        """Whether some page or folder could be what a site serves at this address."""
        last = link.strip("/").rpartition("/")[2]
        words = "[-_ ]".join(map(re.escape, re.split("[-_]", last)))
        return not last or bool(re.search(rf"(?i)[/_-]{words}[./]", self.work.listing))

    @cached_property
    def _links_to_routes(self) -> bool:
        """Whether this page's links from the site's top are, as a rule, named after files."""
        links = {m.name for line in self.lines for m in mentions(line) if m.kind == "link"}
        routes = sorted(name for name in links if name.startswith("/") and "." not in name)[:20]
        found = sum(map(self._is_route, routes))
        return self.paths.has_site and found > 1 and 3 * found >= 2 * len(routes)

    def _is_served(self, link: str) -> bool:
        """Whether a site's generator may find it: an asset, or a page in another language."""
        name = re.sub(r"^(?:\.\.?/)+", "", link)
        is_page = link.endswith(_ENDINGS) and self.path.endswith(".md")
        is_translation = re.search(r"(?:^|/)(?:i18n|[a-z]{2}(?:[-_][A-Za-z]{2,4})?)/", self.path)
        return bool(is_translation or not is_page) and self.paths.has_ending(name)

    @cached_property
    def _named(self) -> tuple[int, int]:
        """How many of the paths and targets that it names are or were here, and how many not."""
        named = {m for line in self.lines for m in mentions(line) if m.kind in _UNLINKED}
        named = {m for m in named if "/" in m.name.strip("/") or (m.runner and m.in_span)}
        here = sum(self._is_there(m) or self._was_there(m) for m in named)
        return here, len(named) - here

    @property
    def _speaks_of_here(self) -> bool:
        here, absent = self._named
        is_own_guide = self.is_instructions or self.path.endswith("/README.md")
        return here > absent + (-2 if is_own_guide else 1)

    @property
    def _is_a_manual(self) -> bool:
        """Whether it names its readers' files, which only happen to be called as ours are."""
        here, absent = self._named
        return not self.is_instructions and absent > max(here, 2)

    def _is_meant(self, mention: Mention, number: int, added: set[int]) -> bool:
        """Whether the line asserts it, and does not show, suppose, deny or ask for it."""
        line, voice = self._voiced[number - 1]
        if mention.name not in line.replace("%20", " "):
            return False  # in a comment, or struck out
        if mention.kind in ("link", "heading"):
            return voice != CODE and not (number in added and re.search(_TO_COME, line))
        if (voice == CODE) == mention.in_span:
            return False
        if number not in added:  # it was true until now
            is_excused = self._may_be_the_readers(mention, line) or self._is_not_expected(mention)
            return not is_excused
        is_caption = line.endswith(":") or line.startswith(f"`{mention.name}`")
        if is_caption and "```" in "".join(self.lines[number : number + 2]):
            return False  # of a file to write
        above = self.lines[number - 2] if number > 1 and voice != CODE else ""
        words = re.sub(r"`[^`]*`", "", f"{above} {line}" if voice != CODE else "").lower()
        return not re.search(f"{GONE}|{SUPPOSED}|{PLANNED}|{_TO_BE_MADE}", words)

    def _is_not_expected(self, mention: Mention) -> bool:
        """Whether the page has its reader make it or look for it, or says that it has gone."""
        name = rf"`{re.escape(mention.name)}`"
        made = rf"\b(?:create|download|check (?:if|whether)) (?:\w+ ){{0,3}}{name}"
        told = rf"{name}[^.\n]{{0,60}}\b(?:exists?|(?:was|been)(?: \w+ and)? (?:removed|deleted))\b"
        return bool(re.search(f"(?i){made}|{told}", "\n".join(self.lines)))

    def _may_be_the_readers(self, mention: Mention, line: str) -> bool:
        """Whether a name may be any project's: a bare one in an example, or a file of settings."""
        if "/" in mention.name:
            is_hidden = re.match(r"(?:\./)?\.(?!github/)\w", mention.name)
            return bool(is_hidden) and kinds.is_among_docs(self.path) and not self.is_instructions
        is_code = kinds.is_source(mention.name) or mention.name.endswith(_ENDINGS)
        is_settings = mention.kind == "path" and (mention.name[0] == "." or not is_code)
        is_example = re.search(r"(?i)\b(?:your|e\.g|example|such as)\b", line)
        return bool(is_example) or (is_settings and not self.is_instructions)

    @cached_property
    def _voiced(self) -> list[tuple[str, str]]:
        return list(voiced("\n".join(self.lines)))


def _has_mention(line: str) -> bool:
    return any(mentions(line))
