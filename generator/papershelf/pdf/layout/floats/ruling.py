"""Sort drawings into the rules and the shading that tables are drawn with, and the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from papershelf.pdf.file.geometry import Box, stretches
from papershelf.pdf.file.page import RULE_THICKNESS, Drawing, Page

# Distances are in points.
HEAVIEST_RULE = 4.5  # with the stroke's width on both sides
SLENDER = 10  # a heavy rule is so many times longer than it is thick
IN_LINE = 0.7  # the pieces of one rule lie this close to one line
JOINT = 1.2  # at most, between the pieces of a rule that is drawn a cell at a time
DOT_GAP = 4  # at most, between the dots or dashes of a rule
DASH = 5  # at most, the length of one
WHOLE_RULE = 0.9  # of a table's width, for a rule that runs across all of it
BLACK = (0, 0, 0)
TYPED_RULE = re.compile(r"(?:[._—–=·-] ?){30,}")
WHITE = 250  # in each channel; a paler ground cannot be seen
MOST_DRAWINGS = 20_000  # a page with more is a plot or a map


@dataclass
class Ruling:
    across: list[Box]  # whole rules, from the top down
    down: list[Box]
    shades: list[Box]  # coloured grounds, of cells or of rows
    others: list[Drawing]  # all but the rules

    @cached_property
    def edges(self) -> list[Box]:
        """All that parts one row from the next: the rules, and the borders of shaded rows."""
        borders = [Box(box.left, y, box.right, y) for box in self.shades for y in (box.top, box.bottom)]
        return _joined([*self.across, *borders])


def read_ruling(drawings: list[Drawing]) -> Ruling:
    if len(drawings) > MOST_DRAWINGS:
        return Ruling([], [], [], drawings)
    across, down, others = [], [], []
    grounds: list[Drawing] = []
    for drawing in drawings:
        box = drawing.box
        if drawing.included:
            others.append(drawing)
        elif is_unseen(drawing) and not (_is_thin(box.height, box.width) or _is_thin(box.width, box.height)):
            continue
        elif _is_thin(box.height, box.width) and box.width >= box.height:
            across.append(box)
        elif _is_thin(box.width, box.height):
            down.append(box)
        else:
            (grounds if drawing.fill and min(drawing.fill) < WHITE else others).append(drawing)
            if drawing.stroke:
                across += [box._replace(bottom=box.top + 1), box._replace(top=box.bottom - 1)]
                down += [box._replace(right=box.left + 1), box._replace(left=box.right - 1)]
    upright = [_mirrored(box) for box in _joined(map(_mirrored, down))]
    grounds = list(_outermost(grounds))
    return Ruling(_joined(across), upright, [ground.box for ground in grounds], others + grounds)


def draw_typed_rules(page: Page) -> None:
    """A line of nothing but dots or dashes is a rule."""
    typed = {line for line in page.lines if TYPED_RULE.fullmatch(line.text) and not line.is_graphic}
    page.drawings += [rule_at(line.box) for line in page.lines if line in typed]
    page.lines = [line for line in page.lines if line not in typed]


def rule_at(box: Box) -> Drawing:
    return Drawing(box, False, stroke=BLACK)


def is_unseen(drawing: Drawing) -> bool:
    """A path that is painted white, or not at all."""
    colours = (colour for colour in (drawing.fill, drawing.stroke) if colour)
    return not (drawing.included or drawing.is_image) and all(min(colour) >= WHITE for colour in colours)


def _is_thin(thickness: float, length: float) -> bool:
    return thickness <= RULE_THICKNESS or (thickness <= HEAVIEST_RULE and length > SLENDER * thickness)


def _mirrored(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _joined(pieces: Iterable[Box]) -> list[Box]:
    lines: list[list[Box]] = []
    for piece in sorted(pieces, key=lambda box: box.middle):
        if lines and piece.middle - lines[-1][0].middle < IN_LINE:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    rules = []
    for line in lines:
        dotted = stretches(((box.left, box.right) for box in line if box.width <= DASH), DOT_GAP)
        whole = stretches([*dotted, *((box.left, box.right) for box in line if box.width > DASH)], JOINT)
        rules += [Box(left, line[0].middle, right, line[0].middle) for left, right in whole if right - left > DASH / 2]
    return rules


def _outermost(grounds: list[Drawing]) -> Iterator[Drawing]:
    """A word processor shades a cell, and then each of its lines again."""
    latest: dict[object, Box] = {}
    for ground in grounds:
        outer = latest.get(ground.fill)
        if not outer or ground.box.clipped(outer.grown(IN_LINE)) != ground.box:
            latest[ground.fill] = ground.box
            yield ground
