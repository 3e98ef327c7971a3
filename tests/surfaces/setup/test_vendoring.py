"""Shared law from end to end. A source can be reached only while `p8 update` runs."""

import json
import shutil

import pytest

from tests.scratch import Scratch

LAW = """\
version: 1
rules: {tests/deleted: error}
messages: {max_subject_length: 60, trailers: [Ticket]}
gates: {test: "true"}
team:
  no-print: {why: Libraries log., forbid: {text: 'print\\('}}
"""
TIGHTER = LAW + "  no-todo: {why: File an issue., forbid: {text: TODO}}\n"
SKILL = {
    "skills/fix/SKILL.md": "---\nname: fix\ndescription: Fix a bug.\n---\nFind the cause.\n",
    "skills/fix/references/guidelines.yaml": "rules: [{type: contains, texts: [Root cause]}]\n",
}
REASONS = ("--context", "It misfires.", "--decision", "Relax it.", "--rationale", "Noise.")


class Company:
    def __init__(self, folder):
        self.folder, self.away = folder / "sources", folder / "away"

    def publish(self, name, files):
        path = self.away / name
        return (Scratch(path) if path.exists() else Scratch.create(path)).commit(files=files)

    def extends(self, name="law", more=""):
        return f"version: 1\nextends:\n- {{git: '{self.folder / name}', ref: main{more}}}\n"

    def update(self, repo, *options):
        self.away.rename(self.folder)
        try:
            return repo.p8("update", *options)
        finally:
            self.folder.rename(self.away)

    def member(self, name="app"):
        repo = Scratch.create(self.folder.parent / name)
        repo.write({".p8.yaml": self.extends()})
        updated = self.update(repo)
        assert updated.code == 0, updated.text
        repo.commit("Adopt the shared law")
        return repo


@pytest.fixture
def company(tmp_path):
    company = Company(tmp_path)
    company.first = company.publish("law", {".p8.yaml": LAW, **SKILL})
    return company


def staged(repo, files=None, prefix=""):
    repo.stage(files)
    found = repo.check("--staged").findings(prefix)
    return [(f["rule"], f["message"]) for f in found if f["severity"] == "error"]


def vendored(repo):
    files = (repo.path / ".p8/vendor").rglob("*")
    return {path: path.read_bytes() for path in files if path.is_file()}


def test_three_repositories_follow_one_law_as_it_is_tightened_and_loosened(company):
    members = [company.member(name) for name in "abc"]
    for repo in members:
        assert company.first in repo.read(".p8/vendor/lock.json")
        assert [rule for rule, _ in staged(repo, {"a.py": "print(1)  # TODO\n"})] == [
            "team/no-print"
        ]
        repo.git("reset", "--hard")

    company.publish("law", {".p8.yaml": TIGHTER})
    for repo in members:
        before = vendored(repo)
        assert (company.update(repo, "--check").code, vendored(repo)) == (1, before)
        assert company.update(repo).code == 0
        assert staged(repo) == []
        assert len(repo.check("--staged").findings("law/changed")) == 1
        repo.commit("Take the new law")
        assert [rule for rule, _ in staged(repo, {"a.py": "# TODO\n"})] == ["team/no-todo"]
        repo.git("reset", "--hard")

    company.publish("law", {".p8.yaml": LAW.replace("60", "90")})
    for repo in members:
        company.update(repo)
        assert sorted(message for _, message in staged(repo, prefix="law/weakened")) == [
            "The law is weakened: messages.max_subject_length: 60 became 90.",
            "The law is weakened: the rule team/no-todo was removed.",
        ]
        assert repo.p8("decision", "add", "Follow", *REASONS, "--amends", ".p8.yaml").code == 0
        assert staged(repo) == []


def test_a_commit_that_leaves_the_law_alone_makes_nothing_stale(company):
    repo = company.member()
    company.publish("law", {"README.md": "# Law\n"})
    assert company.update(repo, "--check").code == 0


def test_shared_skills_bind_and_their_rules_stay_hidden(company):
    repo = company.member()
    repo.write({"../report.md": "It is mended.\n"})
    review = repo.p8("review", "--skill", "fix", "../report.md")
    assert review.code == 1 and "Root cause" not in review.text
    company.publish("law", dict.fromkeys(SKILL))
    company.update(repo)
    assert "the skill 'fix' was removed" in staged(repo)[0][1]


@pytest.mark.parametrize(
    ("own", "what"),
    [
        ("rules: {tests/*: warning}", "tests/* went from error to warning"),
        ("messages: {trailers: [Other]}", "'Ticket' was removed"),
        ("gates: {test: 'exit 0'}", "'true' became 'exit 0'"),
        ("rules: {team/no-print: off}", "team/no-print went from error to off"),
        ("team: {no-print: {why: No., forbid: {text: xyz}}}", "has a changed pattern"),
        ("messages: {max_subject_length: 50, trailers: [Ticket, Other]}", None),
        ("require: {push: {gates: [test]}}\nmessages:", None),
    ],
)
@pytest.mark.parametrize("at_once", [False, True])
def test_an_own_setting_wins_and_is_reported_if_it_loosens(company, repo, own, what, at_once):
    if at_once:
        repo.commit(files={".p8.yaml": "version: 1\n"})
    else:
        repo = company.member()
    repo.write({".p8.yaml": f"{company.extends()}{own}\n"})
    company.update(repo)
    found = staged(repo)
    assert [(rule, what in message) for rule, message in found] == [("law/weakened", True)] * bool(
        what
    )


