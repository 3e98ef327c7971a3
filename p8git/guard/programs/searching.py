"""Programs whose first operand is a pattern or a program of their own, and so is not a path."""

import re
from collections.abc import Sequence

from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.programs.files import some_lines
from p8git.guard.values import SOME_NAME, UNKNOWN, derived_from

_GREP_OPTIONS = (
    "-e -f -A -B -C -m -d --regexp --file --include --exclude --exclude-dir --context --max-count"
)
_RG_OPTIONS = f"{_GREP_OPTIONS} -g -t -T -r -j -M --glob --iglob --type --type-not --replace"
_NAMES_ONLY = "-l -L -c -q --files --files-with-matches --files-without-match --count --quiet"


def _grep(call: Call) -> str:
    plain = call.name.endswith("grep")
    options = Options(call.args, _GREP_OPTIONS if plain else _RG_OPTIONS)
    paths = options.operands[0 if options.values("-e -f --regexp --file --files") else 1 :]
    call.touch("read", options.values("-f --file"))
    recursive = options.has("-r -R --recursive") if plain else bool(paths or not call.stdin)
    paths = paths or ["."] * recursive
    if options.has(_NAMES_ONLY):
        call.touch("list", paths)
        return "".join(f"{path}/{SOME_NAME}\n" if recursive else f"{path}\n" for path in paths)
    if recursive:
        note_search(call, paths, options.values("--include -g --glob --iglob -t --type"))
        return UNKNOWN
    text = call.read(paths)
    return derived_from(text) if options.has("-o") else some_lines(text)


def note_search(call: Call, paths: Sequence[str], filters: Sequence[str]) -> None:
    """Note a recursive search of `paths`, for files that fit one of the globs or types."""
    call.touch("read", paths, recursive=_may_pick_rules(filters))
    if any(map(_names_hidden_file, filters)):
        call.touch("read", call.context.hidden)


def _may_pick_rules(filters: Sequence[str]) -> bool:
    wanted = [name for name in filters if not name.startswith("!")]
    return not wanted or any("ml" in name or name.endswith("*") for name in wanted)


def _names_hidden_file(glob: str) -> bool:
    return glob[:1] != "!" and glob.endswith(("guidelines.yaml", "security.yaml"))


def _sed(call: Call) -> str:
    # BSD's sed takes the empty suffix of -i as a word of its own.
    options = Options(list(filter(None, call.args)), "-e -f -i? -l --expression --file")
    paths = options.operands[0 if options.has("-e -f --expression --file") else 1 :]
    if options.has("-i --in-place"):
        call.touch("write", paths)
        return ""
    return derived_from(call.read(paths))


def _awk(call: Call) -> str:
    options = Options(call.args, "-F -v -f -i")
    program, *paths = [""] * options.has("-f") + options.operands or [""]
    paths = [path for path in paths if "=" not in path]
    call.touch("write", paths * ("inplace" in options.values("-i")))
    for command in re.findall(r'system\(\s*"((?:[^"\\]|\\.)*)"\s*(\)?)', program):
        call.script(command[0].replace('\\"', '"') + ("" if command[1] else UNKNOWN))
    for printed, command in re.findall(r'"([^"]*)"\s*\|\s*"(\w*sh)"', program):
        call.run([command], stdin=printed)
    call.touch("write", re.findall(r'>\s*"([^"]+)"', program))
    return derived_from(call.read(paths))


def _jq(call: Call) -> str:
    call.mention(Options(call.args).operands[1:])
    return call.unknown_output()


HANDLERS: dict[str, Handler] = {
    "grep egrep fgrep zgrep rg ag ack": _grep,
    "sed": _sed,
    "awk gawk mawk nawk": _awk,
    "jq": _jq,
}
