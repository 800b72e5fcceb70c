"""Find where a journal's name starts, going back from its volume. The title is whatever stands before it.

"Moss in spring. A review. Bryol. Lett. |4, 11–19"   →   "Bryol. Lett."
"""

import re

from papershelf.references.unmarked import Span

BOUNDARY = re.compile(r"[.?!,”\"\]]+[”\"’]?\s?(?=[^\W\d_])")
WORD = re.compile(r"[^\s.,:()]+")
INNER_SENTENCE = re.compile(
    r"(?:(?:[^\s.,]+\s){2}[^\s.,]{5,}|\A(?:An?|The)\s[^.]+|\s[^\s.,]{9,})[.,]\s?[^\W\d_]|[?!”\"\]]"
)
FULL_WORD_BEFORE_COMMA = re.compile(r"[^\W\d_]{2},\s[^\W\d_]{2}")
ABBREVIATED = re.compile(r"(?:[A-Z][a-z]* )?[A-Z][a-z]*")
CONNECTIVES = frozenset(
    "of and the in on for & de la del der des du et für und y e di da do dos das zur to".split()  # noqa: SIM905
)
LONGEST_NAME = 120  # characters
CLOSE_BY = 3  # characters of punctuation that may lie on either side of where the italics end


def journal_start(text: str, start: int, end: int, italics: list[Span]) -> int | None:
    """`start` is where the title would start, and `end` where the name ends. None when there is only one of the two."""
    boundaries = [match.end() for match in BOUNDARY.finditer(text, max(start + 1, end - LONGEST_NAME), end)]
    italic = _italic_start(text, end, italics)
    if italic is not None and italic <= start:
        return None
    if italic is not None and (italic in boundaries or text[italic].isupper()) and end - italic < LONGEST_NAME:
        return italic
    # What parts the authors from the title also parts the title from the journal.
    by_commas = follows_comma(text, start) or (text[:start].rstrip().endswith(":") and text.startswith(",", end))
    usual = [boundary for boundary in boundaries if follows_comma(text, boundary) == by_commas]
    named = (boundary for boundary in (*usual, *boundaries) if _is_name(text[boundary:end]))
    return next(named, None) or max(usual or boundaries, default=None)


def follows_comma(text: str, place: int) -> bool:
    return "," in text[max(place - 2, 0) : place]


def _italic_start(text: str, end: int, italics: list[Span]) -> int | None:
    """A name that is broken over two lines has two spans."""
    start = None
    for first, last in reversed(italics):
        reaches = last >= end - CLOSE_BY if start is None else _is_one_name(text, (first, last), start)
        if first < end - 1 and reaches:
            start = first + len(text[first:end]) - len(text[first:end].lstrip(" .,"))
    return start


def _is_one_name(text: str, span: Span, following: int) -> bool:
    """Some publishers set the stops of "Curr. Opin. Biol." upright, so that each word has a span of its own."""
    gap = text[span[1] : following].strip()
    return not gap or (
        gap == "." and bool(ABBREVIATED.fullmatch(text, *span)) and text[: span[0]].rstrip().endswith(".")
    )


def _is_name(text: str) -> bool:
    words = WORD.findall(text)
    capitalised = all(not word.islower() or word in CONNECTIVES for word in words)
    return (
        capitalised
        and not words[0].islower()
        and not INNER_SENTENCE.search(text)
        and not FULL_WORD_BEFORE_COMMA.search(text)
    )
