"""Every block has a way out, which its finding names."""

import os
import re

import pytest

from p8git.checks.secrets import blobscan
from p8git.checks.secrets.families import FAMILIES
from p8git.core.git import history
from p8git.core.git.snapshot import Blob
from p8git.judge.catalogue import VOCABULARY
from tests.checks.secrets.samples import token_of
from tests.fixes import rows_code, rows_decisions, rows_guard, rows_law, rows_runs, rows_texts
from tests.fixes.following import at_commit, blocked, follow, message

ROWS = [
    row
    for table in (rows_code, rows_decisions, rows_law, rows_runs, rows_texts)
    for row in table.ROWS
]
# No law can make these block. Each gives the reason.
ONLY_INFORM = {
    "prove/proven": "it is the pass",
    "audit/remark": "what a model cannot quote may be invented",
    "audit/question": "it is the record of an exchange",
    "audit/answer": "it is the record of an exchange",
    "audit/captured": "it tells of an entry that p8 itself wrote",
}
# A fix may quote these without any way running them: they only show something.
READ_ONLY = ("p8 schema", "p8 list", "p8 decision list", "p8 validate", "p8 check")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the gates are a POSIX shell's")


def test_every_rule_has_a_row_or_only_informs():
    rules = VOCABULARY.rules
    followed = {row.rule for row in (*ROWS, rows_law.TOO_LARGE, *rows_guard.ROWS)}
    families = {f"secrets/{family.id}" for family in FAMILIES}
    assert rules.keys() - followed - families == ONLY_INFORM.keys()
    assert {rule.id for rule in rules.values() if rule.informs} == ONLY_INFORM.keys()


@pytest.mark.parametrize("rule", dict.fromkeys(row.rule for row in ROWS))
def test_each_way_that_a_fix_names_leads_to_a_pass(new_work, rule):
    works = [follow(new_work(), row) for row in ROWS if row.rule == rule]
    ran = [typed for work in works for typed in work.ran]
    for work in works:
        for quoted in set(re.findall(r"`(p8 (?:decision )?\w+)", work.finding["fix"])):
            assert quoted in READ_ONLY or any(typed.startswith(quoted) for typed in ran), quoted


def test_a_file_that_is_too_large_has_ways_out(new_work, monkeypatch):
    for module in (blobscan, history):
        monkeypatch.setattr(module, "MAX_BLOB_BYTES", 10_000)
    monkeypatch.setattr(Blob.read, "__defaults__", (10_000,))
    follow(new_work(), rows_law.TOO_LARGE)


def test_every_token_family_has_the_same_ways_out(new_work):
    def files(line):
        return {f"{family.id}.py": line(family) for family in FAMILIES}

    def leak(family, end=""):
        return f"value = '{token_of(family, family.anchors.split()[0])}'{end}\n"

    ways = rows_law.LEAK.ways | {
        "read it from the environment": files(lambda _: "value = os.environ['KEY']\n"),
        "pragma: allowlist secret": files(lambda one: leak(one, "  # pragma: allowlist secret")),
    }
    row = rows_law.LEAK._replace(change=files(leak), ways=ways)
    found = follow(new_work(), row).errors
    assert {finding["rule"] for finding in found} == {f"secrets/{one.id}" for one in FAMILIES}
    assert len({finding["fix"] for finding in found}) == 1


@pytest.mark.parametrize(
    ("opening", "comes_first"),
    [({}, True), ({"waivable": ["tests/*"]}, False), ({"approvers": ["lead"]}, False)],
)
def test_a_fix_offers_a_waiver_at_once_only_where_it_would_count(new_work, opening, comes_first):
    row = next(row for row in ROWS if row.rule == "tests/skipped")
    fix = follow(new_work(), row._replace(law={"law": opening})).finding["fix"]
    assert f"`p8 waive tests/skipped {rows_code.TEST} --reason TEXT`" in fix
    assert ("first merge" in fix) == comes_first


def test_a_raised_governs_note_lets_the_files_be_staged_and_waits_for_the_message(new_work):
    work = new_work()
    blocked(work, next(row for row in ROWS if row.rule == "decisions/governed"))
    assert work.check("--staged").code == 0
    work.do(message("Add the orders table, as D-002 has it"))
    assert at_commit(work).code == 1


def test_a_proof_passes_where_all_of_its_rules_are_errors(new_work):
    work = new_work()
    row = next(row for row in ROWS if row.rule == "prove/no-test")
    blocked(work, row._replace(law=row.law | {"rules": {"prove/*": "error"}}))
    work.do(row.ways["Add a test"])
    verdict = row.surface(work)
    assert (verdict.code, verdict.rules("prove/")) == (0, ["prove/proven"])
