"""The five faults that every way of running p8 must stop, in a repository after `p8 init`."""

from tests.scratch import fake_token

GOOD_MESSAGE = "Add a greeting module"


def adopt(repo):
    """Write the law and one decision, and publish them."""
    assert repo.p8("init").code == 0
    reasons = ("--context", "One team.", "--decision", "Use SQLite.", "--rationale", "No server.")
    assert repo.p8("decision", "add", "Store in SQLite", *reasons).code == 0
    repo.commit("Adopt p8")


def bad_commits(repo):
    """Yield (rule, files, message)."""
    chain = "docs/decisions/chain.md"
    yield "secrets/github-token", {"app.py": f'TOKEN = "{fake_token()}"\n'}, GOOD_MESSAGE
    yield "skills/yaml", {"skills/prd/assets/checklist.yaml": "checklist: [\n"}, GOOD_MESSAGE
    yield "law/weakened", {"skills/prd/references/guidelines.yaml": None}, GOOD_MESSAGE
    yield (
        "error[decisions/",
        {chain: repo.read(chain).replace("Use SQLite", "Use files")},
        GOOD_MESSAGE,
    )
    yield "messages/wip", {"app.py": "x = 1\n"}, "wip"


def assert_only_the_good_commit_passes(repo):
    for rule, files, message in bad_commits(repo):
        repo.stage(files)
        result = repo.run("git", "commit", "-m", message)
        assert (result.code, rule in result.text) == (1, True), result.text
        assert fake_token() not in result.text
        repo.git("reset", "--hard")
    repo.stage({"app.py": 'print("hello")\n'})
    repo.git("commit", "-m", GOOD_MESSAGE)
