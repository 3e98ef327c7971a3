"""Real commits and pushes through whatever hooks a scratch repository has."""

from tests.scratch import Scratch, fake_token

LEAK = {"leak.py": f'TOKEN = "{fake_token()}"\n'}
MESSAGE = "Add a module for the test"


def script(repo, name, text):
    repo.write({name: text})
    (repo.path / name).chmod(0o755)


def contents(repo):
    files = (
        path for path in repo.path.rglob("*") if path.is_file() and "objects" not in path.parts
    )
    return {path: (path.read_bytes(), path.stat().st_mode) for path in files}


def commit(repo, files, env=None, message=MESSAGE):
    repo.stage(files)
    return repo.run("git", "commit", "-m", message, env=env)


def assert_guarded(repo):
    """A token is refused; without it the same commit passes, and is judged once."""
    before = repo.git("rev-parse", "HEAD")
    assert "secrets/github-token" in commit(repo, LEAK).err
    assert repo.git("rev-parse", "HEAD") == before
    passed = commit(repo, {"leak.py": f"x = '{before[:4]}'\n"})
    assert passed.code == 0, passed.text
    assert passed.text.count("p8: passed") == 1, passed.text


def clone(repo, name="clone"):
    repo.git("clone", repo.path, repo.path.with_name(name))
    return Scratch(repo.path.with_name(name))


def failures(repo):
    doctor = repo.p8("doctor")
    lines = [line for line in doctor.out.splitlines() if line.startswith("FAIL")]
    assert doctor.code == bool(lines), doctor.text
    return "\n".join(lines)
