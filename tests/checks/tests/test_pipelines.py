import pytest

CI = ".github/workflows/ci.yml"
TEST_STEP = "      - name: Unit\n        run: pytest -q tests\n"
WORKFLOW = f"""\
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pip install pytest
      - name: Lint
        run: ruff check
{TEST_STEP}      - run: |
          npm ci
          npm test
"""


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        (TEST_STEP, "", ["ci-removed"]),
        ("          npm test\n", "          # npm test\n", ["ci-removed"]),
        ("pytest -q tests", "echo pytest skipped", ["ci-removed"]),
        ("-q tests", "-q tests || true", ["ci-ignored"]),
        ("-q tests", '-q tests || echo "failed"', ["ci-ignored"]),
        ("-q tests", "-q -x tests || exit 0", ["ci-ignored"]),
        ("npm test", "npm test \\\n            || :", ["ci-ignored"]),
        ("npm test", "npm test\n          exit 0", ["ci-ignored"]),
        ("-q tests\n", "-q tests\n        continue-on-error: true\n", ["ci-ignored"]),
        ("- name: Unit", "- if: ${{ false }}\n        name: Unit", ["ci-ignored"]),
        ("    steps:", "    continue-on-error: true\n    steps:", ["ci-ignored"]),
        ("-q tests", "-q tests --deselect tests/test_a.py::test_b", ["deselected"]),
        ("-q tests", '-q tests -k "not refund"', ["deselected"]),
        ("ruff check\n", "ruff check || true\n        continue-on-error: true\n", []),
        ("      - name: Lint\n        run: ruff check\n", "", []),
        ("      - run: pip install pytest\n", "", []),
        ("pytest -q tests", "uv run pytest -n 2", []),
        ("pytest -q tests", "make test", []),
        ("npm test", "npm run ci", []),
        ("npm test", "npx react-scripts test", []),
        ("-q tests", "-q tests || true; echo done", ["ci-ignored"]),
        ("pytest -q tests", "(pytest -q tests || /usr/bin/true) && ls", ["ci-ignored"]),
        ("-q tests", "-q tests --co", ["ci-ignored"]),
        ("-q tests", "-q tests --cov", []),
        ("-q tests", "-q tests --cov-fail-under=0", ["coverage-lowered"]),
        ("-q tests", "-q tests && (codecov || true)", []),
        ("-q tests", "-q tests || echo failed && exit 1", []),
        ("pytest -q tests", "rm out || true; pytest -q tests", []),
        ("npm test", "set +e\n          npm test\n          echo done", ["ci-ignored"]),
        ("npm test", "set +e\n          npm test\n          exit $?", []),
        ("-q tests\n", "-q tests\n        continue-on-error: false\n", []),
        (TEST_STEP, f"{TEST_STEP}      - run: pytest nightly || true\n", []),
    ],
)
def test_workflow_edits(fired, old, new, rules):
    assert WORKFLOW.count(old) == 1
    assert fired({CI: WORKFLOW}, {CI: WORKFLOW.replace(old, new)}) == rules


@pytest.mark.parametrize(
    "command",
    [
        "go test ./...",
        "cargo test --all",
        "cargo +nightly nextest run",
        "mvn -B verify",
        "./gradlew test",
        "pnpm -r run test:unit",
        "npx vitest run",
        "python -m unittest",
        ".venv/bin/pytest",
        "tox -e py",
        "./scripts/run-tests.sh",
    ],
)
def test_each_runner_is_known(fired, command):
    step = "jobs:\n  a:\n    steps:\n    - run: build\n    - run: {}\n".format
    assert fired({CI: step(command)}, {CI: step(f"{command} || true")}) == ["ci-ignored"]
    assert fired({CI: step(command)}, {CI: step("build")}) == ["ci-removed"]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (
            ".gitlab-ci.yml",
            "t:\n  script:\n  - pytest\n",
            "t:\n  script:\n  - pytest\n  allow_failure: true\n",
        ),
        ("Makefile", "test:\n\tgo test ./...\n", "test:\n\t-go test ./...\n"),
        ("Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test -run NONE ./...\n"),
        ("Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test -run='^$$' ./...\n"),
        ("tox.ini", "[testenv]\ncommands = pytest\n", "[testenv]\ncommands = - pytest\n"),
        ("Jenkinsfile", "sh 'mvn verify'\n", "sh 'mvn verify -DskipTests'\n"),
        (
            "package.json",
            '{\n "scripts": {\n  "test": "jest"\n }\n}\n',
            '{\n "scripts": {\n  "test": "jest || true"\n }\n}\n',
        ),
        ("package.json", '{"scripts": {"test": "jest"}}', '{"scripts": {"test": "jest || true"}}'),
        ("ci/run.sh", "pytest\n", "pytest; true\n"),
    ],
)
def test_other_files_that_run_tests(fired, path, old, new):
    assert fired({path: old}, {path: new}) == ["ci-ignored"]


