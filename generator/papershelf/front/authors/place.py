"""Find the pieces that print the authors: under the title as a rule, else beside it, above it or under a label."""

import re
from itertools import pairwise, takewhile

from papershelf.front.authors.lines import opening_authors
from papershelf.front.authors.tokens import SIGNS
from papershelf.front.clues import Clues
from papershelf.front.notices import notice_label
from papershelf.front.pieces import Piece, Wording
from papershelf.text.keys import letters

MAIL = re.compile(r"\W*e-?mail", re.IGNORECASE)
REACH = 8  # pieces, notices apart
LATER_REACH = 20  # pieces after the text has begun, as it may in the column to the left
SAMPLE = 10  # names that show what a list is
# What a place is worth. The first piece under the title is worth nothing, and each sign of being names adds one.
EACH_STEP, ASIDE, ABOVE, FAR_ABOVE, UNDER_LABEL, LATER = -0.4, -1.5, -1.5, -2.8, 0, -3.5
LEAST_WORTH = -1
SURE = 2  # signs; a piece that has them is not given up for one in a worse place


def find_byline(pieces: list[Piece], title: list[Piece], clues: Clues) -> list[Piece]:
    """From the first piece of names to the last address under them."""
    before, after = pieces[: pieces.index(title[0])], pieces[pieces.index(title[-1]) + 1 :]
    main = [piece for piece in after if not piece.is_aside]
    head = list(takewhile(lambda piece: not piece.is_text or len(opening_authors(piece, clues)) > 1, main))
    aside = [piece for piece in after if piece.is_aside and piece.page == title[0].page]
    above = [piece for piece in before if not piece.is_aside and piece.page == title[0].page and not piece.label]
    places = {piece: EACH_STEP * step for step, piece in enumerate(_unlabelled(head))}
    places |= {piece: ASIDE + EACH_STEP * step for step, piece in enumerate(_unlabelled(aside))}
    later = [
        piece for piece in main[len(head) :] if piece.page == title[0].page and not (piece.label or piece.is_prose)
    ]
    places |= dict.fromkeys(later[:LATER_REACH], LATER)
    places |= dict.fromkeys(above[-REACH:], FAR_ABOVE)
    places |= dict.fromkeys([piece for piece in above if piece.wording is not Wording.NOTICE][-1:], ABOVE)
    places |= dict.fromkeys(_under_label(pieces), UNDER_LABEL)
    worth: dict[Piece, float] = {}
    for piece, place in places.items():
        if all(other < SURE + place for other in worth.values()) and opening_authors(piece, clues):
            worth[piece] = place + _signs(piece, clues)
    best = max(worth, key=worth.__getitem__, default=None)
    if best is None or worth[best] < LEAST_WORTH:
        return []
    column = next((column for column in (head, aside, above) if best in column), _run_from(best, pieces))
    column = [piece for piece in column if piece not in title]
    first = next(piece for piece in column if piece in places and _is_same_list(piece, best, clues))
    named = _with_addresses(column[column.index(first) :], main)
    return _interleaved(named, _in_other_column(main, named, clues), clues)


def _unlabelled(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not piece.label][:REACH]


def _run_from(first: Piece, pieces: list[Piece]) -> list[Piece]:
    following = pieces[pieces.index(first) + 1 :] if first.drawn else []
    return [first, *takewhile(lambda piece: piece.type == first.type and not (piece.is_text or piece.label), following)]


def _under_label(pieces: list[Piece]) -> list[Piece]:
    return [
        following if piece.is_bare_label else piece
        for piece, following in pairwise(pieces)
        if piece.label and piece.page == pieces[0].page and letters(notice_label(piece.shown)) in ("author", "authors")
    ][:1]


def _signs(piece: Piece, clues: Clues) -> int:
    """That these are people, and not a journal, a subject or a town."""
    authors = opening_authors(piece, clues)[:SAMPLE]
    names = [str(author.person).split() for author in authors]
    is_marked = any(author.marks or "," in author.printed for author in authors)
    is_uncommon = not any(clues.is_common(word) for name in names for word in name if len(word) > 1)
    has_initials = any("." in word for name in names for word in name)
    return is_marked + (len(names) > 1) + is_uncommon + (has_initials or any(map(clues.support, names)))


def _is_same_list(piece: Piece, best: Piece, clues: Clues) -> bool:
    return piece is best or (
        piece.type == best.type and bool(opening_authors(piece, clues)) and _signs(piece, clues) > 0
    )


def _with_addresses(column: list[Piece], main: list[Piece]) -> list[Piece]:
    first, *later = column
    named, is_past_label = [first], False
    headings = {piece for piece, following in pairwise(main) if piece.is_heading and following.is_prose}
    for piece in later:
        is_mail = piece.wording is Wording.NOTICE and "@" in piece.text and (not piece.label or MAIL.match(piece.shown))
        is_address = piece.wording is Wording.AFFILIATION or is_mail
        if piece.label and not is_mail and not piece.shown.startswith(tuple(SIGNS)):
            if not first.drawn or first.is_aside:  # without its type, a later name may as well be an editor's
                break
            is_past_label = True
        if is_past_label and piece.type != first.type:
            continue
        if not is_address and piece.type != first.type and (piece in headings or piece.page > first.page):
            break
        is_alike = piece.type == first.type and (
            piece.type or piece.wording is not Wording.NOTICE or "orcid" in piece.text
        )
        if is_address or (not piece.label and (piece.wording is Wording.OTHER or is_alike)):
            named.append(piece)
    # A grid of authors is drawn in their order, which neither its rows nor its columns need be.
    drawn = sorted(named, key=lambda piece: (piece.page, piece.drawn))
    return drawn if drawn[0] is first else named


def _in_other_column(main: list[Piece], named: list[Piece], clues: Clues) -> list[Piece]:
    """A converter reads an author who stands above the right-hand column after all of the left-hand one."""
    if not any("@" in piece.text for piece in named):
        return []
    taken: list[Piece] = []
    run: list[Piece] = []
    for piece in takewhile(lambda piece: piece.page == named[0].page, main):
        if piece in named or piece.is_text or piece.label:
            run = []
        elif run or (piece.type == named[0].type and opening_authors(piece, clues)):
            run.append(piece)
            if "@" in piece.text:
                taken, run = taken + run, []
    return taken


def _interleaved(left: list[Piece], right: list[Piece], clues: Clues) -> list[Piece]:
    """Two columns of as many authors are read across."""
    if not right:
        return left
    columns: list[list[list[Piece]]] = [[], []]
    for entries, pieces in zip(columns, (left, right), strict=True):
        for piece in pieces:
            if not entries or (piece.type == left[0].type and opening_authors(piece, clues)):
                entries.append([])
            entries[-1].append(piece)
    if len(columns[0]) != len(columns[1]):
        return left + right
    return [piece for row in zip(*columns, strict=True) for entry in row for piece in entry]
