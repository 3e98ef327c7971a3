import re

import pytest

from p8git.checks.decisions import adr
from tests.checks.decisions.chains import add, assert_clean, check

BODY = """
## Context

Café orders arrive in bursts, as [the report](https://example.com/report) shows.
We must migrate by 2025-03-01.

## Decision

* Use a queue
* Keep [Postgres](https://example.com/pg)
"""
FORMS = {
    "madr": "---\nstatus: {}\ndate: 2024-01-02\n---\n# Use a queue\n" + BODY,
    "adr-tools": "# 1. Use a queue\n\nDate: 2024-01-02\n\n## Status\n\n{}\n" + BODY,
    "log4brains": "# Use a queue\n\n- Status: {}\n- Date: 2024-01-02\n" + BODY,
    "bold": "# ADR-1: Use a queue\n\n**Status:** {}  \n**Date**: 2024-01-02\n" + BODY,
    "table": "# Use a queue\n\n| Key | Value |\n|-|-|\n| Status | {} |\n| Date | 2024-01-02 |\n"
    + BODY,
    "section": "# Use a queue\n\n## About\n\n> Status: {}\n> Date: 2024-01-02\n" + BODY,
    "chinese": "# 使用队列\n\n- 状态：{}\n- 日期：2024-01-02\n" + BODY,
}
ACCEPTED = FORMS["adr-tools"].format("Accepted")
REWORDED = ACCEPTED.replace("Use a queue\n*", "Use a log\n*")
PATH = "docs/decisions/0001-use-a-queue.md"
SECOND = "docs/decisions/0002-shard.md"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("accepted", "settled"),
        ('"Superseded by [ADR-2](0002-x.md)"', "settled"),
        ("已接受", "settled"),
        ("Proposed", "draft"),
        ("on hold", "draft"),
        ("puzzling", "unknown"),
    ],
)
def test_the_status_is_found_in_every_form(form, status, standing):
    assert adr.read(FORMS[form].format(status)).standing == standing


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("accepted", "deprecated"),
        ("accepted", "Superseded by [2. Shard the orders table](0002-shard.md)"),
        ("2024-01-02", "3 March 2025"),
        ("https://example.com/report", "../reports/bursts.md"),
        ("in bursts", "in [bursts](glossary.md)"),
        ("bursts, as", "bursts,\nas"),
        ("\n* ", "\n-   "),
        ("Café", "Cafe\u0301"),
        ("Use a queue\n*", "**Use a queue** <!-- lint: off -->\n*"),
        ("/pg)\n", "/pg)\n\n## Links\n\n* Refined by [ADR-2](0002-shard.md)\n"),
        ("/pg)\n", "/pg)\n\n## More Information\n\nSee <https://example.com/more>.\n"),
        ("\n## Context", "\nAmended by [2. Shard](0002-shard.md)\n\n## Context"),
    ],
)
def test_status_dates_links_and_layout_are_not_wording(form, old, new):
    text = FORMS[form].format("accepted")
    assert old in text
    assert adr.read(text.replace(old, new)).wording == adr.read(text).wording


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("must", "must not"),
        ("2025-03-01", "2035-03-01"),
        ("[Postgres]", "[MySQL]"),
        ("Use a queue\n*", "~~Use a queue~~\n*"),
        ("* Use a queue\n", "<!--\n* Use a queue\n-->\n"),
        ("## Decision", "## Decision\n\nStatus: we use no queue after all"),
        ("## Decision", "## Decision\n\nSee [this](x.md): no queue is to be used after all."),
        ("\n## Context", "\nWe now use no queue.\n\n## Context"),
        ("## Decision", "## Links"),
        ("## Decision", "## Decision\n\nUpdated: use no queue"),
        ("## Decision", "## Decision\n\nDate: since 2025 we use no queue for orders"),
    ],
)
def test_any_other_change_is(form, old, new):
    text = FORMS[form].format("accepted")
    assert adr.read(text.replace(old, new)).wording != adr.read(text).wording


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("0007-use-x.md", 7),
        ("ADR-12_x.md", 12),
        ("adr003.md", 3),
        ("0004-2fa.md", 4),
        ("20200926-use-x.md", None),
        ("2020-09-26-use-x.md", None),
        ("26-09-2020-use-x.md", None),
        ("1.2-use-x.md", None),
    ],
)
def test_a_date_in_a_name_is_not_a_number(name, number):
    assert adr.number(f"docs/{name}") == number


