import re
import shlex

import pytest

from tests.scratch import P8

FILES = {"api/a.py": "A = 1\n", "tests/test_a.py": "pass\n"}
EDIT = {"api/a.py": "A = 2\n"}


def unless(under, settings=None, **excuses):
    rule = {"paths": "api/", "forbid": {"change": ["add", "edit"]}, "unless": excuses}
    return under({"it": rule}, FILES, **settings or {})


def severities(repo, *args):
    return [finding["severity"] for finding in repo.check(*args).findings("team/")]


def decide(repo, text, *options):
    fields = ("--context", "See issue 1.", "--decision", text, "--rationale", "It is small.")
    assert repo.p8("decision", "add", "A choice", *fields, *options).code == 0


def test_what_a_later_commit_can_supply_only_warns_in_the_commit_hook(under):
    repo = unless(under, changed="CHANGELOG.md")
    repo.stage(EDIT)
    assert severities(repo, "--staged") == ["warning"]
    assert repo.spawn("hook", "pre-commit").code == 0
    repo.commit()
    assert severities(repo) == severities(repo, "--base", "main") == ["error"]
    repo.commit(files={"CHANGELOG.md": "A is 2.\n"})
    repo.stage({"api/a.py": "A = 3\n"})
    assert severities(repo) == severities(repo, "--staged") == []


def test_raising_a_rule_does_not_make_the_commit_hook_wait_for_a_later_commit(under):
    repo = unless(under, {"rules": {"team/it": "error"}}, changed="CHANGELOG.md")
    repo.stage(EDIT)
    assert severities(repo, "--staged") == ["warning"]


@pytest.mark.parametrize(
    ("pattern", "path", "companion", "near_miss"),
    [
        ("tests/**/test_{stem}.py", "api/b.v2.py", "tests/x/test_b.v2.py", "tests/test_b.py"),
        ("docs/{name}.md", "api/[id].ts", "docs/[id].ts.md", "docs/i.ts.md"),
        ("{dir}/index.ts", "api/x/b.ts", "api/x/index.ts", "other/api/x/index.ts"),
    ],
)
def test_a_placeholder_stands_for_the_matched_file_literally(
    under, pattern, path, companion, near_miss
):
    rule = {"paths": ["/api/", "!index.ts"], "forbid": {"change": "add"}}
    repo = under({"it": rule | {"unless": {"changed": pattern}}})
    repo.stage({path: "one\n", near_miss: "two\n"})
    assert severities(repo) == ["error"]
    repo.stage({companion: "three\n"})
    assert severities(repo) == []


def test_deleting_the_companion_excuses_nothing(under):
    repo = unless(under, changed="tests/")
    repo.stage(EDIT | {"tests/test_a.py": None})
    assert severities(repo) == ["error"]


def test_added_needs_a_new_line_where_contains_takes_an_old_one(under):
    edit = {"forbid": {"change": "edit"}}
    rules = {key: edit | {"unless": {key: r"#\[test\]"}} for key in ("contains", "added")}
    repo = under(rules, {"a.rs": "#[test]\nfn a() {}\n"})
    repo.stage({"a.rs": "#[test]\nfn a() {}\nfn b() {}\n"})
    assert repo.check().rules("team/") == ["team/added"]
    repo.stage({"a.rs": "#[test]\nfn a() {}\n#[test]\nfn b() {}\n"})
    assert repo.check().rules("team/") == []


def test_any_message_of_the_branch_or_its_report_excuses(under, tmp_path):
    repo = unless(under, message="(?m)^No-tests: .+")
    repo.commit(files=EDIT)
    (tmp_path / "report.md").write_text("Raise A.\n\nNo-tests: it is a constant.\n")
    assert severities(repo) == ["error"]
    assert severities(repo, "--report", tmp_path / "report.md") == []
    repo.commit("Say why\n\nNo-tests: it is a constant.")
    assert severities(repo, "--base", "main") == []


def test_the_branchs_name_excuses(under):
    repo = unless(under, branch="^release/")
    repo.commit(files=EDIT)
    assert severities(repo) == ["error"]
    repo.git("switch", "-c", "release/2")
    assert severities(repo) == []
    assert severities(repo, "--base", "main", "--head", "work") == ["error"]


def test_only_a_new_decision_that_governs_the_path_excuses(under):
    repo = unless(under, decision=True)
    repo.stage(EDIT)
    decide(repo, "Use tabs.", "--governs", "docs/")
    assert severities(repo) == ["error"]
    decide(repo, "Raise A.", "--governs", "api/")
    assert severities(repo) == []
    repo.commit()
    repo.git("branch", "-f", "main")
    repo.stage({"api/a.py": "A = 3\n"})
    assert severities(repo) == ["error"]


