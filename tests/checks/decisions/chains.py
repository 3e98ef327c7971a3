"""Chains for tests."""

from p8git.checks.decisions import seal
from p8git.core.chain.parsing import EMPTY_CHAIN, Chain, parse
from tests.hosting import NO_EDITOR
from tests.scratch import P8

CHAIN = "docs/decisions/chain.md"


def written(number, title=None, **fields):
    """An entry's text, without a seal."""
    values = {
        "Context": f"Load grew by {number}0% in May",
        "Decision": f"Take option {number}",
        "Rationale": f"It costs {number} days less",
    } | fields
    lines = [f"- {name}: {value}" for name, value in values.items() if value is not None]
    return "\n".join([f"## D-{number:03}: {title or f'Choice {number}'} [Accepted]", *lines, ""])


def unsealed(*entries):
    return "\n".join([EMPTY_CHAIN, *entries])


def resealed(text):
    """What someone would make of `text` who recomputed every seal."""
    chain = parse(text)
    return Chain(chain.preamble, seal.extend([], chain.entries)).text()


def sealed(*entries):
    return resealed(unsealed(*entries))


def add(repo, title, *options, code=0):
    prose = ("--context", f"Why {title}", "--decision", f"Do {title}", "--rationale", "It is cheap")
    result = repo.p8("decision", "add", title, *prose, *options)
    assert result.code == code, result.text
    return result


def decide(repo, title, *options):
    add(repo, title, *options)
    return repo.commit(f"Record the decision {title}")


def entries(repo):
    return parse(repo.read(CHAIN)).entries


def titles(repo):
    return {entry.id: entry.title for entry in entries(repo)}


def check(repo, *args):
    return repo.check("--only", "decisions", *args)


def assert_clean(repo, *args):
    result = check(repo, *args)
    assert [f for f in result.findings() if f["severity"] != "note"] == []


def use_driver(repo):
    repo.git("config", "merge.p8-decisions.driver", f"'{P8}' decision resolve --driver %O %A %B")
    repo.write({".git/info/attributes": f"{CHAIN} merge=p8-decisions\n"})


def combine(repo, command, *args):
    """Run a merge, rebase or cherry-pick to its end, and return what p8 said on the way."""
    result = repo.run("git", command, *args, env=NO_EDITOR)
    said = result.text
    while result.code:
        assert repo.git("diff", "--name-only", "--diff-filter=U") in (CHAIN, ""), result.text
        resolved = repo.p8("decision", "resolve")
        assert resolved.code == 0, resolved.text
        said += resolved.out
        if "--squash" in args:
            break
        empty = command != "merge" and not repo.git("diff", "--cached", "--name-only")
        result = repo.run("git", command, "--skip" if empty else "--continue", env=NO_EDITOR)
    if "--squash" in args:
        repo.commit("Squash the branch")
    return said
