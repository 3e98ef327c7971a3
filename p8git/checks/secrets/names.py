"""What a name says about the value bound to it."""

from functools import lru_cache
from typing import Literal

from p8git.checks.secrets.name_parts import pieces, word_set
from p8git.core.regexes import compiled

# How readily the value is believed: one that a person chose; one that is generated or strong;
# only one that is long and generated.
Grade = Literal["password", "token", "key"]

_PASSWORD = compiled(
    r"\w*(?:pass(?:word|wd|wort|phrase|code)|kennwort|wachtwoord|senha|contrase[nñ]?a?|pwd)s?"
    r"|(?:db|pg|key|store|require|root|admin|user|smtp|mail|ftp|ssh|bind|auth|sql|my\w+)?p(?:ass|w)"
    r"|passe|psk|pswd|masterauth"
)
_SECRET = compiled(r"\w*secrets?(?:key)?|pepper")
_TOKEN = compiled(
    r"\w*tokens?|\w*(?:api|access|auth|app|private|master|license|sign|enc)keys?|credentials?|creds?"
    r"|authorization|authentication|o?auth|bearer|pat|jwt|sk|hmac"
)
_FOREIGN = compiled("(?:(密码|密碼|口令|パスワード|비밀번호|ароль)|密钥|秘钥|令牌)[是为]?$")


# After the telling word, these leave the name meaning the same.
_NEUTRAL = word_set(
    """value val string str text plain plaintext raw b base hex encoded bytes data content literal v
    prod production staging stage live dev old new current primary secondary default backup fallback
    override const header param confirm confirmation wo"""
)
# After the telling word, these make it the name of something about the secret.
_ABOUT = word_set(
    """id ids kid sid uid uuid guid name names url uri urls path paths file filename dir env var
    variable type kind length len size count limit min max hash hashed digest sha md checksum
    fingerprint thumbprint label title hint prompt message msg error help description placeholder
    field column ref reference arn alias version prefix suffix pattern regex re format policy
    endpoint host server provider method mode algorithm alg ttl expiry expires expiration timeout at
    date time index address addr contract mint account user username email issuer audience scope
    scopes class selector chars charset characters alphabet encrypted enc cipher ciphertext etag
    commit rev revision sum identifier handle location source store vault manager ring pair code
    codes map salt iv nonce signature sig public pub example sample mask masked preview template
    tenant client domain csrf xsrf validation params exchange challenge"""
)
# Before the telling word, these make it something that anyone may see.
_OPEN = word_set(
    """public pub publishable hashed encrypted sealed masked redacted example sample dummy fake mock
    placeholder checksum digest fingerprint invalid wrong expired test expected bad srcrev
    anonymous"""
)
_OPEN_TOKENS = word_set(
    """csrf xsrf forgery authenticity captcha recaptcha verification verify page next prev previous
    continuation pagination cursor sync resume idempotency cancel cancellation design lock change
    pad eos bos unk sep cls stop start end request trace correlation dedup dedupe deduplication site
    anon delimiter boundary redir redirect tracking reporter synchronizer snapshot consistency
    fencing skip offset watermark"""
)
_OPEN_KEYS = _OPEN_TOKENS | word_set(
    """cache recv primary foreign partition sort row range hash object s bucket file blob storage
    lookup index map dict unique composite shard message record item entity entry node parent group
    project issue build artifact asset image translation i locale event job task flag feature metric
    query state short hot apt host known recipient search instrumentation react data etag
    content doc document tracking kms ssh websocket socket order cart product component
    style response accept contains remove by"""
)
# These also name a subject: `oauth_callback` is an address, where `token_github` is a token.
_SUBJECTS = word_set("auth oauth authentication authorization jwt hmac")
_BESIDE_A_SECRET = word_set(
    """callback redirect identity subject state realm verifier request response result event flow
    context policy rule role group page route link tag"""
)
# A name that opens with one of these holds a yes or a no.
_QUESTIONS = word_set("is has show hide should toggle")
_OTHER_PASSES = word_set("proxy fastcgi uwsgi scgi grpc first second render compiler low high")
_SECRET_KEYS = word_set(
    """api access secret private priv auth app application client consumer master admin root service
    sign signing encrypt encryption enc decrypt decryption crypto cipher aes hmac jwt session
    license licence subscription shared preshared webhook deploy account server write integration
    developer functions unseal recovery security"""
)