def test_indexes_and_templates_are_not_records():
    skipped = ["index.md", "README.zh.md", "adr-template.md", "0000-template.md", "_template.md"]
    assert not any(map(adr.may_be_record, [*skipped, "0008-badge.png"]))
    assert all(map(adr.may_be_record, ["0003-use-a-template.md", "0004-index.md", "use-x.MD"]))


@pytest.mark.parametrize(
    ("files", "rules"),
    [
        ({PATH: REWORDED}, ["adr-edited"]),
        ({PATH: REWORDED.replace("Accepted", "Proposed")}, ["adr-edited", "adr-unprotected"]),
        ({PATH: ACCEPTED.replace("Accepted", "Proposed")}, ["adr-unprotected"]),
        ({PATH: ACCEPTED.replace("\n", "\r\n").encode("utf-16")}, []),
        ({PATH: None}, ["adr-deleted"]),
        ({PATH: None, "docs/decisions/old/0009-queue.md": ACCEPTED.replace("# 1.", "# 9.")}, []),
        ({PATH: None, "docs/decisions/0001-renamed.md": REWORDED}, ["adr-edited"]),
        ({PATH: None, "attic/queue.md": ACCEPTED}, ["adr-unprotected"]),
        ({"docs/decisions/001-other.md": REWORDED}, ["adr-duplicate-number"]),
        ({"docs/decisions/ui/0001-other.md": REWORDED}, []),
        ({"docs/decisions/0001-use-a-queue.zh.md": FORMS["chinese"].format("已接受")}, []),
        ({"docs/decisions/0001-appendix.md": "# Figures\n"}, ["adr-unprotected"]),
        ({SECOND: "# Shard\n"}, ["adr-unprotected"]),
        ({"docs/decisions/glossary.md": "# Words\n", "docs/decisions/index.md": ACCEPTED}, []),
    ],
)
def test_an_accepted_record_is_protected(repo, files, rules):
    repo.commit("Accept the queue", {PATH: ACCEPTED})
    repo.stage(files)
    assert check(repo, "--staged").rules() == [f"decisions/{rule}" for rule in rules]


@pytest.mark.parametrize("new", [None, "# Something else\n\nStatus: accepted\n"])
@pytest.mark.parametrize(
    ("old", "rules"),
    [(FORMS["madr"].format("proposed"), []), (f"# X\n{BODY}", ["decisions/adr-unprotected"])],
    ids=["draft", "no-status"],
)
def test_a_draft_is_free_and_a_record_with_no_status_only_warns(repo, old, new, rules):
    repo.commit("Propose the queue", {PATH: old})
    repo.stage({PATH: new})
    result = check(repo, "--staged")
    assert (result.code, result.rules()) == (0, rules)


def test_a_record_that_is_not_published_is_free(governed):
    governed.commit("Accept the queue", {PATH: ACCEPTED})
    governed.stage({PATH: REWORDED})
    assert_clean(governed, "--staged")


def test_a_move_in_one_commit_does_not_free_the_next_to_reword(repo):
    repo.commit("Accept the queue", {PATH: ACCEPTED})
    repo.git("switch", "-c", "work")
    repo.commit("Rename it", {PATH: None, SECOND: ACCEPTED})
    repo.stage({SECOND: REWORDED})
    [finding] = check(repo, "--staged").findings()
    assert (finding["rule"], finding["excerpt"]) == ("decisions/adr-edited", "* Use a log")


