"""Follow a table's columns where no rule shows its end: past wide spaces between its rows, and onto the next page.

A table that was cut short looks whole, so its end must not rest on spacing alone.
"""

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout.floats.bands import LARGER, PADDING, WIDEST_SPACE
from papershelf.pdf.layout.floats.bodies import FEWEST_CELLS
from papershelf.pdf.layout.floats.notes import opens_note
from papershelf.pdf.layout.floats.regions import Part, Region, within
from papershelf.pdf.layout.floats.rows import Row, rows_of
from papershelf.pdf.layout.floats.ruling import WHOLE_RULE, Ruling
from papershelf.pdf.layout.floats.running_text import is_running_text
from papershelf.pdf.layout.floats.spaces import BELOW, Surroundings

CLOSED = 3  # rules across a table that has its last: over the head, under it, and at the foot
# Distances are in ems of the table's type.
IN_LINE = 0.3  # between the edges, or the centres, of two cells of one column
LINE_GAP = 0.6  # at most, between the lines of one cell


def lengthen(table: Region, parts: list[Part], others: list[Box], ruling: Ruling, surroundings: Surroundings) -> None:
    """Take in the rows below that keep to its columns. `others` are the page's ruled tables."""
    own, caption = rows_of(table.lines), table.caption
    if not own or _ends_in_caption(table):
        return
    rules = _rules_across(table.box, ruling)
    ends_in_rule = bool(rules) and rules[-1].top > own[-1].box.middle
    if ends_in_rule and len(rules) >= CLOSED:
        return
    strip = hull((table.box, surroundings.open_space(caption, BELOW))) if caption and not table.bodies else table.box
    below = _rows_below(strip._replace(top=table.box.bottom), parts, others, surroundings)
    known = set(table.parts)
    below = [row for row in below if known.isdisjoint(row.lines)]
    if rows := _in_lanes(below, own, table.box.bottom, surroundings.em, may_wrap=not ends_in_rule):
        table.box = _with_rules(hull([table.box, *(row.box for row in rows)]), ruling, surroundings.em)
        table.parts = list(dict.fromkeys([*table.parts, *within(table.box, [*surroundings.prose, *parts])]))


def sequel_of(
    table: Region, parts: list[Part], bodies: list[Box], ruling: Ruling, surroundings: Surroundings
) -> Region | None:
    """The rows that open this page and line up with those of `table`, which ended the page before."""
    if _ends_in_caption(table) or not (own := rows_of(table.lines)):
        return None
    margin = rows_of(line for line in surroundings.page.furniture if not line.is_graphic)
    heads = (row for row in margin if len(row.cells) >= FEWEST_CELLS and _lines_up(row, own))
    parts = [*parts, *(line for row in heads for line in row.lines)]  # a first row may pass for a running head
    below = _rows_below(table.box._replace(top=0), parts, [], surroundings)
    rows = _in_lanes(below, own, below[0].box.top, surroundings.em) if below else []
    first = next((row for row in rows if len(row.cells) > 1), None)
    if not first or not _lines_up(first, own):
        return None
    box = hull([table.box._replace(top=first.box.top, bottom=first.box.bottom), *(row.box for row in rows)])
    for body in sorted(bodies, key=lambda body: body.top):  # what is left of a row may be blank, and part two bodies
        is_near = body.touches(box._replace(bottom=box.bottom + WIDEST_SPACE * surroundings.em))
        box = hull((box, body)) if is_near and not any(map(body.touches, surroundings.claimed)) else box
    box = _with_rules(box, ruling, surroundings.em)
    return Region(surroundings.page, None, box, within(box, [*surroundings.prose, *parts]), [box])


def _ends_in_caption(table: Region) -> bool:
    return table.caption is not None and table.caption.box.top > table.box.middle


def _rules_across(box: Box, ruling: Ruling) -> list[Box]:
    return [edge for edge in ruling.edges if box.holds_centre_of(edge) and edge.width > WHOLE_RULE * box.width]


def _with_rules(box: Box, ruling: Ruling, em: float) -> Box:
    """With those that stand right above and below it."""
    return hull([box, *(rule.grown(1) for rule in _rules_across(box.grown(PADDING * em / 2), ruling))])


def _rows_below(strip: Box, parts: list[Part], others: list[Box], surroundings: Surroundings) -> list[Row]:
    """From the top of the strip down to the next caption or float."""
    obstacles = (*surroundings.claimed, *others, *(caption.box for caption in surroundings.captions))
    tops = (box.top for box in obstacles if box.middle > strip.top and box.shared_width(strip) > 0)
    strip = strip._replace(bottom=min(tops, default=surroundings.page.box.bottom))
    lines = (part for part in (*surroundings.prose, *parts) if isinstance(part, Line) and not part.is_graphic)
    return rows_of(x for x in lines if strip.top < x.box.middle < strip.bottom and x.box.shared_width(strip) > 0)


def _in_lanes(rows: list[Row], table: list[Row], bottom: float, em: float, may_wrap: bool = False) -> list[Row]:
    """The first of `rows`, as far as the last that fills half of the table's columns, and the lines of its cells."""
    lanes, size = max((row.cells for row in reversed(table)), key=len), max(row.size for row in table)
    count, known = 0, {row.text for row in table}  # a head that is repeated may span the columns
    for index, row in enumerate(rows):
        gap = row.box.top - bottom
        if gap > WIDEST_SPACE * em or row.size > LARGER * size or opens_note(row) or is_running_text(row, em):
            break
        reached = [[lane for lane in lanes if lane[0] < right and left < lane[1]] for left, right in row.cells]
        if len(row.cells) < FEWEST_CELLS and any(len(own) > 1 for own in reached) and row.text not in known:
            break
        is_row = len({own[0] for own in reached if own}) >= max(2, len(lanes) / 2)
        if is_row or (may_wrap and count == index and gap < LINE_GAP * size):
            count, may_wrap = index + 1, True
        bottom = max(bottom, row.box.bottom)
    return rows[:count]


def _lines_up(row: Row, table: list[Row]) -> bool:
    """Each of its cells does so with one of the table's, at its left, its right or its centre."""
    cells, near = [cell for other in table for cell in other.cells], IN_LINE * row.size

    def offset(left: float, right: float) -> float:
        shifts = ((left - start, right - end) for start, end in cells)
        return min(min(abs(first), abs(last), abs(first + last) / 2) for first, last in shifts)

    return bool(cells) and all(offset(*cell) < near for cell in row.cells)
