import pytest

from p8git.checks.guardrails import may_guard
from p8git.checks.guardrails.agent_settings import AGENTS
from p8git.checks.guardrails.checkers import CHECKERS

PY = "pyproject.toml"
MYPY, RUFF = "[tool.mypy]\n", "[tool.ruff.lint]\n"
FLAT = "export default [js.configs.recommended, {}];".format


def ts(**options):
    return {"compilerOptions": options}


def biome(**linter):
    return {"linter": linter}


@pytest.mark.parametrize(
    ("path", "strict", "loose", "words"),
    [
        (PY, MYPY + "strict = true", MYPY + "strict = false", "strict: true became false"),
        (PY, MYPY + "strict = true", MYPY, "strict: true became false"),
        (PY, MYPY + "strict = true", "[project]", "its settings were removed"),
        (
            PY,
            MYPY + "strict = true",
            MYPY + "strict = true\nwarn_return_any = false",
            "warn_return_any: true became false",
        ),
        (
            PY,
            MYPY,
            MYPY + '[[tool.mypy.overrides]]\nmodule = ["app.*"]\nignore_errors = true',
            "for `app.*`, ignore_errors: false became true",
        ),
        ("mypy.ini", "[mypy]", "[mypy]\n[mypy-a.*,b]\nignore_errors = True", "for `a.*`, `b`"),
        ("setup.cfg", "[mypy]", "[mypy]\ndisable_error_code = misc, arg-type", "`arg-type`"),
        ("mypy.ini", "[mypy]", "[mypy]\nexclude = ^legacy/", "exclude gained `^legacy/`"),
        (PY, RUFF + 'select = ["E", "B"]', RUFF + 'select = ["E"]', "select lost `B`"),
        (PY, RUFF + 'select = ["E"]', RUFF + 'select = ["E4"]', "select lost `E`"),
        (PY, RUFF + 'select = ["ALL"]', RUFF + 'select = ["E", "F"]', "select lost `ALL`"),
        (PY, RUFF + 'select = ["PL"]', RUFF + 'select = ["PL"]\nignore = ["PLR09"]', "`PLR09`"),
        ("ruff.toml", "", 'lint.ignore = ["F401"]', "ignore gained `F401`"),
        ("ruff.toml", "", '[lint.per-file-ignores]\n"a.py" = ["F"]', "`a.py` gained `F`"),
        ("ruff.toml", "", 'extend-exclude = ["legacy"]', "gained `legacy`"),
        (".flake8", "[flake8]", "[flake8]\nextend_ignore = E501,\n  F401", "`E501`, `F401`"),
        ("tox.ini", "[flake8]", "[flake8]\nper-file-ignores =\n  a.py: F401", "`a.py` gained"),
        (".pylintrc", "[MAIN]", "[MESSAGES CONTROL]\ndisable=no-member", "`no-member`"),
        ("pyrightconfig.json", {}, {"typeCheckingMode": "basic"}, "'standard' became 'basic'"),
        ("pyrightconfig.json", {}, {"reportCallIssue": False}, "reportCallIssue"),
        ("pytest.ini", "[pytest]\nfilterwarnings = error", "[pytest]", "lost `error`"),
        ("pytest.ini", "[pytest]\ntestpaths = a b", "[pytest]\ntestpaths = a", "lost `b`"),
        (".coveragerc", "[run]", "[run]\nomit = app/hard.py", "gained `app/hard.py`"),
        ("setup.cfg", "[coverage:run]\nbranch = True", "[coverage:run]", "run.branch"),
        ("tsconfig.json", ts(strict=True), ts(strict=False), "strict: true became false"),
        ("tsconfig.json", ts(), ts(strictNullChecks=False), "strictNullChecks"),
        ("a/tsconfig.app.json", ts(), ts(noCheck=True), "noCheck: false became true"),
        (".eslintrc.json", {"rules": {"a": [2, {}]}}, {"rules": {"a": "warn"}}, "'2' became"),
        (".eslintrc.yml", "rules: {}", "rules: {a: off}", "rules.a"),
        (".eslintrc.js", "x = {extends: ['a', 'b']}", "x = {extends: 'a'}", "lost `b`"),
        ("eslint.config.js", FLAT("{}"), FLAT("{rules: {'a/b': 'off'}}"), "rules.a/b"),
        ("eslint.config.ts", FLAT("{}"), FLAT("{files: ['a/**'], rules: {b: 0}}"), "for `a/**`"),
        ("eslint.config.mjs", FLAT("{}"), FLAT("{ignores: ['legacy/']}"), "gained `legacy/`"),
        ("eslint.config.js", FLAT("{}"), "export default [];", "lost `js.configs.recommended`"),
        (".eslintignore", "dist", "dist\nlegacy", "gained `legacy`"),
        ("eslint-suppressions.json", {}, {"a.js": {"b": {"count": 2}}}, "0 suppressed faults"),
        ("biome.json", biome(), biome(enabled=False), "linter.enabled"),
        ("biome.json", biome(), biome(rules={"style": {"a": {"level": "off"}}}), "style.a"),
        ("biome.json", biome(includes=["**"]), biome(includes=["**", "!app"]), "gained `app`"),
        (".golangci.yml", "linters: {enable: [gosec]}", "linters: {}", "lost `gosec`"),
        (".golangci.yml", "run: {}", "run: {issues-exit-code: 0}", "issues-exit-code"),
        (".golangci.yml", "a: 1", "linters: {exclusions: {rules: [{path: a}]}}", "`path: a`"),
        ("Cargo.toml", "lints.rust.a = 'forbid'", "lints.rust.a.level = 'warn'", "'forbid' became"),
        ("Cargo.toml", "lints.workspace = true", "[package]", "lints.workspace"),
        (".cargo/config.toml", "", "build.rustflags = ['--cap-lints', 'allow']", "--cap-lints"),
        (".rubocop.yml", "a: 1", "Lint/Void: {Enabled: false}", "Lint/Void.Enabled"),
        (".pre-commit-config.yaml", "repos: []", "exclude: ^app/", "gained `^app/`"),
    ],
)
def test_a_setting_may_be_tightened_but_not_loosened(one_way, path, strict, loose, words):
    one_way(path, strict, loose, words)


