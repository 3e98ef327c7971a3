"""A digest as one page, which runs no script and loads nothing."""

import re
from html import escape
from pathlib import Path

from p8git.surfaces.digest import page
from p8git.surfaces.digest.charts import charts
from p8git.surfaces.digest.page import Cell, Code, Table
from p8git.surfaces.digest.record import Record

_MOST_ROWS = 500
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(record: Record) -> str:
    title = escape(page.title(record))
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            f"<h1>{title}</h1>\n<p>{_sentence(' '.join(page.headline(record)))}</p>",
            f'<section class="charts">{"".join(charts(record))}</section>',
            *map(_table, page.tables(record)),
            "</body>\n</html>",
        ]
    )


def _table(table: Table) -> str:
    rows, rest = table.shown(_MOST_ROWS)
    head = "".join(
        f"<th{_class(name, cell)}>{name}</th>"
        for name, cell in zip(table.columns, rows[0], strict=True)
    )
    body = "\n".join(f"<tr>{''.join(map(_cell, table.columns, row))}</tr>" for row in rows)
    notes = "".join(f'<p class="note">{_sentence(note)}</p>' for note in (rest, table.note) if note)
    return (
        f'<h2>{table.title}</h2>\n<div class="table"><table>\n<thead><tr>{head}</tr></thead>\n'
        f"<tbody>\n{body}\n</tbody></table></div>{notes}"
    )


def _cell(column: str, cell: Cell) -> str:
    text = escape(str(cell))
    shown = f"<code>{text}</code>" if isinstance(cell, Code) else text
    return f"<td{_class(column, cell)}>{shown}</td>"


def _class(column: str, cell: Cell) -> str:
    is_short = column in ("Date", "Commit", "Agent", "Kind", "Rule", "Check", "Severity", "Status")
    return ' class="number"' if isinstance(cell, int) else ' class="short"' if is_short else ""


def _sentence(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))
