"""The one error that p8 raises on purpose."""


class CannotJudge(Exception):
    """p8 could not do what was asked (exit status 2). The text names the cause and the fix."""


def nearest(word: str, known: list[str]) -> str:
    """Return " Did you mean ...?" for a near miss among `known`, else an empty string."""
    from difflib import get_close_matches

    close = get_close_matches(word[:200], known, n=1)
    return f" Did you mean '{close[0]}'?" if close else ""
