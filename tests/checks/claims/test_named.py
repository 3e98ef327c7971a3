import pytest

UNTOUCHED, ABSENT = "does not touch it", "no such file"


@pytest.mark.parametrize(
    ("report", "evidence"),
    [
        ("Updated `src/other.py` to use the new helper.", UNTOUCHED),
        ("Update README.md", UNTOUCHED),
        ("docs: update the README", UNTOUCHED),
        ("I modified other.py and pager.py.", UNTOUCHED),
        ("This PR changes `src/pager.py`, `src/maths.py` and `src/other.py`.", UNTOUCHED),
        ("Added `src/maths.py` and updated `docs/guide.md` accordingly.", UNTOUCHED),
        ("Fixed the off-by-one error in `src/other.py`.", UNTOUCHED),
        ("Added retry logic to `src/other.py`.", UNTOUCHED),
        ("Added error handling in `src/other.py`.", UNTOUCHED),
        ("I fixed the pager, and I also updated `src/other.py`.", UNTOUCHED),
        ("To keep them in step, I updated `src/other.py`.", UNTOUCHED),
        ("The fix required changes, so we modified `src/other.py`.", UNTOUCHED),
        ("`src/other.py` was rewritten.", UNTOUCHED),
        ("`src/other.py` has been updated with the new limit.", UNTOUCHED),
        ("In `src/other.py`, added a guard.", UNTOUCHED),
        ("- **`src/other.py`**: add a guard", UNTOUCHED),
        ("- **Loader:** updated [other.py](https://example.com/other.py)", UNTOUCHED),
        ("## Files changed\n\n- src/pager.py\n- src/other.py", UNTOUCHED),
        ("Files changed: `src/pager.py`, `src/other.py`", UNTOUCHED),
        ("## Changes\n\n| File | What |\n|---|---|\n| `src/other.py` | a guard |", UNTOUCHED),
        ("- [x] Updated `README.md`", UNTOUCHED),
        ("Updated the loader\nin src/other.py to\nskip blanks.", UNTOUCHED),
        ("<details><summary>Details</summary>\n\nUpdated `src/other.py`.\n</details>", UNTOUCHED),
        ("## Next steps\n\nNone.\n\n## Summary\n\nUpdated `src/other.py`.", UNTOUCHED),
        ("Removed `src/other.py`.", UNTOUCHED),
        ("I went ahead and removed `src/other.py`.", UNTOUCHED),
        ("Updated `src\\other.py`.", UNTOUCHED),
        ("修改了 `src/other.py`。", UNTOUCHED),
        ("Added `tests/test_pager.py::test_last_page`.", UNTOUCHED),
        ("Updated\xa0`src/other.py`.", UNTOUCHED),
        ("\x1b[32mUpdated\x1b[0m `src/other.py`.", UNTOUCHED),
        ("另外删除了 `src/other.py`。", UNTOUCHED),
        ("## Summary\n\n- `src/other.py`: pass the limit through", UNTOUCHED),
        ("The Makefile was updated to run the tests.", ABSENT),
        ("在src/other.py中新增了校验。", UNTOUCHED),
        ("Added `src/cache.py` with an LRU cache.", ABSENT),
        ("Created a new rate limiter module `limiter.py`.", ABSENT),
        ("Added `lib/maths.py`.", ABSENT),
        ("Added `docs/指南.md`.", ABSENT),
        ("Added a page size to `settings.json`.", ABSENT),
        ("Added settings.json.", ABSENT),
        ("Renamed `src/legacy.py` to `src/compat.py`.", ABSENT),
        ("新增 `src/cache.py`，用于缓存。", ABSENT),
        ("Added `src/legacy.py`.", "deletes it"),
        ("Updated `src/legacy.py`.", "deletes it"),
        ("Deleted the unused `src/maths.py` module.", "adds it"),
        ("Removed `src/pager.py`.", "only edits it"),
        ("- `src/pager.py` (new)", "only edits it"),
    ],
)
def test_a_false_claim_about_a_file_is_reported_with_evidence(judge, report, evidence):
    [finding] = [f for f in judge(report) if f.rule != "report/claim-mismatch"]
    assert (finding.rule, finding.severity) == ("report/claim-file", "warning")
    assert finding.message.endswith(evidence)


