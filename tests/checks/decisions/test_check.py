import random

import pytest

from p8git.checks.decisions import frozen
from p8git.core.chain import store
from p8git.core.chain.entry import amending
from p8git.core.chain.parsing import parse
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk
from p8git.judge import modes
from p8git.judge.force import default_law, law_in_force
from tests.checks.decisions.chains import (
    CHAIN,
    add,
    assert_clean,
    check,
    decide,
    entries,
    resealed,
    sealed,
    titles,
    unsealed,
    written,
)
from tests.scratch import fake_token

ONE, TWO, THREE = written(1), written(2), written(3)
PUBLISHED = sealed(ONE, TWO, THREE)


def publish(repo, text=PUBLISHED, law="", **files):
    repo.commit("Adopt p8", {".p8.yaml": f"version: 1\n{law}", CHAIN: text, **files})
    repo.git("switch", "-c", "work")


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        (
            sealed(ONE, written(2, Rationale="No"), THREE),
            "edited",
            "D-002 was edited: its Rationale",
        ),
        (sealed(ONE, written(2, "Other"), THREE), "edited", "D-002 was edited: its title"),
        (PUBLISHED.replace("2 [Accepted", "2 [Rejected"), "edited", "D-002 was edited: its status"),
        (PUBLISHED + "- Supersedes: D-001\n", "edited", "D-003 was edited: its Supersedes"),
        (PUBLISHED + "\nAn afterthought.\n", "edited", "D-003 was edited: its text"),
        (unsealed(ONE, TWO, THREE), "edited", "D-001 was edited: its Seal"),
        (sealed(ONE, TWO), "deleted", "D-003 was deleted"),
        (f"<!--\n{PUBLISHED.partition('-->')[2]}-->\n", "deleted", "D-001, D-002, D-003 were"),
        (None, "deleted", "deleted or moved"),
        (sealed(THREE, ONE, TWO), "reordered", "D-003 moved"),
        (sealed(ONE, TWO, THREE.replace("D-003", "D-009")), "reordered", "D-003 was renumbered"),
        (sealed(ONE, written(4), TWO, THREE), "inserted", "D-004 is new"),
    ],
    ids=lambda value: str(value)[-28:],
)
def test_tampering_is_named_even_with_every_seal_recomputed(repo, text, rule, words):
    publish(repo)
    repo.stage({CHAIN: text})
    result = check(repo, "--staged")
    assert result.code == 1
    assert any(words in finding["message"] for finding in result.findings(f"decisions/{rule}"))

    assert repo.p8("decision", "resolve").code == 0
    assert_clean(repo)
    assert repo.read(CHAIN).partition("## D-001")[2].startswith(PUBLISHED.partition("## D-001")[2])


def test_an_edit_is_caught_in_every_mode(repo):
    publish(repo)
    repo.commit("Tidy the log", {CHAIN: PUBLISHED.replace("option 2", "option two")})
    assert check(repo).rules() == check(repo, "--base", "main").rules() == ["decisions/edited"]
    [finding] = check(repo, "--all").findings()
    assert (finding["rule"], finding["excerpt"]) == ("decisions/broken-seal", TWO.split("\n")[0])


def test_every_random_edit_of_published_entries_is_caught():
    chance = random.Random(5)
    numbers = range(1, 7)
    law = default_law(Disk("."))
    for turn in range(1500):
        make = unsealed if turn % 5 == 0 else sealed
        text = make(*(written(n, Alternatives="缓存\n  or a queue") for n in numbers))
        head, mark, body = text.partition("## ")
        lines = [line for line in (mark + body).split("\n") if line]
        before = list(lines)
        i, j = chance.sample(range(len(lines)), 2)
        at = chance.randrange(len(lines[i]))
        letter = chance.choice("x9 #-:[]*缓\u200b")
        match chance.randrange(6):
            case 0:
                lines[i] = lines[i][:at] + letter + lines[i][at:]
            case 1:
                lines[i] = lines[i][:at] + lines[i][at + 1 :]
            case 2:
                lines[i], lines[j] = lines[j], lines[i]
            case 3:
                del lines[min(i, j) : max(i, j)]
            case 4:
                lines.insert(max(i, 1), lines[j])
            case 5:
                lines[i : i + 1] = [lines[i][: at + 1], "x" + lines[i][at + 1 :]]
        edited = head + "\n".join(lines)
        old, new = parse(text).entries, parse(resealed(edited) if turn % 2 else edited).entries
        if [e.content for e in old] == [e.content for e in new] or lines == before:
            assert lines == before or turn % 2, edited  # only resealing can undo an edit
            continue
        findings = frozen.departures(old, new, frozen.pair(old, new), law)
        assert any(finding.severity == "error" for finding in findings), edited


