"""Editing JSON and YAML without disturbing the rest of the file."""

import copy
import json
import random

import pytest
import yaml

from p8git.core import settings
from p8git.core.errors import CannotJudge
from p8git.core.settings.editing import rewritten

NEW = {"run": "p8 hook x", "stages": ["a", "on"]}
LAYOUTS = {
    "tabs.json": (
        '{\n\t"allow": ["a",   "é"],\n\t"list": [\n\t\t1\n\t]\n}',
        '{\n\t"allow": ["a",   "é"],\n\t"list": [\n\t\t1,\n\t\t{\n\t\t\t"run": "p8 hook x",\n'
        '\t\t\t"stages": ["a", "on"]\n\t\t}\n\t],\n\t"p8": true\n}',
    ),
    "comments.json": (
        '// ours\n{\n    "list": [1] // why, though\n}\n',
        '// ours\n{\n    "list": [1, {"run": "p8 hook x", "stages": ["a", "on"]}], // why, though\n'
        '    "p8": true\n}\n',
    ),
    "trailing.json": (
        '{\n  "list": [1],\n}\n',
        '{\n  "list": [1, {"run": "p8 hook x", "stages": ["a", "on"]}],\n  "p8": true,\n}\n',
    ),
    "wide.yaml": (
        "# 说明\nlist:\n-   a: 1\n\n-   a: |\n        text\n\n# end\n",
        "# 说明\nlist:\n-   a: 1\n\n-   a: |\n        text\n\n-   run: p8 hook x\n"
        '    stages: [a, "on"]\np8: true\n\n# end\n',
    ),
    "usual.yml": (
        "---\nlist:\n  - 'a' # first",
        "---\nlist:\n  - 'a' # first\n  - run: p8 hook x\n    stages: [a, \"on\"]\np8: true",
    ),
    "flow.yaml": (
        "list: [{a: 1}]\n",
        'list: [{a: 1}, {run: p8 hook x, stages: [a, "on"]}]\np8: true\n',
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_addition_follows_the_files_style_and_its_removal_restores_every_byte(name):
    before, after = LAYOUTS[name]
    old = settings.read(name, before).data
    assert rewritten(name, before, old | {"list": [*old["list"], NEW], "p8": True}) == after
    assert rewritten(name, after, old) == before


def test_empty_files_and_values_are_filled():
    assert rewritten("a.json", "", {"a": {"b": 1}}) == '{\n  "a": {\n    "b": 1\n  }\n}\n'
    assert rewritten("a.yml", "# none yet", {"a": {"b": 1}}) == "# none yet\na:\n  b: 1\n"
    assert rewritten("a.yml", "a: # soon\nc: 2\n", {"a": {"b": 1}, "c": 2}) == (
        "a: # soon\n  b: 1\nc: 2\n"
    )


def test_an_empty_list_grows_into_a_block_and_back():
    grown = rewritten("a.yml", "repos: []\n", {"repos": [{"repo": "local"}]})
    assert grown == "repos:\n  - repo: local\n"
    assert rewritten("a.yml", grown, {"repos": []}) == "repos: []\n"


def test_a_shared_anchor_is_never_left_changed_for_its_other_users():
    text = "a: &both\n  x: 1\nb: *both\n"
    for wanted in ({"a": {"x": 1, "y": 2}, "b": {"x": 1}}, {"a": {"x": 1}, "b": {"x": 1, "y": 2}}):
        assert yaml.safe_load(rewritten("a.yml", text, wanted)) == wanted


def test_a_key_that_only_a_merge_brings_is_refused():
    with pytest.raises(CannotJudge, match=r"a\.yml"):
        rewritten("a.yml", "a: &a {x: 1}\nb:\n  <<: *a\n  y: 2\n", {"a": {"x": 1}, "b": {"y": 2}})


def value(dice, depth):
    kind = dice.randrange(3 if depth else 1)
    if kind == 0:
        return dice.choice([7, None, "word", "no", "a: b", "- c", "#d", "两\n行", "1.0", ""])
    children = [value(dice, depth - 1) for _ in range(dice.randrange(4))]
    return children if kind == 1 else {dice.choice("abcde"): child for child in children}


def mutate(dice, data):
    children = list(data.values() if isinstance(data, dict) else data)
    nested = [child for child in children if isinstance(child, dict | list)]
    if nested and dice.random() < 0.6:
        mutate(dice, dice.choice(nested))
    elif data and dice.random() < 0.5:
        del data[dice.choice(list(data) if isinstance(data, dict) else range(len(data)))]
    elif isinstance(data, dict):
        data[dice.choice("abcde")] = value(dice, 2)
    else:
        data.insert(dice.randrange(len(data) + 1), value(dice, 2))


@pytest.mark.parametrize(
    ("name", "dump", "load"),
    [
        ("a.json", json.dumps, json.loads),
        ("a.json", lambda data: json.dumps(data, indent=4), json.loads),
        ("a.yaml", yaml.safe_dump, yaml.safe_load),
        ("a.yaml", lambda data: yaml.safe_dump(data, default_flow_style=None), yaml.safe_load),
    ],
)
def test_any_edit_gives_the_wanted_data(name, dump, load):
    for seed in range(100):
        dice = random.Random(seed)
        old = {key: value(dice, 3) for key in "abc"}
        new = copy.deepcopy(old)
        mutate(dice, new)
        assert load(rewritten(name, dump(old), new)) == new, seed
