import subprocess
import sys

import pytest

from p8git.checks.report.review_rules import check_plain
from p8git.checks.report.reviewer import review
from p8git.core.errors import CannotJudge
from p8git.core.law import patterns
from p8git.core.law.review_rule import missing_keys, review_rules


def passes(text, template="", **entry):
    return review(text, review_rules([entry]), template).passed


def match(pattern, **more):
    return {"type": "regex_match", "pattern": pattern, **more}


def exclude(pattern, **more):
    return {"type": "regex_exclude", "pattern": pattern, **more}


def contains(*texts, **more):
    return {"type": "contains", "texts": list(texts), **more}


def length(**limits):
    return {"type": "length_limit", **limits}


def form(**keys):
    return {"type": "format_verify", **keys}


ID_FIELD = form(format="json", required_fields=["id"])
CASES = [
    (match(r"ticket-\d+"), "See TICKET-12.", True),
    (match(r"ticket-\d+", case_insensitive=False), "See TICKET-12.", False),
    (match(r"^second"), "first\nsecond", False),
    (match("```diff"), "```diff\n+ a\n```", True),
    ({"type": "REGEX_Match", "pattern": "a"}, "a", True),
    (exclude("todo"), "All done.", True),
    (exclude("todo"), "One TODO is left.", False),
    (exclude("todo", case_insensitive=False), "One TODO is left.", True),
    (exclude("todo"), "", True),
    (contains("alpha", "beta"), "Beta follows alpha.", True),
    (contains("alpha", "beta"), "Only alpha.", False),
    (contains("Alpha", case_insensitive=False), "alpha", False),
    (contains("no risk"), "There is no\nrisk.", True),
    ({"type": "contains", "texts": "alpha"}, "a l p h a", False),
    (length(min_chars=10), "abcde fghi", True),
    (length(min_chars=11), "abcde fghi", False),
    (length(max_chars=10), "abcde fghi\n", True),
    (length(max_chars=9), "abcde fghi", False),
    (length(min_chars=1, max_chars=0), "zero is no limit", True),
    (length(min_lines=3), "line 1\nline 2\nline 3", True),
    (length(min_lines=4), "line 1\nline 2\nline 3\n", False),
    (length(max_lines=3), "a\n\nb\n", True),
    (length(max_lines=2), "a\n\nb", False),
    (length(min_lines=1), "", False),
    (form(format="markdown", headings=["root cause"]), "## 2. Root Cause Analysis\nA race.", True),
    (form(format="markdown", headings=["Root cause"]), "The root cause is a race.", False),
    (form(format="markdown", headings=["A", "B"]), "# A\nText.", False),
    (form(format="markdown", headings=["Why"]), "# Why\n## In short\nA race.", True),
    (form(headings=["Root cause"]), "No such heading.", False),
    (form(format="sections", sections=["Impact"]), "The impact is small.", True),
    (form(format="sections", sections=["Impact"]), "Nothing.", False),
    (ID_FIELD, 'Here it is: {"id": 1, "tags": ["a"]} Done.', True),
    (ID_FIELD, 'Set {a} first.\n```json\n{"id": 1}\n```', True),
    (ID_FIELD, '[{"id": 1}, {"id": 2}]', True),
    (ID_FIELD, '[{"id": 1}, {"name": 2}]', False),
    (ID_FIELD, '{"name": "id"}', False),
    (ID_FIELD, '{"items": [{"id": 1}]}', False),
    (ID_FIELD, '["id"]', False),
    (ID_FIELD, '{"id": 1,}', False),
    (form(format="json"), "[1, 2]", True),
    (form(format="json"), '{"broken": [1, 2], }', False),
    (form(format="json"), "[" * 500_000 + "]", False),
]


@pytest.mark.parametrize(("entry", "text", "expected"), CASES, ids=range(len(CASES)))
def test_each_type_of_rule_judges_reports_and_plain_text_alike(entry, text, expected):
    assert passes(text, **entry) is expected
    assert (not check_plain(review_rules([entry]), text)) is expected


