import pytest

from p8git.checks.law.lost_settings import COMPARERS
from p8git.core.errors import CannotJudge
from p8git.core.law import patterns
from p8git.core.problems import InvalidFile
from p8git.judge.catalogue import VOCABULARY
from tests.scratch import fake_token

LAUGHS = "a0: &a0 [x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("version: 1\nsecret:\n  exclude: []\n", 2, "Did you mean 'secrets'"),
        ("version: 1\nsecrets:\n  excludes: []\n", 3, "Did you mean 'exclude'"),
        ("version: 1\nsecrets:\n  exclude: tests/\n", 3, "must be a list"),
        ("version: 1\nrules:\n  law/changed: off\n  messages/wipp: note\n", 4, "'messages/wip'"),
        ("version: 1\nrules:\n  messages/wip: warn\n", 3, "Did you mean 'warning'"),
        ("version: 1\nrules: {}\nrules: {}\n", 3, "duplicate key"),
        ("version: 1\nrules: [\n\n", 2, "not valid YAML"),
        ("version: 1\nrules:\n\ta: b\n", 3, "a tab"),
        ("```yaml\nversion: 1\n```\n", 1, "code fence"),
        ("version:\xa01\nrules: {}\n", 2, "no-break"),
        ("version: 1\nrules：{}\n", 2, "full-width colon"),
        ("version: 1\nsecrets:\n  exclude:\n    - *.md\n", 4, "in quotes"),
        ("version: 1\n# \x01\n", 2, "control character"),
        ("version: 1\n---\nversion: 1\n", 2, "not valid YAML"),
        ("version: 2\n", 1, "must be 1"),
        ("", 1, "needs the key 'version'"),
        ("- version\n", 1, "must be a map"),
        (
            "version: 1\nsecrets:\n  patterns:\n    - {name: a, pattern: '('}\n",
            4,
            "does not compile",
        ),
        ("version: 1\nsecrets: {patterns: [{name: a, pattern: '(a{9999}){9999}'}]}", 2, "repeats"),
        (LAUGHS, 6, "aliases expanded"),
        ("a: &a [*a]\n", 1, "alias"),
        ("a: " + "[" * 100_000, 1, "nesting"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_line(text, line, words):
    with pytest.raises(InvalidFile) as error:
        VOCABULARY.parse(text)
    assert f".p8.yaml:{line}: " in str(error.value)
    assert words in str(error.value)


def test_empty_sections_anchors_and_merges_are_read():
    text = "version: 1\nrules:\nsecrets: &s {exclude: [a/]}\ntests:\n  <<: *s\n"
    config = VOCABULARY.parse(text)
    assert (config["rules"], config["tests"]["exclude"]) == ({}, ["a/"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_means_the_same(repo, encoding):
    text = "version: 1\r\n# 说明\r\nsecrets:\r\n  exclude:\r\n    - ok/\r\n"
    repo.commit(files={".p8.yaml": text.encode(encoding)})
    repo.stage({"ok/a.py": fake_token(), "b.py": fake_token()})
    assert [finding["path"] for finding in repo.check("--staged").findings()] == ["b.py"]


def test_a_config_in_a_legacy_encoding_names_the_cause(repo):
    repo.stage({".p8.yaml": "version: 1 # café\n".encode("latin-1")})
    assert "Save it as UTF-8" in repo.check("--staged").err


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b"7", b'["other", {}]'])
def test_a_damaged_cache_is_ignored(tmp_path, monkeypatch, content):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    expected = VOCABULARY.parse("version: 1\n")
    (entry,) = tmp_path.rglob("*.json")
    entry.write_bytes(content)
    assert VOCABULARY.parse("version: 1\n") == expected


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert VOCABULARY.parse("version: 1\n")["version"] == 1


def test_a_runaway_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(patterns, "TIMEOUT_SECONDS", 0.05)
    with pytest.raises(CannotJudge, match="rule 'slow' timed out"):
        patterns.search(r"(a|aa)+$", "a" * 80 + "!", name="rule 'slow'")


def undeclared(schema, name=""):
    how = schema.get("x-weakened-by")
    if "properties" in schema and not how:
        for key, part in schema["properties"].items():
            yield from undeclared(part, f"{name}.{key}")
    elif how not in COMPARERS | VOCABULARY.comparers:
        yield name
    elif how in ("removing", "adding") and isinstance(schema.get("additionalProperties"), dict):
        yield from undeclared(schema["additionalProperties"], f"{name}.*")


def test_every_key_says_how_it_can_be_weakened():
    assert list(undeclared(VOCABULARY.schema)) == []
