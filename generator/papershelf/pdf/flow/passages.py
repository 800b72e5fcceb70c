"""A passage is the lines of one paragraph, heading, list item or reference entry."""

from collections.abc import Iterable
from dataclasses import dataclass

from papershelf.pdf.file.lines import in_one_row, join_lines
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout.formulas import Display

LONGEST_HEADING = 3  # lines
# In ems.
INDENT = 0.45
OVERLAP, OFFSET = 3, 0.75  # at most, between the pieces of a line that a fraction or a large sign parted


@dataclass(slots=True, eq=False)
class Passage:
    lines: list[Line]
    level: int = 0  # of a heading; 0 for all else
    is_numbered: bool = False  # a heading that starts with its number
    is_unsure: bool = False  # a heading that may be only emphasised text

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def hangs(self) -> bool:
        return len(self.lines) > 1 and self.lines[1].indent > self.lines[0].indent + INDENT * self.lines[0].size


def join_rows(items: Iterable[Line | Display]) -> list[Line | Display]:
    """Put together the pieces of a line that wide spaces parted."""
    rows: list[list[Line] | Display] = []
    for item in items:
        last = rows[-1] if rows else None
        if isinstance(item, Display):
            rows.append(item)
        elif isinstance(last, list) and item.column == last[-1].column and _same_line(last[-1], item):
            last.append(item)
        else:
            rows.append([item])
    return [join_lines(row) if isinstance(row, list) else row for row in rows]


def _same_line(first: Line, second: Line) -> bool:
    level = second.box.shared_height(first.box) > 0 and second.box.left > first.box.right - OVERLAP * first.size
    return in_one_row(first, second) or (level and abs(second.baseline - first.baseline) < OFFSET * first.size)
