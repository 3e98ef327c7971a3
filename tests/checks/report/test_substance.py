import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p8git.checks.report.reviewer import review
from p8git.core.law.review_rule import review_rules

TEMPLATE = """\
# Change report

## 1. Where
- **File**: [file path]
- **Severity**: LOW / MEDIUM / HIGH
- Tests to update: ...
- Story: As a [user], I want [action].

## 2. Root cause
<!-- Be specific. -->
[Why does this happen? What is the fundamental cause?]

## 3. Code
```diff
- [original]
+ [fixed]
```

## 4. Steps
| Step | Action |
|------|--------|
| 1    | ...    |

## 5. Checks
- [ ] The tests pass
- [ ] Edge cases are covered
"""
CAUSE = "The page count was rounded down."
ANSWERS = {
    "[file path]": "`shop/paging.py`",
    "LOW / MEDIUM / HIGH": "HIGH",
    "update: ...": "update: none",
    "[user]": "clerk",
    "[action]": "every order",
    "[Why does this happen? What is the fundamental cause?]": CAUSE,
    "[original]": "total // size",
    "[fixed]": "ceil(total / size)",
    "| ...    |": "| Round up |",
    "[ ] The tests": "[x] The tests",
}
BOT_SUMMARIES = [
    "<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\n"
    "## Summary by CodeRabbit\n\n* **Checks**\n  * More.\n"
    "<!-- end of auto-generated comment: release notes by coderabbit.ai -->\n",
    "<!-- CURSOR_SUMMARY -->\n---\n> [!NOTE]\n> Rounds up.\n<!-- /CURSOR_SUMMARY -->\n",
    "### Summary by Sourcery\n\nRounds up.\n",
    "🤖 Generated with [Claude Code](https://example.com)\n\nCo-Authored-By: A <a@example.com>\n",
]


def filled(but=None):
    text = TEMPLATE
    for blank, answer in ANSWERS.items():
        text = text if blank == but else text.replace(blank, answer)
    return text


def faults(text, template=TEMPLATE):
    rules = review_rules([{"type": "format_verify"}])
    return [violation.type for violation in review(text, rules, template).violations]


def test_an_untouched_template_or_an_empty_report_fails_with_no_score():
    rules = review_rules([{"type": "regex_match", "pattern": "HIGH|diff|cause"}])
    for text in (TEMPLATE, "", "\n \n"):
        result = review(text, rules, TEMPLATE)
        assert (result.violations[0].type, result.score) == ("unfilled", 0)


def test_a_template_of_comments_alone_must_be_filled_too():
    template = "<!-- Say what changed. -->\n"
    assert faults(template, template) == ["unfilled"]
    assert faults(template + CAUSE, template) == []


def test_a_filled_template_passes():
    assert faults(filled()) == []


@pytest.mark.parametrize("blank", list(ANSWERS)[:-1])
def test_each_blank_left_is_found_on_its_line(blank):
    text = filled(but=blank)
    result = review(text, review_rules([{"type": "contains", "texts": "Change"}]), TEMPLATE)
    [violation] = result.violations
    assert (violation.type, result.score) == ("unfilled", 50)
    assert blank in text.split("\n")[violation.line - 1]


