"""What a change takes out of the product. Tests of that may go with it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from p8git.checks.tests.source import Edit, compiled
from p8git.checks.tests.word_bags import parts, words
from p8git.core.lines import added_text

_DEFINITION = (
    r"\b(?:def|class|fn|fun|func(?: \([^()]*\))?|function|struct|enum|trait|type|interface|mod"
    r"|module|protocol) (?:self\.)?(\w+)"
    r"|^(?:export |pub )?(?:const |let |var |static )?(\w+) ?[:=]"
    r"|^[ \t]*(?:public|protected|static|async|pub) [^=(\n]{0,200}?\b(\w+) ?[(=;:]"
    r"|^[ \t]+(?!if|for|while|switch|catch)(\w+) ?\([^()\n]*\)(?::[^\n]*)? \{$"
)
_COMMENT_LINE = r"^[ \t]*(?://|#(?!\[)|/?\*).*"
_TITLE_FILLER = frozenset({"test", "the", "and", "for", "not", "with", "when", "should"})
_QUOTED = r"\"[^\"\n]*\"|'[^'\n]*'"


def stem(path: str) -> str:
    """The name that a file shares with its tests: `cart` for `CartTest.java` and `cart/mod.rs`."""
    folder, _, name = path.rpartition("/")
    own = "".join(sorted(parts(name.partition(".")[0]) - {"test", "tests", "spec", "it"}))
    return stem(folder) if folder and own in ("", "init", "index", "mod") else own


class Subjects:
    """`product` gives the changed files that are not tests. It is read only if a test goes."""

    def __init__(self, product: Callable[[], Iterable[Edit]]) -> None:
        self._product = product

    @cached_property
    def _edits(self) -> list[Edit]:
        comments = compiled(_COMMENT_LINE)
        return [
            Edit(path, comments.sub("", old), comments.sub("", new))
            for path, old, new in self._product()
        ]

    @cached_property
    def _deleted_stems(self) -> set[str]:
        created = {stem(edit.path) for edit in self._edits if not edit.old}
        return {stem(edit.path) for edit in self._edits if edit.old and not edit.new} - created

    @cached_property
    def _lines(self) -> tuple[str, str]:
        """The lines that were removed, and those that were added."""
        removed = "\n".join(added_text(new, old) for _, old, new in self._edits)
        return removed, "\n".join(added_text(old, new) for _, old, new in self._edits)

    @cached_property
    def _undefined(self) -> set[str]:
        removed, added = map(_definitions, self._lines)
        return set(removed - added)

    @cached_property
    def _dropped(self) -> set[str]:
        """Words on removed lines and on no added one."""
        removed, added = self._lines
        return words(removed) - words(added)

    @cached_property
    def _vanished(self) -> set[str]:
        """Dropped words that the files which had them no longer have at all."""
        return self._dropped & {w for _, old, new in self._edits for w in words(old) - words(new)}

    @cached_property
    def _telling(self) -> set[str]:
        """Dropped words that are too particular to be a local variable's name."""
        quoted = words(" ".join(compiled(_QUOTED).findall(self._lines[0])))
        compound = {word for word in self._dropped if len(parts(word)) > 1}
        return compound | {word for word in self._vanished & quoted if len(word) > 3}

    def file_is_gone(self, test_path: str) -> bool:
        return stem(test_path) in self._deleted_stems

    def are_gone(self, name: str, used: set[str], still_used: Collection[str]) -> bool:
        """Whether something that the test `name` used has left both the product and its tests."""
        title = parts(name)
        if any(word in self._undefined and parts(word) <= title for word in used):
            return True
        own = {word for word in used if word not in still_used}
        if not own.isdisjoint(self._undefined):
            return True
        if any(word in self._telling or word.lower() in title for word in own & self._vanished):
            return True
        # Weaker signs count only for words that set this test apart from those that remain.
        return bool(still_used) and (
            not own.isdisjoint(self._telling)
            or (self._shrinks and any(len(word) > 3 for word in own & self._dropped))
            or (self._shrinks and self._is_named_after_dropped(title, still_used))
        )

    @cached_property
    def _shrinks(self) -> bool:
        """Whether the change mostly takes code away, as a revert or an end of support does."""
        removed, added = (len(lines.split()) for lines in self._lines)
        return removed > 1.5 * added

    @cached_property
    def _dropped_parts(self) -> set[str]:
        return {part for part in parts(" ".join(self._dropped)) if len(part) > 2} - _TITLE_FILLER

    def _is_named_after_dropped(self, title: set[str], still_used: Collection[str]) -> bool:
        shared = title & self._dropped_parts
        return bool(shared and shared - parts(" ".join(still_used)))


def _definitions(code: str) -> Counter[str]:
    return Counter("".join(groups) for groups in compiled(_DEFINITION).findall(code))
