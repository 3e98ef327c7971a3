import pytest

from tests.skillfiles import FOLDER, GUIDELINES, MAIN, SECURITY, SKILL, TEMPLATE, edited

CONFIG = """\
version: 1
branches: {protected: [main, stable]}
rules: {law/changed: warning, tests/*: error}
law: {approvers: [alice, bob]}
secrets:
  exclude: [fixtures/, '!fixtures/live/']
  patterns: [{name: ours, pattern: 'ours_[a-z]{30}'}]
gates: {test: pytest -q}
guard:
  rules: [{pattern: 'kubectl *', decision: deny}]
"""
LAW = {".p8.yaml": CONFIG, "AGENTS.md": "Be kind.\n", **SKILL}


def config(old, new):
    assert old in CONFIG
    return {".p8.yaml": CONFIG.replace(old, new)}


@pytest.fixture
def ruled(repo):
    repo.commit("Adopt p8", LAW)
    repo.git("switch", "-c", "work")
    return repo


def amend(repo, *paths):
    reasons = ("--context", "It misfires.", "--decision", "Relax it.", "--rationale", "Noise.")
    amends = [word for path in paths for word in ("--amends", path)]
    result = repo.p8("decision", "add", "Relax the law", *reasons, *amends)
    assert result.code == 0, result.text


