"""Users' text: reading it, and showing it safely."""

import json
import re
import sys

from p8git.core.errors import CannotJudge

MAX_TEXT_BYTES = 1 << 20


def decode(data: bytes, errors: str = "replace") -> str:
    """Return text with LF line ends and no byte order mark."""
    text = data.decode(json.detect_encoding(data), errors)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_document(data: bytes, name: str) -> str:
    """Decode a law file, report or message, refusing what is too long or is not Unicode."""
    if len(data) > MAX_TEXT_BYTES:
        raise CannotJudge(f"{name}: over the limit of 1 MB. Shorten it.")
    try:
        return decode(data, "strict")
    except UnicodeDecodeError:
        raise CannotJudge(f"{name}: not UTF-8 text. Save it as UTF-8.") from None


def read_start(path: str, size: int) -> bytes:
    """Read up to `size` bytes of a file named by the user ("-" is standard input)."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read(size)
    except OSError as error:
        raise CannotJudge(f"cannot read {path}: {error.strerror}.") from None


def read_input(path: str) -> bytes:
    """Read all of such a file, within the size limit."""
    data = read_start(path, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise CannotJudge(f"{path}: over the limit of 1 MB. Shorten it.")
    return data


def read_document(path: str) -> str:
    return decode_document(read_input(path), path)


def printable(text: str) -> str:
    """Spell out line breaks, control and direction characters, so that text stays one line."""
    text = text.replace("##[", "## [")  # a GitHub runner obeys that anywhere in a log line
    if text.isprintable():
        return text
    unsafe = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
