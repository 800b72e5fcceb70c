"""Tell the lines of running text, however much mathematics they hold, from those that may be displayed."""

import re

from papershelf.pdf.file.lines import is_raised
from papershelf.pdf.file.page import Line
from papershelf.pdf.layout.prose import FLUSH
from papershelf.pdf.layout.typography import Typography
from papershelf.pdf.maths.encodings import is_mathematical

RELATION = re.compile("[=≤≥≈∼≃≡∝←→⇒⇔∈⊂⊆<>∑∫∏≜⊢]")
WORD = re.compile(r"[^\W\d_]{2,}")
SENTENCE_WORD = re.compile(r"\b(?:i\.e\.|e\.g\.|(?i:we|the|is|are|of|let|lemma|theorem|then|that)\b)")
SENTENCE_START = re.compile(r"[A-Z][a-z]+,? (?:[a-z]{2,},? ){2}")
LINKING_WORDS = re.compile(r"[A-Za-z ]+[:,]|with|where|and|or|then|so|thus|hence")
LIST_MARKER = re.compile(r"(?:[•◦▪–]|\d{1,2}[.:)]|\(?[a-z]{1,3}\)|\[\d+\]) +[^\W\d_]{2}|•")
NO_CHARACTERS = " ⏞⏟"
HEADING_SIZE = 1.15  # of the text's
FULL_SIZE = 0.75  # likewise; anything smaller is a script, or the mark of a note
SHORT_LINE, SENTENCE_LINE = 12, 40  # characters
# Distances are in ems.
PARAGRAPH_INDENT, LIST_INDENT = 2.2, 4  # at most
ON_LINE = 0.3
CROWDED = 0.3  # tall mathematics leaves less white than this between two lines of a paragraph
LEAST_STEP, EXTRA_LEADING = 0.8, 0.25
# The share of a line's characters that must be in words for it to be text, by where it stands.
IN_FOOTNOTE, AT_MARGIN, WHEN_FULL, WHEN_INDENTED, WHEN_CENTRED, ANYWHERE, SURELY = 0.1, 0.2, 0.3, 0.45, 0.7, 0.8, 0.9


def text_lines(lines: list[Line], numbered: list[Line], typography: Typography) -> set[Line]:
    """`numbered` are the equation numbers, and the lines that end in one."""
    text: set[Line] = set()
    above = None
    for line in lines:
        if above and _is_level(above, line):
            text.add(line)
        elif line not in numbered and (
            _is_text(line, numbered, typography) or (above and _wraps(above, line, typography))
        ):
            text.add(above := line)
        else:
            above = None
    return text


def word_share(line: Line) -> float:
    level = (span for span in line.spans if abs(span.baseline - line.baseline) < ON_LINE * line.size)
    words = " ".join(s.text for s in level if not is_mathematical(s.font) and s.size > FULL_SIZE * line.size)
    return sum(map(len, WORD.findall(words))) / max(1, len(line.text) - sum(map(line.text.count, NO_CHARACTERS)))


def is_centred(line: Line) -> bool:
    return abs(line.indent - line.shortfall) < FLUSH < line.indent


def _is_text(line: Line, numbered: list[Line], typography: Typography) -> bool:
    if not line.text or all(span.font.large_symbols for span in line.spans):
        return False
    if line.size > HEADING_SIZE * typography.size and not is_mathematical(line.font):
        return True
    share, has_relation = word_share(line), bool(RELATION.search(line.text))
    is_footnote = is_raised(line.spans[0], line) and line.size < typography.size
    if line.indent < PARAGRAPH_INDENT * line.size and share > (IN_FOOTNOTE if is_footnote else SURELY):
        return True
    if _is_numbered(line, numbered):
        return False
    if line.indent < FLUSH:
        return share > AT_MARGIN or not has_relation or bool(SENTENCE_WORD.search(line.text))
    if LIST_MARKER.match(line.text):
        return True
    if line.indent > LIST_INDENT * line.size:
        return share > ANYWHERE and len(line.text) > SENTENCE_LINE and not has_relation
    if len(line.text) <= SHORT_LINE:
        return share > WHEN_CENTRED and not line.font.italic and bool(LINKING_WORDS.fullmatch(line.text))
    usual = WHEN_FULL if abs(line.shortfall) < FLUSH else WHEN_INDENTED
    return bool(SENTENCE_START.match(line.text)) or share > (
        WHEN_CENTRED if is_centred(line) and has_relation else usual
    )


def _is_numbered(line: Line, numbered: list[Line]) -> bool:
    """Away from the margin, a row that is only nearly level with a number is part of its formula."""
    overlap = (ON_LINE if line.indent < PARAGRAPH_INDENT * line.size else -ON_LINE) * line.size
    is_lead_in = line.indent < FLUSH and SENTENCE_WORD.search(line.text) and word_share(line) > WHEN_INDENTED
    return not is_lead_in and any(n.column == line.column and n.box.shared_height(line.box) > overlap for n in numbered)


def _is_level(above: Line, line: Line) -> bool:
    is_after = line.column == above.column and line.box.left > above.box.right - line.size
    return is_after and abs(line.baseline - above.baseline) < ON_LINE * above.size


def _wraps(above: Line, line: Line, typography: Typography) -> bool:
    """It goes on from a full line of text, with no space of its own."""
    step, shift = (line.baseline - above.baseline) / above.size, line.box.left - above.box.left
    is_close = step < typography.leading + EXTRA_LEADING or line.box.top - above.box.bottom < CROWDED * above.size
    hangs = bool(LIST_MARKER.match(above.text)) and 0 < shift < PARAGRAPH_INDENT * above.size
    is_in_line = line.indent < FLUSH or abs(shift) < FLUSH or hangs
    return above.shortfall < FLUSH and step > LEAST_STEP and is_close and is_in_line
