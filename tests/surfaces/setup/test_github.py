import json
import sys
from types import SimpleNamespace

import pytest
import yaml

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.surfaces.setup import github
from p8git.surfaces.setup.github import UNKNOWN_SOURCE, WORKFLOW_PATH
from p8git.surfaces.setup.site import Site
from tests.scratch import P8

COMMIT = "1a" * 20
SOURCE = f"acme/p8git@{COMMIT}"


def install(repo, source=SOURCE):
    with Repo(str(repo.path)) as opened:
        return "\n".join(github.install(Site(opened), source))


@pytest.fixture
def installed_from(monkeypatch):
    def note(origin):
        found = SimpleNamespace(read_text=lambda name: origin and json.dumps(origin))
        monkeypatch.setattr(github.metadata, "distribution", lambda name: found)

    return note


def test_the_workflow_has_every_trigger_and_the_least_permissions(repo):
    repo.write({".p8.yaml": "version: 1\nbranches: {protected: ['release/*']}\n"})
    install(repo)
    workflow = yaml.safe_load(repo.read(WORKFLOW_PATH))
    triggers = workflow[True]  # YAML 1.1 reads `on` as true
    assert set(triggers) == {"pull_request", "pull_request_review", "merge_group", "push"}
    assert "edited" in triggers["pull_request"]["types"]
    assert "dismissed" in triggers["pull_request_review"]["types"]
    assert triggers["push"]["branches"] == ["release/*", "main", "master"]
    assert workflow["permissions"] == {}
    assert workflow["jobs"]["p8"]["permissions"] == {"contents": "read", "pull-requests": "write"}
    assert workflow["jobs"]["p8"]["steps"][-1] == {"uses": SOURCE}


def test_the_workflow_passes_zizmor_and_githubs_schema(repo):
    install(repo)
    audit = repo.run(P8.removesuffix("p8") + "zizmor", "--offline", "--pedantic", WORKFLOW_PATH)
    assert audit.code == 0, audit.text
    schema = ("--builtin-schema", "vendor.github-workflows")
    checked = repo.run(sys.executable, "-m", "check_jsonschema", *schema, WORKFLOW_PATH)
    assert checked.code == 0, checked.text


def test_it_prints_the_owners_and_the_branch_rule(repo):
    repo.write({".p8.yaml": "version: 1\nlaw: {approvers: [lead]}\n", "skills/a/SKILL.md": ""})
    printed = install(repo)
    for line in ("/.github/ @lead", "/.p8.yaml @lead", "/skills/ @lead", "checks to pass: p8"):
        assert line in printed


@pytest.mark.parametrize(
    ("path", "step", "said"),
    [
        (".github/workflows/ci.yaml", "uses: other/p8git@v1", "already runs p8"),
        (WORKFLOW_PATH, "run: make", f"Add the step: - uses: {SOURCE}"),
    ],
)
def test_a_users_workflow_is_never_touched(repo, path, step, said):
    text = f"on: push\r\njobs:\r\n  a:\r\n    steps:\r\n      - {step}\r\n"
    repo.commit("Add a workflow", {path: text})
    assert said in install(repo)
    assert repo.git("status", "--porcelain") == ""


def test_an_unknown_source_is_said_plainly_and_filled_in_later(repo, installed_from):
    installed_from(None)
    assert "CANNOT RUN YET" in install(repo, None)
    before = repo.read(WORKFLOW_PATH)
    assert "CANNOT RUN YET" not in install(repo)
    assert repo.read(WORKFLOW_PATH) == before.replace(UNKNOWN_SOURCE, SOURCE) != before


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://github.com/acme/p8git.git", SOURCE),
        ("ssh://git@github.com/acme/p8git", SOURCE),
        ("https://example.com/acme/p8git.git", UNKNOWN_SOURCE),
    ],
)
def test_the_source_is_the_git_url_that_p8_came_from(installed_from, url, expected):
    installed_from({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}})
    assert github.action_source() == expected


def test_the_source_of_an_install_from_a_clone_is_its_origin(installed_from, repo):
    installed_from({"url": repo.path.as_uri(), "dir_info": {}})
    assert github.action_source() == UNKNOWN_SOURCE
    repo.git("remote", "add", "origin", "git@github.com:acme/p8git.git")
    assert github.action_source() == f"acme/p8git@{repo.git('rev-parse', 'HEAD')}"


@pytest.mark.parametrize("source", ["p8git", "acme/p8git", "acme/p8git@v1\n      - run: id"])
def test_a_source_of_the_wrong_form_is_refused(source):
    with pytest.raises(CannotJudge, match="OWNER/REPO@COMMIT"):
        github.action_source(source)
