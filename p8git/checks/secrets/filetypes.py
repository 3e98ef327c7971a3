"""What a path says about the text in it."""

import re
from functools import lru_cache
from typing import Literal

from p8git.checks.secrets.name_parts import word_set

BASELINE_PATH = ".p8/baseline.yaml"
FOREIGN_PATH = ".secrets.baseline"  # detect-secrets' own

# In code, a bare word is an expression. In settings it is a value. Prose has both.
Syntax = Literal["code", "settings", "prose"]

_CODE = word_set(
    """py pyi pyx js mjs cjs jsx ts mts cts tsx vue svelte go rs java kt kts scala groovy gradle c h
    cc cpp cxx hpp m mm cs fs vb swift dart rb php pl pm lua r jl ex exs erl hs ml clj zig nim sol
    tf hcl bicep nix ipynb map css scss proto graphql"""
)
_PROSE = word_set("md mdx markdown rst txt adoc org tex html htm po pot")
_SAMPLES = word_set(
    """test tests testing testdata spec specs fixture fixtures mock mocks example examples sample
    samples template locale locales i18n"""
)
_BARE_NAMES = ("pgpass", "secret", "token", "key", "pass", "pwd", "credential")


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
    return not _SAMPLES.isdisjoint(re.split(r"[^a-z0-9]", path.lower()))


def lists_digests(path: str) -> bool:
    """Whether this is a lock file, which has a digest beside each name, whatever the name."""
    return path.endswith((".lock", ".sum", "-lock.json", "-lock.yaml", ".lock.json"))


@lru_cache(maxsize=256)
def holds_bare_secrets(path: str) -> bool:
    """Whether the file's own name may be all that says what its content is."""
    name = path.rpartition("/")[2].lower()
    return any(word in name for word in _BARE_NAMES) and _extension(name) not in _CODE


def is_table(path: str) -> bool:
    return _extension(path) in ("csv", "tsv")


@lru_cache(maxsize=4096)
def traits(path: str) -> object:
    """Equal for two paths at which the same text gives the same findings."""
    if holds_bare_secrets(path):
        return path
    return syntax(path), is_sample(path), lists_digests(path), is_table(path)
