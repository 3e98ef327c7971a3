def test_a_junk_subject_in_a_range_blocks_until_it_is_reworded(governed):
    commit = governed.commit("wip", {"app.py": "x = 1\n"})
    result = governed.check("--base", "main")
    assert result.code == 1
    assert [(f["rule"], f["commit"]) for f in result.findings()] == [("messages/wip", commit)]
    assert "git commit --amend" in result.findings()[0]["fix"]

    governed.git("commit", "--amend", "-m", "Set x")
    assert governed.check("--base", "main").code == 0
