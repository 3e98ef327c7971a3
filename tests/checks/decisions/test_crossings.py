"""Two protected branches that both publish decisions, and merges that go wrong."""

import pytest

from tests.checks.decisions.chains import (
    CHAIN,
    add,
    assert_clean,
    check,
    combine,
    decide,
    resealed,
    titles,
    use_driver,
)
from tests.hosting import guard, hosted

LAW = "version: 1\nbranches: {protected: [develop, release/*]}\n"


@pytest.fixture(params=[("pre-push", False), ("pre-receive", True)], ids=str)
def flow(request, tmp_path):
    """`main` and `develop` have both published First. Each push is judged."""
    event, driver = request.param
    server, dev = hosted(tmp_path, law={".p8.yaml": LAW})
    decide(dev, "First")
    dev.git("branch", "develop")
    dev.git("push", "origin", "main", "develop")
    guard(event, server, dev)
    if driver:
        use_driver(dev)
    return dev


def publish(dev, branch, title=None, *options):
    dev.git("switch", branch)
    if title:
        decide(dev, title, *options)
    pushed = dev.run("git", "push", "origin", branch)
    assert pushed.code == 0, pushed.text
    assert_clean(dev, "--all")
    return pushed.text


def merge(dev, source, target, *options):
    dev.git("switch", target)
    combine(dev, "merge", *options, source)
    assert_clean(dev)
    assert_clean(dev, "--base", f"origin/{target}")
    assert dev.p8("decision", "resolve").out == "Nothing to resolve.\n"
    return publish(dev, target)


@pytest.mark.parametrize("options", [[], ["--no-ff"]])
@pytest.mark.parametrize("order", [("develop", "main"), ("main", "develop")])
def test_both_publish_one_id_and_can_be_merged_both_ways(flow, order, options):
    publish(flow, "main", "Hotfix")
    published = flow.read(CHAIN)
    publish(flow, "develop", "Feature")
    publish(flow, "develop", "Better", "--supersedes", "D-002")
    said = merge(flow, *order, *options) + merge(flow, *reversed(order), *options)
    assert "published D-002 is now D-003" in said
    for branch in order:
        flow.git("switch", branch)
        assert flow.read(CHAIN).startswith(published)
        assert list(titles(flow).values()) == ["First", "Hotfix", "Feature", "Better"]
        assert "Feature" not in flow.p8("decision", "list").out


def test_a_hotfix_goes_to_both_and_a_release_follows(flow):
    publish(flow, "develop", "Feature")
    flow.git("switch", "-c", "hotfix", "main")
    decide(flow, "Hotfix")
    merge(flow, "hotfix", "main", "--no-ff")
    merge(flow, "hotfix", "develop", "--no-ff")
    flow.git("branch", "release/1")
    publish(flow, "release/1", "Freeze")
    publish(flow, "develop", "Next")
    merge(flow, "release/1", "main", "--no-ff")
    merge(flow, "release/1", "develop", "--no-ff")
    assert sorted(titles(flow).values()) == ["Feature", "First", "Freeze", "Hotfix", "Next"]


def test_what_is_published_goes_before_what_is_not(flow):
    publish(flow, "develop", "Feature")
    publish(flow, "main", "Hotfix")
    decide(flow, "Local")
    combine(flow, "merge", "develop")
    assert list(titles(flow).values()) == ["First", "Hotfix", "Feature", "Local"]
    merge(flow, "main", "develop")
    publish(flow, "main")


def test_a_weakening_keeps_its_decision_when_it_is_merged_back(flow):
    publish(flow, "develop", "Feature")
    flow.git("switch", "main")
    flow.write({".p8.yaml": f"{LAW}rules: {{tests/skipped: off}}\n"})
    publish(flow, "main", "Allow skips", "--amends", ".p8.yaml")
    assert "amended by D-002" in merge(flow, "main", "develop")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda text: text.replace("Do Feature", "Do less"),
        lambda text: text.replace("- Supersedes: D-001\n", ""),
        lambda text: text.replace("Do First", "Do less"),
        lambda text: text.partition("## D-003")[0],
    ],
)
def test_giving_way_is_no_cover_for_an_edit(flow, tamper):
    publish(flow, "main", "Hotfix")
    publish(flow, "develop", "Feature", "--supersedes", "D-001")
    combine(flow, "merge", "main")
    flow.commit("Tidy the chain", {CHAIN: resealed(tamper(flow.read(CHAIN)))})
    assert "error[decisions/" in flow.run("git", "push", "origin", "develop").text


