"""How much a possible heading adds to a sequence of numbers. A number that the sequence skips costs 1."""

from papershelf.pdf.layout.typography import Typography, same_size
from papershelf.pdf.outline.candidates import Candidate
from papershelf.text.sentences import starts_lower

LARGER = 1.08  # than the body text
LONGEST_PLAIN_TITLE = 110  # characters
BASE = 0.5
SURE = 2  # what no line reaches that is only in italics, or in the text's own type
# For it.
SET_APART, PROMINENT, LARGE = 1, 1.5, 1
USUAL_NAME, APPENDIX, SUBSECTION, LEADS_TO_TEXT = 1.5, 1.5, 0.9, 0.3
# Against it.
RUN_IN, FULL_STOP, LONG, TWO_SENTENCES, LOWER_CASE, INTERRUPTS, LEADS_NOWHERE = 1, 1, 1, 1.5, 1, 2, 0.7


def score(candidate: Candidate, typography: Typography) -> float:
    number = candidate.number
    return (
        BASE
        + _score_of_type(candidate, typography)
        + USUAL_NAME * candidate.is_usual
        + (APPENDIX * number.names_appendix + SUBSECTION * bool(number.tail) if number else 0)
        + (LEADS_TO_TEXT if candidate.leads_to_text else -LEADS_NOWHERE)
        - LOWER_CASE * starts_lower(candidate.title)
        - INTERRUPTS * candidate.interrupts
    )


def is_unsure(heading: Candidate) -> bool:
    """It has no number, bookmark or usual name, and is run into its paragraph or has no prominent type."""
    is_named = heading.number or heading.bookmark_level or heading.is_usual
    return not is_named and (bool(heading.rest) or heading.score < SURE)


def _score_of_type(candidate: Candidate, typography: Typography) -> float:
    """A line in the text's own type has only its wording to go by."""
    face, title = candidate.face, candidate.title
    is_larger = face.size > LARGER * typography.size
    is_smaller = face.size < typography.size and not same_size(face.size, typography.size)
    if candidate.is_plain or (is_smaller and not (face.bold or face.capitals or face.italic)):
        is_sentence = title.endswith(".") and not candidate.rest
        return -FULL_STOP * is_sentence - LONG * (len(title) > LONGEST_PLAIN_TITLE) - TWO_SENTENCES * (". " in title)
    is_prominent = face.bold or face.capitals or is_larger
    return SET_APART + PROMINENT * is_prominent + LARGE * is_larger - RUN_IN * bool(candidate.rest)
