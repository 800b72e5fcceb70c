"""Find a footnote's mark in the text above it."""

import re
from dataclasses import dataclass

from papershelf.model.blocks import Block, Paragraph
from papershelf.model.inline import EM, EM_END, SUP, SUP_END, Text, plain
from papershelf.restore.draft import Evidence

NUMERIC_CITATION = re.compile(r"\[(?<=[a-z] \[) ?\d{1,3}(?: ?\]\.|, ?\d)")
LEADS_TO_CITATION = frozenset(("in", "of", "by", "see", "from", "and", "to", "al.", "e.g.", "e.g.,", "following"))
FEWEST_CITATIONS = 4


@dataclass(slots=True)
class Mark:
    block: Paragraph
    span: tuple[int, int]


def cites_by_number(blocks: list[Block]) -> bool:
    opening = (block.text for block in blocks[:150] if isinstance(block, Paragraph))
    return sum(len(NUMERIC_CITATION.findall(text)) for text in opening) >= FEWEST_CITATIONS


def find_mark(sign: str, above: list[Block], evidence: Evidence, is_numeric: bool, must_be_sure: bool) -> Mark | None:
    """A bracketed number may be a citation or an exponent, so the likeliest of several is taken."""
    name = re.escape(sign)
    forms = rf"{SUP}{name}\)?{SUP_END}|\ufdda(?:\{{ ?\}})?\^\{{?{name}\}}?\ufddb"
    if evidence.brackets_superscripts:
        forms += rf"|{EM}\[{name}\]{EM_END}|\[{name}\]|(?<=[a-z]{{2}}[.,] ){name}(?=$|\n| [A-Z][a-z ])"
    elif not evidence.keeps_line_wraps:
        forms += rf"|(?<=[^\W\d] ){name}(?= [.,;])|(?<=[a-z]{{2}}[.,] ){name}(?=$| [A-Z][a-z ])"
    needle = re.compile(forms)
    found = [
        (_likeness(block.text, match, is_numeric), Mark(block, match.span()))
        for block in above
        if isinstance(block, Paragraph) and sign in block.text
        for match in needle.finditer(block.text)
    ]
    likeness, mark = max(found, key=lambda pair: pair[0], default=(0, None))
    return mark if likeness > (1 if must_be_sure else 0) else None


def _likeness(text: Text, match: re.Match[str], is_numeric: bool) -> int:
    """How much this looks like a note's mark: 0 for an exponent or a citation, 1 if it could be either."""
    before = plain(text[max(match.start() - 16, 0) : match.start()]).rstrip()
    after = text[match.end() : match.end() + 2]
    last_word = before.rpartition(" ")[2]
    if not before or (len(last_word) < 3 and not last_word.isupper() and last_word[-1] not in ".,;:”"):
        is_word = len(last_word) == 2 and last_word.isalpha() and last_word.isascii()
        return int((last_word == ")" or is_word) and not is_numeric)
    if match[0][0] != "[" or after in (" .", " ;", " :"):
        return 2
    if is_numeric and (last_word in LEADS_TO_CITATION or after[:1] in (".", ",", ")", ";", "[", "–")):
        return 0
    return 1 + (before[-1] in ".,;:”" or not after)
