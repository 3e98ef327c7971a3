"""A small project with a bug, a real test gate, and scripted models."""

import json
import sys
from pathlib import Path

BUGGY = "def total(prices):\n    return sum(prices[1:])\n"
FIXED = "def total(prices):\n    return sum(prices)\n"
TESTS = """\
import unittest

from cart import total


class CartTest(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(total([]), 0)

    def test_two_prices(self):
        self.assertEqual(total([2, 3]), 5)
"""
PYTHON = f'"{sys.executable}" -S -B'
FIX = {"write": {"cart.py": FIXED}}
APPROVE = {"say": '{"findings": []}'}


class Scripted:
    def __init__(self, folder, *turns):
        folder.mkdir()
        self.folder = folder
        script = Path(__file__).with_name("agent.py")
        self.entry = {"command": [sys.executable, "-S", str(script), str(folder)]}
        self.plays(*turns)

    def plays(self, *turns):
        """The last turn is repeated."""
        (self.folder / "turns.json").write_text(json.dumps(turns))

    @property
    def prompts(self):
        return [path.read_text("utf-8") for path in sorted(self.folder.glob("*.prompt"))]


class Project:
    def __init__(self, repo, folder):
        self.repo = repo
        self.agent = Scripted(folder / "agent", FIX)
        self.critic = Scripted(folder / "critic", APPROVE)
        self.law = {
            "version": 1,
            "gates": {"test": f"{PYTHON} -m unittest"},
            "models": {"writer": self.agent.entry, "critic": self.critic.entry},
            "audit": {"model": "critic"},
        }
        self.amend({"cart.py": BUGGY, "test_cart.py": TESTS})

    def amend(self, files=None, **sections):
        self.law |= sections
        self.start = self.repo.commit(
            "Set the project up", {".p8.yaml": json.dumps(self.law, indent=1), **(files or {})}
        )

    def loop(self, *options, task="Fix the total"):
        return self.repo.p8("loop", "--agent", "writer", "--format", "json", *options, task)

    def command(self, name, *options):
        return self.repo.p8("loop", name, "--format", "json", *options)

    def commits(self, result):
        """The subjects on the loop's branch, oldest first."""
        span = f"{self.start}..{result.json['branch']}"
        return self.repo.git("log", "--reverse", "--format=%s", span).splitlines()


def rounds(result):
    return [f"{round_['stage']} {round_['result']}" for round_ in result.json["rounds"]]


def blockers(result, number):
    findings = result.json["rounds"][number - 1]["findings"]
    return sorted({finding["rule"] for finding in findings if finding["severity"] == "error"})
