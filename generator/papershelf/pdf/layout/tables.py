"""Read a table's text as rows of cells, and say whether they form a plain grid."""

from itertools import pairwise

from papershelf.pdf.file.geometry import stretches
from papershelf.pdf.file.lines import make_line
from papershelf.pdf.file.page import Line, Span

CELL_GAP = 0.7  # ems; wider than a word space
Row = list[Line]


def table_rows(lines: list[Line]) -> list[Row]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.35 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [[cell for line in sorted(row, key=lambda line: line.box.left) for cell in _cells(line)] for row in rows]


def is_grid(rows: list[Row]) -> bool:
    """Every row has a cell in every column, but for the corner. Spanning or wrapped cells make it more than a grid."""
    if len(rows) < 2 or any(span.font.large_symbols or not span.upright for r in rows for c in r for span in c.spans):
        return False
    columns = stretches((cell.box.left, cell.box.right) for row in rows for cell in row)
    if len(columns) < 2 or any(len(row) != len(columns) for row in rows[1:]):
        return False
    missing = len(columns) - len(rows[0])
    return missing == 0 or (missing == 1 and rows[0][0].box.left >= columns[1][0])


def _cells(line: Line) -> list[Line]:
    groups: list[list[Span]] = [line.spans[:1]]
    for before, span in pairwise(line.spans):
        if span.box.left - before.box.right > CELL_GAP * line.size:
            groups.append([])
        groups[-1].append(span)
    return [make_line(group, line.page, line.column) for group in groups]
