"""Loading p8's modules from one file, where Python would find and open seventy for a hook."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType

from p8git.core.pycache import Store


def install() -> None:
    """From here on, load p8's modules through the bundle, which gains those that it lacks."""
    sys.meta_path.insert(0, _Finder(Store("modules")))


class _Finder:
    def __init__(self, store: Store) -> None:
        self._store = store

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("p8git.")):
            return None
        stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        for file, folders in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            try:
                source = os.stat(file)
            except OSError:
                continue
            spec = ModuleSpec(name, _Loader(name, file, source, self._store), origin=file)
            spec.has_location, spec.cached = True, self._store.path
            spec.submodule_search_locations = folders
            return spec
        return None


class _Loader(SourceFileLoader):
    """Takes the bundle's code while the source is unchanged, and otherwise does as Python does."""

    def __init__(self, name: str, path: str, source: os.stat_result, store: Store) -> None:
        super().__init__(name, path)
        self._version = path, source.st_mtime_ns, source.st_ctime_ns, source.st_size
        self._store = store

    def get_code(self, fullname: str) -> CodeType | None:
        code: CodeType | None
        version, code = self._store.get(fullname) or (None, None)
        if version != self._version:
            code = super().get_code(fullname)
            self._store.put(fullname, (self._version, code))
        return code