@pytest.mark.parametrize(
    "saved",
    [
        PUBLISHED.replace("\n", "\r\n").encode("utf-8-sig"),
        PUBLISHED.encode("utf-16"),
        PUBLISHED.replace("\n", "  \n\n"),
        PUBLISHED.replace("\n\n## ", "\n\n---\n\n## ").rstrip(),
        PUBLISHED.replace("# Decision Chain", "# Our decisions"),
    ],
    ids=["crlf-bom", "utf-16", "blank-lines", "rules", "preamble"],
)
def test_line_ends_blank_lines_and_the_preamble_do_not_count(repo, saved):
    publish(repo)
    repo.write({CHAIN: saved})
    add(repo, "Next")
    repo.stage()
    assert_clean(repo, "--staged")
    assert_clean(repo, "--all")


def test_an_unpublished_entry_may_be_corrected_or_dropped(repo):
    publish(repo)
    decide(repo, "Typo")
    repo.stage({CHAIN: repo.read(CHAIN).replace("Typo", "Mended")})
    assert check(repo, "--staged").rules() == ["decisions/broken-seal"]
    repo.p8("decision", "resolve")
    repo.commit()
    assert_clean(repo, "--base", "main")
    assert titles(repo)["D-004"] == "Mended"
    repo.stage({CHAIN: PUBLISHED})
    assert_clean(repo, "--staged")


def test_entries_without_seals_warn_until_the_next_seal_covers_them(repo):
    publish(repo, unsealed(ONE, TWO))
    result = check(repo, "--all")
    assert (result.code, result.rules()) == (0, ["decisions/unsealed"])
    decide(repo, "Next")
    assert_clean(repo, "--all")
    assert_clean(repo, "--base", "main")
    repo.write({CHAIN: repo.read(CHAIN).replace("option 1", "option 7")})
    assert check(repo, "--all").rules() == ["decisions/broken-seal"]


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        (written(3, "Again"), "duplicate-id"),
        (written(4, Rationale=None), "missing-field"),
        (written(4, Context="..."), "missing-field"),
        (written(4, Context="[TODO]"), "missing-field"),
        (written(4, Rationale="<!-- say why -->"), "missing-field"),
        (written(4, Rationale="TODO comments rot"), None),
        (written(4, Supersedes="D-009"), "bad-reference"),
        (written(4, Supersedes="D-004"), "bad-reference"),
        (written(4, Supersedes="the cache one"), "bad-reference"),
        (written(4, Supersedes="D-001, D2"), "bad-reference"),
        (written(4, Amends="D-009"), "bad-reference"),
        (written(4, Supersedes="D-001") + written(5, Supersedes="D-001"), "bad-reference"),
        (written(4, Confidence="certain"), "unknown-confidence"),
        (written(4, Confidence="high", Context="It felt slow, e.g. at night"), "no-evidence"),
        (written(4, Context="See src/gone.py, line 3."), "missing-path"),
        (written(4, Amends="docs/gone"), "missing-path"),
        (written(4).replace(" [Accepted]", ""), "unreadable"),
        (written(4) + "- Decision: another\n", "unreadable"),
        (written(4, Governs="src\\"), "unreadable"),
        (f"<<<<<<< HEAD\n{written(4)}=======\n{written(4)}>>>>>>> main\n", "conflict"),
        (
            written(9, Confidence="High（测过）", Supersedes="D-001（仅部分）", Date="last week"),
            None,
        ),
        (written(4, Confidence="high", Context="See app/db.py and db.py"), None),
        (
            written(4, Context="and/or TCP/IP React/Vue.js 1/2 https://x.dev/a/b.md x.dev/a.md"),
            None,
        ),
        (
            written(
                4, Context="src/*.py, src/app/ and 见src/app/db.py。", Decision="Add src/new.py"
            ),
            None,
        ),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_new_entries_are_checked(repo, entry, rule):
    publish(repo, **{"src/app/db.py": ""})
    repo.stage({CHAIN: resealed(f"{PUBLISHED}\n{entry}")})
    assert check(repo, "--staged").rules() == ([f"decisions/{rule}"] if rule else [])


