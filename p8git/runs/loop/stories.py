"""The stories of a PRD, in Markdown or JSON. A ticked box or `"passes": true` means done."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from p8git.runs.loop.state import Story

_SECTIONS = (
    r"(?i)\bstories\b|故事",
    r"(?i)\b(?:requirements|tasks)\b(?! document)|需求(?!文档)|任务",
)
_STORY_HEADING = r"(?i)\W*(?:US[- ]?\d|(?:user )?story\b|(?:用户)?故事\s*\d)"
_CHECKBOX = r"\[([ xX])\] +"


class _Block(NamedTuple):
    """A heading with all that is under it, an item of an outermost list, or a table's row."""

    kind: str
    title: str
    start: int  # lines
    end: int
    rank: int = 0  # of a heading


def read_stories(text: str) -> list[Story]:
    """Empty if the text lists none. Raise ValueError for JSON that is broken."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).replace("\xa0", " ")  # from terminals and web pages
    whole = re.fullmatch(r"\s*(`{3,})(?:json|markdown|md)?\n(.*)\n\1\s*", text, re.DOTALL)
    text = whole[2] if whole else text
    if re.match(r'\s*(?:\{|\[\s*[{"]|//)', text):
        return _from_json(json.loads(text))
    lines = text.split("\n")
    return [_story(block, lines) for block in _story_blocks(list(_blocks(text)))]


def _from_json(data: Any) -> list[Story]:
    items = data.get("stories", data.get("userStories")) if isinstance(data, dict) else data
    stories: list[Story] = []
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict):
            title = str(item.get("title") or item.get("description") or f"Story {len(stories) + 1}")
            text = json.dumps(item, indent=1, ensure_ascii=False)
            stories.append(Story(title, text, item.get("passes") is True))
        else:
            stories.append(Story(str(item), str(item)))
    return stories


def _blocks(text: str) -> Iterator[_Block]:
    tokens = MarkdownIt().enable("table").parse(text)
    total = text.count("\n") + 1
    open_headings: list[_Block] = []
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        near = tokens[index + 1 : index + 30]
        if token.type == "heading_open" and token.level == 0:
            rank = int(token.tag[1])
            while open_headings and open_headings[-1].rank >= rank:
                yield open_headings.pop()._replace(end=start)
            open_headings.append(_Block("heading", near[0].content, start, total, rank))
        elif token.type == "list_item_open" and token.level == 1:
            title = "".join(part.content for part in near[1:2]).partition("\n")[0]
            yield _Block("item", title, start, end)
        elif token.type == "tr_open" and near[0].type == "td_open":
            cells = near[: next((i for i, t in enumerate(near) if t.type == "tr_close"), None)]
            # The first cells are often an id or a priority.
            contents = [cell.content for cell in cells if cell.content]
            title = next((content for content in contents if len(content.encode()) > 12), "")
            yield _Block("row", title or " ".join(contents), start, end)
    yield from open_headings


def _story_blocks(blocks: list[_Block]) -> list[_Block]:
    blocks = sorted((block for block in blocks if block.title), key=lambda block: block.start)
    headings = [block for block in blocks if block.kind == "heading"]
    if named := [block for block in headings if re.match(_STORY_HEADING, block.title)]:
        return _outermost(named)
    for pattern in _SECTIONS:
        # The deepest first: a document's title may have the word in it too.
        sections = [block for block in headings if re.search(pattern, block.title)]
        for section in sorted(sections, key=lambda block: block.rank == 1):
            if inside := [block for block in blocks if section.start < block.start < section.end]:
                subheadings = [block for block in inside if block.kind == "heading"]
                return _outermost(subheadings or inside)
    ticked = [block for block in blocks if re.match(_CHECKBOX, block.title)]
    return ticked or ([] if len(headings) > 1 else [b for b in blocks if b.kind == "item"])


def _outermost(blocks: Sequence[_Block]) -> list[_Block]:
    kept: list[_Block] = []
    for block in blocks:
        if not kept or block.start >= kept[-1].end:
            kept.append(block)
    return kept


def _story(block: _Block, lines: Sequence[str]) -> Story:
    box = re.match(_CHECKBOX, block.title)
    title = block.title[box.end() :] if box else block.title
    text = "\n".join(lines[block.start : block.end]).strip()
    return Story(title.replace("**", ""), text, bool(box and box[1] != " "))
