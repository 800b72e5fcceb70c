"""Find the part of the page that each caption describes, by growing it outwards from the caption."""

from collections import Counter
from dataclasses import dataclass

from papershelf.model.blocks import Algorithm, Figure, Float, Table
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Drawing, Line, Page
from papershelf.pdf.layout.captions import Caption, find_captions
from papershelf.pdf.layout.enclosures import enclosed_areas, ruled_stacks
from papershelf.pdf.layout.prose import prose_lines
from papershelf.pdf.layout.spaces import ABOVE, BELOW, CAPTION_GAP, Surroundings
from papershelf.pdf.layout.typography import Typography

Part = Line | Drawing

# Distances are in ems of the body text.
ROW_GAP = 1.7  # at most, between the rows of a table
LABEL_GAP = 1.2  # at most, between a drawing and the text that labels it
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
        self.continued: Caption | None = None  # whose picture is on the page before
        self.surroundings = Surroundings(page, self.em, self.captions, self.prose, [part.box for part in self.parts])

    def sides_with_content(self, caption: Caption) -> dict[int, Region]:
        return {side: region for side in (ABOVE, BELOW) if (region := self._region(caption, side))}

    def continue_from(self, before: "FloatFinder") -> None:
        """A word processor may end one page with a picture, and start the next with its caption."""
        caption = min(self.captions, key=lambda caption: caption.box.top, default=None)
        last = max(before.regions, key=lambda region: region.box.bottom, default=None)
        if not caption or caption.kind is not Figure or not last or last.caption:
            return
        opens_page = all(part.box.middle > caption.box.top for part in (*self.prose, *self.parts))
        if opens_page and all(part.box.middle < last.box.bottom for part in (*before.prose, *before.parts)):
            last.caption = self.continued = caption

    def find(self, table_side: int) -> list[Region]:
        captions = (caption for caption in self.captions if caption is not self.continued)
        for caption in sorted(captions, key=lambda caption: caption.kind is Figure):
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
        self.surroundings.claimed.append(region.box)
        taken = set(region.parts)
        self.parts = [part for part in self.parts if part not in taken]

    def _region(self, caption: Caption, side: int) -> Region | None:
        space = self.surroundings.open_space(caption, side)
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
            clear = large and not any(map(box.touches, (*self.surroundings.claimed, *(c.box for c in self.captions))))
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
    for index, finder in enumerate(finders):
        if index:
            finder.continue_from(finders[index - 1])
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
