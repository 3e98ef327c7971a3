"""A digest in Markdown, small enough for a CI job's summary."""

from collections.abc import Iterable, Iterator

from p8git.surfaces.digest import page
from p8git.surfaces.digest.page import Cell, Code, Table
from p8git.surfaces.digest.record import Record
from p8git.surfaces.output.markup import code, prose

_MOST_ROWS = 50


def render(record: Record) -> str:
    blocks = [f"# {prose(page.title(record))}", " ".join(page.headline(record))]
    blocks += [block for table in page.tables(record) for block in _table(table)]
    return "\n\n".join(blocks)


def _table(table: Table) -> Iterator[str]:
    rows, rest = table.shown(_MOST_ROWS)
    rule = ["---:" if isinstance(cell, int) else "---" for cell in rows[0]]
    yield f"## {table.title}"
    yield "\n".join(map(_row, [table.columns, rule, *(map(_cell, row) for row in rows)]))
    yield from (prose(note) for note in (rest, table.note) if note)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(cell: Cell) -> str:
    # A bar ends a cell even in code, and whether a backslash saves it differs between parsers.
    text = str(cell).replace("|", "\N{BROKEN BAR}")
    return code(text) if isinstance(cell, Code) else prose(text)
