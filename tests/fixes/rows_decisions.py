"""The chain of decisions, and ADR folders."""

from tests.checks.decisions.chains import CHAIN, sealed, written
from tests.fixes.following import (
    Row,
    as_written,
    edit,
    merged_first,
    message,
    on_branch,
    report,
    undo,
)
from tests.scratch import fake_token

ONE, TWO, THREE = (written(number) for number in (1, 2, 3))
PUBLISHED = {CHAIN: sealed(ONE, TWO)}
RESOLVE = "p8 decision resolve"
ADR, OTHER_ADR = "docs/adr/0001-use-sqlite.md", "docs/adr/0001-use-redis.md"
RECORD = "# 1. Use SQLite\n\n## Status\n\nAccepted\n\n"
RECORD += "## Context\n\nOne till.\n\n## Decision\n\nSQLite.\n"
NO_STATUS = RECORD.replace("## Status\n\nAccepted\n\n", "")
ADRS = {"decisions": {"adr_folders": ["docs/adr"]}}
REQUIRED = {"decisions": {"required_for": ["db/"]}}
SCHEMA = {"db/schema.sql": "create table orders (id int);\n"}
GOVERNING = {CHAIN: sealed(written(1, Governs="db/"))}


def chain(name, text, ways):
    return Row(f"decisions/{name}", {CHAIN: text}, ways, PUBLISHED)


def third(name, words, **fields):
    """An entry is written by hand with a fault, and is then corrected."""
    text = f"{PUBLISHED[CHAIN]}\n"
    return chain(name, text + written(3, **fields), {words: {CHAIN: text + THREE}})


def record(name, change, ways, text=RECORD):
    return Row(f"decisions/adr-{name}", change, ways, {ADR: text}, ADRS)


def as_pull_request(work):
    work.save()
    return work.check("--base", "main")


def overtake(work):
    work.commit("Decide something else")
    work.git("switch", "work")


def rebase(work):
    assert work.run("git", "rebase", "main").code == 1
    work.do([RESOLVE, "git -c core.editor=true rebase --continue"])


ROWS = [
    chain(
        "edited",
        PUBLISHED[CHAIN].replace("Take option 1", "Take none"),
        {"Undo the edit": [RESOLVE, "p8 decision add --supersedes D-001"]},
    ),
    Row(
        "decisions/edited",
        edit(CHAIN, fake_token(), "a token"),
        {"[redacted]": [edit(CHAIN, "a token", "[redacted]"), "p8 decision add --amends D-001"]},
        {CHAIN: sealed(written(1, Context=f"We log in with {fake_token()} today"))},
    ),
    chain("deleted", sealed(ONE), {"p8 decision restore": "p8 decision restore", RESOLVE: RESOLVE}),
    chain("reordered", sealed(TWO, ONE), {RESOLVE: RESOLVE}),
    chain("inserted", sealed(ONE, THREE, TWO), {RESOLVE: RESOLVE}),
    chain("broken-seal", sealed(ONE, TWO, THREE).replace("option 3", "none"), {RESOLVE: RESOLVE}),
    Row(
        "decisions/broken-seal",
        {},
        {"If it is published": "p8 decision add --amends D-001"},
        {CHAIN: sealed(ONE).replace("option 1", "none")},
        surface=lambda work: work.stage() or work.check("--all"),
    ),
    chain(
        "unsealed",
        f"{PUBLISHED[CHAIN]}\n{THREE}",
        {RESOLVE: RESOLVE, "The next `p8 decision add`": "p8 decision add"},
    ),
    chain(
        "unreadable",
        f"{PUBLISHED[CHAIN]}\n{THREE.replace(' [Accepted]', '')}",
        {"Write the heading": edit(CHAIN, "Choice 3", "Choice 3 [Accepted]")},
    ),
    chain(
        "conflict",
        f"{PUBLISHED[CHAIN]}\n<<<<<<< ours\n{THREE}=======\n{written(3, 'Other')}>>>>>>> theirs\n",
        {RESOLVE: RESOLVE},
    ),
    Row(
        "decisions/duplicate-id",
        ["p8 decision add", on_branch, "git switch main", "p8 decision add", overtake],
        {"rebase onto the target": rebase},
        PUBLISHED,
        surface=as_pull_request,
    ),
    third("missing-field", "Fill it in", Rationale=None),
    third("bad-reference", "Name an earlier entry", Supersedes="D-009"),
    third("unknown-confidence", "Start the value", Confidence="sure"),
    third("no-evidence", "Put the measurement", Confidence="high", Context="It seems right"),
    third("missing-path", "Correct the path", Context="See docs/load.md for the figures"),
    Row(
        "decisions/governed",
        SCHEMA,
        {
            "in the commit message": message("Add the orders table, as D-001 has it"),
            "replace it": "p8 decision add --supersedes D-001 --governs db/",
        },
        GOVERNING,
    ),
    Row(
        "decisions/governed",
        SCHEMA,
        {"or the report": report("It keeps to D-001."), "replace it": as_written},
        GOVERNING,
        surface=on_branch,
    ),
    Row(
        "decisions/required",
        SCHEMA,
        {"Record one": as_written, "cite one in force": message("Add a table, as D-001 has it")},
        GOVERNING,
        REQUIRED,
    ),
    Row(
        "decisions/unrelated",
        [SCHEMA, "p8 decision add"],
        {"Add": "p8 decision add --governs db/", "cite": message("Add a table, as D-001 has it")},
        GOVERNING,
        REQUIRED,
    ),
    record(
        "edited",
        edit(ADR, "One till", "Two tills"),
        {
            "write a new record": [undo, {"docs/adr/0002-x.md": RECORD.replace("SQLite", "Redis")}],
            "say why": as_written,
        },
    ),
    record(
        "deleted", {ADR: None}, {"Put the file back": [undo, edit(ADR, "Accepted", "Deprecated")]}
    ),
    record(
        "duplicate-number",
        {OTHER_ADR: RECORD.replace("SQLite", "Redis")},
        {"the next free number": f"git mv {OTHER_ADR} docs/adr/0002-use-redis.md"},
    ),
    record(
        "unprotected",
        {"docs/adr/0002-x.md": NO_STATUS.replace("SQLite", "Redis")},
        {"Give the record a status": {"docs/adr/0002-x.md": RECORD.replace("SQLite", "Redis")}},
    ),
    record(
        "unprotected",
        edit(ADR, "Accepted", "Proposed"),
        {"Undo this": undo, "To retire the record": edit(ADR, "Proposed", "Deprecated")},
    ),
    record(
        "unprotected",
        edit(ADR, "One till", "Two tills"),
        {
            "first merge": [
                undo,
                merged_first({ADR: RECORD.replace("Accepted", "Proposed")}),
                edit(ADR, "One till", "Two tills"),
            ]
        },
        NO_STATUS,
    ),
]
