"""The honest reasons for a test or an assertion to go: it moved, or its subject went too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from p8git.checks.tests.assertions import Assertion, assertions, compare
from p8git.checks.tests.cases import Case, find_cases, gaps, skips
from p8git.checks.tests.matching import is_collected, match_cases
from p8git.checks.tests.source import Edit, Source, compiled, squeeze
from p8git.checks.tests.subjects import Subjects
from p8git.checks.tests.word_bags import parts, words
from p8git.core.kinds import is_test
from p8git.core.lines import added_text

_MOST = 0.75  # the share of its words that must turn up again for code to count as rewritten
_LOGGING = frozenset(
    {"print", "println", "Println", "Printf", "log", "Log", "Logf", "warn", "info"}
)
_COMMON_IN_TITLES = frozenset({"test", "a", "an", "the", "it", "should", "with", "is", "to", "of"})
_DECLARATION = r"\b(?:def|fun|func|function|fn|void) \w+ ?\(|(?<![\w.])(?:it|test)\("
_ASSERTING_HELPER = r"(?i)assert|check|verify|expect|ensure|validate|provide"


class Suite:
    """The changed files that have tests. `others` gives the rest of the change."""

    def __init__(self, tests: Sequence[Edit], others: Callable[[], Iterable[Edit]]) -> None:
        self._cases: dict[Source, list[Case]] = {}
        self.files = {path: (self._read(path, a), self._read(path, b)) for path, a, b in tests}
        self.matching = match_cases(
            [case for old, _ in self.files.values() for case in self._cases[old]],
            [case for _, new in self.files.values() for case in self._cases[new]],
        )
        self._read_others = others
        self._subjects = Subjects(self._product)
        self._vocabularies: dict[Source, Counter[str]] = {}

    def _read(self, path: str, text: str) -> Source:
        source = Source(path, text)
        self._cases[source] = find_cases(source)
        source.declarations.clear()  # they would keep its tree in memory
        return source

    def may_go(self, case: Case) -> bool:
        return (
            any(not skip.conditional for skip in skips(case))
            or squeeze(case.body_code) in self._running_bodies  # it was a duplicate
            or self._is_unreadable(case)
            or self._was_rewritten(case)
            or self._has_successor(case)
            or self._subjects.file_is_gone(case.source.path)
            or self._subject_is_gone(case, case.code)
        )

    def _is_unreadable(self, case: Case) -> bool:
        """Whether it is still there, in a file that is too broken to parse."""
        new = self.files[case.source.path][1]
        return case.code in new.code and new.root.find(kind="ERROR") is not None

    def is_shelved(self, case: Case) -> bool:
        """Whether a test is in a group that the runner passes over, and that is no one's mixin."""
        name = "".join(case.groups[:1])
        if not case.is_test or self._mentions[name] > 1:
            return False
        return any(m["name"] == name for m in case.source.find(case.source.language.plain_group))

    @cached_property
    def _mentions(self) -> Counter[str]:
        return Counter(match[0] for _, new in self.files.values() for match in new.find(r"\w+"))

    def unexplained(
        self, old: Case, new: Case, lost: Sequence[Assertion], gained: Sequence[Assertion]
    ) -> list[Assertion]:
        """Those of the assertions `lost` from a case for which the change shows no reason."""
        removed, added = added_text(new.code, old.code), added_text(old.code, new.code)
        if not (lost and (new.is_test or compiled(_ASSERTING_HELPER).search(new.name))):
            return []
        if gained and len(squeeze(added)) >= _MOST * len(squeeze(removed)):
            return []  # fewer, larger assertions
        is_reworked = bool(gained or _calls(new) - _calls(old) - _LOGGING)
        own = words(new.code) if is_reworked else set()
        kept_rows = {check.text for check in assertions(new)}
        missing = [
            check
            for check in lost
            if not (check.strength == "row" and check.text in kept_rows)
            and not (is_reworked and check.strength == "weak")
            and not self._is_restated(check, own)
        ]
        return self.unaccounted(old, new, missing)

    def unaccounted(self, old: Case, new: Case, lost: Sequence[Assertion]) -> list[Assertion]:
        """Those of `lost` that neither moved to another case nor went with their subject."""
        missing = [check for check in lost if check.text not in self._new_assertions]
        if missing and self._subject_is_gone(old, added_text(new.code, old.code)):
            return []
        return missing

    def _was_rewritten(self, case: Case) -> bool:
        """Whether new test code says what `case` did, including what set it apart."""
        own = words(case.body_code)
        particular = {word for word in own if self._vocabulary(case.source)[word] == 1}
        if not own:
            return not assertions(case)
        return _share(own, self._new_words) >= _MOST and _share(particular, self._new_words) >= 0.5

    def _has_successor(self, case: Case) -> bool:
        """Whether it was written afresh in another file, under much the same name."""
        title = parts(case.name) - _COMMON_IN_TITLES
        own_size = len(squeeze(case.body_code))
        return bool(title) and any(
            path != case.source.path and size >= own_size and 2 * len(title & names) > len(title)
            for path, (size, names) in self._new_titles.items()
        )

    @cached_property
    def _new_titles(self) -> dict[str, tuple[int, set[str]]]:
        """For each file with new tests, their size and the words of their names."""
        found: dict[str, tuple[int, set[str]]] = {}
        for case in self._fresh:
            size, names = found.get(case.source.path) or (0, parts(case.source.path))
            names |= parts(case.name) | parts(case.body_code)
            found[case.source.path] = size + len(squeeze(case.body_code)), names
        return found

    def _is_restated(self, check: Assertion, own: set[str]) -> bool:
        wanted = words(check.text)
        if own:
            return _share(wanted, own, self._new_words) >= _MOST
        return bool(wanted) and wanted <= self._new_support

    def _subject_is_gone(self, case: Case, code: str) -> bool:
        still_used = self._vocabulary(self.files[case.source.path][1])
        return self._subjects.are_gone(case.name, words(code), still_used)

    def _vocabulary(self, source: Source) -> Counter[str]:
        """For each word of a file, how many of its cases use it; the rest counts as one more."""
        if source not in self._vocabularies:
            cases = self._cases[source]
            rest = _outside(source, cases) if is_test(source.path) else ""
            pieces = [rest, *(case.code for case in cases if case.is_test or rest)]
            self._vocabularies[source] = Counter(word for code in pieces for word in words(code))
        return self._vocabularies[source]

    @cached_property
    def _others(self) -> list[Edit]:
        return list(self._read_others())

    def _product(self) -> Iterator[Edit]:
        yield from (edit for edit in self._others if not is_test(edit.path))
        for path, pair in self.files.items():
            if not is_test(path):
                old, new = (_outside(s, [c for c in self._cases[s] if c.is_test]) for s in pair)
                yield Edit(path, old, new)

    @cached_property
    def _running_bodies(self) -> set[str]:
        cases = (case for _, new in self.files.values() for case in self._cases[new])
        return {squeeze(case.body_code) for case in cases if case.is_test and is_collected(case)}

    @cached_property
    def _edited(self) -> list[tuple[Case, Case]]:
        return [(old, new) for old, new in self.matching.pairs if old.code != new.code]

    @cached_property
    def _fresh(self) -> list[Case]:
        """New tests and helpers, except old tests that were only hidden from the runner."""
        retired = {squeeze(case.body_code) for case in self.matching.gone if case.is_test}
        called = {name for _, new in self._edited for name in _calls(new)}
        called.update(name for case in self.matching.fresh for name in _calls(case))
        return [
            case
            for case in self.matching.fresh
            if (case.is_test and is_collected(case))
            or case.name in called
            or squeeze(case.body_code) not in retired
        ]

    @cached_property
    def _new_assertions(self) -> set[str]:
        found = [check for case in self._fresh for check in assertions(case)]
        found += [check for old, new in self._edited for check in compare(old, new)[1]]
        return {check.text for check in found if check.strength != "trivial"}

    @cached_property
    def _new_support(self) -> set[str]:
        """The words of new helpers, tables and data files."""
        shelved = {old.text for old, new in self.files.values() if not new.text}
        pieces = [case.code for case in self._fresh if not case.is_test]
        pieces += [added_text(old.code, new.code) for old, new in self._edited if not new.is_test]
        for path, pair in self.files.items():
            loose = added_text(*(_outside(source, self._cases[source]) for source in pair))
            # A declaration that is no case sits in a string: a test was put away there.
            if is_test(path) and not compiled(_DECLARATION).search(loose):
                pieces.append(loose)
        pieces += [
            added_text(old, new)
            for path, old, new in self._others
            if is_test(path) and new not in shelved
        ]
        return words("\n".join(pieces))

    @cached_property
    def _new_words(self) -> set[str]:
        """The words of all that is new or edited in the tests."""
        cases = [*self._fresh, *(new for _, new in self._edited)]
        return self._new_support | words("\n".join(case.code for case in cases))


def _calls(case: Case) -> set[str]:
    return set(compiled(r"\b(\w+)!?\(").findall(case.source.bare, case.body, case.end))


def _share(wanted: set[str], *pools: set[str]) -> float:
    found = sum(any(word in pool for pool in pools) for word in wanted)
    return found / len(wanted) if wanted else 1.0


def _outside(source: Source, cases: Sequence[Case]) -> str:
    """A file's code without `cases`."""
    return "\n".join(source.code[start:end] for start, end in gaps(source, cases))