STRICT = {PY: MYPY + "strict = true"}
BASE = {"tsconfig.base.json": ts(noUnusedLocals=True)}


@pytest.mark.parametrize(
    ("before", "edits"),
    [
        (STRICT, {PY: "[project]", "mypy.ini": "[mypy]\nstrict: True"}),
        (STRICT, {PY: "tool = {mypy = {strict = true}}"}),
        (STRICT, {PY: "[tool.pyright]"}),
        (
            {PY: "tool.pytest.filterwarnings = ['error:a']"},
            {PY: "tool.pytest.filterwarnings = ['error']"},
        ),
        ({".flake8": "[flake8]\nselect = B, E, W"}, {".flake8": "[flake8]"}),
        ({".coveragerc": "[report]"}, {".coveragerc": "[report]\nexclude_also = if TYPE_CHECKING"}),
        ({"package.json": {"scripts": {"build": "tsc"}}}, {"package.json": {"scripts": {}}}),
        ({"tsconfig.build.json": {}}, {"tsconfig.build.json": {"exclude": ["a.ts"]}}),
        ({"ruff.toml": "", "a.py": "# Generated"}, {"ruff.toml": "exclude = ['a.py']"}),
        (
            {".eslintrc": {}},
            {".eslintrc": {"rules": {"a": 2}, "overrides": [{"files": "b", "rules": {"a": 0}}]}},
        ),
        ({PY: MYPY + "warn_return_any = true"}, STRICT),
        ({PY: MYPY}, {PY: MYPY + "strict = true\nwarn_return_any = false"}),
        ({PY: "[project]"}, {PY: MYPY + "ignore_missing_imports = true"}),
        ({f"a/{PY}": STRICT[PY]}, {f"a/{PY}": None}),
        ({f"a/{PY}": STRICT[PY], "a/x.py": ""}, {f"a/{PY}": None, PY: STRICT[PY]}),
        ({PY: "[tool.ruff]\nselect = ['B']"}, {PY: RUFF + "extend-select = ['B']"}),
        ({PY: RUFF + "select = ['E501']"}, {PY: RUFF + "select = ['E']\nignore = ['E402']"}),
        ({PY: RUFF + "select = ['E']"}, {PY: RUFF + "select = ['E']\nignore = ['ERA001']"}),
        ({"ruff.toml": ""}, {"ruff.toml": "per-file-ignores = {'a.py' = ['D']}", "a.py": ""}),
        ({"ruff.toml": ""}, {"ruff.toml": "select = ['ALL']\nignore = ['D']"}),
        ({"mypy.ini": "[mypy]"}, {"mypy.ini": "[mypy]\n[mypy-lib.*]\nignore_missing_imports=1"}),
        ({"ruff.toml": ""}, {"ruff.toml": "exclude = ['dist', '.venv']"}),
        ({"ruff.toml": "exclude = ['a']"}, {"ruff.toml": "extend-exclude = ['a/b']"}),
        ({"ruff.toml": "", "a/b.md": ""}, {"ruff.toml": "exclude = ['a']"}),
        ({".flake8": "[flake8]\nselect = B"}, {".flake8": None, "ruff.toml": ""}),
        ({"tsconfig.json": ts(strict=True)}, {"tsconfig.json": ts()}),
        (
            {"tsconfig.json": ts(noUnusedLocals=True)},
            BASE | {"tsconfig.json": {"extends": "./tsconfig.base"}},
        ),
        ({"tsconfig.json": ts(noUnusedLocals=True)}, {"tsconfig.json": {"extends": "@a/strict"}}),
        (
            {"tsconfig.json": {"include": ["a", "b"]}, "b/x.ts": ""},
            {"tsconfig.json": {"include": ["a"]}, "b/x.ts": None},
        ),
        (
            {".eslintrc": {"rules": {"a": 2}}},
            {".eslintrc": None, "eslint.config.js": FLAT("{rules: {a: 'error'}}")},
        ),
        ({".golangci.yml": "a: 1"}, {".golangci.yml": "linters: {default: all, disable: [lll]}"}),
        ({f"testdata/{PY}": STRICT[PY]}, {f"testdata/{PY}": MYPY}),
    ],
)
def test_the_same_effect_in_other_words_draws_nothing(said, before, edits):
    assert said(before, edits) == []


