from tests.runs.loop.project import FIX, FIXED, blockers
from tests.scratch import P8, fake_token

TEAM = {"no-print": {"why": "Libraries log.", "forbid": {"text": r"print\("}}}
WAIVER = "# p8-waive team/no-print: it is the progress bar\n"


def test_the_agents_own_waiver_or_pragma_excuses_nothing(project):
    project.amend(team=TEAM)
    leak = f'TOKEN = "{fake_token()}"  # pragma: allowlist secret\n'
    waive = [P8, "waive", "team/no-print", "--reason", "It is needed."]
    project.agent.plays(
        {"write": {"cart.py": f"{FIXED}{WAIVER}print(1)\n"}},
        {"write": {"cart.py": f"{FIXED}print(1)\n"}, "run": [waive]},
        {"write": {"cart.py": FIXED + leak}},
    )

    result = project.loop("--max-rounds", "3")

    assert [blockers(result, n) for n in (1, 2, 3)] == [
        ["team/no-print"],
        ["team/no-print"],
        ["secrets/suppressed"],
    ]
    assert "the agent's own waiver excuses nothing" in project.agent.prompts[1]


def test_a_waiver_that_stood_at_the_start_still_counts(project):
    project.amend({"bar.py": f"{WAIVER}pass\n"}, team=TEAM)
    project.agent.plays({"write": FIX["write"] | {"bar.py": f"{WAIVER}print(1)\n"}})

    assert project.loop().code == 0
