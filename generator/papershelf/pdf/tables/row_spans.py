"""Deepen the cells that stand for several rows."""

from itertools import pairwise

from papershelf.pdf.tables.phrases import BRACKETS
from papershelf.pdf.tables.places import FLUSH, Places
from papershelf.pdf.tables.rows import Cell

SHORTEST_NAME = 4  # letters
MIDDLE = 0.4  # of a row's step; at most, between the middle of a cell and that of its rows


def span_rows(places: Places) -> None:
    for row in places.rows[1 : places.head]:
        for cell in row:
            _raise_header(cell, places)
    has_tall_labels = any(len(row[0].rows) > 1 and row[0].columns == range(1) for row in places.rows[places.head :])
    for column in range(places.width):
        for section in _sections(places, column):
            _deepen(places, column, section, has_tall_labels)


def _raise_header(cell: Cell, places: Places) -> None:
    """One that is drawn before the headers above it belongs to their row too."""
    for row in range(cell.rows.start):
        if any(other.phrases[0].order > cell.phrases[0].order for other in places.rows[row]):
            places.give(cell, range(min(row, cell.rows.start), cell.rows.stop), cell.columns)


def _sections(places: Places, column: int) -> list[range]:
    """The runs of rows that no rule and no wider cell parts in this column."""
    starts = [0]
    for row in range(1, len(places.rows)):
        above, below = places.owners.get((row - 1, column)), places.owners.get((row, column))
        is_wider = any(cell and len(cell.columns) > 1 for cell in (above, below)) and above is not below
        if row == places.head or is_wider or places.is_ruled_above(row, column):
            starts.append(row)
    return [range(start, stop) for start, stop in pairwise([*starts, len(places.rows)]) if stop - start > 1]


def _deepen(places: Places, column: int, section: range, has_tall_labels: bool) -> None:
    cells = list(dict.fromkeys(filter(None, (places.owners.get((row, column)) for row in section))))
    if not cells or len(cells) == len(section):
        return
    is_cut_short = all(places.sheet.edges_between(places.bottoms[y - 1], places.tops[y]) for y in section[1:])
    is_set_at_top = any(_is_set_at_top(cell, places) for cell in cells)
    is_inside = section.start < cells[0].rows.start < section[-1] and _is_name(cells[0]) and not is_set_at_top
    is_label = column == 0 and (is_inside or (has_tall_labels and cells[0].rows.start == section.start))
    if len(cells) == 1 and (is_cut_short or is_label) and section.start >= places.head:
        places.give(cells[0], section, cells[0].columns)
        return
    shares, start = [], section.start
    for cell in cells:
        stop = _stop_if_centred(cell, start, section, places)
        if not stop or _qualifies_row_above(start, places):
            break
        shares.append((cell, range(start, stop)))
        start = stop
    # Where the first stands at the very top, each may as well be set at the top of its rows.
    are_labels = cells[0].rows.start > section.start and (column == 0 or (column == 1 and all(map(_is_name, cells))))
    if (
        start == section.stop
        and not is_set_at_top
        and (are_labels or any(_is_off_level(cell, places) for cell in cells))
    ):
        for cell, rows in shares:
            places.give(cell, rows, cell.columns)


def _stop_if_centred(cell: Cell, start: int, section: range, places: Places) -> int | None:
    """The end of the rows from `start` that it stands in the middle of."""
    step = (places.bottoms[section[-1]] - places.tops[section.start]) / (len(section) - 1)
    options = []
    for stop in range(cell.rows.stop, section.stop + 1):
        if not places.is_free(cell, range(stop - 1, stop), cell.columns):
            break
        offset = abs(places.tops[start] + places.bottoms[stop - 1] - cell.top - cell.bottom) / 2
        whole = start == section.start and stop == section.stop and cell.top > places.tops[start] + MIDDLE * step / 2
        if offset < MIDDLE * step * (1 + whole):
            options.append((not whole, offset, stop))
    return min(options)[2] if options else None


def _is_set_at_top(cell: Cell, places: Places) -> bool:
    """It starts level with a taller cell, so it is not centred even in its own row."""
    near, others = FLUSH * cell.phrases[0].size, places.starting_in(cell.rows.start)
    return any(abs(other.top - cell.top) < near and len(other.phrases) > len(cell.phrases) + 1 for other in others)


def _qualifies_row_above(row: int, places: Places) -> bool:
    """Standard errors in brackets do, so no label's rows start with theirs."""
    return row >= places.head and all(cell.text.startswith(BRACKETS) for cell in places.rows[row])


def _is_name(cell: Cell) -> bool:
    """A tick, a figure or a "Yes" among empty cells is in its own row only."""
    return sum(map(str.isalpha, cell.text)) >= SHORTEST_NAME


def _is_off_level(cell: Cell, places: Places) -> bool:
    others = [other for row in cell.rows for other in places.rows[row] if other is not cell]
    return bool(others) and all(abs(other.top - cell.top) > FLUSH * cell.phrases[0].size for other in others)
