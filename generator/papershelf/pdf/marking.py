"""Turn lines into marked text, with their emphasis, code, subscripts, superscripts and formulas."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from papershelf.pdf.file.lines import SCRIPT_SIZE, is_raised
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.maths.inline import with_formulas
from papershelf.pdf.reading import Reading
from papershelf.pdf.signs import sign_text
from papershelf.text.characters import mend_characters
from papershelf.text.inline import (
    CODE,
    CODE_END,
    EM,
    EM_END,
    MARKS,
    STRONG,
    STRONG_END,
    SUB,
    SUB_END,
    SUP,
    SUP_END,
    Text,
    on_prose,
)
from papershelf.text.scripts import CJK

OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org/|\b10\.\d{4}/)\S*$")
ADDRESS_TAIL = re.compile(r"[a-z0-9/~]\S*[/.=_-]\S*\w|\d+\.?(?: |$)|(?:html?|pdf|com|org)\b")
UNSPACED = re.compile(f"[{CJK}]")
NEGATION = re.compile("\u0338 ?([=∈≡∼⊂⊆])")
CIRCLED_C = re.compile(
    r"(?:^|(?<=Copyright ))c ?\u20dd?(?= ?(?:19|20)\d\d\b)|\u20dd ?c|c ?\u20dd"
)  # TeX draws © as two glyphs
SPACES = re.compile("  +")
UNMARKED = re.compile(f"[^{MARKS}]+")
LOWERED = 0.08  # ems below the baseline
SAME_BASELINE = 0.3  # points
TAIL = 200  # characters of the text so far that show whether it ends in a web address

Style = tuple[str, str]  # what opens and closes it
Piece = tuple[Style, Text]
PLAIN: Style = ("", "")


def marked_text(lines: Iterable[Line], reading: Reading, emphasis: bool = True) -> Text:
    """The lines as one text. Without `emphasis`, as for a heading, only scripts and formulas are marked."""

    def pieces(line: Line) -> list[Piece]:
        return [
            (_style(part, line, emphasis), _cased(sign_text(part, line, reading), part, line))
            if isinstance(part, Span)
            else (PLAIN, part)
            for part in with_formulas(line, reading)
        ]

    parts = []
    for (opening, closing), group in groupby(_joined(lines, pieces), key=itemgetter(0)):
        text = "".join(text for _, text in group)
        if core := text.strip():
            lead = " " * (text[0] == " " and not opening.startswith(SUB))
            text = lead + opening + core + closing + " " * (text[-1] == " ")
        parts.append(text)
    text = "".join(parts).replace(SUP_END + SUP, "").replace(SUB_END + SUB, "").strip()
    text = SPACES.sub(" ", text) if "  " in text else text
    return on_prose(_composed, text)


def plain_text(lines: Iterable[Line]) -> str:
    def pieces(line: Line) -> list[Piece]:
        return [(PLAIN, _cased(span.text, span, line)) for span in line.spans]

    return mend_characters("".join(text for _, text in _joined(lines, pieces)).strip())


def _is_small_capital(span: Span, line: Line) -> bool:
    """Small capitals are often imitated, with capitals of two sizes."""
    is_level = abs(span.baseline - line.baseline) < SAME_BASELINE
    return is_level and span.size < SCRIPT_SIZE * line.size and not span.font.math


def _cased(text: Text, span: Span, line: Line) -> Text:
    return text.lower() if text.isupper() and _is_small_capital(span, line) and line.text.isupper() else text


def _composed(text: Text) -> Text:
    """Signs that are drawn as two glyphs become one character. Mending strips marks, so it goes between them."""
    text = NEGATION.sub("\\1\u0338", CIRCLED_C.sub("©", text))
    return text if text.isascii() else UNMARKED.sub(lambda match: mend_characters(match[0]), text)


def _joined(lines: Iterable[Line], pieces: Callable[[Line], Sequence[Piece]]) -> Iterator[Piece]:
    tail = ""
    for line in lines:
        joint = joint_between(tail, _cased(line.text, line.spans[0], line))
        for index, (style, text) in enumerate(pieces(line)):
            if text := text if index else joint + text.lstrip():
                yield style, text
        tail = (tail + joint + line.text)[-TAIL:]


def joint_between(before: str, after: str) -> str:
    """A hyphen before a small letter keeps its space, for restoration to decide from the paper's vocabulary."""
    if not before or not after:
        return ""
    last = before[-1]
    if last in "/.:-_=~" and OPEN_ADDRESS.search(before) and (last != "." or ADDRESS_TAIL.match(after)):
        return ""
    if last in "-–—/" and before[-2:-1] != " ":
        return " " if last == "-" and after[0].islower() and before[-2:-1].isalpha() else ""
    return "" if UNSPACED.match(last) or UNSPACED.match(after) else " "


def _style(span: Span, line: Line, emphasis: bool) -> Style:
    font = span.font
    opening = closing = ""
    if emphasis and font.typewriter:
        opening, closing = CODE, CODE_END
    elif emphasis and (not font.math or any(map(str.isalpha, span.text))):
        opening, closing = STRONG * font.bold + EM * font.italic, EM_END * font.italic + STRONG_END * font.bold
    if span.size >= SCRIPT_SIZE * line.size or font.large_symbols or span.text == "′":
        return opening, closing
    if is_raised(span, line):
        return SUP + opening, closing + SUP_END
    if span.baseline - line.baseline > LOWERED * line.size:
        return SUB + opening, closing + SUB_END
    return opening, closing
