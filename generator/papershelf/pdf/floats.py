"""Find the part of the page that each caption describes.

A float lies in the open space next to its caption: the rectangle that prose, headings and other captions leave free.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from papershelf.model.blocks import Algorithm, Figure, Float, Table
from papershelf.pdf.captions import Caption, find_captions
from papershelf.pdf.enclosures import enclosed_areas, ruled_stacks
from papershelf.pdf.geometry import Box, hull, stretches
from papershelf.pdf.page import Drawing, Line, Page
from papershelf.pdf.prose import prose_lines
from papershelf.pdf.typography import Typography, column_of

Part = Line | Drawing

ABOVE, BELOW = -1, 1
# Distances are in ems of the body text.
CAPTION_GAP = 5  # at most, between a caption and its float
ROW_GAP = 1.7  # at most, between the rows of a table
LABEL_GAP = 1.2  # at most, between a drawing and the text that labels it
OVERHANG = 6  # how far a wide float may stick out into the page's margin
SMALLEST_PICTURE = 5  # anything narrower or lower, without a caption, is an icon or a logo


@dataclass(slots=True, eq=False)
class Region:
    """A float on the page."""

    page: Page
    caption: Caption | None
    box: Box
    parts: list[Part]

    @property
    def lines(self) -> list[Line]:
        return [part for part in self.parts if isinstance(part, Line)]

    @property
    def kind(self) -> type[Float]:
        return self.caption.kind if self.caption else Figure


class FloatFinder:
    """Shares one page out among its captions."""

    def __init__(self, page: Page, typography: Typography) -> None:
        self.page, self.em = page, typography.size
        self.captions = list(find_captions(page, typography))
        in_captions = {line for caption in self.captions for line in caption.lines}
        lines = [line for line in page.lines if line not in in_captions]
        self.prose = prose_lines(lines, enclosed_areas(page, self.captions, self.em), page, typography)
        self.parts: list[Part] = [line for line in lines if line not in self.prose]
        self.parts += [drawing for drawing in page.drawings if drawing.box.area < 0.9 * page.box.area]
        self.regions: list[Region] = []

    def sides_with_content(self, caption: Caption) -> dict[int, Region]:
        return {side: region for side in (ABOVE, BELOW) if (region := self._region(caption, side))}

    def find(self, table_side: int) -> list[Region]:
        for caption in sorted(self.captions, key=lambda caption: caption.kind is Figure):
            sides = self.sides_with_content(caption)
            usual = ABOVE if caption.kind is Figure else BELOW if caption.kind is Algorithm else table_side
            if len(sides) == 2 and caption.kind is Table:
                sides = {side: r for side, r in sides.items() if not all(line.is_graphic for line in r.lines)} or sides
            if len(sides) == 2 and caption.kind is Table:
                gaps = {side: -region.box.shared_height(caption.box) for side, region in sides.items()}
                usual = -usual if gaps[usual] > gaps[-usual] + self.em else usual
            if region := sides.get(usual) or sides.get(-usual) or self._beside(caption):
                self._claim(region)
        self._find_uncaptioned()
        return self.regions

    def _claim(self, region: Region) -> None:
        self.regions.append(region)
        taken = set(region.parts)
        self.parts = [part for part in self.parts if part not in taken]

    def _region(self, caption: Caption, side: int) -> Region | None:
        space = self._open_space(caption, side)
        found = [part for part in self.parts if _lies_in(part, space)]
        edge = caption.box.top if side == ABOVE else caption.box.bottom

        def distance(part: Part) -> float:
            return max(0, edge - part.box.bottom if side == ABOVE else part.box.top - edge)

        found.sort(key=distance)
        drawn = [part for part in found if isinstance(part, Drawing) and not _is_text_rule(part, caption.kind)]
        farthest = distance(drawn[-1]) if drawn and caption.kind is Figure else 0
        parts: list[Part] = []
        reach = 0.0
        for part in found:
            allowed = self._allowed_gap(part, parts, caption, distance(part) <= farthest)
            if distance(part) - reach > allowed * self.em:
                break
            parts.append(part)
            reach = max(reach, distance(part) + part.box.clipped(space).height)
        if not parts:
            return None
        box = hull(part.box for part in parts).clipped(space)
        return Region(self.page, caption, box, parts) if box.height > 1.2 * self.em else None

    def _allowed_gap(self, part: Part, parts: list[Part], caption: Caption, among_drawings: bool) -> float:
        if not parts or among_drawings:
            return CAPTION_GAP
        if caption.kind is Figure:
            return LABEL_GAP if any(isinstance(other, Drawing) and other.included for other in parts) else ROW_GAP
        last = parts[-1]
        closed = isinstance(last, Drawing) and last.is_rule and last.box.width > 0.4 * caption.box.width
        if _is_included(part) and not _is_included(parts[0]) and len(parts) > 3:
            return 0
        return LABEL_GAP if closed and len(parts) > 3 else ROW_GAP

    def _open_space(self, caption: Caption, side: int) -> Box:
        left, right = self._extent(caption)
        across = Box(left + self.em, 0, right - self.em, 0)
        obstacles = [line.box for line in (*self.prose, *self.page.furniture) if line.spans[0].upright]
        obstacles += [other.box for other in self.captions if other is not caption]
        obstacles += [region.box.grown(-1) for region in self.regions] + self.page.head_rules
        obstacles = [box for box in obstacles if box.shared_width(across) > 0]
        if side == ABOVE:
            top = max((box.bottom for box in obstacles if box.middle < caption.box.top), default=0)
            return Box(left, top + 0.5, right, caption.box.top - 0.5)
        bottom = min((box.top for box in obstacles if box.middle > caption.box.bottom), default=self.page.box.bottom)
        return Box(left, caption.box.bottom + 0.5, right, bottom - 0.5)

    def _extent(self, caption: Caption) -> tuple[float, float]:
        """Its columns and the margins beside them, less what wrapped text and neighbouring floats take."""
        own, columns = caption.box, self.page.columns
        column = column_of(own, self.page)
        near = own.grown(CAPTION_GAP * self.em)._replace(left=own.left, right=own.right)
        for part in self.parts:  # a short caption may stand at the left of a float that spans the columns
            if part.box.touches(near) and all(part.box.shared_width(c) > 0.25 * c.width for c in columns):
                column = hull(columns) if not self._text_beside(part.box, caption) else column
        left = max((c.right + 1 for c in columns if c.right < column.left), default=column.left - OVERHANG * self.em)
        right = min((c.left - 1 for c in columns if c.left > column.right), default=column.right + OVERHANG * self.em)
        for line in self.prose:
            if line.box.shared_height(own) > -0.6 * self.em and line.box.shared_width(own) < 0 and len(line.text) > 20:
                if line.box.left < own.left:
                    left = max(left, line.box.right + 2)
                else:
                    right = min(right, line.box.left - 2)
        for other in self.captions:
            if other.box.shared_width(own) < 0 and other.box.shared_width(Box(left, 0, right, 0)) > self.em:
                if self._are_side_by_side(own, other.box):
                    if other.box.left < own.left:
                        left = self._divide(other.box, own)
                    else:
                        right = self._divide(own, other.box)
        return left, right

    def _text_beside(self, box: Box, caption: Caption) -> bool:
        return any(line.box.shared_height(box) > 0 for line in self.prose) or any(
            other is not caption and other.box.touches(box) for other in self.captions
        )

    def _are_side_by_side(self, first: Box, second: Box) -> bool:
        both = hull((first, second))
        gutters = (column.left - self.em for column in self.page.columns[1:])
        if first.shared_height(second) < -self.em and any(
            b.left < x < b.right for x in gutters for b in (first, second)
        ):
            return False
        between = (line.box for line in self.prose if both.top < line.box.middle < both.bottom)
        return not any(box.shared_width(first) > 0 and box.shared_width(second) > 0 for box in between)

    def _divide(self, left: Box, right: Box) -> float:
        """The widest clear lane between two floats whose captions stand side by side."""
        band = hull((left, right)).grown(CAPTION_GAP * self.em)
        near = [*self.parts, *(part for region in self.regions for part in region.parts)]
        taken = stretches((part.box.left, part.box.right) for part in near if part.box.shared_height(band) > 0)
        lanes = [(start - end, (start + end) / 2) for (_, end), (start, _) in pairwise(taken)]
        lanes = [lane for lane in lanes if left.right - self.em < lane[1] < right.left + self.em]
        return max(lanes)[1] if lanes else (left.right + right.left) / 2

    def _beside(self, caption: Caption) -> Region | None:
        """Some journals set the caption in the margin next to its figure."""
        level = [p.box for p in self.parts if isinstance(p, Drawing) and p.box.shared_height(caption.box) > 0]
        level = [box for box in level if box.shared_width(caption.box) < 0 and box.height > 2 * self.em]
        return self._around(hull(level), caption) if level else None

    def _around(self, box: Box, caption: Caption | None) -> Region | None:
        if any(box.holds_centre_of(line.box) for line in self.prose):
            return None
        return Region(self.page, caption, box, [part for part in self.parts if box.holds_centre_of(part.box)])

    def _find_uncaptioned(self) -> None:
        pictures = [part for part in self.parts if isinstance(part, Drawing) and part.included]
        for picture in pictures:
            box = picture.box
            large = min(box.width, box.height) > SMALLEST_PICTURE * self.em
            clear = large and not any(other.box.touches(box) for other in (*self.regions, *self.captions))
            if clear and (region := self._around(box, None)):
                self._claim(region)
        for rules in ruled_stacks(self.page, self.captions, self.em):
            box = hull(rules).grown(1)
            if not any(other.box.touches(box) for other in self.regions) and (region := self._around(box, None)):
                cells = region.lines
                if len(cells) > 2 * len({round(cell.baseline) for cell in cells}) - 1 > 2:
                    self._claim(region)


def find_floats(pages: list[Page], typography: Typography) -> tuple[list[Caption], list[Region]]:
    """Takes the captions and the floats' text out of each page's lines."""
    finders = [FloatFinder(page, typography) for page in pages]
    votes = Counter({BELOW: 1, ABOVE: 0})
    for finder in finders:
        for caption in finder.captions:
            if caption.kind is Table and len(sides := finder.sides_with_content(caption)) == 1:
                votes.update(dict.fromkeys(sides, 2))
    regions = []
    for finder in finders:
        found = finder.find(votes.most_common(1)[0][0])
        taken = {part for region in found for part in region.parts}
        taken.update(line for caption in finder.captions for line in caption.lines)
        finder.page.drawings = [drawing for drawing in finder.page.drawings if drawing not in taken]
        finder.page.lines = [line for line in finder.page.lines if line not in taken]
        regions += found
    return [caption for finder in finders for caption in finder.captions], regions


def _lies_in(part: Part, space: Box) -> bool:
    if isinstance(part, Drawing) and part.included:  # its bounds may take in blank or clipped margins
        return space.touches(part.box) and part.box.clipped(space).area > 0.3 * min(part.box.area, space.area)
    return space.holds_centre_of(part.box)


def _is_included(part: Part) -> bool:
    return part.included if isinstance(part, Drawing) else part.spans[0].embedded


def _is_text_rule(drawing: Drawing, kind: type[Float]) -> bool:
    """Fraction bars and underlines are no sign that a figure reaches so far."""
    return kind is Figure and drawing.is_rule and drawing.box.width < 100
