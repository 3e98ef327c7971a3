import json

from tests.runs.loop.project import APPROVE, BUGGY, FIX, FIXED, TESTS, blockers, rounds

PRD = "# Cart\n\n## Stories\n\n### Count items\nHow many.\n\n### Sum every price\nAll.\n"
COUNT = {"write": {"count.py": "def count(items):\n    return len(items) + 1\n"}}
RECOUNT = {"write": {"count.py": "def count(items):\n    return len(items)\n"}}
FAULT = {"path": "count.py", "evidence": "return len(items) + 1", "severity": "blocker"}
OBJECT = {"say": json.dumps({"findings": [FAULT | {"problem": "It is one too many."}]})}


def with_prd(project, tmp_path, *options):
    (tmp_path / "prd.md").write_text(PRD)
    return project.loop("--prd", tmp_path / "prd.md", *options)


def test_qa_feeds_a_failure_back_and_commits_each_round(project):
    wrong = {"write": {"cart.py": BUGGY.replace("1:", ":1")}}
    project.agent.plays(
        wrong, FIX | {"say": "Done.\nCommit-message: Sum every price\nOne was lost."}
    )

    result = project.loop()

    assert (result.code, result.json["status"]) == (0, "passed")
    assert rounds(result) == ["change failed", "fix passed"]
    assert project.commits(result) == ["chore: change the code (round 1)", "Sum every price"]
    first, second = project.agent.prompts
    assert "Fix the total" in first and "3 != 5" in first
    assert "Fix the total" in second and "2 != 5" in second and "gates/failed" in second
    assert project.repo.git("show", f"{result.json['branch']}:cart.py") == FIXED.strip()
    assert project.repo.check("--base", "main", "--head", result.json["branch"]).code == 0


def test_the_users_tree_index_hooks_and_remote_are_left_alone(project):
    repo = project.repo
    origin = repo.add_remote()
    repo.stage({"staged.txt": "mine\n"})
    repo.write({"cart.py": "# half an edit\n", ".p8.yaml": "version: 1\n"})
    for hook in ("pre-commit", "post-checkout", "reference-transaction"):
        repo.write({f".git/hooks/{hook}": "#!/bin/sh\nexit 1\n"})
        (repo.path / ".git/hooks" / hook).chmod(0o755)

    def seen():
        files = sorted(path.name for path in repo.path.iterdir())
        state = repo.git("status", "--porcelain", "--branch"), repo.git("diff", "HEAD")
        return files, state, repo.git("rev-parse", "HEAD"), origin.git("for-each-ref")

    before = seen()
    result = project.loop()

    assert result.code == 0, result.text
    assert "uncommitted edits are not part" in result.err
    assert seen() == before


def test_three_fixes_without_progress_end_it(project):
    project.agent.plays(
        {"write": {"cart.py": "def total(prices):\n    return len(prices) * 1TURN\n"}}
    )

    result = project.loop()

    assert (result.code, result.json["status"]) == (1, "stalled")
    assert rounds(result) == ["change failed", *["fix failed"] * 3]
    project.agent.plays(FIX)
    assert project.command("resume").json["status"] == "passed"


def test_the_round_limit_ends_it_until_it_is_raised(project):
    project.agent.plays({"write": {"notes.txt": "Looked.\n"}}, FIX)

    assert project.loop("--max-rounds", "1").json["status"] == "out-of-rounds"
    refused = project.command("resume")
    assert refused.code == 2 and "--max-rounds" in refused.err
    assert project.command("resume", "--max-rounds", "2").code == 0


def test_green_gates_do_not_pass_an_agent_that_failed_or_did_nothing(project):
    project.amend({"cart.py": FIXED})
    project.agent.plays({"say": "All done!"}, COUNT | {"status": 3}, RECOUNT)

    result = project.loop()

    assert [blockers(result, n) for n in (1, 2, 3)] == [
        ["loop/no-change"],
        ["loop/agent-failed"],
        [],
    ]


