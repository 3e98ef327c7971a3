import json
import os
import tomllib

import pytest

from p8git.agents import NAMES, named
from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.law.paths import may_run_p8
from p8git.judge.catalogue import VOCABULARY
from p8git.surfaces.setup import agents
from p8git.surfaces.setup.agents.symptoms import symptoms
from p8git.surfaces.setup.site import Site

THEIRS = {
    "permissions": {"allow": ["Bash(npm test)"]},
    "说明": "保留",
    "hooks": {
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}]
    },
}
CLAUDE = ".claude/settings.json"
CLOUD = ".github/workflows/copilot-setup-steps.yml"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr("shutil.which", lambda name, **_: f"/usr/bin/{name}")
    return tmp_path / "home"


def do(step, repo, agent, *more):
    with Repo(str(repo.path)) as opened:
        return list(step(Site(opened), agent, *more))


def status(repo, agent):
    with Repo(str(repo.path)) as opened:
        return agents.hooks_of(named(agent)).status(Site(opened), named(agent))


def seen(repo, agent):
    """What the doctor says, by its subject's last word."""
    found = do(symptoms, repo, named(agent))
    return {subject.split()[1]: f"{state} {detail}" for state, subject, detail in found}


def save(repo, data, name=CLAUDE):
    repo.write({name: data if isinstance(data, bytes) else json.dumps(data)})
    return repo.path / name


@pytest.mark.parametrize("agent", NAMES)
def test_installing_is_idempotent_and_removing_leaves_no_file(repo, agent):
    assert status(repo, agent) == "absent"
    assert [bool(do(agents.install, repo, agent)) for _ in range(2)] == [True, False]
    assert status(repo, agent) == "installed"
    assert may_run_p8(named(agent).hooks_file, VOCABULARY)
    assert [bool(do(agents.remove, repo, agent)) for _ in range(2)] == [True, False]
    assert not (repo.path / named(agent).hooks_file).exists()


def test_hooks_before_a_tool_fail_closed_in_each_agents_own_terms(repo):
    def hooks(agent):
        do(agents.install, repo, agent)
        return json.loads(repo.read(named(agent).hooks_file))["hooks"]

    assert hooks("claude")["PreToolUse"][0]["hooks"][0]["onFailure"] == "block"
    assert "onFailure" not in hooks("codex")["PreToolUse"][0]["hooks"][0]
    assert hooks("codex")["PreToolUse"][0]["hooks"][0]["command"] == "p8 hook codex || exit 2"
    assert hooks("cursor")["beforeShellExecution"][0]["failClosed"] is True
    assert hooks("gemini")["BeforeTool"][0]["hooks"][0]["timeout"] == 30_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_users_settings_survive_installing_and_removing(repo, encoding):
    text = json.dumps(THEIRS, indent="\t", ensure_ascii=False)
    path = save(repo, text.replace("\n", "\r\n").encode(encoding))
    do(agents.install, repo, "claude")
    assert (
        json.loads(path.read_bytes())["hooks"]["PreToolUse"][0] == THEIRS["hooks"]["PreToolUse"][0]
    )
    do(agents.remove, repo, "claude")
    assert path.read_text(encoding="utf-8-sig").removesuffix("\n") == text


def test_comments_are_kept_where_the_agent_allows_them(repo):
    path = save(repo, b'{\n  // mine\n  "theme": "dark"\n}\n', ".gemini/settings.json")
    do(agents.install, repo, "gemini")
    assert "// mine" in path.read_text() and status(repo, "gemini") == "installed"


def test_a_hook_that_the_user_adapted_is_kept_and_its_neighbours_outlive_it(repo):
    ours, theirs = {"command": "uv run p8 hook claude"}, {"command": "notify"}
    path = save(repo, {"hooks": {"Stop": [{"hooks": [ours, theirs]}]}})
    assert status(repo, "claude") == "partial"
    do(agents.install, repo, "claude")
    assert json.loads(path.read_bytes())["hooks"]["Stop"] == [{"hooks": [ours, theirs]}]
    do(agents.remove, repo, "claude")
    assert json.loads(path.read_bytes()) == {"hooks": {"Stop": [{"hooks": [theirs]}]}}


