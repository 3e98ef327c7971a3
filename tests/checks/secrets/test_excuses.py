import json
import socket
import sys

import pytest

from p8git.checks.secrets.baseline import fingerprint
from p8git.core.git.repo import Repo
from p8git.surfaces.mcp.submission import permission
from tests.checks.secrets.samples import made
from tests.scratch import fake_token

ONE, TWO = fake_token(1), fake_token(2)
GITHUB, SUPPRESSED = "secrets/github-token", "secrets/suppressed"
BASELINE = ".p8/baseline.yaml"


def rules(repo, *args):
    return repo.check("--only", "secrets", *args).rules()


def make_foreign_baseline(repo):
    result = repo.run(sys.executable, "-m", "detect_secrets", "-c", "1", "scan", "-n")
    repo.stage({".secrets.baseline": result.out})


@pytest.mark.parametrize(
    "line",
    [
        "'{}'  # pragma: allowlist secret",
        "'{}' // pragma: whitelist secret",
        "{} <!-- pragma: allowlist-secret -->",
        "'{}' # gitleaks:allow",
        "  -- pragma: allowlist nextline secret\n'{}'",
    ],
)
def test_a_new_pragma_warns_and_a_standing_one_is_silent(repo, line):
    repo.stage({"a.txt": f"{line.format(ONE)}\n"})
    assert rules(repo, "--staged") == [SUPPRESSED]
    repo.commit()
    repo.stage({"a.txt": f"\n{line.format(ONE)}\n{TWO}\n"})
    assert rules(repo, "--staged") == rules(repo, "--all") == [GITHUB]


def test_a_pragma_added_to_an_old_secret_warns(repo):
    repo.commit(files={"a.py": f"'{ONE}'\n"})
    repo.stage({"a.py": f"'{ONE}'  # gitleaks:allow\n"})
    assert rules(repo, "--staged") == [SUPPRESSED]


def test_a_pragma_at_the_head_excuses_earlier_commits_even_after_a_rename(governed):
    governed.commit(files={"a.py": f"'{ONE}'\n"})
    governed.commit(files={"a.py": None, "b.py": f"'{ONE}'  # gitleaks:allow\n"})
    assert set(rules(governed, "--base", "main")) == {SUPPRESSED}


def test_a_pragma_that_is_gone_by_the_head_excuses_nothing(governed):
    governed.commit(files={"a.py": f"'{ONE}'  # gitleaks:allow\n"})
    governed.commit(files={"a.py": f"'{ONE}'\n"})
    assert rules(governed, "--base", "main") == [GITHUB]


def test_a_baseline_excuses_one_value_wherever_it_moves(repo):
    repo.commit(files={"a.py": f"'{ONE}'\n"})
    assert repo.p8("baseline").code == 0
    stored = repo.read(BASELINE)
    repo.stage()
    assert rules(repo, "--staged") == [SUPPRESSED]
    repo.commit()
    repo.stage({"a.py": f"\n\n'{ONE}'\n"})
    repo.p8("baseline")
    assert repo.read(BASELINE) == stored
    assert ONE[4:] not in stored
    repo.stage({"a.py": f"'{TWO}'\n'{ONE}'\n"})
    for mode in ("--staged", "--all"):
        assert [(f["rule"], f["line"]) for f in repo.check(mode).findings("secrets")] == [
            (GITHUB, 1)
        ]


def test_a_false_alarm_in_a_past_commit_or_message_needs_no_rebase(governed):
    governed.commit(f"Add {TWO}", {"a.py": f"'{ONE}'\n"})
    governed.commit(files={"a.py": None})
    assert rules(governed, "--base", "main") == [GITHUB, GITHUB]
    governed.p8("baseline")
    governed.commit()
    assert rules(governed, "--base", "main") == [SUPPRESSED, SUPPRESSED]


def test_baseline_takes_paths_history_a_reason_and_prunes(repo):
    repo.commit(files={"gone.py": fake_token(3)})
    repo.commit(files={"gone.py": None, "中 a.py": ONE})
    repo.write({"b.py": TWO})
    repo.p8("baseline", "中 a.py", "--reason", 'a "sample": see #1')
    assert [f["path"] for f in repo.check("--history").findings()] == ["gone.py"]
    repo.p8("baseline", "--history")
    assert not rules(repo, "--history")
    repo.write({"b.py": None})
    assert "dropped 1 of 3" in repo.p8("baseline", "--prune").out
    assert "see #1" in repo.read(BASELINE)


@pytest.mark.parametrize("path", [BASELINE, ".secrets.baseline"])
def test_a_broken_baseline_is_named_and_can_be_mended(repo, path):
    repo.stage({path: "[1, 2"})
    result = repo.p8("check", "--staged", "--only", "secrets")
    assert (result.code, path in result.err) == (2, True)
    repo.commit()
    repo.stage({path: "version: 1\n" if path == BASELINE else '{"results": {}}'})
    assert rules(repo, "--staged") == []


