import os
import sys

import pytest

from tests.scratch import fake_token

NO_PRINT = {"no-print": {"forbid": {"text": r"print\("}}}
WAIVER = "p8-waive team/no-print: it is the progress bar"
SKIPPED = "import pytest\n\n\n{}@pytest.mark.skip\ndef test_a():\n    assert f()\n"
TEST = {"tests/test_a.py": "import pytest\n\n\ndef test_a():\n    assert f()\n"}


def waived(repo, *args, prefix="team/"):
    return [finding.get("waived") for finding in repo.check(*args).findings(prefix)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", f"print(1)  # {WAIVER}\n"),
        ("a.py", f"# {WAIVER}\r\nprint(1)\r\n"),
        ("a.py", f"# {WAIVER}\n# p8-waive team/other: so\nprint(1)\n"),
        ("a.ts", f"/* {WAIVER} */ print(1)\n"),
        ("a.tsx", f"const a = <p>\n{{/* {WAIVER} */}}\n{{print(1)}}</p>\n"),
        ("a.md", f"<!-- {WAIVER} -->\nprint(1)\n"),
        ("a.sql", f"print(1) -- {WAIVER}\n"),
        ("ci.yml", f"run: |\n  # {WAIVER}\n  print(1)\n"),
    ],
)
def test_a_comment_on_the_line_or_above_it_makes_the_finding_a_note(under, path, text):
    repo = under(NO_PRINT)
    repo.stage({path: text})
    for result in (repo.check("--strict"), repo.check("--staged")):
        [finding] = result.findings("team/")
        assert (result.code, finding["severity"]) == (0, "note")
        assert finding["waived"] == "it is the progress bar"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "print(1)  # p8-waive team/no-print\n"),
        ("a.c", "print(1); /* p8-waive team/no-print: */\n"),
        ("a.py", "print(1)  # p8-waive team/no-print-2: so\n"),
        ("a.py", f"# {WAIVER}\n\nprint(1)\n"),
        ("a.py", f"print(1)\n# {WAIVER}\n"),
        ("a.py", f"print(' # {WAIVER}')\n"),
        ("a.txt", f"print(1) {WAIVER}\n"),
    ],
)
def test_anything_less_waives_nothing(under, path, text):
    repo = under(NO_PRINT)
    repo.stage({path: text})
    assert (repo.check().code, waived(repo)) == (1, [None])


def test_a_waiver_file_is_good_only_for_its_path_and_the_change_that_adds_it(under):
    rule = {"paths": "db/", "forbid": {"change": "edit"}}
    repo = under({"final": rule}, {"db/1.sql": "1\n", "db/2.sql": "2\n"})
    repo.stage({"db/1.sql": "one\n"})
    assert "`p8 waive team/final db/1.sql --reason TEXT`" in repo.check().findings()[0]["fix"]
    assert repo.p8("waive", "team/final", "db/1.sql", "--reason", 'It says "no": ø').code == 0
    repo.stage()
    assert repo.check("--staged", "--strict").code == 0
    repo.commit()
    repo.stage({"db/1.sql": "uno\n", "db/2.sql": "dos\n"})
    assert waived(repo) == waived(repo, "--staged") == [None, 'It says "no": ø']

    repo.git("reset", "--hard")
    repo.git("branch", "-f", "main")
    repo.stage({"db/1.sql": "eins\n"})
    assert waived(repo) == [None]
    repo.p8("waive", "team/final", "db/1.sql", "--reason", 'It says "no": ø')
    assert repo.check().code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["team/no-print", "--reason", " "], "needs a reason"),
        (["team/no-prnt", "--reason", "so"], "Did you mean 'team/no-print'"),
        (["team/firm", "--reason", "so"], "waivable: false"),
        (["team/no-npm", "--reason", "so"], "forbids a command"),
        (["law/weakened", "--reason", "so"], "can be waived"),
        (["secrets/github-pat", "--reason", "so"], ""),
        (["team/no-print", "../x", "--reason", "so"], "outside the repository"),
    ],
)
def test_waive_refuses_what_would_not_count(under, args, cause):
    firm = {"forbid": {"text": "x"}, "waivable": False}
    repo = under(NO_PRINT | {"firm": firm, "no-npm": {"forbid": {"command": "npm"}}})
    result = repo.p8("waive", *args)
    assert (result.code, repo.git("status", "--short")) == (2, "")
    assert cause in result.err


