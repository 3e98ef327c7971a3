import pytest

from p8git.checks.team.backtracking import safe_length


@pytest.mark.parametrize(
    "pattern",
    ["(a+)+$", "(a|aa)*b", r"(\w?){30}x", r"(.*)\1", r"\p{L}", "[[:alpha:]]", "(?:a){e<2}"],
)
def test_a_pattern_that_could_take_long_or_be_misread_always_gets_the_time_out(pattern):
    assert safe_length(pattern) == 0


def test_each_loop_shortens_the_line_that_is_safe():
    lengths = [safe_length("a" + ".*a" * loops + "$") for loops in (1, 2, 3, 6)]
    assert lengths == sorted(lengths, reverse=True)
    assert (lengths[0] >= 1000, lengths[-1] < 20) == (True, True)


def test_loops_in_a_row_time_out_on_a_long_line(under):
    repo = under({"slow": {"forbid": {"text": r"a.*a.*a.*a.*a.*a.*\d"}}})
    repo.stage({"a.txt": "a" * 3000 + "\n"})
    assert "timed out" in repo.check("--only", "team").json["error"]
