"""The copies hold what the gate needs, let nothing of the change in, and touch nothing."""

import os
import shutil
import subprocess
import sys
import time
import venv

import pytest

from tests.runs.prove.shop import (
    BUGGY,
    EITHER_WAY,
    EMPTY,
    FIXED,
    GATE,
    IDLE,
    PROVING,
    PUBLISHED,
    PYTHON,
    REAL,
    answer,
    prove,
    publish,
    suite,
)
from tests.scratch import P8, Scratch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the gates are POSIX shell")
BOTH = [(REAL, (0, "prove/proven")), (IDLE, (1, "prove/not-proven"))]
FINDER = """\
import importlib.util, sys

class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name == "cart":
            return importlib.util.spec_from_file_location(name, {!r})

sys.meta_path.append(Finder)
"""


def environment(folder):
    venv.create(folder, symlinks=True)
    return folder / "bin/python", next(folder.glob("lib/*/site-packages"))


def src_project(repo, python):
    files = {"src/cart.py": BUGGY, "test_cart.py": suite(EMPTY), ".gitignore": ".venv\n"}
    return publish(repo, files, f"{python} -B -m unittest")


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("install", ["path", "finder"])
def test_an_editable_install_does_not_leak_the_fix(repo, tmp_path, inside, install):
    python, packages = environment((repo.path if inside else tmp_path) / ".venv")
    source = repo.path / "src"
    (packages / "__editable___finder.py").write_text(FINDER.format(str(source / "cart.py")))
    line = str(source) if install == "path" else "import __editable___finder"
    (packages / "shop.pth").write_text(line)
    src_project(repo, python)
    for check, expected in BOTH:
        repo.write({"src/cart.py": FIXED, "test_cart.py": suite(EMPTY, check)})
        assert answer(repo) == expected


def test_an_editable_install_does_not_leak_a_new_module(repo, tmp_path):
    python, packages = environment(tmp_path / ".venv")
    (packages / "shop.pth").write_text(str(repo.path / "src"))
    src_project(repo, python).write({"src/tax.py": "", "test_tax.py": suite("import tax")})
    assert answer(repo) == (0, "prove/load-only")


