"""Show a formula that cannot be read as a picture in its line, on the baseline and at the size of the text."""

from papershelf.pdf.crops import BORDER, DENSITY, TEXT_SIZE, crop
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.page import Line, Page, Span
from papershelf.pdf.places import ACCENT_ROOM
from papershelf.pdf.reading import Reading
from papershelf.text.inline import Text, damaged, inline_picture

SOFT_EDGE = 0.5  # points around ink


def picture_of(spans: list[Span], ink: Box, line: Line, page: Page, reading: Reading) -> Text:
    """Glyphs of the words and lines around it are painted out, unless that would cut into one of its own."""
    words = "".join(span.text for span in spans).strip()
    own = {glyph.index: glyph.box.grown(SOFT_EDGE) for span in spans for glyph in span.glyphs()}
    room = ink.grown(SOFT_EDGE)._replace(top=ink.top - ACCENT_ROOM * line.size)
    near = (glyph for span in page.spans if span.box.touches(room) for glyph in span.glyphs() if glyph.text)
    hidden = [glyph.box for glyph in near if glyph.index not in own and not any(map(glyph.box.touches, own.values()))]
    if not (image := crop(reading.document, page, room, line.size, hidden)):
        return damaged(words)
    depth = (ink.bottom - line.baseline) / line.size + BORDER / DENSITY / TEXT_SIZE
    return inline_picture(reading.picture(image).address, words, image.height / TEXT_SIZE, depth)
