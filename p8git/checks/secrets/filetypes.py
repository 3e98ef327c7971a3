"""What a path says about the text in it."""

import re
from functools import lru_cache
from typing import Literal

from p8git.checks.secrets.name_parts import word_set
from p8git.core.kinds import is_among_docs, is_lock, is_test

BASELINE_PATH = ".p8/baseline.yaml"
FOREIGN_PATH = ".secrets.baseline"  # detect-secrets' own

# In code, a bare word is an expression. In settings it is a value. Prose has both.
Syntax = Literal["code", "settings", "prose"]

_CODE = word_set(
    """py pyi pyx js mjs cjs jsx ts mts cts tsx vue svelte go rs java kt kts scala groovy gradle c h
    cc cpp cxx hpp m mm cs fs vb swift dart rb php pl pm lua r jl ex exs erl hs ml clj zig nim sol
    tf hcl bicep nix ipynb map css scss proto graphql gql hrl cljs cljc elm fsx mli pas vala d cr
    sc t el lisp scm rkt f90 sv vhd asm cu hh inl ipp rake gemspec"""
)
_PROSE = word_set("md mdx markdown rst txt adoc org tex html htm po pot")
_SAMPLES = word_set(
    """test tests testing testdata spec specs fixture fixtures mock mocks example examples sample
    samples template locale locales i18n"""
)
_BARE_NAMES = ("secret", "token", "key", "pass", "pwd", "credential")
# Tools' standard names for the files in which they keep passwords, without any dot in front.
_STORES = word_set(
    """netrc authinfo git-credentials credentials smbcredentials pgpass pgpass.conf pg_service.conf
    my.cnf mylogin.cnf odbc.ini npmrc pypirc s3cfg rclone.conf msmtprc esmtprc fetchmailrc
    ftpconfig ftppass ftp-sync.json ftp-simple.json remote-sync.json deployment-config.json
    sftp.json sftp-settings.json filezilla.xml sitemanager.xml recentservers.xml winscp.ini
    webservers.xml sshconfigs.xml robomongo.json robo3t.json datasources.local.xml wp-config.php"""
)
_HASH_STORES = ("shadow", "shadow-", "htpasswd", "htdigest", "passwd", "htpasswd.users")


def _extension(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[2].lower()


@lru_cache(maxsize=256)
def syntax(path: str) -> Syntax:
    if _extension(path) in _CODE:
        return "code"
    return "prose" if not path or _extension(path) in _PROSE else "settings"


@lru_cache(maxsize=256)
def is_sample(path: str) -> bool:
    """Whether this is a test, a template or a translation, where made-up passwords are usual."""
    return is_test(path) or not _SAMPLES.isdisjoint(re.split(r"[^a-z0-9]", path.lower()))


def is_illustration(path: str) -> bool:
    """Whether this is a sample or a page, which may show a token that no longer opens anything."""
    return is_sample(path) or _extension(path) in _PROSE or is_among_docs(path)


def is_standard(path: str) -> bool:
    """Whether this is a copy of an RFC, whose examples the whole world has read."""
    name = path.rpartition("/")[2]
    return name.startswith("rfc") and name.removesuffix(".txt")[3:].isdigit()


def store_kind(path: str) -> Literal["passwords", "hashes", "dump"] | None:
    """What a file holds, if its name says that its job is to hold credentials."""
    name = path.rpartition("/")[2].lower().lstrip("._")
    is_client = name.startswith("sftp-config") or "data-sources." in name
    if name in _STORES or (is_client and name.endswith((".json", ".xml"))):
        return "passwords"
    if name.endswith(_HASH_STORES):
        return "hashes"
    return "dump" if name.endswith((".sql", ".dump")) else None


@lru_cache(maxsize=256)
def holds_bare_secrets(path: str) -> bool:
    """Whether the file's own name may be all that says what its content is."""
    name = path.rpartition("/")[2].lower()
    is_telling = any(word in name for word in _BARE_NAMES) and _extension(name) not in _CODE
    return is_telling or store_kind(path) is not None


def is_table(path: str) -> bool:
    return _extension(path) in ("csv", "tsv")


@lru_cache(maxsize=4096)
def traits(path: str) -> object:
    """Equal for two paths at which the same text gives the same findings."""
    if holds_bare_secrets(path):
        return path
    kinds = is_sample, is_illustration, is_standard, is_lock, is_table
    return syntax(path), *(fits(path) for fits in kinds)
