"""A digest for a terminal."""

from collections.abc import Iterator, Sequence

from p8git.core.showing import paint
from p8git.surfaces.digest import page
from p8git.surfaces.digest.page import Cell, Table
from p8git.surfaces.digest.record import Record
from p8git.surfaces.output.text import wants_colour

_MOST_ROWS = 30
# Sentences get a line each, under their row, so that the rest lines up in any window.
_OWN_LINE = ("Finding", "Why", "What", "Reason", "Decision", "Latest")


def render(record: Record) -> str:
    colour = wants_colour()
    blocks = [[paint(page.title(record), "bold", colour), *page.headline(record)]]
    blocks += [list(_table(table, colour)) for table in page.tables(record)]
    return "\n\n".join("\n".join(block) for block in blocks)


def _table(table: Table, colour: bool) -> Iterator[str]:
    rows, rest = table.shown(_MOST_ROWS)
    across = [at for at, name in enumerate(table.columns) if name not in _OWN_LINE]
    widths = {at: max(len(str(row[at])) for row in (table.columns, *rows)) for at in across}

    def line(row: Sequence[Cell]) -> str:
        cells = (
            f"{row[at]:{'>' if isinstance(rows[0][at], int) else '<'}{width}}"
            for at, width in widths.items()
        )
        return f"  {'  '.join(cells)}".rstrip()

    yield paint(table.title, "bold", colour)
    yield paint(line(table.columns), "dim", colour)
    for row in rows:
        yield line(row)
        for name, cell in zip(table.columns, row, strict=True):
            if name in _OWN_LINE and cell:
                yield f"      {paint(f'{name.lower()}:', 'dim', colour)} {cell}"
    yield from (paint(f"  {note}", "dim", colour) for note in (rest, table.note) if note)
