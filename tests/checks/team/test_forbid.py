import pytest

NO_PRINT = {"forbid": {"code": "print($$$A)", "language": "python"}}


def places(repo, *args):
    return [(f["path"], f["line"]) for f in repo.check("--only", "team", *args).findings("team/")]


def test_a_finding_has_the_why_the_fix_the_source_and_the_place(under):
    rule = NO_PRINT | {"why": "Libraries log.", "fix": "Use the logger.", "from": "AGENTS.md#logs"}
    repo = under({"no-print": rule})
    repo.stage({"a.py": "import os\nprint(os.name)\n"})
    result = repo.check()
    assert result.code == 1
    assert result.findings("team/") == [
        {
            "rule": "team/no-print",
            "severity": "error",
            "message": "Libraries log. (from AGENTS.md#logs)",
            "fix": "Use the logger.",
            "path": "a.py",
            "line": 2,
            "commit": None,
            "excerpt": "print(os.name)",
        }
    ]


def test_the_last_matching_pattern_of_paths_wins(under):
    paths = ["src/", "!src/cli/", "src/cli/core.py", "*.txt", "!docs/"]
    repo = under({"it": {"paths": paths, "forbid": {"change": "add"}}})
    names = ["src/a.py", "src/cli/b.py", "src/cli/core.py", "x/src/c.py", "docs/d.txt", "e.py"]
    repo.stage({name: name for name in names})
    assert {path for path, _ in places(repo)} == {"src/a.py", "src/cli/core.py", "x/src/c.py"}


def test_a_rename_deletes_one_path_and_a_change_of_mode_edits_nothing(under):
    rule = {"paths": "db/", "forbid": {"change": ["edit", "delete"]}}
    repo = under({"it": rule}, {"db/1.sql": "one\n", "db/2.sql": "two\n"})
    repo.git("mv", "db/1.sql", "db/3.sql")
    repo.git("update-index", "--chmod=+x", "db/2.sql")
    assert places(repo, "--staged") == [("db/1.sql", None)]


def test_a_file_that_the_branch_added_can_still_be_edited_in_a_later_commit(under):
    repo = under({"it": {"paths": "db/", "forbid": {"change": "edit"}}}, {"db/1.sql": "one\n"})
    repo.commit(files={"db/2.sql": "two\n"})
    repo.stage({"db/1.sql": "uno\n", "db/2.sql": "dos\n"})
    assert places(repo, "--staged") == places(repo) == [("db/1.sql", None)]


def test_a_removed_line_counts_unless_it_is_put_back(under):
    files = {"a.py": "@auth\ndef a(): ...\n", "b.py": "@auth\ndef b(): ...\n", "c.py": "@auth\n"}
    repo = under({"it": {"forbid": {"removed": "@auth"}}}, files)
    repo.stage({"a.py": "def a(): ...\n", "b.py": "class B:\n    @auth\n    def b(): ...\n"})
    repo.stage({"c.py": None})
    assert places(repo) == [("a.py", 1), ("c.py", 1)]


@pytest.mark.parametrize(
    ("name", "path", "text"),
    [
        ("app.db", "app/web/a.py", "import app.db.models as m"),
        ("app.db", "app/web/a.py", "from app import cache, db"),
        ("app.db", "app/web/a.py", "from ..db import models"),
        ("app.db", "src/app/web/a.py", "from .. import db"),
        ("app.db", "app/web/a.py", "m = importlib.import_module('app.db')"),
        ("app.*.internal", "a.py", "from app.web.internal import x"),
        ("lodash", "a.js", "const get = require('lodash/get')"),
        ("lodash", "a.ts", "import _ = require('lodash')"),
        ("lodash", "a.tsx", "export * from 'lodash'"),
        ("fs", "a.mjs", "await import('node:fs/promises')"),
        ("src/db", "src/web/a.ts", "import { q } from '../db/index.js'"),
        ("net/http", "a.go", 'package a\nimport (_ "net/http/pprof")'),
        ("std::fs", "src/a.rs", "use std::{io, fs::File};"),
        ("std::fs", "src/a.rs", 'fn a() { std::fs::read("a"); }'),
        ("crate::db", "src/web/mod.rs", "use super::db::Pool;"),
        ("java.sql", "A.java", "import java.sql.*;"),
    ],
)
def test_an_import_is_found_however_it_is_spelled(under, name, path, text):
    repo = under({"it": {"forbid": {"import": name}}})
    other = f"# {name}\nimport app.dbx\nx = '{name}'\n"
    repo.stage({path: f"{text}\n", "other.py": other})
    assert places(repo) == [(path, text.count("\n") + 1)]


