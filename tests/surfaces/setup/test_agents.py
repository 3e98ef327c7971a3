import json

import pytest

from p8git.agents import NAMES
from p8git.core.errors import CannotJudge
from p8git.core.law.paths import may_run_p8
from p8git.judge.catalogue import VOCABULARY
from p8git.surfaces.setup.agents import agent_status, install_agent, remove_agent, settings_path

THEIRS = {
    "permissions": {"allow": ["Bash(npm test)"]},
    "说明": "保留",
    "hooks": {
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}]
    },
}


def save(root, data, agent="claude"):
    path = root / settings_path(agent)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return path


@pytest.mark.parametrize("agent", NAMES)
def test_installing_is_idempotent_and_removing_leaves_no_file(tmp_path, agent):
    assert agent_status(tmp_path, agent) == "absent"
    assert [install_agent(tmp_path, agent), install_agent(tmp_path, agent)] == [True, False]
    assert agent_status(tmp_path, agent) == "installed"
    assert may_run_p8(settings_path(agent), VOCABULARY)
    assert [remove_agent(tmp_path, agent), remove_agent(tmp_path, agent)] == [True, False]
    assert not (tmp_path / settings_path(agent)).exists()


def test_hooks_before_a_tool_fail_closed_in_each_agents_own_terms(tmp_path):
    def hooks(agent):
        install_agent(tmp_path, agent)
        return json.loads((tmp_path / settings_path(agent)).read_bytes())["hooks"]

    assert hooks("claude")["PreToolUse"][0]["hooks"][0]["onFailure"] == "block"
    assert "onFailure" not in hooks("codex")["PreToolUse"][0]["hooks"][0]
    assert hooks("cursor")["beforeShellExecution"][0]["failClosed"] is True
    assert hooks("gemini")["BeforeTool"][0]["hooks"][0]["timeout"] == 30_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_users_settings_survive_installing_and_removing(tmp_path, encoding):
    text = json.dumps(THEIRS, indent="\t", ensure_ascii=False)
    path = save(tmp_path, text.replace("\n", "\r\n").encode(encoding))
    install_agent(tmp_path, "claude")
    assert (
        json.loads(path.read_bytes())["hooks"]["PreToolUse"][0] == THEIRS["hooks"]["PreToolUse"][0]
    )
    remove_agent(tmp_path, "claude")
    assert path.read_text(encoding="utf-8") == f"{text}\n"


def test_a_hook_that_the_user_adapted_is_kept_and_its_neighbours_outlive_it(tmp_path):
    ours, theirs = {"command": "uv run p8 hook claude"}, {"command": "notify"}
    path = save(tmp_path, {"hooks": {"Stop": [{"hooks": [ours, theirs]}]}})
    assert agent_status(tmp_path, "claude") == "partial"
    install_agent(tmp_path, "claude")
    assert json.loads(path.read_bytes())["hooks"]["Stop"] == [{"hooks": [ours, theirs]}]
    remove_agent(tmp_path, "claude")
    assert json.loads(path.read_bytes()) == {"hooks": {"Stop": [{"hooks": [theirs]}]}}


def test_hooks_that_are_switched_off_are_reported(tmp_path):
    save(tmp_path, {"disableAllHooks": True})
    install_agent(tmp_path, "claude")
    assert agent_status(tmp_path, "claude") == "disabled"


@pytest.mark.parametrize(
    "data", [b"{ // mine\n}", b"[]", b'{"hooks": []}', b'{"hooks": {"Stop": 1}}']
)
def test_settings_that_cannot_be_merged_are_left_alone(tmp_path, data):
    path = save(tmp_path, data)
    with pytest.raises(CannotJudge, match=r"settings\.json.*p8 hook claude"):
        install_agent(tmp_path, "claude")
    assert not remove_agent(tmp_path, "claude")
    assert path.read_bytes() == data


def test_an_unknown_agent_is_an_error_with_the_nearest_name(tmp_path):
    with pytest.raises(CannotJudge, match="Did you mean 'claude'"):
        install_agent(tmp_path, "cluade")
