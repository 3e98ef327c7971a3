import pytest

CI = ".github/workflows/ci.yml"
OWNERS = "* @lead\n/billing/ @pay @lead\n"


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (None, "nobody has to approve changes to `*`, `/billing/`"),
        (f"{OWNERS}/billing/rates.py\n", "nobody has to approve changes to `/billing/rates.py`"),
        (OWNERS.replace("* @lead", "* @lead @bot"), "now `@bot` can approve"),
        (OWNERS.replace("* @lead", "* lead"), "nobody has to approve changes to `*`"),
    ],
)
def test_owners_may_be_narrowed_but_not_widened(said, new, words):
    [message] = said({"CODEOWNERS": OWNERS, "a.py": ""}, {"CODEOWNERS": new})
    assert words in message
    assert said({"CODEOWNERS": new, "a.py": ""}, {"CODEOWNERS": OWNERS}) == []


def test_the_last_line_wins_and_so_does_the_first_file(said):
    before = {"CODEOWNERS": "* @a @b\n/billing/ @a\n"}
    assert len(said(before, {"CODEOWNERS": "/billing/ @a\n* @a @b\n"})) == 1
    assert len(said(before, {".github/CODEOWNERS": "# none\n"})) == 1
    assert said(before, {"CODEOWNERS": None, ".github/CODEOWNERS": "* @B @a\nbilling/** @a"}) == []
    assert said(before, {"docs/CODEOWNERS": "* @c"}) == []


def test_owners_are_compared_file_by_file(said):
    before = {"CODEOWNERS": "/docs/ @a\n/old/ @a\n", "docs/api/a.md": "", "old/a": ""}
    assert said(before, {"CODEOWNERS": "/docs/ @a\n", "old/a": None}) == []
    assert len(said(before, {"CODEOWNERS": "/docs/* @a\n/old/ @a\n"})) == 1


def workflow(on="pull_request", top="{contents: read}", own=None, steps="[]"):
    own, top = (f"permissions: {value}" if value else "" for value in (own, top))
    return f"on: {on}\n{top}\njobs:\n  a:\n    steps: {steps}\n    {own}\n"


HEAD = "[{with: {ref: '${{ github.event.pull_request.head.sha }}'}}]"


@pytest.mark.parametrize(
    ("strict", "loose", "words"),
    [
        (workflow(), workflow(top="{contents: write}"), "contents: read became write"),
        (
            workflow(),
            workflow(own="{contents: read, id-token: write}"),
            "`a` has more permissions: id-token",
        ),
        (workflow(), workflow(top="read-all"), "every scope: none became read"),
        (workflow(), workflow(top="write-all"), "`write-all`"),
        (workflow(), workflow(top=None), "the repository's default"),
        (workflow(), workflow("[pull_request_target]"), "secrets"),
        (workflow("pull_request_target"), workflow("pull_request_target", steps=HEAD), "fork's"),
        (workflow(), workflow("{pull_request: {paths: [docs/**]}}"), "no source"),
        (workflow(), workflow("push"), "no longer runs on pull requests"),
        (workflow(), workflow("{pull_request: {paths-ignore: ['src/**']}}"), "`src/**`"),
        (workflow(), workflow("{pull_request: {branches: [never]}}"), "limits it to `never`"),
        (workflow(), workflow("{pull_request: {types: [opened]}}"), "`synchronize`"),
    ],
)
def test_a_workflow_may_be_tightened_but_not_loosened(one_way, strict, loose, words):
    one_way(CI, strict, loose, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (workflow(top="{contents: write}"), workflow(top="{}", own="{contents: write}")),
        (workflow(top="read-all"), workflow()),
        (workflow(), workflow(top="{contents: read, checks: read}")),
        (workflow(), workflow("{pull_request: {paths-ignore: ['**.md', 'docs/**']}}")),
        (None, workflow("release", top="{contents: write}")),
    ],
)
def test_a_workflow_that_loses_nothing_draws_nothing(said, old, new):
    assert said({CI: old}, {CI: new}) == []


def test_a_workflow_may_leave_pull_requests_to_a_new_one(said):
    split = {CI: workflow("push"), ".github/workflows/pr.yml": workflow() + "env: {a: 1}\n"}
    assert said({CI: workflow("[push, pull_request]")}, split) == []
