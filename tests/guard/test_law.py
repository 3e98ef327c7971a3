"""The law's own rules, paths, and `p8 guard`. No command here is ever run."""

import json
import os

import pytest

from p8git.core.git.repo import Repo
from p8git.guard.context import live_context
from p8git.guard.places import fenced_paths

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands name POSIX paths")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home/.ssh").mkdir(parents=True)
    return tmp_path / "home"


def add_skill(repo, name="ops", **fence):
    repo.commit(
        files={
            f"skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: Test.\n---\n",
            f"skills/{name}/references/security.yaml": json.dumps({"tool_security": fence}),
        }
    )


def set_law(repo, **sections):
    repo.commit(files={".p8.yaml": json.dumps({"version": 1, **sections})})


def ask(repo, *args):
    result = repo.p8("guard", "--format", "json", *args)
    assert result.code == (result.json["decision"] != "allow"), result.text
    return result.json


def answers(repo, *commands):
    return [ask(repo, "--command", command)["decision"] for command in commands]


def rule_for(repo, operation, path, *args):
    return ask(repo, "--path", path, "--operation", operation, *args)["rule"]


@pytest.mark.parametrize(
    ("entry", "stopped", "allowed"),
    [
        ("npm publish", "cd a && CI=1 timeout 9 /bin/npm 'publish' -q", "npm publisher"),
        ("terraform destroy *", "terraform destroy", "echo terraform destroy now"),
        ("cat * | psql", "cat a | tee b | env psql db", "cat a; psql"),
        ("curl * | jq", "curl x|jq .", "git show HEAD"),
        ("reboot*", "REBOOT now", "pytest -k reboot"),
        ("rm -r build/", "rm -r build/", "rm -r build/a"),
        ("> out/*", "ls >out/a", "echo '> out/a'"),
        ("DROP TABLE", "psql -c 'drop table users'", "git commit -m 'DROP TABLE is gone'"),
        ("*--prod*", "deploy --production", "grep -e --prod notes"),
        ("cat $HOME/notes", "cat ~/notes", "cat notes"),
        (r"kubectl\s+(delete|drain)", "kubectl  drain a", "echo kubectl delete"),
        ("^make (deploy|release)$", "make release", "make release-notes"),
        ("helm|kustomize", "kustomize build", "git commit -m 'Use helm now'"),
        (r"cat .*\|\s*psql", "cat a | psql", "cat a"),
        (":(){ :|:& };:", ":(){ :|:& };:", "curl http://example.com"),
    ],
)
def test_a_blacklist_entry_matches_commands_and_not_mentions(governed, entry, stopped, allowed):
    add_skill(governed, blacklist=[entry])
    assert ask(governed, "--command", stopped)["decision"] != "allow"
    assert answers(governed, allowed) == ["allow"]


def test_a_reason_never_quotes_a_hidden_entry(governed):
    add_skill(governed, blacklist=["npm pub*"], denied_paths=["vault/*.key"])
    for answer in (
        ask(governed, "--command", "npm publish"),
        ask(governed, "--path", "vault/a.key"),
    ):
        assert "ops" in answer["reason"]
        assert "*" not in json.dumps(answer)


def test_a_search_of_the_folder_above_a_skill_root_is_aimed_at_its_hidden_rules(governed):
    add_skill(governed, blacklist=["npm publish"])
    (governed.path / ".p8").mkdir()
    governed.git("mv", "skills", ".p8/skills")
    governed.commit(files={".claude/notes.md": "npm\n"})
    searches = ("grep -r npm .p8", "grep -r npm .claude", "grep -r npm .")
    assert answers(governed, *searches) == ["deny", "allow", "allow"]


def test_every_fence_applies_until_a_skill_is_named(governed):
    add_skill(governed, "one", blacklist=["make one"], allowed_paths=["src"])
    add_skill(governed, "two", blacklist=["make two"])
    assert answers(governed, "make one", "make two", "touch docs/a") == ["deny", "deny", "allow"]
    assert ask(governed, "--command", "make two", "--skill", "one")["decision"] == "allow"


def test_denied_paths_are_compared_by_component_after_links(governed, home):
    add_skill(governed, denied_paths=["private", "~/diary", "*.pem"])
    governed.write({"private/a": ""})
    (governed.path / "link").symlink_to("private")
    denied = ["private/a", "src/../private", "link/a", f"{home}/diary/1", "deep/down/key.pem"]
    assert {rule_for(governed, "read", path) for path in denied} == {"guard/path-denied"}
    assert rule_for(governed, "read", "private-notes/a") is None
    assert answers(governed, "cd link && cat a", "cat priv*/a", "rm link") == ["deny"] * 2 + [
        "allow"
    ]


