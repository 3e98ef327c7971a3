"""What programs do with their arguments.

A handler notes a call's effects on it and returns what the program would print. Each module maps
program names to handlers in `HANDLERS`. Any other program is a `wrappers.unknown_program`.
"""

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.programs import (
    builtins,
    copying,
    destroying,
    fanout,
    files,
    find,
    git,
    interpreters,
    printing,
    searching,
    system,
    wrappers,
)
from p8git.guard.values import DOWNLOADED, STORED, UNKNOWN

_MODULES = (
    *(builtins, copying, fanout, files, find, git),
    *(interpreters, printing, searching, system, wrappers),
)
_HANDLERS: dict[str, Handler] = {
    name: handler
    for module in _MODULES
    for names, handler in module.HANDLERS.items()
    for name in names.split()
}
_MAY_RUN_ANOTHER = ("php", "python", "ruby", "node", "bun", "yarn", "pnpm", "kubectl")


def run_program(call: Call) -> str:
    written = call.content(call.program) if "/" in call.program else STORED
    is_url = call.program.startswith(("http://", "https://"))  # as in `uv run URL`
    if is_url or DOWNLOADED in call.name or written.startswith(DOWNLOADED):
        call.object(rules.RUN_DOWNLOAD, "This runs a download that nobody has read.")
    elif UNKNOWN in call.name:
        call.object(rules.UNRESOLVED, "This runs a command that is known only at run time.")
    elif "=" in call.program:  # meant as an assignment, which some shell may accept
        return call.run(call.args)
    elif wrappers.is_shell_script(written):
        return wrappers.run_script(call, written, call.args)

    # `python3.12` is python, `mkfs.ext4` is mkfs, `rimraf@5` is rimraf, and `grm` is GNU's rm.
    family = call.name.partition(".")[0].partition("@")[0]
    destroying.check(call, call.name.partition("@")[0], call.args)
    is_script = family == "npm" and call.args[:1] == ["run"]
    if is_script or (family.rstrip("0123456789") in _MAY_RUN_ANOTHER and "-m" not in call.args[:1]):
        destroying.check_arguments(call)
    for name in (call.name, family, family.rstrip("0123456789"), _without_gnu_prefix(family)):
        if name in _HANDLERS:
            call.name = name
            return _HANDLERS[name](call)
    destroying.check_arguments(call)
    return wrappers.unknown_program(call)


def _without_gnu_prefix(name: str) -> str:
    return name[1:] if name in ("grm", "gsed", "gfind", "gcp", "gmv", "gtar", "gtimeout") else name
