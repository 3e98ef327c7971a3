"""How long `p8 hook claude` takes to decide, as a multiple of a bare interpreter's start.

The commands in the payloads are only judged, never run.
"""

import argparse
import compileall
import json
import os
import sys
import tempfile
from pathlib import Path

import p8git
from benchmarks.guard_accuracy import make_project
from benchmarks.timing import Command, interleaved, program

GOAL = 3
CALLS = {
    "allowed command": ("Bash", {"command": "git status --short && pytest -q 2>&1 | tail -20"}),
    "allowed delete": ("Bash", {"command": "rm -rf build dist"}),
    "denied command": ("Bash", {"command": "git commit --no-verify -m wip"}),
    "file read": ("Read", {"file_path": "src/app.py"}),
    "file write": ("Write", {"file_path": "src/app.py", "content": "total = 1 + 2\n" * 200}),
}


def hook_call(project: Path, tool: str, arguments: dict) -> Command:
    event = {"hook_event_name": "PreToolUse", "session_id": "benchmark", "cwd": str(project)}
    payload = json.dumps(event | {"tool_name": tool, "tool_input": arguments})
    return Command([program("p8"), "hook", "claude"], project, payload.encode())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    compileall.compile_dir(Path(p8git.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve() / "dev"
        project = make_project(home)
        os.environ.update(HOME=str(home), XDG_CACHE_HOME=str(home / ".cache"))
        commands = {"bare interpreter": Command([sys.executable, "-c", "pass"], project)}
        commands |= {name: hook_call(project, *call) for name, call in CALLS.items()}
        medians = interleaved(commands, options.rounds, cpu=options.cpu)
    for name, seconds in medians.items():
        print(f"{name:17} {seconds * 1000:6.1f} ms {seconds / medians['bare interpreter']:5.2f}x")
    print(f"goal: at most {GOAL}x")
    return int(max(medians.values()) > GOAL * medians["bare interpreter"])


if __name__ == "__main__":
    raise SystemExit(main())
