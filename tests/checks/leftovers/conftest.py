import pytest

EVERY_RULE = "version: 1\nleftovers: {copies: true, swallowed_errors: true}\n"


@pytest.fixture
def found(repo):
    """The findings of one rule, as (path, line), for a commit that follows another."""

    def run(rule, before, after, message="Page the rows"):
        repo.commit(
            "Start the project", {".p8.yaml": EVERY_RULE, "src/keep.py": "KEPT = 1\n"} | before
        )
        repo.commit(message, after)
        result = repo.check("--base", "HEAD~1", "--only", "leftovers")
        assert result.code == 0, result.text
        return [(f["path"], f["line"]) for f in result.findings(f"leftovers/{rule}")]

    return run
