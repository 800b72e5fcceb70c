"""Cut a formula out of the paragraph that it was run into, at the words that the PDF prints on either side."""

import re
from dataclasses import replace

from papershelf.model.blocks import Block, Paragraph
from papershelf.pdf.file.page import Line
from papershelf.text.inline import LINK, LINK_END, MARKS, SPAN_STARTS, balanced, plain

LONGEST_LINK = 60  # characters, with its address; no cut is made inside one
ANCHOR_LENGTH = 12  # letters and digits of the text next to a formula, by which its edge is found
SYMBOL = re.compile(r"[^\W_]")
BETWEEN_SYMBOLS = r"[\W_]{0,8}"
TO_END_OF_CLAUSE = re.compile(f"[.,:;)\\]{MARKS}]*(?<![{SPAN_STARTS}])")


def edge_of(line: Line | None, at_end: bool) -> re.Pattern[str] | None:
    symbols = SYMBOL.findall(line.text) if line else []
    symbols = symbols[-ANCHOR_LENGTH:] if at_end else symbols[:ANCHOR_LENGTH]
    return re.compile(BETWEEN_SYMBOLS.join(symbols)) if len(symbols) > 2 else None


def cut_paragraph(block: Block, before: re.Pattern[str] | None, after: re.Pattern[str] | None) -> list[Block]:
    """Part a paragraph where the text before the formula ends, and where the text after it starts."""
    if not isinstance(block, Paragraph):
        return [block]
    text, start, end = block.text, 0, len(block.text)
    if before and (found := before.search(text)) and (clause := TO_END_OF_CLAUSE.match(text, found.end())):
        start = clause.end()
    if after and (found := after.search(text, start)):
        end = max(text.rfind(" ", start, found.start()), start)
    is_in_link = LINK in text[max(start - LONGEST_LINK, 0) : start].rpartition(LINK_END)[2]
    if is_in_link or not plain(text[start:end]).strip() or (start, end) == (0, len(text)):
        return [block]
    head, *rest = (balanced(part.strip()) for part in (text[:start], text[start:end], text[end:]) if part.strip())
    return [replace(block, text=head), *(Paragraph(part, page=block.page) for part in rest)]