HIDDEN = [
    "<!-- canary -->",
    "<!--\n\ncanary\n\n-->",
    "<!-- never closed\n\ncanary",
    "Some text <!-- canary --> more.",
    "> Some text <!-- a\n> canary --> more.",
    "<div><!--\n\ncanary\n\n--></div>",
    "| a |\n|---|\n| b <!-- canary --> |",
    "[//]: # (canary)",
    "[canary]: https://example.com",
    '[a link](https://example.com "canary")',
    "[](canary)",
    "![canary](a.png)",
    '<span title="canary">text</span>',
    "<div hidden>\n\ncanary\n\n</div>",
    '<p style="display: none">canary</p>',
    "<script>\ncanary\n</script>",
    "<?canary?>",
    "```text canary\ncode\n```",
]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_hidden_text_satisfies_no_rule_and_escapes_no_exclusion(hidden):
    text = f"A sentence.\n\n{hidden}\n"
    assert not passes(text, **match("canary"))
    assert not passes(text, **contains("canary"))
    assert not passes(text, **form(format="sections", sections=["canary"]))
    assert not passes(text, **exclude("canary"))


@pytest.mark.parametrize(
    "text",
    [
        "`<!--` opens it. canary `-->` closes it.",
        "A stray <!-- in a sentence.\n\ncanary -->",
        "```html\n<!-- canary -->\n```",
        "<!-- a --> canary <!-- b -->",
        "The <script> tag is escaped. canary",
        "<details><summary>Log</summary>\n\ncanary\n\n</details>",
        "See [the issue][1].\n\n[1]: https://example.com/canary",
        "See [the issue](https://example.com/canary).",
        '<div title="not hidden here">canary</div>',
    ],
)
def test_text_that_only_looks_hidden_counts(text):
    assert passes(text, **contains("canary"))


@pytest.mark.parametrize(
    "text",
    [
        "```\nTODO\n```",
        "TO<!-- -->DO",
        "T&#79;DO",
        "TO\u200bDO",
        "TO**DO**",
        "ＴＯＤＯ",
        "TO<b>DO</b>",
    ],
)
def test_an_exclusion_sees_through_code_and_disguises(text):
    [violation] = review(f"Fine.\n\n{text}", review_rules([exclude("TODO")])).violations
    assert violation.line == (4 if "```" in text else 3)


def test_chinese_punctuation_is_no_disguise():
    assert passes("已修复，无风险。", **exclude(","))


def test_an_exclusion_spares_the_comments_of_the_template():
    template = "## Why\n<!-- TODO: say why -->\n"
    assert passes(f"{template}It crashed.", template, **exclude("TODO"))
    assert not passes(f"{template}It crashed. <!-- TODO: more -->", template, **exclude("TODO"))


def test_a_pattern_matches_through_bold_and_chinese_punctuation():
    story = match("As a .+, I want .+ so that .+")
    assert passes("**As a** clerk, **I want** totals **so that** I can file.", **story)
    assert passes(
        "作为一个会计，我希望导出订单，以便于报税。", **match("作为一个.+, 我希望.+以便于.+")
    )


def test_the_words_of_the_template_satisfy_no_rule():
    template = "## Checks\nSay which benchmark you ran.\n- [ ] Tests pass\n\n## Why\n[The reason]\n"
    report = template.replace("[The reason]", "It crashed.").replace("pass\n", "pass\nNone.\n")
    assert not passes(report, template, **contains("benchmark"))
    assert not passes(report, template, **match("tests pass"))
    assert passes(report.replace("[ ]", "[x]"), template, **match("tests pass"))
    assert passes(report, template, **contains("Why"))


def test_a_rule_may_ask_that_a_whole_line_of_the_template_be_kept():
    template = "[What changed]\n\nI accept the licence.\n"
    rule = contains("I accept the licence")
    assert passes("A new flag.\n\nI accept the licence.", template, **rule)
    assert not passes("A new flag.", template, **rule)