def test_a_gate_that_tests_an_installed_copy_of_the_fix_cannot_tell(repo, tmp_path):
    python, packages = environment(tmp_path / ".venv")
    (packages / "cart.py").write_text(FIXED)
    src_project(repo, python).write({"src/cart.py": FIXED, "test_cart.py": suite(REAL)})
    result = prove(repo)
    assert result.code == 2
    assert "code from elsewhere" in result.json["error"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_workspaces_link_leads_into_the_copy(repo):
    code = "exports.total = (prices) => require('add')(prices.slice({}));\n".format
    test = "require('assert').equal(require('@shop/cart').total({}), 5);\n".format
    files = {
        "packages/cart/index.js": code(1),
        "test.js": test([0, 5]),
        ".gitignore": "node_modules",
    }
    publish(repo, files, "node test.js")
    repo.write({"node_modules/add/index.js": "module.exports = (a) => a.reduce((x, y) => x + y)"})
    (repo.path / "node_modules/@shop").mkdir()
    (repo.path / "node_modules/@shop/cart").symlink_to("../../packages/cart")
    repo.write({"packages/cart/index.js": code(0), "test.js": test([2, 3])})
    assert answer(repo) == (0, "prove/proven")


@pytest.mark.parametrize(("check", "expected"), BOTH)
def test_ignored_files_come_along(repo, check, expected):
    publish(repo, PUBLISHED | {".gitignore": "local.ini\n"})
    needs = f"assert os.path.exists('local.ini'); {check}"
    repo.write({"local.ini": "", "cart.py": FIXED, "test_cart.py": suite(needs)})
    assert answer(repo) == expected


@pytest.mark.parametrize(
    "needs", ["assert os.path.exists('build/rates')", "open('../rates').close()"]
)
def test_what_only_the_new_test_lacks_in_a_copy_is_no_proof(repo, needs):
    publish(repo, PUBLISHED | {".gitignore": "build\n"})
    repo.write({"build/rates": "", "../rates": "", "cart.py": FIXED})
    repo.write({"test_cart.py": suite(EMPTY, needs)})
    assert prove(repo).code == 2
    assert repo.p8("gate").code == 0
    assert prove(repo).code == 2


def test_files_that_the_change_adds_deletes_or_makes_executable_are_put_back(repo):
    files = PUBLISHED | {"old/rates": "1", "kind": "a file", "run.sh": "exit 0\n"}
    published = "test -f old/rates -a -f kind -a ! -e new -a ! -x run.sh"
    publish(repo, files, f"{GATE} || {{ {published} && echo as-published; exit 1; }}")
    repo.write(PROVING | {"old/rates": None, "kind": None, "kind/x": "", "new/y": ""})
    (repo.path / "run.sh").chmod(0o755)
    assert prove(repo).findings()[0]["message"].endswith("as-published")


def state_of(repo):
    paths = (p for p in repo.path.rglob("*") if p.is_file() and ".git/p8/" not in str(p))
    # Git touches an object that it finds it has already.
    return {p: (p.read_bytes(), "objects" in p.parts or p.stat().st_mtime_ns) for p in paths}


def test_a_gate_that_writes_and_commits_changes_nothing_of_the_users(repo):
    writes = "echo x >> cart.db; echo >> cart.py; echo x > node_modules/.prisma/client.js; "
    writes += "rm -r node_modules; git add -A; git commit -qm x"
    publish(repo, PUBLISHED | {".gitignore": "*.db\nnode_modules\n"}, f"{writes}; {GATE}")
    repo.stage({"notes.txt": "staged"})
    repo.write(PROVING | {"cart.db": "rows", "node_modules/a/index.js": "", "notes.txt": "edited"})
    repo.write({"node_modules/.prisma/client.js": "generated"})
    before = state_of(repo)
    assert answer(repo) == (0, "prove/proven")
    assert state_of(repo) == before
    assert not (repo.path / ".git/p8/receipts").exists()


def test_a_shallow_clone_with_an_awkward_name_is_copied_too(repo):
    publish(repo).git("switch", "main")
    repo.git("clone", "--depth=1", repo.path.as_uri(), "../it's a café")
    clone = Scratch(repo.path.with_name("it's a café"))
    clone.write(PROVING)
    assert answer(clone) == (0, "prove/proven")


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_a_kill_changes_nothing_either(repo, tmp_path, end):
    started, scratch = tmp_path / "started", tmp_path / "scratch"
    publish(repo, gate=f'{GATE} || {{ touch "{started}"; sleep 60; }}').write(PROVING)
    before = state_of(repo)
    scratch.mkdir()
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([P8, "prove", "-q"], cwd=repo.path, env=env) as child:
        while not started.exists():
            assert child.poll() is None
            time.sleep(0.02)
        getattr(child, end)()
    assert state_of(repo) == before
    assert end == "kill" or not list(scratch.iterdir())


def test_a_cache_that_nobody_ignored_is_no_test(repo):
    publish(repo, {"cart.py": BUGGY, "tests/test_cart.py": suite(EMPTY)})
    repo.write({"cart.py": FIXED, "tests/__pycache__/test_cart.pyc": ""})
    assert answer(repo) == (1, "prove/no-test")


def test_a_sandboxed_gate_runs_in_its_sandbox(repo, tmp_path):
    if not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    outside = tmp_path / "escaped"
    gate = {"run": f'touch "{outside}"; {PYTHON} -S -m unittest', "sandbox": True}
    publish(repo, gate=gate).write(PROVING)
    assert answer(repo) == (0, "prove/proven")
    repo.write(EITHER_WAY)
    assert answer(repo) == (1, "prove/not-proven")
    assert not outside.exists()
