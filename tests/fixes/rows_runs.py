"""Gates, proofs, audits and loops, with scripted models."""

import sys

from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.force import law_in_force
from p8git.runs.stages import Occasion, verdict_at
from p8git.surfaces.output.console import show
from tests.fixes.following import (
    AMEND,
    Row,
    amend_law,
    as_written,
    command,
    merged_first,
    on_branch,
    report,
)
from tests.fixes.rows_law import EXCUSED
from tests.runs.audit.standins import FAULTY, PRICES, StandIn, claude_log, decision, fault
from tests.runs.loop.project import Scripted
from tests.runs.prove.shop import (
    EITHER_WAY,
    EMPTY,
    FIXED,
    GATE,
    PROVING,
    PUBLISHED,
    REAL,
    suite,
)
from tests.scratch import captured

FAILING = {"test_cart.py": suite(EMPTY, REAL)}
TESTED = {"gates": {"test": GATE}}
PROVED = TESTED | {"require": {"push": {"proof": True}}}
CLEAN = {"findings": [], "decisions": []}


def at_push(work, approvals=None, stage="push"):
    """The verdict on the commits, whatever the working tree holds."""

    def judge():
        with Repo() as repo:
            change = modes.pull_request(repo, "main")._replace(stage=stage)
            occasion = Occasion(approvals=approvals)
            return show(verdict_at(change, law_in_force(change), occasion), "json")

    return captured(judge, cwd=work.path, as_json=True)


def pushed(work):
    work.save()
    return at_push(work)


def in_review(work):
    work.save()
    reviews = work.path.with_name("approvals")
    return at_push(work, lambda: reviews.read_text().split(), "pull-request")


def approves(*logins):
    return lambda work: work.beside("approvals", " ".join(logins))


def gate(work):
    """Run the gates, whether or not they pass."""
    work.p8("gate")


def claimed(name, change, text, ways):
    return Row(f"gates/{name}", [*change, report(text)], ways, PUBLISHED, TESTED, on_branch)


def proved(name, change, ways):
    return Row(f"prove/{name}", change, ways, PUBLISHED, PROVED, pushed)


def model(work):
    work.model = StandIn(work.path.with_name("model"))
    amend_law(models={"judge": work.model.entry})(work)


def says(*args, **options):
    return lambda work: work.model.says(*args, **options)


def audited(name, change, ways, law=None, surface=None):
    published = [{"cart.py": PRICES}, model]
    change = [{"cart.py": FAULTY}, *change]
    return Row(f"audit/{name}", change, ways, published, law, surface or command("audit"))


def doubted(name, severity):
    """The auditor objects to the faulty line, unless it reads a decision."""
    answer = {"findings": [fault(severity=severity)]}
    script = [says(answer, when="+    return sum(prices[1:])"), says(CLEAN, when="Settle point")]
    return audited(
        name, script, {"Sum all": {"cart.py": f"{PRICES}\nTAX = 2\n"}, "say why": as_written}
    )


def down(name, law=None):
    def correct_the_entry(work):
        entry = {"command": [sys.executable, "-S", "-c", "print('{\"findings\": []}')"]}
        merged_first(amend_law(models={"judge": entry}), AMEND)(work)

    ways = {"Check the model": says(CLEAN), "first merge": correct_the_entry}
    return audited(name, [says(status=1)], ways, law)


def capture(work):
    log = work.beside("session.jsonl", claude_log("Let's use SQLite, not Postgres.", "Will do."))
    return work.p8("decision", "capture", "--transcript", log, "--format", "json")


def looped(name, first, second, words, *options, files=None, gate=GATE):
    """The agent's `first` turns stop the loop, and the `second` do as the fix says."""

    def agent(work):
        work.agent = Scripted(work.path.with_name("agent"), *first)
        work.model = StandIn(work.path.with_name("critic"))
        models = {"writer": work.agent.entry, "critic": work.model.entry}
        amend_law(models=models, audit={"model": "critic"}, gates={"test": gate})(work)

    def run(work):
        if work.finding:
            return work.p8("loop", "resume", "--max-rounds", 6, "--format", "json")
        start = ("loop", "--agent", "writer", "--max-rounds", len(first), "--format", "json")
        return work.p8(*start, *options, "Fix the total")

    ways = {words: lambda work: work.agent.plays(*first, *second)}
    return Row(f"loop/{name}", [], ways, [PUBLISHED | FAILING, files or {}, agent], surface=run)


