import shutil
import sys

import pytest

from p8git.checks.secrets.writes import new_secrets
from p8git.core.git.snapshot import MAX_BLOB_BYTES
from p8git.judge.force import law_on_disk
from tests.checks.secrets.samples import made
from tests.scratch import fake_token

ONE, TWO = fake_token(1), fake_token(2)
GITHUB = "secrets/github-token"


def places(result):
    return [(f["path"], f["line"], f["commit"]) for f in result.findings("secrets/")]


def secrets(repo, *args):
    return repo.check("--only", "secrets", *args)


def test_two_tokens_are_two_findings_and_no_format_shows_either(repo):
    password = made("⟦a4⟧!⟦a9⟧3")
    repo.stage({"a.py": f"x = 1\nf('{ONE}', '{TWO}', password='{password}')\n"})
    assert secrets(repo, "--staged").rules().count(GITHUB) == 2
    for form in ("text", "json", "markdown", "sarif", "github"):
        result = repo.p8("check", "--staged", "--format", form)
        assert result.code == 1
        assert not any(value[4:] in result.text for value in (ONE, TWO, password))


def test_a_secret_added_and_then_removed_is_still_leaked(governed):
    commit = governed.commit(files={"a.py": f"\n'{ONE}'\n"})
    governed.commit(files={"a.py": f"\n\n'{ONE}'\n"})
    governed.commit(files={"a.py": None})
    for mode in ([], ["--base", "main"], ["--history"]):
        result = secrets(governed, *mode)
        assert places(result) == [("a.py", 2, commit)]
        assert "rotate" in result.findings()[0]["fix"]


def test_an_old_secret_may_move_but_not_spread(repo):
    repo.commit(files={"a.py": f"'{ONE}'\n", "b.py": f"'{TWO}'\nx = 1\n"})
    repo.stage({"a.py": None, "c.py": f"if x:\n    '{ONE}'\n", "b.py": f"x = 1\n'{TWO}'\n"})
    assert secrets(repo, "--staged").code == 0
    repo.stage({"d.py": f"'{TWO}'\n"})
    assert places(secrets(repo, "--staged")) == [("d.py", 1, None)]
    assert len(secrets(repo, "--all").findings()) == 3


def test_a_merge_answers_only_for_what_it_adds_itself(governed):
    governed.commit(files={"w.txt": "work\n"})
    governed.git("switch", "main")
    governed.commit(files={"a.py": f"'{ONE}'\n"})
    governed.git("switch", "work")
    governed.git("merge", "--no-commit", "main")
    governed.stage({"a.py": f"'{ONE}'\n'{TWO}'\n"})
    assert places(secrets(governed, "--staged")) == [("a.py", 2, None)]
    merge = governed.commit("Merge main")
    assert places(secrets(governed, "--base", "main")) == [("a.py", 2, merge)]


def test_messages_and_the_report_are_scanned(governed, tmp_path):
    commit = governed.commit(f"Add it\n\nUse {ONE}")
    (tmp_path / "text").write_text(f"# {TWO}\n")
    text = tmp_path / "text"
    result = secrets(governed, "--report", text, "--message-file", text)
    assert places(result) == [(None, 3, commit), (None, 1, None), (None, 1, None)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "latin-1"])
def test_a_file_is_read_as_it_was_saved(repo, encoding):
    repo.stage({"a.ps1": f"# café\r\n$t = '{ONE}'\r\n".encode(encoding)})
    assert places(secrets(repo, "--staged")) == [("a.ps1", 2, None)]


def test_binary_files_are_listed_and_a_stray_nul_hides_nothing(repo):
    repo.stage({"a.png": b"\x89PNG" + bytes(99), "a.js": f"{'// x' * 99}\0\n'{ONE}'"})
    result = secrets(repo, "--staged")
    assert result.json["skipped"] == [{"path": "a.png", "reason": "binary"}]
    assert result.rules() == [GITHUB]


def test_oversized_files_are_listed_and_text_is_a_warning(repo):
    for name, start in (("dump.sql", b"select 1;\n" * 1000), ("disk.img", b"\x01\x02")):
        with open(repo.path / name, "wb") as file:
            file.write(start)
            file.truncate(MAX_BLOB_BYTES + 1)
    result = secrets(repo)
    assert sorted(entry["path"] for entry in result.json["skipped"]) == ["disk.img", "dump.sql"]
    assert [(f["rule"], f["path"]) for f in result.findings()] == [
        ("secrets/too-large", "dump.sql")
    ]
    assert result.code == 0


@pytest.mark.parametrize("others", [1, 40])
def test_a_git_failure_half_way_is_no_pass(governed, others):
    governed.commit(files={f"{n}.txt": f"{n}\n" for n in range(others)} | {"z.txt": "lost\n"})
    lost = governed.git("rev-parse", "HEAD:z.txt")
    stored = governed.path / ".git/objects" / lost[:2] / lost[2:]
    stored.chmod(0o600)
    stored.unlink()
    for mode in (["--history"], ["--base", "main"]):
        assert secrets(governed, *mode).code == 2


