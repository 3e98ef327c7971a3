"""Programs that act on the machine, or on the tools that run hooks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.effects import Step
from p8git.guard.options import Options
from p8git.guard.programs.destroying import after_subcommand
from p8git.guard.programs.hooks import check_uninstall
from p8git.guard.programs.wrappers import unknown_program
from p8git.guard.values import STORED, UNKNOWN

_DISK_TOOLS = "mkfs mke2fs mkswap mkdosfs newfs wipefs blkdiscard fdisk sfdisk sgdisk gdisk parted"
# Each with the words that make it do harm.
_DESTROYING = {
    "cryptsetup": ("luksformat", "erase", "lukserase"),
    "diskutil": ("erasedisk", "erasevolume", "zerodisk", "secureerase", "partitiondisk"),
    "nvme": ("format", "sanitize"),
    "zfs": ("destroy",),
    "zpool": ("destroy", "labelclear"),
}
_BY_NAME = "This ends every process of that name, the user's own among them."
_RUNS_ANYTHING = r"(?i).{0,2}|(\S*/)?(node|python|java|ruby|php|perl|dotnet|bun|deno|npm|\w*sh"
_RUNS_ANYTHING += r"|chrome|chromium|firefox|code|electron|docker|postgres|mysqld?|claude)[\d.]*"
_BY_ID = "End the one that you started, as in `kill 12345`."
_POWER = ("poweroff", "reboot", "halt", "kexec", "0", "6")


def _disk_tool(call: Call) -> str:
    options = Options(call.args)
    looks = options.has("-l --list --print --dump --no-act") or call.args[-1:] == ["print"]
    devices = (path for arg in options.operands for path in call.shell.places(arg))
    if not looks and any(path.startswith(("/dev/", UNKNOWN)) for path in devices):
        call.object(rules.WIPE_DISK, f"This runs {call.name} on a disk.")
    return UNKNOWN


def _volume_tool(call: Call) -> str:
    harmful = _DESTROYING.get(call.name)
    if harmful is None or any(arg.lower() in harmful for arg in call.args):
        call.object(rules.WIPE_DISK, f"This destroys a volume with {call.name}.")
    return UNKNOWN


def _power(call: Call) -> str:
    by_subcommand = call.name in ("systemctl", "init", "telinit")
    if "--help" in call.args:
        return UNKNOWN
    if not by_subcommand or any(word in _POWER for word in Options(call.args).operands[:1]):
        call.object(rules.SYSTEM, "This shuts the machine down or restarts it.")
    return UNKNOWN


def _kill(call: Call) -> str:
    if "-1" in call.args[1:]:
        call.object(rules.SYSTEM, "This ends every process of the user's.", "Name the process.")
    found_at_run_time = "-0" not in call.args and not all(map(str.isascii, call.args))
    if found_at_run_time and _lists_by_name(call.walker.steps):
        call.object(rules.SYSTEM, _BY_NAME, _BY_ID)
    return ""


def _kill_by_name(call: Call) -> str:
    by_image = call.name == "taskkill" and any(arg.lower().endswith("/im") for arg in call.args)
    if by_image or (call.name != "taskkill" and _selects_by_name(call.args)):
        call.object(rules.SYSTEM, _BY_NAME, _BY_ID)
    return ""


def _selects_by_name(args: Sequence[str]) -> bool:
    """A part of its command line, or its parent, singles out what the agent itself started."""
    options = Options(args, "-P -g -s -t -u -U -F --signal --parent --pidfile")
    pattern = "".join(options.operands[-1:]).strip(".*")
    is_narrow = options.has("-f --full") and not re.fullmatch(_RUNS_ANYTHING, pattern)
    is_scoped = any(arg.startswith(("-P", "-F", "--parent", "--pidfile")) for arg in args)
    return not (is_narrow or is_scoped or "".join(args[:1]) in ("-0", "-l", "--help", ""))


def _lists_by_name(steps: Sequence[Step]) -> bool:
    """Whether these find processes as `pgrep node` or `ps | grep node` does."""
    commands = [step.words for step in steps if step.words]
    for before, (name, *args) in pairwise([("",), *commands]):
        if name in ("pgrep", "pidof") and _selects_by_name(args):
            return True
        if (before[0], name) == ("ps", "grep") and _selects_by_name(["-f", *args[-1:]]):
            return True
    return False


def _gh(call: Call) -> str:
    merging = after_subcommand("pr merge", call.args)
    options = Options(merging or (), "-b -t -F -R --body --subject --body-file --repo")
    if any(value != "false" for value in options.values("--admin")) and not options.has("--help"):
        reason = "This merges a pull request past its required checks and reviews."
        call.object(rules.SKIP_REVIEW, reason)
    return unknown_program(call)


def _crontab(call: Call) -> str:
    if not Options(call.args, "-u").has("-l"):
        call.object(rules.SYSTEM, "This replaces or removes the user's scheduled jobs.")
    return UNKNOWN


def _brew(call: Call) -> str:
    check_uninstall(call)
    return STORED  # as in `eval "$(brew shellenv)"`


def _uses_own_credentials(call: Call) -> str:
    """A key is passed to be used, not shown."""
    options = Options(call.args, "--kubeconfig")
    call.mention(options.operands * (call.name in ("kubectl", "helm")))
    return STORED


HANDLERS: dict[str, Handler] = {
    _DISK_TOOLS: _disk_tool,
    " ".join([*_DESTROYING, "lvremove", "vgremove", "pvremove"]): _volume_tool,
    "shutdown reboot halt poweroff systemctl init telinit": _power,
    "kill": _kill,
    "pkill killall taskkill": _kill_by_name,
    "gh": _gh,
    "crontab": _crontab,
    "ssh-add ssh-copy-id kubectl helm": _uses_own_credentials,
    "pre-commit pre_commit prek husky lefthook pip apt apt-get": check_uninstall,
    "brew": _brew,
}
