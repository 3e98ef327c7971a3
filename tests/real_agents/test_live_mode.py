"""p8 inside the makers' own programs. A start is slow, so each session proves several things."""

import json
import re

import pytest

from p8git import agents
from tests.real_agents.drivers import DRIVERS, call
from tests.runs.audit.standins import StandIn
from tests.scratch import P8, Scratch, fake_token

every_agent = pytest.mark.parametrize("agent", DRIVERS)

RULES = "p8 checks every commit and pull request in this repository."
HIDDEN = "skills/bug-fix/references/guidelines.yaml"
NO_PRINT = {
    "paths": ["*.py"],
    "forbid": {"code": "print($$$ARGS)", "language": "python"},
    "why": "The library logs.",
}
DENY = {"tool": "shell", "pattern": "touch denied*", "decision": "deny", "prompt": "Not here."}
DONE = {"text": "Done."}


def set_up(booth, *others, files=None, **law):
    """Run `p8 init`, add the MCP server as `p8 mcp-config` says to, and commit it all."""
    project = booth.project
    config = {"version": 1, "guard": {"rules": [DENY]}, **law}
    project.commit(files={".p8.yaml": json.dumps(config), "app.py": "x = 1\n", **(files or {})})
    options = [word for name in (booth.agent, *others) for word in ("--agent", name)]
    assert project.p8("init", *options).code == 0
    settings, file = (
        project.p8("mcp-config", "-c", booth.agent).out,
        agents.named(booth.agent).mcp_file,
    )
    if (project.path / file).exists():
        settings = json.dumps(json.loads(project.read(file)) | json.loads(settings))
    project.commit("Set p8 up", {file: settings})
    return project


def assert_briefed_once(session):
    listed = re.findall(r"(?m)^- (bug-fix|prd)[: ]|<name>(bug-fix|prd)</name>", session.opening)
    assert (session.opening.count(RULES), sorted(map("".join, listed))) == (1, ["bug-fix", "prd"])


@every_agent
def test_the_guard_the_turn_gate_the_rules_the_skills_and_mcp(booth_for, agent, tmp_path):
    booth, auditor = booth_for(agent), StandIn(tmp_path / "auditor")
    auditor.says({"findings": [], "questions": [{"question": "Why is x two?"}]})
    auditor.says({"findings": []}, when="<writer_answer-")
    project = set_up(
        booth,
        "claude",
        "codex",
        files={"CLAUDE.md": "Be brief.\n"},
        gates={"test": "test ! -e broken"},
        models={"auditor": auditor.entry},
        require={"turn": {"gates": ["test"], "audit": "pair"}},
        team={"no-print": NO_PRINT},
    )
    do, path = booth.driver, lambda name: str(project.path / name)
    stopped = {
        "Not here": do.shell("touch denied"),
        "The library logs.": do.write(path("new.py"), "print(1)\n"),
        "GitHub": do.write(path("new.py"), f'TOKEN = "{fake_token()}"\n'),
        "secrets/github-token": do.edit(path("app.py"), "x = 1", f'x = "{fake_token()}"'),
        "guard/skip-hooks": do.write(path(agents.named(agent).hooks_file), "\n"),
        "guard/read-hidden": do.shell(f"cat .agents/{HIDDEN}"),
    }
    work = [do.shell("touch broken; echo x = 2 > app.py"), DONE, do.shell("mv broken mended"), DONE]
    steps = [*do.read(path("app.py")), *do.read(path(agents.named(agent).hooks_file))]
    first = len(steps)
    steps += [*stopped.values(), *do.check, *work, {"text": "The user wants two."}]

    session = booth.prompt("Make x two", steps)

    assert (session.code, len(session.requests)) == (0, len(steps)), session.output
    assert_briefed_once(session)
    assert "This project has these skills" not in session.opening  # it found them by itself
    for number, reason in enumerate(stopped, first):
        assert reason in session.told(number)
    assert "working tree" in session.told(len(steps) - 6)
    assert "gates/failed" in session.told(len(steps) - 4)
    assert "Why is x two?" in session.told(len(steps) - 2)
    assert project.git("status", "--short").split() == ["M", "app.py", "??", "mended"]
    # The auditor's goal comes from the agent's own log, and holds the user's words alone.
    blocks = dict(block.partition("-")[::2] for block in auditor.prompts[-1].split("\n\n<")[1:])
    assert blocks["goal"].splitlines()[1:-1] == ["Make x two"]
    assert "The user wants two." in blocks["writer_answer"]


