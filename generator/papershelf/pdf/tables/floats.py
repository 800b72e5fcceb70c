"""Make a block of each caption and its region."""

from papershelf.model.blocks import Figure, Float, Table
from papershelf.model.paper import DoubtKind
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.caption_labels import opening_label
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.layout.floats.notes import is_one_text, split_notes
from papershelf.pdf.layout.floats.rows import rows_of
from papershelf.pdf.layout.typography import column_of
from papershelf.pdf.marking import plain_text
from papershelf.pdf.places import crop_place
from papershelf.pdf.reading import Reading
from papershelf.pdf.tables.cells import fill_cells, text_of
from papershelf.pdf.tables.grid import certain_grids
from papershelf.text.inline import reopened


def make_floats(reading: Reading) -> list[tuple[Float, Box]]:
    """In reading order, each with its place on its page."""
    floats = []
    for caption, region in _in_order(reading.layout):
        place = caption or region
        assert place
        block = _captioned(caption, reading) if caption else place.kind(page=place.page.number)
        if region:
            _fill(block, region.pages, reading)
        if caption and not block.pictures:
            reading.doubt(DoubtKind.MISSING_PICTURE, block.page, _name_of(block))
        if isinstance(block, Table) and block.pictures and not block.rows:
            reading.doubt(DoubtKind.TABLE_AS_PICTURE, block.page, _name_of(block))
        if caption or block.pictures:
            floats.append((block, place.box))
    return floats


def _name_of(block: Float) -> str:
    return block.label.rstrip(".:")


def _in_order(layout: Layout) -> list[tuple[Caption | None, Region | None]]:
    """Captions keep the order of the text, and so of their numbers. Among floats without one, only place can tell."""
    regions = {region.caption: region for region in layout.regions}
    bare = [region for region in layout.regions if not region.caption]
    mixed = {region.page.number for region in bare}

    def place(found: Caption | Region) -> tuple[float, ...]:
        number = found.page.number
        return (number, column_of(found.box, found.page).left, found.box.top) if number in mixed else (number,)

    found: list[Caption | Region] = [*layout.captions, *bare]
    return [(f, regions.get(f)) if isinstance(f, Caption) else (None, f) for f in sorted(found, key=place)]


def _captioned(caption: Caption, reading: Reading) -> Float:
    text = text_of(caption.lines, caption.page, reading)
    label = opening_label(text)
    wording = reopened(text[: label.end], text[label.end :]) if label else text
    return caption.kind((label or caption.label).shown, wording, page=caption.page.number)


def _fill(block: Float, parts: list[Region], reading: Reading) -> None:
    name = _name_of(block)
    legends = [part for part in parts[1:] if isinstance(block, Figure) and _is_text(part)]
    for part in parts:
        if part not in legends and (image := crop_place(reading.document, part, reading.layout)):
            block.pictures.append(reading.picture(image, name))
        for note in split_notes(rows_of(part.lines) + part.notes if part in legends else part.notes):
            if (text := text_of([line for row in note for line in row.lines], part.page, reading)) not in block.notes:
                block.notes.append(text)
    if isinstance(block, Table) and (grids := certain_grids(parts)):
        fill_cells(block, grids, reading)
        for grid, page in grids:
            if grid.guess:
                reading.doubt(DoubtKind.UNSURE_TABLE, page.number, f"{name or 'a table'} {grid.guess}")
    elif isinstance(block, Figure):
        rows = (row for part in parts if part not in legends for row in rows_of(part.lines))
        block.debris = [text for row in rows if (text := " ".join(plain_text([x]) for x in row.lines).strip())]
    else:
        block.lines = [
            text for part in parts for row in rows_of(part.lines) if (text := text_of(row.lines, part.page, reading))
        ]


def _is_text(part: Region) -> bool:
    """A long caption may go on over the page, under "Figure 2. Continued"."""
    is_drawn = part.is_scanned or any(not drawing.is_rule for drawing in part.drawings)
    is_prose = bool(part.lines) and not any(line.is_graphic or line.font.typewriter for line in part.lines)
    return is_prose and not is_drawn and all(map(is_one_text, rows_of(part.lines)))
