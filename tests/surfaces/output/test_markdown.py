import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from p8git.core.findings import CheckStatus, Finding, Skipped, Verdict
from p8git.surfaces.output import markdown
from p8git.surfaces.output.markdown import Entry, Page
from p8git.surfaces.output.markup import prose

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
CHECKS = [
    CheckStatus("law", True),
    CheckStatus("secrets", True),
    CheckStatus("decisions", True),
    CheckStatus("report", False, "no report given"),
]
LEAK = Finding("secrets/github-token", "error", "a token", "Revoke it.", "app.py", 3, "a" * 40)
OWN_HTML = re.compile(r"<br>|</?b>|</?sub>|<details>\n<summary>[\w ]+</summary>\n|</details>\n")
SNIPPETS = [
    *"`*_[]()<>&|\\!#~$: \n\r\t-x",
    *("``", "```", "@octocat", "#12", "GH-7", "<img src=x>", "</details>", "<!-- p8 -->", "&#64;"),
    *("[a](https://example.com)", "www.example.com", "::error::", "##[error]", ":tada:", "1. "),
]


def tokens(text):
    return [leaf for token in PARSER.parse(text) for leaf in token.children or [token]]


def test_the_verdict_and_score_come_first_then_a_row_for_each_check():
    lines = markdown.render(Verdict([LEAK], CHECKS, score=72)).splitlines()
    assert lines[0] == "### ❌ p8: blocked · 1 error · template score 72/100"
    assert "| law | ✅ passed |" in lines
    assert "| secrets | ❌ 1 error |" in lines
    assert "| report | ➖ not run: no report given |" in lines


def test_a_clean_pass_has_no_sections():
    text = markdown.render(Verdict([], CHECKS))
    assert text.startswith("### ✅ p8: passed\n")
    assert "####" not in text
    assert "<details>" not in text


def test_a_strict_block_says_why_a_warning_blocks():
    verdict = Verdict([LEAK._replace(severity="warning")], CHECKS, strict=True)
    assert "blocked · 1 warning (strict)" in markdown.render(verdict)


def test_findings_are_sorted_into_sections_and_only_open_ones_go_to_the_agent():
    weakened = Finding("law/weakened", "error", "a rule is off", "Undo it.", ".p8.yaml")
    governs = Finding("decisions/governed", "note", "D-001 governs this", "Read it.", "app.py")
    page = Page(lambda f: f"https://example.com/{f.path}", [Entry("D-002", "Use one queue")])
    text = markdown.render(Verdict([LEAK, weakened.waive("D-002"), governs], CHECKS), page)
    _, findings, law, added, governing = text.split("#### ")
    governing, fixes = governing.split("<details>")
    assert "[`app.py:3 in commit aaaaaaaa`](https://example.com/app.py)" in findings
    assert "Revoke it." in findings
    assert "a rule is off (D-002)" in law
    assert "`D-002` Use one queue" in added
    assert "D-001 governs this" in governing
    assert "Revoke it." in fixes
    assert "D-00" not in fixes


@pytest.mark.parametrize("limit", [markdown.COMMENT_BYTES, markdown.SUMMARY_BYTES])
def test_a_long_verdict_is_cut_to_the_limit_with_a_count_of_the_rest(limit):
    findings = [LEAK._replace(message=f"密钥 {n} " + "长" * 200, line=n) for n in range(1, 1201)]
    text = markdown.render(Verdict(findings, CHECKS), limit=limit)
    assert limit - 2000 < len(text.encode()) <= limit
    assert f"Left out for length: {1200 - text.count('<br>Fix:')} findings." in text
    assert "| secrets | ❌ 1200 errors |" in text
    assert text.count("<details>") == text.count("</details>") == 1


def test_one_huge_finding_does_not_crowd_out_the_next():
    text = markdown.render(Verdict([LEAK._replace(message="x" * 100_000), LEAK], CHECKS))
    assert text.count("<br>Fix:") == 2


def test_code_spans_in_a_fix_are_kept():
    assert prose("Run `p8 explain a/b` for *more*.") == r"Run `p8 explain a/b` for \*more\*."


def test_no_code_span_needs_more_backticks_than_githubs_parser_counts():
    text = markdown.render(Verdict([LEAK._replace(excerpt="`" * 90 + "<img src=x>")], CHECKS))
    assert max(map(len, re.findall("`+", text))) <= 80


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(SNIPPETS), max_size=12).map("".join))
def test_users_text_stays_text(text):
    def render(words):
        finding = Finding("secrets/x", "error", words, words, words, 1, None, words)
        checks = [CheckStatus("report", False, words)]
        verdict = Verdict([finding], checks, [Skipped(words, words)], scope=words, law=words)
        return markdown.render(verdict, Page(decisions=[Entry(words, words)]))

    def structure(document):
        return [t.type for t in tokens(document) if t.type not in ("text", "code_inline")]

    document = render(f"{text}.")
    assert structure(document) == structure(render("plain"))
    for token in tokens(document):
        if token.type.startswith("html"):
            assert OWN_HTML.fullmatch(token.content)
        if token.type == "text":
            assert not re.search(r"@\w|#\d|GH-\d|://|www\.|:tada:", token.content)
    assert not re.search(r"<!--|##\[|^\s*::|\r", document, re.MULTILINE)
