"""`p8 update`."""

import pytest
import yaml

from p8git.surfaces.setup import generated, github, scaffold, shim
from p8git.surfaces.setup.github import WORKFLOW_PATH
from tests.surfaces.setup.hooked import assert_guarded, clone, contents

SOURCE, NEWER = (f"acme/p8git@{digit * 40}" for digit in "12")
RULE = ".cursor/rules/p8-enforcement.mdc"
HOOK = ".git/hooks/pre-commit"


@pytest.fixture
def set_up(repo):
    repo.write({"AGENTS.md": "# Ours\r\n"})
    repo.p8("init", "--agent", "claude", "--action", SOURCE)
    repo.commit(files={"AGENTS.md": (repo.path / "AGENTS.md").read_bytes() + b"\r\nMore.\r\n"})
    return repo


@pytest.fixture
def upgrade(monkeypatch):
    """Stand in for a later release, all of whose texts have one more line."""

    def upgrade():
        script, template = shim.script(), generated.template
        monkeypatch.setattr(shim, "script", lambda: script.replace(b"\nrefs=", b"\n# later\nrefs="))
        monkeypatch.setattr(scaffold, "template", lambda *name: template(*name) + "7. Later.\n")
        monkeypatch.setattr(github, "_WORKFLOW", f"# later\n{github._WORKFLOW}")

    return upgrade


def test_every_text_that_p8_writes_is_listed_so_that_a_later_release_knows_it():
    texts = [
        ("hook", shim.script().decode()),
        ("workflow", github.without_choices(github._WORKFLOW)),
    ]
    texts += [("instructions", generated.template(name, "agents.md")) for name in ("en", "zh")]
    unlisted = [generated.digest(*text) for text in texts if not generated.is_unedited(*text)]
    assert unlisted == [], "add these lines to templates/digests.txt"


def test_what_is_current_is_left_alone(set_up):
    before = contents(set_up)
    assert [set_up.p8("update", *options).code for options in (["--check"], [])] == [0, 0]
    assert contents(set_up) == before


def test_check_finds_what_is_stale_and_update_refreshes_it(set_up, upgrade):
    upgrade()
    before, checked = contents(set_up), set_up.p8("update", "--check")
    assert (checked.code, contents(set_up)) == (1, before)
    assert set_up.p8("update").code == 0
    for name in ("AGENTS.md", RULE, HOOK, WORKFLOW_PATH):
        assert name in checked.out
        assert "later" in set_up.read(name).lower()
    text = (set_up.path / "AGENTS.md").read_bytes()
    assert (text[:8], text[-9:]) == (b"# Ours\r\n", b"\r\nMore.\r\n")
    assert text.count(b"\n") == text.count(b"\r\n")
    assert SOURCE in set_up.read(WORKFLOW_PATH)


def test_a_teams_edit_is_never_overwritten(set_up, upgrade):
    edits = {"AGENTS.md": "Keep secrets", RULE: "Keep secrets", WORKFLOW_PATH: "15", HOOK: "GUI"}
    set_up.write({name: set_up.read(name).replace(old, "99") for name, old in edits.items()})
    before = {name: set_up.read(name) for name in edits}
    upgrade()
    said = set_up.p8("update").out
    assert {name: set_up.read(name) for name in edits} == before
    assert said.count("edited") == len(edits)
    assert_guarded(set_up)


def test_a_formatters_rewrapping_is_no_edit(set_up, upgrade):
    set_up.write({"AGENTS.md": set_up.read("AGENTS.md").replace("\n   ", " ")})
    assert set_up.p8("update", "--check").code == 0
    upgrade()
    set_up.p8("update")
    assert "7. Later." in set_up.read("AGENTS.md")


def test_the_workflow_follows_the_law_and_keeps_a_bots_pins(set_up):
    text = set_up.read(WORKFLOW_PATH).replace("# v7.0.1", "# v8").replace('"master"', '"ours"')
    set_up.write({WORKFLOW_PATH: text, ".p8.yaml": "version: 1\nbranches: {protected: [next]}\n"})
    set_up.p8("update", "--action", NEWER)
    text = set_up.read(WORKFLOW_PATH)
    assert yaml.safe_load(text)[True]["push"]["branches"] == ["main", "ours", "next"]
    assert ("# v8" in text, NEWER in text) == (True, True)


def test_it_adds_nothing_that_the_team_has_not_taken_up(repo):
    assert repo.p8("update").code == 2
    repo.p8("init", "--minimal")
    repo.commit()
    for checkout in (repo, clone(repo)):
        before = contents(checkout)
        assert (checkout.p8("update").code, contents(checkout)) == (0, before)


def test_a_clone_without_hooks_still_sees_a_stale_committed_one(repo, upgrade):
    repo.write({"lefthook.yml": ""})
    repo.p8("init", "--minimal")
    repo.commit()
    upgrade()
    checked = clone(repo).p8("update", "--check")
    assert (checked.code, shim.LAUNCHER in checked.out) == (1, True)


@pytest.mark.parametrize(
    ("config", "text", "call", "defused"),
    [
        ("lefthook.yml", "", "      use_stdin: true\n", ""),
        ("lefthook.yml", "", "pre-commit:\n", "pre-commit:\n  skip: true\n"),
        ("package.json", '{"simple-git-hooks": {}}', "|| exit", "|| true"),
        (".pre-commit-config.yaml", "repos: []\n", "always_run: true", "always_run: false"),
    ],
)
def test_defusing_the_call_in_a_managers_config_weakens_the_law(repo, config, text, call, defused):
    repo.commit(files={config: text})
    repo.p8("init", "--minimal")
    repo.stage()
    assert repo.check("--staged", "--strict").code == 0
    repo.commit()
    repo.stage({config: repo.read(config) + "\n"})
    assert repo.check("--staged").rules("law/") == []
    repo.stage({config: repo.read(config).replace(call, defused)})
    assert "law/weakened" in repo.check("--staged").rules()