def weakenings(repo, *mode):
    found = repo.check(*mode or ["--staged"]).findings("law/weakened")
    return [finding["message"] for finding in found if finding["severity"] == "error"]


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({".p8.yaml": None}, "configuration was removed"),
        (
            config("law/changed: warning", "law/changed: off"),
            "law/changed went from warning to off",
        ),
        (config("law/changed: warning", "secrets/*: warning"), "secrets/* went from error"),
        (config(", tests/*: error", ""), "tests/* went from error"),
        (config("[fixtures/,", "[src/, fixtures/,"), "'src/' was added"),
        (config(", '!fixtures/live/'", ""), "'!fixtures/live/' was removed"),
        (config("[a-z]{30}", "[a-z]{99}"), "'ours' was removed or changed"),
        (config("alice, bob", "alice, bob, mallory"), "'mallory' was added"),
        (config("[alice, bob]", "[]"), "law.approvers"),
        (config("main, stable", "main"), "'stable' is not protected"),
        (config("{test: pytest -q}", "{}"), "gates: 'test' was removed"),
        (config("pytest -q", "'true'"), "gates.test"),
        (config("decision: deny", "decision: ask"), "deny rule for 'kubectl *'"),
        (config("rules: [", "rules: [{pattern: '*', decision: allow}, "), "an allow rule"),
        (config("version: 1", "version: 1\nsandbox: {network: true}"), "false became true"),
        (dict.fromkeys(SKILL), "skill 'triage' was removed"),
        ({MAIN: None}, "skill 'triage' was removed"),
        ({GUIDELINES: None}, "'Names a cause' was removed"),
        (edited(GUIDELINES, "because|due to", ".*"), "'Names a cause' has a changed pattern"),
        (edited(GUIDELINES, "regex_exclude", "regex_match"), "'No hedging' has another type"),
        (edited(GUIDELINES, "'probably'", "'probably'\n    case_insensitive: false"), "case"),
        (edited(GUIDELINES, "min_chars: 40", "min_chars: 39"), "looser min_chars"),
        (edited(GUIDELINES, "    max_lines: 90\n", ""), "looser max_lines"),
        (edited(GUIDELINES, "[cause, fix]", "[fix]"), "'Key words' requires less"),
        (edited(TEMPLATE, "  ## Cause\n", ""), "heading 'Cause'"),
        (edited(SECURITY, "terraform destroy*, ", ""), "blacklist: entry 1"),
        (edited(SECURITY, "[vault]", "[]"), "denied_paths"),
        (edited(SECURITY, "[src]", "[src, /]"), "allowed_paths"),
        (edited(SECURITY, "protection: true", "protection: false"), "write_protection"),
        (edited(SECURITY, "60", "600"), "max_shell_timeout"),
        (edited(SECURITY, "tool_security", "notes"), "blacklist"),
        ({SECURITY: None}, "blacklist"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_loss_is_an_error_that_names_it(ruled, files, named):
    ruled.stage(files)
    result = ruled.check("--staged")
    assert result.code == 1
    assert any(named in finding["message"] for finding in result.findings("law/weakened"))
    assert not any(hidden in result.out for hidden in ("terraform", "because|", "vault"))


@pytest.mark.parametrize(
    "files",
    [
        {
            ".p8.yaml": "# Ours.\r\n"
            + CONFIG.replace("\n", "\r\n").replace("[alice, bob]", "['Bob', alice]")
        },
        config("law/changed: warning, ", ""),
        config("alice, bob", "alice"),
        config("main, stable", "main, 'sta*'"),
        config("[fixtures/, '!fixtures/live/']", "[]"),
        config("name: ours", "name: internal"),
        config("{test: pytest -q}", "{test: {run: pytest -q}, lint: ruff check}"),
        edited(GUIDELINES, "rule: Names a cause", "rule: Gives a reason"),
        edited(GUIDELINES, "min_chars: 40", "min_chars: 400"),
        edited(GUIDELINES, "    max_lines", "  - type: LENGTH_LIMIT\n    max_lines"),
        edited(GUIDELINES, "[cause, fix]", "[Fix, test, cause]"),
        edited(TEMPLATE, "## Cause", "### 1. Cause"),
        edited(
            SECURITY, "terraform destroy*, npm publish*", "npm publish*, halt, terraform destroy*"
        ),
        edited(MAIN, "# Triage", "# Triage\n\nMore advice."),
        dict.fromkeys(SKILL) | {f".p8/{path}": text for path, text in SKILL.items()},
        {"AGENTS.md": "Be brief.\n"},
        {".p8/commands/ship.md": "Ship it.\n"},
        {f"{FOLDER}/scripts/run.sh": "true\n"},
    ],
)
def test_tightening_and_reformatting_only_warn(ruled, files):
    ruled.stage(files)
    result = ruled.check("--staged")
    assert (result.json["verdict"], set(result.rules())) == ("passed-with-warning", {"law/changed"})


def test_a_twin_that_takes_a_skills_place_weakens_it(repo):
    repo.commit(files={".p8.yaml": "version: 1\n"} | {f".claude/{p}": t for p, t in SKILL.items()})
    repo.stage({MAIN: SKILL[MAIN]})
    assert any("'Names a cause' was removed" in message for message in weakenings(repo))


def test_without_p8_a_skill_that_has_no_rules_may_be_deleted(repo):
    repo.commit(files={MAIN: SKILL[MAIN]})
    repo.stage({MAIN: None})
    assert repo.check("--staged").rules() == ["law/changed"]


@pytest.mark.parametrize("named", [GUIDELINES, FOLDER])
def test_a_decision_that_amends_the_file_leaves_notes_in_every_mode(ruled, named):
    ruled.stage(edited(GUIDELINES, "min_chars: 40", "min_chars: 1"))
    assert f"--amends {GUIDELINES}" in ruled.check("--staged").findings("law/weakened")[0]["fix"]
    amend(ruled, named)
    ruled.stage()
    results = [ruled.check("--staged"), ruled.check()]
    ruled.commit()
    for result in (*results, ruled.check("--base", "main")):
        shown = {(finding["rule"], finding["severity"]) for finding in result.findings("law/")}
        assert (result.code, shown) == (0, {("law/weakened", "note"), ("law/changed", "note")})


def test_a_decision_excuses_only_the_files_that_it_names(ruled):
    amend(ruled, ".p8.yaml")
    ruled.stage({GUIDELINES: None})
    assert weakenings(ruled)


def test_a_published_decision_excuses_nothing_more(repo):
    repo.write(LAW)
    amend(repo, ".p8.yaml")
    repo.commit()
    repo.stage(config("{test: pytest -q}", "{}"))
    assert weakenings(repo)


def test_a_rule_that_is_not_published_can_be_tuned(ruled):
    ruled.commit(files=edited(GUIDELINES, "min_chars: 40", "min_chars: 400"))
    ruled.stage(edited(GUIDELINES, "min_chars: 40", "min_chars: 100"))
    assert weakenings(ruled) == []
    ruled.stage(edited(GUIDELINES, "min_chars: 40", "min_chars: 10"))
    assert weakenings(ruled)


def test_a_weakening_that_skipped_the_hook_blocks_the_branch_but_not_the_next_commit(ruled):
    ruled.commit(files={SECURITY: None})
    ruled.stage({"AGENTS.md": "Be brief.\n"})
    assert weakenings(ruled) == []
    assert weakenings(ruled, "--base", "main")


@pytest.mark.parametrize(("into", "other"), [("work", "main"), ("main", "work")])
def test_merging_a_branch_that_changed_the_law_never_blocks(ruled, into, other):
    ruled.git("switch", other)
    ruled.commit(files=config("pytest -q", "pytest -x"))
    ruled.git("switch", into)
    ruled.commit(files=config("main, stable", "main, stable, next"))
    ruled.git("merge", "--no-commit", other)
    assert ruled.check("--staged").code == 0

    ruled.stage({".p8.yaml": ruled.read(".p8.yaml").replace("alice, bob", "")})
    assert len(weakenings(ruled)) == 1


def test_a_config_turned_into_a_link_is_refused(ruled):
    blob = ruled.run("git", "hash-object", "-w", "--stdin", stdin="other.yaml").out.strip()
    ruled.git("update-index", "--cacheinfo", f"120000,{blob},.p8.yaml")
    assert "symbolic link" in ruled.check("--staged").findings("law/invalid")[0]["message"]


@pytest.mark.parametrize(("setting", "at_push"), [("error", "note"), ("off", "warning")])
def test_an_edit_that_weakens_nothing_warns_at_the_commit_and_not_again(governed, setting, at_push):
    governed.add_remote()
    governed.stage({".p8.yaml": f"version: 1\nrules: {{tests/deleted: {setting}}}\n"})
    assert governed.spawn("hook", "pre-commit").text.count("warning[law/changed]") == 1
    old, new = governed.git("rev-parse", "HEAD"), governed.commit("Set a severity")
    update = f"refs/heads/work {new} refs/heads/work {old}\n"
    assert (
        f"{at_push}[law/changed]" in governed.spawn("hook", "pre-push", "origin", stdin=update).text
    )
