import pytest
import yaml

from tests.scratch import P8

RULE = {
    "why": "So.",
    "paths": ["src/", "!src/cli/"],
    "waivable": False,
    "forbid": {"import": ["a", "b.c"]},
    "unless": {"changed": ["docs/", "NEWS"]},
}
NO_TODO = {"why": "Finish it.", "forbid": {"text": "TODO"}}


def law(**rules):
    return yaml.safe_dump({"version": 1, "team": rules})


def weakenings(repo):
    return [f["message"] for f in repo.check("--only", "law").findings("law/weakened")]


def test_a_change_is_judged_by_the_rules_that_it_started_under(under):
    repo = under({"no-todo": NO_TODO})
    repo.stage({".p8.yaml": law(no=NO_TODO | {"forbid": {"text": "x"}}), "a": "TODO x\n"})
    result = repo.check()
    assert (result.rules("team/"), result.rules("law/w")) == (["team/no-todo"], ["law/weakened"])


@pytest.mark.parametrize(
    ("edit", "loss"),
    [
        ({"paths": ["src/*.py"]}, "no longer binds"),
        ({"paths": ["src/", "!src/cli/", "!*.pyi"]}, "no longer binds"),
        ({"forbid": {"import": ["a", "b.c.d"]}}, "no longer forbids b.c"),
        ({"forbid": {"import": ["a", "b.c"], "language": "go"}}, "fewer languages"),
        ({"forbid": {"text": "import"}}, "in place of"),
        ({"severity": "warning"}, "from error to warning"),
        ({"waivable": True}, "became waivable"),
        ({"unless": {"changed": "*"}}, "changed excuse"),
        ({"unless": {"changed": "NEWS", "branch": "x"}}, "new excuse"),
        ({"paths": ["src/"]}, None),
        ({"paths": ["lib/", "src/", "!src/cli/main.py"]}, None),
        ({"forbid": {"import": ["b", "z", "a"]}}, None),
        ({"unless": {"changed": "docs/*.md"}, "why": "Reworded.", "fix": "Do."}, None),
    ],
)
def test_narrowing_or_softening_a_rule_weakens_the_law_and_widening_does_not(under, edit, loss):
    repo = under({"it": RULE})
    repo.stage({".p8.yaml": law(it=RULE | edit)})
    found = weakenings(repo)
    assert [loss in message for message in found] == ([True] if loss else []), found


@pytest.mark.parametrize(
    ("old", "new", "is_lost"),
    [
        ({"text": "a"}, {"text": "a|b"}, False),
        ({"text": "a|b"}, {"text": "a"}, True),
        ({"lines": 9}, {"lines": 8}, False),
        ({"lines": 9}, {"lines": 10}, True),
        ({"code": "f()"}, {"code": {"any": [{"pattern": "g()"}, {"pattern": "f()"}]}}, False),
        ({"code": "f($$$A)"}, {"code": "f()"}, True),
    ],
)
def test_a_pattern_or_a_limit_is_kept_only_if_it_is_plainly_no_looser(under, old, new, is_lost):
    language = {"language": "python"} if "code" in old else {}
    repo = under({"it": {"forbid": old | language}})
    repo.stage({".p8.yaml": law(renamed={"why": "So.", "forbid": new | language})})
    assert bool(weakenings(repo)) == is_lost


def test_a_decision_lets_a_rule_go(under):
    repo = under({"no-todo": NO_TODO})
    repo.stage({".p8.yaml": law()})
    assert repo.check().code == 1
    fields = ("--context", "See issue 1.", "--decision", "Allow it.", "--rationale", "Noise.")
    repo.p8("decision", "add", "Drop no-todo", *fields, "--amends", ".p8.yaml")
    assert repo.check().code == 0