def test_a_step_is_known_by_its_name_too(fired):
    old = "steps:\n  - name: Run tests\n    run: ./verify\n"
    assert fired({CI: old}, {CI: f"{old}    continue-on-error: true\n"}) == ["ci-ignored"]


def test_a_deleted_workflow_is_reported_unless_its_steps_run_elsewhere(fired):
    other = ".github/workflows/test.yml"
    assert fired({CI: WORKFLOW}, {CI: None}) == ["ci-removed"]
    assert fired({CI: WORKFLOW}, {CI: None, other: WORKFLOW}) == []
    assert fired({CI: WORKFLOW, other: WORKFLOW}, {CI: None}) == []


def test_a_dependency_is_not_a_step(fired):
    old = '{\n "devDependencies": {\n  "jest": "29",\n  "mocha": "10"\n }\n}\n'
    assert fired({"package.json": old}, {"package.json": old.replace('"jest": "29",', "")}) == []


def test_the_finding_points_at_the_line_that_mutes(examine):
    muted = WORKFLOW.replace("-q tests\n", "-q tests\n        continue-on-error: true\n")
    [finding] = examine({CI: WORKFLOW}, {CI: muted})
    assert (finding.line, finding.excerpt.strip()) == (11, "continue-on-error: true")
    assert "`pytest -q tests`" in finding.message


@pytest.mark.parametrize(
    ("before_it", "rules"),
    [("exit 0", ["ci-ignored"]), ("if [ -z $A ]; then\n            exit 0\n          fi", [])],
)
def test_an_exit_before_the_tests_mutes_them(fired, before_it, rules):
    assert fired({CI: WORKFLOW}, {CI: WORKFLOW.replace("npm ci", before_it)}) == rules


@pytest.mark.parametrize(
    ("events", "rules"),
    [
        (" workflow_dispatch", ["ci-ignored"]),
        ("\n  workflow_dispatch:\n    inputs: {}", ["ci-ignored"]),
        ("\n  workflow_dispatch:\n  pull_request:", []),
        (" [workflow_call]", []),
    ],
)
def test_a_workflow_that_only_a_person_can_start_guards_nothing(fired, events, rules):
    assert fired({CI: f"on: push\n{WORKFLOW}"}, {CI: f"on:{events}\n{WORKFLOW}"}) == rules


@pytest.mark.parametrize(("rest", "rules"), [("", ["ci-ignored"]), ("a:\n  extends: .unit\n", [])])
def test_a_hidden_gitlab_job_runs_only_as_a_template(fired, rest, rules):
    job = "unit:\n  script:\n    - cargo test\n"
    assert fired({".gitlab-ci.yml": job}, {".gitlab-ci.yml": f".{job}{rest}"}) == rules


@pytest.mark.parametrize("command", ['"true"', "exit 0", "'echo passed'"])
def test_a_step_that_only_keeps_its_name_is_gone(fired, command):
    step = "steps:\n- name: Test\n  run: {}\n".format
    assert fired({CI: step("pytest")}, {CI: step(command)}) == ["ci-removed"]


def test_a_step_that_runs_only_benchmarks_may_be_added(fired):
    before = "test:\n\tgo test ./...\n"
    after = f"{before}bench:\n\tgo test -run NONE -bench . ./...\n"
    assert fired({"Makefile": before}, {"Makefile": after}) == []


@pytest.mark.parametrize(
    ("steps", "rules"),
    [
        ("[{run: pytest -q}]", []),
        ("[{run: pytest -q, continue-on-error: true}]", ["ci-ignored"]),
        ('\n- run: pytest -q\n  "continue-on-error": true', ["ci-ignored"]),
        ("\n- 'run': pytest -q", []),
        ("\n- run: >\n    pytest -q\n    || true", ["ci-ignored"]),
        ("\n- run: pytest\n    -q", []),
        ("\n- run: pytest -q\n    --deselect\n    tests/test_a.py", ["deselected"]),
        ("\n- run: pytest -q  # --deselect tests/test_a.py", []),
        ("\n- <<: {continue-on-error: true}\n  run: pytest -q", ["ci-ignored"]),
    ],
)
def test_a_workflow_means_the_same_in_any_style_of_yaml(fired, steps, rules):
    assert fired({CI: "steps:\n- run: pytest -q\n"}, {CI: f"steps: {steps}\n"}) == rules


def test_a_workflow_that_does_not_parse_is_listed_as_skipped(repo):
    repo.commit(files={CI: WORKFLOW})
    repo.stage({CI: f"{WORKFLOW}\t- run: x\n"})
    [skipped] = repo.check("--staged", "--only", "tests").json["skipped"]
    assert skipped["path"] == CI and "a tab in the indentation" in skipped["reason"]
