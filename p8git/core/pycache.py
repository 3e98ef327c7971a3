"""What Python would work out afresh at every start, kept beside p8's bytecode.

Only someone who could replace p8's code can write there, so nothing in it needs more trust than a
`.pyc` file does. Where the folder is read-only, p8 is slower and no different.
"""

import atexit
import marshal
import mmap
import os
import sys
import zlib
from typing import Any

from p8git.core.files import write_atomically

FOLDER = os.path.join(os.path.dirname(__file__), "__pycache__")
_MOST_ENTRIES = 2000  # only a checkout that is being edited gathers so many
_PYTHON = sys.version, sys.flags.optimize


class Store:
    """A file of values that `marshal` can hold, saved at exit.

    The file is an index and then the values, so that a value is read only when it is asked for.
    """

    def __init__(self, name: str) -> None:
        self.path = os.path.join(FOLDER, f"{name}.{sys.implementation.cache_tag}.store")
        self._added: dict[str, bytes] = {}
        # For each key: how far from the file's end its value starts, its size, and its checksum.
        self._index: dict[str, tuple[int, int, int]] = {}
        self._file: mmap.mmap | bytes = b""
        try:
            with open(self.path, "rb", buffering=0) as file:
                self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            python, index = marshal.loads(self._file)
            self._index = index if python == _PYTHON else {}
        except (OSError, EOFError, ValueError, TypeError):
            pass
        atexit.register(self.save)

    def get(self, key: str) -> Any:
        """None if the value is missing or damaged."""
        packed = self._packed(key)
        return marshal.loads(packed) if packed else None

    def put(self, key: str, value: Any) -> None:
        self._added[key] = marshal.dumps(value)

    def save(self) -> None:
        if not self._added or not os.access(FOLDER, os.W_OK):
            return
        kept = self._index if len(self._index) < _MOST_ENTRIES else {}
        values = {key: self._packed(key) for key in kept} | self._added
        index, left = {}, sum(map(len, values.values()))
        for key, packed in values.items():
            index[key] = left, len(packed), zlib.adler32(packed)
            left -= len(packed)
        self._file, self._index, self._added = b"", {}, {}  # Windows replaces no mapped file
        try:
            write_atomically(
                self.path, b"".join([marshal.dumps((_PYTHON, index)), *values.values()])
            )
        except OSError:
            return

    def _packed(self, key: str) -> bytes:
        from_end, size, checksum = self._index.get(key, (0, 0, 0))
        start = len(self._file) - from_end
        packed = self._file[start : start + size]
        return packed if zlib.adler32(packed) == checksum else b""