@lru_cache(maxsize=8192)
def grade(name: str) -> Grade | None:
    """Return None for a name that does not mean a secret."""
    if not name.isascii() and (foreign := _FOREIGN.search(name)):
        return "password" if foreign[1] else "token"
    words = [word for word in pieces(name.replace("ñ", "n")) if not word.isdigit()]
    if words and words[0] in _QUESTIONS:
        return None
    for at in reversed(range(len(words))):
        if _is_only_a_subject(name, words, at):
            continue
        if _is_telling(words[at]) and (found := _grade_word(words[at], words[:at])):
            return _qualified(found, words[:at], words[at + 1 :])
        if words[at] in ("key", "keys"):
            break
    return None


def _is_only_a_subject(name: str, words: list[str], at: int) -> bool:
    """Whether the word says what the name is about, and something else is the thing named."""
    if words[at] not in _SUBJECTS:
        return False
    # An HMAC is a signature, though an environment variable of that name may hold its key.
    is_signature = words[at] == "hmac" and not name.isupper()
    after = set(words[at + 1 :]) - _NEUTRAL
    # OAuth's own secrets all say so, and its other parameters are many.
    is_parameter = words[at] == "oauth" and not after <= {"access", "refresh"}
    return is_signature or is_parameter or not _BESIDE_A_SECRET.isdisjoint(after)


@lru_cache(maxsize=8192)
def _is_telling(word: str) -> bool:
    """Whether the word can mean a secret in some name. Most cannot."""
    matches = (pattern.fullmatch(word) for pattern in (_PASSWORD, _SECRET, _TOKEN))
    return word in ("word", "phrase", "salt", "key", "keys") or any(matches)


def _grade_word(word: str, before: list[str]) -> Grade | None:
    last = before[-1] if before else ""
    if _PASSWORD.fullmatch(word) or (word in ("word", "phrase") and last == "pass"):
        is_other = word == "oldpwd" or (last in _OTHER_PASSES and word == "pass")
        return None if is_other else "password"
    if _SECRET.fullmatch(word):
        return "password"
    if _TOKEN.fullmatch(word):
        kind = word.removesuffix("token") or last
        return None if kind in _OPEN_TOKENS or kind.startswith("csrf") else "token"
    if word == "salt":
        return "key" if last in ("auth", "nonce", "in", "secret", "token") else None
    if word not in ("key", "keys"):
        return None
    if last in ("gpg", "pgp"):
        return None  # a fingerprint
    if last == "secret" or last in ("shared", "preshared"):
        return "password"
    if last in _SECRET_KEYS and _OPEN_KEYS.isdisjoint({"search", "gpg", "site"} & set(before)):
        return "token"
    return None if last in _OPEN_KEYS and _SECRET_KEYS.isdisjoint(before) else "key"


def _qualified(found: Grade, before: list[str], after: list[str]) -> Grade | None:
    # NEXT_PUBLIC_ and its like say where a value goes, not that it is safe there.
    if not _OPEN.isdisjoint(before[-2:]) and (found != "password" or before[-1] in _OPEN):
        return None
    if not _ABOUT.isdisjoint(after):
        return None
    if _NEUTRAL.issuperset(after):
        return found
    return "token" if found == "password" else "key"


def describes(name: str) -> bool:
    """Whether this names an id, a digest or some other thing that is only about a secret."""
    words = [word for word in pieces(name) if not word.isdigit()]
    if not words:
        return False
    open_key = words[-1] in ("key", "token") and grade(name) is None
    return (
        open_key or words[-1] in _ABOUT or words[-1] == "integrity" or not _OPEN.isdisjoint(words)
    )


def is_resource_name(name: str, value: str) -> bool:
    """Whether this reads as `tlsSecret: web-2026`, which says where a secret is kept."""
    words = pieces(name)
    unqualified = words[-1:] in (["secret"], ["secrets"]) and _SECRET_KEYS.isdisjoint(words[:-1])
    return unqualified and bool(compiled(r"[a-z\d]+(?:[.-][a-z\d]+)+").fullmatch(value))
