"""Starting, resuming and removing a loop."""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge, nearest
from p8git.core.files import cache_folder
from p8git.core.git import diff, workspace
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.state import file_name
from p8git.judge.catalogue import VOCABULARY
from p8git.runs.loop import cheating
from p8git.runs.loop.driver import agent_rounds, drive
from p8git.runs.loop.rules import AGENT_FAILED
from p8git.runs.loop.state import Loop, Store, Story, branch_of, loop_ids, now
from p8git.runs.loop.stories import read_stories
from p8git.runs.models import asking

Say = Callable[[str], None]


class Order(NamedTuple):
    task: str
    agent: str
    strategy: str
    max_rounds: int
    prd: str | None = None  # its text
    critic: str | None = None
    name: str | None = None
    allow: Sequence[str] = ()


def start(repo: Repo, order: Order, say: Say) -> Loop:
    """Begin at HEAD. Nothing is created until the whole order is known to be sound."""
    if repo.head is None:
        raise CannotJudge("a loop starts from a commit, and this branch has none. Make one first.")
    law = _law_at(repo, repo.head)
    if "command" not in asking.named(law, order.agent):
        raise CannotJudge(
            f"model '{order.agent}' is an endpoint, which cannot edit files. "
            "Name one that has a `command`."
        )
    task = mask("\n\n".join(filter(None, [order.task.strip(), order.prd])), law)
    if not task.strip():
        raise CannotJudge("the task is empty. Say what the agent is to do.")
    stories, critic = _stories(order, law), _critic(order, law)
    _check_rules(order.allow)

    store = Store(repo, _new_id(repo, order.name, task))
    loop = Loop(
        id=store.id,
        task=task,
        strategy=order.strategy,
        agent=order.agent,
        critic=critic,
        max_rounds=order.max_rounds,
        allow=list(order.allow),
        worktree=_worktree(repo, store.id),
        start=repo.head,
        head=repo.head,
        accepted=repo.head,
        parent=repo.head,
        created=now(),
        stories=stories,
    )
    with store.claimed():
        if store.id in loop_ids(repo):
            raise CannotJudge(f"loop '{store.id}' was started meanwhile. Try again.")
        say(f"p8: loop {loop.id} starts from {loop.start[:8]} on the branch {loop.branch}")
        if repo.has_worktree and _has_edits(repo):
            say("p8: your uncommitted edits are not part of it")
        if not law.config["gates"]:
            say("p8: the law has no gates, so nothing will run the agent's code")
        drive(repo, store, loop, law, say)
    return loop


def resume(
    repo: Repo, store: Store, max_rounds: int | None, allow: Sequence[str], say: Say
) -> Loop:
    _check_rules(allow)
    with store.claimed():
        loop = store.load()
        if loop.status == "running":  # only this process holds the claim
            loop.status = "interrupted"
        if loop.passed:
            return loop
        loop.max_rounds = max_rounds or loop.max_rounds
        if allow and loop.rounds and loop.rounds[-1].result == "failed":
            _reopen(loop)
        elif loop.status == "out-of-rounds" and agent_rounds(loop) >= loop.max_rounds:
            raise CannotJudge(
                f"loop '{loop.id}' has had its {agent_rounds(loop)} rounds. "
                "Give a higher --max-rounds."
            )
        loop.allow = list(dict.fromkeys([*loop.allow, *allow]))
        loop.idle_fixes = 0 if loop.status == "stalled" else loop.idle_fixes
        loop.worktree = loop.worktree if os.path.isdir(loop.worktree) else _worktree(repo, loop.id)
        say(f"p8: loop {loop.id} resumes on the branch {loop.branch}")
        drive(repo, store, loop, _law_at(repo, loop.start), say)
    return loop


def remove(repo: Repo, store: Store) -> None:
    """Delete a loop's worktree and record. Its branch stays."""
    with store.claimed():
        workspace.remove_workspace(repo, _worktree(repo, store.id))
    shutil.rmtree(store.folder)


def _reopen(loop: Loop) -> None:
    """Have the last round judged again, since it may pass with what is now allowed."""
    last = loop.rounds[-1]
    if last.stage not in ("plan", "prd"):
        last.result, last.progress, last.symptoms = "unjudged", True, []
        last.findings = [f for f in last.findings if f.rule == AGENT_FAILED.id]


def _law_at(repo: Repo, commit: str) -> Law:
    tree = Tree(repo, commit)
    config = VOCABULARY.read(tree)
    if config is None:
        raise CannotJudge(
            f"commit {commit[:8]} has no {CONFIG_PATH}. A loop takes its agent and gates from "
            "the commit that it starts at, so commit one that has `models:` and `gates:`."
        )
    law = Law(VOCABULARY, tree, config, f"{CONFIG_PATH} at {commit[:8]}")
    return cheating.without_leniency(law)


def _stories(order: Order, law: Law) -> list[Story]:
    if order.prd is None:
        return []
    if order.strategy == "qa":
        raise CannotJudge("--prd needs --strategy stories or team.")
    try:
        stories = read_stories(mask(order.prd, law))
    except (ValueError, RecursionError) as error:
        raise CannotJudge(f"the PRD is not valid JSON ({error}). Mend it.") from None
    if not stories:
        raise CannotJudge(
            "the PRD lists no stories. Put them under a heading `Stories` or `Requirements`, "
            "as subheadings, list items or table rows."
        )
    if all(story.done for story in stories):
        raise CannotJudge("every story of the PRD is marked as done. Untick those to work on.")
    return stories


def _critic(order: Order, law: Law) -> str | None:
    """None leaves the choice to the law's `audit` section."""
    if order.critic is not None:
        if order.strategy == "qa":
            raise CannotJudge("--critic needs --strategy stories or team.")
        asking.named(law, order.critic)
        return order.critic
    audit = law.config["audit"]
    return None if audit["model"] else audit["roles"].get("pair", order.agent)


def _check_rules(allow: Sequence[str]) -> None:
    known = [*filter(cheating.may_be_allowed, VOCABULARY.rules), "tests/*"]
    for rule_id in allow:
        if rule_id not in known:
            hint = nearest(rule_id, known) or f" It takes {', '.join(known)}."
            raise CannotJudge(f"--allow does not take '{rule_id}'.{hint}")


def _new_id(repo: Repo, name: str | None, task: str) -> str:
    def is_free(loop_id: str) -> bool:
        return loop_id not in loop_ids(repo) and not workspace.has_branch(repo, branch_of(loop_id))

    if name is None:
        stem = "-".join(re.findall(r"[a-z0-9]+", task[:200].lower())[:5])[:40].strip("-") or "task"
        return next(filter(is_free, (f"{stem}-{n}" if n > 1 else stem for n in count(1))))
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise CannotJudge("a loop's name has up to 60 small letters, digits, - and _.")
    if not is_free(name):
        raise CannotJudge(f"the loop '{name}' or its branch exists. Resume it, or pick a new name.")
    return name


def _worktree(repo: Repo, loop_id: str) -> str:
    """Outside the repository, since agents and test runners shun any path through `.git`."""
    folder = os.path.join(cache_folder(), "loops", file_name(repo.common_dir)[:12], loop_id)
    return os.path.realpath(folder)


def _has_edits(repo: Repo) -> bool:
    staged = diff.staged(repo, repo.head, allow_conflicts=True)
    return bool(staged or diff.unstaged(repo, Tree(repo, repo.head)))