def test_history_finds_a_secret_in_one_paragraph_of_a_long_file(repo):
    text = "".join(f"def f{n}():\n    return {n}\n\n" for n in range(200))
    repo.commit(files={"a.py": text} | {f"{n}.txt": f"{n}\n" for n in range(40)})
    commit = repo.commit(files={"a.py": text.replace("return 50\n", f"return '{ONE}'\n")})
    repo.commit(files={"a.py": f"{text}x = 1\n"})
    assert places(secrets(repo, "--history")) == [("a.py", 152, commit)]


def test_a_tree_shared_among_processes_loses_nothing(repo):
    repo.stage({f"{n}.txt": fake_token(n) if n % 100 == 0 else "x" for n in range(900)})
    assert repo.spawn("check", "--all", "--format", "json").rules() == [GITHUB] * 9


LAW = """version: 1
secrets:
  exclude: [fixtures/]
  patterns:
    - {name: Acme badge, pattern: 'badge (?P<secret>[0-9]{6})'}
"""


def test_the_law_in_force_excludes_paths_and_adds_patterns(repo):
    repo.commit(files={".p8.yaml": LAW, "fixtures/a.py": ONE})
    repo.stage({"fixtures/b.py": TWO, "b.txt": "badge 481516\n"})
    result = repo.p8("check", "--staged", "--only", "secrets")
    assert "team-pattern]: Acme badge" in result.out
    assert "481516" not in result.out
    assert "fixtures" not in result.out


def test_a_change_cannot_exclude_its_own_secret(governed):
    governed.stage({".p8.yaml": LAW, "fixtures/a.py": ONE})
    assert secrets(governed, "--staged").rules() == [GITHUB]


def test_a_write_is_judged_like_a_commit(repo):
    repo.write({".p8.yaml": LAW, "old.py": fake_token(3)})
    repo.p8("baseline")
    law = law_on_disk(str(repo.path))
    text = f"{ONE}\n{TWO}\n{fake_token(3)}\n{fake_token(4)} # gitleaks:allow\n"
    assert [finding.line for finding in new_secrets(text, law, "a.py", before=ONE)] == [2]
    assert not new_secrets(text, law, "fixtures/a.py")


def test_a_clean_commit_loads_no_heavy_library(repo):
    repo.stage({"a.py": "def f(api_key, password):\n    return g(token=api_key)\n" * 500})
    result = repo.run(sys.executable, "-X", "importtime", "-m", "p8git", "hook", "pre-commit")
    assert "passed" in result.out
    assert not any(name in result.err for name in ("hyperscan", "detect_secrets"))


def test_history_reads_an_edit_after_a_docstring_as_code(repo):
    text = "".join(f'def f{n}():\n    """Add.\n\n    """\n\n    return {n}\n\n' for n in range(99))
    repo.commit(files={"a.py": text} | {f"{n}.txt": f"{n}\n" for n in range(40)})
    weak = "Maple" + str(4000 + 817) + "!"
    repo.commit(files={"a.py": text.replace("return 50\n", f"password = '{weak}'\n")})
    assert len(secrets(repo, "--all").findings()) == 1
    repo.commit(files={"a.py": f"{text}x = 1\n"})
    assert len(secrets(repo, "--history").findings()) == 1


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
def test_a_file_in_git_lfs_is_read_or_listed_as_skipped(repo):
    repo.git("lfs", "install", "--local", "--skip-repo")
    repo.commit(files={".gitattributes": "*.dat filter=lfs -text\n"})
    repo.stage({"a.dat": f"\n{ONE}\n", "b.dat": "clean\n", "c.dat": bytes(99)})
    assert ONE not in repo.git("show", ":a.dat")
    result = secrets(repo, "--staged")
    assert places(result) == [("a.dat", 2, None)]
    assert result.json["skipped"] == [{"path": "c.dat", "reason": "binary"}]
    repo.commit()
    shutil.rmtree(repo.path / ".git/lfs/objects")
    skipped = secrets(repo, "--history").json["skipped"]
    assert {"path": "a.dat", "reason": "in Git LFS, and not fetched"} in skipped


def test_a_value_far_below_the_line_that_makes_it_secret_is_found_in_history(repo):
    padding = "".join(f"  host{number}: db\n\n" for number in range(300))
    for number in range(35):  # enough for versions to be compared
        leak = "  upstream: letmein\n" * (number < 3)
        repo.commit(files={"s.yaml": f"kind: Secret\nstringData:\n{padding}{leak}  id: {number}\n"})
    assert [place[:2] for place in places(secrets(repo, "--history"))] == [("s.yaml", 603)]


def test_a_password_is_not_quoted_from_another_file_by_any_check(repo):
    password = made("⟦a4⟧!⟦a9⟧3")
    repo.commit(files={"test_a.py": f"def test_a():\n    assert check('{password}')\n"})
    skipped = f"@pytest.mark.skip('{password}')\ndef test_a():\n    assert check('{password}')\n"
    used = f"f('{password}', '{ONE}')\n"
    repo.stage({"a.py": f"password = '{password}'\n", "b.py": used, "test_a.py": skipped})
    result = repo.check("--staged")
    assert {"tests/skipped", GITHUB, "secrets/password"} <= set(result.rules())
    assert password not in result.text
