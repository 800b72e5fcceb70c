"""Tell the lines of authors from the lines of affiliations under a title.

"**Ann Lee** [1] **Bo Wu** [2] ↵ 1 Hill College"  →  authors Ann Lee and Bo Wu, affiliation "¹Hill College"
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from papershelf.front.authors.forms import Author
from papershelf.front.authors.lines import (
    FULL_LINE,
    LEADING_MARK,
    Line,
    lines_of,
)
from papershelf.front.authors.runs import is_whole_name
from papershelf.front.authors.tokens import read_runs
from papershelf.front.clues import EMAIL, Clues
from papershelf.front.institutions import ADDRESS_END, INSTITUTION, is_affiliation
from papershelf.front.order import own_order
from papershelf.front.pieces import Piece
from papershelf.text.inline import SUP, Text, balanced, plain, raised
from papershelf.text.sentences import starts_lower
from papershelf.text.spelling import unstyled

SPACED_ADDRESS = re.compile(r"(?<=\{) | (?=\})| (?=@)|(?<=@) ")
DAMAGED_NAME = re.compile("\ufffd[a-z]")
GOES_ON = re.compile(r"(?:[,&;-]|\b(?:and|of|for|de|the))$")
FEWEST_SHUFFLED = 3  # entries; two stand side by side or one above the other
HIGHEST_FIRST_MARK = 3  # a first author's lowest
NAME_REACH, RUN_REACH = 220, 3  # characters and runs of words, within which an unread name would stand
LONGEST_MARK = 3  # digits


@dataclass(slots=True)
class Byline:
    authors: list[Author] = field(default_factory=list)
    affiliations: list[Text] = field(default_factory=list)
    is_doubtful: bool = False  # some of what is set like the names could not be read
    may_be_shuffled: bool = False  # they stand in a grid, which a converter may have read in any order

    @property
    def text(self) -> Text:
        return "".join(author.joint * bool(place) + author.text for place, author in enumerate(self.authors))


def read_byline(pieces: list[Piece], clues: Clues) -> Byline:
    """The first piece starts with authors, if any does."""
    if not pieces:
        return Byline()
    lines = list(lines_of(pieces, clues))
    named, is_doubtful = _author_lines(lines, clues)
    authors: list[Author] = []
    for line in named:  # two people of one name bear marks, or share a line
        earlier = {author.person for author in authors}
        authors += [author for author in line.authors if author.marks or author.person not in earlier]
    is_by_author = lines[: len(named)] != named or any(line.rest for line in named[:-1])
    affiliations = _affiliations(lines, named, is_by_author)
    is_doubtful |= _starts_late(authors) or any(DAMAGED_NAME.search(line.text) for line in named)
    is_grid = is_by_author and _may_be_converted_grid(named)
    if is_grid and (order := own_order([author.person for author in authors], clues.text)):
        authors, is_grid = [replace(authors[index], joint=", ") for index in order], False
    return Byline(authors, affiliations, is_doubtful, is_grid)


def _affiliations(lines: list[Line], named: list[Line], is_by_author: bool) -> list[Text]:
    """Where each author has lines of their own, those keep the name, so that it stays clear whose address is whose."""
    marks = {mark for line in named for author in line.authors for mark in author.marks}
    entries: list[Text] = []
    for line in lines:
        if line in named and is_by_author:
            entries.append(", ".join(filter(None, [Byline(line.authors).text, _as_printed(line.rest, marks)])))
        elif text := _as_printed(line.rest if line in named else line.text, marks):
            is_own = bool(entries) and not text.startswith(SUP)
            if is_own and _continues(entries[-1], text):
                entries[-1] += f"\n{text}"
            elif is_own and is_by_author:
                entries[-1] = f"{entries[-1].rstrip(',')}, {text}"
            else:
                entries.append(text)
    return entries


def _may_be_converted_grid(named: list[Line]) -> bool:
    """A converter that marks pages orders blocks by where they stand, and not as they were drawn."""
    first = named[0].piece if named else None
    is_converted = first is not None and first.page > 0 and not first.drawn
    return is_converted and len(named) >= FEWEST_SHUFFLED and any(line.piece is not first for line in named)


def _starts_late(authors: list[Author]) -> bool:
    """Affiliations are numbered from the first author on, so a list that opens with a high number lacks its start."""
    numbers = [
        int(mark) for author in authors[:1] for mark in author.marks if mark.isdecimal() and len(mark) <= LONGEST_MARK
    ]
    return min(numbers, default=0) > HIGHEST_FIRST_MARK


def _author_lines(lines: list[Line], clues: Clues) -> tuple[list[Line], bool]:
    """The first line names authors, and so may later ones in the same type."""
    if not lines or not lines[0].authors:
        return [], False
    style = lines[0].style
    others = [line for line in lines if not line.authors and is_affiliation(plain(line.text))]
    is_set_apart = bool(others or lines[0].piece.drawn) and all(line.style != style for line in others)
    named, is_doubtful = [lines[0]], False
    for (before, line), after in zip(pairwise(lines), [*lines[2:], None], strict=False):
        is_next = before is named[-1] and not before.rest
        is_marked_alike = any(a.marks for a in line.authors) and any(a.marks for a in named[0].authors)
        if line.style != style and not (is_marked_alike and is_next and not LEADING_MARK.match(line.text)):
            continue
        if not line.authors or _is_address(line, named[0]):
            is_doubtful |= is_set_apart and _may_be_names(line.text, clues)
            continue
        is_listed = (is_marked_alike and not line.rest) or (
            is_next and (len(line.authors) > 1 or is_marked_alike or line.text.startswith(("and ", "&")))
        )
        has_own_address = (
            line.starts_piece
            and not line.rest
            and after
            and (is_affiliation(plain(after.text)) or EMAIL.match(plain(after.text)))
        )
        is_known = any(clues.support(str(author.person).split()) for author in line.authors)
        is_apart = is_set_apart and (not line.rest or line.piece.is_fused)
        is_by_mail = EMAIL.match(line.rest) or ("@" in before.text and (not line.rest or line.piece.is_fused))
        is_like_first = line.piece.drawn and all(is_affiliation(plain(each.rest)) for each in (named[0], line))
        if is_apart or is_listed or is_like_first or has_own_address or is_known or is_by_mail:
            named.append(line)
    return named, is_doubtful or any(_may_be_names(line.rest, clues) for line in named)


def _is_address(line: Line, first: Line) -> bool:
    is_numbered = LEADING_MARK.match(line.text) and not LEADING_MARK.match(first.text)
    return bool(is_numbered or (ADDRESS_END.search(plain(line.text)) and not INSTITUTION.search(line.rest)))


def _may_be_names(text: Text, clues: Clues) -> bool:
    """Whether a name comes before any sign of an institution."""
    shown = EMAIL.sub("", plain(text[:NAME_REACH]))
    runs = read_runs(shown)[:RUN_REACH]
    return not is_affiliation(shown) and any(
        is_whole_name(run.words[:2]) and not all(map(clues.is_common, run.words)) for run in runs
    )


def _continues(entry: Text, text: Text) -> bool:
    last_line = plain(entry.rpartition("\n")[2])
    is_full = len(last_line) > FULL_LINE and not any(
        end.end() >= len(last_line) - 1 for end in ADDRESS_END.finditer(last_line)
    )
    return "@" not in text.partition(" ")[0] and (is_full or starts_lower(text) or bool(GOES_ON.search(last_line)))


def _as_printed(text: Text, marks: set[str]) -> Text:
    text = unstyled(text)
    if (match := LEADING_MARK.match(text)) and (mark := match[2] or match[3]) and (mark in marks or not mark.isalnum()):
        text = raised(mark) + text[match.end() :]
    return balanced(SPACED_ADDRESS.sub("", text) if "@" in text else text)
