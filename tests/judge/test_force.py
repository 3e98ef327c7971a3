from tests.scratch import fake_token
from tests.skillfiles import GUIDELINES, SKILL

EXCLUDING = "version: 1\nsecrets: {exclude: ['*.py']}\n"


def test_a_change_is_not_judged_by_its_own_law(governed):
    governed.stage({".p8.yaml": EXCLUDING, "a.py": fake_token()})
    assert governed.check("--staged").rules("secrets/") == ["secrets/github-token"]


def test_adoption_uses_the_changes_own_law_and_never_blocks(repo):
    repo.stage({".p8.yaml": EXCLUDING, "a.py": fake_token(), "AGENTS.md": "Be kind.\n", **SKILL})
    result = repo.check("--staged", "--strict")
    assert (result.json["verdict"], result.rules()) == ("passed", ["law/changed"])


def test_a_change_that_breaks_the_config_is_blocked(governed):
    governed.stage({".p8.yaml": "version: 1\nrulez: {}\n"})
    (finding,) = governed.check("--staged").findings("law/invalid")
    assert (finding["severity"], finding["line"]) == ("error", 2)


def test_under_a_broken_law_only_a_mending_change_is_judged_by_the_last_valid_one(repo):
    repo.commit(files={".p8.yaml": EXCLUDING})
    repo.commit(files={".p8.yaml": "version: 1\nrulez: {}\n"})
    repo.stage({"a.py": fake_token()})
    refused = repo.check("--staged")
    assert refused.code == 2
    assert ".p8.yaml:2" in refused.err

    repo.stage({".p8.yaml": "version: 1\n"})
    mended = repo.check("--staged")
    assert mended.code == 0
    assert "last valid" in mended.json["law"]


def test_mending_the_law_is_no_cover_for_weakening_it(repo):
    repo.commit(files={".p8.yaml": "version: 1\n"})
    repo.commit(files={".p8.yaml": "version: [\n"})
    repo.stage({".p8.yaml": EXCLUDING})
    assert "law/weakened" in repo.check("--staged").rules()


def test_a_broken_skill_stops_only_the_reports_that_need_it(repo, tmp_path):
    repo.commit(files={".p8.yaml": "version: 1\n", **SKILL})
    repo.commit(files={GUIDELINES: "rules: [\n"})
    (tmp_path / "report.md").write_text("Too short.")
    with_report = ("--staged", "--skill", "triage", "--report", tmp_path / "report.md")
    assert repo.check("--staged").code == 0
    assert f"{GUIDELINES}:1" in repo.check(*with_report).err

    repo.stage({GUIDELINES: "rules: []\n"})
    assert "Long enough" in repo.check(*with_report).out


def test_the_law_sets_severities_by_rule_and_by_check(repo):
    repo.commit(files={".p8.yaml": "version: 1\nrules: {secrets/*: note, law/changed: off}\n"})
    repo.stage({"a.py": fake_token(), "AGENTS.md": "Be kind.\n"})
    result = repo.check("--staged")
    assert [(f["rule"], f["severity"]) for f in result.findings()] == [
        ("secrets/github-token", "note")
    ]
    assert result.json["verdict"] == "passed"


def test_strict_makes_warnings_block(governed):
    governed.stage({"AGENTS.md": "Be kind.\n"})
    assert (governed.check("--staged").code, governed.check("--staged", "--strict").code) == (0, 1)
