"""Cut the pieces under a title into lines, each with the names that it opens with. A list that wraps is one line."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from papershelf.front.authors.forms import ON_BEHALF, SUFFIX, Author
from papershelf.front.authors.names import read_names
from papershelf.front.authors.runs import full_words, is_name_word, is_whole_name
from papershelf.front.authors.tokens import GAP, SIGNS, Run, cleaned, read_runs
from papershelf.front.clues import Clues
from papershelf.front.institutions import BODY, INSTITUTION, PLACE, is_affiliation
from papershelf.front.notices import LICENCE
from papershelf.front.pieces import Piece
from papershelf.text.inline import BREAK, EM, RAISED_SPAN, STRONG, STYLES, Text, plain
from papershelf.text.keys import letters
from papershelf.text.spelling import MINOR_WORDS

LEADING_MARK = re.compile(
    rf"[{STYLES}]*(?:{RAISED_SPAN.pattern}|\[(\w)\]|(\d\d?(?!\d)|[{SIGNS}]+|[a-z](?= ?[A-Z][a-z])))"
    rf"[.)]?[{STYLES}{GAP} ]*(?=[^\W\d_a-z])(?!\w+ \d{{4}}$)"
)
AFTER_ADDRESS = re.compile(rf"(@[\w.-]{{1,80}}\.[a-z]{{2,3}}[{STYLES}]*) (?={STRONG}|[A-Z][a-z]+ [A-Z])")
POSTAL_CODE = re.compile(r"\b\d{4,6}\b")
SAME_SIZE = 0.08  # as a share of the running text's size
LINES_OF_A_NAME = 3  # with all its degrees, in a narrow column
MOST_LINES = 300  # of one piece, which is at most a page; any more stay together
LONGEST_WRAPPED = 4  # words
FULL_LINE = 55  # characters; an address that is shorter ended because it was complete


@dataclass(slots=True, eq=False)
class Line:
    text: Text
    piece: Piece
    style: Hashable
    starts_piece: bool
    authors: list[Author] = field(default_factory=list)
    rest: Text = ""  # what follows the names


@lru_cache(maxsize=16)  # the same few pieces are tried as a title, as a subtitle and as a byline
def opening_authors(piece: Piece, clues: Clues) -> list[Author]:
    """Those on the first line of a piece."""
    first = next(lines_of([piece], clues), None)
    return first.authors if first else []


def lines_of(pieces: list[Piece], clues: Clues) -> Iterator[Line]:
    line = None
    for piece in pieces:
        whole = AFTER_ADDRESS.sub("\\1\n", piece.text) if "@" in piece.text else piece.text
        texts = whole.replace(BREAK, "\n").split("\n", MOST_LINES)
        for place, text in enumerate(filter(letters, texts)):
            if (
                line
                and (line.piece.type == piece.type or _is_as_large(line.piece, piece))
                and _wraps(line.text, text, clues)
            ):
                line.text += f"\n{text}"
                continue
            if line:
                yield _with_names(line, clues)
            opening = text.lstrip(f"{GAP} ")
            emphasis = () if piece.type else (opening.startswith(STRONG), opening.startswith(EM))
            line = Line(text, piece, (piece.type, *emphasis), not place)
    if line:
        yield _with_names(line, clues)


def _is_as_large(piece: Piece, other: Piece) -> bool:
    """The font of a line of names is that of their degrees, when it has many."""
    return not piece.is_fused and piece.type is not None and abs(piece.size - other.size) < SAME_SIZE


def _with_names(line: Line, clues: Clues) -> Line:
    line.authors, line.rest = read_names(line.text, clues, line.piece.is_fused)
    if LICENCE.match(plain(line.text)):
        line.authors, line.rest = [], line.text
    return line


def _ends_lone_name(runs: list[Run], following: Text, clues: Clues) -> bool:
    """In a narrow column one name takes two lines, and its mark stands on the second."""
    if len(runs) > 1 or runs[0].marks or not is_whole_name(runs[0].words):
        return False
    head, *later = read_runs(cleaned(following, clues.words))
    return not later and bool(head.marks) and len(full_words(head.words)) == 1 and all(map(is_name_word, head.words))


def _ends_in_address(runs: list[Run]) -> bool:
    """As "Ann Lee, Hill College, Ely, Wessex" does."""
    return any(BODY.search(" ".join(run.words)) for run in takewhile(lambda run: not run.marks, reversed(runs)))


@lru_cache(maxsize=64)  # a piece's lines are cut to see whether it is the byline, and again to read it
def _wraps(line: Text, following: Text, clues: Clues) -> bool:
    """A list of names can wrap in the middle of one, or before its degrees."""
    if "@" in line or (LEADING_MARK.match(following) and is_affiliation(plain(following))):
        return False
    *earlier, last = runs = read_runs(
        cleaned("\n".join(line.rsplit("\n", LINES_OF_A_NAME)[-LINES_OF_A_NAME:]), clues.words)
    )
    if ON_BEHALF.search(" ".join(last.words)) or _ends_lone_name(runs, following, clues):
        return not LEADING_MARK.match(following) and (last.words[-1] in MINOR_WORDS or not earlier)
    names = [run for run in (runs if last.joints else earlier) if is_whole_name(run.words)]
    if (
        not names
        or POSTAL_CODE.search(line[-FULL_LINE:])
        or any(INSTITUTION.search(" ".join(run.words)) for run in runs[-2:] if not run.marks)
        or (not last.joints and _ends_in_address(runs))
    ):
        return False
    head, *later = read_runs(cleaned(following, clues.words))
    if INSTITUTION.search(" ".join(head.words)):
        return False
    if last.joints or last.marks or not head.words:
        return bool(set(last.joints + head.joints * (not head.words)) - {GAP}) and bool(head.words or later)
    if not is_whole_name(last.words):
        return not SUFFIX.fullmatch(last.words[0]) and (
            len(names) > 1 or not PLACE.match(last.words[0]) or bool(head.marks)
        )
    has_commas = any(joint != GAP for run in runs for joint in run.joints)
    lacks_its_mark = (
        head.marks and all(run.marks for run in names) and len(full_words(last.words + head.words)) <= LONGEST_WRAPPED
    )
    return has_commas and bool(lacks_its_mark or (len(head.words) == 1 and (head.marks or later)))
