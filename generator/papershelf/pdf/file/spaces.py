"""Decide whether a space stands between two spans or glyphs. Most PDFs draw none, and only leave room."""

import ctypes
import re
from statistics import median_low
from typing import Any

import pypdfium2.raw as pdfium

from papershelf.pdf.file.lines import LEVEL, WORD_GAP
from papershelf.pdf.file.page import Span

WORD_JOINT = re.compile(r"[\w.,;:)][\w(]")
TIGHT_SPACE = 0.09  # ems; kerning and the room after an italic letter are less
CLOSING = (".", ",", ")", ";", "]")
SPACED_CLOSING = 0.3  # ems; less room before a closing sign is only what an italic letter or a script leaves
SURE_GAP = 2 * WORD_GAP
RUN_TOGETHER = re.compile(r"[a-z](?:[a-z][A-Z]|,[A-Za-z]|[a-z]{15})")
TIGHTEST_SPACE = 0.08  # ems; kerning seldom reaches it, and not twice in a line
FEWEST_MISSED = 2
PLAIN_SPACE = re.compile(r"[ac-eg-qs-x] (?=[a-z])")  # after a letter whose ink stays within its advance
TIGHT_LINE = 0.16  # ems; of spaces as narrow as this, PDFium misses those beside a wide letter
AFTER_NARROW_LETTER = re.compile(r"f[il] (?=[^\W\d_A-Z])|f(?<!\wf) (?=[il][a-z]{2})|r (?=[tvy])")
NO_SPACE = 0.06  # ems
SPACED_MINUS = 0.25  # ems; the side bearings of a minus and a digit are less
WIDEST_DIGIT = 0.58  # ems of ink a digit, in a number that has no gap
NUMBER_GAP = 0.4  # ems; more than any letter spacing


def is_spaced(handle: Any, before: Span, between: str, span: Span) -> bool:
    """`between` is what PDFium put between the two."""
    gap = (span.box.left - before.box.right) / (span.size or 1)
    if between == " ":
        if before.text.endswith(("fi", "fl", "−")):  # some programs draw a space under these, which takes no room
            return gap > (SPACED_MINUS if before.text[-1] == "−" else TIGHT_LINE)
        return gap > SPACED_CLOSING or not span.text.startswith(CLOSING)
    if between:
        return gap > WORD_GAP
    if before.text.endswith(" of") and before.font != span.font and span.text[:1].isupper():  # the f hangs over it
        return True
    return gap > SURE_GAP or (gap > TIGHT_SPACE and _starts_word(handle, before, span))


def false_spaces(handle: Any, text: str, start: int, size: float) -> list[int]:
    """The offsets of the spaces that take no room: "par ticular", "specifi c". Only narrow letters leave one."""
    if " " not in text:
        return []
    doubtful = (match.end() - 1 for match in AFTER_NARROW_LETTER.finditer(text))
    return [offset for offset in doubtful if 0 < abs(_width_of_space(handle, start + offset)) < NO_SPACE * size]


def missed_spaces(handle: Any, text: str, start: int, size: float, width: float) -> list[int]:
    """The offsets in a span's `text` before which PDFium has missed a space. `start` is its place on the page.

    "Mossgrowsonthenorthwall", in a very tight line, and the raised "34" that cites 3 and 4
    """
    is_number, is_tight = text.isdecimal(), _is_tight(handle, text, start, size)
    is_wide_number = is_number and len(text) > 1 and width > WIDEST_DIGIT * size * len(text)
    if not (is_wide_number or is_tight or RUN_TOGETHER.search(text)):
        return []
    joints = [offset for offset in range(1, len(text)) if WORD_JOINT.match(text, offset - 1)]
    rooms = {offset: _room_before(handle, start + offset) for offset in joints}
    tracking = max(median_low(rooms.values()), 0) if len(rooms) > 1 else 0
    least = tracking + (NUMBER_GAP if is_number else TIGHTEST_SPACE) * size
    missed = [offset for offset, room in rooms.items() if room > least]
    return missed if is_number or is_tight or len(missed) >= FEWEST_MISSED else []


def _is_tight(handle: Any, text: str, start: int, size: float) -> bool:
    """All spaces of a justified line are alike, so one tells."""
    space = PLAIN_SPACE.search(text)
    width = _width_of_space(handle, start + space.end() - 1) if space else 0
    return TIGHTEST_SPACE * size < width < TIGHT_LINE * size


def _starts_word(handle: Any, before: Span, span: Span) -> bool:
    """In a tight line PDFium misses the space. It shows as room after the advance of the last letter."""
    last, first = before.text.lstrip(), span.text
    if not span.source or not span.upright or before.font.math or span.font.math or min(len(last), len(first)) < 2:
        return False
    if not WORD_JOINT.fullmatch(last[-1] + first[0]):
        return False
    index = span.source[1]
    tracking = max(_room_before(handle, index - 1), 0) if last[-2] != " " else 0
    return _room_before(handle, index) - tracking > TIGHT_SPACE * span.size


def _width_of_space(handle: Any, index: int) -> float:
    return _room_before(handle, index + 1, back=2)


def _room_before(handle: Any, index: int, back: int = 1) -> float:
    """From where an earlier glyph would have it start. None is counted before a script."""
    advance, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(handle, index - back, x, y)
    baseline = y.value
    pdfium.FPDFText_GetLooseCharBox(handle, index - back, advance)
    pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
    return float(x.value - advance.right) if abs(y.value - baseline) < LEVEL else 0
