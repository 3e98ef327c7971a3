"""Rules from real instruction files, reworded and model-labelled, each tried both ways."""

import json
from pathlib import Path

import pytest

ROWS = [
    pytest.param(json.loads(line), id=f"{file.stem}:{number}")
    for file in sorted((Path(__file__).parent / "data").glob("*.jsonl"))
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
]


@pytest.mark.parametrize("row", ROWS)
def test_a_real_rule_stops_the_bad_change_and_lets_the_good_one_by(under, row):
    repo = under({"it": row["rule"]}, row["before"])
    if "bad_command" in row:
        bad, good = (
            repo.p8("guard", "--format", "json", "--command", row[key]).json
            for key in ("bad_command", "good_command")
        )
        assert (bad["decision"], bad["rule"]) == ("deny", "team/it")
        assert good["decision"] == "allow"
        return
    repo.stage(row["bad"])
    result = repo.check("--only", "team")
    assert (result.code, set(result.rules())) == (1, {"team/it"}), result.text
    assert row["rule"]["why"] in result.findings()[0]["message"]
    repo.git("reset", "--hard")
    repo.stage(row["good"])
    assert repo.check("--only", "team").findings() == []
