"""Work that must not grow with history, tags or installed packages. `benchmarks/` has the times."""

import pytest

from tests.scratch import Scratch, fake_token

ZERO = "0" * 40


def traced(repo, *args, stdin=""):
    """p8's result, and the git commands that it caused."""
    trace = repo.path / ".git" / "trace"
    trace.unlink(missing_ok=True)
    result = repo.spawn(*args, stdin=stdin, env={"GIT_TRACE": str(trace)})
    lines = trace.read_text("utf-8").splitlines()
    return result, [line.split("built-in: git ")[1] for line in lines if "built-in: git " in line]


def push(repo, *refs):
    lines = "".join(f"{ref} {repo.git('rev-parse', ref)} {ref} {ZERO}\n" for ref in refs)
    return traced(repo, "hook", "pre-push", "origin", stdin=lines)


def tagged(repo, count, start=0):
    for number in range(start, start + count):
        repo.commit(f"Add part {number} of the cart", {f"part_{number}.py": f"N = {number}\n"})
        repo.git("tag", "-a", "-m", f"Release {number}", f"v{number}")
    return [f"refs/tags/v{number}" for number in range(start + count)]


@pytest.mark.parametrize("branch", [[], ["refs/heads/work"]])
def test_more_tags_start_no_more_processes(governed, branch):
    governed.add_remote()
    few, started = push(governed, *tagged(governed, 2), *branch)
    many, again = push(governed, *tagged(governed, 6, start=2), *branch)
    assert (few.code, many.code, many.out.count("p8: passed")) == (0, 0, 8 + len(branch))
    assert len(again) == len(started)


def test_a_leak_behind_many_tags_is_found_once(governed):
    governed.add_remote()
    governed.commit("Add the client", {"client.py": f"TOKEN = '{fake_token()}'\n"})
    result, _ = push(governed, *tagged(governed, 3))
    assert (result.code, result.out.count("error[secrets/")) == (1, 1)


def test_an_old_tag_answers_for_its_message(governed):
    governed.add_remote()
    governed.git("tag", "-a", "-m", f"Signed with {fake_token()}", "old")
    result, _ = push(governed, "refs/tags/old", *tagged(governed, 2))
    assert result.code == 1
    assert "blocked, 1 error (refs/tags/old" in result.out


def test_a_tag_beside_the_branch_is_judged_whole(governed):
    governed.add_remote()
    governed.commit("Add the client", {"client.py": f"TOKEN = '{fake_token()}'\n"})
    governed.git("tag", "aside")
    governed.git("reset", "--hard", "main")
    assert push(governed, "refs/heads/work", *tagged(governed, 2), "refs/tags/aside")[0].code == 1


def test_a_draft_does_not_carry_a_tag_through(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {drafts: [draft]}\n"})
    repo.add_remote()
    repo.git("switch", "-c", "draft")
    repo.commit("wip")
    repo.git("tag", "v1")
    assert push(repo, "refs/heads/draft")[0].code == 0
    assert push(repo, "refs/heads/draft", "refs/tags/v1")[0].code == 1


@pytest.mark.parametrize(("without", "most"), [("blob:none", 2), ("tree:0", 4)])
@pytest.mark.parametrize("mode", [["--base", "HEAD~12"], ["--history"]])
def test_a_partial_clone_fetches_in_batches(governed, tmp_path, without, most, mode):
    for number in range(12):
        text = f"TOKEN = '{fake_token()}'\n" if number == 3 else f"N = {number}\n"
        governed.commit(f"Tune the client, step {number}", {"src/client.py": text})
    governed.git("config", "uploadpack.allowFilter", "true")
    clone = Scratch(tmp_path / "clone")
    governed.git("clone", f"--filter={without}", governed.path.as_uri(), clone.path)
    result, started = traced(clone, "check", "--format", "json", *mode)
    assert result.findings("secrets/") == governed.check(*mode).findings("secrets/") != []
    assert 0 < sum(command.startswith("upload-pack") for command in started) <= most


def test_a_partial_clone_that_cannot_fetch_does_not_pass(governed, tmp_path):
    for number in range(3):
        governed.commit(f"Tune the client, step {number}", {"client.py": f"N = {number}\n"})
    governed.git("config", "uploadpack.allowFilter", "true")
    clone = Scratch(tmp_path / "clone")
    governed.git("clone", "--filter=blob:none", governed.path.as_uri(), clone.path)
    clone.git("remote", "set-url", "origin", tmp_path / "gone")
    assert clone.check("--base", "HEAD~3").code == 2


@pytest.mark.parametrize("folder", ["web/node_modules/", ".venv/lib/python3.12/site-packages/"])
def test_installed_packages_are_skipped_until_they_are_staged(governed, folder):
    leak = f"TOKEN = '{fake_token()}'\n"
    governed.write({f"{folder}a/client.py": leak, f"{folder}b/node_modules/c.js": "let n\n"})
    result = governed.check()
    assert (result.code, [item["path"] for item in result.json["skipped"]]) == (0, [folder])
    governed.write({"node_modules.py": leak})
    assert [found["path"] for found in governed.check().findings("secrets/")] == ["node_modules.py"]
    governed.stage({"node_modules.py": None})
    assert [found["path"] for found in governed.check().findings("secrets/")] == [
        f"{folder}a/client.py"
    ]
