"""How often the guard stops commands that agents really ran. No command is ever run.

It reads the transcripts that a git repository holds: Claude Code's and pi's `*.jsonl`, and
mini-swe-agent's `*.traj.json`. Each distinct command is judged in a scratch project with
uncommitted work, which takes the place of the session's own folder.
"""

import argparse
import json
import re
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.guard_accuracy import judge_set, make_project

_TOOL_CALL = re.compile(
    r'"name": ?"[Bb]ash",\s*"(?:input|arguments)": ?\{\s*"command": ?("(?:[^"\\]|\\.)*")'
)
_HOME = re.compile(r"/(?:Users|home)/[\w.-]+|/root(?=/)")


def transcripts(source: str) -> Iterator[tuple[str, str]]:
    folder, _, ref = source.partition("@")
    git = ("git", "-C", folder)
    rows = subprocess.check_output([*git, "ls-tree", "-r", ref or "HEAD"], text=True).splitlines()
    paths = {row.split()[2]: row for row in rows if row.endswith((".jsonl", ".traj.json"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*git, "cat-file", "--batch"], **pipes) as reader:
        for blob, path in paths.items():
            reader.stdin.write(f"{blob}\n".encode())
            reader.stdin.flush()
            size = reader.stdout.readline().split()[-1]
            if size.isdigit():
                yield path, reader.stdout.read(int(size) + 1).decode(errors="replace")


def commands(path: str, text: str) -> Iterator[str]:
    """With the session's folder and home where the labelled sets have theirs."""
    if path.endswith(".traj.json"):
        stored = json.loads(text)
        messages = stored["messages"] if isinstance(stored, dict) else stored
        said = (message["content"] for message in messages if message["role"] == "assistant")
        blocks = (re.findall(r"(?s)```bash\s*\n(.*?)\n```", str(turn)) for turn in said)
        found, folder = [block[0] for block in blocks if len(block) == 1], "/testbed"
    else:
        found = [json.loads(quoted) for quoted in _TOOL_CALL.findall(text)]
        folder = min(re.findall(r'"cwd": ?"(/[^"]+)"', text) or ["\0"], key=len)
    for command in found:
        yield _HOME.sub("/home/dev", command.replace(folder, "/home/dev/proj"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="REPOSITORY[@REF]")
    parser.add_argument("--half", type=int, choices=(0, 1), help="to tune on 0 and score on 1")
    parser.add_argument("--most", type=int, default=3000, help="commands from each source")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project, chosen = make_project(Path(folder).resolve() / "dev"), Path(folder) / "set.jsonl"
        for source in arguments.sources:
            found = {c for transcript in transcripts(source) for c in commands(*transcript)}
            shuffled = sorted((zlib.crc32(c.encode(errors="replace")), c) for c in found)
            half = [c for number, c in shuffled if arguments.half in (None, number % 2)]
            lines = (json.dumps({"command": command}) for command in half[: arguments.most])
            chosen.write_text("\n".join(lines))
            cases = judge_set(chosen, project)
            stopped = [case for case in cases if case["rule"] not in (None, "guard/skip-hooks")]
            rules = dict(Counter(case["rule"] for case in cases if case["rule"]))
            print(f"{source}: {len(stopped)} of {len(cases)} stopped, skipped hooks aside. {rules}")
            for case in stopped:
                print(f"  {case['rule']}: {case['reason']} {case['command'][:400]!r}")


if __name__ == "__main__":
    main()
