"""The model-labelled case sets in data/secrets/, filled with values made from a seed.

A set is files, each opened by `=== NAME`. A line that starts with » holds a secret, and every
other line is clean. ⟦a32⟧ stands for 32 random letters and digits, ⟦pw⟧ for a password, and so on.
"""

import base64
import json
import random
import re
import string
import textwrap
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "data" / "secrets"
_ALNUM = string.ascii_letters + string.digits
_ALPHABETS = {
    "a": _ALNUM,
    "u": _ALNUM + "-_",
    "b": _ALNUM + "+/",
    "l": string.ascii_lowercase + string.digits,
    "c": string.ascii_uppercase + string.digits,
    "h": "0123456789abcdef",
    "x": "0123456789ABCDEF",
    "d": string.digits,
    "s": _ALNUM + "!@#%^*-_+",
}
_WORD_LIST = """anchor biscuit cobalt dolphin ember fjord granite heron juniper kestrel lantern
    meadow nectar otter pickle raven saffron thistle walnut yonder autumn dragon monkey liverpool"""
_WORDS = _WORD_LIST.split()


class Case(NamedTuple):
    path: str
    text: str
    secrets: list[range]  # the lines of each


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.txt"))


def cases(name: str, seed: int) -> Iterator[Case]:
    source = random.Random(f"{name}-{seed}")
    _, *parts = re.split(r"(?m)^=== (.+)\n", (FOLDER / f"{name}.txt").read_text(encoding="utf-8"))
    for path, template in zip(parts[::2], parts[1::2], strict=True):
        text, secrets = "", []
        for line in template.splitlines(keepends=True):
            first = text.count("\n") + 1
            text += fill(line.removeprefix("»"), source)
            if line.startswith("»"):
                secrets.append(range(first, text.count("\n") + 1))
        yield Case(path, text, secrets)


def fill(template: str, source: random.Random) -> str:
    """Replace each ⟦...⟧, the innermost first."""
    while "⟦" in template:
        template = re.sub(r"⟦([^⟦⟧]*)⟧", lambda match: _value(match[1], source), template)
    return template


def _value(kind: str, source: random.Random) -> str:
    kind, _, argument = kind.partition(":")
    if counted := re.fullmatch(r"([a-z])(\d+)", kind):
        return "".join(source.choices(_ALPHABETS[counted[1]], k=int(counted[2])))
    makers = {
        "": lambda: "",  # keeps a template from reading as a secret itself
        "pw": lambda: _password(source),
        "plainpw": lambda: re.sub(r"\W", "", _password(source)),
        "word": lambda: source.choice(_WORDS),
        "uuid": lambda: str(uuid.UUID(int=source.getrandbits(128), version=4)),
        "bytes": lambda: _base64(source.randbytes(int(argument))),
        "base64": lambda: _base64(argument.encode()),
        "jwt": lambda: _jwt(argument, source),
        "pem": lambda: _pem(argument, source),
        "escape": lambda: json.dumps(argument)[1:-1],
        "indent": lambda: textwrap.indent(argument, "    "),
    }
    return makers[kind]()


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _password(source: random.Random) -> str:
    one, two = source.sample(_WORDS, 2)
    year, symbol = source.randint(1970, 2030), source.choice("!@#%*")
    leet = one.title().translate(str.maketrans("aeio", "4310"))
    chosen = (f"{one.title()}{year}{symbol}", f"{one}-{two}-{year}", f"{leet}{symbol}{two}7")
    generated = (f"{fill('⟦a1⟧⟦s13⟧⟦d1⟧⟦a1⟧', source)}", fill("⟦a18⟧", source))
    return source.choice((*chosen, f"{one.title()}_{two}{year % 100}", *generated))


def _jwt(claims: str, source: random.Random) -> str:
    parts = (b'{"alg":"HS256","typ":"JWT"}', claims.encode(), source.randbytes(32))
    return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)


def _pem(label: str, source: random.Random) -> str:
    body = "\n".join(textwrap.wrap(_base64(source.randbytes(source.randint(100, 400))), 64))
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----"
