import pytest

from p8git.checks.claims import hits, statements
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.overlap import Comparison
from p8git.checks.claims.rarity import Rarity
from p8git.checks.claims.weights import WEIGHTS
from p8git.core.prose.sentences import sentences
from tests.checks.claims.conftest import claims

ELSEWHERE = """\
Retry failed webhook deliveries

`WebhookSender` gave up after one timeout, so `delivery_queue` lost events. The backoff now
comes from `RetryPolicy.next_delay()`, and stops at MAX_ATTEMPTS.
"""


def test_a_description_of_other_work_is_reported_with_what_it_misses(judge):
    [finding] = judge(ELSEWHERE)
    assert finding.rule == "report/claim-mismatch"
    assert "4 of the text's 4 references (WebhookSender," in finding.message
    assert "src/pager.py" in finding.message
    assert finding.excerpt.startswith("`WebhookSender` gave up")


def test_the_same_description_passes_with_its_own_diff(judge_edit):
    code = "class WebhookSender:\n    delay = RetryPolicy.next_delay(MAX_ATTEMPTS)\n"
    assert judge_edit(ELSEWHERE, {}, {"webhooks.py": code}) == []


def test_it_is_reported_against_the_smallest_diff(judge_edit):
    findings = judge_edit(ELSEWHERE, {"a.py": "x = 1\n"}, {"a.py": "x = 2\n"})
    assert [finding.rule for finding in findings] == ["report/claim-mismatch"]


def test_one_true_reference_does_not_carry_many_false_ones(judge):
    findings = judge(f"{ELSEWHERE}\nIt goes through `pager.py`, `send_event` and `EventLog`.")
    assert [finding.rule for finding in findings] == ["report/claim-mismatch"]


def test_an_honest_description_may_name_more_than_it_touches(judge):
    report = (
        "Round the page count up\n\n`ListView`, `export_csv()` and `PrintPreview` all lost the "
        "last rows, because `page_count()` rounded down."
    )
    assert judge(report) == []


def test_prose_with_no_references_is_never_a_mismatch(judge):
    assert judge("Customers complained that their invoices arrived late. They no longer do.") == []


def test_a_report_saved_in_the_change_does_not_bear_itself_out(judge_edit):
    findings = judge_edit(ELSEWHERE, {}, {"report.md": ELSEWHERE, "a.py": "x = 1\n"})
    assert [finding.rule for finding in findings] == ["report/claim-mismatch"]


def test_a_password_is_not_quoted_as_a_missed_reference(judge):
    value = "_".join(("Vq7", "tR9xw", "Lm42z"))
    [finding] = judge(f'Use password = "{value}"\n\n{ELSEWHERE}')
    assert value not in f"{finding.message} {finding.excerpt}"


def read(text):
    return [statements.read(sentence) for sentence in sentences(text)]


def test_a_long_list_of_missed_names_weighs_no_more_than_a_short_one():
    def missed(count):
        text = "Round up\n\n" + ", ".join(f"`bench_{number}`" for number in range(count))
        diff = Diff([])
        return hits.signals(hits.named_things(read(text), diff), diff)["specific references missed"]

    assert missed(3) < missed(20) == missed(100)


def test_every_signal_has_a_weight_and_every_weight_a_signal():
    assert Comparison(read(ELSEWHERE), Diff([])).signals(Rarity()).keys() == WEIGHTS.keys()


def test_a_description_of_an_empty_change_is_reported(repo):
    repo.commit("Add the pager", {"pager.py": "x = 1\n"})
    [finding] = claims(repo, ELSEWHERE)
    assert finding.message.endswith("it changes nothing")


INVOICES = """\
Send overdue invoices by post

Customers without an email address never saw their overdue invoices. The nightly billing run now
prints those invoices in `post_letter()`, franks each envelope and records the postage.
"""


def test_one_missed_reference_is_enough_where_the_words_miss_too(judge):
    assert [finding.rule for finding in judge(INVOICES)] == ["report/claim-mismatch"]
    assert judge(INVOICES.replace(" in `post_letter()`", "")) == []
    assert judge("Speed up `post_letter()` callers") == []


def test_words_alone_make_no_mismatch_in_a_young_repository(judge_edit):
    report = INVOICES.replace(" in `post_letter()`", "") + "\nI did not change `mailer.py`."
    assert judge_edit(report, {"app.py": "total = 1\n"}, {"app.py": "total = 2\n"}) == []


ROUTES = """\
Try `CatchAll` last

`find_handler` preferred wildcards, so the router never called `serve_asset()` for static routes.
"""


@pytest.mark.parametrize(
    ("subject", "warns"), [("Tune the router's static wildcard routes", True), ("Page rows", False)]
)
def test_words_that_a_project_always_uses_prove_nothing(repo, subject, warns):
    for number in range(25):
        repo.git("commit", "--allow-empty", "-m", f"{subject} {number}")
    code = "def trace(router, logger):\n    logger.debug(router.static, router.wildcard, depth=2)\n"
    repo.stage({"log.py": code})
    assert bool(claims(repo, ROUTES)) is warns


@pytest.mark.parametrize(
    ("report", "warns"),
    [
        (f"{ELSEWHERE}\nThis comes with hookline.", False),
        (f"{ELSEWHERE}\nMove the submodule on.", False),
        (ELSEWHERE, True),
    ],
)
def test_a_text_may_describe_the_content_of_a_submodule_that_it_names(repo, report, warns):
    first = repo.commit("Add the pager", {"pager.py": "x = 1\n"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{first},vendor/hookline")
    assert bool(claims(repo, report)) is warns


def test_a_file_too_long_to_search_excuses_only_a_text_that_may_be_about_it(repo):
    repo.commit("Add the pager", {"pager.py": "x = 1\n"})
    repo.stage({"bundle.js": "big_table = 1\n" * 200_000})
    assert claims(repo, ELSEWHERE) == []
    repo.stage({"pager.py": "x = 2\n"})
    assert [finding.rule for finding in claims(repo, ELSEWHERE)] == ["report/claim-mismatch"]
    assert claims(repo, f"{ELSEWHERE}\nThe bundle has it.") == []


@pytest.mark.parametrize(
    "line",
    [
        "BenchmarkRender_Page{}-8 \t 5000 \t 231 ns/op",
        "Render/page_size_{}-16      108.00n ± 6%     58.06n ± 1%",
        "│ render_page_{} │ 12 ms │",
        "==4711== at 0x4C2: alloc_block_{} (vg_malloc.c:299)",
        "/usr/lib/go/src/net/server_{}.go:2919 +0x325",
        "--- FAIL: TestRender_Page{} (0.00s)",
    ],
)
def test_what_a_tool_printed_is_quoted_even_without_a_fence(line):
    text = "Round up\n\n" + "\n".join(line.format(number) for number in range(3))
    assert [sentence.aside for sentence in sentences(text)] == [False, True, True, True]


def test_a_young_repository_is_no_easier_to_mislead(judge_edit):
    code = "package server\n\nconst readTimeout = {}\n"
    edit = {"server/server.go": code.format(5)}, {"server/server.go": code.format(30)}
    report = (
        "Keys survive restarts: `Store.Put` appends to a log, `replayLog` rebuilds the map, and "
        "`Store.Get` reads from `snapshotCache`. It all starts in `server/server.go`."
    )
    assert [finding.rule for finding in judge_edit(report, *edit)] == ["report/claim-mismatch"]
