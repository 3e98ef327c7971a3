import json
import sys

import pytest
import yaml

NO_PRINT = """\
no-print:
  why: Libraries log.
  from: AGENTS.md#logging
  paths: [src/]
  forbid: {code: "print($$$A)", language: python}
  examples: {bad: ["print(1)"], good: ["log(1)"]}
"""
AGENTS = "# Guide\n\n## Logging\n\nNever print.\n\n## Reviews\n\nBe kind.\n```\n# code\n```\n"


def add(repo, text, *options):
    (repo.path.parent / "rules.yaml").write_text(text)
    return repo.p8("rule", "add", "../rules.yaml", *options)


def listed(repo, *options):
    return repo.p8("rule", "list", "--format", "json", *options).json


def test_add_shows_what_a_rule_would_have_stopped_and_then_it_binds(governed):
    commit = governed.commit(files={"src/a.py": "print('old')\n", "AGENTS.md": AGENTS})
    trial = add(governed, NO_PRINT, "--dry-run")
    assert "team/no-print would have stopped 1 of the last 3 commits" in trial.out
    assert f"src/a.py:1 in commit {commit[:8]}: print('old')" in trial.out
    assert governed.git("status", "--short") == ""

    assert governed.spawn("rule", "add", "-", stdin=NO_PRINT).code == 0
    governed.commit()
    governed.stage({"src/b.py": "print('new')\n"})
    assert governed.check("--staged").rules() == ["team/no-print"]


@pytest.mark.parametrize(
    "law",
    [
        "version: 1  # no line end",
        "# Ours.\nversion: 1\nteam:  # none yet\n\n# The gates.\ngates:\n    t: 'true'\n",
        "version: 1\nteam: {}\n",
        "version: 1\nteam:\n    a:\n        why: |\n            So.\n"
        "        forbid: {text: x}  # firm\n\n# The end.\nrules: {}\n",
        "\ufeffversion: 1\r\nteam:\r\n  a: {why: So., forbid: {text: x}}\r\n",
    ],
)
def test_add_keeps_the_files_comments_and_layout(repo, law):
    repo.commit(files={".p8.yaml": law})
    assert add(repo, NO_PRINT, "--last", "0").code == 0
    after = (repo.path / ".p8.yaml").read_bytes().decode()
    remaining = iter(after.splitlines(keepends=True))
    for line in law.replace("team: {}", "team:").splitlines(keepends=True):
        assert any(other.startswith(line) for other in remaining), after
    assert after.count("\r\n") in (0, after.count("\n"))
    assert yaml.safe_load(after)["team"]["no-print"] == yaml.safe_load(NO_PRINT)["no-print"]


def test_add_keeps_the_rules_own_quotes_and_comments(under):
    repo = under({"old": {"forbid": {"text": "x"}}})
    before = repo.read(".p8.yaml")
    rule = "  # From the outage.\n  new:\n    why: So.\n    forbid: {text: '\\bsleep\\('}  # firm\n"
    assert add(repo, f"team:\n{rule}", "--last", "0").code == 0
    assert repo.read(".p8.yaml") == before + rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NO_PRINT.replace('"log(1)"', '"print()"'), "rules.yaml:6: team.no-print matches its good"),
        (NO_PRINT.rpartition("  examples")[0], "rules.yaml:1: team.no-print has no `bad` example"),
        (NO_PRINT.replace("python", "pyton"), "rules.yaml:5: team.no-print has an unknown lang"),
        (NO_PRINT + "old: {why: So., forbid: {text: y}}", "rules.yaml:7: .p8.yaml already has"),
        ("team:\n  a: {why: So., forbid: {text: y}}\nrules: {}", "only rules can be added"),
        ("why: So.\nforbid: {text: y}", "a mapping of names to rules"),
        ("a: [1]", "rules.yaml:1: team.a must be a map"),
        ("", "a mapping of names to rules"),
        ("slow: {why: So., forbid: {text: '^(a|aa)+$'}}", "timed out"),
    ],
)
def test_add_refuses_all_if_one_cannot_work(under, text, cause):
    repo = under({"old": {"forbid": {"text": "x"}}}, {"a.txt": "a" * 80 + "b\n"})
    result = add(repo, text)
    assert (result.code, repo.git("status", "--short")) == (2, "")
    assert cause in result.err


