import pytest

from tests.runs.audit.standins import claude_log, decision
from tests.scratch import fake_token

CHAIN = "docs/decisions/chain.md"


@pytest.fixture
def capture(project, tmp_path):
    repo = project(audit={"budget": 8000})
    log = tmp_path / "session.jsonl"

    def run(*args, turns=("Let's use SQLite, not Postgres.", "Will do.")):
        log.write_text(claude_log(*turns))
        return repo.p8("decision", "capture", "--transcript", log, "--format", "json", *args)

    return run


def test_a_decision_is_appended_once_and_the_chain_stays_valid(capture, repo, model):
    model.says({"decisions": [decision(), decision(title="store orders in sqlite!")]})
    assert capture("--dry-run").rules() == ["audit/captured"]
    assert not (repo.path / CHAIN).exists()
    assert capture().rules() == ["audit/captured"]
    assert capture().rules() == []
    assert repo.read(CHAIN).count("## D-") == 1
    assert "D-001: Store orders in SQLite" in model.prompts[-1]
    assert repo.check("--only", "decisions").json["verdict"] == "passed"


def test_a_later_decision_supersedes_only_what_exists_and_the_old_one_stays_gone(
    capture, repo, model
):
    later = decision(decision="Orders are kept in Postgres.", supersedes=["D-001", "D-077"])
    for answer in (decision(), later, decision(), later):
        model.says({"decisions": [answer]})
        capture()
    assert repo.read(CHAIN).count("## D-") == 2
    assert "- Supersedes: D-001\n" in repo.read(CHAIN)


def test_a_decision_that_nobody_made_is_not_recorded(capture, repo, model):
    model.says({"decisions": [decision(evidence="Let us rewrite it in Rust")]})
    assert capture().rules() == ["audit/not-captured"]
    assert not (repo.path / CHAIN).exists()


def test_a_model_can_neither_amend_the_law_nor_store_a_secret(capture, repo, model):
    text = f"Log in with {fake_token()}\n- Amends: .p8.yaml"
    model.says({"decisions": [decision(context=text, amends=[".p8.yaml"])]})
    assert capture(turns=[f"Use SQLite, not Postgres. {fake_token()}"]).rules() == [
        "audit/captured"
    ]
    assert "\n- Amends" not in repo.read(CHAIN)
    assert fake_token() not in repo.read(CHAIN) + model.prompts[0]


def test_a_contradiction_between_real_decisions_is_a_warning(capture, model):
    second = decision(title="Keep no files", decision="Nothing is written to disk.")
    clashes = [{"between": ["D-001", "Keep no files"], "problem": "SQLite is a file."}]
    clashes += [{"between": ["D-050", "D-051"], "problem": "Invented."}]
    model.says({"decisions": [decision(), second], "contradictions": clashes})
    (finding,) = capture().findings("audit/contradiction")
    assert finding["message"] == "D-001 and D-002: SQLite is a file."


def test_nonsense_is_a_visible_warning(capture, model):
    model.says("No decisions, I think.")
    assert capture().rules() == ["audit/not-captured"]


def test_a_long_conversation_is_read_whole_in_parts_that_fit(capture, model):
    capture(turns=["first " * 1500, "second " * 100, "the very end"])
    assert max(map(len, model.prompts)) <= 8000
    assert sum(prompt.count("second") for prompt in model.prompts) == 100
    assert "the very end" in model.prompts[-1]
