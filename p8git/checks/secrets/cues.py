"""The texts that wake each detector. A detector is not even imported until one of them is seen."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from p8git.checks.secrets.families import FAMILIES


class Cue(NamedTuple):
    detector: str  # a module of this package, with `find(source, anchor, place)`
    anchor: str
    follow: str = ""  # a pattern that must match just after the anchor
    any_case: bool = False
    near: str = ""  # a pattern that must start within REACH characters of the anchor's end


Hits = Iterator[tuple[Cue, list[int]]]  # each with the places where its anchor starts

REACH = 120
# Every generated or strong value has a stretch like one of these, and little source code does.
_ODD_STRETCH = (
    r"[0-9][A-Za-z][A-Za-z0-9]{0,4}[0-9]|[A-Za-z][0-9]{3}|[0-9][A-Za-z]{1,3}[A-Z]|[0-9]{2}[A-Za-z]"
    r"|[a-z][A-Z][a-z]?[A-Z][a-z]?[A-Z][a-z]|[A-Za-z0-9][!@#%^*][A-Za-z0-9]|[0-9][!@#%^*]"
    r"|[a-z][A-Z]{2}[a-z]{1,2}[A-Z]"
)
# Patterns with no fixed text, each with the length of its match.
SHAPES = {
    # Without a digit or many capitals, it is a long identifier.
    Cue("shapes", "", r"..(?:[A-Za-z]{0,15}+[0-9]|(?:[a-z]{0,4}+[A-Z]){5})"): (
        r"[A-Za-z0-9][_.~-][A-Za-z0-9]{16}",
        18,
    ),
    # These two anchors are too common to stop at without what follows them.
    Cue("tokens", "s.", r"(?<![^\\][\w.$-]..)\w{24}(?![\w(.])"): (r"s\.[A-Za-z0-9]{24}", 26),
    Cue("tokens", "!", r"(?<=[A-Za-z0-9]{15}.)"): (r"![A-Za-z0-9_.]{30}", 31),
    Cue("jwts", ""): (r"\.[A-Za-z0-9_-]{6}\.[A-Za-z0-9_-]{27}", 35),
    # Base64 of ASCII leaves bits clear in three characters of every four.
    Cue("encoded", ""): (
        r"[^A-Za-z0-9+/](?:[CDI-Za-f][A-HQ-Xg-nw-z0-3]"
        r"[ABEFIJMNQRUVYZcdghklopstwx014589][A-Za-z0-9+/]){5}",
        21,
    ),
}
_NAME_STEMS = (
    "secret pass pw masterauth cred bearer psk jwt _pat _sk pepper _salt hmac "
    "senha contrase kennwort wachtwoord 密码 密碼 口令 密钥 秘钥 令牌 パスワード 비밀번호 ароль"
)
# The end of the name, then something that can bind a value to it.
_NAME_ENDS = (
    r"(?!ed\b|ing\b|es\b|ors?\b|ize|it)"
    r"""[\w.-]{0,48}+(?![\w.-])[\\"'`\])}*]{0,4}+"""
    r"""(?:[ \t]*+[^\s;.)]|["']\)|\.(?:unwrap_or|orElse|getOrElse)"""
    r"|:?\r?\n\s*+(?:(?:\w{1,9}:)?[vV]al|<|- |scope:))"
)
_COMMANDS = (
    "mysql mariadb mongo sshpass redis-cli sqlcmd sqlplus ldap htpasswd rabbitmqctl twine nuget"
)
_CALLS = "login( auth( auth= credential( credentials( getconnection( authentication( connect("


def find_all(anchor: str, text: str, offset: int = 0) -> list[int]:
    places = []
    place = text.find(anchor)
    while place >= 0:
        places.append(offset + place)
        place = text.find(anchor, place + 1)
    return places


def _token_cues() -> Iterator[Cue]:
    leads = {a: family.before for family in FAMILIES for a in family.anchors.split()}
    for cue in SHAPES:
        leads.pop(cue.anchor, None)
    for anchor, lead in leads.items():
        if lead:
            follow = rf"(?<=[\w~.+/-]{{3}}.{{{len(anchor)}}})"
        elif anchor[0].isalnum():
            # Deep in a word, it opens nothing. An escape such as \u0022 is shorter.
            follow = rf"(?<![A-Za-z0-9]{{6}}.{{{len(anchor)}}})(?<![\w-]{{60}})\S{{12}}"
        else:
            follow = ""
        yield Cue("tokens", anchor, follow)


def _name_cues() -> Iterator[Cue]:
    for stem in _NAME_STEMS.split():
        yield Cue("bindings", stem, _NAME_ENDS, any_case=True)
    for stem in ("key", "token", "auth"):  # too common in code to look at each one
        yield Cue("bindings", stem, _NAME_ENDS, any_case=True, near=_ODD_STRETCH)
    for heading in ("keys", "tokens", "secrets", "credentials", "passwords"):
        yield Cue("groups", heading, r"""["']?(?:\]| ?[:=] ?[{\[]?) *\n""", any_case=True)


def _other_cues() -> Iterator[Cue]:
    for anchor in ("PRIVATE KEY", "Private-Lines:", "<D>", "IBADANBgkqhkiG9w0BAQEFAAS"):
        yield Cue("private_keys", anchor)
    for anchor in ("IBAAKCA", "IBAAKBg", "MC4CAQAwBQYDK2V", "MHcCAQEEI", "MIGHAgEAMBMG"):
        yield Cue("private_keys", anchor, r"(?<![\w+/]{40})")
    yield Cue("private_keys", "kty", r"""\\?["']?\s*:""")
    for key, value in product(("kind: ", 'kind": ', 'kind":'), ("Secret", '"Secret', "'Secret")):
        yield Cue("manifests", key + value, r"(?![\w-])")
    yield Cue("jwts", "eyJ", r"(?<![\w-]{9})[\w-]{10}")
    for anchor in ("://", ":\\/\\/"):
        yield Cue("urls", anchor, r"(?:[^\s/:]{0,100}+:[^\s@]{1,200}+|[\w-]{32,200}+)@")
    for anchor in ("@tcp(", "@unix(", "jdbc:oracle:"):
        yield Cue("urls", anchor)
    for anchor in (*_COMMANDS.split(), " -u ", " --user", " login ", "identified ", "securestring"):
        yield Cue("idioms", anchor, r"[\w.]{0,12}+ |\S{1,99}:|[-(]", any_case=True)
    for anchor in _CALLS.split():
        yield Cue("idioms", anchor, r"""\s*+\(?+[^\n()"']{0,200}+["']""", any_case=True)
    for anchor in ("wifi.begin(", "jwt.encode(", "jwt.sign(", "fernet(", "hmac.new("):
        yield Cue("idioms", anchor, any_case=True)
    for anchor in ("createhmac(", "jwt.verify(", "jwt.decode(", "secretkeyspec(", "cookie: "):
        yield Cue("idioms", anchor, any_case=True)
    for anchor in ("chpasswd", "-stdin", "mnemonic", "seed_phrase", "seedphrase"):
        yield Cue("idioms", anchor, r"\w{0,20}+(?!\w)", any_case=True)


CUES = (*_token_cues(), *_name_cues(), *_other_cues())