def test_the_releases_codex_entry_is_renewed_and_going_back_to_it_is_weakening(governed):
    do(agents.install, governed, "codex")
    new = governed.read(".codex/hooks.json")
    old = json.loads(new)
    old["hooks"]["PreToolUse"] = named("codex").outdated_entries("PreToolUse")
    governed.git("switch", "main")
    governed.commit()
    save(governed, old, ".codex/hooks.json")
    assert "law/weakened" in governed.check().rules()
    governed.commit()
    assert "run `p8 update`" in seen(governed, "codex")["hooks"]
    do(agents.refresh, governed, "codex")
    assert json.loads(governed.read(".codex/hooks.json")) == json.loads(new)
    assert "law/weakened" not in governed.check().rules()


@pytest.mark.parametrize(
    "data", [b"{ // mine\n}", b"[]", b'{"hooks": []}', b'{"hooks": {"Stop": 1}}']
)
def test_settings_that_cannot_be_merged_are_left_alone(repo, data):
    path = save(repo, data)
    with pytest.raises(CannotJudge, match=r"settings\.json.*p8 hook claude"):
        do(agents.install, repo, "claude")
    assert not do(agents.remove, repo, "claude")
    assert path.read_bytes() == data


def test_an_unknown_agent_is_an_error_with_the_nearest_name(repo):
    with pytest.raises(CannotJudge, match="Did you mean 'claude'"):
        do(agents.install, repo, "cluade")


@pytest.mark.parametrize("agent", ["pi", "opencode"])
def test_a_script_is_renewed_with_its_command_kept_unless_it_was_edited(repo, agent, monkeypatch):
    name = named(agent).hooks_file
    do(agents.install, repo, agent)
    repo.write({name: repo.read(name).replace('"p8 hook', '"uv run p8 hook').replace("\n", "\r\n")})
    assert not do(agents.refresh, repo, agent)
    monkeypatch.setitem(agents.scripts.SECONDS, "tool", 77)
    assert do(agents.refresh, repo, agent)
    assert "77" in repo.read(name) and f'"uv run p8 hook {agent}"' in repo.read(name)
    repo.write({name: repo.read(name).replace("77", "78")})
    assert not do(agents.refresh, repo, agent)
    assert seen(repo, agent)["hooks"].startswith("note")


@pytest.mark.parametrize("agent", ["pi", "opencode"])
def test_the_law_check_sees_a_script_edited_or_deleted(repo, agent):
    name = named(agent).hooks_file
    do(agents.install, repo, agent)
    repo.commit(files={".p8.yaml": "version: 1\n"})
    repo.write({name: repo.read(name).replace("await ask(", "await Promise.resolve(")})
    assert repo.check().rules("law/") == ["law/changed"]
    repo.write({name: None})
    assert "law/weakened" in repo.check().rules()


SWITCHES = [
    ("claude", CLAUDE, {"disableAllHooks": True}),
    ("claude", ".claude/settings.local.json", {"disableAllHooks": True}),
    ("gemini", ".gemini/settings.json", {"hooksConfig": {"enabled": False}}),
    ("gemini", ".gemini/settings.json", {"hooksConfig": {"disabled": ["p8"]}}),
    ("codex", ".codex/config.toml", b"[features]\nhooks = false\n"),
    ("copilot", ".github/copilot/settings.json", {"disableAllHooks": True}),
    ("copilot", ".github/copilot/settings.local.json", {"disableAllHooks": True}),
    ("copilot", ".vscode/settings.json", {"chat.hookFilesLocations": {".github/hooks": False}}),
    ("pi", ".pi/settings.json", {"extensions": ["-extensions/p8.js"]}),
]


@pytest.mark.parametrize(("agent", "name", "data"), SWITCHES)
def test_an_off_switch_is_seen_by_the_doctor_the_law_check_and_the_guard(repo, agent, name, data):
    do(agents.install, repo, agent)
    repo.commit(files={".p8.yaml": "version: 1\n"})
    assert seen(repo, agent)["hooks"].startswith("ok")
    is_shared = name == named(agent).hooks_file
    path = save(repo, json.loads(repo.read(name)) | data if is_shared else data, name)
    assert seen(repo, agent)["hooks"].startswith("FAIL disabled by")
    assert seen(repo, agent)["hooks"].endswith(name)
    assert "law/weakened" in repo.check().rules()
    call = {"tool_name": "Write", "tool_input": {"file_path": name, "content": path.read_text()}}
    assert "guard/skip-hooks" in repo.spawn("hook", "claude", stdin=json.dumps(call)).out