@pytest.mark.parametrize(
    ("name", "path", "text"),
    [
        ("java.util.Date", "A.java", "import java.util.*;\nclass A { USED a; }\n"),
        ("os.path", "a.py", "from os import *\nUSED\n"),
        ("std::fs", "src/a.rs", "use std::*;\nfn a() { USED; }\n"),
    ],
)
def test_a_star_imports_what_the_file_then_uses(under, name, path, text):
    repo = under({"it": {"forbid": {"import": name}}})
    repo.stage({path: text})
    assert places(repo) == []
    repo.stage({path: text.replace("USED", name.replace("::", ".").rpartition(".")[2])})
    assert places(repo) == [(path, 1)]


@pytest.mark.parametrize(
    ("path", "before", "bumped", "added"),
    [
        (
            "pyproject.toml",
            '[project]\ndependencies = ["Py_Yaml>=5"]\n',
            '[project]\ndependencies = []\n[dependency-groups]\ndev = ["py-yaml>=6"]\n',
            '[project]\ndependencies = ["Py_Yaml>=5", "left-pad"]\n',
        ),
        ("requirements.txt", "a==1\n", "# left-pad\na==2\n", "a==1\nleft_pad[x]>=1\n"),
        (
            "web/package.json",
            '{"dependencies": {"a": "1"}}',
            '{"devDependencies": {"a": "2"}, "scripts": {"left-pad": "x"}}',
            '{"dependencies": {"a": "1", "left-pad": "1"}}',
        ),
        (
            "go.mod",
            "require x.io/a v1.0.0\n",
            "require x.io/a/v2 v2.0.0\n",
            "require x.io/a v1.0.0\nrequire x.io/left-pad v1.0.0\n",
        ),
        ("Gemfile", "gem 'a'\n", "gem 'a', '~> 2'\n", "gem 'a'\ngem 'left-pad'\n"),
    ],
)
def test_a_new_dependency_counts_and_a_bump_or_a_move_does_not(under, path, before, bumped, added):
    rules = {"any": {"forbid": {"dependency": "*"}}, "pad": {"forbid": {"dependency": "*left-*"}}}
    repo = under(rules | {"other": {"forbid": {"dependency": "left"}}}, {path: before})
    repo.stage({path: bumped})
    assert places(repo) == []
    repo.stage({path: added})
    assert repo.check().rules("team/") == ["team/any", "team/pad"]


def test_a_manifest_that_does_not_parse_is_listed_as_skipped(under):
    repo = under({"it": {"forbid": {"dependency": "*"}}})
    repo.stage({"package.json": '{"dependencies": '})
    [skipped] = repo.check("--only", "team").json["skipped"]
    assert skipped["path"] == "package.json"


@pytest.mark.parametrize("limit", [{"lines": 3}, {"bytes": 6}])
def test_a_file_over_the_limit_counts_only_if_it_has_grown(under, limit):
    files = {"grows": "a\n" * 5, "shrinks": "b\n" * 9, "moves": "c\n" * 7}
    repo = under({"it": {"paths": "!.p8.yaml", "forbid": limit}}, files)
    repo.stage({"grows": "a\n" * 6, "shrinks": "b\n" * 8, "moves": None, "moved": "c\n" * 7})
    repo.stage({"at-the-limit": "d\n" * 3, "new": "e\n" * 4})
    assert places(repo) == [("grows", None), ("new", None)]


