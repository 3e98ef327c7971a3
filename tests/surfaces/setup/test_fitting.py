"""`p8 init` in a project that has ways of its own."""

import itertools
import json
import os

import pytest
import yaml

from p8git.surfaces.setup import site
from tests.scratch import Scratch
from tests.surfaces.setup.hooked import LEAK, assert_guarded, clone, commit, contents, failures

RECORD = "# 1. Use queues\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use queues.\n"
SKILL = "---\nname: pdf\ndescription: Read PDF files.\n---\n\nOpen the file.\n"
PLUGIN = {".claude-plugin/plugin.json": "{}", "skills/pdf/SKILL.md": SKILL}
REASONS = ("--context", "Load grew", "--decision", "Use a queue", "--rationale", "It is simple")


def new_files(repo):
    return repo.git("ls-files", "--others", "--exclude-standard").split()


def state(repo):
    """Every file that init may write, by its path in the repository."""
    own = (".git/hooks/", ".git/info/", ".git/config")
    files = (
        (path.relative_to(repo.path).as_posix(), file) for path, file in contents(repo).items()
    )
    return {name: file for name, file in files if name[:5] != ".git/" or name.startswith(own)}


def test_minimal_writes_only_the_law_and_the_hooks(repo):
    repo.p8("init", "--minimal")
    assert (new_files(repo), failures(repo)) == ([".p8.yaml"], "")
    assert_guarded(repo)


@pytest.mark.parametrize(
    "files",
    [
        {".git/hooks/pre-push": "#!/bin/sh\n", "AGENTS.md": "Ours\n", "docs/conf.py": ""},
        {"lefthook.yml": "colors: false\n", ".husky/pre-commit": "true\n"} | PLUGIN,
        {".pre-commit-config.yaml": "repos: []\n", ".claude/settings.json": "{}"},
    ],
)
def test_a_dry_run_writes_nothing_and_lists_what_the_real_one_does(repo, files):
    repo.commit(files=files)
    options = ("--agent", "claude", "--action", f"acme/p8git@{'1' * 40}")
    before, dry = contents(repo), repo.p8("init", "--dry-run", *options)
    assert (dry.code, contents(repo)) == (0, before)
    listed, done = (
        run.out.partition("\n\n")[0].splitlines() for run in (dry, repo.p8("init", *options))
    )
    assert listed[1:] == done
    assert ".p8.yaml: written" in done


def test_it_ends_with_what_the_law_makes_of_history_and_what_to_do(repo):
    repo.commit(files=LEAK)
    repo.commit(files={"leak.py": None})
    ending = repo.p8("init", "--minimal").out.rpartition("\n\n")[2]
    assert ending.startswith("Of the last 3 commits, this law would have blocked 1 ")
    assert "error secrets/github-token: 1 commit" in ending
    assert "Each teammate runs `p8 init --minimal`" in ending


def test_a_law_that_git_would_ignore_is_pointed_out(repo):
    assert "ignores" not in repo.p8("init", "--dry-run").out
    repo.write({".gitignore": ".*\n"})
    assert "`git add -f .p8.yaml`" in repo.p8("init").out


def test_a_repository_with_no_commit_can_be_set_up(tmp_path):
    repo = Scratch.create(tmp_path / "new")
    assert "no history" in repo.p8("init").out
    assert commit(repo, {}).code == 0


@pytest.mark.parametrize(
    ("path", "more"),
    [
        ("doc/adr/0001-use-queues.md", {}),
        ("services/api/architecture-decisions/ADR-001.md", {}),
        ("notes/use-queues.md", {".adr-dir": "./notes/\n"}),
    ],
)
def test_decision_records_are_protected_where_they_are(repo, path, more):
    decoys = {
        "tests/fixtures/adr/0001-x.md": RECORD,
        "src/decisions/index.md": "",
        "cadre/1.md": "",
    }
    repo.commit(files={path: RECORD} | more | decoys)
    repo.p8("init", "--minimal")
    folders = yaml.safe_load(repo.read(".p8.yaml"))["decisions"]["adr_folders"]
    assert folders == ["docs/decisions", os.path.dirname(path)]
    assert commit(repo, {}).code == 0
    assert "decisions/" in commit(repo, {path: RECORD.replace("We use", "We shun")}).err


