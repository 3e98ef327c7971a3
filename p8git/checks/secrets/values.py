"""Whether a value is a secret, once its surroundings have said that it may be."""

import re
import string
from functools import lru_cache

from p8git.checks.secrets.decoding import decoded
from p8git.checks.secrets.harmless import is_harmless
from p8git.checks.secrets.name_parts import pieces, word_set
from p8git.checks.secrets.names import Grade
from p8git.checks.secrets.placeholders import asks_to_be_replaced, is_placeholder
from p8git.checks.secrets.randomness import is_random, is_wordy
from p8git.core.regexes import compiled

# A value made of these is talking about a secret, or is the first thing that anyone would type.
_ABOUT_SECRETS = word_set(
    """password passwords passwd pass pwd pw passphrase secret secrets key keys token tokens api
    apikey auth credential credentials creds cert tls ssl login reset forgot confirm field input
    name"""
)
_STOCK = _ABOUT_SECRETS | word_set(
    """my the a an of is this very super top new old other strong secure long admin root user guest
    db database postgres mysql redis app hunter qwerty letmein welcome hello world open sesame
    p s w rd ssw cr t r et ss word mypassword mysecret mypass supersecret topsecret testpass
    mysecretpassword testpassword newpassword opensesame domain host"""
)
_TECHNICAL = compiled(
    r"(?i)(?:sha|md|utf|base|aes|rsa|oauth|pkcs|pbkdf|argon|u?int|float|ipv|http|tlsv?|wpa|ed|[hre]s"
    r"|iso|cp|latin|win|krb|ntlm|ecdsa|varchar|(?<![a-z])[vxh])[-_]?\d+|k8s|i18n|(?<![a-z\d])s3\b|2fa"
    r"|v\d(?:alpha|beta)\d"
)
_SYMBOL = compiled(r"[!@#$%^&*+?~=]")
_IDENTIFIER = compiled(
    r"[A-Z\d]+(?:_+[A-Z\d]+)+|[\w-]+(?:(?:[./:]|::|->)[A-Za-z_][\w-]*)+|[_-].*"
    r"|[a-z_]+=(?:[A-Za-z]+|\d{1,2})|[*&!@:$%]+[a-z_][\w.-]*"
)
_TOKEN = compiled(r"[\w+/=.~:|$%!@#^*-]+", re.ASCII)


@lru_cache(maxsize=4096)
def is_secret(value: str, grade: Grade) -> bool:
    if grade == "password":
        return is_password(value) or _is_noise(value)
    if _is_noise(value):
        return True
    if len(value) < (10 if grade == "token" else 20) or _is_ruled_out(value):
        return False
    if grade == "token":
        return _is_generated(value, 12) or (is_strong(value) and is_password(value))
    runs = compiled(r"[A-Za-z0-9+/]{12,}").findall(value)
    return (
        bool(_TOKEN.fullmatch(value))
        and _is_generated(value, 20)
        and (bool(runs) or _is_urlsafe(value))
    )


@lru_cache(maxsize=4096)
def is_password(value: str, *, certain: bool = False) -> bool:
    """`certain` means that nothing but a password can stand here, so a plain word counts too."""
    if len(value) < 6 or _is_ruled_out(value):
        return False
    if " " in value:
        return _is_passphrase(value.split(" "))
    if _is_generated(value, 10):
        return True
    inner = decoded(value) if len(value) % 4 == 0 else None
    if inner and inner.isascii():
        return is_password(inner.strip(), certain=True)
    if len(value) > 100 or (_IDENTIFIER.fullmatch(value) and not is_strong(value)):
        return False
    words = pieces(_TECHNICAL.sub("", value))
    letters = [word for word in words if not word.isdigit()]
    numbers = "".join(word for word in words if word.isdigit())
    if not letters:
        return value.isdigit() and len(value) >= 8 and len(set(value)) > 4
    if _STOCK.issuperset(letters):
        return is_strong(value) and len(letters) > 1 and len(value) > 11 and numbers not in "1234"
    return _is_chosen(value, letters, numbers) or (
        certain and len(value) > 7 and not _talks(letters)
    )


def is_strong(value: str) -> bool:
    """Whether `value` would pass a password policy: both cases, a digit and a symbol."""
    cased = value != value.lower() and value != value.upper()
    return len(value) >= 10 and cased and bool(_SYMBOL.search(value) and re.search(r"\d", value))


def _is_noise(value: str) -> bool:
    """Whether this was drawn from the whole keyboard, so that by chance it may look like code."""
    if not 40 <= len(value) <= 128 or value.count(" ") > 4 or re.search(r"[a-z]{6}|\\", value):
        return False
    symbols = set(value) & set(string.punctuation)
    varied = len(symbols) > 9 and len(set(value)) > 0.55 * len(value)
    return varied and is_strong(value) and is_random(value) and not re.search("a-z|0-9", value)


def _is_ruled_out(value: str) -> bool:
    return is_harmless(value) or is_placeholder(value)


def _is_generated(value: str, shortest: int) -> bool:
    if len(value) < shortest or " " in value or not is_random(value):
        return False
    if re.fullmatch(r"[A-Z\d]+(?:_[A-Z\d]{1,12})+|[a-z\d]{1,11}(?:[_./][a-z\d]{1,11})+", value):
        return False  # short pieces with separators are abbreviations
    rest, terms = _TECHNICAL.subn("-", value)
    if terms and len(rest) < len(value) - 6 and is_wordy(rest):
        return False  # the name of an algorithm
    inner = decoded(value)
    return not (inner and inner.isascii() and _is_made_up(inner.strip()))


def _is_made_up(text: str) -> bool:
    """Whether base64 hides only a placeholder or a document. Of `user:password`, the end."""
    return text.startswith(("{", "-----", "<")) or not is_password(
        text.rpartition(":")[2], certain=True
    )


def _is_urlsafe(value: str) -> bool:
    return value != value.lower() and value != value.upper() and "." not in value


def _talks(words: list[str]) -> bool:
    return any(word in _ABOUT_SECRETS or "pass" in word or "secret" in word for word in words)


def _is_chosen(value: str, letters: list[str], numbers: str) -> bool:
    """Whether this looks like a password that a person thought up, not a word or an identifier."""
    if not value.isascii() and not numbers:
        return False  # a translation
    if compiled(r"%[sdr(]|\w[(\[].*[)\]]$|[<>\\|]|&&|==.").search(value) and not is_strong(value):
        return False
    symbol = _SYMBOL.search(value.rstrip("=" if numbers else "?!*="))
    if symbol and len(value) >= 8:
        return bool(numbers) or not _talks(letters)
    if _talks(letters):
        return len(numbers) > 2 and numbers not in "123456" and value != value.lower()
    if numbers:
        return len(value) >= 8 and len("".join(letters)) > 2 and numbers not in ("123", "1234")
    return _is_passphrase(letters) and ("-" in value or value[0].isupper())


def _is_passphrase(words: list[str]) -> bool:
    """Unrelated words. A sentence would have short ones between them."""
    plain = all(word.isascii() and word.isalpha() and word.islower() for word in words)
    return plain and len(words) > 3 and min(map(len, words)) > 3 and not _talks(words)


def is_filled_in(value: str) -> bool:
    """Whether a place that can hold only a credential has one, however weak."""
    is_switch = value.lower() in ("true", "false", "yes", "no", "off", "ask", "prompt")
    if len(value) < 3 or is_switch or is_harmless(value) or asks_to_be_replaced(value):
        return False
    return not compiled(r"^\$?[\w.]*\(|^`|^[!|]\W*$").search(value)  # a call; a locked account
