"""Remembering a method's answers without a cycle, so that a commit's diff is freed at once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

S = TypeVar("S")
R = TypeVar("R")


def cached_method(method: Callable[[S, str], R]) -> Callable[[S, str], R]:
    @wraps(method)
    def answer(self: S, question: str) -> R:
        known: dict[str, R] = vars(self).setdefault(f"answers of {method.__name__}", {})
        if question not in known:
            known[question] = method(self, question)
        return known[question]

    return answer
