"""Cut a line into words, numbers and signs, and say what each is to a formula."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.maths.encodings import is_mathematical
from papershelf.pdf.maths.symbols import (
    ACCENT_OF,
    BARS,
    BINARY,
    CLOSING,
    FUNCTIONS,
    GREEK,
    OPENING,
    OPERATORS,
    RELATIONS,
)

TOKEN = re.compile(r"\d+(?:\.\d+)?|(?:[^\W\d_][\u0300-\u036f]*)+|\S")
# The inside of a long run of prose, which no formula reaches.
PROSE = re.compile(r"(?<![^\W\d_])[^\W\d_]{3,} .* [^\W\d_]{3,}(?= )")
OFF_BASELINE = 0.06  # ems
LONGEST_RUN = 24  # characters of one font in a formula
LONGEST_PRODUCT = 3  # italic letters that are still variables, and not a word
BULLETS = ("•", "∗", "⋆", "◦", "▷", "⋄")
OPERATOR_SIGNS = {*BINARY, *RELATIONS, *OPERATORS, "⋅", "∣", "∶"} - set(":†‡•")


class Role(Enum):
    VARIABLE = auto()
    SCRIPT = auto()  # or anything else that is off the baseline
    NUMBER = auto()
    OPERATOR = auto()
    FUNCTION = auto()
    OPENING = auto()
    CLOSING = auto()
    SEPARATOR = auto()
    LETTER = auto()  # upright, and by itself
    WORD = auto()
    OTHER = auto()


@dataclass(slots=True)
class Token:
    span: Span
    start: int  # in the span's text, before any space
    end: int
    text: str
    role: Role
    spaced: bool
    is_maths: bool  # by its font
    is_ruled: bool = False  # it lies over or under a rule of a formula
    is_tied: bool = False  # to the token before it, whatever they are


def tokens_of(line: Line) -> list[Token]:
    tokens = [token for span in line.spans for token in _in_span(span, line)]
    if len(tokens) > 1 and tokens[0].text in BULLETS and tokens[1].spaced:
        tokens[0].role, tokens[0].is_maths = Role.OTHER, False
    _tie_entangled(tokens)
    return tokens


def _in_span(span: Span, line: Line) -> Iterator[Token]:
    text, is_maths = span.text, is_mathematical(span.font)
    if not text.strip() or is_off_line(span, line):
        role = Role.SCRIPT if span.size < SCRIPT_SIZE * line.size or not is_maths else _large_role(text.strip())
        yield Token(span, 0, len(text), text.strip(), role, text[:1] == " ", is_maths)
        return
    matches: Iterable[re.Match[str]] = TOKEN.finditer(text)
    if not is_maths and (prose := PROSE.search(text)):
        matches = (*TOKEN.finditer(text, 0, prose.start()), prose, *TOKEN.finditer(text, prose.end()))
    start = 0
    for match in matches:
        yield Token(
            span, start, match.end(), match[0], _role(match[0], span, is_maths), match.start() > start, is_maths
        )
        start = match.end()


def _tie_entangled(tokens: list[Token]) -> None:
    """Equation editors draw all of a formula's glyphs of one font at once, in a span whose gaps others fill."""
    start = 0
    for index, token in enumerate(tokens):
        outer, span = tokens[start].span, token.span
        if span.box.right > outer.box.right:
            start = index
        elif (
            span is not outer
            and outer.box.left < span.box.left
            and " " in outer.text.strip()
            and len(outer.text) < LONGEST_RUN
        ):
            for each in tokens[start + 1 : index + 1]:
                each.is_tied = True


def is_off_line(span: Span, line: Line) -> bool:
    return abs(span.baseline - line.baseline) > OFF_BASELINE * line.size


def _large_role(text: str) -> Role:
    """Large signs hang from an origin above the baseline."""
    if text[-1:] in OPENING:
        return Role.OPENING
    return Role.CLOSING if text[:1] in CLOSING else Role.OPERATOR if text[-1:] in OPERATORS else Role.SCRIPT


def _role(text: str, span: Span, is_maths: bool) -> Role:
    first = text[0]
    if first in ACCENT_OF:
        return Role.SCRIPT
    if first.isalpha():
        if text in FUNCTIONS:
            return Role.FUNCTION
        is_single = len(text) == 1 or not text[1].isalpha()
        if is_maths and (span.font.italic or not text.isascii() or is_single or text.isupper()):
            return Role.VARIABLE
        if is_single:
            return Role.VARIABLE if span.font.italic or span.font.bold or first in GREEK else Role.LETTER
        return (
            Role.VARIABLE
            if span.font.italic and span.text.strip() == text and len(text) <= LONGEST_PRODUCT
            else Role.WORD
        )
    if first.isdigit():
        return Role.NUMBER
    if first in OPERATOR_SIGNS or (is_maths and first in "/:•"):
        return Role.OPERATOR
    if first in OPENING or first in CLOSING:
        return Role.OPENING if first in OPENING else Role.CLOSING
    if first in ",;:.":
        return Role.SEPARATOR
    return Role.VARIABLE if is_maths or first in BARS or first in "′∞∂∇" else Role.OTHER