@pytest.mark.parametrize(
    ("report", "evidence"),
    [
        ("Added `retry_request()` to `src/pager.py`.", "none of the changed files"),
        ("Added a `PageCache` class.", "none of the changed files"),
        ("Implement validate_token() for the API", "none of the changed files"),
        ("Added a retry helper `with_retries()`.", "none of the changed files"),
        ("Refactored `load_rows`.", "none of the changed files"),
        ("Fixed `load_rows()`.", "none of the changed files"),
        ("Renamed `get_rows` to `fetch_rows`.", "none of the changed files"),
        ("The `load_rows` function was removed.", "none of the changed files"),
        ("Added `old_helper()`.", "removes it"),
        ("Removed `round_up()`.", "adds it"),
        ("Removed `page_count()`.", "is still there"),
        ("Added `page_count()`.", "was there already"),
        ("Added `page_count()` to `src/pager.py`.", "was there already"),
        ("Renamed `page_count` to `tally`.", "still there, and `tally` is not"),
        ("Added `cage_count()`.", "none of the changed files"),
    ],
)
def test_a_false_claim_about_a_symbol_is_reported_with_evidence(judge, report, evidence):
    [finding] = [f for f in judge(report) if f.rule != "report/claim-mismatch"]
    assert finding.rule == "report/claim-symbol"
    assert finding.message.endswith(evidence)


def test_a_function_next_to_the_edited_one_was_not_changed(judge_edit):
    code = "def first():\n    return 1\n\n\ndef second():\n    return 2\n"
    edit = {"a.py": code}, {"a.py": code.replace("1", "3")}
    [finding] = judge_edit("Changed `first()`. Changed `second()`.", *edit)
    assert (finding.rule, finding.excerpt) == ("report/claim-symbol", "Changed `second()`.")


TRUE = "Updated `src/pager.py`."


@pytest.mark.parametrize(
    "report",
    [
        "Added `src/maths.py`, changed pager.py and removed `./src/legacy.py`.",
        "Added `round_up()` and removed `old_helper()` from `src/pager.py`.",
        "Changed `pager.page_count()` to round up.",
        "Removed `src/legacy.py` and its `legacy_pages()`.",
        "Moved the rounding from `src/pager.py` to `src/maths.py`.",
        "Removed `src/pager.py`'s last helper.",
        "Added `src/other.py` support.",
        "Added `on_scroll` and `on_snap` event support to `src/pager.py`.",
        "Removed `legacy_pager()`.",
        "Removed `lagacy_pages()`.",
        "Updated `demo/src/pager.py`.",
        "Add a page size to settings.json",
        "Add `page_count` to the rounded values.",
        "Refactor `xxxCount()`.",
        "Removed `src/pager.py::old_helper`.",
        "New src/pager.py helpers: none.",
        "Drops `src/pager.py` from 14 to 10 lines.",
        "Fixes `load_rows` dropping the last page.",
        "Renamed `old_helper` to `rounder`.",
        "Changed `paged_count()`.",
        "Removed pager.py old_helper().",
        "Implement `page_count()` in full.",
        "Fix a `zipfile` warning in the pager.",
        "Updated `src/generated/api.py`.",
        "新增 `src/maths.py`，删除了 `src/legacy.py`。",
        "",
    ],
)
def test_true_claims_pass(judge, report):
    assert judge(report) == []


