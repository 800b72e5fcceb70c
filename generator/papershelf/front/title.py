"""Choose the title among the pieces of a first page.

"Coastal Records ¶ RESEARCH ARTICLE ¶ OLD TIDE GAUGES ¶ Ann Lee and Bo Wu"  →  the third
"""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from papershelf.front.authors.forms import Author
from papershelf.front.authors.lines import opening_authors
from papershelf.front.clues import Clues
from papershelf.front.notices import GENRE, LOCATOR
from papershelf.front.pieces import Piece, Wording, opening_of
from papershelf.front.title_text import without_genre
from papershelf.text.inline import plain
from papershelf.text.keys import folded, letters
from papershelf.text.scripts import DENSE_CHARACTER
from papershelf.text.sentences import ends_sentence, starts_lower
from papershelf.text.spelling import MINOR_WORDS

MASTHEAD = re.compile(
    r"(?i)^(?:the |an? )?(?:\w+ ){0,3}(?:journal|annals|archives|proceedings|transactions|bulletin|revista|revue"
    r"|zeitschrift)(?: (?:of|on|in|for|de|für)\b|$)|^frontiers in(?: \w+){1,3}$|(?:working|discussion) papers?\b"
)
VOLUME = re.compile(r"(?:vol(?:ume)?)?\d")
BY = re.compile("(?i)by|por|par|von|door|di")  # on a line of its own, over the authors
RUNS_ON = re.compile(r"-$|[^\W\dA-Z]{2}\. [A-Z]")  # as a line of running text does
LONGEST_TITLE = 320  # characters
FEWEST_LETTERS = 4
LEAST_LETTERS = 0.5  # as a share of its characters; a formula has fewer
SHORT_TITLE = 3  # words; the names of journals and of their sections are seldom longer
SHORTEST_TELLING = 15  # letters; a shorter text is found inside another by chance
BYLINE_REACH = 4  # pieces after the title
NAMES_REACH = 2  # pieces; a subtitle may stand between
EARLY = 2  # pieces into the page; no affiliation stands so high
SUBTITLE_SIZE = 0.72  # beside the title's; a smaller line is a summary or a note
SAME_LENGTH = 0.7  # of a text and its translation, at least
LARGEST_BYLINE = 1.5  # beside the running text
# What each kind of evidence is worth, where the largest type on the page is worth SIZE.
SIZE, KNOWN, OVER_NAMES, CITED, SHORT, UNLIKE = 4, 3, 2, 1, -1.5, -3
LATER = -0.02  # for each piece before it
AFTER_PROSE = -1.5  # it may be a heading
SURE, LIKELY = 4.5, 3.5


class Title(NamedTuple):
    pieces: list[Piece]
    is_sure: bool


def choose_title(pieces: list[Piece], known: Sequence[str], clues: Clues) -> Title:
    """`known` are texts that may be the title or hold it, such as the file's name and properties."""
    candidates = [index for index, piece in enumerate(pieces) if _may_be_title(piece)]
    if not candidates:
        return Title([], False)
    largest = max(pieces[index].size for index in candidates)
    prose = (i for i, piece in enumerate(pieces) if piece.is_prose and piece.size == 1 and i not in candidates)
    first_prose = next((i for i in prose if pieces[i].wording is Wording.PROSE and not pieces[i].is_aside), len(pieces))
    keys = [folded(text) for text in known]
    cited = [folded(piece.shown) for piece in pieces if piece.wording is Wording.NOTICE]

    def worth(index: int) -> float:
        piece = pieces[index]
        key = folded(plain(without_genre(piece.text)))
        is_telling = len(key) >= SHORTEST_TELLING
        is_short = (
            len(key) < 2 * SHORT_TITLE if DENSE_CHARACTER.search(key) else len(piece.shown.split()) <= SHORT_TITLE
        )
        return (
            SIZE * piece.size / largest
            + KNOWN * any(key == other or (is_telling and _overlap(key, other)) for other in keys)
            + OVER_NAMES * _stands_over_names(pieces, index, clues)
            + CITED * (is_telling and not is_short and any(key in other for other in cited))
            + SHORT * is_short
            + UNLIKE * _is_unlike_title(pieces, index, cited, clues)
            + LATER * index
            + AFTER_PROSE * (index > first_prose)
        )

    best = max(candidates, key=worth)
    title = with_second_part(pieces, best, clues)
    is_stressed = pieces[best].size > 1 or pieces[best].is_heading
    is_first = best < first_prose and (is_stressed or (best == 0 and pieces[best].type is None))
    is_sure = worth(best) >= SURE
    is_over_notice = any(piece.wording is Wording.NOTICE for piece in pieces[best + 1 : best + 2])
    if is_over_notice and not is_sure and MASTHEAD.search(pieces[best].shown):  # the title itself was lost
        return Title([], False)
    is_in_text = not is_stressed and (best > first_prose or bool(RUNS_ON.search(pieces[best].shown)))
    is_over_names = worth(best) >= LIKELY and not is_in_text and _stands_over_names(pieces, best, clues)
    return Title(title, is_sure) if is_first or is_over_names or (is_sure and is_stressed) else Title([], False)


