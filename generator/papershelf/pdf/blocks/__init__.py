"""Make a paper's blocks and notes of its laid-out pages."""

from papershelf.model.blocks import Block, Facsimile, Folded, Inset, Paragraph
from papershelf.pdf.blocks.doubts import note_unsure_headings
from papershelf.pdf.blocks.notes import make_note
from papershelf.pdf.blocks.placing import Apart, interleave
from papershelf.pdf.blocks.text import text_blocks
from papershelf.pdf.crops import crop
from papershelf.pdf.file.fonts import USUAL_SIZE
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.flow import read_flow
from papershelf.pdf.flow.contents import LEADERS
from papershelf.pdf.flow.faces import is_set_apart
from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.marking import marked_text
from papershelf.pdf.outline import mark_headings
from papershelf.pdf.reading import Reading
from papershelf.pdf.tables.floats import make_floats
from papershelf.text.inline import BREAK
from papershelf.text.sentences import ends_sentence
from papershelf.text.spelling import unstyled

LONGEST_BOX_TITLE = 150  # characters


def add_blocks(reading: Reading) -> None:
    apart: list[Apart] = [*make_floats(reading)]
    added = _added_pages(reading)
    flow = read_flow(reading.layout)
    body = mark_headings(flow.body, reading.document.bookmarks(), reading.layout.typography)
    note_unsure_headings(body, reading)
    apart += [(_inset(items, reading), bar.box) for bar, items in flow.side_bars]
    apart += [(block, aside[0].lines[0].box) for aside in flow.asides for block in _aside(aside, reading)]
    apart += [(block, page.box) for page in reading.layout.unreadable for block in _facsimile(page, reading)]
    apart += [(_contents(lines, reading), lines[0].box) for lines in flow.contents]
    reading.paper.blocks += interleave(list(text_blocks(body, reading)), apart) + added
    reading.paper.notes += [note for each in flow.notes if not (note := make_note(each, reading)).text.isdecimal()]


def _inset(items: list[Passage | Display], reading: Reading) -> Inset:
    first, title = items[0], ""
    if isinstance(first, Passage) and len(items) > 1 and len(first.text) < LONGEST_BOX_TITLE:
        is_title = first.lines[0].font.bold or not ends_sentence(first.text)
        if is_title and is_set_apart(first.lines, reading.layout.typography):
            title, items = marked_text(first.lines, reading, emphasis=False), items[1:]
    return Inset(title, [block for block, _ in text_blocks(items, reading)], page=first.lines[0].page)


def _aside(passages: list[Passage], reading: Reading) -> list[Block]:
    """Sentences make a side bar. Anything less is a scrap of a float or a formula, and is only moved."""
    if any(len(passage.lines) > 1 and ends_sentence(passage.text) for passage in passages):
        return [_inset([*passages], reading)]
    return [block for block, _ in text_blocks([*passages], reading)]


def _facsimile(page: Page, reading: Reading) -> list[Block]:
    """Without its margins, which would take a third of a phone's width. A blank page gives nothing."""
    image = crop(reading.document, page, page.box, USUAL_SIZE)
    return [Facsimile(reading.picture(image, f"Page {page.number}"), page=page.number)] if image else []


def _added_pages(reading: Reading) -> list[Block]:
    """An archive may add typeset pages of its own after a scan. Their lines leave the text."""
    layout = reading.layout
    is_scan = 2 * len(layout.scanned) > len(layout.pages)
    pages = [page for page in layout.pages[max(layout.scanned) :] if page.lines] if is_scan else []
    rows = [marked_text([line], reading, emphasis=False) for page in pages for line in page.lines]
    for page in pages:
        page.lines = []
    return [Folded("Added to the scan", [Paragraph(BREAK.join(rows))], page=pages[0].number)] if pages else []


def _contents(lines: list[Line], reading: Reading) -> Block:
    """The page has a list of its own."""
    rows = (unstyled(LEADERS.sub(" …", marked_text([line], reading))) for line in lines)
    return Folded("Printed contents", [Paragraph(BREAK.join(rows), page=lines[0].page)], page=lines[0].page)
