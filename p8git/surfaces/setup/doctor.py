"""Proving that the set-up works."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from p8git.agents import NAMES
from p8git.checks.law.caller_files import find_callers
from p8git.core.errors import CannotJudge
from p8git.core.git import settings
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk, Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.paths import PRE_COMMIT_CONFIG, WORKFLOWS
from p8git.core.settings import yamlfile
from p8git.judge.validate import validate
from p8git.surfaces.setup import PROBE_VARIABLE, agents, git_hooks
from p8git.surfaces.setup.install import MERGE_DRIVER


class Symptom(NamedTuple):
    state: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


def examine(repo: Repo) -> Iterator[Symptom]:
    repo.require_worktree()
    yield _law(repo)
    yield from (_hook(repo, event) for event in git_hooks.EVENTS)
    if repo.config(f"merge.{MERGE_DRIVER}.driver") is None:
        yield Symptom("note", "merge driver", "not registered; `p8 init` does that")
    for name in NAMES:
        status = agents.agent_status(repo.root, name)
        if status == "installed":
            yield Symptom("ok", f"{name} hooks", f"listed in {agents.settings_path(name)}")
        elif status != "absent":
            fix = f"run `p8 init --agent {name}`, and look at {agents.settings_path(name)}"
            yield Symptom("FAIL", f"{name} hooks", f"{status}; {fix}")
    workflows = Disk(repo.root).files(WORKFLOWS, ".gitlab-ci.yml")
    if found := next((p for p, blob in workflows.items() if find_callers(p, blob)), None):
        yield Symptom("ok", "CI", f"{found} runs p8")
    else:
        yield Symptom(
            "note", "CI", "none runs p8, and local hooks can be skipped; see `p8 init --github`"
        )


def _law(repo: Repo) -> Symptom:
    if Disk(repo.root).blob(CONFIG_PATH) is None:
        return Symptom(
            "note", "law", f"no {CONFIG_PATH}, so the defaults apply; `p8 init` writes one"
        )
    verdict = validate(repo.root, ())
    if verdict.blocked:
        first = verdict.findings[0]
        return Symptom(
            "FAIL", "law", f"{first.path}:{first.line}: {first.message} See `p8 validate`."
        )
    if Tree(repo, repo.head).blob(CONFIG_PATH) is None:
        return Symptom("note", "law", "valid, but not protected until you commit it")
    return Symptom("ok", "law", f"valid ({verdict.scope})")


def _hook(repo: Repo, event: str) -> Symptom:
    """Start the hook as git would. Seeing the probe, p8 refuses, and that must come through."""
    hook, subject = git_hooks.hooks_folder(repo) / event, f"{event} hook"
    if not hook.is_file():
        return Symptom("FAIL", subject, f"there is no {hook}; run `p8 init`")
    if not os.access(hook, os.X_OK):
        return Symptom(
            "FAIL", subject, f"git ignores {hook}, which is not executable; `chmod +x` it"
        )
    token = os.urandom(8).hex()
    env = {PROBE_VARIABLE: token, "SKIP": _other_hooks(repo)}
    with tempfile.TemporaryDirectory() as scratch:
        message = Path(scratch, "message")
        message.write_text("Try the hooks\n")
        args = {"commit-msg": [message.as_posix()], "pre-push": ["p8-doctor", scratch]}
        push = (
            f"HEAD {repo.head} refs/heads/p8-doctor {'0' * len(repo.head)}\n" if repo.head else ""
        )
        stdin = push if event == "pre-push" else ""
        output = settings.run_hook_file(repo, hook.as_posix(), args.get(event, []), stdin, env)
    *said, status = output.splitlines()
    if token not in output:
        last = next((line for line in said if line.strip()), "it printed nothing")
        return Symptom("FAIL", subject, f"{hook} does not reach p8 ({last}); run `p8 init`")
    if status == "exit 0":
        return Symptom(
            "FAIL", subject, f"{hook} runs p8 but ignores a refusal; add `|| exit` to the call"
        )
    return Symptom("ok", subject, "fires, and a refusal stops git")


def _other_hooks(repo: Repo) -> str:
    """The pre-commit framework's other hook ids: a probe should not run the team's formatters."""
    blob = Disk(repo.root).blob(PRE_COMMIT_CONFIG)
    try:
        config = yamlfile.parse((blob and blob.text()) or "repos: []", PRE_COMMIT_CONFIG).data
        hooks = [hook for source in config["repos"] for hook in source["hooks"]]
        return ",".join(h["id"] for h in hooks if "p8" not in f"{h['id']} {h.get('entry')}")
    except (CannotJudge, KeyError, TypeError):
        return ""  # the framework will say what is wrong with its file
