"""A project with a bug, on a branch that is about to fix it."""

import json
import sys

BUGGY = "def total(prices):\n    return sum(prices[1:])\n"
FIXED = "def total(prices):\n    return sum(prices)\n"
PYTHON = f'"{sys.executable}" -B'
GATE = f"{PYTHON} -S -m unittest"


def suite(*checks, head="from cart import total"):
    tests = "".join(f"    def test_{n}(self):\n        {c}\n" for n, c in enumerate(checks))
    return f"import os, unittest\n{head}\n\nclass Cart(unittest.TestCase):\n{tests}"


EMPTY, REAL, IDLE = "assert total([]) == 0", "assert total([2, 3]) == 5", "assert total([0]) == 0"
PUBLISHED = {"cart.py": BUGGY, "test_cart.py": suite(EMPTY)}
PROVING = {"cart.py": FIXED, "test_cart.py": suite(EMPTY, REAL)}
EITHER_WAY = {"cart.py": FIXED, "test_cart.py": suite(EMPTY, IDLE)}


def publish(repo, files=PUBLISHED, gate=GATE, **sections):
    law = {"version": 1, "gates": {"lint": "exit 0", "test": gate}, **sections}
    repo.commit("Publish the shop", {".p8.yaml": json.dumps(law), **files})
    repo.git("switch", "-c", "work")
    return repo


def prove(repo, *options):
    return repo.p8("prove", "--format", "json", *options)


def answer(repo):
    result = prove(repo)
    return (result.code, *(result.rules() if result.code < 2 else ()))


def runs(result):
    return result.err.count("p8: running")
