"""Laws, gates and scripted models for tests."""

import json
import sys


def adopt(repo, files=None, **sections):
    """Commit a law on `main`, and start the branch `work`."""
    law = json.dumps({"version": 1, **sections}, indent=1)
    repo.commit("Adopt p8", {".p8.yaml": law, **(files or {})})
    repo.git("switch", "-c", "work")


def python_line(code):
    """A shell line that runs Python code, which must hold no double quote."""
    return f'"{sys.executable}" -c "{code}"'


_SCRIPT = """
import json, os, sys, time
folder = os.path.dirname(__file__)
prompt = sys.stdin.buffer.read()
with open(os.path.join(folder, f"{time.time_ns()}-{os.getpid()}.prompt"), "wb") as file:
    file.write(prompt)
with open(os.path.join(folder, "script.json")) as file:
    steps = json.load(file)
step = next(step for step in steps if step["when"].encode() in prompt)
while sum(name.endswith(".prompt") for name in os.listdir(folder)) < step["company"]:
    time.sleep(0.01)
sys.stdout.buffer.write(prompt if step["echo"] else step["answer"].encode())
sys.stdout.flush()
time.sleep(step["hang"])
sys.exit(step["status"])
"""


class StandIn:
    """An agent CLI that answers from a script, and keeps the prompts that it gets."""

    def __init__(self, folder):
        folder.mkdir()
        (folder / "model.py").write_text(_SCRIPT)
        self.folder = folder
        self.entry = {"command": [sys.executable, "-S", str(folder / "model.py")]}
        self._steps = []
        self.says({"findings": [], "decisions": []})

    def says(self, answer="", *, when="", hang=0, status=0, echo=False, company=0):
        """Answer prompts that hold `when`, once `company` prompts have come. The last call wins."""
        answer = answer if isinstance(answer, str) else json.dumps(answer)
        step = {"answer": answer, "when": when, "hang": hang, "status": status}
        self._steps.insert(0, step | {"echo": echo, "company": company})
        (self.folder / "script.json").write_text(json.dumps(self._steps))

    @property
    def prompts(self):
        return [path.read_text("utf-8") for path in sorted(self.folder.glob("*.prompt"))]


PRICES = "def total(prices):\n    return sum(prices)\n"
FAULTY = "def total(prices):\n    return sum(prices[1:])\n"


def fault(**changes):
    """A finding about FAULTY, as an auditor would give it."""
    finding = {"path": "cart.py", "evidence": "return sum(prices[1:])", "severity": "blocker"}
    return finding | {"problem": "The first price is dropped.", "fix": "Sum all."} | changes


def decision(**changes):
    """A decision, as a model would extract it from "Use SQLite, not Postgres"."""
    return {
        "evidence": "use SQLite, not Postgres",
        "title": "Store orders in SQLite",
        "context": "Orders must survive a restart.",
        "decision": "Orders are kept in one SQLite file.",
        "rationale": "There is no server to run.",
    } | changes


def claude_log(*turns):
    """A Claude Code session in which the user and the agent speak in turn."""
    records = (
        {"type": role, "message": {"role": role, "content": [{"type": "text", "text": text}]}}
        for role, text in zip(["user", "assistant"] * len(turns), turns, strict=False)
    )
    return "".join(json.dumps(record) + "\n" for record in records)