def test_a_rule_that_is_not_waivable_says_so(under):
    repo = under({"no-print": NO_PRINT["no-print"] | {"waivable": False}})
    waiver = "rule: team/no-print\nreason: so\n"
    repo.stage({"a.py": f"print(1)  # {WAIVER}\n", ".p8/waivers/a.yaml": waiver})
    [finding] = repo.check().findings()
    assert (finding["severity"], "waivable: false" in finding["fix"]) == ("error", True)


def test_a_waiver_file_cannot_excuse_a_secret_or_the_law(under):
    repo = under(NO_PRINT)
    repo.stage({".p8.yaml": "version: 1\n", "a.py": f"TOKEN = '{fake_token()}'\n"})
    errors = [f["rule"] for f in repo.check().findings() if f["severity"] == "error"]
    repo.stage({f".p8/waivers/{n}.yaml": f"rule: {r}\nreason: so\n" for n, r in enumerate(errors)})
    assert len(errors) == 2
    assert [f["rule"] for f in repo.check().findings() if f["severity"] == "error"] == errors


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        ({}, True),
        ({"rules": {"tests/*": "error"}}, False),
        ({"rules": {"tests/*": "error"}, "law": {"approvers": ["ana"]}}, True),
        ({"rules": {"tests/*": "error"}, "law": {"waivable": ["tests/skipped"]}}, True),
        ({"rules": {"tests/*": "error"}, "law": {"waivable": ["tests/deleted"]}}, False),
    ],
)
def test_a_built_in_rule_that_the_law_raises_is_waivable_only_if_the_law_says(
    under, settings, counts
):
    repo = under({}, TEST, **settings)
    repo.stage({"tests/test_a.py": SKIPPED.format("# p8-waive tests/skipped: no GPU here\n")})
    assert waived(repo, prefix="tests/") == ["no GPU here" if counts else None]


def test_making_a_rule_waivable_weakens_the_law(governed):
    governed.stage({".p8.yaml": "version: 1\nlaw: {waivable: [tests/*]}\n"})
    assert "law/weakened" in governed.check().rules()


def test_a_commit_message_waives_only_its_own_finding(governed):
    governed.commit("WIP", {"a": "1\n"})
    governed.commit("WIP\n\np8-waive messages/wip: it is the product's name", {"a": "2\n"})
    assert waived(governed, prefix="messages/") == [None, "it is the product's name"]
    governed.p8("waive", "messages/wip", "--reason", "squashed on merge")
    assert governed.check().code == 0


def test_a_false_claim_can_be_waived(governed):
    governed.commit("Update docs/guide.md", {"a.py": "x = 1\n"})
    [rule] = set(governed.check().rules("report/claim"))
    governed.p8("waive", rule, "--reason", "it is generated from a.py")
    assert governed.check("--strict").code == 0


def test_a_waiver_that_excuses_nothing_yet_is_shown(under):
    repo = under(NO_PRINT, {"old.py": f"# {WAIVER}\nx = 1\n"})
    repo.stage({"old.py": f"# {WAIVER}\nx = 2\n", "new.py": f"# {WAIVER}\n"})
    assert [(f["rule"], f["path"]) for f in repo.check().findings()] == [
        ("law/idle-waiver", "new.py")
    ]


def test_a_secret_in_a_reason_is_masked(under):
    repo = under(NO_PRINT)
    repo.stage({"a.py": f"print(1)  # p8-waive team/no-print: for {fake_token()}\n"})
    assert fake_token() not in repo.check().text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("typed", [os.fsdecode(b"caf\xe9.py"), r"caf\udce9.py"])
def test_a_latin_1_name_can_be_waived_as_it_is_and_as_the_finding_spells_it(under, typed):
    repo = under(NO_PRINT)
    repo.write({os.fsdecode(b"caf\xe9.py"): "print(1)\n"})
    assert repo.p8("waive", "team/no-print", typed, "--reason", "so").code == 0
    assert waived(repo) == ["so"]