def test_a_decision_excuses_only_the_dependency_that_it_names(under):
    repo = under({"it": {"forbid": {"dependency": "*"}, "unless": {"decision": True}}})
    repo.stage({"requirements.txt": "requests\nrequests-mock\nPy_Yaml\n"})
    decide(repo, "Take `requests-mock` and py-yaml.")
    assert [f["excerpt"] for f in repo.check().findings("team/")] == ["requests"]


def test_a_gate_excuses_until_the_files_change_again(under):
    repo = unless(under, {"gates": {"compat": "true"}}, gate="compat")
    repo.stage(EDIT)
    [finding] = repo.check().findings("team/")
    assert "`p8 gate compat`" in finding["fix"]
    assert repo.p8("gate", "compat").code == 0
    assert severities(repo) == []
    repo.stage({"api/a.py": "A = 3\n"})
    assert severities(repo) == ["error"]


def test_where_approvals_cannot_be_known_the_finding_is_a_note_that_says_so(under):
    repo = unless(under, {"rules": {"team/*": "error"}}, approved="ana")
    repo.stage(EDIT)
    [finding] = repo.check().findings("team/")
    assert finding["severity"] == "note"
    assert "approvals cannot be known" in finding["message"]


@pytest.mark.parametrize(("chosen", "expected"), [("warning", ["warning"]), ("off", [])])
def test_the_rules_section_overrides_a_severity(under, chosen, expected):
    repo = unless(under, {"rules": {"team/it": chosen}}, named="^never$")
    repo.stage(EDIT)
    assert severities(repo) == expected


def pushes(repo, origin, branch):
    """The results of pushing past the pusher's hook, and past the server's."""
    for where, hook in ((repo.path / ".git", "pre-push"), (origin.path, "pre-receive")):
        (where / "hooks" / hook).write_text(f'#!/bin/sh\nexec "{P8}" hook {hook} "$@"\n')
        (where / "hooks" / hook).chmod(0o755)
    return [repo.run("git", "push", way, "origin", branch) for way in ("--dry-run", "--no-verify")]


def test_what_its_branch_excuses_can_land_in_a_merge_commit(under):
    repo = unless(under, branch="^release/")
    origin = repo.add_remote()
    repo.git("switch", "-c", "release/2")
    repo.commit(files=EDIT)
    repo.git("switch", "main")
    repo.git("merge", "--ff-only", "release/2")
    assert [(r.code, "--no-ff" in r.text) for r in pushes(repo, origin, "main")] == [(1, True)] * 2
    repo.git("reset", "--hard", "origin/main")
    repo.git("merge", "--no-ff", "--no-edit", "release/2")
    assert [result.code for result in pushes(repo, origin, "main")] == [0, 0]


@pytest.mark.parametrize(
    ("subject", "is_excused"),
    [
        ("Merge branch 'release/2' into 'main'", True),
        ("Merge remote-tracking branch 'origin/release/2'", True),
        ("Merge pull request #7 from acme/release/2", True),
        ("Merge pull request 'Raise A' (#7) from release/2 into main", True),
        ("Merged in release/2 (pull request #7)", True),
        ("Merge branch 'other' into release/2", False),
    ],
)
def test_a_merge_excuses_only_what_the_branch_that_it_names_brought(under, subject, is_excused):
    repo = unless(under, branch="^release/")
    repo.git("switch", "-c", "side")
    repo.commit(files=EDIT)
    repo.git("switch", "work")
    repo.commit(files={"api/own.py": "B = 1\n"})
    repo.git("merge", "side", "-m", subject)
    paths = {finding["path"] for finding in repo.check().findings("team/")}
    assert paths == ({"api/own.py"} if is_excused else {"api/own.py", "api/a.py"})


def test_the_server_cannot_see_a_receipt_so_it_leaves_a_gate_to_the_pusher(under):
    repo = unless(under, {"gates": {"compat": "true"}}, gate="compat")
    origin = repo.add_remote()
    repo.commit(files=EDIT)
    own, server = pushes(repo, origin, "work")
    assert (own.code, server.code) == (1, 0)
    assert "note[team/it]" in server.text
    assert "receipts cannot be known" in server.text


@pytest.mark.parametrize("excuse", [{"branch": "^release/"}, {"gate": "compat"}])
def test_a_past_commit_is_not_called_blocked_for_what_cannot_be_known_of_it(under, excuse):
    repo = unless(under, {"gates": {"compat": "true"}}, **excuse)
    repo.commit(files=EDIT)
    for branch in ("other", "release/2"):
        repo.git("switch", "-c", branch)
        assert "note[team/it]" in repo.p8("replay", "--last", "1").out
    assert "would have blocked 0" in repo.p8("digest", "--since", "2000-01-01").out


def test_the_decision_that_the_fix_names_governs_a_path_with_brackets(under):
    repo = unless(under, decision=True)
    repo.stage({"api/[user-id]/route.ts": "export {}\n"})
    [finding] = repo.check().findings("team/")
    decide(repo, "Add a route.", *shlex.split(re.search("--governs [^`]+", finding["fix"])[0]))
    assert severities(repo) == []
