"""Loading a law file. Validating takes longer than a whole hook, so valid files are cached."""

import json
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from p8git import __version__
from p8git.core import schemas
from p8git.core.errors import CannotJudge
from p8git.core.files import cache_folder, write_atomically
from p8git.core.git.snapshot import SYMLINK, Blob
from p8git.core.law.config import Sections
from p8git.core.problems import InvalidFile, Problem
from p8git.core.text import MAX_TEXT_BYTES, decode_document

_DECLARATIONS = ("schema.json", "rules.py", "settings.py")


def read_text(blob: Blob, path: str) -> str:
    """Return a law file's text, or raise InvalidFile."""
    data = blob.read(MAX_TEXT_BYTES)
    try:
        if blob.mode == SYMLINK:
            raise CannotJudge("a symbolic link, whose target could change unseen. Use a real file.")
        if data is None:
            raise CannotJudge("over the limit of 1 MB. Shorten it.")
        return decode_document(data, path)
    except CannotJudge as error:
        message = str(error).removeprefix(f"{path}: ")
        raise InvalidFile([Problem(path, 1, "yaml", message)]) from None


def load(text: str, path: str, schema_name: str, sections: Sections | None = None) -> Any:
    """Return YAML that has passed its schema, with defaults filled in, or raise InvalidFile."""

    def validated() -> Any:
        from p8git.core.law.validation import validate

        return validate(text, path, schema_name, sections)[0]

    return remembered(schema_name, text, validated, sections)


def remembered(kind: str, text: str, compute: Callable[[], Any], sections: Sections | None) -> Any:
    """The JSON value that `compute` makes of a law's `text`, from the cache if it is there."""
    key = f"{build_stamp(sections)} {kind}\n{text}"
    entry = os.path.join(cache_folder(), "law", f"{zlib.crc32(key.encode()):08x}.json")
    with suppress(OSError, ValueError, TypeError), open(entry, "rb") as file:
        cached_key, data = json.load(file)
        if cached_key == key:
            return data

    data = compute()
    with suppress(OSError):
        write_atomically(entry, json.dumps([key, data]).encode())
    return data


@cache
def build_stamp(sections: Sections | None) -> str:
    """Tells this installation from every other, and from itself before a declaration was edited.

    No archive or checkout can set a file's time of change, so a repository that holds the cache
    folder, as in some CI jobs, cannot bring an entry that counts.
    """
    files = [__file__, *(file.path for file in os.scandir(schemas.FOLDER) if file.is_file())]
    if sections:
        files += (path for name in _DECLARATIONS for path in sections.files(name).values())
    stamps = [(path, (stat := os.stat(path)).st_ctime_ns, stat.st_mtime_ns) for path in files]
    return f"{__version__}+{zlib.crc32(ascii(stamps).encode()):08x}"