def test_list_gives_each_rules_source_and_matches_and_the_sections_without_one(under):
    rules = yaml.safe_load(NO_PRINT) | {"npm": {"forbid": {"command": "npm"}}}
    below = "version: 1\nteam:\n  final: {why: So., forbid: {change: edit}}\n"
    files = {"src/a.py": "print(1)\nprint(2)\n", "AGENTS.md": AGENTS, "db/.p8.yaml": below}
    repo = under(rules, files)
    found = listed(repo)
    assert [(r["id"], r["from"], r["file"], r["matches"]) for r in found["rules"]] == [
        ("team/no-print", "AGENTS.md#logging", ".p8.yaml", 2),
        ("team/npm", None, ".p8.yaml", None),
        ("team/final", None, "db/.p8.yaml", None),
    ]
    assert [section["from"] for section in found["uncovered"]] == ["AGENTS.md#reviews"]
    text = repo.p8("rule", "list").out
    assert "2 matches (src/a.py:1, src/a.py:2)" in text
    assert "AGENTS.md#reviews" in text

    paths = {"src/new.py": ["team/no-print"], "src/a.js": [], "db": ["team/final"]}
    assert {p: [r["id"] for r in listed(repo, "--path", p)["rules"]] for p in paths} == paths
    assert "Libraries log." in repo.p8("explain", "team/no-print").out


def test_list_keeps_a_rule_whose_removal_is_not_committed(under):
    repo = under({"old": {"forbid": {"text": "x"}}})
    repo.write({".p8.yaml": "version: 1\nteam:\n  new: {why: So., forbid: {text: y}}\n"})
    assert [(r["id"], r["in_force"]) for r in listed(repo)["rules"]] == [
        ("team/new", False),
        ("team/old", True),
    ]


def with_model(under, answer):
    script = f"import sys; assert 'Never print.' in sys.stdin.read(); print({answer!r})"
    return under(
        {}, {"AGENTS.md": AGENTS}, models={"m": {"command": [sys.executable, "-c", script]}}
    )


DRAFTED = NO_PRINT + "wrong: {why: So., forbid: {text: a}, examples: {bad: [b]}}\nodd: 3\n"


@pytest.mark.parametrize(
    "answer",
    [
        f"Here they are.\n\n```yaml\n{DRAFTED}```\nDone.",
        json.dumps({"result": DRAFTED}),
        json.dumps({"team": yaml.safe_load(DRAFTED)}),
    ],
    ids=["fenced", "wrapped by a CLI", "JSON"],
)
def test_draft_prints_for_add_only_the_rules_whose_examples_hold(under, answer):
    repo = with_model(under, answer)
    result = repo.p8("rule", "draft")
    assert yaml.safe_load(result.out) == yaml.safe_load(NO_PRINT)
    assert "dropped wrong: team.wrong does not match its bad example" in result.err
    assert "kept 1 of 3" in result.err
    assert repo.git("status", "--short") == ""
    assert add(repo, result.out).code == 0


def test_draft_says_when_the_answer_holds_no_rules(under):
    result = with_model(under, "I cannot help.").p8("rule", "draft")
    assert (result.code, result.out) == (2, "")
    assert "gave no YAML mapping" in result.err


def test_the_prompt_can_be_had_without_a_model(under):
    repo = under({}, {"AGENTS.md": AGENTS})
    prompt = repo.p8("rule", "draft", "--print-prompt").out
    assert all(part in prompt for part in ("Be kind.", "AGENTS.md#reviews", "`forbid.import`"))
    assert "--print-prompt" in repo.p8("rule", "draft").err
    assert "cannot read" in repo.p8("rule", "draft", "NOPE.md", "--print-prompt").err
