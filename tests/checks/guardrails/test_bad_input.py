"""Settings of any shape are compared without a crash, and never differ from themselves."""

import json
import random

import pytest

from p8git.checks.guardrails.agent_settings import AGENTS
from p8git.checks.guardrails.checkers import CHECKERS

SCRAPS = [None, True, False, 0, 2.5, "", "off", "allow", "[", "!", "a/**", "{a,b}", "(?x)(", "\\"]
OTHERS = {
    ".github/workflows/a.yml": """on on.pull_request.paths on.pull_request.types permissions jobs
        on.pull_request_target permissions.contents jobs.a jobs.a.permissions jobs.a.steps
        jobs.a.run jobs.a.uses on.pull_request.paths-ignore jobs.a.shell""",
    ".mcp.json": " ".join(f"mcpServers.a.{k}" for k in ("command", "args", "env", "url", "trust")),
    "opencode.json": "permission permission.bash permissions agent.a.permission mcp.a.command",
}
KEYS = OTHERS | {
    source.name.replace("*", ""): " ".join(
        [tool.scopes, tool.extends, *(w.keys for w in tool.ways)]
    )
    for tool in (*CHECKERS, *AGENTS)
    for source in tool.sources
    if source.name.endswith((".json", ".yml")) and tool.ways and not source.section
}


def settings(dice, keys):
    data = {}
    for key in dice.choices(keys.replace("*", "x").split(), k=6):
        value = dice.choice([*SCRAPS, dice.choices(SCRAPS, k=2), [{"files": dice.choice(SCRAPS)}]])
        *outer, last = key.split(".")
        place = data
        for name in outer:
            place[name] = place[name] if isinstance(place.get(name), dict) else {}
            place = place[name]
        place[last] = value
    return data


@pytest.mark.parametrize("path", KEYS)
def test_values_of_the_wrong_type(said, path):
    dice = random.Random(path)
    for _ in range(6):
        old, new = settings(dice, KEYS[path]), settings(dice, KEYS[path])
        assert all(said({path: old, "a/b.py": ""}, {path: new}))
        assert said({path: old}, {path: json.dumps(old)}) == []