def test_a_published_fault_blocks_no_new_work_and_a_later_entry_answers_for_it(repo):
    publish(repo, sealed(written(1, Rationale=None)))
    decide(repo, "Unrelated")
    assert_clean(repo, "--base", "main")
    assert check(repo, "--all").rules() == ["decisions/missing-field"]
    add(repo, "Complete it", "--amends", "D-001")
    assert_clean(repo, "--all")


def test_a_published_broken_seal_is_accepted_by_an_entry_that_amends_it(repo):
    publish(repo, PUBLISHED.replace("option 2", "option two"))
    add(repo, "Accept the edit", "--amends", "D-002")
    assert_clean(repo, "--all")
    repo.write({CHAIN: repo.read(CHAIN).replace("option two", "option [redacted]")})
    assert check(repo, "--all").rules() == ["decisions/broken-seal"]


@pytest.mark.parametrize(
    ("secret", "stand_in"),
    [(fake_token(), "[REDACTED]"), (fake_token(), "<a token>"), ("sesame-" * 2, "[redacted]")],
    ids=["token", "any-stand-in", "unknown-secret"],
)
@pytest.mark.parametrize("entry_first", [False, True])
def test_a_secret_can_be_redacted_by_an_entry_that_amends_it(repo, secret, stand_in, entry_first):
    publish(repo, sealed(written(1, Context=f"CI logs in with {secret}."), TWO))
    if entry_first:
        add(repo, "Redact", "--amends", "D-001")
    repo.write({CHAIN: repo.read(CHAIN).replace(secret, stand_in)})
    if entry_first:
        repo.p8("decision", "resolve")
    else:
        assert check(repo).rules() == ["decisions/edited"]
        add(repo, "Redact", "--amends", "D-001")
    repo.commit()
    assert secret not in repo.read(CHAIN)
    assert_clean(repo, "--base", "main")
    assert_clean(repo, "--all")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Take option 1", "Take option 2"),
        ("Take option 1", "[redacted]"),
        ("option", "never[redacted]"),
        ("- Rationale: It costs 1 days less\n", ""),
    ],
)
def test_amending_an_entry_allows_nothing_but_a_redaction(repo, old, new):
    publish(repo, sealed(written(1, Context=f"CI logs in with {fake_token()}")))
    repo.write({CHAIN: repo.read(CHAIN).replace(fake_token(), "[redacted]").replace(old, new)})
    add(repo, "Redact", "--amends", "D-001")
    result = check(repo)
    assert (result.code, result.rules()) == (1, ["decisions/edited"])


def test_an_id_must_be_free_at_the_tip_of_the_target(repo):
    publish(repo)
    decide(repo, "Mine")
    repo.git("switch", "main")
    decide(repo, "Theirs")
    [finding] = check(repo, "--base", "main", "--head", "work").findings()
    assert finding["rule"] == "decisions/duplicate-id"
    assert "Theirs" in finding["message"]


def test_a_merge_that_keeps_only_our_chain_is_caught(repo):
    publish(repo)
    repo.git("switch", "main")
    decide(repo, "Theirs")
    repo.git("switch", "work")
    repo.commit()
    repo.git("merge", "--no-commit", "-s", "ours", "main")
    assert check(repo, "--staged").rules() == ["decisions/deleted"]


def test_the_chain_moves_only_with_the_law(repo):
    publish(repo)
    repo.git("mv", CHAIN, "DECISIONS.md")
    assert check(repo, "--staged").rules() == ["decisions/deleted"]
    repo.stage({".p8.yaml": "version: 1\ndecisions: {chain: DECISIONS.md}\n"})
    assert_clean(repo, "--staged")
    repo.commit()
    repo.stage({"DECISIONS.md": sealed(ONE)})
    assert check(repo, "--staged").rules() == ["decisions/deleted"]


def test_pointing_the_law_at_another_file_does_not_free_the_chain(repo):
    publish(repo)
    repo.stage({".p8.yaml": "version: 1\ndecisions: {chain: NEW.md}\n"})
    assert check(repo, "--staged").rules() == ["decisions/deleted"]


def test_only_an_entry_that_is_really_new_counts_as_unpublished(repo):
    publish(repo, sealed(written(1, Amends="skills"), written(2, Amends=".p8.yaml")))
    rewritten = written(1, "Rewritten", Amends="skills")
    renumbered = written(2, Amends=".p8.yaml").replace("D-002", "D-003")
    repo.stage({CHAIN: sealed(rewritten, renumbered, written(4, Amends="./.p8/ (a remark)"))})
    with Repo(str(repo.path)) as git:
        change = modes.staged(git)
        new = store.unpublished(change, law_in_force(change))
    assert [entry.id for entry in new] == ["D-004"]
    assert [bool(amending(new, path)) for path in (".p8/a.yaml", ".p8.yaml")] == [True, False]


