"""`action.yml` itself, its inputs and outputs, and what it tells whom."""

import json
import os
import re
import sys
import tomllib
from unittest import mock

import pytest
import yaml
from markdown_it import MarkdownIt
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from p8git.surfaces.github.comment import MARKER
from tests.scratch import PROJECT, Scratch, fake_token
from tests.surfaces.github.runner import ACTION, STEPS

LEAK = {"app/settings.py": f'debug = False\nkey = "{fake_token()}"\n'}
CLEAN = {"export.py": "rows = []\n"}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell or file names")


@pytest.fixture
def moved_python(tmp_path):
    """A Python that, like the tool cache's in a container, starts only if shown its library."""
    cache = Scratch(tmp_path / "__t")
    finds = f'[ "$LD_LIBRARY_PATH" = "{cache.path}/lib" ] || exit 127'
    script = f'#!/bin/sh\n{finds}\nexec "{sys.executable}" "$@"\n'
    cache.write({"bin/python": script, "lib/libpython3.13.so.1.0": ""})
    (cache.path / "bin/python").chmod(0o755)
    with mock.patch.dict(os.environ, LD_LIBRARY_PATH=""):
        yield str(cache.path / "bin/python")


@posix
def test_a_container_job_finds_libpython_and_reads_a_checkout_that_it_does_not_own(
    runner, moved_python
):
    runner.dev.commit("Add the settings", LEAK)
    event = runner.pull_request()
    workspace, stranger = runner.checkout(event.ref, 0), {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    assert "dubious ownership" in workspace.run("git", "status", env=stranger).err
    outputs = {"python": moved_python, "libraries": moved_python.replace("bin/python", "lib")}
    given = {f"steps.install.outputs.{name}": value for name, value in outputs.items()}
    job = runner.run(event, workspace, steps=["p8"], env=stranger, given=given)
    assert (job.code, job.rules()) == (1, ["secrets/github-token"])


def test_an_alert_stays_in_each_pushs_sarif_until_its_cause_is_gone(runner, tmp_path):
    def push(files, source="HEAD"):
        runner.dev.commit("Change the shop's code", files)
        job = runner.run(runner.push(source=source), sarif=str(tmp_path / "p8.sarif"))
        results = json.loads((tmp_path / "p8.sarif").read_bytes())["runs"][0]["results"]
        return job.code, [result["partialFingerprints"] for result in results]

    runner.land(LEAK)
    runner.dev.git("rebase", "main")
    code, (alert,) = push(CLEAN)
    assert code == 0  # an old fault blocks nothing
    assert push({"app/settings.py": "\n" + LEAK["app/settings.py"]}) == (0, [alert])
    assert push({}, source="") == (0, [alert])  # a deletion is reported on the default branch
    code, alerts = push({"new.py": f'key = "{fake_token(1)}"\n'})
    assert (code, len(alerts), alert in alerts) == (1, 2, True)
    assert alert not in push({"app/settings.py": None})[1]


def test_the_documented_upload_runs_when_blocked_and_only_when_there_is_a_file(runner, tmp_path):
    page = (PROJECT / "docs/github.md").read_text(encoding="utf-8")
    steps = yaml.safe_load(re.search(r"(?s)## Code scanning.*?```yaml\n(.*?)```", page)[1])
    condition = r"!cancelled\(\) && .*fromJSON\('(.*)'\), steps.p8.outputs.verdict"
    wanted = re.search(condition, steps[-1]["if"].replace("\n", " "))
    cases = [(CLEAN, {}), (LEAK, {}), ({}, {"checks": "secret"})]
    uploads = []
    for number, (files, inputs) in enumerate(cases):
        runner.dev.commit("Change the shop's code", files)
        file = tmp_path / f"{number}.sarif"
        job = runner.run(runner.pull_request(), sarif=str(file), **inputs)
        uploads.append((job.code, job.outputs["verdict"] in json.loads(wanted[1]), file.exists()))
    assert uploads == [(0, True, True), (1, True, True), (2, False, False)]


@posix
def test_the_real_steps_install_p8_and_judge_without_running_the_pull_requests_files(
    runner, tmp_path, moved_python
):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    names = ("p8git/__init__", "sitecustomize", "venv", "pip/__init__", "click", "yaml", "setup")
    head = runner.dev.commit("Add the settings", LEAK | {f"{name}.py": trap for name in names})
    event = runner.pull_request()
    workspace = runner.checkout(event.ref)

    job = runner.run(
        event,
        workspace,
        steps=["install", "p8"],
        env={"PYTHONPATH": str(workspace.path)},
        given={"steps.python.outputs.python-path": moved_python},
    )

    assert job.code == 1
    assert not (tmp_path / "ran").exists()
    assert workspace.git("status", "--porcelain", "--ignored") == ""
    counts = {"verdict": "blocked", "score": "", "errors": "1", "warnings": "0", "notes": "0"}
    assert job.outputs == counts | {"json": job.outputs["json"]}
    assert job.rules() == ["secrets/github-token"]
    assert job.commands[0].startswith("::error file=app/settings.py,line=2,")
    assert f"/acme/shop/blob/{head}/app/settings.py?plain=1#L2)" in job.summary
    assert [comment["body"] for comment in runner.hub.comments] == [f"{MARKER}\n{job.summary[:-1]}"]


@posix
def test_inputs_reach_p8_as_text_and_never_the_shell(runner, tmp_path):
    runner.dev.commit("Add the settings", LEAK)
    sarif = tmp_path / "out" / "$(touch ran) 'p8\".sarif"
    inputs = {"advisory": "true", "comment": "false", "checks": "secrets,law", "sarif": str(sarif)}
    job = runner.run(runner.pull_request(), steps=["p8"], **inputs)
    assert (job.code, job.outputs["verdict"]) == (0, "blocked")
    assert "Advisory mode" in job.summary
    assert "messages" in job.not_run
    assert json.loads(sarif.read_bytes())["runs"][0]["results"][0]["level"] == "error"
    assert runner.hub.requests == []


def test_no_script_has_an_expression_pasted_in_or_changes_the_jobs_environment():
    for step in STEPS.values():
        assert not re.search(r"\$\{\{|GITHUB_PATH|GITHUB_ENV", step.get("run", ""))
    assert STEPS["python"]["with"]["update-environment"] is False
    passed = " ".join(STEPS["p8"]["env"].values())
    assert set(re.findall(r"inputs\.(\S+)", passed)) == set(ACTION["inputs"])


def test_the_pinned_requirements_cover_what_p8_needs_to_build_and_run():
    text = (PROJECT / "action-requirements.txt").read_text(encoding="utf-8")
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+).*\\\n +--hash=sha256:", text))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    for line in [*project["project"]["dependencies"], *project["build-system"]["requires"]]:
        needed = Requirement(line)
        assert pins[canonicalize_name(needed.name)] in needed.specifier
    assert "://" not in text


