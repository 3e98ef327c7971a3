import pytest


@pytest.mark.parametrize(
    ("report", "message"),
    [
        ("The cause is in `src/ghost.py`.", "src/ghost.py is cited, but there is no such file"),
        ("`src/auth/session.py` drops the token.", "src/auth/session.py is cited"),
        ("See docs/design.md for details.", "docs/design.md is cited"),
        ("See `ghost.py`.", "ghost.py is cited"),
        ("Ran `pytest tests/test_ghost.py -q`.", "tests/test_ghost.py is cited"),
        ("It fails at ghost.py:12 if the list is empty.", "ghost.py is cited"),
        ("The cause is at `src/other.py:3`.", "src/other.py:3 is cited, but the file has 2 lines"),
        ("Fixed the count in `src/pager.py:900`.", "src/pager.py:900 is cited"),
        ("See pager.py#L90-L95.", "pager.py:90 is cited"),
        ("See `src/pager.py` line 90.", "src/pager.py:90 is cited"),
    ],
)
def test_a_citation_of_nothing_is_reported(judge, report, message):
    [finding] = [f for f in judge(report) if f.rule != "report/claim-mismatch"]
    assert finding.rule == "report/claim-path"
    assert finding.message.startswith(message)
    assert finding.excerpt == report


@pytest.mark.parametrize(
    "citation",
    [
        "See `src/other.py:2` and guide.md.",
        "The helper was at `src/pager.py:14`, and `src/legacy.py:2` called it.",
        "The cause is at demo/src/other.py:2.",
        "It crashed on `acme/core`'s `tests/test_ghost.py`.",
        "The build writes `src/generated/api.py`.",
        "It reads `config.json` and `/etc/app/hooks.py`.",
        "For example, `src/ghost.py` would be skipped.",
        "It needs <sys/types.h> from sys/types.h.",
    ],
)
def test_paths_that_exist_or_need_not_pass(judge, citation):
    assert judge(f"Updated `src/pager.py`. {citation}") == []


def test_a_cited_decision_must_be_in_the_chain(judge):
    assert judge("This follows D-001.") == []
    [finding] = judge("This follows D-001 and `D-042`.")
    assert (finding.rule, finding.message[:5]) == ("report/claim-decision", "D-042")


@pytest.mark.parametrize(
    ("chain", "cited"), [("# Decision Chain\n", ["D-100", "D-200"]), (None, [])]
)
def test_an_empty_chain_has_no_decision_and_no_chain_draws_nothing(judge_edit, chain, cited):
    before = {"docs/decisions/chain.md": chain} if chain else {}
    findings = judge_edit("This follows D-100. See decision D-200.", before, {"a.txt": "a\n"})
    assert [finding.message[:5] for finding in findings] == cited


@pytest.mark.parametrize(
    ("record", "cited"),
    [
        ("docs/decisions/0007-page.md", ["ADR-0042", "ADR 9"]),
        ("doc/adr/007-page.rst", ["ADR-0042", "ADR 9"]),
        ("architecture/ADR-7.md", ["ADR-0042", "ADR 9"]),
        ("docs/adr/0007-page/README.md", ["ADR-0042", "ADR 9"]),
        ("docs/guide/07-paging.md", []),
    ],
)
def test_a_cited_adr_must_be_among_the_records(judge_edit, record, cited):
    report = "As ADR-007 and ADR-0042 say. It obeys ADR 9. Their ADR-5 differs. I will write ADR-8."
    findings = judge_edit(report, {record: "# Page\n"}, {"a.txt": "a\n"})
    assert [finding.message.partition(" is")[0] for finding in findings] == cited


@pytest.mark.parametrize(("size", "cited"), [(3, ["src/a.ts", "src/a.py"]), (40, ["src/a.py"])])
def test_a_path_in_a_language_that_a_grown_project_lacks_is_another_projects(
    judge_edit, size, cited
):
    before = {f"src/part_{number}.py": "x = 1\n" for number in range(size)}
    report = "Changed `src/part_0.py`. See `src/a.ts`. See `src/a.py`."
    findings = judge_edit(report, before, {"src/part_0.py": "x = 2\n"})
    assert [finding.message.split()[0] for finding in findings] == cited
