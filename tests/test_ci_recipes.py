"""The GitLab job in docs/ci.md, run as it is written there."""

import os
import re
import sys

import pytest
import yaml

from tests.scratch import P8, PROJECT, fake_token

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the job runs in a Linux image")


@pytest.mark.parametrize(("truncated", "code"), [("false", 1), ("true", 0)])
def test_the_gitlab_job_judges_a_description_unless_gitlab_cut_it(governed, truncated, code):
    page = (PROJECT / "docs/ci.md").read_text(encoding="utf-8")
    job = yaml.safe_load(re.search(r"(?s)```yaml\n(.*?)```", page)[1])["p8"]
    governed.add_remote()
    governed.commit("Add the export module", {"export.py": "rows = []\n"})
    variables = {
        "PATH": os.pathsep.join([os.path.dirname(P8), os.environ["PATH"]]),
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
        "CI_MERGE_REQUEST_TITLE": '--all "$(touch ran)" is now exported',
        "CI_MERGE_REQUEST_DESCRIPTION": f"Log in with {fake_token()}",
        "CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED": truncated,
    }
    result = governed.run("sh", "-e", "-c", "\n".join(job["script"]), env=variables)
    assert result.code == code, result.text
    assert ("secrets/github-token" if code else "not run: report") in result.out
    assert governed.git("status", "--porcelain") == ""
