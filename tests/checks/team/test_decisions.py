"""Decisions that bind: the rules that come from one, and the paths that need one."""

import pytest


def decide(repo, title, *options, text="Keep to it."):
    fields = ("--context", "See issue 1.", "--decision", text, "--rationale", "It is simple.")
    assert repo.p8("decision", "add", title, *fields, *options).code == 0


@pytest.fixture
def decided(repo, under):
    decide(repo, "Use no ORM")
    return under({"no-orm": {"why": "We write SQL.", "from": "D-001", "forbid": {"import": "orm"}}})


def test_a_decision_lists_its_rules_and_their_findings_cite_it(decided):
    assert "Enforced by team/no-orm" in decided.p8("decision", "show", "D-001").out
    shown = decided.p8("decision", "show", "1", "--format", "json").json
    assert shown["decision"]["rules"] == ["team/no-orm"]
    decided.stage({"a.py": "import orm\n"})
    [finding] = decided.check("--only", "team").findings()
    assert "from D-001" in finding["message"]


def test_a_rule_whose_decision_was_superseded_draws_a_warning_and_still_binds(decided):
    decide(decided, "Use an ORM", "--supersedes", "D-001")
    for result in (decided.check(), decided.p8("validate", "--format", "json")):
        [warning] = result.findings("law/stale-source")
        assert (warning["severity"], result.code) == ("warning", 0)
        assert "superseded by D-002 (Use an ORM)" in warning["message"]
    decided.commit()
    decided.git("branch", "-f", "main")
    decided.stage({"a.py": "import orm\n"})
    assert decided.check("--only", "team").rules() == ["team/no-orm", "law/stale-source"]


@pytest.mark.parametrize(
    ("options", "text", "is_related"),
    [
        (["--governs", "db/**"], "Split it.", True),
        ([], "Split the table in `db/schema.sql`.", True),
        ([], "Split a table in schema.sql.", True),
        ([], "All in db/ is split.", True),
        ([], "Use tabs.", False),
        (["--governs", "docs/"], "Split olddb/old_schema.sql in the db.", False),
    ],
)
def test_a_required_decision_has_to_be_about_the_path(under, options, text, is_related):
    repo = under({}, {"db/schema.sql": "1\n"}, decisions={"required_for": ["db/"]})
    decide(repo, "A choice", *options, text=text)
    repo.stage({"db/schema.sql": "2\n"})
    expected = [] if is_related else ["decisions/unrelated"]
    result = repo.check()
    assert (result.code, result.rules("decisions/unrelated")) == (0, expected)

    repo.commit()
    repo.git("branch", "-f", "main")
    repo.commit("Change the schema again, as D-001 says", {"db/schema.sql": "3\n"})
    assert repo.check().rules("decisions/unrelated") == expected