def test_a_denied_folder_above_the_project_does_not_shut_it(governed):
    add_skill(governed, denied_paths=[str(governed.path.parent)])
    assert rule_for(governed, "read", "README.md") is None
    assert rule_for(governed, "read", "../other") == "guard/path-denied"


def test_a_named_skill_confines_paths_writes_and_time(governed):
    add_skill(
        governed, "edit", allowed_paths=["./src"], write_protection=False, max_shell_timeout=30
    )
    add_skill(governed, "look")
    assert rule_for(governed, "write", "src/a", "--skill", "edit") is None
    assert rule_for(governed, "write", "src2/a", "--skill", "edit") == "guard/path-not-allowed"
    assert rule_for(governed, "read", "src/a", "--skill", "look") is None
    assert rule_for(governed, "delete", "src/a", "--skill", "look") == "guard/write-protection"
    commands = ("timeout 30 make >/dev/null", "timeout 1m make", "ls > log")
    rules = [ask(governed, "--command", c, "--skill", "edit")["rule"] for c in commands]
    assert rules == [None, "guard/timeout", "guard/path-not-allowed"]


@pytest.mark.parametrize("name", ["../ops", "ops/..", "..%2Fops", "skills%2fops", "missing"])
def test_a_skill_name_that_is_no_skill_is_refused(governed, name):
    add_skill(governed)
    result = governed.p8("guard", "--command", "ls", "--skill", name)
    assert result.code == 2
    assert "unknown skill" in result.err


def test_the_highest_priority_wins_and_then_the_strictest(governed):
    rules = [
        {"pattern": "docker *", "decision": "ask", "prompt": "Containers cost money."},
        {"pattern": "docker ps", "decision": "allow", "priority": 1},
        {"pattern": "docker system prune", "decision": "deny"},
    ]
    set_law(governed, guard={"rules": rules})
    commands = ("docker ps -a", "docker run x", "docker system prune", "docker ps; docker run x")
    assert answers(governed, *commands) == ["allow", "ask", "deny", "ask"]
    assert ask(governed, "--command", "docker run x")["safer"] == "Containers cost money."


def test_an_allow_rule_lifts_only_its_own_command_and_never_the_hooks(governed):
    rules = [{"pattern": pattern, "decision": "allow"} for pattern in ("git *", "sudo *")]
    set_law(governed, guard={"rules": rules})
    assert answers(governed, "git reset --hard", "sudo ls") == ["allow", "allow"]
    assert answers(governed, "git commit -n", "sudo rm -rf /", "git log; rm ~/a") == [
        *("deny", "deny", "ask")
    ]


def test_path_rules_bind_commands_and_file_tools_alike(governed):
    rules = [
        {"tool": "write", "pattern": "migrations/**", "decision": "ask"},
        {"tool": "read", "pattern": ".env*", "decision": "deny"},
        {"tool": "delete", "pattern": "~/builds", "decision": "allow"},
    ]
    set_law(governed, guard={"rules": rules})
    assert rule_for(governed, "write", "migrations/1.sql") == "guard/team-rule"
    commands = ("rm migrations/1.sql", "cat migrations/1.sql", "cat a/.env", "rm -r ~/builds/1")
    assert answers(governed, *commands) == ["ask", "allow", "deny", "allow"]


def test_a_severity_in_the_law_changes_the_answer(governed):
    set_law(governed, rules={"guard/sudo": "off", "guard/discard-work": "error"})
    governed.stage({"work.txt": "to lose\n"})
    assert answers(governed, "sudo ls", "git reset --hard") == ["allow", "deny"]


def test_editing_the_law_on_disk_gains_nothing_unless_a_person_asks(governed):
    add_skill(governed, blacklist=["make deploy"])
    governed.write({"skills/ops/references/security.yaml": "tool_security: {}\n"})
    assert answers(governed, "make deploy") == ["deny"]
    assert ask(governed, "--command", "make deploy", "--working-tree")["decision"] == "allow"


def test_a_link_is_no_way_to_the_law_or_to_credentials(governed, home):
    (governed.path / "settings").symlink_to(".p8.yaml")
    (governed.path / "keys").symlink_to(home / ".ssh")
    (governed.path / "out").symlink_to(home)
    assert rule_for(governed, "write", "settings") == "guard/edit-law"
    assert rule_for(governed, "read", "keys/id") == "guard/credentials"
    assert answers(governed, "rm -r out/", "rm -r out") == ["deny", "allow"]


def test_a_new_commit_of_a_fence_takes_effect_at_once(governed):
    add_skill(governed, blacklist=["make one"])
    assert answers(governed, "make one", "make two") == ["deny", "allow"]
    add_skill(governed, blacklist=["make two"])
    assert answers(governed, "make one", "make two") == ["allow", "deny"]


