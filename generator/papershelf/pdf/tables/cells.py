"""Fill a table block with the text of its grids, one for each page that it takes."""

import re
from itertools import pairwise, takewhile

from papershelf.model.blocks import Table
from papershelf.pdf.file.geometry import stretches
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.marking import joint_between, marked_text
from papershelf.pdf.reading import Reading
from papershelf.pdf.tables.grid import Grid
from papershelf.pdf.tables.pairs import are_figures
from papershelf.pdf.tables.phrases import BULLETS, Phrase
from papershelf.pdf.tables.rows import Cell
from papershelf.text.inline import BREAK, Text, plain

SHORT_EQUATION = re.compile(r"[^\s=<>]{1,8} ?[=<>] ?\S*\d")  # "F = 2.97"
INDENT = 0.3  # ems; entries that start within this of one another are at one depth
DEEPEST = 3  # a column with more left edges than this and its margin is centred, or flush right


def text_of(lines: list[Line], page: Page, reading: Reading) -> Text:
    """Signs and formulas are looked up on the document's page, so a turned page stands in for it meanwhile."""
    pages, index = reading.document.pages, page.number - 1
    upright, pages[index] = pages[index], page
    try:
        return marked_text(lines, reading)
    finally:
        pages[index] = upright


def fill_cells(table: Table, grids: list[tuple[Grid, Page]], reading: Reading) -> None:
    """A head that a later page repeats is left out."""
    table.header_rows = grids[0][0].header_rows
    for grid, page in grids:
        rows = [[""] * grid.width for _ in range(grid.height)]
        for cell in grid.cells:
            items = ([phrase.as_line(page.number) for phrase in item] for item in _items(cell))
            rows[cell.rows.start][cell.columns.start] = BREAK.join(text_of(lines, page, reading) for lines in items)
        is_repeated = bool(table.rows) and grid.head_wording == grids[0][0].head_wording
        skipped = grid.header_rows if is_repeated else _repeated_rows(rows, table.rows[: table.header_rows])
        if grid.torn_row is not None:
            _end_last_row(table, rows[grid.torn_row])
            skipped = grid.torn_row + 1
        depths = _depths(grid)
        for cell in (cell for cell in grid.cells if cell.rows.start >= skipped):
            place = (len(table.rows) + cell.rows.start - skipped, cell.columns.start)
            if len(cell.rows) * len(cell.columns) > 1:
                table.spans[place] = (len(cell.rows), len(cell.columns))
            if cell.rows.start >= grid.header_rows and not grid.sheet.underlined.isdisjoint(cell.phrases):
                table.underlined.add(place)
            if depths.get(cell):
                table.indents[place[0]] = depths[cell]
        table.rows += rows[skipped:]


def _end_last_row(table: Table, ends: list[Text]) -> None:
    for column, end in enumerate(ends):
        if end:
            row = next(row for row in reversed(table.rows) if row[column])
            row[column] += joint_between(plain(row[column]), plain(end)) + end


def _items(cell: Cell) -> list[list[Phrase]]:
    """A bullet starts a line on the page too, and so does a figure under another, or an equation."""
    items = [cell.phrases[:1]]
    for above, phrase in pairwise(cell.phrases):
        if phrase.text[0] in BULLETS or are_figures((above, phrase)) or _are_equations(above, phrase):
            items.append([])
        items[-1].append(phrase)
    return items


def _are_equations(above: Phrase, below: Phrase) -> bool:
    return all(SHORT_EQUATION.fullmatch(phrase.text) for phrase in (above, below))


def _repeated_rows(rows: list[list[Text]], head: list[list[Text]]) -> int:
    """On a later page the head may seem to end elsewhere."""
    headers = {cell for row in head for cell in row if cell}
    return len(list(takewhile(lambda row: any(row) and headers.issuperset(filter(None, row)), rows)))


def _depths(grid: Grid) -> dict[Cell, int]:
    """How far each entry of the first column is indented, which shows the groups of rows."""
    entries = [cell for cell in grid.cells if cell.columns.start == 0 and cell.rows.start >= grid.header_rows]
    lefts = {cell: cell.phrases[0].box.left for cell in entries if cell.box.left < grid.sheet.columns[0].right}
    near = INDENT * grid.cells[0].phrases[0].size
    edges = stretches(((left, left) for left in lefts.values()), near)

    def is_shared(places: list[float]) -> bool:
        return bool(places) and max(places) - min(places) < near

    narrow = [cell.box for cell in lefts if len(cell.phrases[0].columns) == 1]
    if (
        len(edges) > DEEPEST + 1
        or is_shared([box.centre for box in narrow])
        or is_shared([box.right for box in narrow])
    ):
        return {}
    return {cell: sum(end < left for _, end in edges) for cell, left in lefts.items()}
