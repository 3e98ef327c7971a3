"""`p8 digest`, on one history that holds every kind of event."""

import json
from datetime import datetime, timedelta
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from p8git.surfaces.cli.dates import parse
from tests.scratch import Scratch, fake_token

CLAUDE = "\n\nCo-Authored-By: Claude <noreply@anthropic.com>"
CURSOR = "\n\nCo-authored-by: Cursor <cursoragent@cursor.com>"
HOSTILE = "<script>alert(1)</script> | [x](http://a.example) @all \x1b[31m ##[error]"
LAW = """\
version: 1
team:
  no-print: {why: Libraries log., forbid: {text: 'print\\('}}
  no-sleep: {why: It hides races., forbid: {text: 'sleep\\('}}
  no-eval: {why: It runs data., forbid: {text: 'eval\\('}}
"""


def decide(repo, title, *options):
    why = (
        "--context",
        "It is noisy.",
        "--decision",
        "Allow it.",
        "--rationale",
        "Too many alarms.",
    )
    assert repo.p8("decision", "add", title, *why, *options).code == 0


def dated(repo, day, message, files=None):
    repo.stage(files)
    when = {"GIT_COMMITTER_DATE": f"{day}T12:00:00", "GIT_AUTHOR_DATE": f"{day}T12:00:00"}
    repo.git("commit", "--allow-empty", "-m", message, env=when)
    return repo.git("rev-parse", "HEAD")


def digest(repo, *options):
    result = repo.p8("digest", "--format", "json", *options)
    assert result.code == 0, result.text
    return result.json


@pytest.fixture
def month(repo):
    repo.commit("Adopt p8", {".p8.yaml": LAW})
    repo.commit(
        f"Add the client {HOSTILE} {fake_token(1)}{CLAUDE}", {"a.py": f"T = '{fake_token()}'\n"}
    )
    repo.commit(f"Show the total{CURSOR}", {"b.py": "print(1)\n"})
    waiver = f"# p8-waive team/no-sleep: the vendor asks for a pause {HOSTILE}\nsleep(1)\n"
    repo.commit(f"Pause between calls{CLAUDE}", {"c.py": waiver})
    repo.stage({"d.py": f"T = '{fake_token(2)}'\n"})
    assert repo.p8("baseline", "--reason", "revoked in March").code == 0
    repo.commit("Keep a revoked token as a sample")
    repo.write({".p8.yaml": LAW + "rules: {team/no-print: off}\n"})
    decide(repo, "Allow printing", "--amends", ".p8.yaml")
    repo.commit(f"Allow printing in the library{CURSOR}")
    repo.commit(f"Show the count{CURSOR}", {"e.py": "print(2)\n"})
    return repo


def test_each_commit_is_judged_by_the_law_of_its_day(month):
    found = digest(month)
    blocked = [
        (c["agent"], {f["rule"].split("/")[0] for f in c["findings"]}) for c in found["blocked"]
    ]
    assert blocked == [("cursor", {"team"}), ("claude", {"secrets"})]
    assert found["blocked"][0]["subject"] == "Show the total"
    totals = found["totals"]
    assert (totals["commits"], totals["blocked"], totals["ungoverned"]) == (8, 2, 1)
    agents = {row["agent"]: (row["commits"], row["blocked"]) for row in found["agents"]}
    assert agents == {"cursor": (3, 1), "none": (3, 0), "claude": (2, 1)}


def test_each_way_round_the_law_has_its_reason(month):
    found = digest(month)
    reasons = {(e["kind"], e["agent"], e["path"], e["reason"][:27]) for e in found["exceptions"]}
    assert reasons == {
        ("weakening", "cursor", ".p8.yaml", "D-001, Allow printing: Too "),
        ("waiver", "claude", "c.py", "the vendor asks for a pause"),
        *(("suppression", "none", path, "revoked in March") for path in ("a.py", "d.py")),
    }
    assert [(d["id"], d["title"], d["agent"]) for d in found["decisions"]] == [
        ("D-001", "Allow printing", "cursor")
    ]


def test_rules_fire_are_always_waived_or_never_fire(month):
    found = digest(month)
    team = {
        r["rule"]: (r["always_waived"], r["agents"]) for r in found["rules"] if "team" in r["rule"]
    }
    assert team == {"team/no-print": (False, {"cursor": 1}), "team/no-sleep": (True, {"claude": 1})}
    assert [rule for rule in found["never_fired"] if rule.startswith("team/no")] == ["team/no-eval"]
    assert "tests/skipped" in found["never_fired"]


def test_commit_text_stays_text_and_secrets_stay_masked(month):
    shown = {f: month.p8("digest", "--format", f).out for f in ("text", "markdown", "html", "json")}
    for text in shown.values():
        assert "alert(1)" in text and "Allow printing" in text
        assert not any(fake_token(seed) in text for seed in range(3))
        assert "\x1b" not in text and "##[" not in text

    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "a", "img", "link") and "src" not in dict(attributes)

    Tags().feed(shown["html"])
    page = MarkdownIt("commonmark").enable("table").render(shown["markdown"])
    Tags().feed(page)
    assert "<code>@all</code>" in page
    assert "<td><code>team/no-print</code></td>" in page


