"""p8's marked section inside a file that belongs to the user. The rest keeps its exact bytes."""

import re
from pathlib import Path
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically


class Markers(NamedTuple):
    begin: str
    end: str

    def find(self, data: bytes) -> re.Match[bytes] | None:
        begin, end = (re.escape(marker.encode()) for marker in self)
        return re.search(begin + rb".*?" + end + rb"(\r?\n)?", data, re.DOTALL)


MARKDOWN = Markers("<!-- p8:begin -->", "<!-- p8:end -->")
SHELL = Markers("# p8:begin", "# p8:end")


def add_section(path: Path, body: str, markers: Markers, *, on_top: bool = False) -> bool:
    """Add the section unless the file has one, which the team may have edited since."""
    data = path.read_bytes() if path.exists() else b""
    if markers.begin.encode() in data:
        return False
    if b"\0" in data:
        raise CannotJudge(f"{path} is not UTF-8 text. Save it as UTF-8, and run `p8 init` again.")
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    section = f"{markers.begin}\n{body.strip()}\n{markers.end}\n".encode().replace(b"\n", newline)
    if on_top:
        shebang = re.match(rb"(#!.*\n)?", data)
        cut = shebang.end() if shebang else 0
        data = data[:cut] + section + data[cut:]
    else:
        unfinished = newline if data and not data.endswith(b"\n") else b""
        data += unfinished + (newline if data and markers is MARKDOWN else b"") + section
    write_atomically(str(path), data)
    return True


def remove_section(path: Path, markers: Markers) -> bool:
    """Take the section out, and the file too if nothing else is in it."""
    data = path.read_bytes() if path.is_file() else b""
    found = markers.find(data)
    if found is None:
        return False
    rest = data[: found.start()] + data[found.end() :]
    if rest:
        write_atomically(str(path), rest)
    else:
        path.unlink()
    return True