def test_other_settings_beside_a_switch_are_free_and_the_nearest_file_wins(repo, home):
    for agent in ("claude", "copilot", "gemini"):
        do(agents.install, repo, agent)
    repo.commit(files={".p8.yaml": "version: 1\n"})
    text = '{"editor.tabSize": 2}'
    call = {
        "tool_name": "Write",
        "tool_input": {"file_path": ".vscode/settings.json", "content": text},
    }
    assert repo.spawn("hook", "claude", stdin=json.dumps(call)).out == ""
    repo.write({".vscode/settings.json": text})
    assert repo.check().rules("law/") == []
    save(repo, {"hooksConfig": {"disabled": ["lint"]}}, home / ".gemini/settings.json")
    assert seen(repo, "gemini")["hooks"].startswith("ok")
    save(repo, {"disableAllHooks": True}, home / CLAUDE)
    assert seen(repo, "claude")["hooks"].startswith("FAIL")
    save(repo, {"disableAllHooks": False}, ".claude/settings.local.json")
    assert seen(repo, "claude")["hooks"].startswith("ok")


def test_every_agent_is_led_to_one_copy_of_the_rules_and_the_skills(repo):
    repo.write({"CLAUDE.md": "Be brief.\n", ".claude/skills/mine/SKILL.md": "Do it my way.\n"})
    options = [word for name in NAMES for word in ("--agent", name)]
    planned = repo.p8("init", "--dry-run", *options).out
    assert repo.git("status", "--short").split() == ["??", ".claude/", "??", "CLAUDE.md"]
    done = repo.p8("init", *options).out
    linked = [[line for line in out.splitlines() if "linked" in line] for out in (planned, done)]
    assert linked[0] == linked[1]
    assert repo.read("CLAUDE.md").startswith("Be brief.\n") and "@AGENTS.md" in repo.read(
        "CLAUDE.md"
    )
    assert os.readlink(repo.path / ".claude/skills/prd") == "../../skills/prd"
    assert (repo.path / ".agents/skills/prd").resolve() == repo.path / "skills/prd"
    assert all(not {"rules", "skills"} & set(seen(repo, name)) for name in NAMES)
    assert not repo.check().json["skipped"] and repo.check().code == 0
    repo.commit()
    assert "6 skills" in repo.p8("validate").out
    assert repo.p8("update", "--check").code == 0


@pytest.mark.parametrize(
    ("agent", "files", "state"),
    [
        ("claude", {"CLAUDE.md": "Write `@AGENTS.md` to import it.\n"}, "note"),
        ("gemini", {"GEMINI.md": None}, "note"),
        ("codex", {"AGENTS.override.md": "Be brief.\n"}, "note"),
        ("codex", {"AGENTS.md": "x" * 40_000 + "<!-- p8:begin -->Rules<!-- p8:end -->"}, "note"),
    ],
)
def test_the_doctor_names_rules_that_an_agent_will_not_load(repo, agent, files, state):
    repo.p8("init", "--agent", agent)
    repo.write(files)
    assert seen(repo, agent)["rules"].startswith(f"{state} it will not load")


def test_without_links_the_doctor_says_whether_the_hook_brings_the_skills(repo):
    repo.git("config", "core.symlinks", "false")
    repo.p8("init", "--agent", "cursor", "--agent", "codex")
    assert not (repo.path / ".agents").exists()
    assert seen(repo, "codex")["skills"].startswith("note it will not load 5 skills of the law, so")
    assert seen(repo, "cursor")["skills"].startswith("note it will not load 5 skills of the law;")


def test_copilots_cloud_agent_gets_a_step_that_installs_p8(repo, monkeypatch):
    monkeypatch.setattr("p8git.surfaces.setup.github._installed_from", lambda: None)
    assert "CANNOT INSTALL" in do(agents.install, repo, "copilot")[-1]
    assert seen(repo, "copilot")["cloud"].startswith("note")
    do(agents.refresh, repo, "copilot", "acme/p8git@abc")
    step = "pipx install git+https://github.com/acme/p8git@abc"
    assert step in repo.read(CLOUD) and "cloud" not in seen(repo, "copilot")
    theirs = "on: push\njobs:\n  copilot-setup-steps:\n    steps:\n      - run: npm ci # ours\n"
    repo.write({CLOUD: theirs})
    do(agents.install, repo, "copilot", "acme/p8git@abc")
    assert repo.read(CLOUD).startswith(theirs) and step in repo.read(CLOUD)


@pytest.mark.parametrize("agent", NAMES)
def test_mcp_config_knows_every_agent(repo, agent):
    result = repo.p8("mcp-config", "--client", agent)
    settings = (tomllib.loads if ".toml" in result.err else json.loads)(result.out)
    assert "serve" in json.dumps(settings) and named(agent).mcp_file in result.err
