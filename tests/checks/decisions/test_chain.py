import hashlib
import re

import pytest

from p8git.checks.decisions import seal
from p8git.core.chain.entry import in_force, split_items
from p8git.core.chain.parsing import entries_with, parse
from tests.checks.decisions.chains import sealed, unsealed, written
from tests.scratch import PROJECT


@pytest.mark.parametrize(
    "body",
    [
        "- Context: a b\n- Decision: c",
        "\n\n- Context: a b\n\n- Decision: c\n",
        "- Context: a\n  b\n- Decision: c",
        "- Context: a\nb\n- Decision: c",
        "- Context:\n\n  a\n\n  b\n- Decision: c",
        "- **Context**: a b\n- **Decision:** c",
        "**Context:** a b\n\n**Decision**： c",
        "Context: a b\nDecision: c",
        "* context：a b\n* DECISION: c",
        "  - Context: a b\n  - Decision: c",
        "- Context: a b\n- Owner: the platform team\n- Decision: c\n\n---\n",
    ],
)
def test_fields_are_read_as_people_write_them(body):
    [entry] = parse(f"## D-001: Title [Accepted]\n{body}\n").entries
    assert (entry.get("Context"), entry.get("Decision")) == ("a b", "c")


def test_a_nested_or_wrapped_line_is_not_a_field():
    [entry] = parse(written(1, Context="x\n  - Decision: nested\nDate: wrapped")).entries
    assert [field.name for field in entry.fields] == ["Context", "Decision", "Rationale"]


@pytest.mark.parametrize(
    ("heading", "number", "title"),
    [
        ("## D-7: Use list[int] [not sets] [Accepted]", 7, "Use list[int] [not sets]"),
        ("## D-012：改用队列[Accepted]  ", 12, "改用队列"),
        ("## D-012：改用队列【Accepted】", 12, "改用队列"),
        ("## D-3: No space[Accepted]", 3, "No space"),
        ("##D-1000: D-026/D-027 supersede it [Accepted]", 1000, "D-026/D-027 supersede it"),
    ],
)
def test_headings_are_read_as_people_write_them(heading, number, title):
    [entry] = parse(heading).entries
    assert (entry.number, entry.title, entry.status) == (number, title, "Accepted")


@pytest.mark.parametrize(
    "heading",
    [
        "## D-002: No status",
        "## D-002: Use list[int]",
        "> ## D-002: Quoted [Accepted]",
        "- D-002: In a list [Accepted]",
        "2. D-002 Numbered",
        "D-002: Bare",
        "## D-002 No colon [Accepted]",
        "### D-002: Too deep [Accepted]",
        "## d-002: Lower case [Accepted]",
        "## D002: No hyphen [Accepted]",
        "## D–002: A dash [Accepted]",
        "## **D-002**: Bold [Accepted]",
        "## D-00X: No number [Accepted]",
        "## No id [Accepted]",
        "D-002: No hashes [Accepted]",
        "    ## D-002: Indented [Accepted]",
        f"## D-{'9' * 5000}: Endless [Accepted]",
    ],
    ids=lambda heading: heading[:24],
)
def test_what_looks_like_an_entry_is_never_invisible(heading):
    first, second = parse(f"{written(1)}\n{heading}\n- Context: x\n").entries
    assert (first.status, second.status) == ("Accepted", "")


@pytest.mark.parametrize(("opener", "closer"), [("<!--", "-->"), ("```md", "```")])
def test_an_example_in_the_preamble_is_not_an_entry_unless_it_is_left_open(opener, closer):
    assert len(parse(f"{opener}\n{written(1)}{closer}\n\n{written(2)}").entries) == 1
    assert len(parse(f"{opener}\n{written(1)}\n{written(2)}").entries) == 2


@pytest.mark.parametrize(
    ("value", "items"),
    [
        ("D-001, D-002", ["D-001", "D-002"]),
        ("D-001，D-002（仅缓存部分，见 D-009）", ["D-001", "D-002"]),
        ("D-001 (only the cache, not D-009)", ["D-001"]),
        (".p8.yaml - drops a rule, for now", [".p8.yaml"]),
        ("`a, b.md`, app/(auth)/**, (site)/x", ["a, b.md", "app/(auth)/**", "(site)/x"]),
        ("None", []),
    ],
)
def test_lists_are_read_without_their_remarks(value, items):
    assert split_items(value) == items


def test_a_list_may_be_written_as_bullets():
    [entry] = parse(written(1, Governs="\n  - src/**\n  - **/*.sql")).entries
    assert entry.governs == ["src/**", "**/*.sql"]


def test_only_a_later_binding_entry_takes_another_out_of_force():
    proposed = written(4, Supersedes="D-003").replace("Accepted", "Proposed")
    text = unsealed(
        written(1, Supersedes="D-003"), written(2), written(3, Supersedes="D-2"), proposed
    )
    assert [entry.number for entry in in_force(parse(text).entries)] == [1, 3]


def test_the_quick_search_finds_what_a_full_reading_does():
    text = sealed(*(written(n, Governs="a" if n % 3 == 1 else None) for n in range(1, 11)))
    assert entries_with(text, "Governs") == [e for e in parse(text).entries if e.governs]


def test_a_seal_covers_every_entry_since_the_last_one():
    one, two, three = parse(unsealed(written(1), written(2), written(3))).entries
    [link] = seal.links(seal.extend([one, two], [three]))
    canonical = f"p8-seal-v1\n\n{written(1)}{written(2)}{written(3)}"
    assert link.stored == f"v1:{hashlib.sha256(canonical.encode()).hexdigest()}"


def test_the_manual_gives_a_true_test_vector():
    manual = (PROJECT / "docs/decisions.md").read_text(encoding="utf-8")
    chain, canonical = re.findall(r"(?s)```\w*\n(.*?)```", manual.partition("### Test vector")[2])[
        :2
    ]
    links = list(seal.links(parse(chain).entries))
    assert [link.computed() for link in links] == [link.stored for link in links]
    assert links[1].stored == f"v1:{hashlib.sha256(canonical.encode()).hexdigest()}"