def with_second_part(pieces: list[Piece], index: int, clues: Clues) -> list[Piece]:
    """The title at `index`, with its later lines or its subtitle."""
    title = [pieces[index]]
    following = [piece for piece in pieces[index + 1 : index + BYLINE_REACH] if not piece.is_aside]
    for place, piece in enumerate(following):
        last = title[-1].shown
        if piece.wording not in (Wording.OTHER, Wording.PROSE, Wording.AFFILIATION) or piece.page != title[0].page:
            break
        is_announced = last.endswith((":", "-", "–", "—")) or last.rpartition(" ")[2].lower() in MINOR_WORDS
        runs_on = is_announced or piece.shown.startswith(("–", "—")) or starts_lower(piece.text)
        is_large = piece.size > max(1, SUBTITLE_SIZE * title[0].size)
        if (
            BY.fullmatch(piece.shown)
            or len(last + piece.shown) > LONGEST_TITLE
            or ends_sentence(piece.shown.rstrip("?"))
        ):
            break
        if not runs_on and _is_translation(piece, title[0], pieces):
            break
        is_over_names = is_large and any(opening_authors(later, clues) for later in following[place + 1 :])
        if authors := opening_authors(piece, clues):
            is_alike = piece.type == title[0].type or (piece.drawn and piece.size == title[0].size)
            is_worded = (
                is_over_names and len(authors) == 1 and not authors[0].marks and _has_common_word(authors, clues)
            )
            if not (is_announced and is_alike) and not (is_worded and piece.size > LARGEST_BYLINE):
                break
        elif not runs_on and not is_over_names:
            break
        title.append(piece)
    return title


def _is_translation(piece: Piece, title: Piece, pieces: list[Piece]) -> bool:
    """About as long as the title, in a paper that has its abstract in two languages."""
    shorter, longer = sorted((len(piece.shown), len(title.shown)))
    is_alike = piece.type != title.type and shorter > SAME_LENGTH * longer
    return is_alike and sum(other.wording is Wording.ABSTRACT for other in pieces) > 1


def _has_common_word(authors: list[Author], clues: Clues) -> bool:
    return any(clues.is_common(author.person.family) for author in authors)


def _overlap(key: str, other: str) -> bool:
    """A file's name may hold the title among other words, and cut it short."""
    return key[: 2 * SHORTEST_TELLING] in other or (len(other) >= SHORTEST_TELLING and key.startswith(other))


def _may_be_title(piece: Piece) -> bool:
    if piece.is_aside or len(piece.shown) > LONGEST_TITLE or len(letters(piece.shown)) < FEWEST_LETTERS:
        return False
    if len(letters(piece.shown)) < LEAST_LETTERS * len(piece.shown):
        return False
    if piece.wording is Wording.NOTICE:  # "Creative Commons in Practice", "Submitted to Science"
        is_label = opening_of(piece.text) or GENRE.fullmatch(folded(piece.shown)) or LOCATOR.search(piece.shown)
        return piece.size > 1 and not is_label
    is_stressed = piece.size > 1 or piece.is_heading
    is_line = is_stressed or not (ends_sentence(piece.shown.rstrip("?")) or starts_lower(piece.text))
    return is_line and piece.wording in (Wording.OTHER, Wording.PROSE, Wording.AFFILIATION)


def _stands_over_names(pieces: list[Piece], index: int, clues: Clues) -> bool:
    following = (piece for piece in pieces[index + 1 :] if not piece.is_aside and piece.wording is not Wording.NOTICE)
    size = pieces[index].size
    near = takewhile(lambda piece: piece.size <= size or opening_authors(piece, clues), following)
    for piece in islice(near, NAMES_REACH):
        if opening_authors(piece, clues):
            return True
        if len(piece.shown) > len(pieces[index].shown) + SHORTEST_TELLING and piece.size <= 1:
            break
    return False


def _is_unlike_title(pieces: list[Piece], index: int, notices: list[str], clues: Clues) -> bool:
    """The journal's name, which its citation prints before a number; or the authors."""
    piece = pieces[index]
    key = folded(piece.shown)
    is_venue = any(notice.startswith(key) and VOLUME.match(notice, len(key)) for notice in notices)
    has_homepage = any("journal homepage" in later.shown.lower() for later in pieces[index + 1 : index + 2])
    authors = opening_authors(piece, clues)
    is_byline = len(authors) > 1 and (any(author.marks for author in authors) or not _has_common_word(authors, clues))
    is_small_print = piece.size < 1 or (piece.size == 1 and piece.wording is Wording.AFFILIATION and index > EARLY)
    is_masthead = bool(MASTHEAD.search(piece.shown)) or is_venue or has_homepage
    return is_masthead or is_byline or is_small_print or piece.shown.islower()
