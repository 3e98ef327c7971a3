"""Tokens of no known family, shaped as vendors shape theirs: a short prefix, then a random body."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.name_parts import pieces, word_set
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.regexes import compiled

_REST = compiled(r"[\w.~-]{0,80}", re.ASCII)
_TOKEN = compiled(
    r"(?P<prefix>[A-Za-z][A-Za-z0-9]{1,15}(?:[_.-][A-Za-z0-9]{1,12}){0,3}?[_.~-])"
    r"(?P<body>(?=[\w-]{0,30}?[A-Za-z0-9]{12})(?![A-Z]?[a-z]{2,12}[_-]|v?\d{1,2}[_-])[\w-]{20,400}+)",
    re.ASCII,
)
_DIGEST = 43  # characters of base64 in 32 bytes
_CREDENTIAL = word_set(
    "sk pat key apikey token tok secret sec api live prod auth access ak rk sat oat pwd"
)
# Ids of objects, digests and public keys have the same shape.
_NO_CREDENTIAL = word_set(
    """pk pub public publishable phc id uid sha md hash digest sig commit rev build cache chunk
    bundle etag req request trace span msg message chatcmpl cmpl call toolu srvtoolu resp rs fc run
    thread asst file batch ftjob org user usr acct account cus customer sub price plan pi ch cs in
    evt event txn tx order ord inv pm seti si re tr po sess session job task proj project team app
    client dpl prj ws workspace img image tmp temp test nonce boundary node doc item obj snapshot
    ver version ghp gho ghu ghs ghr npm verification site css data form xcp ca idx ix fk uniq uq"""
)


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    text = source.text
    start = place - _REST.match(source.before(place, 80)[::-1]).end()  # type: ignore[union-attr]
    if text[start - 1 : start + 1] == "\\n":
        start += 1
    match = _TOKEN.match(text, start)
    if match and match.end() > place + 17 and _stands_alone(source, match):
        yield from _judged(source, match)


def _stands_alone(source: Source, match: re.Match[str]) -> bool:
    """Whether it is a whole value: no part of a path, a file name, code or base64 data."""
    before, after = source.before(match.start(), 2), source.after(match.end(), 2)
    opens = before[-1:] in ("", " ", "\t", '"', "'", "`", "=", ":", ">", "n")
    return opens and not compiled(r"[(/+@:\[]|\.\w|=[^=\s\"']|[\"']:").match(after)


def _judged(source: Source, match: re.Match[str]) -> Iterator[Secret]:
    from p8git.checks.secrets.names import describes
    from p8git.checks.secrets.placeholders import is_placeholder
    from p8git.checks.secrets.randomness import is_random, is_wordy
    from p8git.checks.secrets.rules import UNKNOWN_TOKEN

    prefix, body = match["prefix"], match["body"]
    words = [word for word in pieces(prefix) if not word.isdigit()]
    parts = re.split(r"[_.~-]", prefix.lower())
    marked = not _CREDENTIAL.isdisjoint(parts) and parts[:2] != ["prod", ""]
    marked = marked or (words[0].endswith(("sk", "pat", "key")) and not is_wordy(words[0]))
    public = {"pk", "pub", "public", "publishable", "id", "cache", "sha", "hash"} & set(words)
    if public or not is_random(body) or is_placeholder(match[0]):
        return
    mixed = body != body.lower() and body != body.upper()
    if marked:
        enough = mixed or len(body.replace("-", "")) >= 32
    elif not _NO_CREDENTIAL.isdisjoint(words) or not (prefix.islower() or prefix.isupper()):
        enough = False
    elif mixed:
        # Now and then, plain base64url starts with what looks like a prefix.
        deliberate = body.isalnum() or (bool(re.match("[a-z]{3}", prefix)) and len(body) < 99)
        enough = deliberate and len(body) >= (40 if prefix[-1] == "." else 28)
        enough = enough and not _is_encoded(source, match)
    else:
        enough = len(body) >= 32 and body.isalnum() and prefix[-1] == "_" and 1 < len(words[0]) < 7
        enough = enough and not _is_labelled_digest(source, match)
    name = re.search(
        r"""([\w.-]+)[\\"'\]]*\s*(?:=>|:=|[:=])\s*[\\"'`]*$""", source.before(match.start())
    )
    if enough and not (name and (describes(name[1]) or name[1] in ("v", "ver"))):
        yield Secret(UNKNOWN_TOKEN, "Token of an unknown vendor", *match.span(), match[0])


def _is_encoded(source: Source, match: re.Match[str]) -> bool:
    """Whether this is a SHA-256 in base64: after the value that it signs, or with a dash in it."""
    if match["prefix"].endswith("."):
        goes_on = source.text.startswith(("=", "%3D", "%2B", "%2F"), match.end())
        return goes_on and len(match["body"]) <= _DIGEST
    return len(match[0]) == _DIGEST and not match["body"].isalnum() and "_" not in match["prefix"]


def _is_labelled_digest(source: Source, match: re.Match[str]) -> bool:
    """Whether this is an id made of a word and a digest, which other ids nearby may share."""
    if compiled(r"[a-z]*[g-z][a-z]*(?:[0-9a-f]{40}|[0-9a-f]{64})").fullmatch(match["body"]):
        return True
    near = source.text[max(match.start() - 20_000, 0) : match.end() + 20_000]
    return near.count(f"_{match['body']}") > near.count(match[0])
