import os
import sys

import jsonschema
import pytest

from p8git.core import schemas
from p8git.core.findings import Verdict
from p8git.judge.catalogue import VOCABULARY
from p8git.surfaces.output import text
from p8git.surfaces.output.console import guarded
from tests.scratch import PROJECT, fake_token

RULE = VOCABULARY.rules["law/changed"]


def test_a_finding_reads_like_a_compilers(repo):
    repo.stage({"app.py": f'x = 1\nTOKEN = "{fake_token()}"\n'})
    heading, place, line, fix, _, summary = repo.p8("check", "--staged").out.splitlines()
    assert heading.startswith("error[secrets/github-token]: ")
    assert (place, line[:14], fix[:10]) == ("  --> app.py:2", ' 2 | TOKEN = "', "   = fix: ")
    assert fake_token()[8:] not in line
    assert summary.startswith("p8: blocked, 1 error (staged changes; law: built-in defaults")


def test_users_text_cannot_act_on_a_terminal_or_a_log():
    hostile = "a\x1b[2J\r\n::error::b\u202e ##[error]"
    shown = text.render(Verdict([RULE.finding(hostile, path=hostile, excerpt=hostile)], []))
    assert shown.count(r"a\x1b[2J\r\n::error::b\u202e ## [error]") == 3


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_needs_a_terminal_and_no_objection(monkeypatch, terminal, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[" in text.render(Verdict([], []), text.wants_colour())) == coloured


def test_chinese_names_print_under_any_locale(repo):
    repo.stage({"密钥.py": fake_token()})
    assert "密钥.py:1" in repo.spawn("check", env={"PYTHONIOENCODING": "ascii"}).out


@pytest.mark.skipif(os.name == "nt", reason="needs a name that Windows refuses")
def test_a_secret_in_a_file_name_is_not_printed(repo):
    repo.stage({f"{fake_token(1)}.txt": fake_token(), f"{fake_token(2)}.bin": b"\1\2\3\4\0"})
    shown = repo.check("--staged").text + repo.p8("check").text
    assert "secrets/github-token" in shown
    assert not any(fake_token(seed)[8:] in shown for seed in range(3))


@pytest.mark.parametrize(
    "args", [["--staged"], ["--all"], ["--base", "main"], ["--base", "nowhere"]]
)
def test_json_meets_its_published_schema(governed, args):
    governed.commit("wip", {"AGENTS.md": "Be kind.\n"})
    governed.stage({"app.py": fake_token(), "logo.png": b"\x89PNG\0\0"})
    validator = jsonschema.Draft202012Validator(governed.p8("schema", "verdict").json)
    assert list(validator.iter_errors(governed.check(*args).json)) == []


@pytest.mark.parametrize("name", schemas.names())
def test_each_schema_is_a_valid_one(name):
    assert jsonschema.Draft202012Validator.check_schema(schemas.load(name)) is None


def test_an_unforeseen_error_is_status_2_without_a_traceback_or_a_secret(capsys):
    assert guarded(lambda: int(fake_token())) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert fake_token() not in line


def test_explain_gives_the_reason_and_the_fix(repo):
    shown = " ".join(repo.p8("explain", "law/changed").out.split())
    assert (RULE.why in shown, RULE.fix in shown) == (True, True)
    assert "Did you mean 'law/changed'" in repo.p8("explain", "law/change").err
    assert all(line.startswith("law/") for line in repo.p8("explain", "law").out.splitlines())


def test_the_rules_page_is_current(repo):
    """If not: p8 explain --markdown > docs/rules.md"""
    assert (PROJECT / "docs/rules.md").read_text("utf-8") == repo.p8("explain", "--markdown").out
