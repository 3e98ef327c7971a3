"""Whether a binding holds a secret. Four signals are read in turn, and then the value itself.

| Signal | Asks |
|---|---|
| `_meaning` | Does the name mean a secret, among the words around it? |
| `_link` | Does what stands between the name and the value bind them? |
| `_is_literal` | Is the value text, rather than code that computes it? |
| `_setting` | Are made-up, public or encrypted values usual in this part of this file? |

Each may rule the binding out, or ask more of the value. A miss or a false alarm belongs to one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from p8git.checks.secrets.decoding import decoded
from p8git.checks.secrets.families.family import UUID
from p8git.checks.secrets.filetypes import is_illustration, is_sample, syntax
from p8git.checks.secrets.names import Grade, grade, is_resource_name
from p8git.checks.secrets.noise import spells_by_chance
from p8git.checks.secrets.randomness import is_random, is_wordy
from p8git.checks.secrets.rules import NAMED, PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_secret, is_strong
from p8git.core.kinds import is_lock
from p8git.core.regexes import compiled

_HEX = compiled(r"[0-9a-fA-F-]+")
_FILE = compiled(r"\.(?:[cm]?[jt]sx?|rs|py|go|rb|php|java|[ch]|css|html|json|md|svg|png)$")
_ADDRESS = compiled(r"(?i:checksum/|digest/|hash/|\.svg\?|badge\?)$|\barn:\S*$")
_CACHE_KEY = compiled(r"(?:[A-Za-z][a-z]{1,12}[-:/]){2}.*[0-9a-f]{16}")
_JOINED_IDS = compiled(r"-[0-9a-f]{12}(?::(?:\d{1,6}|[a-z]{3,12})$|\W?[0-9a-f]{8}-[0-9a-f]{4}-)")
# These open with the time at which they were made: in digits, or as MongoDB writes it.
_DATED_ID = compiled(r"20[0-3]\d[01]\d[0-3]\d{7}[-_]\w+|(?:5[0-9a-f]|6[0-9a-c])[0-9a-f]{22}")
_SETTER = compiled(r"(?i)(?:.*\.)?(?:set|with|use|[a-z]+$)|.*\.")
_DIRECTIVE = compiled(
    r"^\s*$|:$|(?:(?:env|arg|setx?|define|config|with(?: encrypted)?)\s*"
    r"|(?:(?:login|user|username) \S+|-[gx]+) *) \$?$"
)
_EXPRESSION = compiled(r"[!(\[{*&-]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[\w$]+)*(?:[(\[<,)].*)?")
_COMMENT = compiled(r"(?:^|\s)(?:#(?!\s*define )|//|/\*|--|;|%)|^\s*\*")
_UNSIGNED_JWT = compiled(r"eyJ(?:hbGci|0eXAi)[\w-]*(?:\.[\w-]*)?")
_TABLE_OF_IDS = compiled(r"(?:I[dD]|_id)s\[$")
_PACKAGE = compiled(r"(?<![\w:/])@[\w.-]+/$")
_NEXT_FIELD = compiled(r"[&;,](?:amp;)?[A-Za-z][\w.-]+(?:=|:|$)|</|\]\]>|[;,]$")
_LINK_TARGET = compiled(r"\]\((?:https?://|\.{1,2}/)")  # Markdown, which any file may quote
_QUOTE_OPERATOR = compiled(r"(?:qq?|%[qQ]|~[sS])[{(](.{6,})[})][;,]?")  # Perl, Ruby, Elixir
_LIST_ITEM = compiled(r"""\s*,\s*(["'])([^\s"']{6,500})\1""")


class Binding(NamedTuple):
    source: Source
    start: int  # of the name
    lead: str  # the line before the name
    name: str
    link: str  # between the name and the value
    value: str
    match: re.Match[str]  # of the pattern in `bindings`, whose groups tell the kind of link


def judge_binding(source: Source, start: int, match: re.Match[str]) -> Iterator[Secret]:
    """`match` reads from within a name, which begins at `start`, to the end of its value."""
    group = "quoted" if match["quoted"] else "bare"
    name, lead = source.text[start : match.end("rest")], source.before(start)
    link = source.text[match.end("close") : match.start(group)]
    value = _unquoted(match[group]) if match["quoted"] else _trimmed(match[group], lead)
    binding = Binding(source, start, lead, name, link, value, match)
    found = _meaning(binding)
    found = found and _link(binding, found)
    found = _setting(binding, found) if found and _is_literal(binding) else None
    is_jwt = value.startswith("eyJ") and value.count(".") == 2  # its own detector decides
    if found and not is_jwt and is_secret(value, found) and not _is_public(binding):
        is_password = found == "password" and not compiled("(?i)secret|key").search(name)
        rule, what = (PASSWORD, "Password") if is_password else (NAMED, "Key or token")
        place = match.start(group) + match[group].index(value)
        yield Secret(rule, what, place, place + len(value), value)
        if "[" in link:
            yield from _rest_of_list(source, match.end() + len(match["quote"] or ""), found)


def _meaning(binding: Binding) -> Grade | None:
    _, _, lead, name, _, value, _ = binding
    # In prose a name takes in the word before it. SQL's ENCRYPTED PASSWORD is given in the clear.
    qualifier = name.isalpha() and compiled(r"(?i)\b(?!(?<=with )encrypted)([a-z]+) $").search(lead)
    found = grade(f"{qualifier[1]} {name}" if qualifier else name)
    if found is None or _is_no_name(binding) or (found == "key" and _is_open_key(binding)):
        return None
    if name == "credentials" and compiled(UUID).fullmatch(value):
        return None  # a build asks for stored credentials by their id
    return "token" if is_resource_name(name, value) else found


def _is_no_name(binding: Binding) -> bool:
    """Whether the word is part of something else: a path, an address, a sentence or a tag."""
    source, start, lead, name, link, value, match = binding
    is_option_value = re.search(r"\w=$", lead) and link.startswith(":") and " " not in link
    is_path = (re.search(r"\w/$", lead) and "://" not in lead) or _FILE.search(name)
    return bool(
        (is_path and _HEX.fullmatch(value))  # a file, and its digest
        or _ADDRESS.search(lead)
        or (lead.endswith("/:") and match["close"])  # a route's parameter
        or _PACKAGE.search(lead)
        or spells_by_chance(source, start, name)
        or (is_option_value and not (is_random(value) or is_strong(value)))  # on=pass:repeat=0
        or name.endswith(".")
        or (name == "PWD" and value.startswith("/"))
        or (match["element"] and not _is_element(binding))
        or _TABLE_OF_IDS.search(lead)  # zone_ids[token]
        or (name == "key" and lead.endswith("</"))  # a property list closes every name with this
    )


def _is_element(binding: Binding) -> bool:
    """A tag that is never closed, as in `<user>:<password>@host`, shows where a value goes."""
    end = binding.match.end()
    return "<" in binding.lead and "</" in binding.source.text[binding.start : end + 200]


def _is_open_key(binding: Binding) -> bool:
    """Most things called just "key" are public or index something, and a digest is a good index."""
    _, _, lead, name, _, value, _ = binding
    is_parameter = lead.endswith(("?", "&", "-")) or name == "KEY"
    is_index = name.lower() in ("key", "keys") and _HEX.fullmatch(value) and not is_parameter
    is_id = _CACHE_KEY.match(value) or _JOINED_IDS.search(value) or _DATED_ID.fullmatch(value)
    return bool(is_index or is_id or compiled(r"(?i)pub(?:lic)?_?key").search(lead))


def _link(binding: Binding, found: Grade) -> Grade | None:
    """A comma or a space binds a value in some places, and merely comes before one in others."""
    spelled = binding.match["close"] + binding.link
    if binding.match["assign"] and re.search(r"""(?::\s*[\w-]+|^["']) [\w-]+=\W*$""", spelled):
        return None  # a nearer name has the value: `Auth: Digest user="x"`, `id="auth" style="x"`
    if compiled(r"(?i)decrypt|unseal").search(binding.link):
        return None
    if binding.match["argument"]:
        return _link_in_call(binding, found)
    if binding.match["space"] and not binding.name.startswith("-"):  # a flag always takes a value
        return _link_by_space(binding, found)
    return found


def _link_in_call(binding: Binding, found: Grade) -> Grade | None:
    """Sure in `setPassword("x")` and `put("password", "x")`; less so in the middle of a list."""
    _, _, lead, name, _, _, match = binding
    is_constructor = lead.endswith(("string ", "String ", "string_view "))
    is_setter = "," not in match["argument"] and (_SETTER.match(name) or is_constructor)
    is_pair = (
        match["close"].startswith(("'", '"', "\\"))
        or lead.endswith((":", "{", "strcpy(", "strncpy(", "strlcpy("))
        or "{" in match["argument"]
    )
    if not match["quoted"] or not (is_setter or is_pair):
        return None
    comes_first = compiled(r"""(?:[({]\s*[\\"':]*|:|set )$""").search(lead) or name.startswith("-")
    return found if is_setter or comes_first else "token" if found == "password" else "key"


def _link_by_space(binding: Binding, found: Grade) -> Grade | None:
    """Sure in a directive, such as `ENV PASSWORD x`; in a sentence, the value must speak for it."""
    _, _, lead, name, link, value, match = binding
    if "\n" in link or name.lower() == "pass":  # the next item of a list; the verb
        return None
    if _DIRECTIVE.search(lead.lower()):
        return found
    if match["quoted"] or "|" in match["space"] or (found == "token" and not _HEX.fullmatch(value)):
        return "token" if found == "password" and not name.isupper() else found
    return "token" if is_strong(value) or name.isupper() else None


def _is_literal(binding: Binding) -> bool:
    source, _, lead, _, link, value, match = binding
    if match["quoted"]:  # unless the quotes close one string and open the next
        return is_strong(value) or not compiled(r"[+,.)].*[+,.(\[]$|[,;)]").match(value)
    if _QUOTE_OPERATOR.fullmatch(match["bare"]):
        return True
    if "\n" in link and not (match["pair"] or match["element"] or re.search(r"[|>\\-]", link)):
        # What opens the next line is a value only if it is all that is there.
        alone = not source.after(match.end()).strip() and "=" not in value.rstrip("=")
        if not (alone and is_random(value)):
            return False
    callee = compiled(r"[@$]?([A-Za-z_][\w.]{2,})[(\[]").match(value)
    is_call = callee and (not is_strong(value) or _is_function(callee[1], value))
    if is_call or value.endswith(":"):
        return False
    lead += match["close"]  # the quotes around a name open no string for the value to be in
    return syntax(source.path) == "settings" or _is_text(value, lead, syntax(source.path) == "code")


def _is_function(name: str, value: str) -> bool:
    """Arguments make a call look strong. A password seldom has both a word and a list of them."""
    return len(name) > 3 and is_wordy(name) and "," in value


def _is_text(value: str, lead: str, in_code: bool) -> bool:
    """Whether an unquoted value in prose or code is no expression."""
    if compiled(r"[(\[{|].*[)\]};|]|\]\(").search(value):
        return False  # minified code, or a link
    if in_code and not (_COMMENT.search(lead) or any(lead.count(quote) % 2 for quote in "\"'`")):
        # It may be in a block comment or a long string, if no program could be written so.
        plain = compiled(r"[\w+/-]{20,}=*").fullmatch(value) and not re.search(
            r"[a-z]_[a-z]+_", value
        )
        spelled = compiled(r"(?=.*(?:[@#]|!$))[A-Za-z0-9][\w!@#%^*-]+").fullmatch(value)
        return bool((plain and is_random(value)) or (spelled and is_strong(value)))
    is_code = _EXPRESSION.fullmatch(value) and re.search(r"[.(]|^[a-z\d]*[_A-Z](?<!^[A-Z])", value)
    return not is_code or is_random(value) or is_strong(value)


def _setting(binding: Binding, found: Grade) -> Grade | None:
    source, _, lead, _, _, value, _ = binding
    path = source.path
    # A lock file's names are packages', each with a version, an address or a digest beside it.
    is_pin = _HEX.fullmatch(value) or not re.fullmatch(r"[\w+/=-]+", value) or lead.endswith("/")
    if is_lock(path) and is_pin and not lead.endswith(("?", "&")):
        return None
    if is_illustration(path) and _UNSIGNED_JWT.fullmatch(value):
        return None
    if is_sample(path) and (inner := decoded(value)) and len(inner) < 24 and inner.isascii():
        # Base64 makes any made-up value look generated.
        return found if is_secret(inner.rpartition(":")[2].strip(), "token") else None
    if (
        is_sample(path)
        and compiled(r"(?i)s[e3]cret|p[a@]ssw").search(value)
        and not is_random(value)
    ):
        return None  # it is strong only to get past a policy
    if is_strong(value):
        return found
    if len(value) < 24 and syntax(path) == "code" and _is_documentation(binding):
        return None
    return "key" if is_sample(path) else found


def _is_public(binding: Binding) -> bool:
    """The rest of `_setting`. It reads far around the value, and few bindings get this far."""
    from p8git.checks.secrets.published import is_published

    return is_published(binding.source, binding.start, binding.name, binding.value)


def _is_documentation(binding: Binding) -> bool:
    text, place = binding.source.text, binding.start
    opening = text.rfind('"""', max(place - 8000, 0), place)
    behind = text[max(opening - 40, 0) : opening].rstrip("r").rstrip()
    in_docstring = opening >= 0 and (not behind or behind.endswith(":"))
    return in_docstring or binding.lead.lstrip().startswith(("* ", ">>> ", "... ", "/// "))


def _unquoted(value: str) -> str:
    """A quoted value, without the second pair of quotes that build scripts put in it."""
    inner = compiled(r"""(\\?["'])(.+)\1""").fullmatch(value)
    return inner[2] if inner else value.removesuffix("\\n").strip()


def _trimmed(value: str, lead: str) -> str:
    """An unquoted value, without the fields or punctuation after it."""
    if operator := _QUOTE_OPERATOR.fullmatch(value):
        return operator[1]
    if lead.endswith(("?", "&", "&amp;")):
        value = re.split(r"[&#)<>]", value)[0]
    value = _LINK_TARGET.split(value)[0]
    if lead.endswith("${"):  # the default of a variable
        value = value.partition("}")[0]
    if re.search(r"%26\w+%3D", value):  # a query inside another URL
        value = value.partition("%26")[0]
    field = _NEXT_FIELD.search(value)
    if field and (lead.endswith((";", ",", "; ", "&")) or field[0][-1] in "=/>;,"):
        value = value[: field.start()]
    if not re.search(r"[({\[]", value):
        value = value.rstrip(")}]")
    return value if value.endswith("...") else value.rstrip(".,;")


def _rest_of_list(source: Source, place: int, found: Grade) -> Iterator[Secret]:
    for _ in range(50):
        if not (item := _LIST_ITEM.match(source.text, place)):
            return
        if is_secret(item[2], found):
            yield Secret(NAMED, "Key or token", *item.span(2), item[2])
        place = item.end()