def test_a_new_decision_that_amends_a_record_allows_rewording_once_and_never_deleting(repo):
    repo.commit("Accept the queue", {PATH: ACCEPTED})
    add(repo, "Name the log", "--amends", PATH)
    repo.write({PATH: None})
    assert check(repo).rules() == ["decisions/adr-deleted"]
    repo.write({PATH: REWORDED})
    assert [finding["severity"] for finding in check(repo).findings()] == ["note"]
    repo.commit()
    repo.write({PATH: ACCEPTED})
    assert check(repo).code == 1


def test_a_new_record_can_amend_another_as_adr_tools_writes_it(repo):
    repo.commit("Accept the queue", {PATH: ACCEPTED})
    amending = "# 2. Shard\n\n## Status\n\nAccepted\n\nAmends [1. Queue](0001-use-a-queue.md)\n"
    repo.stage({PATH: REWORDED, SECOND: amending})
    assert [finding["severity"] for finding in check(repo, "--staged").findings()] == ["note"]


def test_a_number_must_be_free_at_the_tip_of_the_target(repo):
    repo.git("branch", "work")
    repo.commit("Accept the queue", {PATH: ACCEPTED})
    repo.git("switch", "work")
    repo.commit("Accept the log", {"docs/decisions/0001-log.md": REWORDED})
    assert check(repo, "--base", "main").rules() == ["decisions/adr-duplicate-number"]
    repo.git("mv", "docs/decisions/0001-log.md", SECOND)
    repo.commit()
    assert_clean(repo, "--base", "main")


def test_an_old_duplicate_blocks_no_new_work_even_when_its_folder_moves(repo):
    twins = {"0001-a.md": ACCEPTED, "0001-b.md": REWORDED}
    repo.commit("Accept both", {f"docs/decisions/a/{name}": text for name, text in twins.items()})
    repo.git("mv", "docs/decisions/a", "docs/decisions/b")
    assert_clean(repo, "--staged")


def test_other_folders_are_protected_when_the_law_names_them(repo):
    repo.commit("Accept the queue", {"doc/adr/0001-q.md": ACCEPTED})
    repo.stage({"doc/adr/0001-q.md": REWORDED})
    assert_clean(repo, "--staged")
    repo.stage({".p8.yaml": "version: 1\ndecisions: {adr_folders: [./doc/adr/]}\n"})
    assert check(repo, "--staged").rules() == ["decisions/adr-edited"]


@pytest.mark.parametrize(
    ("written", "standing"),
    [
        ("## Status\n\n2024-03-05 accepted", "settled"),
        ("## Status\n\n2024-03-05 proposed", "draft"),
        ("## Status\n\n5 March 2024 – Accepted", "settled"),
        ("## Status\n\nMarch 5, 2024: Accepted", "settled"),
        ("## Status\n\n2024-03-05\n\nAccepted", "settled"),
        ("## Status\n\n- 2024-01-02 proposed\n- 2024-03-05 accepted", "settled"),
        ("## Status\n\n2024-03-05 accepted\n2024-01-02 proposed", "settled"),
        ("## Status\n\nProposed 2024-01-02, accepted 2024-03-05", "settled"),
        ("## Status\n\nProposed 2024-01-02\n\nSupersedes ADR-1, accepted 2020-01-01", "draft"),
        ("## Status\n\n~~Proposed~~ Accepted", "settled"),
        ("## Status\n\n~~Accepted~~ Proposed", "draft"),
        ("## Status\n\n~~Proposed~~\n\nAccepted", "settled"),
        ("Status: <del>Draft</del> Accepted", "settled"),
        ("Status: Proposed → Accepted", "settled"),
        ("Status: Draft (=> Accepted)", "draft"),
        ("## Status\n\n- [ ] Proposed\n- [x] Accepted", "settled"),
        ("## Status\n\n- [x] Proposed\n- [ ] Accepted", "draft"),
        ("## Status\n\n- Proposed\n- Accepted\n- Deprecated", "draft"),
        ("Date: 2024-03-05 Status: Accepted", "settled"),
        ("**Date:** 2024-03-05 | **Status:** Accepted | **By:** the team", "settled"),
        ("2024-03-05 · Status: Proposed", "draft"),
        ("| Status | Date |\n|-|-|\n| Accepted | 2024-03-05 |", "settled"),
        ("| Date | By | **Status** |\n|-|-|-|\n| 2024-03-05 | the team | Proposed |", "draft"),
        ("| Status | Accepted |\n|-|-|\n| Date | 2024-03-05 |", "settled"),
        (
            "## Status\n\n| Date | Status |\n|-|-|\n| 2024-01-02 | Proposed |\n"
            "| 2024-03-05 | Accepted |",
            "settled",
        ),
        ("## Plan\n\n| Step | Status |\n|-|-|\n| Migrate | Implemented |", "unknown"),
    ],
)
def test_a_status_is_read_through_its_dates_and_history(written, standing):
    text = f"# Use a queue\n\n{written}\n{BODY}"
    assert adr.read(text).standing == standing
    if standing == "settled":
        later = re.sub("(?i)accepted", "deprecated", text)
        assert (adr.read(later).retired, adr.read(later).wording) == (True, adr.read(text).wording)


