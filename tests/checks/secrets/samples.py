"""Values made at run time, so that none is ever committed."""

import random
import re
import string
from re import _parser

from benchmarks.secret_cases import fill
from tests.scratch import fake_token

_CATEGORIES = {
    "CATEGORY_DIGIT": string.digits,
    "CATEGORY_WORD": string.ascii_letters + "0123456789",
}


def made(template, seed=0):
    return fill(template, random.Random(seed))


def token_of(family, anchor, seed=0):
    """A random text that the family's format describes."""
    if family.checksum:
        return anchor + fake_token(seed)[4:]
    source = random.Random(f"{anchor}{seed}")
    pattern = family.before + re.escape(anchor) + family.body
    return _sample(_parser.parse(pattern), source)


def _sample(nodes, source):
    return "".join(_sample_node(str(kind), value, source) for kind, value in nodes)


def _sample_node(kind, value, source):
    match kind:
        case "LITERAL":
            return chr(value)
        case "IN":
            return source.choice("".join(_members(str(k), v) for k, v in value))
        case "MAX_REPEAT":
            least, most, inner = value
            times = source.randint(least, min(most, least + 8))
            return "".join(_sample(inner, source) for _ in range(times))
        case "SUBPATTERN":
            return _sample(value[3], source)
        case "BRANCH":
            return _sample(source.choice(value[1]), source)
    assert kind == "ASSERT_NOT", kind
    return ""


def _members(kind, value):
    if kind == "RANGE":
        return "".join(map(chr, range(value[0], value[1] + 1)))
    return chr(value) if kind == "LITERAL" else _CATEGORIES[str(value)]
