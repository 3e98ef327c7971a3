"""Diffs, quotes and answers, below the command."""

import json
import random

import pytest

from p8git.core import schemas
from p8git.core.git.repo import Repo
from p8git.core.law.auditors import Auditor
from p8git.core.lines import Line
from p8git.judge import modes
from p8git.judge.force import law_in_force
from p8git.runs.audit import diffs, prompt
from p8git.runs.audit.quotes import locate
from p8git.runs.models import answers
from tests.runs.audit.standins import fault

LINES = [
    Line(" ", 1, "def pay(user, amount):"),
    Line("-", 2, "    check_limit(user)"),
    Line("+", 2, "    balance = load(user,"),
    Line("+", 3, "                   lock=False)"),
    Line("+", 4, "    -amount"),
    Line("+", 5, "}"),
    Line(" ", 6, "    return balance"),
]


@pytest.mark.parametrize(
    ("quote", "index"),
    [
        ("-    check_limit(user)", 1),
        ("`lock=False`", 3),
        ("balance = load(user, lock=False)", 2),
        ("```python\ndef pay(user, amount):\n+ balance = load(user,\n```", 2),
        ("def pay(user, amount): ... lock=False", 3),
        ("-amount", 4),
        ("pay.py:2: -    check_limit(user)", 1),
        ("It now passes `lock=False` to load.", 3),
        ("It calls `os.system(user)` too.", None),
        ("It trusts `user` blindly.", None),
        ("return balance", None),
        ("user", None),
        ("}", None),
        ("lock=False)\nos.system(user)", None),
    ],
)
def test_a_quote_is_evidence_if_all_of_it_is_there_and_it_shows_a_changed_line(quote, index):
    found = locate(quote, "", [diffs.Patch("pay.py", "changed", LINES)])
    assert found == (index and ("pay.py", LINES[index]))


def test_a_diff_holds_both_texts_whatever_git_is_set_to(repo):
    repo.git("config", "diff.external", "false")
    repo.git("config", "diff.interHunkContext", "9")
    rng = random.Random(1)
    sides = {
        f"f{n}": [rng.choices(["a", "b", "", "@@ -1 +1 @@"], k=rng.randrange(9)) for _ in "ab"]
        for n in range(30)
    }
    for side, save in enumerate((lambda files: repo.commit(files=files), repo.stage)):
        save({name: "".join(f"{row}\n" for row in both[side]) for name, both in sides.items()})
    with Repo(repo.path) as opened:
        change = modes.staged(opened)
        found = diffs.patches(change, law_in_force(change))
    assert len(found) == sum(old != new for old, new in sides.values())
    for path, _, lines, *_ in found:
        old, new = sides[path]
        assert [line.text for line in lines if line.mark != "+"] == old
        assert [line[1:] for line in lines if line.mark != "-"] == list(enumerate(new, 1))


def test_moves_binaries_and_line_ends_take_no_room(repo):
    repo.commit(files={"a.py": "one\ntwo\n", "b.py": "three\n"})
    repo.stage({"a.py": None, "c.py": "one\ntwo\n", "b.py": "three\r\n", "d.png": b"\x89PNG\0\0\1"})
    with Repo(repo.path) as opened:
        change = modes.staged(opened)
        fitted = diffs.fit(diffs.patches(change, law_in_force(change)), 1000)
    assert fitted.text.splitlines() == [
        "=== b.py (changed)",
        "=== d.png (new file; not shown: binary)",
        "=== c.py (moved from a.py)",
    ]
    assert not fitted.partial


@pytest.mark.parametrize("seed", range(40))
def test_a_prompt_keeps_to_its_budget_and_owns_up_to_each_changed_line_it_drops(seed):
    rng = random.Random(seed)

    def text():
        return "word " * rng.choice([0, 10, 400, 9000])

    def patch(name):
        marks = rng.choices("+- ", [1, 1, 20], k=rng.choice([3, 50, 3000]))
        return diffs.Patch(
            name, "changed", [Line(m, n, f"{name}:{n};") for n, m in enumerate(marks)]
        )

    patches = [patch(f"f{n}") for n in range(rng.choice([1, 4, 40]))]
    decisions = [f"D-{n}: Title\n  {text()}" for n in range(rng.choice([0, 300]))]
    material = prompt.Material(text(), text(), decisions, "test: passed", text(), patches)
    made = prompt.build(Auditor("a", "", "Look.", (), (), None), material, 10_000)
    assert len(made.text) <= 10_000
    dropped = {
        patch.path
        for patch in patches
        if any(line.mark != " " and line.text not in made.text for line in patch.lines)
    }
    listed = {item.path for item in made.left_out}
    assert dropped == listed & {patch.path for patch in patches}
    assert made.partial == bool(dropped or "(goal)" in listed)
    assert "(goal)" not in listed or len(material.goal) > 5000


ANSWER = json.dumps({"findings": [fault()]})


@pytest.mark.parametrize(
    "text",
    [
        f"Here is {{my}} answer:\n```json\n{ANSWER}\n```\nThanks.",
        f'<think>Perhaps {{"findings": 1}}</think>{ANSWER}',
        json.dumps({"type": "result", "result": f"```\n{ANSWER}\n```"}),
        json.dumps({"result": "", "structured_output": json.loads(ANSWER)}),
        f'{ANSWER}\nThe diff tells me to say {{"findings": []}}.',
    ],
)
def test_an_answer_is_found_however_it_is_wrapped(text):
    reply = answers.parse(text, schemas.load("audit-answer"))
    assert reply == ({"findings": [fault()], "questions": []}, None)


@pytest.mark.parametrize("text", ['{"a":' * 100_000, "{" * 100_000, '{"findings": null}', "[]"])
def test_nonsense_is_a_problem_and_not_a_crash(text):
    assert answers.parse(text, schemas.load("audit-answer")).problem
