"""What a diff is about, going by the words in each of its telling parts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from p8git.checks.claims.diff import Diff, Edit, sample
from p8git.checks.claims.kinds import is_changelog
from p8git.checks.claims.spelling import stems_in
from p8git.core.kinds import is_doc, is_source, is_test
from p8git.core.regexes import compiled

_DEFINITION = compiled(
    r"\s*(?:(?:pub(?:\(\w+\))?|export|async|static|public|private|default|unsafe|const) )*"
    r"(?:def|fn|func|function|class|struct|enum|trait|interface|type) (?:\([^)]*\) )?(\w+)"
)
_TEST_NAME = compiled(
    r"""(?:def test|func Test|fn |void test|name: +"|\b(?:it|test\w*|describe|Run)[( ]['"`])(.*)"""
)
_COMMENT = compiled(r'\s*(?://|#|/?\*|--|""")(.*)')
_LONGEST_LINE = 300

Themes = dict[str, Mapping[str, int]]  # for each part, how often each stem is used


def themes(diff: Diff) -> Themes:
    tests = [edit for edit in diff.edits if is_test(edit.path)]
    others = [edit for edit in diff.edits if not is_test(edit.path)]
    added = _count(edit.words_added for edit in diff.edits)
    removed = _count(edit.words_removed for edit in diff.edits)
    defined = {name for edit in others for name in _defined(edit.added)}
    undefined = {name for edit in diff.edits for name in _defined(edit.removed)}
    code = [edit for edit in others if is_source(edit.path)]
    return {
        "changed code": _count(edit.words_added + edit.words_removed for edit in code),
        # A word on both sides of an edit only happens to be on its line.
        "words gained": added - removed,
        "words lost": removed - added,
        "words new to the files": dict.fromkeys(diff.before.stems ^ diff.after.stems, 1),
        "definitions that come or go": _count(map(stems_in, defined ^ undefined)),
        "definitions edited": _count(sample(_defined(edit.enclosing)) for edit in diff.edits),
        "new tests": _count(sample(_test_names(edit)) for edit in tests),
        "new comments": _count(sample(_comments(edit)) for edit in diff.edits),
        "changelog": _count(edit.words_added for edit in others if is_changelog(edit.path)),
    }


def _count(texts: Iterable[list[str]]) -> Counter[str]:
    return Counter(stem for stems in texts for stem in stems)


def _defined(lines: Iterable[str]) -> Iterator[str]:
    return (found[1] for line in lines if (found := _DEFINITION.match(line, 0, _LONGEST_LINE)))


def _test_names(edit: Edit) -> Iterator[str]:
    matches = (_TEST_NAME.search(line, 0, _LONGEST_LINE) for line in edit.added)
    return (found[1] for found in matches if found)


def _comments(edit: Edit) -> Iterable[str]:
    if is_doc(edit.path):
        return edit.added
    return (found[1] for line in edit.added if (found := _COMMENT.match(line)))
