"""Files whose job is to hold credentials. There a weak password counts, and so does a hash."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from p8git.checks.secrets.filetypes import is_sample, store_kind
from p8git.checks.secrets.names import grade
from p8git.checks.secrets.placeholders import is_placeholder
from p8git.checks.secrets.rules import NAMED, PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_filled_in, is_password, is_secret
from p8git.core.regexes import compiled

# In each pattern, the last group that matches is the value.
_PGPASS_ROW = compiled(r"(?m)^(?!#)(?:(?:[^:\\\n]|\\.)*+:){4}(\S+)$")
_URL_ROW = compiled(r"(?m)^\w+://[^\s:/]*+:(\S{1,300})@[^\s@]++$")
_SETTING = compiled(
    r"""(?<![\w./-])(?P<name>[\w.-]{0,40}?(?i:pass|pwd|secret|_auth\b)[\w.-]{0,40}+)["']?
    (?:(?:[ ]\w+="\w*")*>(?P<element>[^<\s]++)<
      | (?:[ \t]*+[:=,][ \t]*+|[ \t]++)(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"',;]++)))""",
    re.VERBOSE,
)
_SWITCH = compiled(r"(?i)save|ask|prompt|use(?!r)|store|remember|keyboard")
_CRYPT = r"\$(?:[156y7]|2[abxy]?|apr1|argon2i?d?|gy)\$[\w./$=,+-]{20,200}"
_HASH_ROW = compiled(
    rf"(?m)^[^\s:#]++:(?:!*({_CRYPT}|\{{S?SHA\}}[\w+/=]{{28,}}|[\w./]{{13}}(?=:|$))"
    r"|[^:\n]++:([0-9a-f]{32})$)"
)
_DUMP_HEADER = compiled(r"(?mi)^-- .{0,30}(?:mysql|mariadb|database|sql) dump\b")


def stored_secrets(source: Source) -> Iterator[Secret]:
    kind, name = store_kind(source.path), source.path.rpartition("/")[2]
    if kind == "passwords":
        yield from _passwords(source, name)
    if is_sample(source.path):
        return
    # Hashes in a hand-written seed file are of made-up passwords. A dump's are real users'.
    if kind == "hashes" or (kind == "dump" and _DUMP_HEADER.search(source.text, 0, 1000)):
        for row in re.finditer(_HASH_ROW if kind == "hashes" else f"({_CRYPT})", source.text):
            if not is_placeholder(row[row.lastindex or 0]):
                yield _found("Password hash", row)
    if found := grade(name.removesuffix(".txt")):
        whole = compiled(r"\s*+(\S{8,500})\s*+").fullmatch(source.text)
        if whole and not re.search("=[^=]|:.*:", whole[1]) and is_secret(whole[1], found):
            yield Secret(NAMED, "Key or token", *whole.span(1), whole[1])


def _passwords(source: Source, name: str) -> Iterator[Secret]:
    rows = _PGPASS_ROW if "pgpass" in name else _URL_ROW if "git-cred" in name else _SETTING
    for row in rows.finditer(source.text):
        value = unquote(row[row.lastindex or 0]) if rows is _URL_ROW else row[row.lastindex or 0]
        if rows is _SETTING and not _sets_password(source, row):
            continue
        if is_password(value, certain=True) if is_sample(source.path) else is_filled_in(value):
            yield _found("Password", row)


def _sets_password(source: Source, row: re.Match[str]) -> bool:
    name = row["name"]
    if source.before(row.start()).lstrip().startswith(("#", ";", "/*", "*", "<!--", "// ")):
        return False
    is_expression = source.path.endswith(".php") and row.lastindex == _SETTING.groups
    means_password = name == "_auth" or grade(name) == "password"
    return means_password and not (is_expression or _SWITCH.match(name))


def _found(what: str, row: re.Match[str]) -> Secret:
    group = row.lastindex or 0
    return Secret(PASSWORD, what, *row.span(group), row[group])
