"""Find the headings that are set like the text. Each stands alone, says no sentence, and opens a paragraph.

"… were dried." ¶ "Counting the shoots" ¶ "Each wall was …"  →  a heading, if the paper has several such lines
"""

import re

from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.outline.candidates import Candidate
from papershelf.text.sections import names_back_section, names_references
from papershelf.text.sentences import ends_sentence

TITLE = re.compile(r"[^\W\d_a-z][^.:;=]{3,80}(?<![,–-])")
FEWEST_PLAIN = 3  # one or two such lines may be scraps of a float
WIDEST = 0.9  # of the column; a line that fills it may only have wrapped
SHORTEST_PARAGRAPH = 150  # characters


def plain_headings(
    candidates: list[Candidate], headings: list[Candidate], flow: list[Passage | Display]
) -> list[Candidate]:
    """`headings` are those that a number or their type has given away."""
    places = {heading.index for heading in headings}
    back = (c.index for c in headings if c.page > 1 and (names_back_section(c.title) or names_references(c.title)))
    start, end = min(places, default=0), min(back, default=len(flow) - 1)
    found = [
        c
        for c in candidates
        if c.is_plain and start < c.index < end and c.index not in places and _is_title(c)
        if (c.index - 1 in places or _is_closed(flow[c.index - 1])) and _is_paragraph(flow[c.index + 1])
    ]
    return found if len({candidate.title for candidate in found}) >= FEWEST_PLAIN else []


def _is_title(candidate: Candidate) -> bool:
    line = candidate.lines[0]
    is_alone = len(candidate.lines) == 1 and not candidate.rest and line.box.width < WIDEST * line.column.width
    return is_alone and not candidate.number and TITLE.fullmatch(candidate.title) is not None


def _is_closed(item: Passage | Display) -> bool:
    return isinstance(item, Passage) and ends_sentence(item.text)


def _is_paragraph(item: Passage | Display) -> bool:
    return isinstance(item, Passage) and len(text := item.text) > SHORTEST_PARAGRAPH and not text[0].islower()
