"""`p8 init --github`: the workflow, and the settings that make its verdict binding."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname

from p8git.checks.law.caller_files import find_callers
from p8git.core.errors import CannotJudge
from p8git.core.git.branches import Branches, with_default
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Blob
from p8git.core.law.paths import SKILL_ROOTS, WORKFLOWS
from p8git.core.settings.document import find
from p8git.core.text import decode
from p8git.surfaces.setup.generated import is_unedited
from p8git.surfaces.setup.site import Site

WORKFLOW_PATH = f"{WORKFLOWS}/p8.yml"
UNKNOWN_SOURCE = f"OWNER/p8git@{'0' * 40}"
_USES = r"(?<=uses: ).*"

_WORKFLOW = """\
name: p8

on:
  pull_request:
    # With `edited`, a change to the title, the description or the target is judged too.
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
  push:
    branches: BRANCHES

permissions: {}

# One run at a time for each pull request, so that the newest verdict is written last.
concurrency:
  group: p8-${{ github.event.pull_request.number || github.run_id }}

jobs:
  p8:
    name: p8
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write # to keep the comment and read the reviews
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: SOURCE
"""


def install(site: Site, source: str | None = None) -> list[str]:
    """Write the workflow unless one runs p8 already. Return the lines to print."""
    return [*_write(site, action_source(source)), "", *_how_to_bind(site)]


def refresh(site: Site, given: str | None) -> Iterator[str]:
    """Bring p8's own workflow up to date. Its branches and pins stay, unless one is `given`."""
    text = decode(site.read(WORKFLOW_PATH))
    if not text:
        return
    if not is_unedited("workflow", without_choices(text)):
        yield f"{WORKFLOW_PATH}: edited, so left as it is"
        return
    data = site.settings(WORKFLOW_PATH)
    listed = [str(name) for _, name in find(data, "on.push.branches.*")]
    pinned = re.findall(_USES, text)[-1]
    source = action_source(given) if given or pinned == UNKNOWN_SOURCE else pinned
    branches = list(dict.fromkeys([*listed, *site.law().config["branches"]["protected"]]))
    is_current = without_choices(text).split() == without_choices(_WORKFLOW).split()
    if not (is_current and source == pinned and branches == listed):
        new = _workflow(source, branches)
        checkout = re.findall(_USES, text)[0]
        site.put_text(WORKFLOW_PATH, new.replace(re.findall(_USES, new)[0], checkout))
        yield f"{WORKFLOW_PATH}: refreshed"


def without_choices(workflow: str) -> str:
    """What is left when the branches and the pins, which bots update, are taken out."""
    return re.sub(rf"{_USES}|(?<=branches: ).*", "", workflow)


def action_source(given: str | None = None) -> str:
    """The workflow's `uses:`: what the user gave, else where this p8 was installed from."""
    if given is None:
        return _installed_from() or UNKNOWN_SOURCE
    if not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./+-]+", given, re.ASCII):
        raise CannotJudge(f"--action takes OWNER/REPO@COMMIT, and '{given}' is not of that form.")
    return given


def _workflow(source: str, branches: list[str]) -> str:
    return _WORKFLOW.replace("SOURCE", source).replace("BRANCHES", json.dumps(branches))


def _write(site: Site, source: str) -> list[str]:
    workflows = site.snapshot.files(WORKFLOWS)
    running = next((path for path, blob in workflows.items() if _runs_action(path, blob)), None)
    path = running or WORKFLOW_PATH
    existing = (workflows[path].read() or b"") if path in workflows else None
    if existing is None:
        protected = site.law().config["branches"]["protected"]
        content = _workflow(source, with_default(Branches(site.repo).default(), protected)).encode()
    elif UNKNOWN_SOURCE.encode() in existing:
        content = existing.replace(UNKNOWN_SOURCE.encode(), source.encode())
    elif running or source.encode() in existing:
        return [f"{path} already runs p8; left as it is."]
    else:
        return [f"{path} exists and was left as it is. Add the step: - uses: {source}"]
    site.write(path, content)
    if source != UNKNOWN_SOURCE:
        return [f"Wrote {path}, which runs the Action from {source}."]
    return [
        f"Wrote {path}, but IT CANNOT RUN YET: this p8 was not installed from GitHub, so the",
        "Action's address is a placeholder. Name a GitHub repository that holds p8git:",
        "  p8 init --github --action OWNER/REPO@COMMIT",
    ]


def _runs_action(path: str, blob: Blob) -> bool:
    callers = find_callers(path, blob) if path.endswith((".yml", ".yaml")) else []
    return any(caller.job == "action" for caller in callers)


def _installed_from() -> str | None:
    """Installers note where a package came from: a git URL and commit, or a folder."""
    with suppress(metadata.PackageNotFoundError, CannotJudge):
        origin = json.loads(metadata.distribution("p8git").read_text("direct_url.json") or "{}")
        url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
        folder = url2pathname(urlsplit(url).path)
        if url.startswith("file:") and os.path.exists(os.path.join(folder, ".git")):
            with Repo(folder) as clone:
                url, commit = clone.config("remote.origin.url") or "", commit or clone.head
        hosted = re.search(r"[/@]github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", url)
        if hosted and commit:
            return f"{hosted[1]}@{commit}"
    return None


def _how_to_bind(site: Site) -> list[str]:
    approvers = site.law().config["law"]["approvers"]
    owners = " ".join(f"@{name.removeprefix('@')}" for name in approvers) or "@YOUR-LOGIN"
    skills = [f"/{folder}/" for folder in SKILL_ROOTS if site.snapshot.files(folder)]
    paths = ["/.github/", "/.p8.yaml", "/.p8/", "/.secrets.baseline", "/AGENTS.md"]
    paths += [folder for folder in skills if not folder.startswith("/.p8/")]
    return [
        "A pull request can edit the workflow that judges it. To make the verdict binding:",
        "1. Put these lines last in .github/CODEOWNERS:",
        *(f"     {path} {owners}" for path in paths),
        "2. Add a branch rule (Settings > Rules > Rulesets) for each protected branch:",
        "     Require a pull request before merging, with review from Code Owners",
        "     Dismiss stale approvals when new commits are pushed",
        "     Require status checks to pass: p8",
        "     Block force pushes, and restrict deletions",
    ]
