"""A team's first week with the released p8: all that it can store, and what it then answers."""

import json
import os
import shutil
from pathlib import Path

from tests.runs.loop.project import APPROVE, BUGGY, PYTHON, TESTS, Scripted
from tests.scratch import P8, Scratch, fake_token

AGENT_SETTINGS = {
    "claude": ".claude/settings.json",
    "cursor": ".cursor/hooks.json",
    "gemini": ".gemini/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/p8.json",
}
CHAIN = "docs/decisions/chain.md"
OWN_HOOK = '#!/bin/sh\necho "the team\'s own hook ran"\n'
REASONS = ("--context", "One team.", "--decision", "Use SQLite.", "--rationale", "No server.")
QUESTIONS = {
    "law and skills": ("validate",),
    "skills": ("list",),
    "chain": ("decision", "list", "--all"),
    "governed path": ("decision", "list", "--path", "cart.py"),
    "one decision": ("decision", "show", "D-001"),
    "baseline": ("check", "--all"),
    "history": ("check", "--history"),
    "receipts": ("check", "--report", "../claim.md", "--skill", "release-notes"),
    "review": ("review", "../claim.md", "--skill", "bug-fix"),
    "sign-off": ("signoff", "--show"),
    "loops": ("loop", "list"),
    "loop": ("loop", "status"),
    "rounds": ("loop", "history"),
    "replay": ("replay",),
    "team's guard rule": ("guard", "--command", "terraform destroy"),
    "fence": ("guard", "--path", ".p8.yaml", "--operation", "delete"),
    "audit": ("audit", "--base", "HEAD~1"),
    "refusal": ("check", "--base", "no-such-branch"),
    "gates": ("gate",),
}


def leak(seed):
    return f'TOKEN = "{fake_token(seed)}"\n'


class Home:
    def __init__(self, path):
        self.path = path
        self.repo = Scratch(path / "repo")
        # As under pipx, the program keeps its place through an upgrade.
        self.launcher = path / "bin" / ("p8.exe" if os.name == "nt" else "p8")

    def p8(self, *args, stdin="", code=0):
        result = self.repo.run(self.launcher, *args, stdin=stdin)
        assert result.code == code, result.text
        return result

    def upgrade(self):
        shutil.copy(Path(P8).with_name(self.launcher.name), self.launcher)

    def ask(self, question):
        result = self.repo.run(self.launcher, *QUESTIONS[question], "--format", "json")
        return {"exit status": result.code, "json": result.json}

    def released_answer(self, question):
        return json.loads((self.path / "answers.json").read_text())[question]

    def tell(self, agent, payload):
        """Send an event to the command in the agent's settings. Return what that prints."""
        assert f'"p8 hook {agent}"' in self.repo.read(AGENT_SETTINGS[agent])
        event = {"cwd": str(self.repo.path), "session_id": "first-week", **payload}
        return self.p8("hook", agent, stdin=json.dumps(event)).out

    def use(self, programs):
        self.launcher.parent.mkdir(parents=True)
        shutil.copy(programs / self.launcher.name, self.launcher)
        self._adopt()
        self._work()
        answers = {question: self.ask(question) for question in QUESTIONS}
        (self.path / "answers.json").write_text(json.dumps(answers))

    def _adopt(self):
        repo = Scratch.create(self.repo.path)
        files = {"cart.py": BUGGY, "test_cart.py": TESTS, "fixtures/old.py": leak(1)}
        repo.commit("Add the cart", files | {".claude/settings.json": '{"model": "opus"}\n'})
        repo.write({".git/hooks/pre-commit": OWN_HOOK})
        (repo.path / ".git/hooks/pre-commit").chmod(0o755)
        agents = [word for agent in AGENT_SETTINGS for word in ("--agent", agent)]
        self.p8("init", *agents, "--github", "--action", f"acme/p8git@{'1' * 40}")
        self.p8("new", "release-notes")
        repo.write({".p8.yaml": json.dumps(self._law(), indent=1)})
        self.p8("baseline", "--reason", "Revoked last year")
        self.p8("decision", "add", "Store in files", *REASONS, "--governs", "cart.py")
        self.p8("decision", "add", "Store in SQLite", *REASONS, "--supersedes", "D-001")
        self.p8("decision", "add", "价格以分计", *REASONS, "--governs", "*.py")
        repo.stage()
        repo.git("commit", "-m", "Adopt p8")
        repo.add_remote()

    def _law(self):
        writer = Scripted(self.path / "writer", {"write": {"cart.py": BUGGY + "TAX = 0\n"}})
        critic = Scripted(self.path / "critic", APPROVE)
        return {
            "version": 1,
            "branches": {"protected": ["main", "release/*"]},
            "rules": {"tests/*": "error", "messages/wip": "error"},
            "law": {"approvers": ["lead"]},
            "secrets": {"exclude": ["vendor/"]},
            "report": {"branches": {"fix/*": "bug-fix"}},
            "tests": {"exclude": ["legacy/"]},
            "guard": {"rules": [{"pattern": "terraform destroy", "decision": "deny"}]},
            "sandbox": {"network": False},
            "gates": {"lint": f"{PYTHON} -c pass", "test": {"run": f"{PYTHON} -m unittest"}},
            "require": {"push": {"gates": ["lint"]}},
            "models": {"writer": writer.entry, "critic": critic.entry},
            "audit": {"model": "critic"},
        }

    def _work(self):
        self.p8("loop", "--agent", "writer", "--max-rounds", "1", "Fix the total", code=1)
        self.repo.git("switch", "-c", "work")
        self.repo.stage({"draft.py": leak(2)})
        self.tell("claude", {"hook_event_name": "UserPromptSubmit", "prompt": "Tidy up"})
        self.repo.git("reset", "--hard")
        self.repo.commit("Add the tax rate", {"tax.py": "RATE = 20\n"})
        self.tell("cursor", {"hook_event_name": "beforeShellExecution", "command": "git push -f"})
        self.p8("signoff", code=1)
        (self.path / "claim.md").write_text("## Summary\nAdds the tax rate. The tests pass.\n")
