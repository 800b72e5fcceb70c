"""Part a title from the paragraph that it is run into.

"**2.1 Sites.** We chose six"  →  "2.1 Sites." and "We chose six"
"""

import re

from papershelf.pdf.file.lines import make_line
from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.faces import LETTER, Face, face_of, is_set_apart, is_text_face
from papershelf.pdf.flow.titles import SUBSECTION_NUMBER
from papershelf.pdf.layout.typography import Typography
from papershelf.text.sentences import ends_clause

MOST_LINES = 3
LONGEST_NUMBER = 5  # characters in the text's face before the title, as in "A.1. "
LONGEST_NAME = 20  # characters in the text's face inside it, as a species is set inside italics
STOPS = (".", ":", "?", "—", "–")
WIDE_SPACE = 0.7  # ems; it closes a title as a stop does
SENTENCE_OPENING = re.compile(r" ?[A-Z][a-z]*,? [a-z]+ ")
NUMBERED_TITLE = re.compile(rf"{SUBSECTION_NUMBER.pattern}[^.:]{{3,90}}(?<! [A-Za-z])[.:](?= [A-Z])")

Split = tuple[list[Line], list[Line]]


def split_run_in(lines: list[Line], typography: Typography) -> Split:
    """All the lines and nothing, when they open with no such title."""
    is_text = ends_clause(lines[-1].text) and not is_set_apart(lines[:MOST_LINES], typography)
    return _at_change_of_face(lines, typography) or (_at_stop(lines) if is_text else None) or (lines, [])


def _at_change_of_face(lines: list[Line], typography: Typography) -> Split | None:
    opening: Face | None = None
    title = ""
    places = ((row, place, x) for row, x in enumerate(lines[:MOST_LINES]) for place in range(len(x.spans)))
    for row, place, line in places:
        span = line.spans[place]
        face = face_of(span, line)._replace(size=span.size)
        if span.font.math or not LETTER.search(span.text):
            pass
        elif opening is None and not is_text_face(face, typography):
            opening = face
        elif opening is None or _leaves(opening, face, title):
            if opening and (offset := _closing(title, opening, line, place)) is not None:
                return _cut(lines, row, place, offset)
            if len(span.text) > (LONGEST_NAME if opening else LONGEST_NUMBER):
                return None
        title = (title + span.text).rstrip()
    return None


def _leaves(opening: Face, face: Face, title: str) -> bool:
    if face.bold or face.italic:
        return opening.bold and not face.bold and title.endswith(STOPS)
    return opening.bold or opening.italic or face.family != opening.family


def _closing(title: str, face: Face, line: Line, place: int) -> int | None:
    """How much of this span belongs to the title, if the title ends here."""
    span = line.spans[place]
    if span.text.lstrip(" .:")[:1].islower():
        return None
    if span.text.lstrip().startswith(STOPS):
        return len(span.text) - len(span.text.lstrip()) + 1
    is_spaced = place and span.box.left - line.spans[place - 1].box.right > WIDE_SPACE * line.size
    is_numbered = face.bold and SUBSECTION_NUMBER.match(title.lstrip()) and SENTENCE_OPENING.match(span.text)
    return 0 if is_spaced or is_numbered or title.endswith(STOPS) else None


def _at_stop(lines: list[Line]) -> Split | None:
    title = NUMBERED_TITLE.match("".join(span.text for span in lines[0].spans).lstrip()) if len(lines) > 1 else None
    left = title.end() + lines[0].spans[0].text.startswith(" ") if title else 0
    for place, span in enumerate(lines[0].spans if title else ()):
        if left < len(span.text):
            return _cut(lines, 0, place, left)
        left -= len(span.text)
    return None


def _cut(lines: list[Line], row: int, place: int, offset: int) -> Split:
    line = lines[row]
    head, tail = line.spans[:place], line.spans[place:]
    if offset:
        head.append(tail[0].part(0, offset))
        tail[0] = tail[0].part(offset, len(tail[0].text))
    title = [*lines[:row], make_line(head, line.page, line.column)] if head else lines[:row]
    return title, [make_line(tail, line.page, line.column), *lines[row + 1 :]]
