"""The signs that one printed cell was torn in two."""

from collections.abc import Iterator
from itertools import pairwise

from papershelf.pdf.tables.pairs import WIDEST_LEADING, Pair, is_drawn_as_one, reads_on, step_of
from papershelf.pdf.tables.phrases import BRACKETS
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


def has_torn_row(before: list[Cell], after: list[Cell], head: int) -> bool:
    """A page's first row goes on from the last cells of the page `before`: in all of its own, if it has a label."""
    last = {cell.columns.start: cell.phrases[-1] for cell in before}
    first = [cell for cell in after if cell.rows.start == head]
    going_on = [cell for cell in first if (end := last.get(cell.columns.start)) and reads_on((end, cell.phrases[0]))]
    if any(cell.columns.start == 0 and len(cell.rows) == 1 for cell in first):
        return going_on == first
    return any(not cell.text.startswith(BRACKETS) for cell in going_on)


def _drawn_as_one(sheet: Sheet) -> Iterator[Pair]:
    for pair in pairwise(sorted(sheet.phrases, key=lambda phrase: phrase.order)):
        if pair[0].columns == pair[1].columns and 0 < step_of(pair) < WIDEST_LEADING and is_drawn_as_one(pair, sheet):
            yield pair
