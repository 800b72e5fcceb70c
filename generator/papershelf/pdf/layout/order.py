"""Reading order. Most PDFs draw their text in that order, so geometry decides only where a page plainly does not."""

from bisect import bisect_right
from itertools import pairwise
from statistics import median

from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.columns import FULL
from papershelf.pdf.layout.typography import LONG_LINE, same_size

SAME_ROW = 0.4  # ems between baselines


def put_in_reading_order(page: Page, is_scanned: bool) -> None:
    if not _is_shuffled(page, is_scanned):
        return
    # Lines that run across the columns cut the page into bands, each of which is read column by column.
    crossings = sorted(line.baseline for line in page.lines if line.column not in page.columns)

    def place(line: Line) -> tuple[int, float]:
        if line.column in page.columns:
            return bisect_right(crossings, line.baseline), line.column.left
        return bisect_right(crossings, line.baseline), -1

    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: (place(line), line.baseline)):
        if rows and place(rows[-1][0]) == place(line) and line.baseline - rows[-1][0].baseline < SAME_ROW * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    page.lines = [line for row in rows for line in sorted(row, key=lambda line: line.box.left)]


def _is_shuffled(page: Page, is_scanned: bool) -> bool:
    """Full lines go back up their column, or back to an earlier column without going on down the page."""
    full = [
        line
        for line in page.lines
        if len(line.text) >= LONG_LINE and not line.is_graphic and line.box.width > FULL * line.column.width
    ]
    size = median(line.size for line in full) if full else 0
    for first, second in pairwise(line for line in full if same_size(line.size, size)):  # notices may be drawn last
        if first.column == second.column and second.baseline < first.baseline - first.size:
            return True
        starts_band = second.baseline > first.baseline + first.size and not is_scanned  # OCR's order says nothing
        if second.column.right < first.column.left and not starts_band:
            return True
    return False