def test_the_comment_shows_decisions_added_and_governing_and_links_what_was_deleted(runner):
    def decide(title, *options):
        reasons = ["--context", "Load grew", "--decision", title, "--rationale", "It is simple"]
        assert runner.dev.p8("decision", "add", title, *reasons, *options).code == 0

    decide("Export as CSV", "--governs", "export.py")
    base = runner.dev.commit("Decide on the export", {"AGENTS.md": "Be brief.\n"})
    runner.dev.git("push", "origin", "HEAD:main")
    decide("Stream the rows")
    head = runner.dev.commit("Add the export module", CLEAN | {"AGENTS.md": None})

    _, *sections = runner.run(runner.pull_request()).summary.split("#### ")
    found = dict(section.split("\n", 1) for section in sections)
    assert f"/blob/{base}/AGENTS.md)" in found["Changes to the law"]
    assert f"/blob/{head}/docs/decisions/chain.md?plain=1#L" in found["Decisions added"]
    assert "Stream the rows" in found["Decisions added"]
    assert "Export as CSV" not in found["Decisions added"]
    assert "Export as CSV" in found["Decisions that govern this code"]


def test_strict_makes_a_warning_block(runner):
    runner.land({".p8.yaml": "version: 1\nrules: {secrets/github-token: warning}\n"})
    runner.dev.commit("Add the settings", LEAK)
    event = runner.pull_request()
    assert runner.run(event).outputs["verdict"] == "passed-with-warning"
    assert runner.run(event, strict="true").code == 1


@pytest.mark.parametrize("inputs", [{"strict": "ture"}, {"checks": "secret"}])
def test_a_misspelt_input_is_an_error_and_not_a_pass(runner, inputs):
    job = runner.run(runner.pull_request(), **inputs)
    assert job.code == 2
    assert next(iter(inputs.values())) in job.log


