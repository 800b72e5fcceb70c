"""Find the bodies of ruled and shaded tables, with no help from captions or from the page's columns.

A body grows from one rule to the next of the same length, for as long as what lies between them could be rows.
"""

from collections.abc import Iterator
from itertools import pairwise

from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.bands import DOUBLE_RULE, LARGER, PICTURE, SNUG, WIDEST_SPACE, Bands
from papershelf.pdf.layout.floats.notes import opens_note
from papershelf.pdf.layout.floats.rows import Row
from papershelf.pdf.layout.floats.ruling import Ruling
from papershelf.pdf.layout.floats.running_text import is_running_text
from papershelf.pdf.layout.typography import Typography

# Distances are in ems of the body text.
SHORTEST_RULE = 4  # anything shorter is a fraction bar or an underline
OPEN_ROW_GAP = 1.9  # at most, between the rows outside a table's rules
INDENT = 2  # a line alone that starts further in is a header or part of a cell, and not prose
MOST_EDGES = 600  # on a page; more are hatching
FEWEST_CELLS = 3  # in a row that was taken for a running head or foot


class BodyFinder:
    def __init__(self, page: Page, ruling: Ruling, captions: list[Caption], typography: Typography) -> None:
        self.ruling, self.em = ruling, typography.size
        self.captions = [caption.box for caption in captions]
        self.bands = Bands(page, ruling, captions, typography)
        self.bodies: list[Box] = []

    def find(self) -> list[Box]:
        edges = [edge for edge in self.ruling.edges if edge.width > SHORTEST_RULE * self.em]
        if len(edges) > MOST_EDGES:
            return []
        seen: set[Box] = set()
        for widest in sorted(edges, key=lambda edge: -edge.width):
            if widest in seen:
                continue
            alike = [edge for edge in edges if edge not in seen and self.bands.same_ends(widest, edge)]
            seen.update(alike)
            alike = [edge for edge in alike if not any(body.grown(1).holds_centre_of(edge) for body in self.bodies)]
            for stack in self._stacks(alike):
                self._add(self._with_uprights(hull(stack)))
        return self.bodies

    def _stacks(self, edges: list[Box]) -> Iterator[list[Box]]:
        stack = edges[:1]
        for upper, lower in pairwise(edges):
            band = hull((upper, lower))
            if any(map(band.holds_centre_of, self.bodies)) or not self.bands.may_hold_rows(band):
                yield stack
                stack = []
            stack.append(lower)
        if stack:
            yield stack

    def _add(self, box: Box) -> None:
        """Rows may stand above the first rule, and below the last."""
        if box.height < PICTURE * self.em and self.bands.is_fraction_bar(box._replace(bottom=box.top)):
            return
        obstacles = [other for other in (*self.captions, *self.bodies) if other.shared_width(box) > 0]
        ceiling = max((other.bottom for other in obstacles if other.middle < box.top), default=0)
        floor = min((other.top for other in obstacles if other.middle > box.bottom), default=float("inf"))
        above = self._open_end(self.bands.rows_in(box._replace(top=ceiling, bottom=box.top))[::-1], box, None)
        inside = self.bands.rows_in(box)
        below = self._open_end(
            self.bands.rows_in(box._replace(top=box.bottom, bottom=floor)), box, inside[-1] if inside else None
        )
        is_captioned = box.top - ceiling < WIDEST_SPACE * self.em and ceiling > 0
        is_table = box.height > self.em or (below and (above or is_captioned))  # one rule alone may open the footnotes
        body = hull([box, *(row.box for row in (*above, *inside, *below))])
        if is_table and any(not self.bands.furniture.issuperset(row.lines) for row in self.bands.rows_in(body)):
            self.bodies.append(body)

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
            if not is_near or not self.bands.fits(row, box) or opens_note(row):
                break
            is_larger = last and row.size > LARGER * last.size
            if is_larger or any(is_running_text(Row([line]), self.em) for line in row.lines):
                break
            if self.bands.furniture.issuperset(row.lines) and len(row.cells) < FEWEST_CELLS:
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


def _lines_up(row: Row, other: Row | None) -> bool:
    if not other or len(row.cells) != len(other.cells) or len(row.cells) < FEWEST_CELLS:
        return False
    return len(stretches([*row.cells, *other.cells])) == len(row.cells)
