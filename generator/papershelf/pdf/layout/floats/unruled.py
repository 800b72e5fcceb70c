"""Find tables that have no caption and no rule across, by their columns of figures or their upright rules."""

from collections.abc import Iterable, Iterator

from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout.floats.rows import Row, rows_of

FEWEST_ROWS = 3
FEWEST_CELLS = 3  # a list of contents has one column of figures; a table that is found this way needs two
ROW_GAP = 1.3  # ems, at most
MOSTLY = 0.6


def unruled_bodies(lines: list[Line], columns: list[Box], uprights: list[Box]) -> Iterator[Box]:
    """`lines` are those that are neither prose nor part of a float."""
    for column in columns:
        own = (line for line in lines if not line.is_graphic and column.left <= line.box.centre < column.right)
        for run in _runs(row for row in rows_of(own) if sum(len(line.spans) for line in row.lines) > 1):
            if len(run) >= FEWEST_ROWS:
                box = hull(row.box for row in run)
                inner = (rule for rule in uprights if box.left < rule.left < box.right)
                walls = [rule for rule in inner if rule.shared_height(box) > MOSTLY * box.height]
                if len(walls) >= FEWEST_CELLS - 1 or _is_table(run):
                    yield hull([box, *walls])


def _runs(rows: Iterable[Row]) -> list[list[Row]]:
    runs: list[list[Row]] = [[]]
    for row in rows:
        is_parted = len(row.cells) > 1
        if not is_parted or (runs[-1] and row.box.top - runs[-1][-1].box.bottom > ROW_GAP * row.size):
            runs.append([])
        if is_parted:
            runs[-1].append(row)
    return runs


def _is_table(rows: list[Row]) -> bool:
    """Its cells line up, and it has words, which a matrix has not."""
    lanes = stretches(cell for row in rows for cell in row.cells)
    spans = [span for row in rows for line in row.lines for span in line.spans]
    is_full = sum(len(row.cells) == len(lanes) for row in rows) > MOSTLY * len(rows)
    if len(lanes) < FEWEST_CELLS or not is_full or any(span.font.large_symbols or "=" in span.text for span in spans):
        return False
    body = [span for span in spans if span.box.middle > rows[0].box.bottom]
    texts = ["".join(span.text for span in body if left <= span.box.centre <= right) for left, right in lanes]
    figures = sum(sum(map(str.isdigit, text)) > max(sum(map(str.isalpha, text)), len(rows) - 2) for text in texts[1:])
    letters = sum(character.isalpha() for row in rows for character in row.text)
    return figures >= FEWEST_CELLS - 1 and letters > FEWEST_CELLS * len(rows)
