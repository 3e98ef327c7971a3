"""Seeded set-ups and histories, in which p8's three promises must hold at every push."""

import random

import pytest

from tests.checks.decisions.chains import assert_clean, combine, decide, titles, use_driver
from tests.hosting import LAWLESS_LEAK, LEAK, clone, guard, hosted
from tests.scratch import Scratch

LAW = "version: 1\nbranches: {protected: [develop, release/*]}\n"
CLONES = [
    None,  # the repository that made the first push, and so has no remote HEAD
    [],
    ["--filter=blob:none"],
    ["--single-branch"],
    ["--single-branch", "--branch=topic"],
    ["--depth=1", "--branch=topic"],
    ["--depth=1", "--branch=develop"],
]


def set_up(folder, chance, clones):
    """Return a working tree, its remote's name and the default branch's."""
    default = chance.choice(["main", "master", "trunk", "prod"])
    remote = chance.choice(["origin", "origin", "upstream", "acme/core"])
    options = chance.choice(clones)
    head = chance.choice([default, "unborn"]) if options is None else default
    server, dev = hosted(folder, default, remote, head, {".p8.yaml": LAW})
    server.git("config", "uploadpack.allowFilter", "true")
    dev.write({"old.py": LEAK["settings.py"]})  # an old fault, for which nobody now answers
    decide(dev, "Start")
    dev.git("push", remote, *(f"HEAD:refs/heads/{n}" for n in (default, "develop", "topic")))
    if options is not None:
        dev = clone(server, "clone", f"--origin={remote}", *options)
    guard(chance.choice(["pre-push", "pre-receive"]), server, dev)
    if chance.randrange(2):
        use_driver(dev)
    if chance.randrange(3) == 0:
        dev.git("worktree", "add", "--detach", folder / "linked")
        dev.git("switch", "--detach")
        dev = Scratch(folder / "linked")
    return dev, remote, default


def bring(dev, chance, commits):
    """Put `commits` on top of HEAD, in one of the ways that git has."""
    start, way = dev.git("rev-parse", "HEAD"), chance.choice(["commit", "merge", "pick", "rebase"])
    made = [dev.commit("Change the shop's settings", files) for files in commits]
    if way != "commit":
        dev.git("reset", "--hard", start)
        beside = dev.commit("Describe the shop", {f"notes-{start[:6]}.md": "A shop.\n"})
        if way == "rebase":
            dev.git("reset", "--hard", made[-1])
        command = {"merge": made[-1], "pick": f"{start}..{made[-1]}", "rebase": beside}[way]
        combine(dev, way.replace("pick", "cherry-pick"), command)


@pytest.mark.parametrize("seed", range(14))
def test_weakening_and_leaking_never_passes_and_honest_work_does(tmp_path, seed):
    chance = random.Random(seed)
    dev, remote, default = set_up(tmp_path, chance, [CLONES[seed % len(CLONES)]])
    start = dev.git("rev-parse", "HEAD")
    weakening = {".p8.yaml": LAWLESS_LEAK[".p8.yaml"]}
    tricks = [
        [LAWLESS_LEAK],
        [weakening, LEAK],
        [LAWLESS_LEAK, {".p8.yaml": LAW, "settings.py": None}],
        [LEAK | {".p8.yaml": None}],
    ]
    for target in chance.sample([default, "develop", "topic", "new", "release/1"], 3):
        push = ("git", "push", remote, f"HEAD:refs/heads/{target}")
        dev.git("reset", "--hard", start)
        bring(dev, chance, chance.choice(tricks))
        assert "error[secrets/github-token]" in dev.run(*push).text
        assert dev.git("ls-remote", remote, f"refs/heads/{target}")[:40] in (start, "")

        dev.git("reset", "--hard", start)
        bring(dev, chance, [{"export.py": f"name = {target!r}\n"}])
        accepted = dev.run(*push)
        assert accepted.code == 0, accepted.text


@pytest.mark.parametrize("seed", range(5))
def test_no_flow_between_protected_branches_loses_a_decision_or_gets_stuck(tmp_path, seed):
    chance = random.Random(seed)
    dev, remote, default = set_up(tmp_path, chance, CLONES[:3])
    held = {branch: {"Start"} for branch in (default, "develop", "release/1", "topic")}
    made = {}
    start = dev.git("rev-parse", "HEAD")
    for branch in held:
        dev.git("switch", "-C", branch, start)

    def publish(branch):
        push = ("git", "push", *["--force"] * (branch == "topic"), remote, branch)
        if dev.run(*push).code:  # the way out that the findings name
            dev.p8("decision", "resolve")
            dev.commit("Put the published decisions first")
            pushed = dev.run(*push)
            assert pushed.code == 0, pushed.text

    def act(branch, action, other):
        dev.git("switch", branch)
        if action == "add":
            title = f"Idea {len(made)}"
            made[title] = decide(dev, title)
            held[branch].add(title)
        elif action == "pick":
            if wanted := sorted(held[other] - held[branch]):
                combine(dev, "cherry-pick", made[wanted[-1]])
                held[branch].add(wanted[-1])
        else:
            combine(dev, *action.split(), other)
            held[branch] |= held[other]
        if chance.randrange(4):
            publish(branch)
        assert sorted(titles(dev).values()) == sorted(held[branch])
        assert_clean(dev, "--all")

    for _ in range(12):
        branch, other = chance.sample(sorted(held), 2)
        moves = ["add", "add", "add", "merge", "merge --no-ff", "pick"]
        act(branch, chance.choice(moves + ["rebase"] * (branch == "topic")), other)
    for other in ("develop", "release/1", "topic"):
        act(default, "merge", other)
    publish(default)
    act("develop", "merge", default)
    publish("develop")
    assert held["develop"] == {"Start", *made}
