"""Settle on one clean spelling of a title.

"*Research Article* OLD TIDE GAUG- ES†"  →  "Old Tide Gauges"
"""

import re

from papershelf.front.authors.tokens import SIGNS
from papershelf.front.notices import GENRE
from papershelf.front.pieces import Piece
from papershelf.text.hyphens import mend_hyphens
from papershelf.text.inline import STYLE_ENDS, STYLES, SUB, SUB_END, SUP, SUP_END, Text, plain
from papershelf.text.keys import folded, letters
from papershelf.text.levels import plain_with_levels
from papershelf.text.spelling import MINOR_WORDS, is_in_capitals, recase, respell, unstyled
from papershelf.text.vocabulary import Vocabulary

NOTE_MARK = re.compile(
    rf"\s*(?:\[[{SIGNS}\d,]+\]|{SUB}?[∗*†‡⋆§✩☆]+{SUB_END}?|{SUP}[{SIGNS}✩☆\d, ]*{SUP_END}(?<![A-Z].{SUP_END})"
    rf"|{SUP}\w\){SUP_END})+$"
)
FIRST_SPAN = re.compile(f"[{STYLES}]*(?:[A-Z]{{4,}} )+(?=[{STYLES}]*[A-Z][a-z])|[^{STYLE_ENDS}]*[{STYLE_ENDS}]+")


def printed_title(title: list[Piece], words: Vocabulary) -> str:
    text = ""
    for before, piece in zip([None, *title], title, strict=False):
        part = plain_with_levels(
            NOTE_MARK.sub("", unstyled(piece.text if before else without_genre(piece.text)))
        ).strip()
        is_subtitle = before and piece.size < before.size and part[:1].isupper() and text[-1:].isalnum()
        runs_on = is_in_capitals(text) or text.rpartition(" ")[2] in MINOR_WORDS
        text += f": {part}" if is_subtitle and not runs_on else f" {part}"
    return mend_hyphens(text.lstrip("- "), words)


def spell_title(given: str, printed: str, words: Vocabulary) -> str:
    """The given title stands, unless it has lost its case or some of its words."""
    respelled = respell(printed, words)
    if not given or _is_part_of(given, respelled):
        return respelled
    if not (is_in_capitals(given) or given.islower()):
        return given
    return respelled if printed and not is_in_capitals(printed) else recase(given.upper(), words)


def _is_part_of(given: str, printed: str) -> bool:
    """A title taken from type sizes drops the words that were set in small capitals."""
    is_shorter = len(letters(given)) + 1 < len(letters(printed)) < 2 * len(letters(given))
    return is_shorter and is_in_capitals(given)


def without_genre(text: Text) -> Text:
    """A converter may run "*Research Article*" into the title."""
    first = FIRST_SPAN.match(text)
    is_genre = first and GENRE.fullmatch(folded(plain(first[0]))) and ":" not in text[: first.end() + 1]
    return text[first.end() :] if first and is_genre and letters(text[first.end() :]) else text
