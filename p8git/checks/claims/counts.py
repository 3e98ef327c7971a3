"""A report's number of passing tests, held against what the gates' runners printed."""

import re
from collections.abc import Sequence

from p8git.core.findings import Receipt

_NUMBER = r"(?<![\w.#/+~-])(\d{1,3}(?:,\d{3})+|\d{1,7})"
_COUNT = (
    rf"{_NUMBER}(?:(?:/| of | out of )[\d,]+)?(?P<which>(?: [a-z-]+){{0,2}}?)"
    r"(?: (?:tests?|specs?|examples|cases))?(?: (?:are|were|now|still|all))* pass(?:ed|ing|es)?\b"
    rf"|\btests?(?: all)? pass(?:ed|ing)? ?[:(] ?{_NUMBER}(?:/\d+)?(?: tests)?(?=[).,]|$)"
    rf"|\bpass(?:es|ed) all {_NUMBER} tests|{_NUMBER} ?[个项条](?:测试|用例)+(?:全部|均)?通过"
)
# The number is of some tests only, or of another run.
_SOME = (
    r"\b(?:new|added|more|other|remaining|relevant|related|affected|targeted|these|those|existing"
    r"|in|for|under|with|on|from|before|was|least|over|about)\b|\w[/_]\w|\.\w|::| -[km] |新增"
)
_NOT_TESTS = r"file|suite|check|job|gate|package|assertion|scenario|step"


def contradiction(clause: str, receipts: Sequence[Receipt]) -> tuple[int, int] | None:
    """The number that a clause claims and the number that passed, if they cannot both be true."""
    found = re.search(_COUNT, clause)
    counts = [receipt.tests_passed for receipt in receipts]
    if not found or not counts or not all(counts) or re.search(_NOT_TESTS, found["which"] or ""):
        return None
    claimed = int(next(filter(None, found.groups())).replace(",", ""))
    total = sum(map(sum, counts))
    possible = {total, *map(sum, counts), *(count for gate in counts for count in gate)}
    may_be_fewer = bool(found["which"] and "test" not in found["which"]) or re.search(_SOME, clause)
    if claimed in possible or (claimed < total and may_be_fewer):
        return None
    return claimed, total