def test_an_agent_that_hangs_is_timed_out(project):
    project.amend(models=project.law["models"] | {"writer": project.agent.entry | {"timeout": 0.3}})
    project.agent.plays({"wait": True})

    result = project.loop("--max-rounds", "1")

    assert "timed out" in result.findings("loop/agent-failed")[0]["message"]


def test_stories_are_built_in_turn_with_a_critic_after_each(project, tmp_path):
    project.agent.plays(COUNT, RECOUNT, FIX)
    project.critic.plays(OBJECT, APPROVE)

    result = with_prd(project, tmp_path)

    assert result.json["status"] == "passed"
    # The test gate is red from the start, and only the last story must make it green.
    assert rounds(result) == ["implement failed", "fix passed", "implement passed"]
    assert [round_["story"] for round_ in result.json["rounds"]] == [1, 1, 2]
    assert "It is one too many." in project.agent.prompts[1]
    assert "[x] Count items" in project.agent.prompts[2]
    last_audit = project.critic.prompts[2]
    assert "sum(prices)" in last_audit and "len(items)" not in last_audit


def test_a_later_story_may_not_drop_the_tests_of_an_earlier_one(project, tmp_path):
    own = TESTS.replace("test_two_prices", "test_one").replace("[2, 3]), 5", "[7]), 7")
    project.agent.plays(
        {"write": {"cart.py": FIXED, "test_more.py": own}}, {"write": {"test_more.py": None}}
    )

    assert blockers(with_prd(project, tmp_path, "--max-rounds", "2"), 2) == ["tests/deleted"]


def test_a_critic_that_talks_nonsense_never_gives_a_clean_pass(project, tmp_path):
    project.agent.plays(FIX, RECOUNT)
    project.critic.plays({"say": "LGTM"}, {"say": "LGTM"}, APPROVE)

    result = with_prd(project, tmp_path)

    assert (result.code, result.json["status"]) == (0, "passed-with-warning")
    assert result.rules() == ["audit/not-audited"]


def test_where_the_law_requires_the_audit_the_loop_waits_for_one(project, tmp_path):
    project.amend(require={"push": {"audit": "pair"}})
    project.agent.plays(FIX, RECOUNT)
    project.critic.plays({"status": 1})

    halted = with_prd(project, tmp_path)
    assert (halted.code, halted.json["status"]) == (1, "failed")
    assert "not audited" in halted.json["reason"]

    project.critic.plays(APPROVE)
    assert rounds(project.command("resume")) == ["implement passed"] * 2


def test_a_team_plans_writes_a_prd_implements_verifies_and_fixes(project):
    plan = {"say": "First count, then sum.", "write": {"scratch.txt": "thoughts\n"}}
    project.agent.plays(plan, {"say": "Happy to help!"}, {"say": PRD}, COUNT, FIX, RECOUNT)
    project.critic.plays(OBJECT, APPROVE)

    result = project.loop("--strategy", "team")

    assert result.json["status"] == "passed"
    assert rounds(result) == [
        *("plan passed", "prd failed", "prd passed", "implement passed", "implement passed"),
        *("verify failed", "fix passed", "verify passed"),
    ]
    assert all("First count, then sum." in prompt for prompt in project.agent.prompts[1:])
    changed = project.repo.git("diff", "--name-only", "main", result.json["branch"])
    assert changed.split() == ["cart.py", "count.py"]


def test_a_team_that_never_satisfies_its_verifier_stalls(project, tmp_path):
    project.agent.plays({"say": "A plan."}, COUNT, FIX, {"write": {"notes.txt": "Attempt TURN\n"}})
    project.critic.plays(OBJECT)

    result = with_prd(project, tmp_path, "--strategy", "team")

    assert result.json["status"] == "stalled"
    assert rounds(result).count("fix passed") == 3
