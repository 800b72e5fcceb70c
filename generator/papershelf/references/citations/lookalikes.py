"""Tell a bracketed number that cites from one that does not.

An extractor writes exponents and footnote marks as " [2] ", with a space on both sides even before a full stop, and
cuts a raised formula into a row of brackets: "[n][−] [1]". Papers print intervals, shapes and indices in brackets too.
"""

import re

from papershelf.references.unmarked import Span
from papershelf.text.inline import EM, EM_END, MATH_END, SUB_END, SUP, SUP_END, Text

OPERATOR_BEFORE = re.compile(r"[=∈∉⊂⊆×→←∼≈<>≤≥−·∗^]\s*\Z|\(\d+ ?, ?\d+\] ?, \Z")
OPERATOR_AFTER = re.compile(r"\s?[=×∈→]")
QUANTITY_BEFORE = re.compile(
    r"\b(?:range|interval|shape|size|value|dim|dimension|factor|layer|unit|width|length|rate|epoch|stride|vector)s?"
    r"(?::| of| is| are| in| from)\s\Z|\b(?:range|interval)s?\s\Z"
)
INTERVAL_BEFORE = re.compile(r"\b(?:range|interval)s?\s\Z")
OPENS_ITEM = re.compile(r"(?:[:;]|\b(?:and|or|to|should|namely|are|were|including)|,)\s\Z")
FIRST_OF_TWO_ITEMS = re.compile(r"\(1\)[^.]{1,300}?(?:[;,]| and| or) \(2\) [^\W\d_]")
ELEMENT = re.compile(r"\s?([A-Z][a-z]?)(?![^\W\d_]|\.\s?[A-Z])")
# Those that papers name most: in magnetic resonance, as tracers and for dating.
ISOTOPES = frozenset(
    "1H 2H 3H 3He 4He 6Li 7Li 10Be 10B 11B 11C 12C 13C 14C 14N 15N 16O 17O 18O 18F 19F 23Na 27Al 29Si 31P 32P 33P "  # noqa: SIM905
    "34S 35S 40K 51Cr 57Fe 60Co 64Cu 68Ga 87Sr 90Y".split()
)
ITEM = re.compile(r" [^\W\d_]")
INDEXED_NAME = re.compile(r"(?:(?<![\w.’'-])[A-Za-z]|_\w+|\( \w \))\Z")
RAISED_PIECE_BEFORE = re.compile(r"(?<!\w\w)(?<!\d)(?<!\d )(?<!\[[–;])\]\s?\Z")
RAISED_PIECE_AFTER = re.compile(r"\s?\[(?! ?\d|[–;]\])")
WORD_BEFORE = re.compile(
    r"(?:(?:[^\W\d_]{2}|[A-Z]-?\d|\d{4}|\d%)[\w+*.-]*[)”\"’]*\s?[.,;:]?|\d ?\] ?[,–-]?|[\u3000-\ud7a3]|[a-z]\.,?|\A)"
    r"\s*\(?\Z"
)
STOP_BEFORE = re.compile(r"[a-z)”]{2}(?<!\bal)(?<![Rr]ef)(?<!\bcf)\.”? \Z")
NEW_SENTENCE = re.compile(r"\s+[A-Z]|\s*\Z")
BASE_BEFORE = re.compile(
    r"(?:(?<![\w.,/-])(?:[^\W\d_]|10|\d|[kcmµμn]m|[kMG]?pc|deg|arcmin|arcsec|sec|log|(?:sin|cos|tan|sec)h?|max|min)"
    r"|[/\d][kcmµμn]?m|[x×·]10|[∥|‖⟩′Α-ω�]|[(=×] ?\d+|[^\W\d_] \))\s?\Z"
)
STYLED_SYMBOL = re.compile(rf"(?:{EM}[^\W\d_]{{1,2}}{EM_END}\)?|[{SUB_END}{SUP_END}{MATH_END}])\s?\Z")
ITALIC_SYMBOL = re.compile(rf"(?:{EM}[^\W\d_]{EM_END}|{MATH_END})\s?\Z")
TEN_BEFORE = re.compile(r"(?<![\d,])(?<!\d\.)(?<![A-Z]-)(?<![A-WYZ])10\Z|(?<![\w.,-])(?<!\w\w )2\Z")
UNIT_BEFORE = re.compile(r"(?<![^\W\d_])(?:[kdcmµμn]?m|ft|mi|sp|[Cc]hi|[Tt]au|[^\W\d_])\Z")
USUAL_POWERS = (2, 3)
SPACED_STOP = re.compile(r" [.;:)]")
MARKED_NAME = re.compile(
    rf"\b[A-Z][a-z.]{{1,20}} [A-Z][a-z]{{1,20}},? ?[\[{SUP}]\d[\d, ]{{0,20}}[\]{SUP_END}](?:,| and| [A-Z]\.|\Z)"
)
LOWER_CASE_WORD = re.compile(r" [a-z]{2}")
FEWEST_MARKED_NAMES = 3
SHORTEST_BYLINE = 40
LOOK_BACK = 24
LARGEST_MARK = 12  # exponents and footnote marks are seldom larger


