"""Make the block that each passage is: a heading, a paragraph, a list item, a quotation or a listing."""

import re
from collections.abc import Iterator
from itertools import groupby

from papershelf.link.anchors import slug
from papershelf.model.blocks import Block, Code, Heading, ListItem, Paragraph, Quotation
from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.interruptions import ITEM
from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.bullets import ENTRY_LABEL, open_lists, take_bullet
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.marking import marked_text, plain_text
from papershelf.pdf.maths.display import make_formula
from papershelf.pdf.reading import Reading
from papershelf.text.hyphens import mend_hyphens
from papershelf.text.inline import MATH_SPAN
from papershelf.text.numbering import split_number
from papershelf.text.spelling import respell, unstyled

ADDRESS = re.compile(r"\w@\w|\}@|^https?:|^www\.")
# In ems.
LETTER_WIDTH = 0.55  # in typewriter type
QUOTATION_INDENT = 0.9  # at least
FLUSH = 0.3

Placed = tuple[Block, Passage | Display]  # with the item that it starts at


def text_blocks(items: list[Passage | Display], reading: Reading) -> Iterator[Placed]:
    margins: list[float] = []  # of the lists that are open
    before: Passage | Display | None = None
    for is_code, group in groupby(items, key=_is_code):
        run = list(group)
        if is_code and len(lines := [line for item in run for line in item.lines]) > 1:
            yield _listing(lines), run[0]
            continue
        for item in run:
            first = item.lines[0]
            if isinstance(item, Display):
                yield make_formula(item, reading), item
            elif item.level:
                margins = []
                yield _heading(item, reading), item
            elif take_bullet(first):
                margins = open_lists(margins, first.indent, first.size)
                yield ListItem(marked_text(item.lines, reading), depth=len(margins) - 1, page=first.page), item
            else:
                kind = Quotation if _is_quotation(item, before) and not margins else Paragraph
                margins = []
                yield kind(marked_text(item.lines, reading), page=first.page), item
            before = item


def _heading(passage: Passage, reading: Reading) -> Heading:
    evidence = reading.draft.evidence
    take_bullet(passage.lines[0])
    text = unstyled(marked_text(passage.lines, reading, emphasis=False))
    number, title = split_number(text) if passage.is_numbered else (None, text)
    title = respell(mend_hyphens(title, evidence), evidence).rstrip(".:：—– -")
    heading = Heading(title, passage.level, number.printed.rstrip(" |") if number else "", page=passage.lines[0].page)
    if MATH_SPAN.search(title):  # an anchor follows the printed letters, and not their LaTeX
        heading.anchor = slug(plain_text(passage.lines))
    return heading


def _is_quotation(passage: Passage, before: Passage | Display | None) -> bool:
    """Every line is indented alike, after text that is not. It is narrower on the right too, or is announced."""
    first, *rest = passage.lines
    if not rest or not isinstance(before, Passage) or ITEM.match(first.text) or ENTRY_LABEL.match(first.text):
        return False
    margin, em = rest[0].indent, first.size
    if margin < QUOTATION_INDENT * em or any(abs(line.indent - margin) > FLUSH * em for line in rest):
        return False
    is_narrow = all(QUOTATION_INDENT * em < line.shortfall < 2 * margin for line in passage.lines[:-1])
    is_announced = before.text.endswith(":") and before.lines[-1].indent < margin - FLUSH * em
    return first.indent > margin - em and (is_announced or (is_narrow and len(rest) > 1 and not before.level))


def _listing(lines: list[Line]) -> Code:
    margin = min(line.indent for line in lines)
    rows = (" " * round((line.indent - margin) / (LETTER_WIDTH * line.size)) + line.text for line in lines)
    return Code("\n".join(rows), page=lines[0].page)


def _is_code(item: Passage | Display) -> bool:
    return (
        isinstance(item, Passage)
        and not item.level
        and all(line.font.typewriter and not ADDRESS.search(line.text) for line in item.lines)
        and item.lines[0].spans[0].font.typewriter
    )