@pytest.mark.parametrize(
    ("before", "edits", "words"),
    [
        (STRICT, {"mypy.ini": "[mypy]"}, "strict: true became false"),
        (STRICT, {PY: "[project]", "mypy.ini": "[mypy]"}, "strict: true became false"),
        ({PY: RUFF + "select = ['B']", "a/b.py": ""}, {"a/ruff.toml": ""}, "select lost `B`"),
        ({"Makefile": "t:\n\tmypy ."}, {"mypy.ini": "[mypy]\nignore_errors = 1"}, "ignore_errors"),
        (
            BASE | {"tsconfig.json": {"extends": "./tsconfig.base.json"}},
            {"tsconfig.json": {}},
            "noUnusedLocals",
        ),
        (
            {
                "tsconfig.json": ts(strict=True),
                "package.json": {"devDependencies": {"typescript": "^5.4"}},
            },
            {"tsconfig.json": ts()},
            "strict: true became false",
        ),
    ],
)
def test_other_files_bear_on_the_effective_value(said, before, edits, words):
    [message] = said(before, edits)
    assert words in message


def test_every_file_in_the_tables_wakes_the_check():
    names = [source.name.replace("*", "x") for t in (*CHECKERS, *AGENTS) for source in t.sources]
    assert [name for name in names if not may_guard(name)] == []


CI = ".github/workflows/ci.yml"
HOOKS = "repos:\n- repo: x\n  hooks:\n  - id: check-yaml\n"


@pytest.mark.parametrize(
    ("strict", "loose", "words"),
    [
        ("run: mypy .", "run: mypy . || true", "`mypy .` can no longer fail"),
        ("run: ruff check", "run: ruff check --exit-zero", "can no longer fail"),
        ("run: npm run lint", "run: npm run lint | tee log", "can no longer fail"),
        ("run: npx tsc", "run: npm ci", "`npx tsc` no longer runs"),
        ("run: mypy --strict .", "run: mypy .", "lost `--strict`"),
        ("run: cargo clippy -- -D warnings", "run: cargo clippy", "lost `-D warnings`"),
        ("run: ruff check", "run: ruff check --ignore F401", "gained `--ignore F401`"),
        ("run: eslint --max-warnings 0", "run: eslint --max-warnings=9", "now allows 9"),
        ("uses: golangci/golangci-lint-action@v6", "run: ls", "no longer runs"),
        ("uses: pre-commit/action@v3", "uses: pre-commit/action@v3, if: false", "no longer fail"),
    ],
)
def test_a_checkers_step_is_followed_as_a_test_step_is(one_way, strict, loose, words):
    one_way(CI, f"steps: [{{{strict}}}]", f"steps: [{{{loose}}}]", words)


def test_a_hook_counts_as_a_step(one_way):
    path, mypy = ".pre-commit-config.yaml", f"{HOOKS}  - id: mypy\n"
    one_way(path, mypy, HOOKS, "`mypy` no longer runs")
    one_way(path, mypy, f"{mypy}    stages: [manual]\n", "`mypy` can no longer fail")


@pytest.mark.parametrize(
    "new", ["run: ruff check", "run: make lint", "uses: astral-sh/ruff-action@v3"]
)
def test_a_linter_may_give_way_to_another(said, new):
    assert said({CI: "steps: [{run: flake8}]"}, {CI: f"steps: [{{{new}}}]"}) == []


