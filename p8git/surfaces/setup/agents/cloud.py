"""Installing p8 for an agent's cloud version, which refuses every tool when a hook fails."""

import posixpath
import re
from collections.abc import Iterator

from p8git.agents.protocol import Agent
from p8git.core.errors import CannotJudge
from p8git.core.settings.document import as_list, as_map
from p8git.surfaces.setup import github
from p8git.surfaces.setup.site import Site

_WORKFLOW = """\
name: JOB

on: workflow_dispatch

permissions: {}

jobs:
  JOB:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - name: Install p8
        run: COMMAND
"""


def _command(source: str) -> str:
    repository, _, ref = source.partition("@")
    return f"pipx install git+https://github.com/{repository}@{ref}"


_PLACEHOLDER = _command(github.UNKNOWN_SOURCE)


def installs_p8(site: Site, agent: Agent) -> bool:
    text = site.text(agent.setup_workflow)
    return bool(re.search(r"\bp8(git)?\b", text)) and _PLACEHOLDER not in text


def install_p8(site: Site, agent: Agent, action: str | None) -> Iterator[str]:
    name = agent.setup_workflow
    if not name or installs_p8(site, agent):
        return
    pinned = re.findall(r"uses: (\S*p8\S*@\S+)", site.text(github.WORKFLOW_PATH))
    command, text = (
        _command(github.action_source(action or next(iter(pinned), None))),
        site.text(name),
    )
    job = posixpath.splitext(posixpath.basename(name))[0]
    if not text:
        changed = site.put_text(name, _WORKFLOW.replace("JOB", job).replace("COMMAND", command))
    elif _PLACEHOLDER in text:
        changed = site.put_text(name, text.replace(_PLACEHOLDER, command))
    else:
        workflow = site.settings(name)
        own = as_map(as_map(as_map(workflow).get("jobs")).get(job))
        if not own:
            raise CannotJudge(f"{name} has no job {job}. Add one that runs: {command}")
        own["steps"] = [*as_list(own.get("steps")), {"name": "Install p8", "run": command}]
        changed = site.put_settings(name, workflow)
    if changed and command == _PLACEHOLDER:
        yield (
            f"{name}: written, but IT CANNOT INSTALL p8 YET, and the cloud agent would be refused "
            "every tool. Name p8's source with `p8 update --action OWNER/REPO@COMMIT`"
        )
    elif changed:
        yield f"{name}: installs p8 for the cloud agent"
