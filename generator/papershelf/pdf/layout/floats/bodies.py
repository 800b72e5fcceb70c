"""Find the bodies of ruled and shaded tables, with no help from captions or from the page's columns.

A body grows from one rule to the next of the same length, for as long as what lies between them could be rows.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from papershelf.model.blocks import Figure
from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.notes import opens_note
from papershelf.pdf.layout.floats.rows import Row, rows_of
from papershelf.pdf.layout.floats.ruling import Ruling
from papershelf.pdf.layout.floats.running_text import holds_prose, is_running_text, may_be_prose
from papershelf.pdf.layout.typography import LONG_LINE, Typography
from papershelf.text.sentences import ends_sentence

# Distances are in ems of the body text.
SHORTEST_RULE = 4  # anything shorter is a fraction bar or an underline
SAME_END = 0.8  # between the ends of two rules of one table
DOUBLE_RULE = 0.75  # at most, between two rules with no text between them
PADDING = 2.2  # at most, between a rule and the text of a row
SNUG = 1.0  # at most, between a rule and a heading inside a table, or a row outside its rules
OPEN_ROW_GAP = 1.9  # at most, between the rows outside a table's rules
WIDEST_SPACE = 3.5  # between two rows
INDENT = 2  # a line alone that starts further in is a header or part of a cell, and not prose
PICTURE = 5  # the height from which a graphic is a figure, and not a sign in a cell
MOST_EDGES = 600  # on a page; more are hatching
FEWEST_CELLS = 3  # in a row that was taken for a running head or foot
MOSTLY = 0.8  # of a band: an upright rule runs through more of it, and a heading takes less
LARGER = 1.15  # times the type of a table's last row; no further row is set so large


class BodyFinder:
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
        self.bodies: list[Box] = []

    def find(self) -> list[Box]:
        edges = [edge for edge in self.ruling.edges if edge.width > SHORTEST_RULE * self.em]
        if len(edges) > MOST_EDGES:
            return []
        seen: set[Box] = set()
        for widest in sorted(edges, key=lambda edge: -edge.width):
            if widest in seen:
                continue
            alike = [edge for edge in edges if edge not in seen and self._same_ends(widest, edge)]
            seen.update(alike)
            alike = [edge for edge in alike if not any(body.grown(1).holds_centre_of(edge) for body in self.bodies)]
            for stack in self._stacks(alike):
                self._add(self._with_uprights(hull(stack)))
        return self.bodies

    def rows_in(self, box: Box) -> list[Row]:
        """With the lines that run out at its sides."""
        level = self.lines[bisect_left(self.heights, box.top) : bisect_left(self.heights, box.bottom)]
        return rows_of(line for line in level if line.box.shared_width(box) > min(line.box.width / 2, self.em))

    def _same_ends(self, first: Box, second: Box) -> bool:
        return max(abs(first.left - second.left), abs(first.right - second.right)) < SAME_END * self.em

    def _stacks(self, edges: list[Box]) -> Iterator[list[Box]]:
        stack = edges[:1]
        for upper, lower in pairwise(edges):
            if not self._may_hold_rows(hull((upper, lower))):
                yield stack
                stack = []
            stack.append(lower)
        if stack:
            yield stack

    def _may_hold_rows(self, band: Box) -> bool:
        if any(band.holds_centre_of(box) for box in (*self.captions, *self.bodies)):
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
        if not all(self._fits(row, band) for row in rows) or any(map(band.holds_centre_of, pictures)):
            return False
        inked = stretches((row.box.top, row.box.bottom) for row in rows)
        padding = max(inked[0][0] - band.top, band.bottom - inked[-1][1]) / self.em
        if any(below[0] - above[1] > WIDEST_SPACE * self.em for above, below in pairwise(inked)):
            return False
        is_shaded = any(self._same_ends(shade, band) and _runs_through(shade, band) for shade in self.ruling.shades)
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

    def _fits(self, row: Row, band: Box) -> bool:
        """A long cell may stick out of the rules."""
        is_inside = row.box.left > band.left - self.em and row.box.right < band.right + self.em
        return is_inside or sum(band.left - self.em < left and right < band.right for left, right in row.cells) > 1

    def _add(self, box: Box) -> None:
        """Rows may stand above the first rule, and below the last."""
        if box.height < PICTURE * self.em and self._is_fraction_bar(box._replace(bottom=box.top)):
            return
        obstacles = [other for other in (*self.captions, *self.bodies) if other.shared_width(box) > 0]
        ceiling = max((other.bottom for other in obstacles if other.middle < box.top), default=0)
        floor = min((other.top for other in obstacles if other.middle > box.bottom), default=float("inf"))
        above = self._open_end(self.rows_in(box._replace(top=ceiling, bottom=box.top))[::-1], box, None)
        inside = self.rows_in(box)
        below = self._open_end(
            self.rows_in(box._replace(top=box.bottom, bottom=floor)), box, inside[-1] if inside else None
        )
        is_captioned = box.top - ceiling < WIDEST_SPACE * self.em and ceiling > 0
        is_table = box.height > self.em or (below and (above or is_captioned))  # one rule alone may open the footnotes
        body = hull([box, *(row.box for row in (*above, *inside, *below))])
        if is_table and any(not self.furniture.issuperset(row.lines) for row in self.rows_in(body)):
            self.bodies.append(body)

    def _is_fraction_bar(self, rule: Box) -> bool:
        """The rest of its formula stands level with it."""
        near = rule.grown(self.em)
        lines = self.lines[bisect_left(self.heights, near.top) : bisect_left(self.heights, near.bottom)]
        spans = [span for line in lines for span in line.spans if near.touches(span.box)]
        return any(
            span.box.top - 1 < rule.top < span.box.bottom + 1 and span.box.shared_width(rule) < 0
            for span in spans
            if len(span.text) < LONG_LINE
        )

    def _with_uprights(self, box: Box) -> Box:
        """Rules between the columns may run on past the last rule across."""
        inner = [rule for rule in self.ruling.down if box.left + self.em < rule.left < box.right - self.em]
        whole = hull([box, *(rule for rule in inner if rule.shared_height(box) > -1)])
        return box if any(map(whole.holds_centre_of, (*self.captions, *self.bodies))) else whole

    def _open_end(self, rows: list[Row], box: Box, last: Row | None) -> list[Row]:
        """`rows` lead away from `box`. Those that belong to it end with a row of several cells, or with its wraps."""
        count, reach, lone = 0, box, 0
        for index, row in enumerate(rows):
            gap = -reach.shared_height(row.box) / max(row.size, self.em)
            is_near = gap < SNUG or (gap < OPEN_ROW_GAP and (count > 0 or _lines_up(row, last)))
            if not is_near or not self._fits(row, box) or opens_note(row):
                break
            is_larger = last and row.size > LARGER * last.size
            if is_larger or any(is_running_text(Row([line]), self.em) for line in row.lines):
                break
            if self.furniture.issuperset(row.lines) and len(row.cells) < FEWEST_CELLS:
                break
            is_close = index > 0 or -box.shared_height(row.box) < DOUBLE_RULE * row.size
            is_wrap = (
                count == index
                and is_close
                and row.box.left > box.left + INDENT * self.em
                and (index > 0 or row.box.top < box.top)
            )
            reach = hull((reach, row.box))
            lone = 0 if len(row.cells) > 1 or is_wrap else lone + 1
            if not lone:
                count = index + 1
            elif lone > 1:
                break
        return rows[:count]


def _runs_through(rule: Box, band: Box) -> bool:
    return rule.shared_height(band) > MOSTLY * band.height


def _lines_up(row: Row, other: Row | None) -> bool:
    if not other or len(row.cells) != len(other.cells) or len(row.cells) < FEWEST_CELLS:
        return False
    return len(stretches([*row.cells, *other.cells])) == len(row.cells)
