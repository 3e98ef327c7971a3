"""The team's rules as data: where each came from, what it binds and what it matches today."""

from collections.abc import Sequence
from typing import Any

from p8git.checks.secrets.masking import mask
from p8git.checks.team import rulebook, sources
from p8git.checks.team.breaches import as_it_stands
from p8git.checks.team.rule import TeamRule
from p8git.core.findings import Finding, finding_as_dict
from p8git.core.git.listing import project_paths
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import is_under
from p8git.core.law import extending
from p8git.core.law.law import Law
from p8git.core.law.paths import folder_of
from p8git.judge import judge, modes
from p8git.judge.force import law_at_head, law_on_disk

MOST_SHOWN = 10  # findings for each rule


def describe(repo: Repo, path: str | None = None, *, count: bool = True) -> dict[str, Any]:
    """With `path`, from the root: only the rules that bind that file, or a file in that folder."""
    repo.require_worktree()
    paths = project_paths(repo.root)
    on_disk, committed = law_on_disk(repo.root), law_at_head(repo)
    written = rulebook.every(on_disk, paths)
    in_force = rulebook.every(committed, [*paths, *_laws_of(committed)])
    names = {(rule.id, rule.folder) for rule in written}
    # Until its removal is committed, a rule still binds.
    rules = [*written, *(rule for rule in in_force if (rule.id, rule.folder) not in names)]
    inside = None if path is None else [p for p in paths if not path or is_under(p, path)] or [path]
    shown = [rule for rule in rules if inside is None or any(map(rule.binds, inside))]
    today = standing(repo, on_disk, inside) if count and any(map(as_it_stands, shown)) else None
    shared = extending.shared_rules(on_disk.snapshot, on_disk.vocabulary)
    rows = [
        _row(rule, on_disk if rule in written else committed, today)
        | {"in_force": rule in in_force, "extends": None if rule.folder else shared.get(rule.name)}
        for rule in shown
    ]
    guides = [p for p in paths if p.rpartition("/")[2] == sources.INSTRUCTIONS]
    above = [p for p in guides if not path or f"{path}/".startswith(p[: p.rfind("/") + 1])]
    uncovered = [
        {"from": mask(section.source), "title": mask(section.title), "line": section.line}
        for guide in above
        for section in sources.uncovered(rules, on_disk.snapshot, guide)
    ]
    return {"rules": rows, "uncovered": uncovered}


def standing(repo: Repo, law: Law, paths: Sequence[str] | None = None) -> list[Finding]:
    """The matches in the tracked files, as `p8 check --all` shows them."""
    findings = judge(modes.everything(repo, paths), law, only=["team"]).findings
    return [finding for finding in findings if not finding.waived]


def of_rule(rule: TeamRule, findings: Sequence[Finding]) -> list[Finding] | None:
    """None for a rule that is only about changes or commands."""
    if as_it_stands(rule) is None:
        return None
    return [f for f in findings if f.rule == rule.id and rule.among([f.path or ""])]


def _laws_of(law: Law) -> list[str]:
    return list(filter(folder_of, law.snapshot.files())) if law.snapshot.commit else []


def _row(rule: TeamRule, law: Law, today: Sequence[Finding] | None) -> dict[str, Any]:
    found = None if today is None else of_rule(rule, today)
    spec = _masked(dict(rule.spec), law)
    return {
        "id": rule.id,
        "why": " ".join(spec["why"].split()),
        "fix": spec.get("fix"),
        "from": spec.get("from"),
        "file": rule.file,
        "line": rulebook.line_of(rule, law.snapshot),
        "severity": rule.severity(law.config),
        "waivable": rule.waivable,
        "paths": rule.paths,
        "forbid": spec["forbid"],
        "unless": spec.get("unless", {}),
        "matches": None if found is None else len(found),
        "findings": list(map(finding_as_dict, (found or [])[:MOST_SHOWN])),
    }


def _masked(value: Any, law: Law) -> Any:
    if isinstance(value, dict):
        return {key: _masked(part, law) for key, part in value.items()}
    if isinstance(value, list):
        return [_masked(part, law) for part in value]
    return mask(value, law) if isinstance(value, str) else value