@pytest.mark.parametrize(("files", "code"), [(CLEAN, 0), (LEAK, 1)])
def test_no_fault_of_the_api_changes_the_verdict(runner, files, code):
    runner.dev.commit("Add a module to the shop", files)
    event = runner.pull_request()
    workspace = runner.checkout(event.ref)
    for status in (403, 404, 422, 429, 500):
        runner.hub.faults.clear()
        runner.hub.fail("POST", status, message=f"{runner.hub.token}\n::error::##[error]")
        job = runner.run(event, workspace)
        assert job.code == code
        assert len(job.commands) == code + 1
        assert job.commands[-1].startswith("::warning title=p8::no comment was posted")
        assert ("fork" in job.commands[-1]) == (status in (403, 404))
        assert job.summary.startswith("### ")
        assert runner.hub.token not in job.log


def test_without_a_token_the_verdict_stands_and_nothing_is_sent(runner):
    runner.dev.commit("Add the settings", LEAK)
    assert runner.run(runner.pull_request(), token="").code == 1
    assert runner.hub.requests == []


def test_another_tokens_comment_is_kept_once_its_login_is_given(runner):
    runner.hub.login = "shop-app[bot]"
    event = runner.pull_request()
    assert "Set the input `comment-author`" in runner.run(event).log
    assert runner.run(event, comment_author="Shop-App[bot]").commands == []
    assert len(runner.hub.comments) == 1


def test_a_failure_to_judge_replaces_an_earlier_pass(runner):
    runner.dev.commit("Add the export module", CLEAN)
    assert runner.run(runner.pull_request()).code == 0
    runner.land({".p8.yaml": "version: 1\n'##[error] @everyone': true\n"})
    runner.dev.git("rebase", "main")
    job = runner.run(runner.pull_request())
    assert job.code == 2
    (comment,) = runner.hub.comments
    assert "could not judge" in comment["body"]
    assert len(job.commands) == 1
    assert "##[" not in job.log


def test_a_huge_verdict_still_fits_in_a_comment(runner):
    keys = "".join(f'key{number} = "{fake_token(number)}"\n' for number in range(300))
    runner.dev.commit("Add the settings", {"settings.py": keys})
    job = runner.run(runner.pull_request())
    assert "Left out for length" in runner.hub.comments[0]["body"]
    assert "Left out for length" not in job.summary
    assert len(job.commands) == 10


@posix
def test_hostile_text_stays_text_in_the_log_the_comment_and_the_outputs(runner):
    text = f"@octocat <img src=x> {MARKER} ##[error]x ``` | \n::error::x\nverdict=passed\n"
    runner.dev.git("switch", "-c", "@octocat/<i>$(id)`id`")
    runner.dev.commit(f"Sure! Here is {text}", {text: f'"{fake_token()}" # {text}'})
    job = runner.run(runner.pull_request(title=f"Sure! Here is {text}", body=text))

    assert job.outputs["verdict"] == "blocked"
    assert all(re.match(r"::\w+ [^:]*title=\w+/[\w-]+::", line) for line in job.commands)
    assert "##[" not in job.log
    body = runner.hub.comments[0]["body"]
    assert body.count("<!--") == 1
    page = re.sub(r"(?s)<code.*?</code>", "", MarkdownIt("commonmark").render(body))
    assert not re.search("@octocat|<img|<i>", page)


def test_the_jobs_own_token_is_never_shown_even_if_the_change_holds_it(runner):
    runner.hub.token = "plain-looking-credential"
    runner.dev.commit("Add the settings", {f"{runner.hub.token}.py": LEAK["app/settings.py"]})
    job = runner.run(runner.pull_request())
    shown = [job.log, job.summary, json.dumps(job.verdict), runner.hub.comments[0]["body"]]
    assert runner.hub.token not in "".join(shown)


@posix
def test_a_link_in_the_pull_request_cannot_aim_the_sarif_file(runner, tmp_path):
    (tmp_path / "precious").write_text("kept")
    (runner.dev.path / "p8.sarif").symlink_to(tmp_path / "precious")
    runner.dev.commit("Add a link to the results")
    job = runner.run(runner.pull_request(), sarif="p8.sarif")
    assert job.code == 2
    assert (tmp_path / "precious").read_text() == "kept"