_CAPTURE = "p8 decision capture --transcript ../session.jsonl"
_FIX = {"write": {"cart.py": FIXED}}
_STAMP = "date +%N >> stamp.txt"
_NEW = "from cart import total, count"
_LOADS = {
    "cart.py": f"{FIXED}\ncount = len\n",
    "test_cart.py": suite("assert count([]) == 0", head=_NEW),
}
_CLASH = [{"between": ["D-001", "D-002"], "problem": "They differ."}]
_LONG = {"rates.py": "".join(f"rate_{n} = load_rate({n})\n" for n in range(900))}
_WEAKER = [amend_law(rules={"secrets/jwt": "off"}), AMEND, approves()]
_APPROVERS = {"law": {"approvers": ["lead"]}}
ROWS = [
    Row(
        "gates/failed", FAILING, {"Mend": [PROVING, as_written]}, PUBLISHED, TESTED, command("gate")
    ),
    Row(
        "gates/unproven",
        [PROVING, lambda work: work.save(), {"notes.txt": "Not for pushing.\n"}],
        {"put other work aside": ["git stash -u", as_written]},
        PUBLISHED,
        TESTED | {"require": {"push": {"gates": ["test"]}}},
        at_push,
    ),
    Row(
        "gates/changed-files",
        [],
        {".gitignore": [{".gitignore": "stamp.txt\n"}, "git rm --cached stamp.txt", "p8 gate"]},
        {"stamp.txt": ""},
        {"gates": {"stamp": _STAMP}},
        command("gate"),
    ),
    claimed(
        "false-claim",
        [FAILING, gate],
        "All tests pass.",
        {"Make the gate pass": [PROVING, as_written], "say in the report": report("A test fails.")},
    ),
    claimed(
        "false-count",
        [PROVING, gate],
        "All 40 tests pass.",
        {
            "Give the number": report("All 2 tests pass."),
            "say which tests": report("The 1 new test in `test_cart.py` passes."),
        },
    ),
    claimed("unbacked-claim", [PROVING], "All tests pass.", {"Run `p8 gate`": as_written}),
    claimed("unbacked-claim", [PROVING], "Added a regression test.", {"p8 prove": as_written}),
    claimed(
        "false-claim",
        [EITHER_WAY, lambda work: work.p8("prove")],
        "Added a regression test.",
        {"Make the test fail": [PROVING, as_written], "correct the text": report("Counts all.")},
    ),
    proved("no-test", {"cart.py": FIXED}, {"Add a test": [PROVING, "p8 prove"]}),
    proved("not-proven", EITHER_WAY, {"Make a test fail": [PROVING, "p8 prove"]}),
    proved("load-only", _LOADS, {"also test through": PROVING}),
    Row(
        "prove/unknown",
        [PROVING, lambda work: work.save(), {"notes.txt": "Not for pushing.\n"}],
        {"Mend the cause": [{"notes.txt": None}, "p8 prove"]},
        PUBLISHED,
        PROVED,
        lambda work: pushed(work) if work.finding else at_push(work),
    ),
    doubted("blocker", "blocker"),
    doubted("concern", "warning"),
    down("not-audited"),
    down("required", {"require": {"push": {"audit": "pair"}}}),
    audited(
        "partial",
        [_LONG],
        {
            "a smaller change": {"rates.py": None},
            "first merge": merged_first(amend_law(audit={"budget": 200_000}), AMEND),
        },
        {"audit": {"budget": 12_000}},
    ),
    audited(
        "not-captured",
        [says("No decisions, I think.")],
        {"again": [says({"decisions": [decision()]}), _CAPTURE], "record them": as_written},
        surface=lambda work: work.check() if work.finding else capture(work),
    ),
    audited(
        "contradiction",
        ["p8 decision add", "p8 decision add", says(CLEAN | {"contradictions": _CLASH})],
        {"Record which one holds": "p8 decision add --supersedes D-001"},
        surface=capture,
    ),
    looped("agent-failed", [{"status": 1}], [_FIX], "Carry on"),
    looped("no-change", [{}], [_FIX], "Edit the files"),
    looped(
        "no-stories",
        [{"say": "Count, then sum."}, {"say": "Done."}],
        [{"say": "## Stories\n### Count the first price\n"}, _FIX],
        "## Stories",
        "--strategy",
        "team",
    ),
    looped(
        "gate-edited",
        [{"write": {"verify.sh": "exit 0\n"}}],
        [{"write": {"verify.sh": GATE, "cart.py": FIXED}}],
        "Undo that edit",
        files={"verify.sh": GATE},
        gate="sh verify.sh",
    ),
    looped(
        "only-tests-changed",
        [{"write": {"test_cart.py": suite(EMPTY, REAL.replace("5", "3"))}}],
        [{"write": PROVING}],
        "Restore the tests",
    ),
    Row(
        "law/unapproved", _WEAKER, {"approve": approves("lead")}, law=_APPROVERS, surface=in_review
    ),
    Row(
        "secrets/suppressed",
        [EXCUSED, approves()],
        {"Have a reviewer confirm": approves("lead"), "remove and rotate": {"settings.py": None}},
        law=_APPROVERS,
        surface=in_review,
    ),
]
