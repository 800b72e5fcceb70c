"""Crop a float or a formula whole: with every glyph of its own, and no part of any other."""

from statistics import median

from papershelf.model.blocks import Figure
from papershelf.pdf.crops import crop
from papershelf.pdf.file.document import Document
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.layout.formulas import Display
from papershelf.pictures import ImageFile

MARGIN = 1.0  # points around a crop, for the soft edges of its ink
USUAL_FIGURE = 300  # points across; a smaller one was squeezed in to save paper, and is shown larger
SMALL_TYPE = 0.85  # of the text's size; a table's type is shown at least so large
MOST_ZOOM = 1.5
ACCENT_ROOM = 0.25  # ems above a formula, for hats and overlines, which are in no line of text


def crop_place(document: Document, place: Region | Display, layout: Layout) -> ImageFile | None:
    box, hidden = frame_place(place, layout)
    is_drawn = isinstance(place, Region) and place.kind is Figure and bool(place.drawings)
    zoom = min(max(USUAL_FIGURE / max(box.width, box.height), 1), MOST_ZOOM) if is_drawn else 1
    size = layout.typography.size / zoom
    if isinstance(place, Region) and place.kind is not Figure and place.lines:  # it may have been shrunk to fit
        size = min(size, max(median(line.size for line in place.lines) / SMALL_TYPE, size / MOST_ZOOM))
    return crop(document, place.page, box, size, hidden)


def frame_place(place: Region | Display, layout: Layout) -> tuple[Box, list[Box]]:
    """The box to draw, and the text of other blocks that reaches into it and must be painted out."""
    own = [span.box for line in place.lines for span in line.spans]
    box = hull([place.box, *own]).grown(MARGIN)
    if isinstance(place, Display):
        box = box._replace(top=box.top - ACCENT_ROOM * layout.typography.size)
    near = box.grown(MARGIN)
    strangers = [span for line in _other_lines(place, layout) if line.box.touches(near) for span in line.spans]
    hidden = []
    for span in (span for span in strangers if span.box.touches(near)):
        is_entangled = any(map(span.box.touches, own))
        parts = [glyph.box for glyph in span.glyphs()] if is_entangled else [span.box]
        hidden += [part for part in parts if not (is_entangled and any(map(part.touches, own)))]
    return box, hidden


def _other_lines(place: Region | Display, layout: Layout) -> list[Line]:
    """Text inside an included graphic is left alone: what its own frame clips away is not on the page."""
    page, own = place.page, set(place.lines)
    regions = [part for region in layout.regions for part in region.pages if part.page is page]
    labels = (*layout.captions, *(region.caption for region in regions if region.caption))
    captions = [
        line for caption in labels if caption.page is page for line in caption.lines if line.page == page.number
    ]
    notes = [line for region in regions for row in region.notes for line in row.lines]
    number = [place.number] if isinstance(place, Display) and place.number else []
    others = (*page.lines, *captions, *notes)
    return [*(line for line in others if line not in own and not line.is_graphic), *page.furniture, *number]
