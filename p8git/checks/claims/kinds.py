"""Which words of a text are files' names, and what a name says of its file."""

from p8git.core.kinds import is_source
from p8git.core.regexes import compiled

# Fewer than `identify` knows, since `self.log` and `config.env` are no files.
_WRITTEN = """
    py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte astro go rs c h cc cpp cxx hpp hh java kt
    kts scala groovy swift mm cs fs rb php pl pm lua dart ex exs erl hs ml clj zig nim jl sh bash
    zsh fish ps1 bat sql tf proto tcl sol css scss less md mdx rst adoc txt
"""
_OTHER = """
    json jsonc json5 jsonl yaml yml toml ini cfg conf xml html htm svg png jpg jpeg gif ico pdf csv
    tsv lock mod sum gradle properties cmake mk am ac m4 nix ipynb graphql prisma snap mdc j2 tmpl
    csproj plist example
"""
_DATA_ENDINGS = frozenset(_OTHER.split())
_ENDINGS = _DATA_ENDINGS.union(_WRITTEN.split())
_BARE_NAMES = """
    Makefile Dockerfile Jenkinsfile Gemfile Rakefile Procfile Justfile Pipfile CODEOWNERS README
    CHANGELOG CONTRIBUTING LICENSE .gitignore .gitattributes .dockerignore .editorconfig .npmrc
"""
_NAMES = frozenset(_BARE_NAMES.split())


def looks_like_file(text: str) -> bool:
    """Whether text is one file's name or path. Globs and bare endings are not."""
    folder, _, name = text.rpartition("/")
    if folder in _NAMES or folder.rpartition(".")[1:] == (".", name.rpartition(".")[2]):
        return False  # "a.py/b.py" is two files
    stem, _, ending = name.rpartition(".")
    known = name in _NAMES or (bool(stem) and ending in _ENDINGS)
    return known and compiled(r"[\w.@~/+\[\]-]+").fullmatch(text) is not None


def is_data(path: str) -> bool:
    return path.rpartition(".")[2] in _DATA_ENDINGS


def is_changelog(path: str) -> bool:
    return not is_source(path) and bool(compiled("(?i)change|news|history|release").search(path))


def bare_name(path: str) -> str:
    """A file's name without its folder and its ending."""
    return path.rpartition("/")[2].rsplit(".", 1)[0]
