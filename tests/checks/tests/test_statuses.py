"""A step that runs tests must fail when they do. Real bash and make say whether it does."""

import json
import subprocess

import pytest

CI = ".github/workflows/ci.yml"


def workflow(script, **settings):
    return {CI: json.dumps({"jobs": {"a": {"steps": [{"run": script, **settings}]}}})}


def passes_although_tests_fail(folder, *command):
    """With a `pytest` that ends in 1 (tests failed) or in 5 (there are none)."""
    statuses = []
    for status in (1, 5):
        (folder / "pytest").write_text(f"#!/bin/sh\nexit {status}\n")
        (folder / "pytest").chmod(0o755)
        env = {"PATH": f"{folder}:/usr/bin:/bin"}
        statuses.append(subprocess.run(command, cwd=folder, env=env, capture_output=True))
    return any(not ended.returncode for ended in statuses)


SCRIPTS = [
    "pytest | tee out.txt",
    "pytest 2>&1 | tail -20",
    "pytest |& tee out.txt",
    "cd . && pytest 2>&1 | grep -v x | tee out.txt",
    "set -o pipefail\npytest | tee out.txt",
    "set -euo pipefail; pytest | tee out.txt",
    "set +o pipefail\npytest | tee out.txt",
    "pytest | tee out.txt\nset -o pipefail",
    "pytest | tee out.txt; exit ${PIPESTATUS[0]}",
    "pytest | tee out.txt\necho ${PIPESTATUS[0]}",
    "pytest > out.txt",
    "pytest || [ $? -eq 5 ]",
    "pytest || [[ $? == 5 ]]",
    "pytest || test $? -le 1",
    "pytest || { rc=$?; [ $rc -eq 5 ] || exit $rc; }",
    "pytest || rc=$?\nexit $rc",
    "pytest || rc=$?\necho $rc",
    'pytest || rc=$?\nif [ "$rc" -eq 5 ]; then exit 0; fi\nexit $rc',
    "pytest || failed=1\necho done\ntest -z $failed",
    "pytest || exit 1",
    "pytest || exit",
    "pytest || { cat /dev/null; exit 1; }",
    "pytest || (echo failed; false)",
    "pytest || cat /dev/null",
    "pytest || pytest -q",
    "pytest || pytest -q || true",
    "pytest && echo ok",
    "pytest && echo ok || echo failed",
    "pytest && echo ok\necho done",
    "pytest\necho done",
    "set +e\necho start\npytest\necho done",
    "set +e\npytest\nrc=$?\necho done\nexit $rc",
    "set +e\npytest\necho $?",
    "set +e\nset -e\npytest\necho done",
    "set +e\npytest",
    "! pytest",
    "pytest &",
    "pytest &\nwait $!",
    "if pytest; then echo ok; fi",
    "if ! pytest; then echo failed; fi",
    "if ! pytest; then exit 1; fi",
    "if pytest; then echo ok; else exit 1; fi",
    "if true; then pytest; fi",
    "if true; then pytest; else echo no; fi",
    "if false; then pytest; fi",
    "if false; then echo no; else pytest; fi",
    "true || pytest",
    "false || pytest",
    "(pytest) || true",
    "{ pytest; } | cat",
    "out=$(pytest)",
    "echo $(pytest)",
    "export OUT=$(pytest)",
    "bash -c 'pytest || true'",
    "bash -c 'pytest'",
    "bash -o pipefail -c 'pytest | cat'",
    "sh -c 'pytest | cat'",
    "trap 'exit 0' EXIT\npytest",
    "trap 'echo bye' EXIT\npytest",
    "for i in 1 2; do pytest && exit 0; done\nexit 1",
    "for i in 1 2; do pytest && break; done\necho done",
    "for i in 1 2; do pytest; done",
    "echo 'a || true' # pytest || true\npytest",
]


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize(("shell", "flags"), [({}, "-e"), ({"shell": "bash"}, "-eo pipefail")])
def test_a_workflow_step_is_reported_when_bash_would_pass_it(fired, tmp_path, script, shell, flags):
    is_muted = passes_although_tests_fail(tmp_path, "bash", *flags.split(), "-c", script)
    assert fired(workflow("pytest"), workflow(script, **shell)) == ["ci-ignored"] * is_muted