def test_a_change_is_shown_the_decisions_in_force_that_govern_it(repo):
    old, new = (
        written(1, Governs="src/**"),
        written(2, Supersedes="D-001", Governs="src/db/, *.sql"),
    )
    publish(repo, sealed(old, new))
    repo.stage({"src/ui.py": ""})
    assert check(repo, "--staged").findings() == []
    repo.stage({"src/db/pool.py": "", "x/a.sql": ""})
    result = check(repo, "--staged")
    [note] = result.findings()
    assert (result.json["verdict"], note["severity"]) == ("passed", "note")
    assert note["message"] == "D-002 (Choice 2) governs src/db/pool.py and 1 more: Take option 2"


@pytest.mark.parametrize(
    ("message", "code"),
    [("Widen", 1), ("Widen, per D-001", 1), ("Per D-009", 1), ("按D-002调整", 0), ("ADR-7", 0)],
)
def test_a_listed_path_needs_a_decision_in_force_to_be_cited(repo, message, code):
    record = {"docs/decisions/0007-x.md": "# X\n\nStatus: accepted\n\n## Decision\n\nX.\n"}
    chain = sealed(ONE, written(2, Supersedes="D-001"))
    publish(repo, chain, "decisions: {required_for: [schema/]}", **record)
    repo.stage({"schema/user.sql": ""})
    assert_clean(repo, "--staged")  # the message is still to come
    (repo.path / ".git/message").write_text(message, encoding="utf-8")
    assert check(repo, "--staged", "--message-file", ".git/message").code == code
    repo.commit(message)
    assert check(repo, "--base", "main").code == code
    add(repo, "Widen the table", "--governs", "schema/")
    assert_clean(repo)


def test_an_ordinary_commit_loads_no_engine_for_decisions_that_do_not_concern_it(repo):
    publish(repo, sealed(written(1, Governs="db/**")), "decisions: {required_for: [schema/]}")
    repo.stage({"app.py": ""})
    repo.spawn("hook", "pre-commit")  # caches the law
    result = repo.spawn("hook", "pre-commit", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (result.code, "decisions.governs" in result.err) == (0, True)
    assert not [name for name in ("pathspec", "markdown_it", "judging") if name in result.err]


def test_a_private_chain_stays_out_of_git_and_still_acts(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\ndecisions: {private: true}\n"})
    add(repo, "Quiet", "--governs", "*.py")
    assert repo.git("status", "--porcelain") == ""
    repo.write({"a.py": ""})
    assert check(repo).rules() == ["decisions/governed"]
    private = ".git/p8/chain.md"
    repo.write({private: repo.read(private).replace("Do Quiet", "Do not")})
    assert check(repo, "--all").rules() == ["decisions/broken-seal"]
    repo.p8("decision", "resolve")
    assert_clean(repo, "--all")

    assert "--public" in add(repo, "Relax", "--amends", ".p8.yaml", code=2).err
    add(repo, "Relax", "--amends", ".p8.yaml", "--public")
    assert [entry.title for entry in entries(repo)] == ["Relax"]


def test_a_private_chain_in_the_working_tree_is_ignored_by_git(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\ndecisions: {private: true, chain: my.md}\n"})
    add(repo, "Quiet")
    assert "Quiet" in repo.read("my.md")
    assert repo.git("status", "--porcelain") == ""


def test_a_pi_pair_chain_is_read_and_protected_where_it_lies(repo):
    repo.commit("Track the chain", {store.PI_PAIR_PATH: unsealed(ONE), CHAIN: unsealed()})
    add(repo, "Next")
    assert repo.p8("decision", "list").out == "D-001  Choice 1\nD-002  Next\n"
    assert_clean(repo)
    repo.write({store.PI_PAIR_PATH: sealed(written(1, "Other"))})
    assert check(repo).rules() == ["decisions/edited"]


def test_a_page_that_only_shares_the_name_of_the_chain_is_left_alone(repo):
    repo.commit("Describe the chain", {CHAIN: "# Supply chain\n\n## D-Day\n\n## Decision\nX\n"})
    assert_clean(repo, "--all")
    repo.stage({CHAIN: None})
    assert_clean(repo, "--staged")
