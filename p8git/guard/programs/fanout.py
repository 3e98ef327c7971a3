"""`xargs` and `parallel`, which run a command for each item of their input."""

import re
from itertools import islice, product

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.values import UNKNOWN

_MAX_ITEMS = 200
_XARGS_OPTIONS = (
    "-a -d -E -I -i? -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs"
)
_PARALLEL_OPTIONS = (
    "-a -C -d -I -j -L -n -N -P -S --arg-file --colsep --delay --halt --jobs --joblog --results "
    "--retries --sshlogin --timeout --tmpdir --workdir"
)


def _items(call: Call, options: Options, *, by_line: bool) -> list[str]:
    source = call.read(options.values("-a --arg-file"))
    items = list(dict.fromkeys(filter(None, source.splitlines() if by_line else source.split())))
    return items if 0 < len(items) <= _MAX_ITEMS else [UNKNOWN]


def _xargs(call: Call) -> str:
    options = Options(call.args, _XARGS_OPTIONS, leading=True)
    words = options.operands or ["echo"]
    mark = next((value or "{}" for value in options.values("-I -i -J --replace")), None)
    items = _items(call, options, by_line=bool(mark) or options.has("-0 -d --null --delimiter"))
    _check_input_as_script(call, words, mark)
    if mark is None or not any(mark in word for word in words):
        return call.run([*words, *items], stdin="")
    return "".join(call.run([w.replace(mark, item) for w in words], stdin="") for item in items)


def _parallel(call: Call) -> str:
    options = Options(call.args, _PARALLEL_OPTIONS, leading=True)
    lists: list[list[str]] = [[]]
    for word in options.operands:
        if word.startswith(":::"):
            lists.append([UNKNOWN] if word.startswith("::::") else [])
        else:
            lists[-1].append(word)
    template, *sources = lists
    if not sources:
        _check_input_as_script(call, template, "{}")
    mark = "|".join([r"\{(\d?)[/.]{0,2}\}", *map(re.escape, filter(None, options.values("-I")))])
    output = []
    for items in islice(product(*(sources or [_items(call, options, by_line=True)])), _MAX_ITEMS):
        words = [_filled(word, mark, items) for word in template]
        words += items if words == template else ()
        # Its words are joined for a shell, but whoever quotes a script means it as one word.
        output.append(call.script(" ".join(words)) if len(template) < 2 else call.run(words))
    return "".join(output)


def _check_input_as_script(call: Call, words: list[str], mark: str | None) -> None:
    """How the input is cut up and quoted on its way into `sh -c` is not modelled."""
    if words[1:] in (["-c"], ["-c", mark]) and words[0].endswith("sh"):
        call.object(rules.UNRESOLVED, "This runs its input as shell commands.")


def _filled(word: str, mark: str, items: tuple[str, ...]) -> str:
    return re.sub(mark, lambda m: items[(int(m[1] or 1) - 1) % len(items)], word)


HANDLERS: dict[str, Handler] = {"xargs": _xargs, "parallel": _parallel}
