import re

import pytest

from p8git.core.findings import Finding, Verdict
from p8git.surfaces.output import github

LEAK = Finding("secrets/github-token", "error", "a token", "Revoke it.", "app.py", 3)


def commands(*findings, **details):
    """The lines that the runner would obey."""
    lines = re.split("[\r\n]", github.render(Verdict(findings, [], **details)))
    return [line for line in lines if line.lstrip().startswith("::") or "##[" in line]


def test_a_finding_becomes_an_annotation_on_its_line():
    assert commands(LEAK) == [
        "::error file=app.py,line=3,title=secrets/github-token::a token%0AFix: Revoke it."
    ]


def test_a_note_about_a_commit_names_no_file():
    note = Finding("messages/wip", "note", "unfinished", "Reword it.", None, 1, "b" * 40)
    assert commands(note) == [
        "::notice title=messages/wip::unfinished%0AIn commit bbbbbbbb.%0AFix: Reword it."
    ]


def test_properties_and_messages_are_escaped():
    (line,) = commands(LEAK._replace(path="a,line=9::b%0A.py", message="100%0A"))
    assert line.startswith("::error file=a%2Cline=9%3A%3Ab%250A.py,line=3,")
    assert "::100%250A%0A" in line


def test_ten_of_each_level_are_annotated_and_the_log_has_all():
    findings = [
        LEAK._replace(severity=severity, line=line)
        for severity in ("error", "warning")
        for line in range(1, 13)
    ]
    levels = [line.split()[0] for line in commands(*findings)]
    assert levels == ["::error"] * 10 + ["::warning"] * 10
    assert github.render(Verdict(findings, [])).count("--> app.py:") == 24


def test_a_long_message_leaves_room_for_its_fix():
    (line,) = commands(LEAK._replace(message="x" * 9000))
    assert len(line) < 4096
    assert line.endswith("Fix: Revoke it.")


@pytest.mark.parametrize(
    "text", ["x\n::add-mask::a", "x\r ::stop-commands::a", "x ##[error]a", "###[[error]a"]
)
def test_users_text_cannot_add_a_command(text):
    (line,) = commands(Finding("a/b", "error", text, text, text, 1, None, text), scope=text)
    assert line.startswith("::error file=")
    assert "##[" not in line


@pytest.mark.parametrize("line", ["::error::a", " \t::error::a", ":::error::a"])
def test_a_programs_output_is_made_inert(line):
    assert not re.search(r"(^|[\r\n])\s*::", github.inert(f"first\n{line}"))
