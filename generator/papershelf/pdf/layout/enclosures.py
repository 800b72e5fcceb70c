"""Frames and rules that enclose a float. What lies inside belongs to it, however much it looks like prose."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from papershelf.model.blocks import Algorithm, Figure
from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.captions import Caption

SHORTEST_RULE = 60  # points; anything shorter is a fraction bar or an underline
TALLEST_SIDES = 20  # frames are looked for among so many upright strokes
NEXT_TO_CAPTION = 3  # ems


def enclosed_areas(page: Page, captions: list[Caption], em: float) -> list[Box]:
    def is_next_to(area: Box, caption: Caption) -> bool:
        return area.shared_width(caption.box) > 0 and area.shared_height(caption.box) > -NEXT_TO_CAPTION * em

    if not captions:
        return []
    areas = [area for area in _frames(page) if any(is_next_to(area, caption) for caption in captions)]
    for rules in ruled_stacks(page, captions, em):
        for caption in captions:
            if caption.kind is Algorithm and is_next_to(rules[0], caption) and rules[0].top > caption.box.top:
                areas.append(hull(rules[:2]))
            elif caption.kind not in (Algorithm, Figure) and is_next_to(hull(rules), caption):
                areas.append(hull(rules))
    return areas


def ruled_stacks(page: Page, captions: list[Caption], em: float) -> Iterator[list[Box]]:
    """Rules of one length, from the top down, with text close against them and no caption between."""
    for rules in _rules_by_extent(page):
        stack = rules[:1]
        for upper, lower in pairwise(rules):
            between = hull((upper, lower))
            inside = [line.box for line in page.lines if between.holds_centre_of(line.box)]
            text = hull(inside) if inside else between
            snug = text.top - upper.bottom < 1.3 * em and lower.top - text.bottom < 1.3 * em
            fits = text.left > between.left - 2 and text.right < between.right + 2 and (inside or between.height < em)
            if not (snug and fits) or any(between.holds_centre_of(caption.box) for caption in captions):
                if len(stack) > 1:
                    yield stack
                stack = []
            stack.append(lower)
        if len(stack) > 1:
            yield stack


def _rules_by_extent(page: Page) -> list[list[Box]]:
    """A rule may be drawn a cell at a time."""
    pieces: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for drawing in page.drawings:
        if drawing.is_rule:
            pieces[round(drawing.box.middle)].append((drawing.box.left, drawing.box.right))
    extents: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for height, intervals in sorted(pieces.items()):
        for left, right in stretches(intervals, 1):
            if right - left > SHORTEST_RULE:
                extents[round(left / 4), round(right / 4)].append(Box(left, height - 0.5, right, height + 0.5))
    return list(extents.values())


def _frames(page: Page) -> list[Box]:
    sides = [d.box for d in page.drawings if not d.included and d.box.width < 3 and d.box.height > 20]
    sides = sorted(sides, key=lambda box: -box.height)[:TALLEST_SIDES]
    return [
        hull((left, right))
        for left in sides
        for right in sides
        if right.left > left.right + SHORTEST_RULE and abs(left.top - right.top) + abs(left.bottom - right.bottom) < 3
    ]