def test_a_large_change_is_one_finding(under):
    rule = {"paths": "!*.lock", "forbid": {"diff_lines": 4}}
    repo = under({"it": rule}, {"a": "1\n2\n", "old": "x\n" * 50})
    repo.stage({"a": "1\n3\n", "b": "4\n5\n", "old": None, "new": "x\n" * 50, "c.lock": "y\n" * 9})
    assert places(repo) == []
    repo.stage({"c": "6\n"})
    assert places(repo) == [(None, None)]


def test_the_laws_own_files_may_spell_what_is_forbidden(under):
    repo = under({"it": {"forbid": {"text": "FIXME"}}})
    law = repo.read(".p8.yaml") + "# FIXME\n"
    repo.stage({".p8.yaml": law, "AGENTS.md": "No FIXME.\n", "a.md": "FIXME\n"})
    assert places(repo) == [("a.md", 1)]


def test_all_shows_the_old_matches_and_the_files_that_nothing_excuses(under):
    rules = {
        "print": NO_PRINT,
        "header": {"paths": "*.py", "forbid": {"change": "add"}, "unless": {"contains": "SPDX"}},
        "final": {"forbid": {"change": ["add", "edit"]}},
    }
    repo = under(rules, {"a.py": "# SPDX\nprint(1)\n", "b.py": "pass\n"})
    assert places(repo) == []
    assert places(repo, "--all") == [("a.py", 2), ("b.py", None)]


@pytest.mark.parametrize(
    ("language", "pattern", "path", "text"),
    [
        ("go", "fmt.Println($$$A)", "a.go", "package a\nfunc a() { fmt.Println(1) }"),
        ("rust", "$X.unwrap()", "a.rs", 'fn a() {\n    println!("{}", b().unwrap()); }'),
        ("rust", "$X.unwrap()", "a.rs", "fn a() { m::n! {\n let c = b().unwrap(); } }"),
        ("python", "@skip($$$A)", "a.py", "\n@skip(1)\ndef f(): pass"),
        ("c", "strcpy($A, $B)", "a.c", "void f() {\n strcpy(a, b); }"),
        ("python", "run($$$A, shell=True, $$$B)", "a.py", "\nrun(x, shell=True)"),
        ("python", "print($$$A)", "a.py", "def broken(:\nprint(1)\nclass ("),
        ("typescript", "console.log($$$A)", "a.tsx", "\nconst a = <p>{console.log(1)}</p>"),
    ],
)
def test_a_plain_pattern_finds_what_it_means(under, language, pattern, path, text):
    repo = under({"it": {"forbid": {"code": pattern, "language": language}}})
    repo.stage({path: text, "notes.txt": text})
    assert places(repo) == [(path, 2)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_with_a_mark_and_crlf_reads_as_a_plain_one(under, encoding):
    repo = under({"code": NO_PRINT, "text": {"forbid": {"text": r"^print\(.*\)$"}}})
    repo.stage({"a.py": "print('é')\r\nx = 1\r\nprint(2)\r\n".encode(encoding)})
    assert places(repo) == [("a.py", 1), ("a.py", 3)] * 2


def test_a_file_that_is_too_large_is_listed_as_skipped(under):
    repo = under({"it": NO_PRINT})
    repo.stage({"a.py": "print(1)\n" + "#" * (2 << 20)})
    assert repo.check("--only", "team").json["skipped"] == [
        {"path": "a.py", "reason": "over the limit of 2 MB for team rules"}
    ]


def test_a_slow_pattern_times_out_and_is_named(under):
    repo = under({"slow": {"forbid": {"text": "^(a|aa)+$"}}})
    repo.stage({"a.txt": "a" * 80 + "b\n"})
    result = repo.check("--only", "team")
    assert result.code == 2
    assert "team/slow in .p8.yaml timed out" in result.json["error"]
