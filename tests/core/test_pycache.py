"""What is kept beside the bytecode saves time, and changes no result."""

import re
import shutil
import sys

import pytest

from p8git.checks.secrets.cues import CUES
from p8git.checks.secrets.families import FAMILIES
from p8git.core import pycache, regexes
from p8git.core.pycache import Store
from tests.scratch import PROJECT, fake_token


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(pycache, "FOLDER", str(tmp_path))


def saved(**values):
    store = Store("test")
    for key, value in values.items():
        store.put(key, value)
    store.save()
    return store.path


def test_a_store_keeps_what_each_run_added():
    saved(one=[1, 2], two="2")
    saved(two="II", three=(3,))
    assert list(map(Store("test").get, ("one", "two", "three", "four"))) == [
        [1, 2],
        "II",
        (3,),
        None,
    ]


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:20], lambda d: d[:-1], lambda d: d[:-2] + b"xx"]
)
def test_a_damaged_store_gives_nothing_and_mends_itself(damage):
    path = saved(key="a value")
    with open(path, "r+b") as file:
        data = damage(file.read())
        file.seek(0), file.truncate(), file.write(data)
    assert Store("test").get("key") is None
    saved(key="again")
    assert Store("test").get("key") == "again"


def test_a_store_of_another_python_gives_nothing(monkeypatch):
    saved(key="a value")
    monkeypatch.setattr(pycache, "_PYTHON", ("another", 0))
    assert Store("test").get("key") is None


def test_a_kept_pattern_is_the_one_that_re_compiles(monkeypatch):
    cases = [(text, 0) for text in {cue.follow for cue in CUES}]
    cases += [(family.body, re.ASCII) for family in FAMILIES[:40]]
    cases += [(r"(?P<a>é+) (b)? (?P<c>\1) # why", re.VERBOSE | re.I), ("(?ms)^a.*+$", 0)]
    expected = [re.compile(*case) for case in cases]
    monkeypatch.setattr(regexes, "_STORE", Store("test"))
    fresh = [regexes.compiled.__wrapped__(*case) for case in cases]
    regexes._STORE.save()
    monkeypatch.setattr(regexes, "_STORE", Store("test"))
    with monkeypatch.context() as no_compiler:
        no_compiler.setattr(regexes, "_engine_arguments", None)
        no_compiler.setattr(re, "compile", None)
        kept = [regexes.compiled.__wrapped__(*case) for case in cases]
    assert fresh == kept == expected
    assert [pattern.groupindex for pattern in kept] == [p.groupindex for p in expected]


def test_a_python_without_that_compiler_still_gets_its_pattern(monkeypatch):
    monkeypatch.delitem(sys.modules, "re._parser")
    assert regexes.compiled.__wrapped__("not kept (yet)") == re.compile("not kept (yet)")


def test_a_hook_runs_an_edited_module_and_keeps_no_users_text(governed, tmp_path):
    package = tmp_path / "site" / "p8git"
    shutil.copytree(PROJECT / "p8git", package, ignore=shutil.ignore_patterns("*.store"))
    governed.stage({"app.py": f"TOKEN = '{fake_token()}'\n"})
    governed.write({"message": "Add `zanzibar_quux` to app.py\n"})

    def hook(*args):
        env = {"PYTHONPATH": str(package.parent), "PYTHONDONTWRITEBYTECODE": ""}
        return governed.spawn("hook", *args, env=env)

    first = hook("pre-commit")
    hook("commit-msg", "message")
    kept = b"".join(path.read_bytes() for path in package.rglob("*.store"))
    assert b"p8git.judge" in kept
    assert fake_token().encode() not in kept and b"zanzibar" not in kept
    assert (first.code, hook("pre-commit")) == (1, first)

    text = package / "surfaces/output/text.py"
    text.write_text(text.read_text("utf-8").replace('"blocked" if', '"stopped!" if'), "utf-8")
    assert "p8: stopped!" in hook("pre-commit").out