def is_mathematics(text: str, span: Span, numbers: list[int]) -> bool:
    before = _before(text, span)
    if 0 in numbers or (len(numbers) == 2 and numbers[0] == numbers[1]):
        return True
    if OPERATOR_BEFORE.search(before) or INDEXED_NAME.search(before):
        return True
    if len(numbers) > 2 and INTERVAL_BEFORE.search(before):  # an interval has two ends
        return False
    return len(numbers) > 1 and bool(QUANTITY_BEFORE.search(before) or OPERATOR_AFTER.match(text, span[1]))


def is_superscript(text: str, span: Span, numbers: list[int], marked_before: Text, cites_after_stops: bool) -> bool:
    """For text whose extractor brackets superscripts. `marked_before` is the marked text up to the bracket."""
    start, end = span
    before = _before(text, span)
    if RAISED_PIECE_AFTER.match(text, end) or (RAISED_PIECE_BEFORE.search(before) and not _is_clearly_prose(text, end)):
        return True
    if len(numbers) > 1 or text[end - 2] == " " or text[end : end + 1] not in " \n,":
        return False
    if is_exponent(text, span, numbers, marked_before):
        return True
    if STOP_BEFORE.search(before) and NEW_SENTENCE.match(text, end) and not cites_after_stops:
        return True
    small = numbers[0] <= LARGEST_MARK and text[start - 1 : start].isspace()
    return small and bool(SPACED_STOP.match(text, end) or not WORD_BEFORE.search(before))


def is_exponent(text: str, span: Span, numbers: list[int], marked_before: Text) -> bool:
    before = _before(text, span).rstrip()
    if len(numbers) > 1 or not (BASE_BEFORE.search(before) or STYLED_SYMBOL.search(marked_before)):
        return False
    return numbers[0] <= LARGEST_MARK or before.endswith(("10", "2")) or marked_before.rstrip().endswith(EM_END)


def is_power(text: str, span: Span, numbers: list[int], marked_before: Text) -> bool:
    """For a number that is truly raised, in a paper that raises its citations. Few powers but of ten pass three."""
    before = _before(text, span).rstrip()
    if len(numbers) > 1:
        return False
    if TEN_BEFORE.search(before) or (numbers[0] <= LARGEST_MARK and ITALIC_SYMBOL.search(marked_before)):
        return True
    return numbers[0] in USUAL_POWERS and bool(
        UNIT_BEFORE.search(before) or is_exponent(text, span, numbers, marked_before)
    )


def opens_word(text: str, span: Span) -> bool:
    """A citation follows what it supports. A mass number, or the mark of an affiliation, comes before its word."""
    start, end = span
    if start == 0 and ITEM.match(text, end):
        return True
    return text[end : end + 1].isalpha() and text[start - 1 : start] in ("", *" \n([{/–-") and text[end - 1].isdigit()


def is_isotope(text: str, span: Span) -> bool:
    """Extractors move the space of "the ¹³C" to after the number, so the pair itself must be known."""
    element = ELEMENT.match(text, span[1])
    return bool(element and text[span[0] : span[1]].strip("[ ]") + element[1] in ISOTOPES)


def is_enumerator(text: str, span: Span) -> bool:
    """As in "we aim (1) to count, and (2) to sort". The first item may be known only by the second."""
    start, end = span
    if not text[start + 1 : end - 1].isdecimal() or not ITEM.match(text, end):
        return False
    return bool(OPENS_ITEM.search(_before(text, span)) or FIRST_OF_TWO_ITEMS.match(text, start))


def _is_clearly_prose(text: str, end: int) -> bool:
    return text.startswith((".", ")"), end)


def _before(text: str, span: Span) -> str:
    return text[max(span[0] - LOOK_BACK, 0) : span[0]]


def is_byline(text: Text) -> bool:
    """Names, each with the numbers of its affiliations."""
    if len(text) < SHORTEST_BYLINE or len(LOWER_CASE_WORD.findall(text, 0, SHORTEST_BYLINE)) > 1:
        return False
    marks = len(MARKED_NAME.findall(text))
    return marks >= FEWEST_MARKED_NAMES and marks > len(LOWER_CASE_WORD.findall(text))
