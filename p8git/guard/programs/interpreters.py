"""Python, Node, Ruby, Perl and PHP: finding the code that they are given."""

from typing import NamedTuple

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.values import DOWNLOADED, STORED, UNKNOWN


class Interpreter(NamedTuple):
    inline: str  # its options whose value is code
    valued: str = ""  # its other options that take a value


_INTERPRETERS = {
    **dict.fromkeys(("python", "pypy", "py"), Interpreter("-c", "-W -X -m")),
    **dict.fromkeys(("node", "nodejs", "bun", "tsx"), Interpreter("-e -p --eval --print", "-r")),
    "ruby": Interpreter("-e", "-I -r -i?"),
    "perl": Interpreter("-e -E", "-I -M -m -i?"),
    "php": Interpreter("-r", "-d"),
    "lua": Interpreter("-e", "-l"),
}


def _interpreter(call: Call) -> str:
    inline, valued = _INTERPRETERS[call.name]
    options = Options(call.args, f"{inline} {valued}", leading=True)
    if inline == "-c" and (module := "".join(options.values("-m")[:1])):
        # Python's own options end here.
        end = next(n for n, arg in enumerate(call.args, 1) if arg.endswith(module))
        return call.run(["p8" if module == "p8git" else module, *call.args[end:]])
    code, operands = "\n".join(options.values(inline)), options.operands
    if not options.has(inline):
        code, operands = call.read(operands[:1]), operands[1:]
    if call.name in ("perl", "ruby") and options.has("-i"):
        call.touch("write", operands)
    call.mention(operands)
    if code.lstrip().startswith(DOWNLOADED):
        call.object(rules.RUN_DOWNLOAD, f"This hands {call.name} a download that nobody has read.")
    elif code.strip() not in ("", STORED, UNKNOWN):
        from p8git.guard.programs.code import scan

        scan(call, code)
    return call.unknown_output()


def _deno(call: Call) -> str:
    action, *operands = Options(call.args).operands or [""]
    if action == "eval":
        return call.run(["node", "-e", *operands])
    if action == "run" and "".join(operands[:1]).startswith(("http:", "https:")):
        call.object(rules.RUN_DOWNLOAD, "This hands deno a download that nobody has read.")
    return call.run(["node", *operands]) if action == "run" else UNKNOWN


HANDLERS: dict[str, Handler] = {" ".join(_INTERPRETERS): _interpreter, "deno": _deno}