def test_an_old_override_is_not_reported_again_by_an_update(company):
    repo = company.member()
    repo.commit(files={".p8.yaml": f"{company.extends()}rules: {{team/no-print: off}}\n"})
    assert staged(repo, {"a.py": "print(1)\n"}) == []
    company.publish("law", {".p8.yaml": TIGHTER})
    company.update(repo)
    assert staged(repo) == []


def test_an_own_skill_that_replaces_a_shared_one_with_less_is_reported(company, repo):
    own = {"skills/fix/SKILL.md": SKILL["skills/fix/SKILL.md"]}
    repo.commit(files={".p8.yaml": "version: 1\n", **own})
    repo.write({".p8.yaml": company.extends()})
    company.update(repo)
    assert [rule for rule, _ in staged(repo)] == ["law/weakened"]


@pytest.mark.parametrize("ending", [".yaml", "SKILL.md", "lock.json"])
def test_a_copy_that_was_edited_by_hand_is_refused_until_it_is_fetched_anew(company, ending):
    repo = company.member()
    path = min((p for p in vendored(repo) if p.name.endswith(ending)), key=lambda p: len(p.parts))
    path.write_text(path.read_text() + "# mine\n")
    [(_, message)] = staged(repo, prefix="law/invalid")
    assert "edited by hand" in message and repo.p8("validate").code == 1
    before, refused = vendored(repo), company.update(repo)
    assert (refused.code, vendored(repo)) == (2, before) and "edited by hand" in refused.err

    repo.commit("Force it in")
    shutil.rmtree(repo.path / ".p8/vendor")
    assert company.update(repo).code == 0
    assert staged(repo) == []


def test_a_checkout_with_other_line_ends_is_no_edit(company):
    repo = company.member()
    for path, data in vendored(repo).items():
        path.write_bytes(
            b"\xef\xbb\xbf" * path.name.endswith("yaml") + data.replace(b"\n", b"\r\n")
        )
    assert (repo.p8("validate").code, company.update(repo, "--check").code) == (0, 0)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({".p8.yaml": "version: 1\nextends: [{git: ../law, ref: main}]\n"}, "goes in a circle"),
        (
            {".p8.yaml": "version: 1\nextends: [{git: ../gone, ref: main}]\n"},
            "cannot fetch ../gone",
        ),
        ({".p8.yaml": "version: 1\nextends: [{git: ../law, ref: v9}]\n"}, "cannot fetch ../law@v9"),
        ({".p8.yaml": "version: 1\nextends: [p8:strikt]\n"}, "Did you mean"),
        ({".p8.yaml": "version: 1\nmesages: {}\n"}, "law@main:2: unknown key 'mesages'"),
        ({".p8.yaml": "version: 1\nmin_version: '99'\nnew: 1\n"}, "upgrade p8"),
        ({".p8.yaml": "[]"}, "needs the key 'version'"),
        ({".p8.yaml": None}, "has no file .p8.yaml"),
    ],
)
def test_a_source_that_cannot_be_used_leaves_the_old_copy_whole(company, files, words):
    repo = company.member()
    company.publish("law", files)
    before, failed = vendored(repo), company.update(repo)
    assert (failed.code, vendored(repo)) == (2, before)
    assert words in failed.err and "Nothing was changed" in failed.err


def test_a_law_that_is_not_vendored_yet_says_so_and_can_be_mended(company, governed):
    [(rule, message)] = staged(governed, {".p8.yaml": company.extends()})
    assert rule == "law/invalid" and "Run `p8 update`" in message
    governed.commit("Force it in")
    assert governed.check("--staged").code == 2
    company.update(governed)
    assert staged(governed) == []


def test_a_source_may_extend_others_and_be_a_file_at_a_tag_or_commit(company, repo):
    python = "version: 1\nextends: [p8:conventional-commits, {git: ../law, ref: %s}]\n"
    company.publish("more", {"laws/python.yaml": python % repr(company.first)})
    company.publish("law", {".p8.yaml": TIGHTER})
    repo.write({".p8.yaml": company.extends("more", ", path: laws/python.yaml")})
    assert company.update(repo).code == 0
    repo.commit()
    [rule] = json.loads(repo.p8("rule", "list", "--format", "json").out)["rules"]
    assert (rule["id"], rule["extends"]) == ("team/no-print", f"../law@{company.first}")
    repo.git("switch", "-c", "work")
    repo.commit("Add a file\n\nTicket: 1", {"a.py": ""})
    assert repo.check().rules("messages/") == ["messages/conventional"]


def test_dropping_a_source_removes_its_copy_and_is_a_weakening(company):
    repo = company.member()
    repo.write({".p8.yaml": "version: 1\n"})
    company.update(repo)
    assert vendored(repo) == {} and {rule for rule, _ in staged(repo)} == {"law/weakened"}


def test_the_copy_is_committed_where_git_ignores_vendor_folders(company, repo):
    repo.commit(files={".gitignore": "vendor/\n", ".p8.yaml": "version: 1\n"})
    repo.write({".p8.yaml": company.extends()})
    company.update(repo)
    assert staged(repo) == []
    assert company.update(repo, "--check").code == 0


def test_a_lock_cannot_have_update_delete_other_files(company):
    repo = company.member()
    lock = json.loads(repo.read(".p8/vendor/lock.json"))
    lock["sha256"][".p8/vendor/../../mine.txt"] = ""
    repo.write({".p8/vendor/lock.json": json.dumps(lock), "mine.txt": "mine"})
    assert (company.update(repo).code, repo.read("mine.txt")) == (2, "mine")
