"""Adding rules: validate them, replay them on recent history, and append them. It only adds."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import indent
from typing import Any, NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.checks.team import health, rulebook
from p8git.checks.team.rule import TeamRule
from p8git.core import settings
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.findings import Finding, finding_as_dict
from p8git.core.git.history import shallow_commits
from p8git.core.git.listing import project_paths
from p8git.core.git.repo import Repo
from p8git.core.law import documents
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.problems import InvalidFile
from p8git.core.settings.editing import rewritten
from p8git.judge import settle
from p8git.judge.force import law_on_disk
from p8git.judge.modes import Progress
from p8git.judge.replay import Replay, replay
from p8git.runs.team import listing, proposals

REPLAYED = 100  # commits
_MARK = "THE_NEW_RULES"  # no rule can have this name


class Trial(NamedTuple):
    """What one rule would have done."""

    rule: TeamRule
    stopped: Sequence[Finding]  # the first finding in each commit, newest first
    today: Sequence[Finding] | None  # None for a rule that is only about changes


class Added(NamedTuple):
    trials: Sequence[Trial]
    commits: int  # how many were replayed
    warnings: Sequence[Finding]
    written: bool

    def as_dict(self) -> dict[str, Any]:
        rules = [
            {
                "id": trial.rule.id,
                "commits": len(trial.stopped),
                "examples": list(map(finding_as_dict, trial.stopped[: listing.MOST_SHOWN])),
                "matches": None if trial.today is None else len(trial.today),
            }
            for trial in self.trials
        ]
        warnings = list(map(finding_as_dict, self.warnings))
        return {
            "written": self.written,
            "replayed": self.commits,
            "rules": rules,
            "warnings": warnings,
        }


def add(
    repo: Repo,
    text: str,
    name: str,
    *,
    dry_run: bool = False,
    last: int = REPLAYED,
    progress: Progress | None = None,
) -> Added:
    """`text` is a YAML mapping of names to rules, from the file `name`. All are added, or none."""
    repo.require_worktree()
    law = law_on_disk(repo.root)
    if (blob := law.snapshot.blob(CONFIG_PATH)) is None:
        raise CannotJudge(f"there is no {CONFIG_PATH} to add to. Run `p8 init` first.")
    proposal = proposals.read(text, name)
    paths = project_paths(repo.root)
    taken = {rule.name: rule for rule in rulebook.every(law, paths)}
    if problems := [
        proposal.problem(location, mask(message, law))
        for rule, spec in proposal.specs.items()
        for location, message in proposals.faults(rule, spec, law, repo, taken)
    ]:
        raise InvalidFile(problems)
    result = _appended(documents.read_text(blob, CONFIG_PATH), proposal)
    law.vocabulary.parse(result, law.snapshot)

    rules = rulebook.planned(proposal.specs, "")
    alone = Law(law.vocabulary, law.snapshot, law.config | {"team": proposal.specs}, law.origin)
    past, today = _replayed(repo, alone, rules, last, progress), listing.standing(repo, alone)
    tallies = {tally.rule: tally.examples for tally in past.tallies()}
    if not dry_run:
        write_atomically(
            os.path.join(repo.root, CONFIG_PATH), _saved_like(blob.read() or b"", result)
        )
    warnings = [found._replace(path=None, line=None) for found in health.doubts(rules, paths, law)]
    trials = [Trial(r, tallies.get(r.id, ()), listing.of_rule(r, today)) for r in rules]
    return Added(trials, len(past.verdicts), settle(warnings, law), not dry_run)


def _appended(text: str, proposal: proposals.Proposal) -> str:
    """The rules keep their author's own quotes and comments, if they fit in as they are."""
    # Rules are too long for the one line that an empty pair of braces would keep them on.
    text = re.sub(r"(?m)^team: *\{ *\}", "team:", text)
    data = settings.read(CONFIG_PATH, text).data

    def with_rules(rules: dict[str, Any]) -> Any:
        return data | {"team": (data.get("team") or {}) | rules}

    marked = rewritten(CONFIG_PATH, text, with_rules({_MARK: 0}))
    own = re.sub(rf"(?m)^( +){_MARK}: 0$", lambda line: indent(proposal.text, line[1]), marked)
    with suppress(InvalidFile):
        document = settings.read(CONFIG_PATH, own)
        if document.data == with_rules(proposal.specs) and not document.duplicates:
            return own
    return rewritten(CONFIG_PATH, text, with_rules(proposal.specs))


def _replayed(
    repo: Repo, law: Law, rules: Sequence[TeamRule], last: int, progress: Progress | None
) -> Replay:
    """A pattern that times out on the past would stop every commit like it, so it is refused."""
    has_past = repo.head and repo.head not in shallow_commits(repo)
    if not (has_past and last and any(rule.kind != "command" for rule in rules)):
        return Replay(law.origin, {}, {})
    past = replay(repo, last, only=["team"], progress=progress, law=law)
    for commit, reason in past.unjudged.items():
        if any(f" {rule.id} " in reason for rule in rules):
            raise CannotJudge(f"in commit {commit[:8]}, {reason}")
    return past


def _saved_like(old: bytes, text: str) -> bytes:
    """With the encoding, the byte order mark and the line ends that the file had."""
    encoding = json.detect_encoding(old)
    has_crlf = "\r\n" in old.decode(encoding)
    return (text.replace("\n", "\r\n") if has_crlf else text).encode(encoding)
