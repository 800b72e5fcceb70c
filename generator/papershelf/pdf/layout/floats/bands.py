"""Say whether what lies between two rules could be rows of a table, and is not prose, a chart or a formula."""

from bisect import bisect_left
from itertools import pairwise

from papershelf.model.blocks import Figure
from papershelf.pdf.file.geometry import Box, stretches
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.rows import Row, rows_of
from papershelf.pdf.layout.floats.ruling import Ruling
from papershelf.pdf.layout.floats.running_text import holds_prose, may_be_prose
from papershelf.pdf.layout.typography import LONG_LINE, Typography
from papershelf.text.sentences import ends_sentence

# Distances are in ems of the body text.
SAME_END = 0.8  # between the ends of two rules of one table
DOUBLE_RULE = 0.75  # at most, between two rules with no text between them
PADDING = 2.2  # at most, between a rule and the text of a row
SNUG = 1.0  # at most, between a rule and a heading inside a table, or a row outside its rules
WIDEST_SPACE = 3.5  # between two rows
PICTURE = 5  # the height from which a graphic is a figure, and not a sign in a cell
MOSTLY = 0.8  # of a band: an upright rule runs through more of it, and a heading takes less
LARGER = 1.15  # times the type of a table's last row; no further row is set so large


class Bands:
    def __init__(self, page: Page, ruling: Ruling, captions: list[Caption], typography: Typography) -> None:
        self.ruling, self.em = ruling, typography.size
        self.captions = [caption.box for caption in captions]
        self.figure_captions = [caption.box for caption in captions if caption.kind is Figure]
        # A head that is repeated on each page looks like furniture.
        self.furniture = {line for line in page.furniture if line.spans[0].upright}
        lines = (*page.lines, *self.furniture)
        in_captions = {line for caption in captions for line in caption.lines}
        self.lines = sorted((x for x in lines if x not in in_captions), key=lambda line: line.box.middle)
        self.heights = [line.box.middle for line in self.lines]
        self.pictures = [d.box for d in ruling.others if d.included and d.box.height > PICTURE * self.em]

    def rows_in(self, box: Box) -> list[Row]:
        """With the lines that run out at its sides."""
        level = self.lines[bisect_left(self.heights, box.top) : bisect_left(self.heights, box.bottom)]
        return rows_of(line for line in level if line.box.shared_width(box) > min(line.box.width / 2, self.em))

    def same_ends(self, first: Box, second: Box) -> bool:
        return max(abs(first.left - second.left), abs(first.right - second.right)) < SAME_END * self.em

    def may_hold_rows(self, band: Box) -> bool:
        if any(band.holds_centre_of(box) for box in self.captions):
            return False
        inner = band.grown(-self.em)
        if any(inner.left < x.left < inner.right and _runs_through(x, band) for x in self.ruling.down):
            return True
        if self._is_chart(band):
            return False
        rows = self.rows_in(band)
        if not rows:
            return band.height < DOUBLE_RULE * self.em
        pictures = (box for box in self.pictures if box.width < band.width + PICTURE * self.em)  # not a letterhead
        if not all(self.fits(row, band) for row in rows) or any(map(band.holds_centre_of, pictures)):
            return False
        inked = stretches((row.box.top, row.box.bottom) for row in rows)
        padding = max(inked[0][0] - band.top, band.bottom - inked[-1][1]) / self.em
        if any(below[0] - above[1] > WIDEST_SPACE * self.em for above, below in pairwise(inked)):
            return False
        is_shaded = any(self.same_ends(shade, band) and _runs_through(shade, band) for shade in self.ruling.shades)
        if (padding >= PADDING and not is_shaded) or holds_prose(rows, self.em):
            return False
        is_heading = len(rows) == 1 and rows[0].box.width < MOSTLY * band.width and rows[0].size < LARGER * self.em
        is_heading &= not ends_sentence(rows[0].text)
        return is_shaded or padding < SNUG or is_heading or not may_be_prose(rows, self.em)

    def _is_chart(self, band: Box) -> bool:
        """It has axes or bars, and the rule at its foot is the one over a figure's caption."""
        foot = band._replace(top=band.bottom, bottom=band.bottom + SNUG * self.em)
        has_axis = any(rule.height > PICTURE * self.em and band.holds_centre_of(rule) for rule in self.ruling.down)
        return has_axis and any(map(foot.touches, self.figure_captions))

    def fits(self, row: Row, band: Box) -> bool:
        """A long cell may stick out of the rules."""
        is_inside = row.box.left > band.left - self.em and row.box.right < band.right + self.em
        return is_inside or sum(band.left - self.em < left and right < band.right for left, right in row.cells) > 1

    def is_fraction_bar(self, rule: Box) -> bool:
        """The rest of its formula stands level with it."""
        near = rule.grown(self.em)
        lines = self.lines[bisect_left(self.heights, near.top) : bisect_left(self.heights, near.bottom)]
        spans = [span for line in lines for span in line.spans if near.touches(span.box)]
        return any(
            span.box.top - 1 < rule.top < span.box.bottom + 1 and span.box.shared_width(rule) < 0
            for span in spans
            if len(span.text) < LONG_LINE
        )


def _runs_through(rule: Box, band: Box) -> bool:
    return rule.shared_height(band) > MOSTLY * band.height
