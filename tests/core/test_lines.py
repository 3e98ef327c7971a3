import random

from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import REGULAR, Blob
from p8git.core.lines import Line, added_text, beyond, changed_lines, compare


def test_a_line_that_moves_or_is_indented_anew_is_not_added():
    lines = compare("a\nb\nc\ngone\n", "b\n  c\nnew\na\n")
    assert lines.added == [Line("+", 3, "new")]
    assert lines.removed == [Line("-", 4, "gone")]
    assert {line.text.strip() for line in lines.moved} <= {"a", "b", "c"}
    assert added_text(lines.old, lines.new) == "new"


def test_a_second_copy_of_a_line_is_added_where_it_stands():
    assert compare("a\nb\nx\nc\n", "a\nx\nb\nx\nc\n").added == [Line("+", 2, "x")]


def test_an_alignment_holds_both_texts_in_order():
    dice = random.Random(1)
    for _ in range(500):
        old, new = (dice.choices("abcdef", k=dice.randrange(15)) for _ in "on")
        aligned = compare("\n".join(old), "\n".join(new)).aligned
        assert [line.text for line in aligned if line.mark != "+"] == old
        assert [line.text for line in aligned if line.mark != "-"] == new


def test_each_item_cancels_one_that_is_like_it():
    assert beyond("aAbc", "ab", str.lower) == ["A", "c"]


def test_a_renamed_file_is_compared_with_its_old_text(tmp_path):
    def blob(name, text):
        (tmp_path / name).write_bytes(text)
        return Blob(REGULAR, str(tmp_path / name))

    files = [
        FileChange("old.py", blob("1", b"a\nb\nc\n"), None),
        FileChange("new.py", None, blob("2", b"\xef\xbb\xbfa\r\nb\r\nc\r\nd\r\n")),
        FileChange("other.py", None, blob("3", b"x\n")),
        FileChange("logo.png", None, blob("4", b"\x89PNG\r\n\0\0\0\1")),
    ]
    lines = changed_lines(files)
    assert changed_lines(files) is lines
    assert lines.renames == {"new.py": "old.py"}
    assert lines.of("new.py").added == [Line("+", 4, "d")]
    assert lines.of("other.py").added == [Line("+", 1, "x")]
    assert lines.of("logo.png").added == []
