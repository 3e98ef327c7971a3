"""Settings files as values with line numbers: YAML, TOML, JSON with comments, and INI."""

from functools import lru_cache

from p8git.core import kinds
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import Document

FORMATS = ("yaml", "toml", "json", "ini")
_UNMARKED = {".nycrc": "json", ".c8rc": "json", ".eslintrc": "json", ".taprc": "yaml"}
_UNMARKED |= {".pylintrc": "ini"}


def format_of(path: str) -> str | None:
    """One of FORMATS, or None for a file that is code or plain text."""
    language = _UNMARKED.get(path.rpartition("/")[2]) or kinds.language(path)
    return language if language in FORMATS else None


@lru_cache(maxsize=64)
def read(path: str, text: str) -> Document:
    """Raise InvalidFile if it does not parse. The result is shared, so leave it unchanged."""
    # Each parser is slow to load, and most commits need neither.
    if (form := format_of(path)) == "yaml":
        from p8git.core.settings import yamlfile

        return yamlfile.parse(text, path, several=True)
    from p8git.core.settings import formats

    return formats.parse(text, path, form or "json")


def fault_in(path: str, text: str) -> str | None:
    """Why a settings file cannot be read, for the list of what was skipped."""
    try:
        if format_of(path):
            read(path, text)
    except InvalidFile as error:
        return reason(error)
    return None


def reason(error: InvalidFile) -> str:
    return f"line {error.problems[0].line}: {error.problems[0].message.removesuffix('.')}"
