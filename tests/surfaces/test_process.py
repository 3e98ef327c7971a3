"""p8 as a process: interrupts, and streams that are closed or full."""

import os
import signal
import sys

import pytest

from tests.scratch import P8, fake_token

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and redirections")

INTERRUPT_AN_IMPORT = """
import os, sys
from p8git.cli import main

class Named:
    def __set_name__(self, *_):
        os.kill(os.getpid(), 2)

def interrupt(event, args):
    if event == "import" and args[0] == "{module}":
        {how}

sys.addaudithook(interrupt)
sys.exit(main())
"""


def shell(repo, line):
    return repo.run("sh", "-c", f'"$0" {line}', P8)


@pytest.mark.parametrize("how", ["os.kill(os.getpid(), 2)", "type('C', (), {'a': Named()})"])
@pytest.mark.parametrize("module", ["p8git.core.errors", "p8git.judge"])
@pytest.mark.parametrize("args", [["check"], ["hook", "pre-commit"]])
def test_ctrl_c_during_an_import_is_quiet(governed, args, module, how):
    code = INTERRUPT_AN_IMPORT.format(module=module, how=how)
    result = governed.run(sys.executable, "-c", code, *args)
    assert (result.code, result.text.strip()) == (128 + signal.SIGINT, "")


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize("command", ["check --staged", "hook pre-commit"])
def test_closed_streams_change_no_verdict(governed, command, closed):
    assert shell(governed, f"{command} {closed}").code == 0
    governed.stage({"app.py": fake_token()})
    result = shell(governed, f"{command} {closed}")
    assert (result.code, result.err) == (1, "")


def test_json_stays_whole_without_standard_error(governed):
    result = shell(governed, "check --base nowhere --format json 2>&-")
    assert result.code == 2
    assert "unknown ref" in str(result.json)


@pytest.mark.parametrize(
    "command", ["hook pre-push origin", "hook pre-receive", "check --report -"]
)
def test_a_closed_input_is_not_an_empty_one(governed, command):
    result = shell(governed, f"{command} <&-")
    assert result.code == 2
    assert "standard input is closed" in result.err


def test_an_agents_hook_with_no_input_refuses(governed):
    result = shell(governed, "hook claude <&-")
    assert result.json["hookSpecificOutput"]["permissionDecision"] == "deny"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["check --format json", "hook pre-commit"])
def test_a_verdict_that_cannot_be_written_is_a_failure(governed, command):
    result = shell(governed, f"{command} >/dev/full")
    assert (result.code, result.err) == (2, "p8: error: No space left on device\n")
    assert shell(governed, f"{command} >/dev/full 2>&1").code == 2
