"""Order the running text by its frames: the runs of lines that the PDF draws one under another.

A page made in a layout program may draw its frames in any order, and may change its number of columns half way down.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import chained, in_one_row
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.typography import LONG_LINE, same_size
from papershelf.text.sentences import ends_clause, starts_lower

LABEL = re.compile(r"[\[(]?\d{1,3}[.)\]]?|[•◦▪■●–]")
MOST_FRAMES = 60  # a page with more is a table or a chart, and has no order to find
COLUMN_LINES = 4  # long lines that show a frame's width
OVERLAP = 3  # points
# In ems.
STEP_DOWN, STEP_UP = 4, 2.5  # at most, within a frame; the parts of a formula are drawn up and down
LABEL_GAP = 4


@dataclass(slots=True, eq=False)
class Frame:
    lines: list[Line]
    box: Box


def order_frames(page: Page, floats: list[Box]) -> None:
    """Of the orders that the page allows, take the one that breaks the fewest sentences."""
    frames = [Frame(run, hull(x.box for x in run)) for run in chained(_with_labels_placed(page.lines), _follows)]
    orders = [frames]
    if len(frames) > 1:
        across = [box for box in floats if sum(box.shared_width(c) > c.width / 2 for c in page.columns) > 1]
        around = [_by_place(frames, across)] if across else []
        orders = [frames, _by_place(frames, [])] if frames in around else [_by_place(frames, []), frames, *around]
        _give_own_columns(frames)
    page.lines = [line for frame in min(orders, key=_broken_sentences) for line in frame.lines]


def _with_labels_placed(lines: list[Line]) -> list[Line]:
    """The numbers of a list may be drawn apart from its entries."""
    labels: dict[Line, Line] = {}
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if LABEL.fullmatch(line.text) and not (following and following.box.shared_height(line.box) > 0):
            entries = (x for x in lines if in_one_row(line, x) and x.box.left - line.box.right < LABEL_GAP * x.size)
            entry = next((x for x in entries if x.column == line.column and len(x.text) >= LONG_LINE), None)
            labels |= {entry: line} if entry and entry not in labels else {}
    moved = set(labels.values())
    return [each for line in lines if line not in moved for each in (labels.get(line), line) if each]


def _follows(above: Line, line: Line) -> bool:
    is_near = -STEP_UP < (line.baseline - above.baseline) / max(line.size, above.size, 1) < STEP_DOWN
    is_short = min(len(line.text), len(above.text)) < LONG_LINE
    return is_near and (line.column == above.column or (is_short and line.box.shared_width(above.box) > 0))


def _by_place(frames: list[Frame], barriers: list[Box]) -> list[Frame]:
    """Down each column and then to the right. What runs across the columns starts them afresh."""
    extents = {frame: _extent(frame) for frame in frames}
    if max(box.left for box in extents.values()) + OVERLAP < min(box.right for box in extents.values()):
        return sorted(frames, key=lambda frame: frame.box.top)
    if len(frames) > MOST_FRAMES:
        return frames
    boxes = [*extents.values(), *barriers]

    def precedes(first: Box, second: Box) -> bool:
        if first.shared_width(second) > OVERLAP:
            return first.top < second.top
        across = [box for box in boxes if min(box.shared_width(first), box.shared_width(second)) > OVERLAP]
        if any((first.middle < box.middle) != (second.middle < box.middle) for box in across):
            return first.middle < second.middle
        return first.left < second.left

    before = {frame: {other for other in frames if precedes(extents[other], extents[frame])} for frame in frames}
    ordered: list[Frame] = []
    while before:
        frame = min(before, key=lambda frame: len(before[frame].difference(ordered)))
        ordered.append(frame)
        del before[frame]
    return ordered


def _extent(frame: Frame) -> Box:
    """A heading or a formula takes its whole column, however short it is."""
    if _are_wide(frame.lines):
        return frame.box
    columns = hull(line.column for line in frame.lines)
    return frame.box._replace(left=columns.left, right=columns.right)


def _are_wide(lines: list[Line]) -> bool:
    return sum(len(line.text) >= LONG_LINE for line in lines) >= COLUMN_LINES


def _give_own_columns(frames: list[Frame]) -> None:
    """Frames that stand side by side in one of the page's columns are columns themselves."""
    for frame in (frame for frame in frames if _are_wide(frame.lines)):
        column, band = frame.lines[0].column, frame.box.grown(frame.lines[0].size)
        for other in (other for other in frames if other is not frame and other.box.shared_height(band) > 0):
            beside = [
                line
                for line in other.lines
                if line.box.shared_width(frame.box) < 0 < line.box.shared_height(band)
                and line.box.shared_width(column) > line.box.width / 2
            ]
            for lines in (beside, frame.lines) if _are_wide(beside) else ():
                box = hull(line.box for line in lines)
                for line in lines:
                    line.column = line.column._replace(left=box.left, right=box.right)


def _broken_sentences(frames: list[Frame]) -> int:
    """Less those that go on well, since a page may also open and close in mid-sentence."""
    prose = [frame for frame in frames if any(len(line.text) >= LONG_LINE for line in frame.lines)]
    count = 0
    for before, after in pairwise(prose):
        last, first = before.lines[-1], after.lines[0]
        is_open = not ends_clause(last.text) and last.shortfall < last.column.width / 2
        if starts_lower(first.text):
            count += -1 if is_open and same_size(last.size, first.size) else 1
    return count
