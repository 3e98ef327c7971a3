from p8git.claims import prose, signals, statements
from p8git.claims.diff import Diff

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


def test_a_bump_may_describe_the_dependencys_code(judge_edit):
    report = f"{ELSEWHERE}\nThis comes with hookline 2."
    path = "requirements.txt"
    assert judge_edit(report, {path: "hookline==1\n"}, {path: "hookline==2\n"}) == []


def test_a_report_saved_in_the_change_does_not_bear_itself_out(judge_edit):
    findings = judge_edit(ELSEWHERE, {}, {"report.md": ELSEWHERE, "a.py": "x = 1\n"})
    assert [finding.rule for finding in findings] == ["report/claim-mismatch"]


def test_a_password_is_not_quoted_as_a_missed_reference(judge):
    value = "_".join(("Vq7", "tR9xw", "Lm42z"))
    [finding] = judge(f'Use password = "{value}"\n\n{ELSEWHERE}')
    assert value not in f"{finding.message} {finding.excerpt}"


def test_a_long_list_of_missed_names_weighs_no_more_than_a_short_one():
    def missed(count):
        text = "Round up\n\n" + ", ".join(f"`bench_{number}`" for number in range(count))
        readings = [statements.read(sentence) for sentence in prose.sentences(text)]
        diff = Diff([], bool)
        found = signals.signals(readings, signals.named_things(readings, diff), diff)
        return found["specific references missed"]

    assert missed(3) < missed(20) == missed(100)
