"""The manual's links and examples are real."""

import re

import pytest
import yaml

from p8git.judge.catalogue import VOCABULARY
from tests.scratch import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted(PROJECT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`]*`", "code", prose(page))
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((name, anchor))
    assert broken == []


def test_every_example_of_the_config_is_valid():
    keys = set(VOCABULARY.schema["properties"])
    examples = []
    for page in PAGES:
        blocks = re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text("utf-8"))
        found = (yaml.safe_load(block) for block in blocks if not block.startswith("---"))
        # A skill's guidelines have `rules` too, as a list.
        examples += [
            {"version": 1} | data
            for data in found
            if isinstance(data, dict)
            and set(data) <= keys
            and not isinstance(data.get("rules"), list)
        ]
    assert len(examples) > 5
    assert all(VOCABULARY.parse(yaml.safe_dump(data)) for data in examples)
