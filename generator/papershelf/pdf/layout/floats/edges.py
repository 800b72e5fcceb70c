"""Settle a float's edges: what a table has outside its rules, and where its notes start."""

from papershelf.model.blocks import Table
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats.notes import is_one_text, leading_notes, opens_note, trailing_notes
from papershelf.pdf.layout.floats.regions import Part, Region, gap_between, within
from papershelf.pdf.layout.floats.rows import rows_of
from papershelf.pdf.layout.floats.ruling import Ruling, rule_at
from papershelf.pdf.layout.floats.spaces import Surroundings
from papershelf.pdf.layout.prose import SUBCAPTION

OUTER_COLUMN = 8  # ems; how far from a table's rules a column outside them may end
SUBCAPTION_ROOM = 2  # ems above the parts of a table
LEVEL = 0.1  # ems between the baselines of one row


def table_region(
    caption: Caption | None, bodies: list[Box], parts: list[Part], all_bodies: list[Box], surroundings: Surroundings
) -> Region:
    """What was taken for prose, or for a running head, is the table's if it lies inside."""
    page, lines = surroundings.page, _free_lines(parts, surroundings)
    box = _with_outer_columns(hull(bodies), lines, all_bodies, OUTER_COLUMN * surroundings.em, surroundings)
    near = within(gap_between(box, caption.box), lines) if caption else []
    between = rows_of(line for line in near if line.box.shared_width(box) > 0)
    if len(bodies) > 1 or not all(map(is_one_text, between)):  # subcaptions, or rows outside the rules
        box, between = hull([box, *(row.box for row in between)]), []
    if len(bodies) > 1:
        heads_of_parts = box._replace(top=box.top - SUBCAPTION_ROOM * surroundings.em)
        box = hull([box, *(line.box for line in within(heads_of_parts, lines) if SUBCAPTION.match(line.text))])
    prose = (line for line in page.lines if line in surroundings.prose)
    heads = (line for line in page.furniture if line.spans[0].upright)
    inside: list[Part] = [*prose, *heads, *map(rule_at, page.head_rules), *parts]
    return Region(page, caption, box, within(box, inside), bodies, notes=between)


def widen(table: Region, parts: list[Part], bodies: list[Box], surroundings: Surroundings) -> None:
    """With no rules to show its width, it may reach beyond the column of its caption, as on a page that is turned."""
    whole = hull((table.box, table.caption.box)) if table.caption else table.box
    others = (caption for caption in surroundings.captions if caption is not table.caption)
    if table.bodies or any(caption.box.shared_height(whole) > 0 for caption in others):
        return
    lines = _free_lines(parts, surroundings)
    table.box = _with_outer_columns(table.box, lines, bodies, table.page.box.width, surroundings)
    table.parts = list(dict.fromkeys([*table.parts, *within(table.box, parts)]))


def take_notes(
    region: Region, parts: list[Part], tables: list[Box], ruling: Ruling, surroundings: Surroundings
) -> None:
    """They stand at the foot of a table, inside its frame or below it. A figure's say that they are notes."""
    whole = hull((region.box, region.caption.box)) if region.caption else region.box
    ends_with_table = region.kind is Table and whole.bottom <= region.box.bottom
    if region.kind is Table and (inside := trailing_notes(rows_of(region.lines), region.box, ruling)):
        region.notes += inside
        region.box = region.box._replace(bottom=inside[0].box.top - 1)
        region.parts = [part for part in region.parts if part.box.middle < region.box.bottom]
    obstacles = (*surroundings.claimed, *tables, *(caption.box for caption in surroundings.captions))
    tops = (box.top for box in obstacles if box.middle > whole.bottom and box.shared_width(whole) > 0)
    floor = min(tops, default=region.page.box.bottom)
    lines = (line for line in _free_lines(parts, surroundings) if line.box.shared_width(whole) > 0)
    rows = rows_of(line for line in lines if whole.bottom < line.box.middle < floor and not line.is_graphic)
    if rows and (ends_with_table or opens_note(rows[0])):
        region.notes += leading_notes(rows, whole, surroundings.em)


def _free_lines(parts: list[Part], surroundings: Surroundings) -> list[Line]:
    return [*surroundings.prose, *(part for part in parts if isinstance(part, Line))]


def _with_outer_columns(
    box: Box, lines: list[Line], bodies: list[Box], reach: float, surroundings: Surroundings
) -> Box:
    """The rules may stop short of the first column, or of the last."""
    baselines = [row.lines[0].baseline for row in rows_of(within(box, lines))]
    outside = [x for x in (*lines, *surroundings.page.furniture) if not (box.holds_centre_of(x.box) or x.is_graphic)]
    others = (*bodies, *surroundings.claimed)
    for left, right in ((box.left - reach, box.left), (box.right, box.right + reach)):
        near = [line for line in outside if line.box.touches(box._replace(left=left, right=right))]
        level = [x for x in near if any(abs(x.baseline - baseline) < LEVEL * x.size for baseline in baselines)]
        is_taken = any(line in surroundings.prose or any(map(line.box.touches, others)) for line in near)
        if 2 * len(level) > max(len(baselines), len(near), 2) and not is_taken:
            box = hull([box, *(line.box for line in near)])
    return box
