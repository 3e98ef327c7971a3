import pytest

from p8git.core import kinds


@pytest.mark.parametrize(
    ("path", "kind", "language"),
    [
        ("src/app.py", "source", "python"),
        ("src/App.tsx", "source", "tsx"),
        ("src/app.mts", "source", "ts"),
        ("src/app.mjs", "source", "javascript"),
        ("lib/list.h", "source", "c"),
        ("pkg/a_test.go", "test", "go"),
        ("README.md", "doc", "markdown"),
        ("docs/conf.py", "doc", "python"),
        ("package-lock.json", "lock", "json"),
        ("web/app.min.js", "generated", "javascript"),
        ("vendor/x/a_test.go", "vendored", "go"),
        ("Gemfile", "other", "ruby"),
        ("logo.PNG", "other", "binary"),
        ("notes", "other", None),
    ],
)
def test_a_path_gives_a_kind_and_a_language(path, kind, language):
    assert (kinds.kind(path), kinds.language(path)) == (kind, language)
