"""The lines that run p8 are law too."""

import json

import pytest

HOOKS, FLOW, AGENT, HUSKY = (
    ".pre-commit-config.yaml",
    ".github/workflows/ci.yml",
    ".claude/settings.json",
    ".husky/pre-commit",
)
FILES = {
    HOOKS: """\
default_install_hook_types: [pre-commit, commit-msg]
repos:
  - repo: https://example.com/team/p8git
    rev: v1.0.0
    hooks:
      - id: p8
      - id: p8-commit-msg
  - repo: https://example.com/team/other
    rev: v2
    hooks: [{id: lint}]
""",
    FLOW: """\
on:
  push:
  pull_request:
    types: [opened, synchronize, edited]
    branches: [main]
jobs:
  law:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: team/p8git@v1
        with: {strict: true}
  all:
    steps:
      - run: pip install git+https://example.com/team/p8git@v1
      - run: p8 check --all
      - run: p8 check --base origin/main
""",
    AGENT: json.dumps(
        {
            "model": "small",
            "hooks": {
                "PreToolUse": [{"matcher": "Bash|Edit", "hooks": [{"command": "p8 hook claude"}]}]
            },
        }
    ),
    HUSKY: "p8 hook pre-commit || exit\nnpm test\n",
}


def judge_edit(repo, path, old, new):
    assert old in FILES[path]
    repo.commit(files={".p8.yaml": "version: 1\n", **FILES})
    repo.stage({path: None if new is None else FILES[path].replace(old, new)})
    return set(repo.check("--staged").rules("law/"))


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (HOOKS, "", None),
        (HOOKS, "      - id: p8\n", ""),
        (HOOKS, "- id: p8\n", "- id: p8-skills\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, stages: [manual]}\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, entry: 'true'}\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, args: [--only, skills]}\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, args: [--help]}\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, always_run: false}\n"),
        (HOOKS, "- id: p8\n", "- {id: p8, pass_filenames: false}\n"),
        (HOOKS, "- id: p8-commit-msg", "- {id: p8-commit-msg, args: [README.md]}"),
        (HOOKS, "- id: p8-commit-msg", "- {id: p8-commit-msg, stages: []}"),
        (HOOKS, ", commit-msg]", "]"),
        (HOOKS, "team/p8git", "stranger/p8git"),
        (HOOKS, "repos:", "repos: ["),
        (FLOW, "", None),
        (FLOW, "team/p8git@v1\n        with", "stranger/p8git@v1\n        with"),
        (FLOW, "{strict: true}", "{strict: true, advisory: 'true'}"),
        (FLOW, "{strict: true}", "{strict: true, checks: skills}"),
        (FLOW, "{strict: true}", "{strict: false}"),
        (FLOW, "{strict: true}", "{strict: true}\n        if: false"),
        (FLOW, "{strict: true}", "{strict: true}\n        continue-on-error: true"),
        (FLOW, "    runs-on", "    if: github.actor == 'nobody'\n    runs-on"),
        (FLOW, ", edited", ""),
        (FLOW, "[main]", "[never]"),
        (FLOW, "[main]", "[main]\n    paths-ignore: ['**']"),
        (FLOW, "pull_request:", "workflow_dispatch:"),
        (FLOW, "check --all", "check --all || true"),
        (FLOW, "check --all", "check --all | tee log"),
        (FLOW, "check --all", "check --all && echo ok; echo done"),
        (FLOW, "check --all", "check --all\n        shell: cat {0}"),
        (FLOW, "--base origin/main", "--base HEAD"),
        (FLOW, "--base origin/main", "--base origin/main --head origin/main"),
        (FLOW, "  law:\n", "  never: {if: false}\n  law:\n    needs: never\n"),
        (FLOW, "  push:", "  push: {tags: [never]}"),
        (FLOW, "run: p8 check", "run: echo p8 check"),
        (FLOW, "example.com/team", "example.com/stranger"),
        (AGENT, "p8 hook claude", "true"),
        (AGENT, "Bash|Edit", "Edit"),
        (AGENT, '"model": "small"', '"disableAllHooks": true'),
        (HUSKY, "p8 hook", "# p8 hook"),
        (HUSKY, "p8 hook", "exit 0\np8 hook"),
    ],
)
def test_removing_disabling_or_repointing_p8_is_weakening(repo, path, old, new):
    assert "law/weakened" in judge_edit(repo, path, old, new)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (HOOKS, "v1.0.0", "v1.1.0"),
        (HOOKS, "- id: p8\n", "- {id: p8, args: [--strict]}\n"),
        (HOOKS, "- id: p8\n", "- id: p8\n      - id: p8-pre-push\n"),
        (FLOW, "p8git@v1", "p8git@v2"),
        (FLOW, "    branches: [main]\n", ""),
        (HOOKS, "repos:", "exclude: vendor/\nrepos:"),
        (FLOW, "--base origin/main", "--base=origin/main --strict 2>&1 || exit 1"),
        (FLOW, "jobs:", "  merge_group:\njobs:"),
        (AGENT, "Bash|Edit", "*"),
    ],
)
def test_a_version_bump_or_a_wider_reach_only_warns(repo, path, old, new):
    assert judge_edit(repo, path, old, new) == {"law/changed"}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (HOOKS, "rev: v2", "rev: v3"),
        (HOOKS, "\n", "\r\n"),
        (FLOW, "checkout@v7", "checkout@v8"),
        (FLOW, "  law:", "  governance:"),
        (AGENT, "small", "large"),
        (HUSKY, "npm test", "npm run check"),
    ],
)
def test_the_other_lines_of_those_files_are_not_law(repo, path, old, new):
    assert judge_edit(repo, path, old, new) == set()


def test_a_workflow_may_move_to_another_file(repo):
    repo.commit(files=FILES)
    repo.stage({FLOW: None, ".github/workflows/law.yaml": FILES[FLOW]})
    assert repo.check("--staged").code == 0