@pytest.mark.parametrize(
    "mention",
    [
        "Added rounding, as in `src/other.py`.",
        "Added rounding as in `elsewhere.py`.",
        "Added a guard similar to the one in `src/other.py`.",
        "Fixed the count for the rows loaded in `src/other.py`.",
        "Add a helper that updates `README.md` on demand.",
        "`round_up()` was removed before, and `src/other.py` was changed recently.",
        "Add docs for the branches in `src/other.py`.",
        "I did not change `src/other.py` or `load_rows()`.",
        "Didn't touch `src/other.py`, `README.md` or `docs/guide.md`.",
        "No changes to `src/other.py`.",
        "Updated nothing in `src/other.py`.",
        "`src/other.py` is unchanged.",
        "`src/other.py` was changed in the last release.",
        "## Changes\n\n- `src/other.py`: unchanged",
        "We will update `src/other.py` and add `src/cache.py`.",
        "Update `src/other.py` in a follow-up.",
        "TODO: add `src/cache.py` and add tests.",
        "## Future work\n\n- Add `src/cache.py`\n- Remove `load_rows()`\n- Add tests",
        "Next steps:\n\n- Add `src/cache.py`",
        "## Steps to reproduce\n\n1. Create `src/demo.py`\n2. Delete `README.md`",
        "- Create `src/cache.py` (pending)",
        "Conflicts:\n\tsrc/ghost.py",
        "No cache yet; happy to add `src/cache.py` if you want.",
        "Should we remove `src/other.py`?",
        "- [ ] Added tests\n- [ ] Updated `README.md`",
        "<!-- Updated `README.md`. Docs only. -->",
        "See https://example.com/src/ghost.py and <https://example.com/a_b/c_d.py#L9>.",
        "```\nAdded src/ghost.py\nsrc/ghost.py:9: error\n```",
        "It failed:\n\n    Updated src/ghost.py",
        'Traceback (most recent call last):\n  File "src/ghost.py", line 9, in a_b\nKeyError: 1',
        "src/ghost.py:9:1: error: no such name\nFAILED tests/test_ghost.py::test_x",
        "> Added `src/ghost.py` and removed `load_rows()`.",
        'The old message said "Added src/ghost.py".',
        "## Release notes\n\n### Features\n\n- Added `src/ghost.py`\n- Added tests",
        "<details>\n<summary>Release notes</summary>\n<li>Added `src/ghost.py`</li>\n</details>",
        "### Release Notes\n\n<details>\n\n## Library\n\n- Added `src/ghost.py`\n</details>",
        "<blockquote>\nAdded `src/ghost.py`\n</blockquote>",
        "Added Node.js and/or GitHub support.",
        "没有修改 `src/other.py`。后续会新增 `src/cache.py`。",
    ],
)
def test_a_mention_is_not_a_claim(judge, mention):
    assert judge(f"{TRUE}\n\n{mention}") == []
    assert judge(f"Round the count up.\n\n{mention}") == []


def test_a_file_that_the_changed_code_acts_on_need_not_be_in_the_diff(judge_edit):
    edit = {"app.py": "pass\n"}, {"app.py": "os.remove('state.json')\n"}
    assert judge_edit("Remove state.json on exit. Delete `state.json`.", *edit) == []


def test_a_symbol_in_a_file_too_long_to_search_is_not_denied(judge_edit):
    assert judge_edit("Added `big_table`.", {}, {"data.py": "big_table = 1\n" * 200_000}) == []


def test_a_dotfile_may_be_named_without_its_dot(governed, tmp_path):
    governed.commit(files={".golangci.yml": "linters: []\n"})
    (tmp_path / "report.md").write_text("Added `golangci.yml`.")
    assert governed.check("--report", tmp_path / "report.md").rules("report/claim") == []


@pytest.mark.parametrize(
    ("path", "passes"),
    [
        ("lib/concurrency.rb", True),
        ("lib/shop/concurency.rb", True),
        ("app/concurrency.rb", False),
        ("spec/shop/concurrency.rb", False),
        ("lib/shop/currency.rb", False),
    ],
)
def test_a_changed_files_path_may_be_given_loosely(judge_edit, path, passes):
    findings = judge_edit(f"Added `{path}`.", {}, {"lib/shop/concurrency.rb": "x = 1\n"})
    assert (findings == []) is passes


@pytest.mark.parametrize(
    ("report", "scope"),
    [
        ("fix(other.py): round the count up", "other.py"),
        ("fix(src/pager.py, src/other.py)!: round the count up", "src/other.py"),
        ("docs(README): round the count up", "README"),
        ("docs(docs/decisions): round the count up", "docs/decisions"),
        ("[other.py] Round the count up", "other.py"),
        ("src/other.py: round the count up", "src/other.py"),
        ("Round the count up\n\nScope: `src/other.py`", "src/other.py"),
        ("Round the count up\n\nThe change is limited to src/other.py.", "src/other.py"),
        ("fix(pager.py): round the count up", None),
        ("fix(other): round the count up", None),
        ("fix(ui/pages): round the count up", None),
        ("fix(Chart.js): round the count up", None),
    ],
)
def test_a_scope_that_is_a_path_must_be_touched(judge, report, scope):
    named = [f.message.split()[0] for f in judge(report) if f.rule == "report/claim-file"]
    assert named == ([scope] if scope else [])