def test_a_detect_secrets_baseline_excuses_what_it_saw_and_no_other_token(repo, monkeypatch):
    old = made(f"t = '{ONE}'\npassword = '⟦a20⟧'\ns = 'sk_live_⟦a60⟧'\n⟦pem:RSA PRIVATE KEY⟧\n")
    old += made("u = 'https://hooks.slack.com/services/T⟦c9⟧/B⟦c9⟧/⟦a24⟧'\n")
    repo.commit(files={"a.py": old})
    make_foreign_baseline(repo)
    assert rules(repo, "--staged") == [SUPPRESSED]
    # This filter is what turns on calls to providers.
    settings = json.loads(repo.read(".secrets.baseline"))
    verify = "detect_secrets.filters.common.is_ignored_due_to_verification_policies"
    settings["filters_used"].append({"path": verify, "min_level": 2})
    repo.commit(files={".secrets.baseline": json.dumps(settings)})
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    assert rules(repo, "--all") == rules(repo, "--history") == []
    repo.stage({"a.py": f"t = '{TWO}'\n{old}" + made("'SG.⟦u22⟧.⟦u43⟧'")})
    assert rules(repo, "--staged") == rules(repo, "--all") == [GITHUB, "secrets/sendgrid-key"]


@pytest.mark.parametrize("start", ["none", "current", "released"])
def test_two_branches_that_each_run_baseline_merge_cleanly(repo, start):
    old = fake_token(3)
    repo.commit(files={"old.py": f"'{old}'\n"} if start != "none" else {"a.txt": "a\n"})
    if start == "current":
        repo.p8("baseline")
    elif start == "released":
        entry = f'  - fingerprint: {fingerprint(old)}\n    rule: "{GITHUB}"\n    path: "old.py"\n'
        repo.write({BASELINE: f"version: 1\naccepted:\n{entry}"})
    repo.commit(files={"b.txt": "b\n"})
    for branch, token in (("one", ONE), ("two", TWO)):
        repo.git("switch", "-c", branch, "main")
        repo.stage({f"{branch}.py": f"'{token}'\n"})
        assert repo.p8("baseline", "--reason", "A fixture").code == 0
        repo.commit()
    repo.git("merge", "--no-edit", "one")
    assert rules(repo, "--all") == []
    assert repo.read(BASELINE).count("sha256:") == (2 if start == "none" else 3)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")
def test_a_baseline_that_names_a_latin_1_file_is_read_back(repo):
    repo.commit(files={"caf\udce9.py": f"'{ONE}'\n"})
    assert repo.p8("baseline", "--reason", "\U0001f511\x7f").code == 0
    repo.stage()
    assert rules(repo, "--all") == []
    released = f'  - fingerprint: {fingerprint(ONE)}\n    path: "a\\\\b/caf\\udce9.py"\n'
    repo.write({BASELINE: f"version: 1\naccepted:\n{released}"})
    assert repo.p8("baseline").out == "p8: nothing new to accept\n"


def test_an_entry_for_the_part_of_a_token_that_the_release_saw_still_holds(repo):
    part, rest = made("ory_at_⟦u43⟧"), made(".⟦u43⟧", 1)
    entries = f"version: 1\naccepted:\n  - fingerprint: {fingerprint(part)}\n"
    repo.commit(files={"a.py": f"'{part}{rest}'\n", BASELINE: entries})
    assert rules(repo, "--all") == []
    assert "dropped 0 of 1" in repo.p8("baseline", "--prune").out


def test_baseline_drops_nothing_in_a_sparse_checkout(repo):
    repo.commit(files={"far/a.py": f"'{ONE}'\n", "near/b.py": "x = 1\n"})
    repo.p8("baseline")
    repo.commit()
    repo.git("sparse-checkout", "set", "near")
    repo.stage({"near/b.py": f"'{TWO}'\n"})
    refused = repo.p8("baseline")
    assert refused.code == 2
    assert "git sparse-checkout add .p8" in refused.err
    repo.git("sparse-checkout", "add", ".p8")
    assert repo.p8("baseline").code == repo.p8("baseline", "--prune").code == 0
    assert all(fingerprint(token) in repo.read(BASELINE) for token in (ONE, TWO))


def test_nothing_that_p8_stores_holds_a_match_for_a_team_pattern(repo):
    value, password = "acme-badge-7781", made("⟦a4⟧!⟦a9⟧3")
    law = "version: 1\nsecrets:\n  patterns: [{name: Badge, pattern: 'acme-badge-\\d+'}]\n"
    repo.commit(files={".p8.yaml": law, "a.py": f"password = '{password}'\n"})
    assert repo.p8("baseline", "--reason", f"Like {value}, {password} is dead").code == 0
    assert repo.p8("run", "--", "git", "commit", "--no-verify", "-m", value).code == 1
    with Repo(str(repo.path)) as opened:
        permission(opened, f"sudo echo {value}", f"/etc/{value}", "write", "")
    log = repo.read(".git/p8/guard.log")
    assert len(log.splitlines()) == 3
    assert value not in log + repo.read(BASELINE)
    assert password not in repo.read(BASELINE)
