"""What a path says about a file. Every commit hook loads this, so it uses no patterns."""

_TEST_FOLDERS = frozenset(
    {"test", "tests", "testing", "spec", "specs", "__tests__", "e2e", "cypress", "testsuite"}
)
_TEST_FOLDER_ENDS = ("_test", "_tests", "-test", "-tests", ".tests", "Test", "Tests")
# Inputs of tests. Code in them may be broken, skipped or empty on purpose.
_DATA_FOLDERS = frozenset(
    {"testdata", "test_data", "test-data", "fixture", "fixtures", "__fixtures__", "__snapshots__"}
)
_FOREIGN_FOLDERS = frozenset(
    {"node_modules", "vendor", "_vendor", "vendored", "third_party", "third-party", "site-packages"}
)
_NAME_STARTS = ("test_", "test-", "tests_")
_NAME_ENDS = ("_test", "_tests", "-test", "_spec", "-spec", "_unittest", "Test", "Tests", "Spec")
_NAME_INFIXES = frozenset({"test", "tests", "spec", "e2e", "e2e-spec", "cy", "test-d"})
_NOT_CODE = frozenset({"md", "rst", "txt", "adoc", "yml", "yaml", "json", "toml", "ini", "cfg"})
_TEST_EXTENSIONS = frozenset({"py", "java", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"})

_CI_FOLDERS = frozenset(
    {
        ".github",
        ".gitlab",
        ".gitea",
        ".forgejo",
        ".circleci",
        ".buildkite",
        ".woodpecker",
        ".ci",
        "ci",
    }
)
_CI_NAMES = ("gitlab-ci", "travis", "azure-pipelines", "bitbucket-pipelines", "drone", "Taskfile")
_TASK_FILES = frozenset(
    {"Makefile", "GNUmakefile", "justfile", "Justfile", "Jenkinsfile", "package.json", "tox.ini"}
)
_SETTINGS_FILES = frozenset(
    {"pyproject.toml", "setup.cfg", "conftest.py", "noxfile.py", "pom.xml", "gradle.properties"}
)
_SETTINGS_STARTS = (
    *("coveragerc", "pytest.ini", "pytest.toml", "codecov.", "testcoverage.", "tarpaulin.toml"),
    *("jest.config.", "vitest.config.", "vite.config.", "playwright.config.", "karma.conf."),
    *("nycrc", "nyc.config.", "c8rc", "taprc", "build.gradle"),
)


def is_test_path(path: str) -> bool:
    """Whether a file is a test, or a helper or input of tests, by any usual convention.

    Rust keeps unit tests inside source files, which no path shows.
    """
    *folders, name = path.split("/")
    if folders[:1] in ([".github"], ["docs"]):
        return is_named_as_test(name)
    return is_named_as_test(name) or any(
        folder.lower() in _TEST_FOLDERS
        or folder in _DATA_FOLDERS
        or folder.endswith(_TEST_FOLDER_ENDS)
        for folder in folders
    )


def is_named_as_test(name: str) -> bool:
    stem, *infixes = name.split(".")
    if not infixes or infixes.pop() in _NOT_CODE:
        return False
    return (
        stem in ("test", "tests", "conftest")
        or stem.startswith(_NAME_STARTS)
        or stem.endswith(_NAME_ENDS)
        or not _NAME_INFIXES.isdisjoint(infixes)
    )


def is_inert(path: str) -> bool:
    """Whether a file is a test's input or another project's code, and so is not this suite."""
    folders = path.split("/")[:-1]
    return not (_DATA_FOLDERS.isdisjoint(folders) and _FOREIGN_FOLDERS.isdisjoint(folders))


def may_hold_tests(path: str) -> bool:
    """Whether tests in one of the known languages may be declared in this file."""
    extension = path.rpartition(".")[2]
    if extension == "go":
        return path.endswith("_test.go")
    return extension == "rs" or (extension in _TEST_EXTENSIONS and is_test_path(path))


def is_pipeline(path: str) -> bool:
    """Whether a file may list the commands by which CI, or a developer, runs the tests."""
    folder, _, name = path.rpartition("/")
    top = folder.partition("/")[0]
    if name.endswith((".yml", ".yaml")):
        return top in _CI_FOLDERS or name.lstrip(".").startswith(_CI_NAMES)
    is_script = name.endswith(".sh") or "." not in name
    return name in _TASK_FILES or (
        is_script
        and (top in ("ci", ".ci") or (top in ("", "script", "scripts") and "test" in name))
    )


def holds_settings(path: str) -> bool:
    """Whether a file may set a coverage threshold, or which tests are run."""
    name = path.rpartition("/")[2]
    return (
        name in _SETTINGS_FILES
        or name.lstrip(".").startswith(_SETTINGS_STARTS)
        or is_pipeline(path)
    )
