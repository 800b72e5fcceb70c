"""The open space next to a caption: the rectangle that prose, headings and other floats leave free."""

from dataclasses import dataclass, field
from itertools import pairwise

from papershelf.model.blocks import Figure
from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.typography import column_of

ABOVE, BELOW = -1, 1
HAIR = 0.5  # points
# Distances are in ems of the body text.
CAPTION_GAP = 5  # at most, between a caption and its float
LEVEL = 0.6  # text so near a caption's line, and to one side of it, flows around its float
LABEL_ROOM = 3  # another float so near, and to one side, stands beside it
PANEL = 3  # the height from which a drawing may be part of a figure, and is no sign in a formula
WRAPPED = 20  # characters in a line of text that flows around a float, at least
REACH = 0.25  # of each column, that a float across the columns covers
OVERHANG = 6  # how far a wide float may stick out into the page's margin


@dataclass(slots=True)
class Surroundings:
    page: Page
    em: float
    captions: list[Caption]
    prose: set[Line]
    contents: list[Box]  # of all that may be part of a float
    claimed: list[Box] = field(default_factory=list)

    def open_space(self, caption: Caption, side: int, is_wide: bool = False) -> Box:
        """`is_wide`: the float is known to span the columns."""
        left, right = self._with_margins(hull(self.page.columns)) if is_wide else self._extent(caption)
        strip = self.page.box._replace(left=left, right=right)
        if side == ABOVE:
            edge = caption.box.top - HAIR
            return self.between_obstacles(strip, edge, but=caption)._replace(bottom=edge)
        edge = caption.box.bottom + HAIR
        return self.between_obstacles(strip, edge, but=caption)._replace(top=edge)

    def between_obstacles(self, strip: Box, height: float, but: Caption | None = None) -> Box:
        """The part of an upright strip that is open around `height`."""
        columns = hull(self.page.columns)
        heads = (line for line in self.page.furniture if line.box.shared_width(columns) > 0)
        obstacles = [line.box for line in (*self.prose, *heads) if line.spans[0].upright]
        obstacles += [other.box for other in self.captions if other is not but]
        obstacles += [box.grown(-1) for box in self.claimed] + self.page.head_rules
        obstacles = [box for box in obstacles if box.shared_width(strip.grown(-self.em)) > 0]
        top = max((box.bottom for box in obstacles if box.middle < height), default=strip.top)
        bottom = min((box.top for box in obstacles if box.middle >= height), default=strip.bottom)
        return strip._replace(top=top + HAIR, bottom=bottom - HAIR)

    def into_margins(self, space: Box) -> Box:
        """A wide float may take all of a margin that is empty beside it."""
        columns = hull(self.page.columns)
        others = (*(line.box for line in self.prose), *(caption.box for caption in self.captions), *self.claimed)
        level = [box for box in others if box.shared_height(space) > self.em / 2]
        left = max((box.right for box in level if box.centre < space.left), default=self.page.box.left)
        right = min((box.left for box in level if box.centre > space.right), default=self.page.box.right)
        return space._replace(
            left=min(left, space.left) if space.left < columns.left else space.left,
            right=max(right, space.right) if space.right > columns.right else space.right,
        )

    def goes_on_beside(self, found: Box, caption: Caption) -> bool:
        """The other columns have no text beside it, but more of it: what crosses a gutter, or has no other caption."""
        own = column_of(caption.box, self.page)
        band = hull((found, caption.box)).grown(-self.em / 2)
        others = [column for column in self.page.columns if column.shared_width(own) <= 0]
        beside = [band._replace(left=column.left, right=column.right) for column in others]
        captions = [other.box for other in self.captions if other is not caption]
        taken = (*captions, *self.claimed, *(line.box for line in self.prose))
        if any(box.touches(part) for part in beside for box in taken):
            return False
        more = [box for box in self.contents if any(map(box.touches, beside))]
        if any(box.shared_width(own) > self.em for box in more):
            return True
        rooms = (self.between_obstacles(column, band.middle).grown(1) for column in others)
        has_caption = any(room.touches(box) for room in rooms for box in captions if box.shared_width(own) <= 0)
        return caption.kind is Figure and not has_caption and any(box.height > PANEL * self.em for box in more)

    def _with_margins(self, column: Box) -> tuple[float, float]:
        columns = self.page.columns
        left = max((c.right + 1 for c in columns if c.right < column.left), default=column.left - OVERHANG * self.em)
        right = min((c.left - 1 for c in columns if c.left > column.right), default=column.right + OVERHANG * self.em)
        return left, right

    def _extent(self, caption: Caption) -> tuple[float, float]:
        """Its columns and the margins beside them, less what wrapped text and neighbouring floats take."""
        own, columns = caption.box, self.page.columns
        column = hull(columns) if self._spans_columns(caption) else column_of(own, self.page)
        left, right = self._with_margins(column)
        level = [x.box for x in self.prose if x.box.shared_height(own) > -LEVEL * self.em and len(x.text) > WRAPPED]
        level += [box for box in self.claimed if box.shared_height(own) > -LABEL_ROOM * self.em]
        left = max([left, *(box.right + 1 for box in level if box.right < own.left + 1)])
        right = min([right, *(box.left - 2 for box in level if box.left > own.right)])
        for other in (other.box for other in self.captions):
            if other.shared_width(Box(left, 0, right, 0)) > self.em and self._are_side_by_side(own, other):
                if other.left < own.left:
                    left = self._divide(other, own)
                else:
                    right = self._divide(own, other)
        return left, right

    def _spans_columns(self, caption: Caption) -> bool:
        """A short caption may stand at the left of a float that spans the columns."""
        near = caption.box.grown(CAPTION_GAP * self.em)._replace(left=caption.box.left, right=caption.box.right)
        return len(self.page.columns) > 1 and any(
            box.touches(near)
            and all(box.shared_width(column) > REACH * column.width for column in self.page.columns)
            and not any(line.box.shared_height(box) > 0 for line in self.prose)
            and not any(other is not caption and other.box.touches(box) for other in self.captions)
            for box in self.contents
        )

    def _are_side_by_side(self, first: Box, second: Box) -> bool:
        if first.shared_width(second) >= 0:
            return False
        gutters = (column.left - self.em for column in self.page.columns[1:])
        is_level = first.shared_height(second) >= -self.em
        if not is_level and any(box.left < x < box.right for x in gutters for box in (first, second)):
            return False
        both = hull((first, second))
        between = (line.box for line in self.prose if both.top < line.box.middle < both.bottom)
        return not any(box.shared_width(first) > 0 and box.shared_width(second) > 0 for box in between)

    def _divide(self, left: Box, right: Box) -> float:
        """The widest clear lane between two floats whose captions stand side by side."""
        band = hull((left, right)).grown(CAPTION_GAP * self.em)
        taken = stretches((box.left, box.right) for box in self.contents if box.shared_height(band) > 0)
        lanes = [(start - end, (start + end) / 2) for (_, end), (start, _) in pairwise(taken)]
        lanes = [lane for lane in lanes if left.right - self.em < lane[1] < right.left + self.em]
        return max(lanes)[1] if lanes else (left.right + right.left) / 2
