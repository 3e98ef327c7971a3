"""p8's marked section inside a file that belongs to the user. The rest keeps its exact bytes."""

import re
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.text import decode
from p8git.surfaces.setup.site import Name, Site


class Markers(NamedTuple):
    begin: str
    end: str
    padding: str = ""  # between each marker and the body

    def find(self, data: bytes) -> re.Match[bytes] | None:
        begin, end = (re.escape(marker.encode()) for marker in (self.begin, self.end))
        return re.search(begin + rb"(.*?)" + end + rb"(\r?\n)?", data, re.DOTALL)

    def around(self, body: str, newline: bytes) -> bytes:
        text = f"{self.begin}\n{self.padding}{body.strip()}\n{self.padding}{self.end}\n"
        return text.encode().replace(b"\n", newline)


MARKDOWN = Markers("<!-- p8:begin -->", "<!-- p8:end -->", "\n")
SHELL = Markers("# p8:begin", "# p8:end")
# A script's first line, and the one with which husky 8 starts the script over.
_PREAMBLE = rb"(#!.*\n)?((\s*#.*\n)*\s*\. .*husky\.sh.*\n)?"


def section(site: Site, name: Name, markers: Markers) -> str | None:
    found = markers.find(site.read(name))
    return decode(found[1]).strip() if found else None


def add_section(
    site: Site, name: Name, body: str, markers: Markers, *, on_top: bool = False
) -> bool:
    """Add the section unless the file has one, which the team may have edited since."""
    data = site.read(name)
    if markers.begin.encode() in data:
        return False
    if b"\0" in data:
        raise CannotJudge(
            f"{site.shown(name)} is not UTF-8 text. Save it as UTF-8, and run `p8 init` again."
        )
    newline = _newline(data)
    data += newline if data and not data.endswith(b"\n") else b""
    preamble = re.match(_PREAMBLE, data) if on_top else None
    cut = preamble.end() if preamble else len(data)
    gap = newline if data and markers.padding else b""
    return site.write(name, data[:cut] + gap + markers.around(body, newline) + data[cut:])


def put_section(site: Site, name: Name, body: str, markers: Markers) -> bool:
    """Add the section, or replace it where it stands."""
    data = site.read(name)
    if (found := markers.find(data)) is None:
        return add_section(site, name, body, markers)
    new = markers.around(body, _newline(data))
    return site.write(name, data[: found.start()] + new + data[found.end() :])


def remove_section(site: Site, name: Name, markers: Markers) -> bool:
    """Take the section out, and the file too if nothing else is in it."""
    data = site.read(name)
    if (found := markers.find(data)) is None:
        return False
    before, after = data[: found.start()], data[found.end() :]
    if markers.padding and not after:
        before = re.sub(rb"(?<=\n)\r?\n\Z", b"", before)
    return site.write(name, before + after) if before + after else site.remove(name)


def _newline(data: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in data else b"\n"
