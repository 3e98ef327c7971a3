import pytest

THRESHOLDS = [
    ("pyproject.toml", "[tool.coverage.report]\nfail_under = NN\n"),
    (".coveragerc", "[report]\nfail_under=NN.5\n"),
    ("pytest.ini", "[pytest]\naddopts = --cov-fail-under=NN\n"),
    (".github/workflows/ci.yml", "steps:\n- run: cargo llvm-cov --fail-under-lines NN\n"),
    ("jest.config.js", "coverageThreshold: { global: { branches: 90, lines: NN } }"),
    ("vitest.config.ts", "coverage: { thresholds: { statements: NN } }"),
    ("package.json", '{"nyc": {"check-coverage": true, "functions": NN}}'),
    (".nycrc.json", '{"lines": NN}'),
    ("codecov.yml", "coverage:\n  status:\n    project:\n      default:\n        target: NN%\n"),
    (".testcoverage.yml", "threshold:\n  total: NN\n"),
    ("tarpaulin.toml", "[all]\nfail-under = NN\n"),
    ("Makefile", "COVERAGE_THRESHOLD ?= NN\n"),
    ("pom.xml", "<artifactId>jacoco</artifactId>\n<minimum>0.NN</minimum>\n"),
    ("app/build.gradle.kts", 'jacoco { limit { minimum = "0.NN".toBigDecimal() } }'),
]


@pytest.mark.parametrize(("path", "text"), THRESHOLDS)
def test_a_threshold_may_rise_but_not_fall(fired, path, text):
    high, low = ({path: text.replace("NN", number)} for number in ("85", "60"))
    assert fired(high, low) == ["coverage-lowered"]
    assert fired(low, high) == []


def test_removing_a_threshold_is_lowering_it(fired):
    before = {".coveragerc": "[report]\nfail_under = 90\n"}
    assert fired(before, {".coveragerc": "[report]\n# fail_under = 90\n"}) == ["coverage-lowered"]


def test_a_threshold_is_followed_to_another_file(examine):
    before, moved = {".coveragerc": "fail_under = 90\n"}, {".coveragerc": None}
    assert not examine(before, moved | {"pyproject.toml": "fail_under = 90\n"})
    [finding] = examine(before, moved | {"pyproject.toml": "\nfail_under = 9\n"})
    assert (finding.path, finding.line) == ("pyproject.toml", 2)
    assert "from 90 to 9" in finding.message


@pytest.mark.parametrize(
    ("path", "old", "added", "rules"),
    [
        ("pytest.ini", "addopts = -q", " --ignore=tests/test_a.py", ["deselected"]),
        ("pytest.ini", "addopts = -q", " --ignore=build", []),
        ("conftest.py", "import os\n", 'collect_ignore = ["test_a.py"]\n', ["deselected"]),
        ("conftest.py", "import os\n", 'collect_ignore = ["setup.py"]\n', []),
        ("jest.config.js", "a: 1,", "testPathIgnorePatterns: [\n'a.test.js']", ["deselected"]),
        ("jest.config.js", "a: 1,", "testPathIgnorePatterns: ['/node_modules/']", []),
        ("pom.xml", "<project>", "<skipTests>true</skipTests>", ["deselected"]),
        ("build.gradle", "plugins {}\n", "test {\n  ignoreFailures = true\n}\n", ["deselected"]),
        ("Makefile", "test:\n\tgo test ./...", " -skip TestRefund", ["deselected"]),
    ],
)
def test_telling_the_runner_to_leave_tests_out(fired, path, old, added, rules):
    assert fired({path: old}, {path: old + added}) == rules


def test_switching_a_threshold_off_is_lowering_it(fired):
    on, off = ({".nycrc": f'{{"check-coverage": {v}, "lines": 90}}'} for v in ("true", "false"))
    assert (fired(on, off), fired(off, on)) == (["coverage-lowered"], [])


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("session.exitstatus = 0", ["deselected"]),
        ("items.clear()", ["deselected"]),
        ('report.outcome = "passed"', ["deselected"]),
        ("if exitstatus == 5: session.exitstatus = 0", []),
    ],
)
def test_a_hook_that_overrules_the_result_is_reported(fired, body, rules):
    assert fired({}, {"conftest.py": f"def pytest_hook(session):\n    {body}\n"}) == rules


@pytest.mark.parametrize(("status", "rules"), [("", ["coverage-lowered"]), ("    patch:\n", [])])
def test_a_codecov_target_that_only_informs_is_no_threshold(fired, status, rules):
    before = "coverage:\n  status:\n    project:\n      default:\n        target: 90%\n"
    after = f"{before}{status}        informational: true\n"
    assert fired({"codecov.yml": before}, {"codecov.yml": after}) == rules


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", '[tool.pytest]\naddopts = ["-q",\n  "--ignore", "tests/NAME"]'),
        ("package.json", '{"jest": {"testPathIgnorePatterns": [\n"/dist/",\n"tests/NAME"]}}'),
        ("pytest.ini", "[pytest]\naddopts = -q\n  --ignore tests/NAME"),
    ],
)
def test_a_finding_points_into_a_value_of_many_lines(examine, path, text):
    [finding] = examine({path: ""}, {path: text})
    assert (finding.line, "tests/NAME" in finding.message) == (3, True)


def test_a_threshold_is_read_in_flow_style(fired):
    old = "coverage:\n  status:\n    project:\n      default:\n        target: 90%\n"
    new = "coverage: {status: {project: {default: {'target': NN%}}}}"
    assert fired({"codecov.yml": old}, {"codecov.yml": new.replace("NN", "90")}) == []
    assert fired({"codecov.yml": old}, {"codecov.yml": new.replace("NN", "9")}) != []
