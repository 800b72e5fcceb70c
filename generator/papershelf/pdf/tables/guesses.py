"""The signs that a grid rests on a guess. It is shown, as each value is beside its label, and `check` reports it."""

from collections.abc import Callable

from papershelf.pdf.tables.pairs import stacked_pairs
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.rows import Cell

FEWEST_IN_LANES = 3  # figures; one or two may be centred on the columns that they span


def figures_in_lanes(cells: list[Cell], places: Places) -> list[Cell]:
    """As where one part of the table has columns of its own."""
    figures = (cell for cell in cells if cell.rows.start >= places.head and cell.phrases[0].is_number)
    wide = (cell for cell in figures if len(cell.columns) > 1)
    return [cell for cell in wide if all(cell.box.shared_width(column) <= 0 for column in places.sheet.columns)]


def _has_figures_in_lanes(cells: list[Cell], places: Places) -> bool:
    return len(figures_in_lanes(cells, places)) >= FEWEST_IN_LANES


def _has_column_without_header(cells: list[Cell], places: Places) -> bool:
    """It may be no column at all, or a header may span it. That of the labels often has none."""
    headed = {column for cell in cells if cell.rows.start < places.head for column in cell.columns}
    return bool(headed) and not headed.issuperset(range(1, places.width))


def _has_stacked_headers(cells: list[Cell], places: Places) -> bool:
    """One stands right over another of the same column with no rule between, so the two may be one."""
    uppers = (cell for cell in cells if cell.rows.stop < places.head and len(cell.columns) == 1)
    return any(
        (lower := places.owners.get((upper.rows.stop, upper.columns.start)))
        and lower.columns == upper.columns
        and not places.is_ruled_above(lower.rows.start, lower.columns.start)
        for upper in uppers
    )


def _has_guessed_rows(cells: list[Cell], places: Places) -> bool:
    """Wrapped text is parted into rows with no rule and no label, so that only spacing or wording tells them apart."""
    if all(len(cell.phrases) == 1 for cell in cells if cell.rows.start >= places.head):
        return False
    owners = {phrase: cell for cell in cells for phrase in cell.phrases}
    for above, below in (pair for level in stacked_pairs(places.sheet)[places.sheet.head :] for pair in level):
        upper, lower = owners[above], owners[below]
        if upper is lower or below.is_number or len(upper.phrases) == len(lower.phrases) == 1:
            continue
        starting = places.starting_in(lower.rows.start)
        if 2 * len(starting) <= places.width and all(cell.columns.start for cell in starting):
            return True
    return False


def _has_guessed_wraps(cells: list[Cell], places: Places) -> bool:
    """Lines beyond the labels were joined, though they were not drawn together and no rule encloses them."""
    return any(
        cell.phrases[-1].order - cell.phrases[0].order >= len(cell.phrases)
        and cell.rows.start > places.head
        and not places.is_ruled_above(cell.rows.start, cell.columns.start)
        for cell in cells
        if cell.columns.start
    )


def _has_guessed_row_spans(cells: list[Cell], places: Places) -> bool:
    """A cell was given several rows for where it stands, and no rule shows where they start."""
    deep = (cell for cell in cells if len(cell.rows) > 1 and cell.rows.start > places.head)
    return any(not places.is_ruled_above(cell.rows.start, cell.columns.start) for cell in deep)


Guesses = dict[str, Callable[[list[Cell], Places], bool]]  # each by how `check` says it, after the table's name
IN_THE_BODY: Guesses = {
    "has figures between its columns": _has_figures_in_lanes,
    "has rows with no rule or label": _has_guessed_rows,
    "has lines that were joined by their spacing": _has_guessed_wraps,
    "has a cell over several rows, with no rule to show which": _has_guessed_row_spans,
}
IN_THE_HEAD: Guesses = {
    "has a column with no header": _has_column_without_header,
    "has a header that may be cut in two": _has_stacked_headers,
}


def find_guess(cells: list[Cell], places: Places, is_sequel: bool) -> str:
    """A later page need not repeat the head."""
    guesses = IN_THE_BODY if is_sequel else IN_THE_BODY | IN_THE_HEAD
    return next((wording for wording, applies in guesses.items() if applies(cells, places)), "")