def test_a_hooks_folder_from_an_included_config_is_protected(governed, home, monkeypatch):
    monkeypatch.delenv("GIT_CONFIG_GLOBAL")
    monkeypatch.delenv("GIT_CONFIG_NOSYSTEM")
    assert rule_for(governed, "write", "~/hooks/pre-commit") is None
    (home / ".gitconfig").write_text("[include]\npath = more\n")
    (home / "more").write_text("[core]\nhooksPath = ~/hooks\n")
    assert rule_for(governed, "write", "~/hooks/pre-commit") == "guard/skip-hooks"


def test_hooks_are_protected_wherever_git_keeps_them(governed):
    governed.git("config", "core.hooksPath", "tools/hooks")
    assert rule_for(governed, "write", "tools/hooks/pre-commit") == "guard/skip-hooks"
    linked = governed.path.with_name("linked")
    governed.git("worktree", "add", linked)
    hook = governed.path / ".git/hooks/pre-commit"
    assert rule_for(type(governed)(linked), "write", hook) == "guard/skip-hooks"


def test_a_folder_named_skills_is_law_only_if_it_holds_a_skill(governed):
    governed.commit(files={"skills/fireball.py": ""})
    assert rule_for(governed, "write", "skills/fireball.py") is None


def test_a_committed_adr_and_p8s_workflow_need_a_person(governed):
    flows = ".github/workflows"
    governed.commit(
        files={
            "docs/decisions/0001-use-git.md": "# Use git\n",
            f"{flows}/p8.yml": "run: p8 check\n",
            f"{flows}/ci.yml": "run: make\n",
        }
    )
    paths = ("docs/decisions/0001-use-git.md", f"{flows}/p8.yml")
    assert {rule_for(governed, "write", path) for path in paths} == {"guard/edit-setup"}
    assert rule_for(governed, "write", "docs/decisions/0002-new.md") is None
    assert rule_for(governed, "write", f"{flows}/ci.yml") is None


def test_a_branch_that_shares_a_folders_name_can_be_checked_out(governed):
    governed.commit(files={"docs/a": "", "site/a": ""})
    governed.git("branch", "docs")
    governed.write({"docs/a": "edited", "site/a": "edited"})
    assert answers(governed, "git checkout docs", "git checkout site") == ["allow", "ask"]


def test_a_repository_of_dotfiles_does_not_open_the_home_folder(governed, monkeypatch):
    monkeypatch.setenv("HOME", str(governed.path))
    assert answers(governed, "rm -rf Documents") == ["ask"]


def test_fenced_paths_are_those_that_exist(governed, home):
    add_skill(governed, denied_paths=["private", "absent", str(governed.path.parent)])
    governed.write({"private/a": ""})
    root = governed.path.resolve()
    with Repo(str(root)) as repo:
        fenced = fenced_paths(live_context(repo))
    assert {f"{root}/.p8.yaml", f"{root}/skills", f"{root}/.git/config"} <= set(fenced.protected)
    assert f"{root}/.p8" not in fenced.protected
    ours = [path for path in fenced.denied if not path.startswith("/etc")]
    assert ours == [str(home.resolve() / ".ssh"), f"{root}/private"]
    assert fenced.hidden == [f"{root}/skills/ops/references/security.yaml"]


def test_a_batch_gets_one_answer_a_line_and_status_0(governed):
    lines = '\ufeff{"command": "ls"}\r\n\nnot json\n{"command": 1}\n{"command": "sudo ls"}'
    result = governed.spawn("guard", "--batch", stdin=lines)
    decisions = [json.loads(line)["decision"] for line in result.out.splitlines()]
    assert (result.code, decisions) == (0, ["allow", "deny", "deny", "ask"])


def test_text_output_gives_the_rule_the_reason_and_a_safer_way(governed):
    result = governed.p8("guard", "--command", "git push -f")
    assert result.out.startswith("deny[guard/rewrite-history]: This push overwrites")
    assert "--force-with-lease" in result.out


@pytest.mark.parametrize(
    "args", [(), ("--batch", "--command", "ls"), ("--command", "ls", "--operation", "read")]
)
def test_options_that_do_not_go_together_are_an_error(governed, args):
    assert governed.p8("guard", *args).code == 2


def test_a_pattern_sees_past_the_options_before_a_subcommand(governed):
    add_skill(governed, blacklist=["kubectl drain"])
    commands = ("kubectl -n shop --context=prod drain a", "kubectl -n drain get pods")
    assert answers(governed, *commands) == ["deny", "allow"]
