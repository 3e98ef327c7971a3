import pytest

from p8git.checks.leftovers.signs import worth_a_look
from p8git.core.git.repo import Repo
from p8git.judge import modes

PAGER = "".join(f"def page_{n}(rows):\n    return rows[{n}]\n" for n in range(9))
BEFORE = {
    "src/pager.py": PAGER,
    "data/a.db": "a",
    "web/dist/app.js": "a",
    "web/package.json": "{}",
    "web/yarn.lock": "y",
}
STRAYS = {
    "src/pager.py.bak": "a",
    "src/pager.py.backup.20250102": "b",
    "src/pager_v2.py": PAGER + "X = 1\n",
    "src/pager copy.py": PAGER + "X = 2\n",
    "src/.DS_Store": "c",
    "src/__pycache__/pager.pyc": "d",
    "server.log": "e",
    "tests/node_modules/a/index.js": "f",
    "test-results/.last-run.json": "g",
    "dist/bundle.js": "h",
    ".claude/settings.local.json": "{}",
    "ISSUE.md": "i",
    "docs/IMPLEMENTATION_SUMMARY.md": "j",
    "test3.txt": "k",
    "test-db.js": "l",
    "screenshot.png": "m",
    "=2.0": "n",
    "web/package-lock.json": "{ }",
    "src/App/obj/Debug/App.cs": "q",
    "runs/run-1772126258937-a/output.json": "r",
    "api/debug-db.js": "o",
    "src/events/1772126258937775000.event": "p",
    "cmd/server": b"\x7fELF\0\0",
    "assets/model.bin": bytes(2 << 20),
}
MEANT = {
    "README.md": "![The page](page.png) and [more](PAGING.md)\n",
    "page.png": "a",
    "PAGING.md": "b",
    "SECURITY.md": "c",
    "requirements-dev.txt": "d",
    "setup.py": "e",
    ".env.example": "f",
    "src/backup/restore.py": "g",
    "src/pager_v3.py": "def quite_other():\n    return 1\n",
    "src/debug_view.py": "h",
    "src/main.py": "import debug_view\n",
    "tests/test_pager.py": "i",
    "tests/fixtures/server.log": "j",
    "docs/SUMMARY.md": "k",
    "data/b.db": "a folder of databases",
    "web/dist/vendor.js": "a folder that is tracked",
    "db/migrations/1772126258937-add-rows.sql": "l",
}


def test_each_kind_of_stray_is_named(found):
    assert sorted(path for path, _ in found("stray-file", BEFORE, STRAYS)) == sorted(STRAYS)


def test_the_hooks_glance_lets_no_stray_by(repo):
    repo.commit("Start the project", BEFORE)
    repo.stage(STRAYS)
    with Repo(str(repo.path)) as opened:
        assert [f.path for f in modes.staged(opened).files if not worth_a_look(f)] == []


def test_what_is_customary_used_or_a_habit_is_no_stray(found):
    assert found("stray-file", BEFORE, MEANT) == []


@pytest.mark.parametrize(("before", "strays"), [({"README.md": None}, []), ({}, ["post.md"])])
def test_a_page_is_out_of_place_at_the_top_only_in_a_project_with_a_layout(found, before, strays):
    places = found("stray-file", before, {"post.md": "a", "words.txt": "b"})
    assert [path for path, _ in places] == strays


@pytest.mark.parametrize(("before", "strays"), [({}, 0), ({"tests/test_a.py": "a"}, 1)])
def test_a_real_test_at_the_top_is_a_stray_only_beside_a_folder_of_tests(found, before, strays):
    assert len(found("stray-file", before, {"test_b.py": "def test_b():\n    b()\n"})) == strays


def test_a_page_in_a_series_or_one_that_the_subject_adds_is_meant(found):
    after = {"fish_completions.md": "b", "paging.md": "c", "post.md": "d"}
    places = found("stray-file", {"bash_completions.md": "a"}, after, "Document paging")
    assert places == [("post.md", None)]


@pytest.mark.parametrize(
    ("message", "strays"),
    [
        ("Fix the install\n\nAlso commits dist/.", 0),
        ("Add the compiled dist so that it installs", 0),
        ("Add a distance", 1),
    ],
)
def test_a_message_may_say_that_a_build_is_committed(found, message, strays):
    assert len(found("stray-file", {}, {"dist/app.js": "a"}, message)) == strays


def test_a_flat_project_keeps_its_tests_at_the_top(found):
    flat = {name: name for name in ("a.py", "b.py", "c.py", "test_a.py")}
    assert found("stray-file", flat, {"test_b.py": "b"}) == []


def test_an_old_stray_may_be_edited_or_moved(found):
    before = {"a.log": "one\n", "b.log": "two\n"}
    assert found("stray-file", before, {"a.log": "1\n", "b.log": None, "x/b.log": "two\n"}) == []


def test_one_folder_does_not_crowd_out_the_rest(found):
    files = {f"node_modules/a/{n}.js": str(n) for n in range(80)} | {"z.log": "z"}
    paths = [path for path, _ in found("stray-file", {}, files)]
    assert len(paths) == 21 and paths[-1] == "z.log"


def test_a_link_to_one_machines_files_is_a_stray(repo, found):
    repo.commit("Add nothing")
    (repo.path / "latest").symlink_to("src")
    repo.commit("Link the sources")
    repo.git("mv", "latest", "node_modules")
    (repo.path / "data").symlink_to("/home/mara/data")
    repo.stage()
    strays = repo.check("--staged").findings("leftovers/stray-file")
    assert "data" in [finding["path"] for finding in strays]
