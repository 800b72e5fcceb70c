"""Share one page out among its floats: ruled tables first, then what each caption leads to, then what has none."""

from functools import partial
from itertools import islice

from papershelf.model.blocks import Algorithm, Figure, Float, Table
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Drawing, Line, Page
from papershelf.pdf.layout.captions import Caption, find_captions
from papershelf.pdf.layout.floats.beside import beside
from papershelf.pdf.layout.floats.bodies import BodyFinder
from papershelf.pdf.layout.floats.edges import table_region, take_notes, widen
from papershelf.pdf.layout.floats.enclosures import enclosed_areas
from papershelf.pdf.layout.floats.growth import grow
from papershelf.pdf.layout.floats.lanes import lengthen, sequel_of
from papershelf.pdf.layout.floats.pairing import pair_bodies, sides_of
from papershelf.pdf.layout.floats.regions import Part, Region, within
from papershelf.pdf.layout.floats.rows import is_tabular, rows_of
from papershelf.pdf.layout.floats.ruling import draw_typed_rules, is_unseen, read_ruling, rule_at
from papershelf.pdf.layout.floats.spaces import ABOVE, BELOW, Surroundings
from papershelf.pdf.layout.floats.unruled import unruled_bodies
from papershelf.pdf.layout.prose import prose_lines
from papershelf.pdf.layout.typography import Typography

MOST_FLOATS = 24  # on a page; more captions are a list of figures, and more pictures are the tiles of one
# Distances are in ems of the body text.
SMALLEST_PICTURE = 5  # anything narrower or lower, without a caption, is an icon or a logo
FACING = 2.5  # a float that is nearer to its caption than this, and higher, is not doubted
SQUARELY = 0.7  # of the narrower of the two
BACKGROUND = 0.9  # of the page's area; a drawing so large is its ground
RULE_ROOM = 1.5  # points around a table's rules, for their thickness

Sides = dict[type[Float], int]  # on which side of its caption each kind stands
USUAL_SIDES: Sides = {Figure: ABOVE, Table: BELOW, Algorithm: BELOW}


