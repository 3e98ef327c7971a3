"""Programs whose output can be worked out, and may become a path or a script."""

import os
import re

from p8git.guard.call import Call, Handler
from p8git.guard.expansion import unescape
from p8git.guard.options import Options
from p8git.guard.paths import tidy
from p8git.guard.values import SOME_NAME, STORED, UNKNOWN, derived_from, is_known

_MAX_FORMATTED = 1 << 20


def _echo(call: Call) -> str:
    flags = 0
    while call.args[flags:] and call.args[flags] in ("-n", "-e", "-E", "-ne", "-en"):
        flags += 1
    line = " ".join(call.args[flags:])
    return (unescape(line) if "e" in "".join(call.args[:flags]) else line) + "\n"


def _printf(call: Call) -> str:
    options = Options(call.args, "-v", leading=True)
    form, *values = options.operands or [""]
    literals = re.split(r"%[-+ #0-9.]*[a-zA-Z]", unescape(form))
    slots = len(literals) - 1
    output = "" if slots and values else "".join(literals)
    for start in range(0, len(values) if slots else 0, slots or 1):
        filling = [*values[start : start + slots], *[""] * len(literals)]
        output += "".join(
            literal + value for literal, value in zip(literals, filling, strict=False)
        )
        if len(output) > _MAX_FORMATTED:
            return UNKNOWN
    call.shell.variables |= dict.fromkeys(options.values("-v"), output)
    return "" if options.has("-v") else output


def _path_part(call: Call) -> str:
    path = next(iter(Options(call.args).operands), UNKNOWN)
    if call.name in ("realpath", "readlink"):
        return call.shell.places(path)[0] + "\n"
    if not is_known(path):
        return UNKNOWN
    folder, name = os.path.split(path.rstrip("/") or "/")
    return (name if call.name == "basename" else folder or ".") + "\n"


def _mktemp(call: Call) -> str:
    options = Options(call.args, "-p --suffix")
    template = next(iter(options.operands), "")
    in_temp = not template or options.has("-t --tmpdir")
    folder = next(filter(None, options.values("-p --tmpdir")), call.shell.value("TMPDIR") * in_temp)
    path = os.path.join(folder, f"{template}{SOME_NAME}{len(call.walker.steps)}")
    call.walker.store(tidy(call.shell.places(path)[0]), "")
    return f"{path}\n"


def _base64(call: Call) -> str:
    options = Options(call.args, "-w --wrap")
    source = call.read(options.operands)
    if not options.has("-d -D --decode") or not is_known(source):
        return derived_from(source)
    import binascii

    try:
        return binascii.a2b_base64(source).decode().replace("\0", "")
    except ValueError:
        return UNKNOWN


def _shell_set_up(call: Call) -> str:
    """These print lines for `eval`, and are as safe to run as a script of the project's."""
    return STORED


HANDLERS: dict[str, Handler] = {
    "echo": _echo,
    "printf": _printf,
    "pwd": lambda call: f"{call.shell.folders[0]}\n",
    "which type whereis": lambda call: "".join(f"{n}\n" for n in Options(call.args).operands),
    "dirname basename realpath readlink": _path_part,
    "mktemp": _mktemp,
    "base64": _base64,
    "date whoami hostname uname id nproc seq uuidgen": lambda call: f"{SOME_NAME}\n",
    "ssh-agent pyenv rbenv nodenv goenv fnm opam starship zoxide minikube": _shell_set_up,
    "man help tldr whatis apropos": lambda call: UNKNOWN,
}