def test_no_branch_gives_way_to_one_that_is_not_protected(flow):
    flow.git("branch", "topic")
    publish(flow, "topic", "Earlier")
    early = flow.read(CHAIN)
    publish(flow, "main", "Hotfix")
    hotfix = "## D-003" + flow.read(CHAIN).partition("## D-002")[2]
    flow.commit("Tidy the chain", {CHAIN: resealed(f"{early}\n{hotfix}")})
    assert "error[decisions/" in flow.run("git", "push", "origin", "main").text


@pytest.mark.parametrize("own", [[], ["Freeze"]])
def test_a_pick_to_a_release_branch_comes_alone(flow, own):
    flow.git("branch", "release/1")
    publish(flow, "release/1", *own)
    publish(flow, "main", "Unrelated")
    publish(flow, "main", "Wanted")
    flow.git("switch", "release/1")
    combine(flow, "cherry-pick", "main")
    assert list(titles(flow).values()) == ["First", *own, "Wanted"]
    publish(flow, "release/1")
    merge(flow, "release/1", "main")
    assert list(titles(flow).values()) == ["First", "Unrelated", "Wanted", *own]


@pytest.fixture
def two_drafts(governed):
    """`work` and `other` have each added a decision, and p8's driver is registered."""
    governed.git("switch", "main")
    assert governed.p8("init").code == 0
    decide(governed, "First")
    for branch, title in (("other", "Theirs"), ("work", "Mine")):
        governed.git("switch", "-C", branch, "main")
        decide(governed, title)
    return governed


def assert_both_sides_are_shown(repo):
    assert repo.run("git", "merge", "other").code == 1
    assert all(word in repo.read(CHAIN) for word in ("<<<<<<<", "Mine", "Theirs"))
    assert repo.read(CHAIN).count("=======") == 1


def test_with_p8_moved_the_conflict_shows_both_sides(two_drafts):
    driver = two_drafts.git("config", "merge.p8-decisions.driver")
    two_drafts.git("config", "merge.p8-decisions.driver", f"/moved{driver}")
    assert_both_sides_are_shown(two_drafts)
    assert two_drafts.p8("decision", "resolve").code == 0
    assert sorted(titles(two_drafts).values()) == ["First", "Mine", "Theirs"]


@pytest.mark.parametrize("as_released", [False, True])
def test_under_a_broken_law_the_conflict_shows_both_sides(two_drafts, as_released):
    if as_released:
        use_driver(two_drafts)
    two_drafts.commit("Break the law's file", {".p8.yaml": "version: [\n"})
    assert_both_sides_are_shown(two_drafts)


def test_a_merge_that_lost_an_unpublished_entry_is_blocked_and_mended(two_drafts):
    two_drafts.git("config", "merge.p8-decisions.driver", "/moved/p8 %O %A %B")
    two_drafts.run("git", "merge", "other")
    two_drafts.stage()
    assert check(two_drafts, "--staged").rules() == ["decisions/deleted"]
    two_drafts.p8("decision", "resolve")
    two_drafts.stage()
    assert_clean(two_drafts, "--staged")
    assert list(titles(two_drafts).values()) == ["First", "Mine", "Theirs"]


@pytest.mark.parametrize("options", [[], ["--sparse-index"]])
def test_a_sparse_checkout_reads_the_chain_and_does_not_start_it_again(governed, options):
    decide(governed, "First")
    governed.git("sparse-checkout", "set", *options, "src")
    assert governed.p8("decision", "list").out == "D-001  First\n"
    assert "git sparse-checkout add docs/decisions" in add(governed, "Second", code=2).err
    governed.git("sparse-checkout", "add", "docs/decisions")
    add(governed, "Second")
    assert titles(governed) == {"D-001": "First", "D-002": "Second"}
