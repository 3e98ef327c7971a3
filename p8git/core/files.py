"""Files that p8 ships and files that it writes."""

import os


def bundled(name: str) -> str:
    """Return the path of a top-level folder that the wheel carries, such as "skills"."""
    package = os.path.dirname(os.path.dirname(__file__))
    in_wheel = os.path.join(package, "bundled", name)
    return in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(package), name)


def cache_folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser("~/.cache"), "p8git")


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file so that a reader, or a kill, sees all of the old or all of the new."""
    path = os.path.realpath(path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            file.write(data)
        if os.path.exists(path):
            os.chmod(temporary, os.stat(path).st_mode)
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.unlink(temporary)
