"""p8's own regular expressions, compiled once for each installation.

`re` compiles in Python, which for a commit message takes longer than all the checks. What its
compiler hands to the engine is plain numbers, and those are kept.
"""

import re
import sys
from functools import cache
from typing import Any

from p8git.core.pycache import Store

_STORE = Store("regexes")


@cache
def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. The pattern is written to disk, so it must never hold a user's text."""
    key = f"{int(flags)} {pattern}"
    try:
        if (arguments := _STORE.get(key)) is None:
            arguments = _engine_arguments(pattern, int(flags))
            _STORE.put(key, arguments)
        built: re.Pattern[str] = sys.modules["_sre"].compile(pattern, *arguments)
    except (KeyError, AttributeError, TypeError):  # a Python that compiles in some other way
        return re.compile(pattern, flags)
    return built


def _engine_arguments(pattern: str, flags: int) -> tuple[Any, ...]:
    """The steps of `re._compiler.compile`, up to its call of the engine."""
    tree = sys.modules["re._parser"].parse(pattern, flags)
    code = [int(word) for word in sys.modules["re._compiler"]._code(tree, flags)]
    numbers = tree.state.groupdict
    names = {number: name for name, number in numbers.items()}
    in_order = tuple(map(names.get, range(tree.state.groups)))
    return int(flags | tree.state.flags), code, tree.state.groups - 1, numbers, in_order
