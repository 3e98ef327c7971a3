"""Judging one binding: how far its syntax can be trusted, and where its value ends."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.filetypes import is_sample, lists_digests, syntax
from p8git.checks.secrets.names import Grade, grade, is_resource_name
from p8git.checks.secrets.randomness import is_random
from p8git.checks.secrets.rules import NAMED, PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_secret, is_strong

_NEXT_FIELD = re.compile(r"[&;,](?:amp;)?[A-Za-z][\w.-]+(?:=|:|$)|</|\]\]>|[;,]$")
_EXPRESSION = re.compile(r"[!(\[{*&-]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[\w$]+)*(?:[(\[<,)].*)?")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*|\*|--|;|%)")
_COMMANDS = ("env", "arg", "set", "setx", "define", "config", "with", "with encrypted")
_FILE = re.compile(r"\.(?:[cm]?[jt]sx?|rs|py|go|rb|php|java|[ch]|css|html|json|md|svg|png)$")
_COMPOSITE = re.compile(r"(?:[A-Za-z][a-z]{1,12}[-:/]){2}.*[0-9a-f]{16}")  # a cache's key
_QUOTE_OPERATOR = re.compile(r"(?:qq?|%[qQ]|~[sS])[{(](.{6,})[})][;,]?")  # Perl, Ruby, Elixir
_BEFORE_NO_NAME = ("checksum/", "digest/", "hash/", ".svg?", "badge?")
_HEX = re.compile(r"[0-9a-fA-F-]+")


def judge_binding(source: Source, start: int, match: re.Match[str]) -> Iterator[Secret]:
    """`match` reads from within a name, which begins at `start`, to the end of its value."""
    name = source.text[start : match.end("rest")]
    lead = source.before(start)
    group = "quoted" if match["quoted"] else "bare"
    value = _unwrapped(match[group]) if match["quoted"] else _trimmed(match[group], lead)
    operator = _QUOTE_OPERATOR.fullmatch(match["bare"] or "")
    value = operator[1] if operator else value
    found = _grade_here(name, lead, value, match)
    if found is None or (value.startswith("eyJ") and value.count(".") == 2):
        return  # whether a JWT is public is for its own detector to say
    if match["bare"] and not operator and not _is_literal(source, lead, value, match):
        return
    if match["quoted"] and re.match(r"[+,.)].*[+,.(]$|[,;)]", value) and not is_strong(value):
        return  # the code between two strings
    if lists_digests(source.path) and _HEX.fullmatch(value):
        return
    if is_sample(source.path) and not is_strong(value):
        found = "key"
    if len(value) < 24 and not is_strong(value) and _is_documentation(source, start, lead):
        return
    if is_secret(value, found):
        is_password = found == "password" and not re.search("(?i)secret|key", name)
        rule, what = (PASSWORD, "Password") if is_password else (NAMED, "Key or token")
        place = match.start(group) + match[group].index(value)
        yield Secret(rule, what, place, place + len(value), value)
        if match.string[match.end("close") : match.start(group)].count("["):
            yield from _rest_of_list(source, match.end() + len(match["quote"] or ""), found)


def _is_documentation(source: Source, place: int, lead: str) -> bool:
    """Whether this is in a docstring or a doc comment, where short made-up values are usual."""
    if syntax(source.path) != "code":
        return False
    if lead.lstrip().startswith(("* ", ">>> ", "... ", "/// ")):
        return True
    opening = source.text.rfind('"""', max(place - 8000, 0), place)
    behind = source.text[max(opening - 40, 0) : opening].rstrip("r").rstrip()
    return opening >= 0 and (not behind or behind.endswith(":"))


def _unwrapped(value: str) -> str:
    """A quoted value, without the second pair of quotes that build scripts put in it."""
    inner = re.fullmatch(r"""(\\?["'])(.+)\1""", value)
    return inner[2] if inner else value.removesuffix("\\n").strip()


def _trimmed(value: str, lead: str) -> str:
    """An unquoted value, without the fields or punctuation after it."""
    if lead.endswith(("?", "&", "&amp;")):
        value = re.split(r"[&#)<>]", value)[0]
    if re.search(r"%26\w+%3D", value):  # a query inside another URL
        value = value.partition("%26")[0]
    if field := _NEXT_FIELD.search(value):
        inside = lead.endswith((";", ",", "; ", "&")) or field[0][-1] in "=/>;,"
        value = value[: field.start()] if inside else value
    while value[-1:] in (")", "}", "]") and not re.search(r"[({\[]", value):
        value = value[:-1]
    return value if value.endswith("...") else value.rstrip(".,;")


