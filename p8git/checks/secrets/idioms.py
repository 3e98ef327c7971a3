"""Passwords known by their place in a command, a statement or a call, with no name beside them."""

import re
from collections.abc import Iterator
from functools import cache

from p8git.checks.secrets.filetypes import is_sample
from p8git.checks.secrets.rules import PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.regexes import compiled

_WORDS = r"(?:[^\n|;&]|\\\n){0,200}?"
_VALUE = r"""\\?["']?(?P<value>[^\s"'\\]{6,200})"""
_STRING = r"""\\?["'](?P<value>[^\s"'\\]{6,200})\\?["']"""
_ARGUMENT = r"""(?:\\?["'][^"'\n]{0,200}["']|[\w.$]{1,40})\s*,\s*"""
_SECOND = rf"\s*{_ARGUMENT}{_STRING}"
_AFTER_PAYLOAD = rf"\s*(?:{_ARGUMENT}|\{{[^}}\n]{{0,200}}\}}, ?){_STRING}"
_PIPED = r"""(?:echo|printf) (?:-n )?["']?(?:\w+:)?(?P<value>[^\s"']{6,200})["']? *\|"""
_PHRASE = r"""\w*["']?\s*[:=]\s*["']?(?P<phrase>(?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?:["']|$)"""

# What follows each anchor, by anchors.
_IDIOMS = {
    ("mysql", "mariadb"): rf"{_WORDS} -p{_VALUE}",
    ("mongo", "sshpass", " login ", "twine"): rf"(?:{_WORDS} )??(?<= )-p ?{_VALUE}",
    ("redis-cli",): rf"{_WORDS} -a {_VALUE}",
    ("nuget",): rf" push{_WORDS} -k {_VALUE}",
    ("sqlcmd",): rf"{_WORDS} -P ?{_VALUE}",
    ("sqlplus",): r"(?: -\w+)* \w+/(?P<value>[^\s@]{6,99})",
    ("ldap",): rf"[a-z]+{_WORDS} -w {_VALUE}",
    ("htpasswd",): rf" -\w*b\w* (?:\S+ ){{1,2}}{_VALUE}[\"']?$",
    ("rabbitmqctl",): rf" (?:add_user|change_password) \S+ {_VALUE}",
    (" -u ", " --user"): r"""[ =]?["']?[\w.@$/{}-]{1,60}:(?P<value>[^\s"'\\]{6,200})""",
    ("identified ",): rf"(?i:(?:with \w+ )?by) {_VALUE}",
    ("securestring",): rf"(?: -String| -AsPlainText| -Force)* {_STRING}",
    ("login(", "auth(", "credential(", "credentials(", "authentication("): _SECOND,
    ("wifi.begin(", "createhmac(", "jwt.encode(", "jwt.sign("): _AFTER_PAYLOAD,
    ("jwt.verify(", "jwt.decode("): _AFTER_PAYLOAD,
    ("cookie: ",): r"[^\n]{0,200}?(?i:sess(?:ion)?_?(?:id)?|sid)=(?P<value>[\w%.+/=-]{20,400})",
    ("fernet(", "hmac.new(", "secretkeyspec("): rf"\s*b?{_STRING}",
    ("auth=",): rf"\s*\(\s*{_ARGUMENT}{_STRING}",
    ("getconnection(", "connect("): rf"\s*(?:{_ARGUMENT}){{2}}{_STRING}",
    ("mnemonic", "seed_phrase", "seedphrase"): _PHRASE,
}


@cache
def _pattern(anchor: str) -> re.Pattern[str] | None:
    following = (pattern for anchors, pattern in _IDIOMS.items() if anchor in anchors)
    return next((compiled(pattern, re.MULTILINE) for pattern in following), None)


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    if pattern := _pattern(anchor):
        match = pattern.match(source.text, place + len(anchor))
    else:
        match = compiled(_PIPED).search(source.text, place - len(source.before(place)), place)
    if match is None:
        return
    if match.lastgroup == "phrase":
        if len(set(match["phrase"].split())) > 9:
            yield Secret(PASSWORD, "Recovery phrase", *match.span("phrase"), match["phrase"])
        return
    from p8git.checks.secrets.values import is_password, is_strong

    value = match["value"].rstrip(";,")
    if re.fullmatch(r"[\d:]+", value) or (is_sample(source.path) and not is_strong(value)):
        return  # a port or a user id; a made-up password
    if is_password(value):
        start = match.start("value")
        yield Secret(PASSWORD, "Password", start, start + len(value), value)