def test_a_merge_is_judged_as_its_pull_request(repo):
    repo.commit("Adopt p8", {".p8.yaml": LAW})
    repo.git("switch", "-c", "work")
    repo.commit(
        "Allow printing in the library", {".p8.yaml": LAW + "rules: {team/no-print: off}\n"}
    )
    printed = repo.commit(f"Show the total{CLAUDE}", {"b.py": "print(1)\n"})
    decide(repo, "Allow printing", "--amends", ".p8.yaml")
    repo.commit("Record why printing is allowed")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-edit", "work")
    found = digest(repo)
    # The later decision excuses the weakening, and the weaker law does not yet apply.
    assert [(c["commit"], c["agent"]) for c in found["blocked"]] == [(printed, "claude")]
    assert (found["totals"]["commits"], found["exceptions"][0]["reason"][:5]) == (6, "D-001")


def test_a_law_cannot_hide_its_weakening(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nrules: {law/*: off}\n"})
    repo.commit(
        "Quiet the scanner", {".p8.yaml": "version: 1\nrules: {law/*: off, secrets/*: off}\n"}
    )
    found = digest(repo)
    assert [(e["kind"], e["reason"]) for e in found["exceptions"]] == [("weakening", None)]
    assert found["blocked"] == []


def test_a_new_record_in_an_adr_folder_is_a_decision(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\ndecisions: {adr_folders: [adr]}\n"})
    repo.commit("Choose the store", {"adr/0001-store.md": "# Use SQLite\n\nStatus: Accepted\n"})
    assert [(d["id"], d["title"]) for d in digest(repo)["decisions"]] == [
        ("adr/0001-store.md", "Use SQLite")
    ]


def test_the_period_goes_by_landing_and_survives_a_wrong_clock(tmp_path):
    repo = Scratch.create(tmp_path / "repo")
    dated(repo, "2020-01-01", "Adopt p8", {".p8.yaml": "version: 1\n"})
    march = dated(repo, "2020-03-01", "wip")
    dated(repo, "1999-01-01", "wip")
    dated(repo, "2020-04-01", "wip")
    found = digest(repo, "--since", "2020-03-01", "--until", "2020-04-01")
    assert [commit["commit"] for commit in found["blocked"]] == [march]
    assert repo.p8("replay", "--since", "2020-03-01", "--format", "json").json["commits"] == 2
    assert (
        repo.p8("replay", "--since", "2020-01-01", "--last", 1, "--format", "json").json["commits"]
        == 1
    )
    assert repo.p8("replay", "--since", "today").code == 2
    for form in ("text", "markdown", "html"):
        assert "Nothing landed" in repo.p8("digest", "--format", form).out


def test_what_cannot_be_judged_is_listed(repo, tmp_path):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\n"})
    repo.commit("Break the law", {".p8.yaml": "version: [\n"})
    repo.commit("Add the cart", {"cart.py": "total = 0\n"})
    found = digest(repo)
    assert [c["subject"] for c in (*found["unjudged"], *found["blocked"])] == [
        "Add the cart",
        "Break the law",
    ]
    repo.git("clone", "--depth=1", repo.path.as_uri(), tmp_path / "shallow")
    assert "--unshallow" in digest(Scratch(tmp_path / "shallow"))["unjudged"][0]["reason"]


def test_the_guards_log_is_added_where_there_is_one(governed):
    assert digest(governed)["guard"] is None
    call = {"hook_event_name": "PreToolUse", "cwd": str(governed.path), "tool_name": "Bash"}
    call["tool_input"] = {"command": f"git commit --no-verify -m {fake_token()}"}
    for _ in range(2):
        governed.spawn("hook", "claude", stdin=json.dumps(call))
    with open(governed.path / ".git/p8/guard.log", "a") as log:
        log.write('[]\n{"time": "2001-01-01T00:00:00Z"}\n{"cut sh')
    (row,) = digest(governed)["guard"]
    assert (row["agent"], row["rule"], row["denied"]) == ("claude", "guard/skip-hooks", 2)
    assert fake_token() not in governed.p8("digest").out
    assert digest(governed, "--until", "yesterday")["guard"] == []


@pytest.mark.parametrize(
    ("text", "days"), [("2 weeks ago", 14), ("3.days.ago", 3), ("last month", 30), ("14d", 14)]
)
def test_a_date_can_be_relative(text, days):
    now = datetime.now().astimezone()
    assert parse(text, now) == now - timedelta(days)


@pytest.mark.parametrize(
    "options",
    [
        ("--since", "soon"),
        ("--since", "99999 years ago"),
        ("--until", "1999-01-01"),
        ("--head", "no"),
    ],
)
def test_a_bad_option_is_an_error(governed, options):
    assert governed.p8("digest", *options).code == 2
