"""The shell's own commands, which change its state."""

import os

from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.paths import is_glob, tidy
from p8git.guard.programs.hooks import check_export
from p8git.guard.values import BREAK, UNKNOWN, is_known


def _cd(call: Call) -> str:
    shell, before = call.shell, call.shell.folders
    target = next(iter(Options(call.args).operands), shell.value("HOME"))
    if target == "-":
        target = shell.value("OLDPWD")
    shell.variables["OLDPWD"] = before[0]
    shell.folders = tuple(
        tidy(place) if is_known(place) else place for place in shell.places(target)
    )
    if call.name == "pushd":
        shell.pushed += (before,)
    if not any(_will_exist(call, folder) for folder in shell.folders):
        shell.if_cd_failed = before
    return ""


def _will_exist(call: Call, folder: str) -> bool:
    return os.path.isdir(folder) or folder in call.walker.files or is_glob(folder)


def _popd(call: Call) -> str:
    *earlier, call.shell.folders = call.shell.pushed or ((UNKNOWN,),)
    call.shell.pushed = tuple(earlier)
    return ""


def _declare(call: Call) -> str:
    options = Options(call.args)
    for operand in options.operands:
        name, equals, value = operand.partition("=")
        setting = {name: value if equals else call.shell.value(name)}
        if call.name == "export" or options.has("-x"):
            call.shell.export(setting)
            check_export(call, setting)
        else:
            call.shell.variables |= setting
    return ""


def _unset(call: Call) -> str:
    call.shell.variables |= dict.fromkeys(Options(call.args).operands, "")
    return ""


def _set(call: Call) -> str:
    if "--" in call.args:
        call.shell.set_arguments(Options(call.args).after_dashes)
    return ""


def _shift(call: Call) -> str:
    call.shell.set_arguments(call.shell.value("@").split(BREAK)[1:] or [UNKNOWN])
    return ""


def _read(call: Call) -> str:
    options = Options(call.args, "-d -n -N -p -u" + " -t" * (call.name == "read"))
    names = options.operands or ["REPLY"]
    lines = call.stdin.splitlines() or [UNKNOWN]
    whole = lines[0] if call.name == "read" else BREAK.join(lines)
    call.shell.variables |= dict.fromkeys(names, whole if len(names) == 1 else UNKNOWN)
    return ""


def _eval(call: Call) -> str:
    return call.script(" ".join(call.args), call.shell)


def _source(call: Call) -> str:
    return call.script(call.read(call.args[:1]), call.shell, "")


def _trap(call: Call) -> str:
    operands = Options(call.args).operands
    # The action runs later, when its variables have values that they may not have yet.
    if len(operands) > 1 and operands[0] != "-":
        call.walker.deferred.append((operands[0], call.shell))
    return ""


def _alias(call: Call) -> str:
    for arg in call.args:
        call.script(arg.partition("=")[2], call.shell.fork())
    return ""


def _sleep(call: Call) -> str:
    call.step.seconds = sum(map(seconds, call.args))
    return ""


def seconds(duration: str) -> float:
    units = {"m": 60, "h": 3600, "d": 86400}
    try:
        return float(duration.rstrip("smhd")) * units.get(duration[-1], 1)
    except ValueError:
        return 0


HANDLERS: dict[str, Handler] = {
    "cd pushd chdir": _cd,
    "popd": _popd,
    "export declare typeset local readonly": _declare,
    "unset": _unset,
    "set": _set,
    "shift": _shift,
    "read mapfile readarray": _read,
    "eval": _eval,
    "source .": _source,
    "trap": _trap,
    "alias": _alias,
    "sleep": _sleep,
    ": true false exit return break continue wait shopt umask ulimit [ test": lambda call: "",
}
