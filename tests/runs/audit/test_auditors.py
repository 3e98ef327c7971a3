import pytest

from p8git.core.git.snapshot import Disk
from p8git.core.law import auditors
from tests.scratch import PROJECT

OLD = "---\npaths: [src/, lib/]\n---\nWatch the cents.\nWatch the rounding.\n"


def blob(folder, name, text):
    if text is not None:
        (folder / name).write_text(text)
    return Disk(folder).blob(name)


def test_the_built_in_auditors_are_valid_and_known_by_name():
    files = Disk(PROJECT / "p8git/runs/audit/auditors").files()
    assert {auditors.read(b, path).name for path, b in files.items()} == set(auditors.BUILT_IN)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("---\ndescription: x\n---\n\n", 4, "needs instructions"),
        ("---\naudits: [depp]\n---\nLook.", 2, "Did you mean 'deep'?"),
        ("---\ndescription: x\nLook.", 1, "closing ---"),
        ("---\nmodle: x\n---\nLook.", 2, "Did you mean 'model'?"),
    ],
)
def test_a_fault_has_a_line(tmp_path, text, line, words):
    (problem,) = auditors.faults(blob(tmp_path, "a.md", text), "a.md")
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize(
    ("name", "old", "new", "loss"),
    [
        ("money", None, OLD, None),
        ("money", OLD, OLD.replace(".\nW", ". W") + "And the tax.\n", None),
        ("money", OLD, OLD.replace("paths: [src/, lib/]\n", ""), None),
        ("pair", None, OLD, "is replaced"),
        ("money", OLD, None, "is removed"),
        ("money", OLD, OLD.replace("Watch the cents.\n", ""), "instructions"),
        ("money", OLD, OLD.replace(", lib/", ""), "fewer paths"),
        ("money", OLD, OLD.replace("paths", "audits: [deep]\npaths"), "fewer audits"),
    ],
)
def test_only_a_loss_weakens_an_auditor(tmp_path, name, old, new, loss):
    blobs = blob(tmp_path, "old", old), blob(tmp_path, "new", new)
    found = auditors.weakenings(f".p8/auditors/{name}.md", *blobs)
    assert [loss in text for text in found] == [True] * bool(loss)
