"""What a path says about a file. Every commit hook loads this, so it uses no patterns."""

from p8git.core.kinds import is_pipeline, is_test, is_test_data, is_vendored

_TEST_EXTENSIONS = {"py", "java", "kt", "rb", "cs", "swift", "php"}
_TEST_EXTENSIONS |= {"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"}
_SETTINGS_FILES = frozenset(
    {"pyproject.toml", "setup.cfg", "conftest.py", "noxfile.py", "pom.xml", "gradle.properties"}
)
_SETTINGS_STARTS = (
    *("coveragerc", "pytest.ini", "pytest.toml", "codecov.", "testcoverage.", "tarpaulin.toml"),
    *("jest.config.", "vitest.config.", "vite.config.", "playwright.config.", "karma.conf."),
    *("nycrc", "nyc.config.", "c8rc", "taprc", "build.gradle"),
)


def is_inert(path: str) -> bool:
    """Whether a file is a test's input or another project's code, and so is not this suite."""
    return is_test_data(path) or is_vendored(path)


def may_hold_tests(path: str) -> bool:
    """Whether tests in one of the known languages may be declared in this file."""
    extension = path.rpartition(".")[2]
    if extension == "go":
        return path.endswith("_test.go")
    return extension == "rs" or (extension in _TEST_EXTENSIONS and is_test(path))


def holds_settings(path: str) -> bool:
    """Whether a file may set a coverage threshold, or which tests are run."""
    name = path.rpartition("/")[2]
    return (
        name in _SETTINGS_FILES
        or name.lstrip(".").startswith(_SETTINGS_STARTS)
        or is_pipeline(path)
    )
