"""Find a footnote's mark in the text above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from papershelf.model.blocks import Block, Paragraph, Table
from papershelf.model.draft import Evidence
from papershelf.restore.structure.floats.notes import MOST_NOTES
from papershelf.restore.structure.footnotes.small_print import SIGN
from papershelf.text.inline import EM, EM_END, MATH, MATH_END, RAISED_SPAN, SUP, SUP_END, Text, plain

_AFTER_SENTENCE = rf"(?<=[a-z]{{2}}[.,] ){SIGN}(?=$|\n| [A-Z][a-z ])"
RAISED_MARK = re.compile(rf"{SUP}{SIGN}\)?{SUP_END}|{MATH}(?:\{{ ?\}})?\^\{{?{SIGN}\}}?{MATH_END}")
BRACKETED_MARK = re.compile(rf"{RAISED_MARK.pattern}|{EM}\[{SIGN}\]{EM_END}|\[{SIGN}\]|{_AFTER_SENTENCE}")
BARE_MARK = re.compile(
    rf"{RAISED_MARK.pattern}|(?<=[^\W\d] ){SIGN}(?= [.,;])|{_AFTER_SENTENCE}|(?<=[a-z]{{3}})\[{SIGN}\]"
)
LONGEST_OPENER, LONGEST_CLOSER = 6, 4  # characters that the forms above have around the sign
NUMERIC_CITATION = re.compile(r"\[(?<=[a-z] \[) ?\d{1,3}(?: ?\]\.|, ?\d)")
LEADS_TO_CITATION = frozenset(("in", "of", "by", "see", "from", "and", "to", "al.", "e.g.", "e.g.,", "following"))
FEWEST_CITATIONS = 4
OPENING_BLOCKS = 150  # enough to show how a paper cites
CONTEXT = 16  # characters before a mark
SHORTEST_WORD = 3  # letters; a shorter one before a raised number may be a symbol or a unit


class Likeness(IntEnum):
    """How much a printed number looks like a note's mark."""

    NONE = 0  # an exponent, or a citation
    FAINT = 1  # rather a citation, unless the note has no other mark
    FAIR = 2
    SURE = 3


@dataclass(slots=True)
class Mark:
    block: Paragraph
    span: tuple[int, int]


def cites_by_number(blocks: list[Block]) -> bool:
    opening = [block.text for block in blocks[:OPENING_BLOCKS] if isinstance(block, Paragraph) and "[" in block.text]
    return len(NUMERIC_CITATION.findall("\n".join(opening))) >= FEWEST_CITATIONS


def find_mark(sign: str, above: list[Block], evidence: Evidence, is_numeric: bool, must_be_sure: bool) -> Mark | None:
    """A bracketed number may be a citation or an exponent, so the likeliest of several is taken."""
    found = [
        (_likeness(block.text, match, is_numeric), Mark(block, match.span()))
        for block in above
        if isinstance(block, Paragraph) and sign in block.text
        for match in _printings(sign, block.text, evidence)
    ]
    likeness, mark = max(found, key=lambda pair: pair[0], default=(Likeness.NONE, None))
    if likeness is Likeness.FAINT and (sum(each > Likeness.NONE for each, _ in found) > 1 or _is_in_table(sign, above)):
        return None
    return mark if likeness >= (Likeness.SURE if must_be_sure else Likeness.FAINT) else None


def is_under_its_table(note: Paragraph, above: list[Block]) -> bool:
    """Whether it opens with a mark that is raised in the table above, with only other notes between."""
    mark = RAISED_SPAN.match(note.text)
    others = (b for b in reversed(above[-MOST_NOTES:]) if not (isinstance(b, Paragraph) and b.text.startswith(SUP)))
    table = next(others, None) if mark else None
    return mark is not None and isinstance(table, Table) and any(mark[0] in cell for row in table.rows for cell in row)


def _is_in_table(sign: str, blocks: list[Block]) -> bool:
    """A cell loses the height of its mark: "Float2"."""
    cells = (plain(cell) for block in blocks if isinstance(block, Table) for row in block.rows for cell in row)
    return any(cell.endswith(sign) and cell.removesuffix(sign)[-1:].isalpha() for cell in cells)


def _printings(sign: str, text: Text, evidence: Evidence) -> Iterator[re.Match[str]]:
    """Each place where the sign is printed as a mark could be."""
    forms = (
        BRACKETED_MARK if evidence.brackets_superscripts else RAISED_MARK if evidence.keeps_line_wraps else BARE_MARK
    )
    position = text.find(sign)
    while position >= 0:
        end = position + len(sign)
        nearby = forms.finditer(text, max(position - LONGEST_OPENER, 0), end + LONGEST_CLOSER)
        yield from (match for match in nearby if match.span(match.lastindex or 0) == (position, end))
        position = text.find(sign, end)


def _likeness(text: Text, match: re.Match[str], is_numeric: bool) -> Likeness:
    before = plain(text[max(match.start() - CONTEXT, 0) : match.start()])
    after = text[match.end() : match.end() + 2]
    last_word = before.rstrip().rpartition(" ")[2]
    is_acronym = last_word.isupper() and len(last_word) > 1
    if not last_word or (len(last_word) < SHORTEST_WORD and not is_acronym and last_word[-1] not in ".,;:”"):
        is_word = len(last_word) > 1 and last_word.isalpha() and last_word.isascii()
        return Likeness.FAIR if (last_word == ")" or is_word) and not is_numeric else Likeness.NONE
    if match[0][0] != "[" or after in (" .", " ;", " :"):
        return Likeness.SURE
    if is_numeric and (last_word in LEADS_TO_CITATION or after[:1] in (".", ")", ";", "[", "–")):
        return Likeness.NONE
    if is_numeric and after[:1] == ",":
        return Likeness.FAINT
    return Likeness.SURE if last_word[-1] in ".,;:”" or not after else Likeness.FAIR