def test_a_managers_broken_config_is_named_and_the_hooks_are_installed_all_the_same(repo):
    repo.write({"package.json": '{"simple-git-hooks": {', "lefthook.yml": "\tcolors: false\n"})
    done = repo.p8("init", "--minimal")
    assert (done.code, done.out.count("NOT joined")) == (0, 2)
    assert failures(repo).count("cannot be read") == 2
    assert_guarded(repo)
    assert repo.p8("uninstall").code == 0


def test_an_existing_law_is_only_told_what_would_fit(repo):
    repo.commit(files={".p8.yaml": "version: 1\n", "adr/0001-queues.md": RECORD, "mkdocs.yml": ""})
    said = repo.p8("init").out
    assert "To protect adr, list it under `decisions.adr_folders`" in said
    assert "`decisions.chain` moves it" in said
    assert not (repo.path / "docs").exists()
    assert repo.read(".p8.yaml") == "version: 1\n"


@pytest.mark.parametrize(
    ("files", "chain"),
    [
        ({"docs/conf.py": ""}, "DECISIONS.md"),
        ({"mkdocs.yml": "x: !!python/name:a.b\n", "decisions.md": ""}, "DECISION-CHAIN.md"),
        ({"docs/.vitepress/config.mts": ""}, "DECISIONS.md"),
        ({"site/mkdocs.yml": "docs_dir: ../docs\n"}, "DECISIONS.md"),
        ({"mkdocs.yml": "docs_dir: pages\n"}, "docs/decisions/chain.md"),
        ({"docs/source/conf.py": ""}, "docs/decisions/chain.md"),
        ({"_config.yml": ""}, "docs/decisions/chain.md"),
    ],
)
def test_the_chain_stays_out_of_a_docs_site(repo, files, chain):
    repo.commit(files=files)
    repo.p8("init")
    assert f"to {chain}:" in repo.p8("decision", "add", "Queue the jobs", *REASONS).out
    assert [name for name in new_files(repo) if "decision" in name.lower()] == [chain]
    assert f"/{chain} merge=" in repo.read(".git/info/attributes")


@pytest.mark.parametrize(
    ("files", "root"),
    [
        ({"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": ""}, ".p8/skills"),
        ({"pyproject.toml": '[project]\nname = "shop"\n', "src/shop/__init__.py": ""}, "skills"),
        ({"skills/__init__.py": ""}, ".p8/skills"),
        (PLUGIN, ".p8/skills"),
    ],
)
def test_skills_go_elsewhere_where_the_name_would_do_harm(repo, files, root):
    repo.commit(files=files)
    repo.p8("init")
    assert {os.path.dirname(s["path"]) for s in repo.p8("list", "--format", "json").json} == {root}
    repo.commit()
    assert "nothing changed" in repo.p8("init").out


def test_skills_that_are_the_product_are_checked_but_are_not_law(repo):
    repo.commit(files=PLUGIN)
    repo.p8("init")
    repo.commit()
    repo.stage({"skills/pdf/SKILL.md": SKILL + "Close it.\n", "skills/pdf/AGENTS.md": "Hi\n"})
    assert repo.check("--staged").rules() == []
    write = {"tool_name": "Write", "tool_input": {"file_path": "skills/pdf/a.md", "content": ""}}
    event = json.dumps({"hook_event_name": "PreToolUse", **write})
    assert "guard/" not in repo.spawn("hook", "claude", stdin=event).out
    assert "guard/" in repo.spawn("hook", "claude", stdin=event.replace("skills/", ".p8/")).out
    repo.stage({"skills/pdf/SKILL.md": "---\nname: [\n---\n"})
    assert {rule.split("/")[0] for rule in repo.check("--staged").rules()} == {"skills"}
    repo.stage({"skills/pdf/SKILL.md": None, ".p8/skills/prd/SKILL.md": None})
    lost = repo.check("--staged").findings("law/weakened")
    assert [finding["path"] for finding in lost] == [".p8/skills/prd/SKILL.md"]


