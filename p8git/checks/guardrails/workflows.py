"""A GitHub workflow's permissions, and what starts it."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from p8git.checks.guardrails.reach import covers
from p8git.checks.guardrails.rules import WORKFLOW
from p8git.checks.guardrails.sides import Sides, listed
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.settings.comparers import COMPARERS
from p8git.core.settings.document import Location, as_list, as_map, find
from p8git.core.settings.pipelines import triggers

_WORKFLOW = r"\.github/workflows/[^/]+\.ya?ml"
_LEVELS = {"enum": ["none", "read", "write"]}
_PRIVILEGED = "pull_request_target"
_ON_A_PROPOSAL = {"pull_request", _PRIVILEGED, "merge_group", "workflow_call"}
_MAIN_BRANCHES = {"*", "**", "main", "master", "develop", "trunk"}
_FORKS_CODE = r"pull_request\.head\.(?:sha|ref)|head_ref|refs/pull/"

Loss = tuple[Location, str]


def loosened(sides: Sides) -> Iterator[Finding]:
    paths = (p for p in sides.paths if re.fullmatch(_WORKFLOW, p))
    return sides.each(filter(sides.new.has, paths), lambda path: _loosened(sides, path))


def _loosened(sides: Sides, path: str) -> Iterator[Finding]:
    document = sides.new.document(path)
    earlier = sides.earlier(path)
    old = as_map(sides.old.document(earlier).data) if re.fullmatch(_WORKFLOW, earlier) else {}
    new = as_map(document.data)
    losses = [*_permissions(old, new), *_privileges(old, new), *_triggers(sides, old, new)]
    for at, what in dict.fromkeys(losses):
        yield sides.finding(WORKFLOW, what, path, document.lines.get(at))


def _permissions(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Loss]:
    earlier = as_map(old.get("jobs"))
    for name, job in as_map(new.get("jobs")).items():
        is_own = "permissions" in as_map(job)
        at: Location = ("jobs", name, "permissions") if is_own else ("permissions",)
        whose = f"the job `{name}`" if is_own else "the workflow"
        now = as_map(job).get("permissions", new.get("permissions"))
        was = as_map(earlier.get(name)).get("permissions", old.get("permissions"))
        if now == "write-all" != was:
            yield at, f"{whose} now has `write-all` permissions"
        elif was is None or (is_own and name not in earlier):
            continue  # the default may be `write-all`, and a new job has no earlier needs
        elif now is None:
            yield (
                at,
                "`permissions` was removed, so the repository's default applies",
            )
        elif raised := list(_raised(was, now)):
            yield (
                (*at, raised[0][0]),
                f"{whose} has more permissions: {', '.join(w for _, w in raised)}",
            )


def _raised(was: Any, now: Any) -> Iterator[tuple[str, str]]:
    def level(permissions: Any, scope: str) -> str:
        whole = permissions.removesuffix("-all") if isinstance(permissions, str) else "none"
        return str(as_map(permissions).get(scope, whole))

    for scope in as_map(now) or ["every scope"]:
        before, after = level(was, scope), level(now, scope)
        # Reading one more scope is what any new step needs.
        is_much = after == "write" or now == "read-all"
        if is_much and any(COMPARERS["raising"](before, after, _LEVELS)):
            yield scope, f"{scope}: {before} became {after}"


def _privileges(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Loss]:
    if _PRIVILEGED not in triggers(new):
        return
    checkouts = _checkouts_of_forks(new)
    if _PRIVILEGED not in triggers(old):
        what = f"`{_PRIVILEGED}` gives runs for forks the secrets and a token that can write"
        at = ("on", _PRIVILEGED) if isinstance(new["on"], dict) else ("on",)
        yield at, what + ", and it checks out their code" * bool(checkouts)
    elif checkouts and not _checkouts_of_forks(old):
        yield checkouts[0], f"a fork's code is now checked out under `{_PRIVILEGED}`, with secrets"


def _checkouts_of_forks(workflow: dict[str, Any]) -> list[Location]:
    refs = find(workflow, "jobs.*.steps.*.with.ref")
    unsafe = find(workflow, "jobs.*.steps.*.with.allow-unsafe-pr-checkout")
    return [at for at, ref in refs if re.search(_FORKS_CODE, str(ref))] + [
        at for at, value in unsafe if str(value).lower() == "true"
    ]


def _triggers(sides: Sides, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Loss]:
    """Only a workflow that ran on pull requests kept anything out."""
    was, now = triggers(old), triggers(new)
    if "pull_request" not in was or _has_an_heir(sides):
        return
    if _ON_A_PROPOSAL.isdisjoint(now):
        yield ("on",), "the workflow no longer runs on pull requests"
    elif "pull_request" in now:
        before, after = as_map(was["pull_request"]), as_map(now["pull_request"])
        for key, what in _narrowed(sides, before, after):
            yield ("on", "pull_request", key), f"it runs on fewer pull requests: {key} {what}"


def _has_an_heir(sides: Sides) -> bool:
    """Whether the change adds a workflow for pull requests, as when one is split in two."""
    added = (p for p in sides.paths if re.fullmatch(_WORKFLOW, p) and not sides.old.has(p))
    return any("pull_request" in triggers(sides.new.document(path).data) for path in added)


def _narrowed(
    sides: Sides, before: dict[str, Any], after: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    def entries(filters: dict[str, Any], key: str) -> list[str]:
        return list(map(str, as_list(filters.get(key))))

    known = entries(before, "paths-ignore")
    ignored = [p for p in entries(after, "paths-ignore") if not any(covers(k, p) for k in known)]
    if code := [path for path in ignored if _fits_source(sides, path)]:
        yield "paths-ignore", f"gained {listed(code)}"
    paths = [] if "paths" in before else entries(after, "paths")
    if paths and not any(_fits_source(sides, path) for path in paths):
        yield "paths", f"limits it to {listed(paths)}, where there is no source"
    branches = entries(after, "branches")
    if branches and "branches" not in before and _MAIN_BRANCHES.isdisjoint(branches):
        yield "branches", f"limits it to {listed(branches)}"
    was, now = ("synchronize" in str(f.get("types", "synchronize")) for f in (before, after))
    if was and not now:
        yield "types", "lost `synchronize`, so a new commit is not checked"


def _fits_source(sides: Sides, pattern: str) -> bool:
    """A pattern that fits no file yet is judged by its own words."""
    glob = pattern.replace("**/", "*")
    paths = [path for path in sides.new.paths if fnmatchcase(path, glob)]
    imagined = re.sub(r"\*+$", "x.py", glob).replace("*", "x")
    return any(kinds.kind(path) == "source" for path in paths or [imagined])
