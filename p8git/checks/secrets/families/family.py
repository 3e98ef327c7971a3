"""How a token family is written down."""

from typing import Literal, NamedTuple

ALNUM = "[A-Za-z0-9]"
URLSAFE = "[A-Za-z0-9_-]"
BASE64 = "[A-Za-z0-9+/]"
LOWER = "[a-z0-9]"
UPPER = "[A-Z0-9]"
HEX = "[0-9a-f]"
UUID = f"{HEX}{{8}}-{HEX}{{4}}-{HEX}{{4}}-{HEX}{{4}}-{HEX}{{12}}"


class Family(NamedTuple):
    """A token reads `before`, one of `anchors`, then `body`. Its rule is `secrets/ID`."""

    id: str
    name: str
    anchors: str  # literal texts, with spaces between them
    body: str  # a pattern; where it has a group, that alone is the secret
    source: str  # the vendor's page, without "https://"; from memory unless in provenance.BY_VENDOR
    before: str = ""  # a pattern, for a format whose fixed text is not at its start
    checksum: Literal["crc32-base62"] | None = None
    plugin: str = ""  # the detect-secrets detector that decides, as "module.Class"
