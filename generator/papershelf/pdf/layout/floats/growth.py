"""Find the part of the page that a caption describes, by growing it outwards from the caption."""

from papershelf.model.blocks import Figure, Table
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Drawing
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.regions import Part, Region
from papershelf.pdf.layout.floats.spaces import ABOVE, CAPTION_GAP, Surroundings

# Distances are in ems of the body text.
ROW_GAP = 1.7  # at most, between the rows of a table
LABEL_GAP = 1.2  # at most, between a drawing and the text that labels it
LOWEST_FLOAT = 1.2
SHORT_RULE = 10  # fraction bars and underlines are shorter, and no sign that a figure reaches so far
FEW_PARTS = 3  # so many are only the start of a table
CLOSING_RULE = 0.4  # of the caption's width, at least
IN_THE_SPACE = 0.3  # of an included graphic, whose bounds may take in blank or clipped margins


def grow(caption: Caption, side: int, parts: list[Part], surroundings: Surroundings) -> Region | None:
    """A short caption says nothing of how many columns its float takes."""
    region = _grow_in(surroundings.open_space(caption, side), caption, side, parts, surroundings)
    if region and surroundings.goes_on_beside(region.box, caption):
        space = surroundings.open_space(caption, side, is_wide=True)
        return _grow_in(space, caption, side, parts, surroundings) or region
    return region


def _grow_in(space: Box, caption: Caption, side: int, parts: list[Part], surroundings: Surroundings) -> Region | None:
    em = surroundings.em
    edge = caption.box.top if side == ABOVE else caption.box.bottom

    def distance(part: Part) -> float:
        return max(0, edge - part.box.bottom if side == ABOVE else part.box.top - edge)

    found = sorted((part for part in parts if _lies_in(part, space)), key=distance)
    drawn = [p for p in found if isinstance(p, Drawing) and not (p.is_rule and p.box.width < SHORT_RULE * em)]
    farthest = distance(drawn[-1]) if drawn and caption.kind is Figure else 0
    taken: list[Part] = []
    reach, has_graphic = 0.0, False
    for part in found:
        is_free = not taken or distance(part) <= farthest
        allowed = CAPTION_GAP if is_free else _allowed_gap(part, taken, caption, has_graphic)
        if distance(part) - reach > allowed * em:
            break
        taken.append(part)
        has_graphic |= isinstance(part, Drawing) and part.included
        reach = max(reach, distance(part) + part.box.clipped(space).height)
    if not taken:
        return None
    box = hull(part.box for part in taken).clipped(wide := surroundings.into_margins(space))
    outside = [p for p in parts if wide.holds_centre_of(p.box) and not space.holds_centre_of(p.box)]
    for part in sorted(outside, key=lambda part: abs(part.box.centre - box.centre)):
        if part not in taken and box.grown(LABEL_GAP * em).touches(part.box):
            box = hull((box, part.box)).clipped(wide)
            taken.append(part)
    is_head = caption.kind is Table and side != ABOVE and len(taken) > 1  # its rows are followed later
    return Region(surroundings.page, caption, box, taken) if box.height > LOWEST_FLOAT * em or is_head else None


def _allowed_gap(part: Part, taken: list[Part], caption: Caption, has_graphic: bool) -> float:
    if caption.kind is Figure:
        return LABEL_GAP if has_graphic else ROW_GAP
    if len(taken) <= FEW_PARTS:
        return ROW_GAP
    if _is_included(part) and not _is_included(taken[0]):
        return 0
    last = taken[-1]
    is_closed = isinstance(last, Drawing) and last.is_rule and last.box.width > CLOSING_RULE * caption.box.width
    return LABEL_GAP if is_closed else ROW_GAP


def _lies_in(part: Part, space: Box) -> bool:
    if isinstance(part, Drawing) and part.included:
        least = IN_THE_SPACE * min(part.box.area, space.area)
        return space.touches(part.box) and part.box.clipped(space).area > least
    return space.holds_centre_of(part.box)


def _is_included(part: Part) -> bool:
    return part.included if isinstance(part, Drawing) else part.spans[0].embedded
