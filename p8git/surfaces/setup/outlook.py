"""How `p8 init` ends: what the law would have made of recent history, and what to do next."""

import time
from collections.abc import Iterator
from contextlib import suppress

from p8git.core.chain.store import chain_path
from p8git.core.errors import CannotJudge
from p8git.core.git.history import last_commits
from p8git.core.git.ignored import is_ignored
from p8git.core.git.snapshot import is_under
from p8git.core.law.config import CONFIG_PATH
from p8git.core.text import counted
from p8git.judge.replay import Replay, replay
from p8git.surfaces.setup import survey
from p8git.surfaces.setup.shim import LAUNCHER
from p8git.surfaces.setup.site import Site

_COMMITS = 100
_SECONDS = 5  # after which no further commit is begun
_RULES_SHOWN = 3


def recent_history(site: Site) -> Iterator[str]:
    repo, deadline = site.repo, time.monotonic() + _SECONDS
    result = Replay("", {}, {})
    for commit in last_commits(repo, repo.head, _COMMITS) if repo.head else ():
        with suppress(CannotJudge):  # such as the first commit of a shallow clone
            result.verdicts.update(replay(repo, 1, head=commit).verdicts)
        if time.monotonic() > deadline:
            break
    if not result.verdicts:
        yield "There is no history here to try the law on."
        return
    blocked, warned = result.commits_with("blocked"), result.commits_with("passed-with-warning")
    yield (
        f"Of the last {counted(len(result.verdicts), 'commit')}, this law would have blocked "
        f"{blocked} and warned of {warned} more."
    )
    loudest = [tally for tally in result.tallies() if tally.severity != "note"][:_RULES_SHOWN]
    for tally in loudest:
        yield f"  {tally.severity} {tally.rule}: {counted(len(tally.examples), 'commit')}"
    if loudest:
        yield f"  `p8 replay` shows them, and `rules:` in {CONFIG_PATH} changes a severity."


def next_steps(site: Site, *, minimal: bool) -> Iterator[str]:
    law = site.law()
    steps = []
    if site.dry_run:
        steps.append("Run this again without --dry-run. Nothing has been written.")
    add = "git add --sparse" if site.left_out else "git add"
    steps.append(f"`{add}` any new files and commit them: the law binds from then on.")
    if ignored := [name for name in (CONFIG_PATH, LAUNCHER) if _is_lost(site, name)]:
        steps.append(f"Git ignores a file that must be committed: `{add} -f {' '.join(ignored)}`.")
    again = "p8 init --minimal" if minimal else "p8 init"
    steps.append(f"`p8 doctor` proves that the hooks fire. Each teammate runs `{again}` once.")
    if CONFIG_PATH not in site.tracked:
        steps.append("`p8 rule add` turns a rule of your team into law.")
        if survey.has_own_skills(site) and not law.products:
            steps.append("If skills/ is your product, say so: `law: {products: [skills]}`.")
    known = law.config["decisions"]["adr_folders"]
    if others := [f for f in survey.adr_folders(site) if not is_under(f, *known)]:
        steps.append(f"To protect {', '.join(others)}, list it under `decisions.adr_folders`.")
    chain = chain_path(law.snapshot, law)
    if not site.exists(chain) and (builder := survey.site_holding(site, chain)):
        steps.append(f"{chain} would be a page of {builder}'s site: `decisions.chain` moves it.")
    yield "Next:"
    yield from (f"  {number}. {step}" for number, step in enumerate(steps, 1))


def _is_lost(site: Site, name: str) -> bool:
    return site.exists(name) and is_ignored(site.repo, name)
