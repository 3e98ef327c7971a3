"""How long a line a regular expression can search with no time-out.

Only the `regex` package has one, and loading it costs a commit more than fifty rules do. Most
patterns cannot take long on a line of ordinary length, so the standard engine will do for those.
"""

import re
import warnings
from importlib import import_module
from typing import Any

from p8git.checks.team.needles import READ_OTHERWISE

_MOST_STEPS = 20_000_000  # about a tenth of a second
_LONGEST = 4000


def safe_length(pattern: str) -> int:
    """0 if it is never safe, or if the two engines might read it differently."""
    if re.search(READ_OTHERWISE, pattern):
        return 0
    try:
        with warnings.catch_warnings(action="error"):
            re.compile(pattern)
            loops, ways = _cost(import_module("re._parser").parse(pattern))
    except (re.error, Warning, _Unbounded):
        return 0
    # Each loop may stop anywhere in the line, and the search may start anywhere.
    return min(int((_MOST_STEPS / ways) ** (1 / (loops + 1))), _LONGEST)


def _cost(items: Any) -> tuple[int, int]:
    """How many loops it has in a row, and how many ways there are through its alternatives."""
    loops, ways = 0, 1
    for operator, operand in items:
        name, inner = operator.name, (0, 1)
        if name == "BRANCH":
            costs = list(map(_cost, operand[1]))
            inner = max(cost[0] for cost in costs), sum(cost[1] for cost in costs)
        elif name in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
            inner = _cost(operand[-1])
        elif name.endswith("_REPEAT"):
            least, most, body = operand
            inner = _cost(body)
            if most > 1 and inner != (0, 1):
                raise _Unbounded
            inner = (1, 1) if most > 1 else (inner[0], inner[1] + (least < most))
        elif name.startswith(("GROUPREF", "ATOMIC")):
            raise _Unbounded
        loops, ways = loops + inner[0], ways * inner[1]
    return loops, ways


class _Unbounded(Exception):
    """A loop with a choice inside it, whose ways multiply with each round."""
