"""The end of a turn, where the law requires a proof."""

from tests.runs.prove.shop import EITHER_WAY, PROVING, publish
from tests.surfaces.hooks.agents.test_turns import Chat

REQUIRED = {"require": {"turn": {"proof": True}}}


def test_an_agent_is_sent_back_until_its_test_proves_the_fix(repo, hook_in):
    chat = Chat(hook_in(publish(repo, **REQUIRED)))
    chat.prompt()
    repo.write(EITHER_WAY)
    assert "prove/not-proven" in chat.stop()[0]
    repo.write(PROVING)
    assert chat.stop()[0] == ""


def test_an_agent_that_edits_nothing_owes_no_proof(repo, hook_in):
    publish(repo, **REQUIRED).write({"cart.py": EITHER_WAY["cart.py"]})
    chat = Chat(hook_in(repo))
    chat.prompt()
    assert chat.stop()[0] == ""