RST = """
Context
*******

.. Say what forces are at play.

Orders arrive in bursts, as `the report <https://example.com/report>`_ shows.

Decision
********

* Use a queue

.. note:: Keep Postgres
"""
ASCIIDOC = """
== Context

// Say what forces are at play.
Orders arrive in bursts, as https://example.com/report[the report] shows.

== Decision

* Use a queue

[source]
----
Keep Postgres
----
"""
MARKUPS = [
    (".rst", "1. Queue\n########\n\nStatus\n******\n\n**Accepted** *2024-01-02*\n" + RST),
    (".rst", "=====\nQueue\n=====\n\n:Status: Accepted\n:Date: 2024-01-02\n" + RST),
    (".rst", "Queue\n=====\n\nStatus\n------\nAccepted\n" + RST),
    (".rst", "Queue\n=====\n\n+--------+----------+\n| Status | Accepted |\n+---+---+\n" + RST),
    (".rst", "Queue\n=====\n\n.. list-table::\n\n   * - Status\n     - Accepted\n" + RST),
    (".adoc", "= 1. Queue\n\nDate: 2024-01-02\n\n== Status\n\nAccepted\n" + ASCIIDOC),
    (".adoc", "= Queue\n:toc:\n:status: Accepted\n" + ASCIIDOC),
    (".adoc", "= Queue\n\n* Status: _Accepted_\n* Date: 2024-01-02\n" + ASCIIDOC),
    (".adoc", "= Queue\n\nStatus::\nAccepted\n" + ASCIIDOC),
    (".adoc", "= Queue\n\n|===\nh|Status |Accepted\nh|Date |2024-01-02\n|===\n" + ASCIIDOC),
    (".adoc", "= Queue\n\n|===\n|Date |Status\n\n|2024-01-02\n|Accepted\n|===\n" + ASCIIDOC),
]


@pytest.mark.parametrize(("suffix", "text"), MARKUPS)
def test_a_record_in_another_markup_is_protected_alike(governed, suffix, text):
    path = f"docs/decisions/0001-queue{suffix}"
    governed.git("switch", "main")
    governed.commit("Record the queue", {path: text})

    def rules(old, new):
        assert old in text
        governed.stage({path: text.replace(old, new)})
        return check(governed, "--staged").rules()

    assert rules("Accepted", "Obsolete") == rules("example.com", "example.org") == []
    assert rules("bursts, as", "bursts,\nas") == rules("at play", "at work") == []
    assert rules("a queue", "a log") == rules("Postgres", "MySQL") == ["decisions/adr-edited"]
    [finding] = check(governed, "--staged").findings()
    assert "MySQL" in finding["excerpt"]
    assert adr.read(text.replace("Accepted", "Proposed"), path).standing == "draft"
