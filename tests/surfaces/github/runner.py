"""A stand-in for the Actions runner: events, checkouts and the steps of `action.yml`."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import yaml

from tests.scratch import PROJECT, Result, Scratch, p8, run
from tests.surfaces.github.fake import REPOSITORY

ACTION = yaml.safe_load((PROJECT / "action.yml").read_text(encoding="utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
ZEROS = "0" * 40


class Event(NamedTuple):
    name: str
    payload: dict
    ref: str  # what actions/checkout takes by default


class Job(NamedTuple):
    code: int
    log: str
    summary: str
    outputs: dict

    @property
    def verdict(self):
        return json.loads(Path(self.outputs["json"]).read_bytes())

    def rules(self, prefix="", severity=None):
        return [
            finding["rule"]
            for finding in self.verdict["findings"]
            if finding["rule"].startswith(prefix) and severity in (None, finding["severity"])
        ]

    @property
    def not_run(self):
        return {check["name"] for check in self.verdict["checks"] if not check["ran"]}

    @property
    def commands(self):
        """The lines of the log that the runner would obey."""
        lines = re.split("[\r\n]", self.log)
        return [line for line in lines if line.lstrip().startswith("::") or "##[" in line]


class Runner:
    """`dev` is a developer's clone, and `origin` the repository on `hub`."""

    def __init__(self, dev, hub):
        self.dev, self.hub = dev, hub
        self.origin = dev.add_remote()
        hub.repositories[REPOSITORY] = self.origin.path

    def land(self, files, message="Change main in the meantime", branch="main"):
        """Put a commit on another branch of origin, as a merged pull request would."""
        current = self.dev.git("branch", "--show-current")
        self.dev.git("switch", branch)
        commit = self.dev.commit(message, files)
        self.dev.git("push", "origin", branch)
        self.dev.git("switch", current)
        return commit

    def pull_request(self, name="pull_request", target="main", **fields):
        """Open or update pull request 7 from the current branch, as a fork would."""
        head, base = self.dev.git("rev-parse", "HEAD", f"origin/{target}").split()
        branch = self.dev.git("branch", "--show-current")
        refs = ["HEAD:refs/pull/7/head"]
        if name != "pull_request_target":
            tree = self.dev.git("merge-tree", "--write-tree", base, head)
            merge = self.dev.git("commit-tree", tree, "-p", base, "-p", head, "-m", "Test merge")
            refs.append(f"{merge}:refs/pull/7/merge")
        self.dev.git("push", "--force", "origin", *refs)
        pull = {
            "number": 7,
            "state": "open",
            "title": "Add the export to the orders page",
            "body": None,
            "user": {"login": "agent"},
            "base": {"ref": target, "sha": base},
            "head": {"ref": branch, "sha": head, "repo": None},
        }
        ref = "refs/pull/7/merge" if refs[1:] else "refs/heads/main"
        return Event(name, {"pull_request": pull | fields}, ref)

    def push(self, ref="refs/heads/work", source="HEAD"):
        """Force `ref` to `source`; with none, delete it."""
        before = self.origin.run("git", "rev-parse", "--quiet", "--verify", ref).out.strip()
        self.dev.git("push", "--force", "origin", f"{source}:{ref}")
        payload = {
            "ref": ref,
            "before": before or ZEROS,
            "after": self.dev.git("rev-parse", source) if source else ZEROS,
            "head_commit": None,
            "repository": {"default_branch": "main"},
        }
        return Event("push", payload, ref if source else "refs/heads/main")

    def merge_group(self):
        head, base = self.dev.git("rev-parse", "HEAD", "origin/main").split()
        ref = f"refs/heads/gh-readonly-queue/main/pr-7-{base}"
        self.dev.git("push", "origin", f"HEAD:{ref}")
        group = {"base_sha": base, "head_sha": head, "base_ref": "refs/heads/main", "head_ref": ref}
        return Event("merge_group", {"merge_group": group}, ref)

    def checkout(self, ref, depth=1, source=None):
        """What actions/checkout leaves: a detached HEAD, and at depth 0 every branch."""
        workspace = Scratch.create(Path(tempfile.mkdtemp(dir=self.dev.path.parent)) / "workspace")
        workspace.git("remote", "add", "origin", (source or self.origin).path.as_uri())
        extent = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        workspace.git("fetch", "--no-tags", "origin", f"+{ref}:refs/remotes/pull/ref", *extent)
        workspace.git("checkout", "--detach", "refs/remotes/pull/ref")
        return workspace

    def run(self, event, workspace=None, *, steps=(), env=None, given=None, **inputs):
        """Run the `run:` scripts of `steps` in bash; with none, `p8 github` in this process."""
        workspace = workspace or self.checkout(event.ref)
        temp = Path(tempfile.mkdtemp(dir=self.dev.path.parent))
        (temp / "event.json").write_text(json.dumps(event.payload))
        (temp / "summary").touch()
        variables = {
            "GITHUB_ACTION_PATH": str(PROJECT),
            "GITHUB_API_URL": f"{self.hub.url}/api/v3",
            "GITHUB_SERVER_URL": self.hub.url,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_EVENT_PATH": str(temp / "event.json"),
            "GITHUB_RUN_ID": "1",
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "GITHUB_OUTPUT": str(temp / "output"),
            "RUNNER_TEMP": str(temp),
            "no_proxy": "127.0.0.1",
        } | (env or {})
        context = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        context |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        context |= {
            "github.token": self.hub.token,
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.python": sys.executable,
        } | (given or {})
        result, log = Result(0, "", ""), ""
        for name in steps or ["p8"]:
            (temp / "output").write_text("")
            own = {key: _expand(value, context) for key, value in STEPS[name]["env"].items()}
            result = _step(name if steps else None, workspace, variables | own)
            log += result.text
            for line in (temp / "output").read_text(encoding="utf-8").splitlines():
                key, value = line.split("=", 1)
                context[f"steps.{name}.outputs.{key}"] = value
            assert result.code == 0 or name == "p8", log
        outputs = {key: _expand(spec["value"], context) for key, spec in ACTION["outputs"].items()}
        summary = (temp / "summary").read_text(encoding="utf-8")
        assert "internal error" not in log, log
        return Job(result.code, log, summary, outputs)


def _step(name, workspace, variables):
    if name is None:
        with mock.patch.dict(os.environ, variables):
            return p8("github", cwd=workspace.path)
    assert STEPS[name]["shell"] == "bash"
    shell = [shutil.which("bash"), "--noprofile", "--norc", "-e", "-o", "pipefail"]
    return run(*shell, "-c", STEPS[name]["run"], cwd=workspace.path, env=variables)


def _expand(text, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda m: _expand(context.get(m[1], ""), context), text)