class FloatFinder:
    def __init__(self, page: Page, typography: Typography) -> None:
        self.page, self.em = page, typography.size
        draw_typed_rules(page)
        captions = list(islice(find_captions(page, typography), MOST_FLOATS + 1))
        self.captions = captions if len(captions) <= MOST_FLOATS else []
        self.ruling = read_ruling([*page.drawings, *map(rule_at, page.head_rules)])
        bodies = BodyFinder(page, self.ruling, self.captions, typography).find()
        self.bodies = [body.grown(RULE_ROOM) for body in bodies]
        in_captions = {line for caption in self.captions for line in caption.lines}
        lines = [line for line in page.lines if line not in in_captions]
        self.tabular = [body for body in self.bodies if is_tabular(rows_of(within(body, lines)))]
        enclosed = enclosed_areas(self.ruling, self.captions, hull(page.columns), self.em) + self.tabular
        self.prose = prose_lines(lines, enclosed, page, typography)
        self.parts: list[Part] = [line for line in lines if line not in self.prose]
        self.parts += [d for d in page.drawings if d.box.area < BACKGROUND * page.box.area and not _is_blank(d)]
        self.regions: list[Region] = []
        self.surroundings = Surroundings(page, self.em, self.captions, self.prose, [part.box for part in self.parts])

    def sides_with_float(self, caption: Caption) -> list[int]:
        if caption.kind is Figure:
            return [side for side, region in self._grown(caption).items() if region.drawings and self._faces(region)]
        return sides_of(caption, self.bodies, self.em) or list(self._grown(caption))

    def find(self, sides: Sides, settled: Caption | None = None, unfinished: Region | None = None) -> None:
        """`settled` has its picture on the page before, and `unfinished` is a table that ends that page."""
        paired = pair_bodies(self.captions, self.bodies, self.tabular, sides[Table], self.surroundings)
        for caption, bodies in paired.items():
            self._claim(self._table(caption, bodies))
        waiting = []
        for caption in sorted(self.captions, key=lambda caption: caption.kind is Figure):
            if caption not in paired and caption is not settled:
                region = self._described_by(caption, sides[caption.kind])
                if region and (caption.kind is not Figure or self._is_sure(region, sides[Figure])):
                    self._claim(region)
                else:
                    waiting.append(caption)
        for caption in waiting:
            found = (beside(caption, self.parts, self.surroundings), self._described_by(caption, sides[caption.kind]))
            if region := max(filter(None, found), key=lambda region: region.box.area, default=None):
                self._claim(region)
        if unfinished and (sequel := sequel_of(unfinished, self.parts, self.bodies, self.ruling, self.surroundings)):
            self._claim(sequel)
        self._find_uncaptioned()
        placed = {region.caption for region in self.regions}
        for caption in waiting:
            if caption not in placed and caption.is_sure and not caption.is_supplement:
                self._give_nearest(caption)

    def clear_page(self, but: set[Caption]) -> None:
        taken: set[Part] = {line for caption in self.captions if caption not in but for line in caption.lines}
        for piece in (piece for region in self.regions for piece in region.pages):
            taken.update(piece.parts, (line for row in piece.notes for line in row.lines))
        self.page.drawings = [drawing for drawing in self.page.drawings if drawing not in taken]
        self.page.furniture = [line for line in self.page.furniture if line not in taken]
        self.page.lines = [line for line in self.page.lines if line not in taken]

    def _grown(self, caption: Caption) -> dict[int, Region]:
        sides = (ABOVE, BELOW)
        return {side: region for side in sides if (region := grow(caption, side, self.parts, self.surroundings))}

    def _described_by(self, caption: Caption, usual: int) -> Region | None:
        sides = self._grown(caption)
        if len(sides) > 1 and caption.kind is Table:
            sides = {side: r for side, r in sides.items() if not all(line.is_graphic for line in r.lines)} or sides
        if len(sides) > 1 and caption.kind is Table:
            gaps = {side: -region.box.shared_height(caption.box) for side, region in sides.items()}
            usual = -usual if gaps[usual] > gaps[-usual] + self.em else usual
        return sides.get(usual) or sides.get(-usual)

    def _is_sure(self, figure: Region, usual: int) -> bool:
        """On the other side it may be the next caption's, so it waits for that."""
        assert figure.caption
        return self._faces(figure) and (figure.box.middle - figure.caption.box.middle) * usual > 0

    def _faces(self, region: Region) -> bool:
        """Whether it stands squarely above or below its caption."""
        assert region.caption
        own = region.caption.box
        is_near = region.box.shared_height(own) > -FACING * self.em and region.box.height > FACING * self.em
        return is_near and region.box.shared_width(own) > min(own.width, region.box.width) * SQUARELY

    def _give_nearest(self, caption: Caption) -> None:
        bare = (region for region in self.regions if not region.caption and region.may_be(caption.kind))
        if nearest := min(bare, key=partial(_distance, caption), default=None):
            nearest.caption = caption

    def _find_uncaptioned(self) -> None:
        for body in self.tabular:
            if self._is_clear(body.grown(-RULE_ROOM)):
                self._claim(self._table(None, [body]))
        drawings = [part for part in self.parts if isinstance(part, Drawing)]
        lines = [part for part in self.parts if isinstance(part, Line)]
        for body in unruled_bodies(lines, self.page.columns, self.ruling.down):
            if self._is_clear(body) and not any(other.box.touches(body) for other in self.ruling.others):
                self._claim(self._table(None, [body.grown(RULE_ROOM)]))
        graphics = (drawing.box for drawing in drawings if drawing.included)
        pictures = [box for box in graphics if min(box.width, box.height) > SMALLEST_PICTURE * self.em]
        for box in pictures if len(pictures) <= MOST_FLOATS else [hull(pictures)]:
            if self._is_clear(box) and not any(box.holds_centre_of(line.box) for line in self.prose):
                self._claim(Region(self.page, None, box, within(box, self.parts)))

    def _table(self, caption: Caption | None, bodies: list[Box]) -> Region:
        return table_region(caption, bodies, self.parts, self.bodies, self.surroundings)

    def _is_clear(self, box: Box) -> bool:
        return not any(map(box.touches, (*self.surroundings.claimed, *(caption.box for caption in self.captions))))

    def _claim(self, region: Region) -> None:
        if region.kind is Table:
            widen(region, self.parts, self.bodies, self.surroundings)
            lengthen(region, self.parts, self.tabular, self.ruling, self.surroundings)
        take_notes(region, self.parts, self.tabular, self.ruling, self.surroundings)
        self.regions.append(region)
        self.surroundings.claimed += [region.box, *(row.box for row in region.notes)]
        taken = {*region.parts, *(line for row in region.notes for line in row.lines)}
        self.parts = [part for part in self.parts if part not in taken]
        self.prose.difference_update(taken)


def _distance(caption: Caption, region: Region) -> float:
    return max(0, -region.box.shared_width(caption.box)) + max(0, -region.box.shared_height(caption.box))


def _is_blank(drawing: Drawing) -> bool:
    return is_unseen(drawing) and not drawing.is_rule
