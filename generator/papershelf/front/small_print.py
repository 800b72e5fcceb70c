"""Pick the affiliations and notices out of what the title, the byline and the abstract leave of the first page.

Before the text begins, all but prose is one of them. Among the text, only what is plainly so.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from papershelf.front.authors.lines import LEADING_MARK
from papershelf.front.authors.tokens import SIGNS
from papershelf.front.institutions import ADDRESS_END, BODY
from papershelf.front.notices import LICENCE, notice_label
from papershelf.front.pieces import LONGEST_REMARK, Piece, Wording
from papershelf.text.sections import names_references

ENTRY = re.compile(
    r"[\[(]?\d{1,3}\b(?![-/]|\.\d)|[A-Z][\w’'-]+,? (?:[A-Z]\.? ?){1,3}[,.(&]"
)  # of a note, or a reference


def small_print(pieces: list[Piece], taken: set[Piece], title: list[Piece], abstract: list[Piece]) -> Iterator[Piece]:
    """`pieces` are those of the main column."""
    start, last_page = pieces.index(title[0]), (abstract or title)[-1].page
    body_from = pieces.index(abstract[-1]) if abstract and abstract[-1] in pieces else start
    # The page may begin with the end of another article, whose notices are not this one's.
    neighbour = next((i for i, piece in enumerate(pieces[:start]) if _is_running_text(piece) and piece.type), start)
    kept = {*pieces[neighbour:start], *_headings(pieces[start:], abstract)}
    is_text = is_body = False
    last: Piece | None = None
    for index, piece in enumerate(pieces):
        if index > start and piece.is_text and (piece in abstract or piece not in taken):
            is_text, is_body = True, is_body or index > body_from
        is_past = piece.page > last_page and (is_body or piece.page > last_page + 1)
        if is_past or (is_body and names_references(piece.text.partition("\n")[0])):
            return
        last = piece if piece not in taken and piece not in kept and _is_small(piece, last, is_text, is_body) else None
        if last:
            yield last


def _headings(pieces: list[Piece], abstract: list[Piece]) -> Iterator[Piece]:
    for piece, below in pairwise(pieces):
        if piece.is_heading and not piece.label and below.wording is Wording.PROSE and below not in abstract:
            yield piece


def names_institute(piece: Piece) -> bool:
    """A journal's name and a bare address have the wording of an affiliation too."""
    if notice_label(piece.shown):
        return False
    is_marked = LEADING_MARK.match(piece.text) and not ENTRY.match(piece.shown.lstrip("0123456789. "))
    return piece.wording is Wording.AFFILIATION and bool(is_marked or (BODY.search(piece.shown) and " " in piece.shown))


def _is_running_text(piece: Piece) -> bool:
    return piece.wording is Wording.PROSE and not piece.is_set_apart and len(piece.shown) > LONGEST_REMARK


def _is_small(piece: Piece, last: Piece | None, is_text: bool, is_body: bool) -> bool:
    wording = piece.wording
    is_like_last = last is not None and (piece.type, piece.page) == (last.type, last.page) and not piece.is_heading
    if wording in (Wording.HEADING, Wording.CAPTION, Wording.ABSTRACT):
        return False
    if wording is Wording.PROSE and (len(piece.shown) > LONGEST_REMARK or (is_body and not piece.is_set_apart)):
        return False
    if wording is Wording.KEYWORDS or not is_text:
        return True
    if not is_body:
        return wording in (Wording.NOTICE, Wording.AFFILIATION) or (is_like_last and wording is Wording.OTHER)
    return _stands_out_from_text(piece, is_like_last)


def _stands_out_from_text(piece: Piece, is_like_last: bool) -> bool:
    shown = piece.shown
    if piece.label and (piece.drawn or shown[:1] not in SIGNS or "@" in shown):  # the others are linked as footnotes
        return piece.is_set_apart or piece.type is None or not piece.is_prose
    if piece.is_heading or piece.size > 1 or not (piece.is_set_apart or piece.type is None):
        return False
    if piece.wording is Wording.AFFILIATION:
        is_address = ADDRESS_END.search(shown) or "@" in shown or (piece.page and LEADING_MARK.match(piece.text))
        return (bool(is_address) and names_institute(piece)) or (is_like_last and piece.is_set_apart)
    if shown[:1] in SIGNS or LEADING_MARK.match(piece.text) or ENTRY.match(shown):
        return "@" in shown and not piece.is_prose
    if piece.wording is Wording.NOTICE:
        return bool(piece.page or LICENCE.search(shown)) and (
            piece.is_set_apart or not piece.is_prose or "©" in shown or "Commons" in shown
        )
    return is_like_last and piece.is_set_apart
