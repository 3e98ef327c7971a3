"""Credentials that carry the date on which they stopped working."""

import time

from p8git.checks.secrets.secret import Source
from p8git.core.regexes import compiled

_GRACE = 30 * 86_400  # some servers renew a token for weeks after it has expired
_DEADLINE = r"""[?&;](?i:e|exp|expires?|expiry|deadline)=(1\d{9})&(?:[^\s"'<>]*[&;])?$"""


def is_long_past(expiry: object) -> bool:
    """`expiry` is in seconds since 1970. Nought and less often mean never."""
    return isinstance(expiry, int | float) and 0 < expiry < time.time() - _GRACE


def is_in_expired_link(source: Source, start: int) -> bool:
    """Whether the `token` parameter at `start` signs a link whose deadline has passed."""
    is_token = source.text.startswith("token=", start)
    deadline = is_token and compiled(_DEADLINE).search(source.before(start))
    return bool(deadline and is_long_past(int(deadline[1])))