def test_a_trailer_satisfies_a_rule():
    assert passes("A new flag.\n\nSigned-off-by: A <a@example.com>", **match("Signed-off-by: "))


@pytest.mark.parametrize(
    "padding",
    [
        "\n" * 300,
        " " * 300,
        "\n&nbsp;" * 60,
        "\n<br>" * 90,
        "\n." * 200,
        "-" * 300,
        "\u200b" * 300,
        "\nok" * 200,
        "\n```\n" + "same\n" * 90 + "```",
        f"\n<!-- {'word ' * 60} -->",
    ],
    ids=range(10),
)
def test_padding_does_not_make_a_report_longer(padding):
    assert not passes(f"Fixed it.{padding}\nEnd.", **length(min_chars=60))
    assert not passes(f"Fixed it.{padding}\nEnd.", **length(min_lines=8))


def test_a_long_template_does_not_make_a_short_answer_long():
    template = "".join(f"## A long heading about the topic {n}\n[Answer]\n" for n in "abc")
    report = template.replace("[Answer]", "Yes", 2).replace("[Answer]", "No")
    assert len(report) > 100
    assert not passes(report, template, **length(min_chars=50))


def test_with_no_format_the_template_gives_the_sections():
    template = "# Note\n## 1. Why (briefly)\n[Reason]\n## How\n### [File]\n[Steps]\n"
    assert passes("## Why\nIt crashed.\n## How\nA lock.", template, **form())
    assert not passes("## Why\nIt crashed.\n```\n## How\n```", template, **form())


def test_a_json_template_keeps_its_fixed_lines():
    template = '{\n  "version": 1,\n  "meta": {\n    "why": "..."\n  },\n  "tags": []\n}'
    rule = form(format="json", required_fields=["version", "meta"])
    assert passes(template.replace("...", "It crashed"), template, **rule)
    assert not passes(template, template, **rule)


def test_the_score_is_the_share_of_rules_passed_rounded_down():
    result = review("alpha beta", review_rules([contains(w) for w in ("alpha", "beta", "gamma")]))
    assert (result.passed, result.score) == (False, 66)
    assert (result.checks_passed, result.checks_total) == (2, 3)
    assert review("anything", []).score == 100


def test_a_violation_gives_the_name_and_a_fix_but_never_the_rule():
    entries = [
        match("canary"),
        exclude("wren"),
        contains("canary"),
        length(min_chars=4321),
        form(format="markdown", headings=["canary"]),
        form(format="sections", sections=["canary"]),
        form(format="json", required_fields=["canary"]),
    ]
    rules = review_rules([entry | {"rule": f"Name {n}"} for n, entry in enumerate(entries)])
    violations = review('A wren. {"a": 1}', rules).violations
    assert [violation.rule for violation in violations] == [rule.name for rule in rules]
    assert all(violation.rule in violation.message and violation.fix for violation in violations)
    assert not any(word in str(violations) for word in ("canary", "wren", "4321"))


def test_a_rule_s_own_fix_is_shown():
    [violation] = check_plain(review_rules([match("#1", fix="Cite the ticket.")]), "Text")
    assert violation.fix == "Cite the ticket."


def test_a_slow_pattern_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(patterns, "TIMEOUT_SECONDS", 0.01)
    with pytest.raises(CannotJudge, match="'Slow' timed out"):
        passes("a" * 60 + "!", **match("^(a|aa)+$", rule="Slow"))


@pytest.mark.parametrize("entry", [length(), length(min_chars=0), length(min_lines=5, max_lines=2)])
def test_a_limit_that_decides_nothing_is_refused(entry):
    assert missing_keys(entry)


def test_plain_text_rules_do_not_load_the_markdown_parser():
    script = (
        "import sys\n"
        "from p8git.core.law.review_rule import review_rules\n"
        "from p8git.checks.report.review_rules import check_plain\n"
        f"assert check_plain(review_rules({[contains('a'), length(max_chars=1)]}), 'text')\n"
        "assert not {'markdown_it', 'regex'} & set(sys.modules)\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
