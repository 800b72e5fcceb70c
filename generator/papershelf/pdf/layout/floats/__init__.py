"""Find the captions on each page, and the part of the page that each float takes."""

from collections import Counter
from itertools import pairwise

from papershelf.model.blocks import Figure, Float, Table
from papershelf.pdf.file.page import Drawing, Line, Page
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.finder import USUAL_SIDES, FloatFinder
from papershelf.pdf.layout.floats.ornaments import is_badge, remove_running_ornaments
from papershelf.pdf.layout.floats.regions import Region
from papershelf.pdf.layout.floats.scans import scanned_regions
from papershelf.pdf.layout.floats.sequels import (
    adopt_caption,
    adopt_opening_caption,
    closing_table,
    join_columns,
    join_sequels,
)
from papershelf.pdf.layout.floats.sideways import turn_page
from papershelf.pdf.layout.typography import LONG_LINE, Typography

__all__ = ["Region", "find_floats", "lines_in_tables"]


def find_floats(pages: list[Page], typography: Typography, scanned: set[int]) -> tuple[list[Caption], list[Region]]:
    """Takes the captions and the floats' text out of each page's lines."""
    remove_running_ornaments(pages)
    sideways = [finder for page in pages if (finder := _find_sideways(page, typography))]
    finders = [FloatFinder(page, typography) for page in pages]
    sides = USUAL_SIDES | {kind: _usual_side(kind, finders) for kind in (Figure, Table)}
    for before, finder in zip([None, *finders], finders, strict=False):
        if finder.page.number in scanned:
            finder.regions = scanned_regions(finder.surroundings)
            continue
        if before:
            finder.find(sides, adopt_opening_caption(before, finder), closing_table(before))
        else:
            finder.find(sides)
        finder.regions = [region for region in finder.regions if not is_badge(region, typography.size)]
        join_columns(finder)
    for pair in pairwise(finders):
        adopt_caption(*pair)
    captions, regions = join_sequels(sorted(finders + sideways, key=lambda finder: finder.page.number))
    mentions = _mentions(captions, regions)
    for finder in finders:
        finder.clear_page(but=mentions)
    return [caption for caption in captions if caption not in mentions], regions


def lines_in_tables(page: Page, typography: Typography) -> set[Line]:
    """For the steps that come before the floats are found."""
    bodies = FloatFinder(page, typography).tabular
    return {line for line in page.lines if any(body.holds_centre_of(line.box) for body in bodies)}


def _usual_side(kind: type[Float], finders: list[FloatFinder]) -> int:
    """Whether this paper sets them below their captions or above, by those that have something on only one side."""
    votes: Counter[int] = Counter()
    for finder in finders:
        for caption in finder.captions:
            if caption.kind is kind and len(sides := finder.sides_with_float(caption)) == 1:
                votes.update(sides)
    usual = USUAL_SIDES[kind]
    return -usual if votes[-usual] > votes[usual] else usual


def _find_sideways(page: Page, typography: Typography) -> FloatFinder | None:
    """Takes what it finds off the upright page."""
    if not (found := turn_page(page)):
        return None
    turned, turn = found
    finder = FloatFinder(turned, typography)
    upright = (line for line in page.lines if not line.is_graphic and len(line.text) >= LONG_LINE)
    finder.surroundings.claimed += [turn.of(line.box) for line in upright]
    finder.find(USUAL_SIDES)
    finder.regions = [region for region in finder.regions if region.caption]
    finder.captions = [region.caption for region in finder.regions if region.caption]
    taken = [region.box for region in finder.regions] + [caption.box for caption in finder.captions]
    taken += [row.box for region in finder.regions for row in region.notes]

    def is_left(part: Line | Drawing) -> bool:
        return not any(box.grown(1).holds_centre_of(turn.of(part.box)) for box in taken)

    page.lines, page.furniture = list(filter(is_left, page.lines)), list(filter(is_left, page.furniture))
    page.drawings = list(filter(is_left, page.drawings))
    finder.clear_page(but=set())
    return finder


def _mentions(captions: list[Caption], regions: list[Region]) -> set[Caption]:
    """Those that stay text: a sentence that starts with a label, or an entry in a list of figures or supplements."""
    placed = {region.caption for region in regions if region.caption}
    names = {caption.name for caption in placed}
    lonely = (caption for caption in captions if caption not in placed)
    return {caption for caption in lonely if caption.name in names or caption.is_supplement or not caption.is_sure}
