"""The team's rules through the SDK's own client."""

from tests.surfaces.mcp.test_server import call, drive, refusal

RULE = {"why": "Finish it.", "paths": ["src/"], "forbid": {"text": "TODO"}}


def test_a_conversation_makes_a_rule_and_cannot_replace_it(governed):
    governed.commit(files={"src/a.py": "# TODO\n"})

    async def session(client):
        assert not (await call(client, "rule_add", rules={"it": RULE}, dry_run=True))["written"]
        added = await call(client, "rule_add", rules={"it": RULE})
        assert (added["written"], added["rules"][0]["commits"]) == (True, 1)
        looser = "it: {why: Never mind., forbid: {text: NEVER}}"
        assert "never replaced" in await refusal(client, "rule_add", rules=looser)
        assert "outside" in await refusal(client, "rule_list", path="../a.py")

        governed.commit()
        governed.stage({"src/b.py": "# TODO\n"})
        bound = [await call(client, "rule_list", path=path) for path in ("src/c.py", "docs/c.md")]
        assert [[rule["why"] for rule in one["rules"]] for one in bound] == [["Finish it."], []]
        assert (await call(client, "check", staged=True))["findings"][0]["rule"] == "team/it"

    drive(governed, {}, session)
