"""Values that stand where a secret would, and are none."""

import re

_REFERENCE = r"""
    \$\{ | \{\{ | <% | \#\{\w | \{% | %[({]\w+[)}] | \$\([\w ./-]{3} | \$env: | \{\$\w
  | ^\$[A-Za-z_][\w.]*$ | \$[A-Z_]{4,}\b | ^(%|@@?|__|\#\#?|!|~~)[\w.-]+\1$
  | \{[a-z_.]{3,}\} | \{\d?\} | \{_?[A-Z][A-Z_]{3,}\}
  | ^<.*>$ | ^\[.*\]$ | ^\{.*\}$ | <[A-Za-z_-]{3,}> | ^@[A-Z]\w+[.(]
"""
_LOCATION = r"""
    ^[\w+.-]{2,20}:\\?/\\?/ | ^(?:\.{1,2}|~)[/\\] | ^[A-Za-z]:\\ | ^\#/
  | ^(?i:arn|urn|env|file|ssm|vault|secrets?|ref|kms|keyring|classpath)[:/]
  | ^(?:data|aws|gcp|alias|unix|npm)[:/]
  | ^/?(?:[a-z_.][a-z\d_.-]*/){2} | ^/[a-z]{3,}/ | ^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}$
  | \.(?:pem|key|crt|pub|json|ya?ml|txt|p12|p8|pfx|jks|gpg|age|enc|[jt]s|html|png|svg)$
  | \.(?:com|net|org|io|local|internal)$
"""
_MASKED = r"\*{3} | \.{3} | … | ⟦ | • | [xX]{6} | \#{4} | 0{12} | _{5} | [_-][xX]{4}\b"
_ENCRYPTED_OR_HASHED = r"""
    ^ENC[\[(] | ^\{[A-Za-z][\w-]{1,15}\} | ^\$ANSIBLE | ^(?i:enc|encrypted|sealed|crypt|aes\w*):
  | ^AQ[IE]CAH | ^Ag[A-D][\w+/]{120} | ^gAAAAA | ^U2FsdGVkX1 | ^Ci[QU]A[\w+/]{60}
  | ^v1:[\w+/=]{12,}: | ^\$[a-z\d-]{1,16}\$.{20}
  | ^(?i:sha-?\d+|md5|h1|blake\w+|scrypt|bcrypt|argon2|pbkdf2|scram)[\w-]*?[-:$=]
  | ^md5[0-9a-f]{32}$ | ^\*[0-9A-F]{40}$ | ^[A-Z]{2,6}-\d+$
"""
_PUBLIC = r"""
    ^(?:pk|pub|public|publishable)[_.-] | ^(?:phc_|sb_publishable_|ssh-|ecdsa-|age1|rzp_|pubkey-)
  | ^AAAA[BCE][23] | ^MII[\w+/]{40} | ^MFkwEw | ^MIGfMA | ^MCowBQ | ^0x[0-9a-fA-F]{40}$
  | ^(?:AC|pub)[0-9a-f]{32}$ | ^-----
"""
_PATTERN_OR_MEASURE = r"""
    a-z | A-Z | 0-9\] | \\[dwsbpS][*+{] | \(\?[:=!<iP] | ^\^.*\$$ | \.[*+][?)$]
  | ^\#[0-9a-fA-F]{3,8}$
  | ^[v^~<>=]*\d+(?:\.[\dx*]+)+(?:[-+.]?[a-z]+[\d.]*)?$ | ^\d{4}-\d\d-\d\d | ^\d+[A-Za-z]{1,7}$
  | ^(?i:ctrl|cmd|alt|shift|meta|mod)[+-] | \\[ux][0-9a-fA-F]{2}.*\\[ux] | &\#?\w{2,6};
"""
_NO_SECRET = re.compile(
    "|".join((_REFERENCE, _LOCATION, _MASKED, _ENCRYPTED_OR_HASHED, _PUBLIC, _PATTERN_OR_MEASURE)),
    re.VERBOSE,
)


def is_harmless(value: str) -> bool:
    """Whether this is a reference, location, mask, cipher text, digest, public value or pattern."""
    return bool(_NO_SECRET.search(value[:400]))
