"""Put back the floats whose caption the text lost, or left unrecognised among its paragraphs."""

from papershelf.link.anchors import float_anchor
from papershelf.model.blocks import Block, Float
from papershelf.pdf.illustration.wording import PrintedText, mended
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.marking import plain_text
from papershelf.text.labels import read_label


def add_missing_floats(blocks: list[Block], regions: list[Region], text: PrintedText) -> list[tuple[Float, Region]]:
    """Each comes with the PDF's own caption, at the end of its page. Another revision's floats are not added."""
    present = {
        (type(block), label.number)
        for block in blocks
        if isinstance(block, Float) and (label := read_label(block.label))
    }
    added = []
    for region in regions if text.is_same_revision else ():
        if not region.caption or (region.kind, region.caption.label.number) in present:
            continue
        printed = mended(plain_text(region.caption.lines))
        if label := read_label(printed):
            page, anchor = region.page.number, float_anchor(region.kind.__name__, label.number)
            block = region.kind(label.shown, printed[label.end :], anchor, page=page)
            blocks.insert(next((i for i, other in enumerate(blocks) if other.page > page), len(blocks)), block)
            present.add((region.kind, label.number))
            added.append((block, region))
    return added