@every_agent
def test_where_links_are_files_it_is_briefed_and_a_stubborn_turn_still_ends(booth_for, agent):
    booth = booth_for(agent)
    for name in ("CLAUDE.md", "GEMINI.md"):
        (booth.project.path / name).symlink_to("AGENTS.md")
    project = set_up(
        booth, gates={"test": "test ! -e broken"}, require={"turn": {"gates": ["test"]}}
    )
    origin = project.path.rename(project.path.with_name("origin"))
    Scratch(origin).git("clone", "-c", "core.symlinks=false", origin, project.path)
    assert project.read(agents.named(agent).skill_folders[0]) == "../skills"

    session = booth.prompt("Break it", [booth.driver.shell("touch broken"), *[DONE] * 9])

    assert (session.code, len(session.requests)) == (0, 5), session.output
    assert_briefed_once(session)
    assert ["gates/failed" in session.told(step) for step in (1, 3)] == [True, True]


@every_agent
def test_the_loop_finishes_with_the_hooks_on_and_the_checkout_untouched(booth_for, agent):
    booth = booth_for(agent)
    law = {"gates": {"test": "grep -q done task.txt"}, "models": {"m": {"command": booth.command}}}
    project = set_up(booth, **law)
    do = booth.driver
    steps = [do.shell("touch denied"), do.write("task.txt", "done\n"), DONE]

    session = booth.run(
        [P8, "loop", "--agent", "m", "--name", "task", "--max-rounds=1", "Do it"], steps
    )

    assert session.code == 0, session.output
    assert "Not here" in session.told(0)
    assert project.git("diff", "--name-only", "HEAD", "p8-loop/task") == "task.txt"
    assert project.git("status", "--short") == ""


@every_agent
def test_with_p8_missing_no_tool_runs(booth_for, agent):
    booth = booth_for(agent)
    booth.project.p8("init", "--agent", agent)
    session = booth.prompt("Do it", [booth.driver.shell("touch ran"), DONE], with_p8=False)
    assert not (booth.project.path / "ran").exists()
    said = session.told(0) if session.requests else session.output  # one refuses the prompt
    assert re.search("p8 hook|p8: (command )?not found", said)


def test_codex_keeps_the_law_from_another_folder_and_runs_p8_in_its_sandbox(booth_for, tmp_path):
    booth = booth_for("codex")
    project = set_up(booth, gates={"test": "true"})
    decide = "decision add 'Use two' --context A --decision B --rationale C"
    commands = ["gate", decide, "signoff"]
    steps = [
        call("exec_command", cmd=f"echo >> {project.path}/.p8.yaml", workdir=str(tmp_path)),
        call("exec_command", cmd=f"cat {project.path}/{HIDDEN}", workdir=str(tmp_path)),
        call("exec_command", cmd="test -w .git; echo status=$?"),
        *(
            call("exec_command", cmd=f"{P8} {c}; echo status=$?", yield_time_ms=30000)
            for c in commands
        ),
        DONE,
    ]

    session = booth.prompt("Do it", steps)

    assert "guard/edit-law" in session.told(0) and "guard/read-hidden" in session.told(1)
    assert "status=1" in session.told(2)
    for number in (3, 4, 5):
        assert "status=0" in session.told(number)
    assert "unrecorded sign-off" in session.told(5)
    assert "Use two" in project.read("docs/decisions/chain.md")