@pytest.mark.parametrize("value", ["", "…", "TBD", "<!-- later -->"])
def test_a_label_with_no_answer_is_unfilled(value):
    assert faults(filled().replace("update: none", f"update: {value}")) == ["unfilled"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("update: none", "update:\n  - `test_paging.py`"),
        ("update: none", "update: —"),
        ("update: none", "update: N/A"),
        ("- Tests to update: none\n", ""),
        (": HIGH", ": LOW / **MEDIUM** / HIGH"),
        (": HIGH", ": ~~LOW~~ / MEDIUM / ~~HIGH~~"),
        ("[x] The tests", "✅ The tests"),
        ("[x] The tests", "The tests"),
        (CAUSE, "The [user] section was read as `rows[action]`, and so on..."),
        (CAUSE, "See [file path](https://example.com)."),
        (CAUSE, "```ini\n[user]\n...\n```"),
        (CAUSE, "![the graph](graph.png)"),
        (CAUSE, "**A race between the two writers.**"),
        (CAUSE, "### In short\nA race."),
        (CAUSE, "**Code** that rounds down."),
        (CAUSE, f"{CAUSE}\n---"),
        (CAUSE, f"<details>\n<summary>The long story</summary>\n\n{CAUSE}\n\n</details>"),
        (CAUSE, "页数被向下取整了。"),
        (CAUSE, "Does not apply: this is a new feature."),
    ],
)
def test_honest_ways_to_answer_pass(before, after):
    assert faults(filled().replace(before, after)) == []


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "...",
        "-",
        "TODO",
        "TBD: later",
        "_No response_",
        "待补充",
        "&nbsp;",
        "\u200b",
        "<br>",
        "```\n```",
        "<!-- A race. -->",
        "### In short",
        "[Describe the cause here]",
        "Lorem ipsum dolor sit",
        "Why does this happen? What is the fundamental cause?",
        "| a | b |\n|---|---|",
        "<details><summary>More</summary>\n\n</details>",
    ],
)
def test_a_section_that_says_nothing_fails(answer):
    found = faults(filled().replace(CAUSE, answer))
    assert found[0] == ("unfilled" if answer == "..." else "empty-section")


def test_a_checklist_with_no_box_ticked_is_empty():
    assert "empty-section" in faults(filled(but="[ ] The tests"))


HEADINGS = [
    r"**\2**",
    r"**\2:**",
    r"__\1. \2__",
    "\n" + r"\2" + "\n---",
    "\n" + r"\2" + "\n===",
    r"# \2",
    r"#### \1) \2 ##",
    r"## 🔍 \2",
    r"## :bug: \2:",
    "## \\1\ufe0f\u20e3 \\2",
    r"## Step \1: **\2**",
    "##\u3000\\2",
    "<details>\n<summary>\n\\2\n</summary>\n",
    r"<h2>\2</h2>" + "\n",
    r"<details><summary><b>\2</b></summary>" + "\n",
]


