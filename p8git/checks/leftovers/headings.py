"""The places in a Markdown page that a link's `#fragment` can lead to."""

import re
from functools import lru_cache

from p8git.core.git.snapshot import Blob
from p8git.core.lines import text_of
from p8git.core.prose.markdown import key, read

# With these, a site's generator adds headings that the page does not show.
_FILLED_IN = r"(?m)^(?:::: ?(?:\w+\.|mkdocs)|--8<--|import )|\{\{|\{%|\{include\}|<!-- ?@include"
_GIVEN = r"""\b(?:id|name)=["']?([\w.-]+)|\{:? ?#([\w-]+)|^\(([\w-]+)\)=|^(?:title|slug): (.+)"""


def has_heading(page: Blob | None, fragment: str) -> bool:
    """Hosts and generators spell fragments in their own ways, so only letters and digits count."""
    text = text_of(page) if page else None
    if not text or re.fullmatch(r"top|readme|L\d+(?:-L\d+)?|(?:user-content|fn|foot).*", fragment):
        return True  # a missing page is its link's fault
    # The second heading of a name ends in a number, and some generators drop a leading one.
    spellings = {key(fragment), key(re.sub(r"[-_]\d+$", "", fragment))}
    if not spellings.isdisjoint(_plain_keys(text)) or re.search(_FILLED_IN, text):
        return True
    return not spellings.isdisjoint(_keys(text))


@lru_cache(maxsize=32)
def _plain_keys(text: str) -> set[str]:
    """Most headings can be found without parsing the page."""
    return {key(line) for line in text.split("\n") if line.startswith("#")}


@lru_cache(maxsize=32)
def _keys(text: str) -> set[str]:
    titles = [
        re.sub(r"\(image\)|\{[^{}]*\}$", "", ln.name) for ln in read(text) if ln.kind == "heading"
    ]
    given = ["".join(groups) for groups in re.findall(_GIVEN, text, re.MULTILINE)]
    keys = {key(name) for name in (*titles, *given)}
    return keys | {name.lstrip("0123456789") for name in keys}
