import pytest

from p8git.checks.claims.descriptions import in_report
from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.force import law_in_force
from tests.scratch import Scratch

PAGER = """\
LIMIT = 20


def page_count(rows):
    return len(rows) // LIMIT


def render_page(rows, number):
    start = number * LIMIT
    return rows[start : start + LIMIT]


def old_helper():
    return None
"""
BEFORE = {
    ".gitignore": "/src/generated/\n",
    "README.md": "# Demo\n",
    "docs/guide.md": "# Guide\n",
    "docs/decisions/chain.md": "# Decision Chain\n\n## D-001: Page by offset [Accepted]\n",
    "src/pager.py": PAGER,
    "src/other.py": "def load_rows():\n    return []\n",
    "src/legacy.py": "def legacy_pages():\n    return 0\n",
    "tests/test_pager.py": "def test_count():\n    assert 1\n",
}
AFTER = {
    "src/pager.py": PAGER.replace("len(rows) // LIMIT", "round_up(len(rows), LIMIT)").replace(
        "\n\ndef old_helper():\n    return None\n", ""
    ),
    "src/maths.py": "def round_up(total, size):\n    return -(-total // size)\n",
    "src/legacy.py": None,
}


def claims(scratch, report):
    with Repo(str(scratch.path)) as repo:
        change = modes.staged(repo)
        return in_report(report, change, law_in_force(change))


@pytest.fixture(scope="session")
def shared():
    return {}


@pytest.fixture
def judge(shared, tmp_path_factory):
    """Judge a report against one staged change, which is built once since no test alters it."""
    if not shared:
        shared["repo"] = Scratch.create(tmp_path_factory.mktemp("claims") / "repo")
        shared["repo"].commit("Add the pager", BEFORE)
        shared["repo"].stage(AFTER)
    return lambda report: claims(shared["repo"], report)


@pytest.fixture
def judge_edit(repo):
    """Judge a report against a change of the test's own."""

    def run(report, before, after):
        repo.commit("Add the files", before)
        repo.stage(after)
        return claims(repo, report)

    return run
