"""Makes an editable install load from the copy in which a proof runs, not from the working tree.

p8 never imports this. It goes on the gate's PYTHONPATH, where any Python 3.7 or later runs it at
start-up, once the installs' `.pth` files have been read.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any


def _moved(path: str) -> str:
    root, real = os.environ["P8_PROVE_ROOT"], os.path.realpath(path)
    prefix = os.path.realpath(sys.prefix) + os.sep
    is_installed = prefix.startswith(root + os.sep) and real.startswith(prefix)
    if is_installed or not (real + os.sep).startswith(root + os.sep):
        return path
    return os.environ["P8_PROVE_COPY"] + real[len(root) :]


class _Redirected:
    """One of the finders by which an install maps names to files."""

    def __init__(self, finder: Any) -> None:
        self._finder = finder

    def __getattr__(self, name: str) -> Any:
        return getattr(self._finder, name)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec: ModuleSpec | None = self._finder.find_spec(name, path, target)
        if not (spec and spec.has_location and spec.origin) or _moved(spec.origin) == spec.origin:
            return spec
        origin = _moved(spec.origin)
        return spec_from_file_location(name, origin) if os.path.exists(origin) else None


def _redirect() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [_moved(entry) for entry in sys.path if entry != here]
    for index, finder in enumerate(sys.meta_path):
        if "editable" in str(getattr(finder, "__module__", "")):
            sys.meta_path[index] = _Redirected(finder)
    hidden = PathFinder.find_spec("sitecustomize")  # the installation's own
    if hidden and hidden.loader:
        hidden.loader.exec_module(module_from_spec(hidden))


if __name__ == "sitecustomize" and "P8_PROVE_ROOT" in os.environ:
    _redirect()
