"""Read the lines and drawings of one table as a grid of cells, or say why that is not certain."""

from dataclasses import dataclass

from papershelf.pdf.file.page import Drawing, Line, Page
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.layout.floats.notes import GOES_ON
from papershelf.pdf.tables.column_spans import span_columns
from papershelf.pdf.tables.columns import find_columns
from papershelf.pdf.tables.doubts import find_doubt
from papershelf.pdf.tables.guesses import find_guess
from papershelf.pdf.tables.head import head_levels
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.row_spans import span_rows
from papershelf.pdf.tables.rows import Cell, find_rows, gather_cells
from papershelf.pdf.tables.sheet import Sheet, study_sheet
from papershelf.pdf.tables.tears import has_torn_row
from papershelf.pdf.tables.wraps import find_wraps

MOST_SPANS = 10_000  # on one page; a table with more could not be read in print either
MOST_COLUMNS = 60


@dataclass(slots=True)
class Grid:
    cells: list[Cell]
    height: int
    width: int
    header_rows: int
    sheet: Sheet
    doubt: str  # why the cells may not be as printed; empty when they are certain
    guess: str  # why it is worth comparing with the print, though good enough to show


def read_grid(lines: list[Line], drawings: list[Drawing], is_sequel: bool = False) -> Grid | None:
    if sum(len(line.spans) for line in lines) > MOST_SPANS or not (sheet := study_sheet(lines, drawings)):
        return None
    if max(map(len, sheet.levels)) > MOST_COLUMNS:
        return None
    sheet.head = head_levels(sheet)
    find_columns(sheet)
    if len(sheet.columns) > MOST_COLUMNS:
        return None
    wraps, habits = find_wraps(sheet)
    cells = gather_cells(sheet, wraps)
    places = Places(find_rows(cells, sheet, habits), sheet)
    span_columns(places)
    span_rows(places)
    doubt = find_doubt(cells, places)
    return Grid(cells, len(places.rows), places.width, places.head, sheet, doubt, find_guess(cells, places, is_sequel))


def certain_grids(parts: list[Region]) -> list[tuple[Grid, Page]]:
    """The grid of each part with its page, or nothing when any is in doubt."""
    grids: list[tuple[Grid, Page]] = []
    for part in parts:
        if len(part.bodies) > 1 or part.is_scanned:
            return []
        grid = read_grid([line for line in part.lines if not GOES_ON.fullmatch(line.text)], part.drawings, bool(grids))
        if not grid or grid.doubt or (grids and not _follows(grids[-1][0], grid)):
            return []
        grids.append((grid, part.page))
    return grids


def _follows(before: Grid, grid: Grid) -> bool:
    return grid.width == before.width and not has_torn_row(before.cells, grid.cells, grid.header_rows)
