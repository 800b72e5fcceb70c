"""Where a title starts and ends. It may have no space around it and wraps where it likes, so only its type tells."""

import re

from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.faces import faces_of, is_set_apart
from papershelf.pdf.flow.passages import INDENT, LONGEST_HEADING, Passage
from papershelf.pdf.layout.bullets import ENTRY_LABEL
from papershelf.pdf.layout.typography import Typography
from papershelf.text.numbering import split_number
from papershelf.text.sections import names_usual_section
from papershelf.text.sentences import ends_clause, ends_sentence, starts_lower
from papershelf.text.spelling import MINOR_WORDS

SUBSECTION_NUMBER = re.compile(r"(?:\d\d?|[A-Z])(?:\.\d\d?)+\.? ")
PUNCTUATION = re.compile("[,.]")
DISPLAY_SIZE = 1.3  # times the body size; such type may wrap at any length
WRAPPED = 0.55  # of the column, at least, for a line of a title that goes on
WRAPPED_CAPITALS = 0.7


def opens_subsection(line: Line, typography: Typography) -> bool:
    """Whatever stands before it, even a quotation in the same italics."""
    number = SUBSECTION_NUMBER.match(line.text)
    return bool(number and line.text[number.end() :][:1].isupper() and is_set_apart([line], typography))


def changes_face(passage: Passage, line: Line, typography: Typography) -> bool:
    above = passage.lines[-1]
    if above.font == line.font or starts_lower(line.text) or above.font.typewriter or line.font.typewriter:
        return False
    label = ENTRY_LABEL.match(passage.text)
    hangs = line.indent > passage.lines[0].indent + INDENT * line.size
    if label and hangs and PUNCTUATION.search(passage.text, label.end()):  # as bold names have, and no title
        return False
    if _follows_italic_title(passage, line):
        return True
    opening = passage.lines[-LONGEST_HEADING:]
    upper, lower = ({(face.bold, face.family) for face in faces_of(lines)} for lines in (opening, [line]))
    if not upper or not lower or upper & lower:
        return False
    if names_usual_section(line.text) or (line.column != above.column and all(bold for bold, _ in lower)):
        return True
    return ends_clause(above.text) or (opening == passage.lines and is_set_apart(opening, typography))


def _follows_italic_title(passage: Passage, line: Line) -> bool:
    """Italics open and close within paragraphs too, but seldom take all of the first line and none of the next."""
    if len(passage.lines) > 1 or line.spans[0].font.italic or not line.text[0].isupper():
        return False
    words = passage.text.split()
    return words[-1].isalpha() and words[-1] not in MINOR_WORDS and all(face.italic for face in faces_of(passage.lines))


def wraps_as_title(passage: Passage, line: Line, typography: Typography) -> bool:
    first, above = passage.lines[0], passage.lines[-1]
    if above.font != line.font or SUBSECTION_NUMBER.match(line.text):
        return False
    if above.size > DISPLAY_SIZE * typography.size:
        return True
    is_open = above.text.endswith(":") or above.text.rpartition(" ")[2] in MINOR_WORDS
    if above.box.width < WRAPPED * above.column.width and not is_open:
        return False
    if all(span.font.bold or span.font.math for each in (first, line) for span in each.spans):
        return True
    if first.text.isupper() and line.text.isupper() and above.shortfall < (1 - WRAPPED_CAPITALS) * above.column.width:
        return True
    return len(passage.lines) < LONGEST_HEADING and _is_in_one_display_face(passage, line, typography)


def _is_in_one_display_face(passage: Passage, line: Line, typography: Typography) -> bool:
    if not (line.size > typography.size or split_number(passage.lines[0].text)[0]) or split_number(line.text)[0]:
        return False
    is_alike = is_set_apart([line], typography) and len(faces_of([*passage.lines, line])) == 1
    return is_alike and not ends_sentence(passage.lines[-1].text)
