"""Find the boxes and side bars of a page: prose on a tint, in a frame or in the margin."""

from collections import defaultdict
from dataclasses import dataclass

from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import RULE_THICKNESS, Line, Page
from papershelf.pdf.layout.typography import LONG_LINE, same_size
from papershelf.text.labels import read_label
from papershelf.text.sections import names_references
from papershelf.text.sentences import starts_lower

NARROWEST, LOWEST = 90, 24  # points
LARGEST = 0.6  # of the page; anything larger is its ground or its border
NEAR = 3  # points within which edges meet
NEAR_WHITE = 252
LABEL_GAP = 2.5  # ems, at most, from "Box 1" down to its frame
FEWEST_LINES = 2  # of prose
SMALL_PRINT = 0.9  # of the body size, at most
FEWEST_IN_MARGIN = 4  # lines of several words
WIDEST_MARGIN = 0.2  # of the page; anything wider is a column
TITLES = 0.15  # the share of a box's lines, at most, that run across its columns
MOST_STROKES = 400  # a page with more has a chart or a grid among its lines, and pairing them would be slow


@dataclass(slots=True, eq=False)
class SideBar:
    box: Box
    lines: list[Line]


def find_side_bars(page: Page, lines: list[Line], body_size: float) -> list[SideBar]:
    """Each one's lines get its text's width as their column."""
    bars: list[SideBar] = []
    for box in sorted(_enclosures(page), key=lambda box: -box.area):
        if box.area > LARGEST * page.box.area or any(box.touches(bar.box.grown(-NEAR)) for bar in bars):
            continue
        inside = [line for line in lines if box.holds_centre_of(line.box)]
        prose = [line for line in inside if len(line.text) >= LONG_LINE and not line.font.typewriter]
        if len(prose) >= FEWEST_LINES and not _is_running_text(inside, body_size):
            text = hull(line.box for line in inside)
            if text.left > box.left - NEAR and text.right < box.right + NEAR:
                _set_columns(inside, text)
                bars.append(SideBar(box, [line for line in lines if _is_label_of(line, box)] + inside))
    boxed = {line for bar in bars for line in bar.lines}
    free = (line for line in lines if line not in boxed and not line.is_graphic)
    return bars + _in_margins(page, [line for line in free if line.size < SMALL_PRINT * body_size])


def _is_running_text(lines: list[Line], body_size: float) -> bool:
    """A figure's border may reach over the text, where a clipping path hides it."""
    goes_on = starts_lower(lines[0].text) and same_size(lines[0].size, body_size)
    return goes_on or any(names_references(line.text) for line in lines)


def _is_label_of(line: Line, box: Box) -> bool:
    is_over = 0 < box.top - line.box.middle < LABEL_GAP * line.size and line.box.shared_width(box) > 0
    return is_over and (label := read_label(line.text)) is not None and label.kind == "box"


def _in_margins(page: Page, small: list[Line]) -> list[SideBar]:
    """Small print beside the outer column would be read into the lines that it is level with."""
    bars = []
    left = [line for line in small if line.box.right < page.columns[0].left]
    right = [line for line in small if line.box.left > page.columns[-1].right]
    for lines in (left, right):
        if sum(" " in line.text for line in lines) >= FEWEST_IN_MARGIN:
            box = hull(line.box for line in lines)
            if box.width < WIDEST_MARGIN * page.box.width:
                bars.append(SideBar(box, sorted(lines, key=lambda line: line.baseline)))
                for line in lines:
                    line.column = box
    return bars


def _set_columns(lines: list[Line], text: Box) -> None:
    columns = stretches((line.box.left, line.box.right) for line in lines if line.box.width < text.width / 2)
    wide = sum(line.box.width > text.width / 2 for line in lines)
    has_columns = wide < FEWEST_LINES or (len(columns) > 1 and wide < TITLES * len(lines))
    for line in lines:
        own = next((c for c in columns if has_columns and c[0] <= line.box.left and line.box.right <= c[1]), None)
        line.column = text._replace(left=own[0], right=own[1]) if own else text


def _enclosures(page: Page) -> list[Box]:
    """A tint may be painted a line at a time, and a frame a side at a time."""
    drawings = [drawing for drawing in page.drawings if not drawing.included]
    if len(drawings) > MOST_STROKES:
        return []
    tints: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for drawing in drawings:
        box = drawing.box
        is_visible = any(colour and min(colour) < NEAR_WHITE for colour in (drawing.stroke, drawing.fill))
        if box.width > NARROWEST and not drawing.is_rule and is_visible:
            tints[round(box.left / NEAR), round(box.right / NEAR)].append(box)
    found = [
        boxes[0]._replace(top=top, bottom=bottom)
        for boxes in tints.values()
        for top, bottom in stretches(((box.top, box.bottom) for box in boxes), NEAR)
    ]
    strokes: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for box in (drawing.box for drawing in drawings if drawing.box.width <= RULE_THICKNESS < drawing.box.height):
        strokes[round(box.centre)].append((box.top, box.bottom))
    sides = [Box(x, top, x, bottom) for x, own in strokes.items() for top, bottom in stretches(own, NEAR)]
    found += [
        hull((left, right))
        for left in sides
        for right in sides
        if right.left > left.left + NARROWEST and abs(left.top - right.top) + abs(left.bottom - right.bottom) < 2 * NEAR
    ]
    rules = [drawing.box for drawing in drawings if drawing.is_rule and drawing.box.width > NARROWEST]
    found += [frame for side in sides if side.height > LOWEST and (frame := _open_frame(side, rules))]
    return [box for box in found if box.height > LOWEST]


def _open_frame(side: Box, rules: list[Box]) -> Box | None:
    """One that has a single side, with a rule from each of its ends."""
    meeting = [rule for rule in rules if min(abs(rule.left - side.left), abs(rule.right - side.left)) < NEAR]
    top, bottom = (next((x for x in meeting if abs(x.middle - end) < NEAR), None) for end in (side.top, side.bottom))
    return hull((top, bottom)) if top and bottom and abs(top.centre - bottom.centre) < NEAR else None
