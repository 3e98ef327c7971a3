import pytest

from p8git.core.law.extending import presets

CLAUDE = "Claude <noreply@anthropic.com>"


def adopt(repo, *names, own=""):
    repo.commit(files={".p8.yaml": f"version: 1\nextends: [{', '.join(names)}]\n{own}"})
    repo.git("switch", "-c", "work")


@pytest.mark.parametrize("name", presets())
def test_a_preset_only_tightens_and_is_a_law_that_can_be_copied(governed, name):
    for law in (f"version: 1\nextends: [{name}]\n", governed.p8("explain", name).out):
        governed.stage({".p8.yaml": law})
        assert governed.check("--staged").rules() == ["law/changed"]
        assert governed.p8("validate", "--format", "json").rules() == []


def test_strict_blocks_what_is_otherwise_a_warning(repo):
    adopt(repo, "p8:strict")
    repo.stage({"a.ts": "// @ts-nocheck\n"})
    assert repo.check("--staged").code == 1


@pytest.mark.parametrize(
    ("ending", "broken"),
    [
        ("", None),
        ("Co-authored-by: Claude Monet <claude@example.com>", None),
        ("It was generated with care.\n\nSigned-off-by: Ann <ann@example.com>", None),
        (f"Co-Authored-By: {CLAUDE}", "discloses it"),
        ("🤖 Generated with [Claude Code](https://example.com)", "discloses it"),
        ("Assisted-by: none\nCo-authored-by: Copilot <copilot@example.com>", "discloses it"),
        (f"Assisted-by: Claude Code:opus\nCo-authored-by: {CLAUDE}", None),
        (f"Co-authored-by: {CLAUDE}\nGenerated-by: Claude Code", None),
        ("Assisted-by: TOOL:MODEL", "names the tool"),
        (f"Assisted-by: Claude\nSigned-off-by: {CLAUDE}", "Only a person"),
    ],
)
def test_ai_disclosure(repo, ending, broken):
    adopt(repo, "p8:ai-disclosure")
    repo.commit(f"Round the total of a cart\n\n{ending}", {"cart.py": "total = 1\n"})
    found = repo.check().findings("messages/")
    assert [broken in finding["message"] for finding in found] == [True] * bool(broken)


def test_an_own_rule_for_messages_adds_to_the_presets(repo):
    own = "messages: {rules: [{rule: Cites a ticket, type: contains, texts: [PAY-]}]}\n"
    adopt(repo, "p8:conventional-commits", "p8:ai-disclosure", own=own)
    repo.commit(f"Round the total\n\nCo-authored-by: {CLAUDE}", {"cart.py": "total = 1\n"})
    assert len(repo.check().findings("messages/")) == 3


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("p8:strikt", "p8:strict"),
        ("p8:../strict", "unknown preset"),
        ("{ref: main}", "needs the key 'git'"),
        ("{git: --upload-pack=x}", "wrong form"),
        ("{git: a, ref: 1.10}", "quote it"),
        ("{git: a, branch: b}", "unknown key 'branch'"),
    ],
)
def test_a_bad_entry_is_named_on_its_line(repo, entry, words):
    repo.write({".p8.yaml": f"version: 1\nextends:\n- {entry}\n"})
    [finding] = repo.p8("validate", "--format", "json").findings()
    assert finding["line"] == 3 and words in finding["message"]
