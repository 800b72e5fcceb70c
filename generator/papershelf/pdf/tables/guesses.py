"""The signs that a grid rests on a guess. It is shown, as each value is beside its label, and `check` reports it."""

from papershelf.pdf.tables.pairs import stacked_pairs
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.rows import Cell

FEWEST_IN_LANES = 3  # figures; one or two may be centred on the columns that they span


def is_guessed(cells: list[Cell], places: Places) -> bool:
    return len(figures_in_lanes(cells, places)) >= FEWEST_IN_LANES or _has_guessed_rows(cells, places)


def figures_in_lanes(cells: list[Cell], places: Places) -> list[Cell]:
    """As where one part of the table has columns of its own."""
    figures = (cell for cell in cells if cell.rows.start >= places.head and cell.phrases[0].is_number)
    wide = (cell for cell in figures if len(cell.columns) > 1)
    return [cell for cell in wide if all(cell.box.shared_width(column) <= 0 for column in places.sheet.columns)]


def _has_guessed_rows(cells: list[Cell], places: Places) -> bool:
    """Wrapped text is parted into rows with no rule and no label, so that only spacing or wording tells them apart."""
    owners = {phrase: cell for cell in cells for phrase in cell.phrases}
    for above, below in (pair for level in stacked_pairs(places.sheet)[places.sheet.head :] for pair in level):
        upper, lower = owners[above], owners[below]
        if upper is lower or below.is_number or len(upper.phrases) == len(lower.phrases) == 1:
            continue
        starting = places.starting_in(lower.rows.start)
        if 2 * len(starting) <= places.width and all(cell.columns.start for cell in starting):
            return True
    return False
