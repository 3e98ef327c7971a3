"""Today's p8 still offers every name that the release did."""

import json
import os
import re
import sys

import anyio
import pytest
import yaml
from mcp import Client, StdioServerParameters

from benchmarks import release
from tests.released.promises import broken
from tests.released.usage import leak
from tests.scratch import P8, PROJECT, run

pytestmark = pytest.mark.xdist_group("released")
COMMANDS = """
import click, json
from {module} import p8

def described(command):
    info = command["params"]
    keys = ("required", "nargs", "multiple", "is_flag", "default")
    shapes = [{{k: p.get(k) for k in keys}} | {{"choices": p["type"].get("choices")}} for p in info]
    return {{
        "flags": {{o: s for p, s in zip(info, shapes) for o in p["opts"] if o[0] == "-"}},
        "operands": dict(enumerate(s for p, s in zip(info, shapes) if p["opts"][0][0] != "-")),
        "needs": sum(p["required"] for p in info),
        "commands": {{name: described(c) for name, c in command.get("commands", {{}}).items()}},
    }}

print(json.dumps(described(click.Context(p8).to_info_dict()["command"]), default=str))
"""
API = """
import inspect, json
from p8git import api

def described(thing):
    if inspect.isclass(thing):
        public = [name for name in dir(thing) if name[0] != "_"]
        return {"names": public, "fields": dict(enumerate(getattr(thing, "_fields", ())))}
    parameters = inspect.signature(thing).parameters.values()
    return {p.name: [p.kind.name, repr(p.default)] for p in parameters}

print(json.dumps({name: described(getattr(api, name)) for name in api.__all__}))
"""
CALLS = {
    "check": {"all_files": True},
    "execute_tool": {"command": "git push --force origin main", "path": "cart.py"},
    "submit_review": {"content": "Done.", "skill": "bug-fix"},
    "decision_list": {"include_superseded": True},
    "decision_signoff": {},
}


def printed(*command):
    result = run(*command, cwd=PROJECT.parent)
    assert result.code == 0, result.text
    return result


def test_every_command_flag_default_and_choice(released):
    old = printed(released / "python", "-c", COMMANDS.format(module="p8git.cli.app")).json
    new = printed(sys.executable, "-c", COMMANDS.format(module="p8git.surfaces.cli.app")).json
    assert "--supersedes" in old["commands"]["decision"]["commands"]["add"]["flags"]
    assert broken(old, new) == []


def test_every_rule_id_with_its_severity(released):
    old, new = (
        dict(re.findall(r"(?m)^\s*([a-z]+/[\w-]+) +(\w+)", printed(p8, "explain").out))
        for p8 in (released / "p8", P8)
    )
    assert old["secrets/github-token"] == "error"
    assert broken(old, new) == []


def test_every_key_of_every_schema(released, repo):
    def keys(schema, where=""):
        """Each property's name and each allowed value, under the properties that lead to it."""
        for key, value in schema.items() if isinstance(schema, dict) else enumerate(schema):
            if key == "enum":
                yield from (f"{where}={choice}" for choice in value)
            elif key == "properties":
                for name, inner in value.items():
                    yield from (f"{where}.{name}", *keys(inner or {}, f"{where}.{name}"))
            elif isinstance(value, dict | list):
                yield from keys(value, where)

    names = re.search(r"{(.*?)}", printed(released / "p8", "schema", "--help").out, re.DOTALL)[1]
    for name in "".join(names.split()).split("|"):
        old = set(keys(printed(released / "p8", "schema", name).json))
        assert old - set(keys(repo.p8("schema", name).json)) == set(), name


def test_every_name_and_argument_of_the_python_api(released):
    old, new = (printed(python, "-c", API).json for python in (released / "python", sys.executable))
    assert "all_files" in old["check"]
    assert broken(old, new) == []


def test_every_hook_id_and_each_input_and_output_of_the_action(released):
    def offered(read):
        hooks, action = (yaml.safe_load(read(n)) for n in (".pre-commit-hooks.yaml", "action.yml"))
        stages = {hook["id"]: hook["stages"] for hook in hooks}
        return {"hooks": stages, "inputs": action["inputs"], "outputs": list(action["outputs"])}

    assert broken(offered(release.read), offered(lambda name: (PROJECT / name).read_bytes())) == []


def test_every_format_of_a_blocked_verdict(released, governed):
    governed.stage({"app.py": leak(1)})
    for form in ("json", "sarif", "github", "markdown", "text"):
        old, new = (governed.run(p8, "check", "--format", form) for p8 in (released / "p8", P8))
        assert (old.code, new.code, "secrets/github-token" in new.out) == (1, 1, True)
        if form == "json":
            assert broken(old.json, new.json) == []
        if form == "sarif":  # by which GitHub knows an alert that it has already
            marks = (
                side.json["runs"][0]["results"][0]["partialFingerprints"] for side in (old, new)
            )
            assert broken(*marks) == []


def test_every_mcp_tool_resource_and_prompt(released, home):
    async def offered(p8):
        args = ["serve", "--repo", str(home.repo.path)]
        server = StdioServerParameters(command=str(p8), args=args, env=dict(os.environ))
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            answers = {name: await client.call_tool(name, args) for name, args in CALLS.items()}
            index = await client.read_resource("skill://index")
            return {
                "tools": {tool.name: tool.input_schema for tool in tools},
                "needs": {tool.name: len(tool.input_schema.get("required", ())) for tool in tools},
                "answers": {name: answer.structured_content for name, answer in answers.items()},
                "resources": [str(r.uri) for r in (await client.list_resources()).resources],
                "index": json.loads(index.contents[0].text),
                "prompts": [prompt.name for prompt in (await client.list_prompts()).prompts],
            }

    old, new = (anyio.run(offered, p8) for p8 in (released / "p8", P8))
    assert all(old["answers"].values())
    assert broken(old, new) == []