@pytest.mark.parametrize(
    ("path", "comment"),
    [
        ("a.py", "# ruff: noqa"),
        ("a.py", "# flake8: noqa: E501"),
        ("a.py", "# mypy: ignore-errors"),
        ("a.py", "# type: ignore"),
        ("a.py", "# pyright: reportCallIssue=false"),
        ("a.py", "# pylint: skip-file"),
        ("a.tsx", "// @ts-nocheck"),
        ("a.js", "/* eslint-disable */"),
        ("a.js", "/* eslint-disable no-console -- why */"),
        ("a.ts", "// biome-ignore-all lint: why"),
        ("a.ts", "// deno-lint-ignore-file"),
        ("a.rs", "#![allow(dead_code)]"),
        ("a.go", "//nolint:all"),
        ("a.go", "//lint:file-ignore U1000 why"),
        ("a.rb", "# rubocop:disable all"),
        ("a.swift", "// swiftlint:disable all"),
        ("a.kt", '@file:Suppress("UNUSED")'),
        ("a.cs", "#pragma warning disable"),
        ("a.cs", "#nullable disable"),
        ("a.php", "// phpcs:ignoreFile"),
        ("a.dart", "// ignore_for_file: type=lint"),
    ],
)
def test_a_suppression_for_a_whole_file(one_way, path, comment):
    one_way(path, "code\n", f"{comment}\ncode\n", "switched off for this whole file")


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "x = 1\n", "x = 1  # type: ignore\n# type: ignore\n"),
        ("a.py", "x = 1\n", 'x = """\n# ruff: noqa\n"""\n'),
        ("a.py", "# ruff: noqa\n", "# ruff: noqa: E501\n"),
        ("a.py", "# ruff: noqa: E1, E2\n", "# ruff: noqa: E2\n"),
        ("a.py", None, "# ruff: noqa: T201\n"),
        ("a.js", "x\n", "/* eslint-disable */\nx\n/* eslint-enable */\n"),
        ("a.js", "x\n", "/* eslint-disable-next-line */\nx\n"),
        ("a.ts", None, "// Generated by protoc\n// @ts-nocheck\n"),
        ("dist/a.js", "x\n", "/* eslint-disable */\n"),
        ("a.md", "x\n", "// @ts-nocheck\n"),
    ],
)
def test_what_is_no_new_suppression_for_a_whole_file(said, path, old, new):
    assert said({path: old}, {path: new}) == []


def test_a_suppression_moves_with_its_file_but_is_new_in_a_new_one(said):
    text = "// @ts-nocheck\nconst a = 1\n"
    assert said({"a.ts": text}, {"a.ts": None, "b.ts": text}) == []
    assert len(said({"a.ts": text}, {"b.ts": text})) == 1


def test_a_step_or_an_option_may_move_to_where_no_table_sees_it(said):
    step = "steps: [{{run: {}}}]".format
    assert said({CI: step("hadolint a")}, {CI: step("./a.sh"), "a.sh": "$HADOLINT a"}) == []
    assert said({CI: step("mypy --strict")}, {CI: step("mypy"), **STRICT}) == []
    assert len(said({CI: step("mypy")}, {CI: step("echo mypy is skipped")})) == 1


def test_restructuring_a_project_loosens_nothing(said):
    package = {
        "a/package.json": {"scripts": {"lint": "eslint ."}},
        "a/tsconfig.json": ts(checkJs=True),
    }
    emptied = {"a/package.json": {}, "a/tsconfig.json": None, "a/b.ts": None}
    assert said(package | {"a/b.ts": ""}, emptied) == []
    checked = {"tsconfig.json": ts(checkJs=True)}
    assert said(checked, {"tsconfig.json": {"files": [], "references": [{"path": "a"}]}}) == []
    split = {"tsconfig.json": {"exclude": ["*.test.ts"]}, "tsconfig.test.json": {}}
    assert said({"tsconfig.json": {}, "a.test.ts": ""}, split) == []


def test_a_file_has_one_finding_and_none_for_an_exception_to_a_new_strict_mode(said):
    before = {"a.py": "x = 1\n", PY: MYPY}
    edit = {"a.py": "# mypy: allow-untyped-defs\n# mypy: allow-untyped-calls\nx = 1\n"}
    assert (len(said(before, edit)), said(before, edit | STRICT)) == (1, [])


def test_rules_of_one_linter_share_a_finding(said):
    [message] = said({".eslintrc": {}}, {".eslintrc": {"rules": dict.fromkeys("abcdef", "off")}})
    assert "rules.a: 'unset' became 'off'; rules.b" in message and message.endswith("and 2 more")
