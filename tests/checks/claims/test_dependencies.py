import pytest

NOTES = """
`WebhookSender` gave up after one timeout, so `delivery_queue` lost events. The backoff now
comes from `RetryPolicy.next_delay()`, and stops at MAX_ATTEMPTS.
"""
PINS = {"requirements.txt": "hookline==1.4.0\n"}, {"requirements.txt": "hookline==1.5.2\n"}
LOCK = 'name = "hookline"\nversion = "{}"\n'
LOCKED = {"uv.lock": LOCK.format("1.4.0")}, {"uv.lock": LOCK.format("1.5.2")}
STEP = "steps:\n  - uses: acme/hookline/send@{} # v1.0\n"
WORKFLOW = ".github/workflows/test.yml"
BY_COMMIT = {WORKFLOW: STEP.format("a1" * 20)}, {WORKFLOW: STEP.format("b2" * 20)}


def warnings(findings):
    return [finding.rule for finding in findings if finding.severity == "warning"]


@pytest.mark.parametrize(
    ("subject", "edit"),
    [
        ("Take the newest hookline", PINS),
        ("Bump hookline from 1.4.0 to 1.5.2", PINS),
        ("Update the group\n\n| hookline | `1.4.0` | `1.5.2` |", LOCKED),
        ("Updates `hookline` from 1.4.0 to 1.5.2", LOCKED),
        ("Lock file maintenance", LOCKED),
        ("Bump acme/hookline from 1.4.0 to 1.5.2", BY_COMMIT),
    ],
)
def test_a_bump_may_describe_the_dependencys_code(judge_edit, subject, edit):
    assert warnings(judge_edit(f"{subject}\n{NOTES}", *edit)) == []


@pytest.mark.parametrize(
    ("subject", "edit"),
    [
        ("Bump hookline from 2.0.0 to 2.1.0", PINS),
        ("Retry failed deliveries", LOCKED),
        ("Bump acme/postbox from 1.4.0 to 1.5.2", BY_COMMIT),
    ],
)
def test_a_text_about_another_bump_is_a_mismatch(judge_edit, subject, edit):
    assert warnings(judge_edit(f"{subject}\n{NOTES}", *edit)) == ["report/claim-mismatch"]
