"""`find` and `fd`.

The disk is not searched. The expression is tried on the few paths that matter (the start, the law,
`.git`), and one stand-in name answers for all the ordinary files that it may match.
"""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.core.law import patterns
from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.paths import below, expand, real, within
from p8git.guard.values import SOME_NAME, is_known

_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_PRINTS = ("-print", "-print0", "-printf", "-ls")
_WITHOUT_VALUE = (
    *("-delete", "-print", "-print0", "-ls", "-prune", "-quit", "-empty", "-true", "-false"),
    *("-depth", "-xdev", "-mount", "-follow", "-readable", "-writable", "-executable", "-nouser"),
    *("-daystart", "-noleaf", "-a", "-and", "-o", "-or", "-not"),
)
# No file of the law's is empty, orphaned or a broken link.
_NEVER_NOTABLE = ("-empty", "-xtype", "-lname", "-false", "-nouser", "-inum", "-samefile")
_FD_OPTIONS = "-e -t -E -d -S --extension --type --exclude --max-depth --size --changed-before"
_FD_RUNS = ("-x", "-X", "--exec", "--exec-batch")

Term = tuple[str, ...]  # a test, an action or an operator, with its values


class Found(NamedTuple):
    path: str  # as find would print it
    depth: int
    is_folder: bool


def _find(call: Call) -> str:
    args = list(call.args)
    while args and args[0] in ("-H", "-L", "-P", "-E", "-x", "-s", "--"):
        args.pop(0)
    count = next((n for n, arg in enumerate(args) if arg[:1] == "-" or arg in "(!"), len(args))
    return _search(call, args[:count] or ["."], list(_terms(args[count:])))


def _terms(args: Sequence[str]) -> Iterator[Term]:
    rest = iter(args)
    for arg in rest:
        if arg in _RUNS:
            command = []
            while (word := next(rest, ";")) not in (";", "+"):
                command.append(word)
            yield (arg, *command)
        else:
            yield (arg, next(rest, "")) if arg[:1] == "-" and arg not in _WITHOUT_VALUE else (arg,)


def _search(call: Call, starts: Sequence[str], terms: list[Term]) -> str:
    call.touch("list", starts)
    call.touch("write", [term[1] for term in terms if term[0] in ("-fprint", "-fprint0", "-fls")])
    actions = [term for term in terms if term[0] in ("-delete", *_RUNS, *_PRINTS)]
    if not actions:
        actions = [("-print",)]
        terms = [("(",), *terms, (")",), *actions]
    output = []
    for start in starts:
        reached = [(action, f"{start}/{SOME_NAME}") for action in actions]
        reached += _notable_matches(call, start, terms)
        output += [_act(call, action, path) for action, path in reached]
    return "".join(output)


def _act(call: Call, action: Term, path: str) -> str:
    if action[0] == "-delete":
        call.touch("delete", [path], recursive=True)
        return ""
    if action[0] in _RUNS:
        return call.run([word.replace("{}", path) for word in action[1:]], stdin="")
    return f"{path}\n"


def _notable_matches(call: Call, start: str, terms: list[Term]) -> Iterator[tuple[Term, str]]:
    limits = {t[0]: int(t[1][:9]) for t in terms if t[0][4:] == "depth" and t[-1].isdecimal()}
    pruned: list[str] = []
    deletes = any(term[0] == "-delete" or (term[0] in _RUNS and "rm" in term[:2]) for term in terms)
    for found in _notable(call, start, deletes=deletes):
        call.walker.spend(20 * len(terms))
        if not limits.get("-mindepth", 0) <= found.depth <= limits.get("-maxdepth", found.depth):
            continue
        if any(found.path.startswith(folder) for folder in pruned):
            continue
        reached = _Evaluation(terms, found).reached
        pruned += [f"{found.path}/"] * (("-prune",) in reached)
        if not _only_by_the_way(call, start, found, terms):
            yield from ((action, found.path) for action in reached if action != ("-prune",))


