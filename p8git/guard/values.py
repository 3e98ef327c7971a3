"""Text that is not fully known before a command runs.

Each unknown stretch is one Unicode noncharacter inside an ordinary string. So it passes through
variables, pipes and `sh -c` as any text does, and still shows where it came from.
"""

UNKNOWN = "\ufdd0"
DOWNLOADED = "\ufdd1"  # from the network
STORED = "\ufdd2"  # from a local file or tool: as safe to run as a script, but no known path
SOME_NAME = "\ufdd3"  # any ordinary file name, such as one that `find` prints
BREAK = "\ufdd4"  # where one word ends and the next begins, even inside quotes

_SHOWN = {UNKNOWN: "$?", DOWNLOADED: "$?", STORED: "$?", SOME_NAME: "...", BREAK: " "}


class TooIntricate(Exception):
    """Following the command any further would take too long."""


def first_unknown(text: str) -> int | None:
    if text.isascii():
        return None
    places = (text.find(mark) for mark in (UNKNOWN, DOWNLOADED, STORED))
    return min((place for place in places if place >= 0), default=None)


def is_known(text: str) -> bool:
    return first_unknown(text) is None


def derived_from(*texts: str) -> str:
    """What a program prints when all that is known of it is its input."""
    return DOWNLOADED if any(DOWNLOADED in text for text in texts) else UNKNOWN


def shown(text: str) -> str:
    return text.translate(str.maketrans(_SHOWN))
