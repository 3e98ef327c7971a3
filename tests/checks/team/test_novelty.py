"""Only what is new counts: an old match may go anywhere, and a copy of it may not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p8git.checks.team import rulebook
from p8git.checks.team.edits import Edits
from p8git.checks.team.matching import matches
from p8git.checks.team.unsaved import blob_of
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import Disk, Overlay
from p8git.judge.catalogue import VOCABULARY

# Each with statements that match it once. Some span lines, and some differ only around the match.
RULES = {
    "text": ({"text": "TODO"}, ["a = 1  # TODO", "b = 2  # TODO: later", "c = 'TODO'"]),
    "code": (
        {"code": "print($$$A)", "language": "python"},
        ["print(a)", "x = print(a)", "print(b)", "print(\n    a,\n    b,\n    c,\n)"],
    ),
    "import": ({"import": "db"}, ["import db", "from db import a", "from db import (\n    b,\n)"]),
}
OTHERS = ["pass", "x = 1", "y = f(x)", "log(a)"]
NAMES = ["a.py", "b.py", "lib/a.py", "lib/c.py"]
PROPERTY = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def laid_out(draw, statements):
    """The statements in any order, at any depth, spread over any of the files."""
    files = {}
    for statement in draw(st.permutations(statements)):
        name, depth = draw(st.sampled_from(NAMES)), draw(st.integers(0, 2))
        step = draw(st.sampled_from(["  ", "    ", "\t"]))
        lines = [f"{step * level}if x:" for level in range(depth)]
        lines += [step * depth + line for line in statement.split("\n")]
        files[name] = files.get(name, "") + "\n".join([*lines, ""])
    return files


def new_matches(forbid, before, after):
    [rule] = rulebook.planned({"it": {"why": "So.", "forbid": forbid}}, "")
    files = [
        FileChange(path, blob_of(before.get(path)), blob_of(after.get(path)))
        for path in sorted(before | after)
        if before.get(path) != after.get(path)
    ]
    head = Overlay(Disk("/nowhere"), {path: blob_of(text) for path, text in after.items()})
    return matches(rule, Edits(files, head, VOCABULARY))


@pytest.mark.parametrize("kind", RULES)
@PROPERTY
@given(data=st.data())
def test_moving_indenting_and_renaming_make_no_match_new_and_each_copy_is(kind, data):
    forbid, matching = RULES[kind]
    old = data.draw(st.lists(st.sampled_from(matching), min_size=1, max_size=6))
    rest = data.draw(st.lists(st.sampled_from(OTHERS), max_size=6))
    copies = data.draw(st.lists(st.sampled_from(old), min_size=1, max_size=3))
    before = laid_out(data.draw, old + rest)
    renamed = {f"moved/{path}": text for path, text in before.items()}

    assert new_matches(forbid, before, renamed) == []
    assert new_matches(forbid, before, laid_out(data.draw, old + rest)) == []
    assert len(new_matches(forbid, before, laid_out(data.draw, old + rest + copies))) == len(copies)
    assert len(new_matches(forbid, before, before | renamed)) == len(old)


PRINT = RULES["code"][0]


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("print(\n  a,\n  b,\n)\n", "print(\n  a,\n  c,\n  d,\n)\n", []),
        ("print(a, b)\n", "print(\n  a,\n  b,\n)\n", []),
        ("x = print(a)\n", "y = print(a)  # renamed\n", []),
        ("print(a)\nx = 1\n", "x = 1\nprint(b)\n", [2]),
        ("x = 1\nprint(a)\ny = 2\n", "print(a)\nx = 1\nprint(a)\ny = 2\n", [1]),
    ],
    ids=["edited inside", "wrapped", "edited around", "swapped for another", "copied above"],
)
def test_the_finding_is_on_the_match_that_is_new(before, after, lines):
    assert [m.line for m in new_matches(PRINT, {"a.py": before}, {"a.py": after})] == lines


def test_a_match_that_moves_in_from_where_it_was_allowed_is_new(under):
    repo = under({"it": {"paths": "src/", "forbid": PRINT}}, {"tools/a.py": "print(1)\n"})
    repo.stage({"tools/a.py": None, "src/a.py": "print(1)\n"})
    assert repo.check().rules("team/") == ["team/it"]


def test_a_merge_does_not_answer_for_what_the_other_side_brings(under):
    repo = under({"it": {"forbid": PRINT}}, {"a.py": "x = 1\n\n\n\ny = 2\n"})
    repo.commit(files={"a.py": "x = 3\n\n\n\ny = 2\n"})
    repo.git("switch", "main")
    repo.commit(files={"a.py": "x = 1\n\n\n\nprint(y)\n"})
    repo.git("switch", "work")
    repo.git("merge", "--no-commit", "main")
    assert repo.check("--staged").rules("team/") == repo.check().rules("team/") == []