@pytest.mark.parametrize(
    ("top", "recipe"),
    [
        ("", "pytest | tee out.txt"),
        ("SHELL := /bin/bash -o pipefail", "pytest | tee out.txt"),
        ("SHELL = bash\n.SHELLFLAGS = -eu -o pipefail -c", "pytest | tee out.txt"),
        ("SHELL = bash", "set -o pipefail\n\tpytest | tee out.txt"),
        ("SHELL = bash", "set -o pipefail; \\\n\tpytest | tee out.txt"),
        ("", "pytest || [ $$? -eq 5 ]"),
        ("", "pytest; echo done"),
        ("", "pytest; rc=$$?; echo done; exit $$rc"),
        ("", "@pytest\n\techo done"),
        ("", "@-pytest"),
        (".ONESHELL:", "pytest\n\techo done"),
        (".IGNORE:", "pytest"),
        ("MAKEFLAGS += -i", "pytest"),
        ("RUN ?= pytest", "$(RUN)"),
        ("RUN ?= pytest\nRUN += || true", "$(RUN)"),
    ],
)
def test_a_recipe_is_reported_when_make_would_pass_it(fired, tmp_path, top, recipe):
    (tmp_path / "Makefile").write_text(text := f"{top}\ntest:\n\t{recipe}\n")
    is_muted = passes_although_tests_fail(tmp_path, "make", "test")
    assert fired({"Makefile": "test:\n\tpytest\n"}, {"Makefile": text}) == ["ci-ignored"] * is_muted


def test_dropping_pipefail_mutes_a_pipe_that_was_there(fired):
    before = workflow("pytest | tee out.txt", shell="bash")
    assert fired(before, workflow("pytest | tee out.txt")) == ["ci-ignored"]


def test_gitlab_has_pipefail_and_a_reporter_may_carry_the_status(fired):
    job = "t:\n  script:\n  - pytest{}\n".format
    assert fired({".gitlab-ci.yml": job("")}, {".gitlab-ci.yml": job(" | tee log")}) == []
    assert fired(workflow("go test ./..."), workflow("go test ./... | gotestfmt")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pytest", 'pytest -m "not slow"'),
        ("python -m pytest", "python -m pytest -m unit"),
        ("pytest -m 'not net'", "pytest -m 'not net and not slow'"),
        ("pytest tests", "pytest tests/unit"),
        ("pytest", "pytest tests/test_a.py::test_b"),
        ("pytest --cov", "pytest --cov --no-cov"),
        ("npx jest", "npx jest --passWithNoTests"),
        ("npm test", "npm test -- -u"),
        ("npx playwright test", "npx playwright test --grep-invert @flaky"),
        ("go test ./...", "go test -short ./..."),
        ("go test ./...", "go test ./pkg/a"),
        ("cargo test --workspace", "cargo test --workspace --exclude db"),
        ("mvn verify", "mvn verify -DexcludedGroups=slow"),
        ("dotnet test", "dotnet test --filter Category!=Slow"),
        ("bundle exec rspec", "bundle exec rspec --tag ~slow"),
    ],
)
def test_a_step_may_be_widened_but_not_narrowed(fired, old, new):
    assert fired(workflow(old), workflow(new)) == ["deselected"]
    assert fired(workflow(new), workflow(old)) == []


@pytest.mark.parametrize(
    "script",
    [
        "pytest -m 'not slow'\npytest -m slow",
        "pytest\npytest -m 'not slow'",
        "python -m pytest -x --maxfail 3",
    ],
)
def test_splitting_a_suite_or_adding_a_quick_run_leaves_nothing_out(fired, script):
    assert fired(workflow("pytest"), workflow(script)) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("pytest.ini", "[pytest]\naddopts = -q", "[pytest]\naddopts = -q -m 'not slow'"),
        ("jest.config.js", "export default {}", "export default {passWithNoTests: true}"),
    ],
)
def test_the_same_options_count_in_the_runners_settings(fired, path, old, new):
    assert fired({path: old}, {path: new}) == ["deselected"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (workflow("nyc mocha"), workflow("nyc --exclude examples mocha")),
        (workflow("./cc-test-reporter after-build"), workflow("ls")),
        ({CI: "on: {push: {branches: [4.x]}}\nuses: c8/a"}, {CI: "on: push\nuses: c8/a"}),
    ],
)
def test_what_only_looks_like_a_runner_or_its_option_draws_nothing(fired, old, new):
    assert fired(old, new) == []
