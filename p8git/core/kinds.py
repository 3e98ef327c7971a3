"""What a path says about its file. Every commit hook loads this, so it uses no patterns."""

_TEST_FOLDERS = {"test", "tests", "testing", "spec", "specs", "__tests__", "e2e", "cypress"}
_TEST_FOLDERS |= {"testsuite"}
_TEST_FOLDER_ENDS = ("_test", "_tests", "-test", "-tests", ".tests", "Test", "Tests")
_TEST_STARTS = ("test_", "test-", "tests_")
_TEST_ENDS = ("_test", "_tests", "-test", "_spec", "-spec", "_unittest", "Test", "Tests", "Spec")
_TEST_INFIXES = {"test", "tests", "spec", "e2e", "e2e-spec", "cy", "test-d"}
_NEVER_TESTS = {"md", "rst", "txt", "adoc", "yml", "yaml", "json", "toml", "ini", "cfg"}
_DATA_FOLDERS = {"testdata", "test_data", "test-data", "fixture", "fixtures", "__fixtures__"}
_DATA_FOLDERS |= {"__snapshots__"}
_VENDOR_FOLDERS = {"node_modules", "vendor", "_vendor", "vendored", "third_party", "third-party"}
_VENDOR_FOLDERS |= {"site-packages"}
_LOCK_ENDS = (".lock", ".lockb", ".sum", "-lock.json", "-lock.yaml", ".lock.json")
_GENERATED_ENDS = (".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", "_pb2.py", "_pb2.pyi")
_CI_FOLDERS = {".github", ".gitlab", ".gitea", ".forgejo", ".circleci", ".buildkite", ".woodpecker"}
_CI_NAMES = ("gitlab-ci", "travis", "azure-pipelines", "bitbucket-pipelines", "drone", "Taskfile")
_TASK_FILES = {"Makefile", "GNUmakefile", "justfile", "Justfile", "Jenkinsfile", "package.json"}
_TASK_FILES |= {"tox.ini"}
_MANIFESTS = {"pyproject.toml", "Pipfile", "setup.py", "package.json", "composer.json", "go.mod"}
_MANIFESTS |= {"Cargo.toml", "Gemfile", "pom.xml", "build.gradle", "build.gradle.kts"}

# These are `identify`'s tags. Where a file has several, the first is its language.
_SOURCE = """
    python pyi cython javascript jsx ts tsx vue svelte astro go rust c c++ java kotlin scala groovy
    swift c# f# vb objective-c ruby php perl lua dart elixir erlang haskell ocaml clojure zig nim r
    julia elm crystal fortran cuda shell fish powershell batch sql terraform proto tcl solidity css
    scss sass less
""".split()  # noqa: SIM905
_PROSE = ("markdown", "mdx", "rst", "asciidoc", "plain-text")
_SETTINGS = ("yaml", "toml", "json", "ini", "xml", "html")
_UNKNOWN_TO_IDENTIFY = {"mts": "ts", "cts": "ts", "tcl": "tcl", "jsonc": "json", "cfg": "ini"}


def kind(path: str) -> str:
    """The first that fits of vendored, lock, generated, test, doc and source; else "other"."""
    tests = {"vendored": is_vendored, "lock": is_lock, "generated": is_generated, "test": is_test}
    tests |= {"doc": is_doc, "source": is_source}
    return next((name for name, fits in tests.items() if fits(path)), "other")


def language(path: str) -> str | None:
    """A file's language or format, as `identify` names it: "python", "ts", "yaml", "binary"."""
    # Only its tables: the rest of it takes ten times as long to load.
    from identify.extensions import EXTENSIONS, NAMES

    name = path.rpartition("/")[2]
    ending = name.rpartition(".")[2].lower() if "." in name else ""
    if ending in _UNKNOWN_TO_IDENTIFY:
        return _UNKNOWN_TO_IDENTIFY[ending]
    tags = (NAMES.get(name) or EXTENSIONS.get(ending) or set()) - {"text"}
    known = (tag for tag in (*_SOURCE, *_PROSE, *_SETTINGS, "binary") if tag in tags)
    return next(known, min(tags, default=None))


def is_source(path: str) -> bool:
    """Whether a file is in a programming language, and is more than a list of dependencies."""
    return language(path) in _SOURCE and (path.endswith(".py") or not is_manifest(path))


def is_prose(path: str) -> bool:
    return language(path) in _PROSE


def is_doc(path: str) -> bool:
    return is_prose(path) or is_among_docs(path)


def is_among_docs(path: str) -> bool:
    """Whether a file is kept with the documents, as a site's settings and samples are."""
    return _is_in(path.lower(), {"doc", "docs", "documentation", "examples"})


def is_test(path: str) -> bool:
    """Whether a file is a test, or a helper or input of tests, by any usual convention.

    Rust keeps unit tests inside source files, which no path shows.
    """
    *folders, name = path.split("/")
    if folders[:1] in ([".github"], ["docs"]):
        return is_named_as_test(name)
    named = (f.lower() in _TEST_FOLDERS or f.endswith(_TEST_FOLDER_ENDS) for f in folders)
    return is_named_as_test(name) or is_test_data(path) or any(named)


def is_named_as_test(name: str) -> bool:
    stem, *infixes = name.split(".")
    if not infixes or infixes.pop() in _NEVER_TESTS:
        return False
    return (
        stem in ("test", "tests", "conftest")
        or stem.startswith(_TEST_STARTS)
        or stem.endswith(_TEST_ENDS)
        or not _TEST_INFIXES.isdisjoint(infixes)
    )


def is_test_data(path: str) -> bool:
    """Whether a file is an input of tests, which may be broken, skipped or empty on purpose."""
    return _is_in(path, _DATA_FOLDERS)


def is_vendored(path: str) -> bool:
    return _is_in(path, _VENDOR_FOLDERS)


def is_lock(path: str) -> bool:
    return path.endswith((*_LOCK_ENDS, "npm-shrinkwrap.json"))


def is_generated(path: str) -> bool:
    return path.endswith(_GENERATED_ENDS)


def is_manifest(path: str) -> bool:
    """Whether a file lists a project's dependencies."""
    *folders, name = path.split("/")
    pip = name.endswith((".txt", ".in")) and "requirements" in f"{folders[-1:]}{name}"
    return pip or name in _MANIFESTS


def is_pipeline(path: str) -> bool:
    """Whether a file may list the commands by which CI, or a developer, checks the project."""
    folder, _, name = path.rpartition("/")
    top = folder.partition("/")[0]
    if name.endswith((".yml", ".yaml")):
        return top in (*_CI_FOLDERS, "ci", ".ci") or name.lstrip(".").startswith(_CI_NAMES)
    is_for_ci = top in ("ci", ".ci") or (top in ("", "script", "scripts") and "test" in name)
    return name in _TASK_FILES or (is_for_ci and (name.endswith(".sh") or "." not in name))


def _is_in(path: str, folders: set[str]) -> bool:
    return not folders.isdisjoint(path.split("/")[:-1])