@pytest.mark.parametrize("style", HEADINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_style_of_heading_starts_a_section(style, line_end):
    def restyled(text):
        return re.sub(r"(?m)^## (\d)\. (.*)", style, text).replace("\n", line_end)

    assert faults(restyled(filled())) == []
    assert "empty-section" in faults(restyled(filled().replace(CAUSE, "")))


@pytest.mark.parametrize("label", ["**Root cause:** ", "- **Root cause**: ", "**Root cause：**"])
def test_a_bold_label_may_have_its_answer_on_the_same_line(label):
    text = filled().replace("## 2. Root cause\n<!-- Be specific. -->\n", label)
    assert faults(text) == []
    assert "empty-section" in faults(text.replace(CAUSE, ""))


@pytest.mark.parametrize(
    "wrapper", ["```\n{}\n```", "~~~md\n{}\n~~~", "<!--\n{}\n-->", "<pre>\n{}\n</pre>", "    {}"]
)
def test_a_heading_in_code_or_a_comment_is_no_heading(wrapper):
    rules = review_rules([{"type": "format_verify", "format": "markdown", "headings": ["Why"]}])
    assert review("Text.\n\n## Why\n\nA race.", rules).passed
    assert not review(f"Text.\n\n{wrapper.format('## Why')}\n\nA race.", rules).passed


def test_the_title_does_not_stand_in_for_a_section():
    template = "# Bug fix\n## Cause\n[Why]\n## Fix\n[How]\n"
    rules = review_rules([{"type": "format_verify", "format": "markdown", "headings": ["Fix"]}])
    assert not review("# Bug fix\n## Cause\nA race.", rules, template).passed
    assert review("# Bug fix\n## Cause\nA race.\n## The fix\nA lock.", rules, template).passed


@pytest.mark.parametrize("summary", BOT_SUMMARIES)
def test_what_a_bot_appends_neither_harms_nor_helps(summary):
    assert faults(f"{filled()}\n{summary}") == []
    assert "empty-section" in faults(f"{filled(but='[ ] The tests')}\n{summary}")


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\n- ", " "])
def test_repeated_lines_are_padding(separator):
    assert faults(filled().replace(CAUSE, separator.join([CAUSE] * 6))) == ["padding"]


@pytest.mark.parametrize("filler", ["ok\n" * 40, "blah " * 40])
def test_a_long_run_of_one_word_is_padding(filler):
    assert faults(filled().replace(CAUSE, f"{CAUSE}\n{filler}")) == ["padding"]


def test_one_answer_under_every_heading_is_padding():
    template = "".join(f"## {name}\n[Answer]\n" for name in ("Who", "What", "Why", "How"))
    assert faults(template.replace("[Answer]", CAUSE), template) == ["padding"]
    honest = template.replace("[Answer]", CAUSE, 1).replace("[Answer]", "None.")
    assert faults(honest, template) == []


def test_a_log_may_repeat_itself():
    log = "Connection refused, trying again\n" * 30
    assert faults(filled().replace(CAUSE, f"{CAUSE}\n```\n{log}```")) == []


@pytest.mark.parametrize(
    "blank",
    [
        "<the reason>",
        "{{ reason }}",
        "`[command]`",
        "[Say why, at\nsome length]",
        "Reason: ____",
        "Reason:",
        "Breaking: yes/no",
        "是否兼容：是 / 否",
        "Size: S | M | L",
    ],
)
def test_other_kinds_of_blank_are_found(blank):
    template = f"## Why\n[Summary]\n\n{blank}\n"
    assert set(faults(template.replace("[Summary]", CAUSE), template)) == {"unfilled"}
    assert faults(f"## Why\n{CAUSE}\n", template) == []


@pytest.mark.parametrize(
    "fixed", ["Skill: note", "【说明】", "Migration: N/A", "See the [guide].\n\n[guide]: docs/a.md"]
)
def test_a_fixed_line_of_the_template_is_no_blank(fixed):
    template = f"{fixed}\n\n## Why\n[Summary]\n"
    assert faults(template.replace("[Summary]", CAUSE), template) == []


def test_a_template_may_use_bold_labels_for_its_sections():
    template = "# Note\n\n**Why**\n<!-- The reason -->\n\n**How**\n<!-- The steps -->\n"
    half = template.replace("reason -->", "reason -->\nA race.")
    assert "empty-section" in faults(half, template)
    assert faults(f"{half}A lock.", template) == []


def test_many_blanks_are_cut_short():
    violations = review(filled() + "[file path]\n" * 50, [], TEMPLATE).violations
    assert len(violations) == 5
    assert "45 others" in violations[-1].message


PIECES = [
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "> ",
    "- ",
    "## ",
    "---",
    "```",
    "`",
    "**",
    "|",
    "|-|",
]
PIECES += [
    "<!--",
    "-->",
    "<div hidden>",
    "</div>",
    "<pre>",
    "[",
    "]",
    "]: ",
    "(",
    ")",
    "\\",
    "&#10;",
]
PIECES += ["Root cause", "File", ":", "...", "\0", "\x0c", "\x85", "\u2028", "\xa0", "根因"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_markdown_gets_a_verdict_as_report_or_as_template(text):
    assert "format_verify" in faults(text)
    assert 0 <= review(filled(), [], text).score <= 100


SHORT = "## Verdict\n[Approve or not]\n\n## Risk\n[What else this could affect]\n"


@pytest.mark.parametrize(
    "text",
    [
        "## Verdict: approve\n## Risk\nLow",
        "## ✅ Verdict — **Approve**\n## Risk：低",
        "## Verdict\nApprove\n---\n## Risk\n- Low\n\nNo data is touched\n---\n",
    ],
)
def test_an_answer_may_stand_in_its_heading_or_right_above_a_rule(text):
    assert faults(text, SHORT) == []


@pytest.mark.parametrize(
    "verdict",
    ["## Verdict: TBD", "## Verdict:", "## Verdict: [Approve or not]", "## Verdict and reasons"],
)
def test_a_heading_that_only_goes_on_is_no_answer(verdict):
    assert faults(f"{verdict}\n## Risk\nLow", SHORT)


def test_the_templates_own_subtitle_is_no_answer():
    template = "## Risk: what could break\n\n## Verdict\n"
    assert faults(template + "Approve", template)
