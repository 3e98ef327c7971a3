"""Encoded and binary data, which now and then spells `pw` or `Key` before a space or a sign."""

from p8git.checks.secrets.randomness import is_random
from p8git.checks.secrets.secret import Source
from p8git.core.regexes import compiled

_BINARY_PATCH = compiled(r"""z[^\s"',./:\[\]\\]{65}""")  # a line of git's base 85
_BASE64_LINE = compiled(r"(?<![\w+/.:-])[A-Za-z0-9+/]{60,}$")
_NO_TEXT = compiled(r"[\x01-\x08\x0e-\x1a]")
_RARE_IN_CODE = frozenset("!#$%&*?@^`\\<>")


def spells_by_chance(source: Source, start: int, name: str) -> bool:
    """Whether `name`, which begins at `start`, is a stretch of data that nobody wrote as a name."""
    lead = source.before(start)
    if _BINARY_PATCH.fullmatch(lead + source.after(start)) or len(_NO_TEXT.findall(lead)) > 2:
        return True
    if _BASE64_LINE.search(lead + name):
        return not source.text.startswith(("=", ":"), start + len(name)) or _is_odd(name)
    return " " not in lead and len(_RARE_IN_CODE.intersection(lead)) > 3 and _is_odd(name)


def _is_odd(name: str) -> bool:
    return is_random(name) and not (name.isupper() or name.islower())