def _notable(call: Call, start: str, *, deletes: bool) -> Iterator[Found]:
    """The start, then the paths under it that matter, each after the folders that lead to it."""
    context, place = call.context, call.shell.places(start)[0]
    yield Found(start, 0, not os.path.isfile(place))
    if not is_known(place):
        return
    vital = [f"{context.root}/.git/{name}" for name in ("HEAD", "hooks/pre-commit")]
    skills = [f"{context.root}/{path}" for path in context.skills["files"][:200]]
    base, names = real(place), set()
    keys = [
        key for path in context.credentials if within(path, base) for key in expand(f"{path}/*")
    ]
    if deletes:
        from p8git.guard.irreplaceable import irreplaceable

        vital += [f"{context.root}/{path}" for path in irreplaceable(context, base)]
    for path in (*vital, *skills, *context.protected, *context.credentials, *keys):
        if (rest := below(path, base)) and os.path.lexists(path):
            parts = rest.split("/")
            names |= {"/".join(parts[:n]) for n in range(1, len(parts) + 1)}
    for name in sorted(names):
        is_folder = os.path.isdir(f"{base}/{name}")
        yield Found(f"{start.rstrip('/')}/{name}", name.count("/") + 1, is_folder)


def _only_by_the_way(call: Call, start: str, found: Found, terms: list[Term]) -> bool:
    """Whether a search of the whole project meets a hidden file only as it meets any other."""
    context = call.context
    if below(context.root, real(call.shell.places(start)[0])) is None:
        return False
    if real(call.shell.places(found.path)[0]) not in context.hidden:
        return False
    return bool(_Evaluation(terms, found._replace(path=f"{start}/any/any.yaml")).reached)


class _Evaluation:
    """One path against an expression. A test that is not modelled is taken to pass."""

    def __init__(self, terms: Sequence[Term], found: Found) -> None:
        self._rest = list(reversed(terms))
        self._found = found
        self.reached: list[Term] = []  # the actions
        self._either(live=True)

    def _either(self, *, live: bool) -> bool:
        result = self._all(live=live)
        while self._rest and self._rest.pop()[0] != ")":
            result = self._all(live=live and not result) or result
        return result

    def _all(self, *, live: bool) -> bool:
        result = True
        while self._rest and self._rest[-1][0] not in ("-o", "-or", ",", ")"):
            result = self._one(live=live and result) and result
        return result

    def _one(self, *, live: bool) -> bool:
        term = self._rest.pop()
        if term[0] in ("!", "-not"):
            return bool(self._rest) and not self._one(live=live)
        if term[0] == "(":
            return self._either(live=live)
        if live and term[0] in ("-delete", "-prune", *_RUNS, *_PRINTS):
            self.reached.append(term)
        return live and self._passes(term[0], term[-1])

    def _passes(self, test: str, value: str) -> bool:
        from fnmatch import fnmatchcase

        path = self._found.path
        if test in ("-iname", "-ipath", "-iwholename", "-iregex"):
            test, value, path = f"-{test[2:]}", value.lower(), path.lower()
        match test:
            case "-name":
                return fnmatchcase(os.path.basename(path.rstrip("/")), value)
            case "-path" | "-wholename":
                return fnmatchcase(path, value)
            case "-regex":
                return _regex_matches(f"^(?:{value})$", path)
            case "-contains":
                return _regex_matches(value, os.path.basename(path))
            case "-size":
                return value != "0" and not (value[:1] == "+" and value[-1] in "kMG")
            case "-type":
                return ("d" if self._found.is_folder else "f") in value
        return test not in _NEVER_NOTABLE


def _regex_matches(pattern: str, text: str) -> bool:
    for symbol in "(|)":  # find's own dialect escapes these
        pattern = pattern.replace(f"\\{symbol}", symbol)
    try:
        return bool(patterns.search(pattern, text, name="this search"))
    except ValueError:
        return True


def _fd(call: Call) -> str:
    """Judged as the `find` that does the same."""
    cut = next((n for n, arg in enumerate(call.args) if arg in _FD_RUNS), len(call.args))
    options, command = Options(call.args[:cut], _FD_OPTIONS), call.args[cut + 1 :]
    pattern, *starts = options.operands or ["."]
    terms: list[Term] = [("-mindepth", "1")]
    terms += [("-name" if options.has("-g --glob") else "-contains", pattern)]
    terms += [("-name", f"*.{extension}") for extension in options.values("-e --extension")[:1]]
    terms += [("-type", kind[:1]) for kind in options.values("-t --type")[:1]]
    if not options.has("-H -u --hidden"):
        terms += [("!",), ("-path", "*/.*")]
    if command:
        terms.append(("-exec", *command, *["{}"] * ("{}" not in "".join(command))))
    return _search(call, starts or ["."], terms)


HANDLERS: dict[str, Handler] = {"find": _find, "fd fdfind": _fd}
