"""Values that stand where a secret would, and are none."""

import re

from p8git.core.regexes import compiled

_REFERENCE = r"""
    (?:\$[A-Za-z_][\w.]*+[:/@-]?)+$ | (%|@@?|__|\#\#?|!|~~|\*\*)[\w.-]+\1$ | <.*>$ | \[.*\]$
  | \{.*\}$ | @[A-Z]\w+[.(] | %\w+\[ | %[-\d.*]*s(?![A-Za-z]) | \$[A-Za-z_]+\$$
  | \{[a-z]{3}\w*\??\.[a-z]{2}
"""
_PACKAGE = r"""
    (?:github|gitlab|bitbucket|workspace|link|patch|portal|catalog|jsr): | @[\w.-]+/[\w.-]+(?:@|$)
  | [\w./-]+@(?:[~^v]?\d+\.\d|npm:) | [\w.-]+/[\w.-]+\#[0-9a-f]{7,40}$ | v\d+\.\d+\.\d+[-+/]
"""
_LOCATION = r"""
    [\w+.-]{2,20}:\\?/\\?/ | (?:\.{1,2}|~)[/\\] | [A-Za-z]:\\ | \#/
  | https?%3[Aa]%2[Ff] | /?aHR0c(?:Dov|HM6) | [a-z]+@localhost$
  | (?i:arn|urn|env|file|ssm|vault|secrets?|ref|kms|keyring|classpath)[:/]
  | (?:data|aws|gcp|alias|unix|npm)[:/] | (?:\w+[_-])?u?id:
  | /?(?:[a-z_.][a-z\d_.-]*/){2} | /[a-z]{3,}/ | /(?:(?:[A-Z][a-z]{2,})+/){2}
  | [\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}$
  | .*\.(?:pem|key|crt|pub|json|ya?ml|txt|p12|p8|pfx|jks|gpg|age|enc|[jt]s|html|png|svg
      |com|net|org|io|local|internal)$
"""
_ENCRYPTED_OR_HASHED = r"""
    ENC[\[(] | EJ\[\d: | \d\.[\w+/]{22}==\| | A[QY][A-D][\w+/]{340} | AQAAANCMnd8 | 01000000d08c9ddf
  | YWdlLWVuY3J5cHRpb24 | hQ[EI]MA | wc[BF]MA | b3BkYXRhMD | XCP\. | QTEyOEdDTQ\.
  | \{[A-Za-z][\w-]{1,15}\} | \$ANSIBLE | (?i:enc|encrypted|sealed|crypt|aes\w*):
  | AQ[IE]CAH | Ag[A-D][\w+/]{120} | gAAAAA | U2FsdGVkX1 | Ci[QU]A[\w+/]{60} | AQIAA\w{3}AAAApAAA
  | v1:[\w+/=]{12,}: | (?:[\w.-]+:)?\$[a-z\d-]{1,16}\$.{20}
  | (?:[\w.-]+:)?[$\\]\$[a-z\d-]{1,16}[$\\]\$.{20}  # escaped, for Compose, make or a shell
  | (?i:sha-?\d+|md5|h1|blake\w+|scrypt|bcrypt|argon2|pbkdf2|scram)[\w-]*?[-:$=]
  | md5[0-9a-f]{32}$ | \*[0-9A-F]{40}$ | [A-Z]{2,6}-\d+$
"""
_PUBLIC = r"""
    (?:pk|pub|public|publishable)[_.-] | phc_ | sb_publishable_ | ssh- | ecdsa- | age1 | rzp_
  | pubkey- | AAAA[BCE][23] | MII[\w+/]{40} | MFkwEw | MIGfMA | MCowBQ | 0x[0-9a-fA-F]{40}$
  | (?:AC|pub)[0-9a-f]{32}$ | ----- | (?:appl|goog|amzn)_ | eyJhbGciOiJub25l
  | B[A-P][\w+/-]{85}=?$ | AEdPqrEAAAAI | (?:pi|seti)_[A-Za-z0-9]+_secret_
  | (?i:fk|idx|ix|uniq|uk|uq|pk)_[0-9A-Fa-f]+$
"""
_PATTERN_OR_MEASURE = r"""
    \^.*\$$ | \#[0-9a-fA-F]{3,8}$ | (?i:ctrl|cmd|alt|shift|meta|mod)[+-]
  | (?i:aes|rsa|hmac|x?chacha)[\w-]*(?i:gcm|cbc|ctr|oaep|pss|poly1305)$
  | [v^~<>=]*\d+(?:\.[\dx*]+)+(?:[-+.]?[a-z]+[\d.]*)?$ | \d{4}-\d\d-\d\d | \d+[A-Za-z]{1,7}$
  | [a-z]{3,}[=:]\\?" | (?:[!+-]?\w{2,12}:)+![A-Za-z\d]{2,12}(?::|$)
"""
_AT_THE_START = compiled(
    "|".join((_REFERENCE, _PACKAGE, _LOCATION, _ENCRYPTED_OR_HASHED, _PUBLIC, _PATTERN_OR_MEASURE)),
    re.VERBOSE,
)
# Each of these opens with one fixed character, which lets a search skip all the others.
_INTERPOLATION = r"""
    \$\{ | \{\{ | <% | \#\{\w | \{% | %[({]\w+[)}] | \$\([\w ./-]{3} | \$env: | \{\$\w
  | \$(?<![A-Za-z0-9]\$)[A-Z_]{4,}\b | \$[A-Z]+_[A-Z]
  | \{[a-z_.]{3,}\} | \{\d?\} | \{_?[A-Z][A-Z_]{3,}\} | <[A-Za-z_-]{3,}>
"""
_MASK = r"""
    \*\*\* | \.\.\. | … | ⟦ | • | x[xX]{5} | X[xX]{5} | \#\#\#\# | 00{11} | _____
  | _[xX]{4}\b | -[xX]{4}\b
"""
_PATTERN_OR_ESCAPE = r"""
    a-z | A-Z | 0-9\] | \\[dwsbpS][*+{] | \(\?[:=!<iP] | \.[*+][?)$]
  | \\[ux][0-9a-fA-F]{2}.*\\[ux] | &\#?\w{2,6};
"""
_NO_TEXT = r"[\x00-\x08\x0e-\x1f] | \ufffd.*\ufffd.*\ufffd"  # in an image that opens with text
_ANYWHERE = compiled("|".join((_INTERPOLATION, _MASK, _PATTERN_OR_ESCAPE, _NO_TEXT)), re.VERBOSE)


def is_harmless(value: str) -> bool:
    """Whether this is a reference, location, mask, cipher text, digest, public value or pattern."""
    return bool(_AT_THE_START.match(value[:400]) or _ANYWHERE.search(value[:400]))