@pytest.mark.parametrize(
    ("rule", "line", "cause"),
    [
        ("forbid: {code: 'def (((', language: python}", 5, "does not parse"),
        ("forbid: {code: 'f()', language: pyton}", 5, "Did you mean 'python'"),
        ("forbid: {code: 'f()'}", 5, "needs `language`"),
        ("forbid: {code: {kind: nonsense}, language: go}", 5, "could never match"),
        ("forbid: {text: '('}", 5, "does not compile"),
        (r'forbid: {text: "\bTODO\b"}', 5, "single quotes"),
        (r'forbid: {language: go, code: {kind: comment, regex: "\bx"}}', 5, "single quotes"),
        ('forbid: {text: a}\n    unless: {contains: "\\bx"}', 6, "single quotes"),
        (r"forbid: {text: 'except:\n\s+pass'}", 5, "one line at a time"),
        (r'forbid: {removed: "a\n"}', 5, "one line at a time"),
        ("forbid: {import: import requests}", 5, "not a name"),
        ("forbid: {import: 'moment|dayjs'}", 5, "not a name"),
        ("forbid: {dependency: 'requests>=2'}", 5, "not a name"),
        ("forbid: {dependency: lodash@4}", 5, "not a name"),
        ("forbid: {text: a}\n    unless: {approved: '@acme/core'}", 6, "members' logins"),
        ("forbid: {text: a}\n    paths: [*.py]", 6, "Put it in quotes"),
        ("forbid: {text: a}\n    paths: [src/, !src/cli/]", 6, "in quotes"),
        ("forbid: {text: a}\n    paths:\n      - !src/cli/", 7, "in quotes"),
        ("forbid:\n      text: #include", 6, "starts with # has to be in quotes"),
        ("forbid: {text: a, lines: 3}", 5, "exactly one"),
        ("forbid: {txet: a}", 5, "Did you mean 'text'"),
        ("forbid: {change: rename}", 5, "wrong form"),
        ("forbid: {import: a, language: ruby}", 5, "p8 reads those of"),
        ("forbid: {text: a}\n    paths: '*.{js,ts}'", 6, "list each"),
        ("forbid: {text: a}\n    unless: {gate: nope}", 6, "not an entry of `gates`"),
        ("forbid: {text: a}\n    unless: {changed: '{base}.md'}", 6, "placeholders are"),
        ("forbid: {text: a}\n    unless: {command: a}", 6, "could never apply"),
        ("forbid: {command: a}\n    unless: {changed: a}", 6, "could never apply"),
        ("forbid: {text: a}\n    examples: {bad: [a, b]}", 6, "not match its bad example 2"),
        ("forbid: {import: a}\n    examples:\n      good: import a.b", 7, "matches its good"),
        ("forbid: {command: npm}\n    examples: {bad: pnpm i}", 6, "not match its bad"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_with_its_file_and_line(repo, rule, line, cause):
    text = f"version: 1\nteam:\n  it:\n    why: So.\n    {rule}\n"
    repo.write({".p8.yaml": "version: 1\n", "web/.p8.yaml": text})
    for path in ("web/.p8.yaml", ".p8.yaml"):
        repo.write({path: text})
        result = repo.p8("validate", "--format", "json")
        [finding] = [f for f in result.findings("law/invalid") if f["path"] == path]
        assert (result.code, finding["line"]) == (1, line)
        assert cause in finding["message"]


@pytest.mark.parametrize(
    "rule",
    [
        {"forbid": {"removed": "@auth"}, "examples": {"bad": "@auth", "good": "@cache"}},
        {"forbid": {"lines": 1}, "examples": {"bad": "a\nb\n", "good": "a\n"}},
        {
            "forbid": {"dependency": ["moment", "@types/*"]},
            "examples": {
                "bad": ["moment", "@types/node", '{"dependencies": {"moment": "2"}}'],
                "good": ["dayjs", "[dependencies]\nlog = '1'"],
            },
        },
        {
            "paths": "*.md",
            "forbid": {"change": ["edit", "add"]},
            "unless": {"named": "^README", "changed": "x"},
            "examples": {
                "bad": ["a.md", {"path": "a.md", "after": "New."}],
                "good": ["a.txt", "README.md", {"path": "a.md", "before": "Gone."}],
            },
        },
        {
            "forbid": {"command": "python"},
            "unless": {"command": "uv run python"},
            "examples": {"bad": "cd a && python b.py", "good": "uv run python b.py"},
        },
    ],
)
def test_each_kind_of_rule_can_have_examples(under, rule):
    assert under({"it": rule}).p8("validate", "--strict").code == 0


def test_a_commit_cannot_bring_a_rule_whose_example_fails(governed):
    governed.stage({".p8.yaml": law(it=NO_TODO | {"examples": {"bad": "to do"}})})
    assert "law/invalid" in governed.check("--staged").rules()


def test_validate_warns_of_rules_that_may_be_dead(under):
    rules = {
        "typo": NO_TODO | {"paths": "scr/"},
        "untried": {"forbid": {"code": "f()", "language": "python"}},
        "lost": NO_TODO | {"from": "AGENTS.md#stile"},
        "sound": NO_TODO | {"paths": "src/", "from": "AGENTS.md#code-style"},
    }
    repo = under(rules, {"src/a.py": "pass\n", "AGENTS.md": "# Code `style`\n\nFinish it.\n"})
    result = repo.p8("validate", "--format", "json")
    assert result.code == 0
    assert [(f["rule"], f["message"].split()[0]) for f in result.findings()] == [
        ("law/dead-rule", "team/typo"),
        ("law/dead-rule", "team/untried"),
        ("law/stale-source", "team/lost"),
    ]


def test_validate_refuses_a_severity_for_a_rule_that_no_file_has(under):
    severities = {"team/no-tood": "off", "team/below": "note"}
    repo = under({"no-todo": NO_TODO}, {"web/.p8.yaml": law(below=NO_TODO)}, rules=severities)
    [finding] = repo.p8("validate", "--format", "json").findings()
    assert "Did you mean 'team/no-todo'" in finding["message"]


WEB = {"web/.p8.yaml": law(local=NO_TODO | {"paths": "/src/"}), "web/a": "one\n"}


def test_a_folders_rules_start_there_and_add_to_the_roots(under):
    repo = under({"root": {"forbid": {"text": "XXX"}}}, WEB)
    repo.stage({"web/src/a": "TODO XXX\n", "src/a": "TODO\n", "web/x/src/a": "TODO\n"})
    found = [(f["rule"], f["path"]) for f in repo.check().findings("team/")]
    assert found == [("team/root", "web/src/a"), ("team/local", "web/src/a")]


@pytest.mark.parametrize(
    "edit",
    [
        {"web/.p8.yaml": None},
        {"web/.p8.yaml": WEB["web/.p8.yaml"] + "gates: {}\n"},
        {".p8.yaml": "version: 1\nrules: {team/local: off}\n"},
    ],
    ids=["deleted", "made one that is ignored", "turned off from the root"],
)
def test_a_folders_rules_are_law(under, edit):
    repo = under({}, WEB)
    repo.stage(edit | {"web/src/a": "TODO\n"})
    result = repo.check()
    assert (result.rules("team/"), result.rules("law/w")) == (["team/local"], ["law/weakened"])


def test_a_folder_can_move_with_its_rules(under):
    repo = under({}, WEB)
    repo.git("mv", "web", "site")
    assert weakenings(repo) == []


def test_a_folders_file_with_other_keys_is_ignored_with_a_warning(under):
    repo = under({}, {"web/.p8.yaml": law(local=NO_TODO) + "secrets: {exclude: ['*']}\n"})
    repo.stage({"web/a": "TODO\n"})
    for result in (repo.check(), repo.p8("validate", "--format", "json")):
        [finding] = result.findings()
        assert (result.code, finding["rule"]) == (0, "law/ignored-file")
        assert "it holds `secrets`" in finding["message"]


def test_a_broken_folders_file_stops_changes_there_until_one_mends_it(under):
    repo = under({}, {"web/.p8.yaml": law(local={"why": "So.", "forbid": {"text": "("}})})
    repo.stage({"a": "one\n"})
    assert repo.check().code == 0
    repo.stage({"web/a": "one\n"})
    assert "web/.p8.yaml:" in repo.check().json["error"]
    repo.stage({"web/.p8.yaml": law(local=NO_TODO)})
    assert repo.check().code == 0


@pytest.mark.parametrize(
    "forbid",
    [
        {"text": r"\bTODO\b[^\n]*(\n|$)"},
        {"import": ["@aws-sdk/*", "std::process", "node:fs", "$lib/server"]},
        {"dependency": ["@types/*", "org.slf4j:slf4j-api", "github.com/pkg/errors"]},
    ],
)
def test_a_value_that_only_looks_like_a_slip_is_valid(under, forbid):
    result = under({"it": {"forbid": forbid}}).p8("validate", "--format", "json")
    assert (result.code, result.findings()) == (0, [])


def test_an_import_rule_on_files_whose_imports_are_not_read_is_called_dead(under):
    repo = under({"it": {"paths": "app/", "forbid": {"import": "a"}}}, {"app/a.rb": "x = 1\n"})
    [finding] = repo.p8("validate", "--format", "json").findings("law/dead-rule")
    assert "whose imports p8 reads" in finding["message"]


def test_a_deleted_folders_law_can_be_amended_from_inside_the_folder(under):
    law = "version: 1\nteam:\n  it: {why: So., forbid: {text: TODO}}\n"
    repo = under({}, {"web/.p8.yaml": law, "web/a.js": "let a\n"})
    repo.git("rm", "web/.p8.yaml")
    [finding] = repo.check().findings("law/weakened")
    assert "--amends web/.p8.yaml" in finding["fix"]
    fields = "--context 'See issue 1.' --decision 'Drop it.' --rationale Noise."
    add = f"cd web && '{P8}' decision add 'Drop the rule' {fields} --amends web/.p8.yaml"
    assert repo.run("sh", "-c", add).code == 0
    assert repo.check().code == 0
