"""The signs that one printed cell was torn in two."""

from collections.abc import Iterator
from itertools import pairwise

from papershelf.pdf.tables.pairs import UNFINISHED, WIDEST_LEADING, Pair, is_drawn_as_one, step_of
from papershelf.pdf.tables.phrases import QUALIFIER
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.rows import Cell
from papershelf.pdf.tables.sheet import Sheet


def has_torn_head(cells: list[Cell], places: Places) -> bool:
    """The head ends in the middle of a cell, as it does where the table has none."""
    sheet = places.sheet
    return any(
        above.level < sheet.head <= below.level and not sheet.is_ruled(above.baseline, below.baseline, below.box)
        for above, below in _drawn_as_one(sheet)
    )


def has_torn_value(cells: list[Cell], places: Places) -> bool:
    """A fraction or a wrapped value has become two rows, and the lower has no other cell, or shares one."""
    rows = {phrase: cell.rows.start for cell in cells for phrase in cell.phrases}
    shared = {row for cell in cells for row in cell.rows[1:]}
    return any(
        above.is_number
        and below.is_number
        and places.head <= rows[above] < rows[below]
        and (rows[below] in shared or len(places.starting_in(rows[below])) == 1)
        for above, below in _drawn_as_one(places.sheet)
    )


def has_torn_figures(cells: list[Cell], places: Places) -> bool:
    """The lines of one cell hold figures, and each is level with another row."""
    deep = (cell for cell in cells if len(cell.rows) > 1 and cell.rows.start >= places.head and cell.columns.start)
    return any(
        sum(phrase.is_number for phrase in cell.phrases) > 1 and not QUALIFIER.search(cell.text) for cell in deep
    )


def has_staggered_rows(cells: list[Cell], places: Places) -> bool:
    """A label has taken the last line of the row above, so most of its own first row is empty and a later one full."""
    labels = (
        cell for cell in cells if cell.columns.start == 0 and len(cell.rows) > 1 and cell.rows.start >= places.head
    )

    def is_full(row: int) -> bool:
        return 2 * sum((row, column) in places.owners for column in range(places.width)) > places.width

    return any(not is_full(label.rows.start) and is_full(label.rows[-1]) for label in labels)


def has_loose_lines(cells: list[Cell], places: Places) -> bool:
    """A row of a few cells, whose text seems to go on from the row above."""
    for index in range(places.head + 1, len(places.rows)):
        starting = places.starting_in(index)
        for cell in starting if 2 * len(starting) <= places.width else ():
            above = places.owners.get((index - 1, cell.columns.start))
            if above and _reads_on(above, cell) and not places.is_ruled_above(index, cell.columns.start):
                return True
    return False


def _reads_on(above: Cell, cell: Cell) -> bool:
    is_lower = cell.text[0].islower() and above.text[0].isupper() and len(above.phrases) > 1
    return len(above.text.split()) > 2 and (is_lower or bool(UNFINISHED.search(above.text)))


def _drawn_as_one(sheet: Sheet) -> Iterator[Pair]:
    for pair in pairwise(sorted(sheet.phrases, key=lambda phrase: phrase.order)):
        if pair[0].columns == pair[1].columns and 0 < step_of(pair) < WIDEST_LEADING and is_drawn_as_one(pair, sheet):
            yield pair
