"""Real scratch repositories, and p8 run in them."""

import contextlib
import io
import json
import os
import random
import string
import subprocess
import sysconfig
import zlib
from pathlib import Path
from typing import NamedTuple

from p8git.surfaces.cli.app import run as run_command
from p8git.surfaces.output.console import guarded

PROJECT = Path(__file__).parent.parent
P8 = str(Path(sysconfig.get_path("scripts")) / "p8")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)

    def findings(self, prefix=""):
        return [f for f in self.json["findings"] if f["rule"].startswith(prefix)]

    def rules(self, prefix=""):
        return [finding["rule"] for finding in self.findings(prefix)]


def run(*args, cwd, env=None, stdin=""):
    done = subprocess.run(
        [str(arg) for arg in args],
        cwd=cwd,
        env=os.environ | (env or {}),
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
    )
    out, err = (
        data.decode(errors="replace").replace("\r\n", "\n") for data in (done.stdout, done.stderr)
    )
    return Result(done.returncode, out, err)


def p8(*args, cwd):
    """Run a command in this process, which is many times quicker than starting p8."""
    words = [str(arg) for arg in args]
    return captured(lambda: run_command(words), cwd=cwd, as_json="json" in words)


def captured(command, *, cwd, as_json):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(cwd), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = guarded(command, as_json=as_json)
    assert "internal error" not in err.getvalue(), err.getvalue()
    return Result(code, out.getvalue(), err.getvalue())


def fake_token(seed=0):
    """A GitHub token with a valid checksum, which was never issued."""
    digits = string.digits + string.ascii_uppercase + string.ascii_lowercase
    body = "".join(random.Random(seed).choices(digits, k=30))
    checksum = zlib.crc32(body.encode())
    return "ghp_" + body + "".join(digits[checksum // 62**i % 62] for i in range(5, -1, -1))


class Scratch:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def create(cls, path, *options):
        Path(path).mkdir(parents=True)
        scratch = cls(path)
        scratch.git("init", *options)
        return scratch

    def run(self, *args, env=None, stdin=""):
        return run(*args, cwd=self.path, env=env, stdin=stdin)

    def git(self, *args, env=None):
        """Run a git command that must succeed, and return its output."""
        result = self.run("git", *args, env=env)
        assert result.code == 0, result.text
        return result.out.strip()

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def write(self, files):
        """Write text or bytes to each path; None deletes the file."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def stage(self, files=None):
        self.write(files or {})
        self.git("add", "-A")

    def commit(self, message="Change the files for a test", files=None):
        """Commit everything past any hook, and return the commit's id."""
        self.stage(files)
        self.git("commit", "--no-verify", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def p8(self, *args):
        return p8(*args, cwd=self.path)

    def spawn(self, *args, env=None, stdin=""):
        """Run the installed `p8` program."""
        return self.run(P8, *args, env=env, stdin=stdin)

    def check(self, *args):
        return self.p8("check", "--format", "json", *args)

    def add_remote(self):
        """Push every branch to a new bare `origin`, and return that."""
        origin = Scratch.create(self.path.with_name(f"{self.path.name}-origin.git"), "--bare")
        self.git("remote", "add", "origin", origin.path)
        self.git("push", "--no-verify", "--all", "-u", "origin")
        return origin
