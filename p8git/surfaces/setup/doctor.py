"""Proving that the set-up works."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from p8git import agents
from p8git.checks.law.caller_files import find_callers
from p8git.core.errors import CannotJudge
from p8git.core.git import settings
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.paths import PRE_COMMIT_CONFIG, WORKFLOWS
from p8git.judge.validate import validate
from p8git.surfaces.setup import PROBE_VARIABLE, git_hooks, managers, merge_driver, shim
from p8git.surfaces.setup.agents.symptoms import symptoms
from p8git.surfaces.setup.managers import lefthook, pre_commit
from p8git.surfaces.setup.site import Site


class Symptom(NamedTuple):
    state: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


def examine(repo: Repo) -> Iterator[Symptom]:
    repo.require_worktree()
    site = Site(repo, dry_run=True)
    yield _law(site)
    yield from _hooks(site)
    yield from (_manager(site, *used) for used in managers.in_use(site))
    if repo.config(merge_driver.SETTING) is None:
        yield Symptom("note", "merge driver", "not registered; `p8 init` does that")
    yield from (Symptom(*seen) for agent in agents.every() for seen in symptoms(site, agent))
    workflows = site.snapshot.files(WORKFLOWS, ".gitlab-ci.yml")
    if found := next((p for p, blob in workflows.items() if find_callers(p, blob)), None):
        yield Symptom("ok", "CI", f"{found} runs p8")
    else:
        yield Symptom(
            "note", "CI", "none runs p8, and local hooks can be skipped; see `p8 init --github`"
        )


def _law(site: Site) -> Symptom:
    repo = site.repo
    if not site.exists(CONFIG_PATH):
        return Symptom(
            "note", "law", f"no {CONFIG_PATH}, so the defaults apply; `p8 init` writes one"
        )
    if CONFIG_PATH in site.left_out:
        return Symptom("note", "law", f"{CONFIG_PATH} binds, but is outside this sparse checkout")
    verdict = validate(repo.root, ())
    if verdict.blocked:
        first = verdict.findings[0]
        return Symptom(
            "FAIL", "law", f"{first.path}:{first.line}: {first.message} See `p8 validate`."
        )
    if Tree(repo, repo.head).blob(CONFIG_PATH) is None:
        return Symptom("note", "law", "valid, but not protected until you commit it")
    return Symptom("ok", "law", f"valid ({verdict.scope})")


def _hooks(site: Site) -> Iterator[Symptom]:
    try:
        folder = git_hooks.hooks_folder(site.repo)
    except CannotJudge as error:
        yield Symptom("FAIL", "hooks", str(error))
        return
    yield from (_hook(site, folder / event) for event in shim.EVENTS)
    for other in git_hooks.other_worktrees_folders(site.repo):
        if not (other / "pre-commit").exists():
            detail = f"no hook runs in the one that lacks {other}; run `p8 init` there"
            yield Symptom("note", "worktrees", detail)


def _manager(site: Site, manager: managers.Manager, config: str) -> Symptom:
    """A hook that fires today is lost when its manager next installs, unless that calls p8."""
    try:
        missing = [event for event in shim.EVENTS if not manager.calls_p8(site, config, event)]
    except CannotJudge as error:
        return Symptom("FAIL", manager.NAME, f"{config} cannot be read: {error}")
    if not missing:
        return Symptom("ok", manager.NAME, f"{config} calls p8")
    lack = f"{config} does not call p8 for {', '.join(missing)}"
    if manager is pre_commit:  # which keeps a hook that it finds, unless told not to
        return Symptom("note", manager.NAME, f"{lack}, so `install -f` would drop p8's hooks")
    return Symptom("FAIL", manager.NAME, f"{lack}, so it can put p8's hooks out; run `p8 init`")


def _hook(site: Site, hook: Path) -> Symptom:
    """Start the hook as git would. Seeing the probe, p8 refuses, and that must come through."""
    subject = f"{hook.name} hook"
    if not hook.is_file():
        return Symptom("FAIL", subject, f"there is no {hook}; run `p8 init`")
    if not os.access(hook, os.X_OK):
        return Symptom(
            "FAIL", subject, f"git ignores {hook}, which is not executable; `chmod +x` it"
        )
    token = os.urandom(8).hex()
    # A probe should not run the team's formatters and tests, where that can be helped.
    alone = lefthook.MARK in site.read(hook) and _probe(site, hook, token, "--job", "p8")
    output = alone if alone and token in alone else _probe(site, hook, token)
    *said, status = output.splitlines()
    if token not in output:
        last = next((line for line in said if line.strip()), "it printed nothing")
        return Symptom("FAIL", subject, f"{hook} does not reach p8 ({last}); run `p8 init`")
    if status == "exit 0":
        return Symptom(
            "FAIL", subject, f"{hook} runs p8 but ignores a refusal; add `|| exit` to the call"
        )
    return Symptom("ok", subject, "fires, and a refusal stops git")


def _probe(site: Site, hook: Path, token: str, *options: str) -> str:
    repo = site.repo
    env = {PROBE_VARIABLE: token, "SKIP": _other_hooks(site)}
    if hook.name != "pre-push":
        env["GIT_INDEX_FILE"] = settings.git_path(repo, "index")
    with tempfile.TemporaryDirectory() as scratch:
        message = Path(scratch, "message")
        message.write_text("Try the hooks\n")
        args = {"commit-msg": [message.as_posix()], "pre-push": ["p8-doctor", scratch]}
        pushes = hook.name == "pre-push" and repo.head
        stdin = f"HEAD {pushes} refs/heads/p8-doctor {'0' * len(pushes)}\n" if pushes else ""
        words = [*args.get(hook.name, []), *options]
        return settings.run_hook_file(repo, hook.as_posix(), words, stdin, env)


def _other_hooks(site: Site) -> str:
    """The pre-commit framework's other hook ids."""
    with suppress(CannotJudge):  # the framework will say what is wrong with its file
        hooks = pre_commit.hooks_in(site.settings(PRE_COMMIT_CONFIG))
        others = (hook for hook in hooks if "p8" not in f"{hook.get('id')} {hook.get('entry')}")
        return ",".join(str(hook.get("id")) for hook in others)
    return ""