def test_calling_the_law_a_product_weakens_it(repo):
    repo.commit(files={"skills/pdf/SKILL.md": SKILL})
    assert "law: {products: [skills]}" in repo.p8("init", "--minimal").out
    repo.commit()
    repo.stage({".p8.yaml": "version: 1\nlaw: {products: [skills/]}\n"})
    assert "law/weakened" in repo.check("--staged").rules()
    repo.write({".p8.yaml": "version: 1\nlaw: {products: [.p8/skills]}\n"})
    assert repo.p8("validate").code == 1


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX file modes")
def test_a_run_that_is_cut_short_at_any_write_is_mended_by_the_next(repo, monkeypatch):
    own = {".git/hooks/pre-commit": "#!/bin/sh\n"}
    whole = clone(repo, "whole")
    whole.write(own)
    whole.p8("init")
    write = site.write_atomically
    for limit in itertools.count(0, 3):
        cut, calls = clone(repo, f"cut-{limit}"), itertools.count()
        cut.write(own)

        def dying(path, data, calls=calls, limit=limit):
            if next(calls) == limit:
                write(f"{path}.0badf00d.tmp", data)  # what a kill leaves
                raise KeyboardInterrupt
            write(path, data)

        with monkeypatch.context() as patched:
            patched.setattr(site, "write_atomically", dying)
            if cut.p8("init").code == 0:
                break
        assert cut.p8("init").code == 0
        assert state(cut) == state(whole), limit
    assert limit > 30


@pytest.mark.parametrize("kept", [0, 21])
def test_files_that_a_full_disk_left_half_written_are_completed(repo, kept):
    repo.p8("init")
    whole = state(repo)
    names = (".p8.yaml", "docs/decisions/chain.md", "skills/prd/SKILL.md", ".git/hooks/pre-push")
    repo.write({name: whole[name][0][:kept] for name in names})
    repo.write({"skills/refactor/assets/template.yaml": None})
    assert repo.p8("init").code == 0
    assert state(repo) == whole


def test_a_new_skill_that_the_user_has_edited_is_not_taken_for_half_written(repo):
    repo.p8("init")
    lines = repo.read("skills/prd/SKILL.md").splitlines(keepends=True)
    repo.write(
        {"skills/prd/SKILL.md": "".join(lines[:8]), "skills/prd/assets/checklist.yaml": None}
    )
    assert "nothing changed" in repo.p8("init").out


@pytest.mark.parametrize("patterns", [["--cone", "src"], ["--no-cone", "/src/"]])
def test_a_sparse_checkout_keeps_the_law_that_it_does_not_show(repo, patterns):
    repo.p8("init")
    repo.p8("decision", "add", "Queue the jobs", *REASONS)
    repo.commit(files={"src/a.py": "", ".cursor/rules/p8-enforcement.mdc": "Ours\n"})
    mate = clone(repo)
    mate.git("sparse-checkout", "set", *patterns)
    assert mate.p8("init").code == 0
    assert (mate.git("status", "--porcelain"), failures(mate)) == ("", "")
    assert not (mate.path / "docs").exists()
    assert mate.p8("update", "--check").code == 0
    mate.stage({"src/leak.py": LEAK["leak.py"]})
    assert "secrets/github-token" in commit(mate, {}).err
    assert commit(mate, {"src/leak.py": ""}).code == 0
    assert "Queue the jobs" in mate.git("show", "HEAD:docs/decisions/chain.md")
