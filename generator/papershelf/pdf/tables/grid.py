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
from papershelf.pdf.tables.page_breaks import halves_of, is_surely_torn, may_be_torn
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.row_spans import span_rows
from papershelf.pdf.tables.rows import Cell, find_rows, gather_cells
from papershelf.pdf.tables.sheet import Sheet, study_sheet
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
    torn_row: int | None = None  # which ends the last one of the page before

    @property
    def head_wording(self) -> list[str]:
        """Its characters, however they were cut into cells."""
        return sorted("".join(cell.text for cell in self.cells if cell.rows.start < self.header_rows).replace(" ", ""))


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
        if not grid or grid.doubt or (grids and not _take_up(grids[-1][0], grid, grids[0][0].head_wording)):
            return []
        grids.append((grid, part.page))
    return grids


def _take_up(before: Grid, grid: Grid, head: list[str]) -> bool:
    """Whether it can go on from the page before. `head` is the wording of the first page's."""
    first = grid.header_rows if grid.head_wording == head else 0
    halves = halves_of(before.cells, grid.cells, first)
    if not may_be_torn(halves):
        return grid.width == before.width
    grid.torn_row, grid.guess = first, "has a row that was joined over a page break"
    return grid.width == before.width and is_surely_torn(halves, before.height - 1)
