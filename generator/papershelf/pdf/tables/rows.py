"""Put a table's cells in rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.tables.habits import Habits
from papershelf.pdf.tables.phrases import Phrase
from papershelf.pdf.tables.sheet import Sheet, middle

HALF_HEIGHT = 0.35  # ems; cells whose lines are level to within twice this share a row
OFF_STEP = 0.75  # of the usual step between rows; text that is nearer than this is in no row of its own
LEAST_LEADING = 1.1  # ems; nor is text that is less than a line away


@dataclass(eq=False)
class Cell:
    phrases: list[Phrase]
    columns: range
    rows: range = range(0)

    @cached_property
    def box(self) -> Box:
        return hull(phrase.box for phrase in self.phrases)

    @property
    def top(self) -> float:
        """The middle of its first line."""
        return middle(self.phrases[0])

    @property
    def bottom(self) -> float:
        return middle(self.phrases[-1])

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def gather_cells(sheet: Sheet, wraps: dict[Phrase, Phrase]) -> list[Cell]:
    cells: dict[Phrase, Cell] = {}
    for phrase in sheet.phrases:
        if above := wraps.get(phrase):
            cell = cells[phrase] = cells[above]
            cell.phrases.append(phrase)
            cell.columns = _joined(cell.columns, phrase.columns)
        else:
            cells[phrase] = Cell([phrase], phrase.columns)
    return list(dict.fromkeys(cells.values()))


def _joined(first: range, second: range) -> range:
    return range(min(first.start, second.start), max(first.stop, second.stop))


def find_rows(cells: list[Cell], sheet: Sheet, habits: Habits) -> list[list[Cell]]:
    """A row is a set of cells that are all level with one another. A tall cell may be in several."""
    level_sets = _level_sets(cells)
    body = (cells_here for cells_here in level_sets if not _is_in_head(cells_here, sheet))
    steps = [_height(below) - _height(above) for above, below in pairwise(body) if _clash(above, below)]
    step = median(steps) if steps else 0
    rows = level_sets[:1]
    for cells_here in level_sets[1:]:
        if _are_one_row(rows[-1], cells_here, sheet, habits, step):
            rows[-1] = list(dict.fromkeys(rows[-1] + cells_here))
        else:
            rows.append(cells_here)
    for index, row in enumerate(rows):
        for cell in row:
            cell.rows = range(cell.rows.start if cell.rows else index, index + 1)
    return rows


def _level_sets(cells: list[Cell]) -> list[list[Cell]]:
    events = [(cell.top - HALF_HEIGHT * cell.phrases[0].size, True, cell) for cell in cells]
    events += [(cell.bottom + HALF_HEIGHT * cell.phrases[0].size, False, cell) for cell in cells]
    sets: list[list[Cell]] = []
    level: dict[Cell, None] = {}
    has_grown = False
    for _, starts, cell in sorted(events, key=lambda event: event[0]):
        if starts:
            level[cell], has_grown = None, True
            continue
        if has_grown:
            sets.append(list(level))
        level.pop(cell, None)
        has_grown = False
    return sets


def _is_in_head(cells: list[Cell], sheet: Sheet) -> bool:
    return cells[-1].phrases[0].level < sheet.head


def _height(cells: list[Cell]) -> float:
    return max(cell.top for cell in cells)


def _clash(above: list[Cell], below: list[Cell]) -> bool:
    owners = {column: cell for cell in above for column in cell.columns}
    return any(owners.get(column, cell) is not cell for cell in below for column in cell.columns)


def _are_one_row(above: list[Cell], below: list[Cell], sheet: Sheet, habits: Habits, step: float) -> bool:
    """Cells that are set at the top, the middle and the foot of one row need not be level."""
    in_head = [_is_in_head(cells, sheet) for cells in (above, below)]
    if _clash(above, below) or in_head[0] != in_head[1]:
        return False
    top, bottom = _height(above), _height(below)
    if sheet.is_ruled_across(top, bottom):
        return False
    is_near = bottom - top < max(OFF_STEP * step, LEAST_LEADING * below[0].phrases[0].size)
    return bool(set(above) & set(below)) or is_near or habits.rules_rows or in_head[0]
