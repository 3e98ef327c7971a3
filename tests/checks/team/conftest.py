import json

import pytest
import yaml


@pytest.fixture
def under(repo):
    """Publish a law with these team rules and these files, and start the branch `work`."""

    def start(rules, files=None, /, **settings):
        rules = {name: {"why": "The team said so.", **rule} for name, rule in rules.items()}
        law = yaml.safe_dump({"version": 1, "team": rules, **settings}, sort_keys=False)
        repo.commit("Adopt the team's rules", {".p8.yaml": law, **(files or {})})
        repo.git("switch", "-c", "work")
        return repo

    return start


@pytest.fixture
def before_tool():
    """What Claude Code's hook answers to a tool call: the decision, and its reason."""

    def ask(repo, tool, **arguments):
        event = {"hook_event_name": "PreToolUse", "cwd": str(repo.path), "tool_name": tool}
        result = repo.spawn("hook", "claude", stdin=json.dumps(event | {"tool_input": arguments}))
        assert (result.code, result.err) == (0, "")
        answer = json.loads(result.out or "{}").get("hookSpecificOutput", {})
        return answer.get("permissionDecision", "allow"), answer.get("permissionDecisionReason")

    return ask
