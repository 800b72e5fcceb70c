"""Widen the headers, headings and values that stand for more columns than their text covers."""

from papershelf.pdf.tables.phrases import WORDY
from papershelf.pdf.tables.places import FLUSH, Places
from papershelf.pdf.tables.rows import Cell

CENTRED = 1.0  # ems, at most, between the centre of a header and that of its columns
PADDING = 0.04  # of their width, which the unseen margins of the columns may add to that
COVERED = 0.3  # of a column, by the rule under a header that spans it


def span_columns(places: Places) -> None:
    headings = _headings(places)
    for index, row in enumerate(places.rows):
        for cell in sorted(row, key=lambda cell: cell.columns.start):
            room = places.room(cell)
            if cell.rows.start == index and len(room) > len(cell.columns):
                walled = _between_walls(cell, room, places)
                places.give(cell, cell.rows, walled or (room if cell in headings else _columns(cell, room, places)))


def _headings(places: Places) -> set[Cell]:
    """The lines alone that head groups of rows across the table: centred on it, bold, or wider than a column."""
    sheet = places.sheet
    alone = [row[0] for row in places.rows[places.head :] if len(row) == 1]
    wholes = (sheet.box, max([sheet.box, *sheet.edges], key=lambda box: box.width))
    centred = {
        cell
        for cell in alone
        if any(abs(cell.box.centre - whole.centre) < CENTRED * cell.phrases[0].size for whole in wholes)
        and (WORDY.search(cell.text) or not _is_aligned(cell, places))
    }
    at_left = {cell for cell in alone if cell.columns.start == 0}
    are_headings = any(len(cell.columns) > 1 or cell.phrases[0].words[0].font.bold for cell in at_left)
    return centred | at_left if are_headings else centred


def _columns(cell: Cell, room: range, places: Places) -> range:
    if cell.rows.stop >= places.head:
        is_astray = len(cell.columns) > 1 or not _is_aligned(cell, places)
        return (is_astray and _centred(cell, room, places)) or cell.columns
    if ruled := _over_rule(cell, room, places):
        return ruled
    centred = _centred(cell, room, places)
    return centred if centred and len(centred) > 1 else _flush_left(cell, room, places) or cell.columns


def _is_aligned(cell: Cell, places: Places) -> bool:
    """At its left, its right or its centre, with another cell of its column."""
    box, near = cell.box, FLUSH * cell.phrases[0].size
    others = (places.owners.get((row, cell.columns.start)) for row in range(len(places.rows)))
    return any(
        min(abs(box.left - other.box.left), abs(box.right - other.box.right), abs(box.centre - other.box.centre)) < near
        for other in others
        if other and len(places.rows[other.rows.start]) > 1 and len(other.columns) == 1 and other is not cell
    )


def _between_walls(cell: Cell, room: range, places: Places) -> range | None:
    """Where upright rules part its neighbours in other rows, but stop short of this one."""
    columns, height = places.sheet.columns, (cell.top + cell.bottom) / 2

    def is_open(lane: int) -> bool:
        walls = [rule for rule in places.sheet.ruling.down if columns[lane - 1].right < rule.left < columns[lane].left]
        return bool(walls) and not any(wall.top < height < wall.bottom for wall in walls)

    def is_walled(lane: int) -> bool:
        walls = (rule for rule in places.sheet.ruling.down if rule.top < height < rule.bottom)
        return lane in (0, len(columns)) or any(columns[lane - 1].right < w.left < columns[lane].left for w in walls)

    start, stop = cell.columns.start, cell.columns.stop
    while start > room.start and is_open(start):
        start -= 1
    while stop < room.stop and is_open(stop):
        stop += 1
    is_boxed = (
        is_walled(start) and is_walled(stop) and (stop - start < len(columns) or stop - start > len(cell.columns))
    )
    return range(start, stop) if is_boxed else None


def _over_rule(cell: Cell, room: range, places: Places) -> range | None:
    """The columns that the rule under it covers, unless it shares the rule with other headers."""
    sheet, box = places.sheet, cell.box
    rules = sheet.edges_between(cell.bottom, places.tops[cell.rows.stop])
    rule = next((rule for rule in rules if rule.left < box.centre < rule.right), None)
    if not rule:
        return None
    covered = [x for x, column in enumerate(sheet.columns) if rule.shared_width(column) > COVERED * column.width]
    if not covered or covered[0] < room.start or covered[-1] >= room.stop or rule.width > sheet.box.width:
        return None
    return range(min(covered[0], cell.columns.start), max(covered[-1] + 1, cell.columns.stop))


def _centred(cell: Cell, room: range, places: Places) -> range | None:
    """The widest run of columns that it stands in the middle of, short of the next cell's middle."""
    em, centre = cell.phrases[0].size, cell.box.centre
    centres = (other.box.centre for other in places.rows[cell.rows.start])
    following = min((other for other in centres if other > centre), default=float("inf"))
    options = []
    for start in range(max(room.start, min(1, cell.columns.start)), cell.columns.start + 1):
        for stop in range(cell.columns.stop, room.stop + 1):
            extent = places.extent(range(start, stop))
            offset = abs(extent.centre - centre)
            if offset < CENTRED * em + PADDING * extent.width and extent.right < following:
                leaves_a_gap = start > max(room.start, 1)
                options.append((leaves_a_gap, round(offset / em / CENTRED), start - stop, range(start, stop)))
    return min(options, key=lambda option: option[:-1])[-1] if options else None


def _flush_left(cell: Cell, room: range, places: Places) -> range | None:
    """A header at the left of its column heads the empty places to its right."""
    column = cell.columns.start
    is_flush = abs(cell.box.left - places.sheet.columns[column].left) < FLUSH * cell.phrases[0].size
    return range(column, room.stop) if is_flush and column > 0 and (cell.rows.stop, column) in places.owners else None