def _grade_here(name: str, lead: str, value: str, match: re.Match[str]) -> Grade | None:
    """The name's grade, given the words before it and the kind of value."""
    # SQL's ENCRYPTED PASSWORD is given in the clear.
    qualifier = name.isalpha() and re.search(r"(?i)\b(?!(?<=with )encrypted)([a-z]+) $", lead)
    found = grade(f"{qualifier[1]} {name}" if qualifier else name)
    if found == "key" and name.lower() in ("key", "keys") and _HEX.fullmatch(value):
        # Most things called just "key" index something, and a digest makes a good index.
        found = found if lead.endswith(("?", "&", "-")) or name == "KEY" else None
    if found == "key" and (re.search(r"pub(?:lic)?_?key", lead.lower()) or _COMPOSITE.match(value)):
        return None
    if found and is_resource_name(name, value):
        found = "token"
    if found is None or (name == "PWD" and value.startswith("/")):
        return None
    if (match["element"] and "<" not in lead) or name.endswith("."):
        return None
    if name == "key" and lead.endswith("</"):
        return None  # a property list closes every name with this
    if lead.lower().endswith(_BEFORE_NO_NAME) or (
        "arn:" in lead and re.search(r"\barn:\S*$", lead)
    ):
        return None
    if _HEX.fullmatch(value) and (
        (re.search(r"\w/$", lead) and "://" not in lead) or _FILE.search(name)
    ):
        return None  # a file, and its digest
    return _grade_by_link(found, name, lead, value, match)


def _grade_by_link(
    found: Grade, name: str, lead: str, value: str, match: re.Match[str]
) -> Grade | None:
    """A comma or a space binds a value in some places, and merely comes before one in others."""
    quoted_name = match["close"][:1] in ("'", '"', "\\")
    if match["argument"]:
        called = re.search(r"""[({]\s*[\\"':]*$""", lead) or name.startswith("-")
        quoted_name = quoted_name or lead.endswith(("strcpy(", "strncpy(", "strlcpy("))
        setter = "," not in match["argument"] and (
            re.match(r"(?i)(?:.*\.)?(?:set|with|use|[a-z]+$)|.*\.", name)
            or lead.endswith(("string ", "String ", "string_view "))  # a constructor
        )
        if not match["quoted"] or not (
            quoted_name or setter or lead.endswith((":", "{")) or "{" in match["argument"]
        ):
            return None
        return found if called or setter or lead.endswith((":", "set ")) else _lower(found)
    if "\n" in (match["space"] or "") and not name.startswith("-"):
        return None  # only a flag takes the next item of a list
    if match["space"] and name.lower() == "pass":
        return None  # the verb
    if match["space"] and not (name.startswith("-") or _is_command(lead)):
        if (
            match["quoted"]
            or "|" in match["space"]
            or (found == "token" and not _HEX.fullmatch(value))
        ):
            return _lower(found) if found == "password" and not name.isupper() else found
        return "token" if is_strong(value) or name.isupper() else None
    return found


def _is_command(lead: str) -> bool:
    """Whether a name after `lead` opens a directive, in which a space binds its value."""
    if not lead.strip() or lead.endswith(":"):
        return True
    words = lead.lower().removesuffix("$")
    return words.endswith(" ") and (
        words.rstrip().endswith(_COMMANDS)
        or bool(re.search(r"(?:(?:login|user|username) \S+|-[gx]+) +$", words))
    )


def _lower(found: Grade) -> Grade:
    return "token" if found == "password" else "key"


def _is_literal(source: Source, lead: str, value: str, match: re.Match[str]) -> bool:
    """Whether an unquoted value is text, not code that computes one."""
    kind = syntax(source.path)
    link = source.text[match.end("close") : match.start("bare")]
    wrapped = "\n" in link and not (
        match["pair"] or match["element"] or re.search(r"[|>\\-]", link)
    )
    # What opens the next line is a value only if it is all that is there.
    alone = not source.after(match.end()).strip() and "=" not in value.rstrip("=")
    if wrapped and not (alone and is_random(value)):
        return False
    if value.endswith(":") or (
        re.match(r"[A-Za-z_][\w.]{2,}[(\[]", value) and not is_strong(value)
    ):
        return False
    if kind == "settings":
        return True
    if re.search(r"[(\[{|].*[)\]};|]|\]\(", value):
        return False  # minified code, or a link
    in_text = _COMMENT.search(lead) or any(lead.count(quote) % 2 for quote in "\"'`")
    if kind == "code" and not in_text:
        # In a block comment or a long string, which one line cannot show.
        plain = re.fullmatch(r"[\w+/-]{20,}=*", value) and not re.search(r"[a-z]_[a-z]+_", value)
        return bool(plain and is_random(value)) or _is_spelled_out(value)
    identifier = _EXPRESSION.fullmatch(value) and re.search(
        r"[.(]|^[a-z\d]*[_A-Z](?<!^[A-Z])", value
    )
    return not identifier or is_random(value) or is_strong(value)


def _is_spelled_out(value: str) -> bool:
    return (
        is_strong(value)
        and bool(re.fullmatch(r"[A-Za-z0-9][\w!@#%^*-]+", value))
        and bool(re.search(r"[@#]|!$", value))
    )


def _rest_of_list(source: Source, place: int, found: Grade) -> Iterator[Secret]:
    item = re.compile(r"""\s*,\s*(["'])([^\s"']{6,500})\1""")
    for _ in range(50):
        match = item.match(source.text, place)
        if match is None:
            return
        if is_secret(match[2], found):
            yield Secret(NAMED, "Key or token", *match.span(2), match[2])
        place = match.end()
