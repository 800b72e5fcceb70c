"""Find each page's columns from its long lines, and give each line the column that it stands in."""

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.typography import LINES_FOR_A_LAYOUT, column_of, long_lines

FITTING = 0.1  # a page with a smaller share of its lines in the usual columns has its own
FULL = 0.85  # of a column's width, for a line that fills it
FULL_RANK = 0.6  # among the long lines by width: above the last lines of paragraphs, below those that span
NEXT_COLUMN = 0.8  # of a column's width, at least, from its left edge to the next one's
STRAYS = 0.1  # the share of lines that may stick out of their column
INDENT = 3  # ems, at most
OVERHANG = 4  # points by which a line may


def find_columns(pages: list[Page]) -> None:
    alike: dict[tuple[bool, int], list[Page]] = {}
    for page in pages:  # left-hand and right-hand pages may have different margins
        alike.setdefault((page.number % 2 == 0, round(page.box.width)), []).append(page)
    for group in alike.values():
        usual = _columns([line.box for page in group for line in long_lines(page)], group[0].box)
        for page in group:
            boxes = [line.box for line in long_lines(page)]
            has_own = len(boxes) >= LINES_FOR_A_LAYOUT and _filled(boxes, usual) < FITTING * len(boxes)
            own = _columns(boxes, page.box) if has_own else []
            page.columns = own if _filled(boxes, own) >= LINES_FOR_A_LAYOUT else usual
            for line in page.lines:
                line.column = column_of(line.box, page)
            _take_back_overfull(page)


def _take_back_overfull(page: Page) -> None:
    """A web address may stick out of its column, and over the text of the next."""
    for line in (line for line in page.lines if line.column not in page.columns and not line.is_graphic):
        own = column_of(line.box._replace(right=line.box.left + line.size), page)
        beside = (other.box for other in long_lines(page) if other.column.left > own.right)
        if abs(line.box.left - own.left) < INDENT * line.size and any(map(line.box.touches, beside)):
            line.column = own


def _filled(boxes: list[Box], columns: list[Box]) -> int:
    return sum(
        box.width > FULL * column.width and column.left - OVERHANG < box.left and box.right < column.right + OVERHANG
        for column in columns
        for box in boxes
    )


def _columns(boxes: list[Box], page: Box) -> list[Box]:
    """Lines of the usual full width, grouped by where they stand."""
    if not boxes:
        return [page]
    full = sorted(box.width for box in boxes)[int(len(boxes) * FULL_RANK)]
    groups: list[list[Box]] = []
    for box in sorted(box for box in boxes if abs(box.width - full) <= (1 - FULL) * full):
        if not groups or box.left > groups[-1][0].left + NEXT_COLUMN * full:
            groups.append([])
        groups[-1].append(box)
    columns = []
    lefts = [group[int(len(group) * STRAYS)].left for group in groups]
    for group, left, limit in zip(groups, lefts, [*lefts[1:], page.right], strict=True):
        # A wide table's cells may be as long as the text's lines, and run across the gutter.
        inside = [box for box in group if box.right < limit]
        rights = sorted(box.right for box in (inside if 2 * len(inside) > len(group) else group))
        columns.append(Box(left, page.top, rights[int(len(rights) * (1 - STRAYS))], page.bottom))
    return columns
