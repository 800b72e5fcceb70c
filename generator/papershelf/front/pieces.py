"""A paragraph of a paper's first pages, with what its words say that it is. PDFs and Markdown both come to this."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise

from papershelf.front.clues import EMAIL
from papershelf.front.institutions import is_affiliation
from papershelf.front.labels import abstract_label, keywords_label, part_label
from papershelf.front.notices import GENRE, PUBLISHED, is_imprint, notice_label, opens_notice
from papershelf.text.inline import STYLE_ENDS, STYLES, SUP, Text, plain
from papershelf.text.keys import folded, letters
from papershelf.text.labels import read_label
from papershelf.text.numbering import split_number
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.scripts import CJK
from papershelf.text.sections import names_usual_section
from papershelf.text.sentences import ends_sentence
from papershelf.text.spelling import unstyled

OWN_TYPE_OR_LINE = re.compile(f"[{STYLES}]*[^{STYLE_ENDS}\n]*")
RUN_IN_INTRODUCTION = re.compile(r"[1I]\.? ?(?:Introduction|INTRODUCTION)\b")
FIRST_SECTION = re.compile(r"[01]|i?(?:introdu|background|einleitung)")
UNSPACED = re.compile(f"[{CJK}]{{12}}")
SAMPLE = 1200  # characters that show what a piece is
LONGEST_HEADING = 70  # characters
OPENING = 3 * LONGEST_HEADING  # characters, with marks, that show what a text announces
CHARACTERS_TO_A_RUN = 110  # prose has three plain words in a row at least this often
SAME_MEASURE = 0.92  # ragged lines fall short by less
LONGEST_REMARK = 160  # characters; longer prose is never folded away unless it is a notice
LONGEST_UNDER_LABEL = 600  # characters; longer prose is the abstract or the text, in the next column
SHORTEST_PROSE = 60  # characters


class Wording(Enum):
    ABSTRACT = auto()  # opens with the abstract's label
    KEYWORDS = auto()
    NOTICE = auto()
    AFFILIATION = auto()
    HEADING = auto()  # of a section, or of a part of the abstract
    CAPTION = auto()
    PROSE = auto()
    OTHER = auto()


@dataclass(eq=False)
class Piece:
    text: Text  # with "\n" between its lines
    page: int
    type: Hashable = None  # equal for pieces that are set alike
    size: float = 1  # of its type, beside that of the running text
    measure: float = 0  # the width of its full lines; 0 when unknown
    drawn: int = 0  # its place in the order in which a PDF draws its page, from 1; 0 when unknown
    is_heading: bool = False  # by its type
    is_set_apart: bool = False  # not set as the running text is
    is_aside: bool = False  # in a side column
    is_fused: bool = False  # its lines were run together

    def is_set_like(self, other: "Piece") -> bool:
        narrow, wide = sorted((self.measure, other.measure))
        if not self.type:
            return not other.type and self.is_set_apart == other.is_set_apart
        return self.type == other.type and (not narrow or narrow > SAME_MEASURE * wide or self.page != other.page)

    @cached_property
    def shown(self) -> str:
        return " ".join(plain(self.text[:SAMPLE]).split())

    @cached_property
    def is_prose(self) -> bool:
        shown = self.shown
        if len(shown) <= SHORTEST_PROSE and not (2 * len(shown) > SHORTEST_PROSE and UNSPACED.search(shown)):
            return False
        return any(islice(RUN_OF_WORDS.finditer(shown), len(shown) // CHARACTERS_TO_A_RUN, None))

    @property
    def is_text(self) -> bool:
        """Whether the abstract or the body has begun with it. A dedication or a standfirst is only a remark."""
        is_apart = self.is_set_apart or (not self.type and ends_sentence(self.text))
        is_running = self.wording is Wording.PROSE and not (is_apart and len(self.shown) <= LONGEST_REMARK)
        return is_running or self.wording in (Wording.HEADING, Wording.ABSTRACT, Wording.CAPTION)

    @property
    def opens_body(self) -> bool:
        return self.wording is Wording.HEADING and FIRST_SECTION.match(folded(self.shown[:LONGEST_HEADING])) is not None

    @property
    def after_label(self) -> Text:
        """Its text without the word "Abstract"."""
        label = abstract_label(self.text)
        return label.rest if label else self.text

    @cached_property
    def label(self) -> Wording | None:
        """That which it opens with, or stands under."""
        return opening_of(self.text)

    @cached_property
    def is_bare_label(self) -> bool:
        if label := keywords_label(self.text):
            return not label.rest
        words = letters(notice_label(self.shown))
        return (
            words == letters(self.shown)
            and words not in ("", "openaccess", "articleinfo", "articleinformation")
            and not self.shown[-1].isdigit()
        )

    @cached_property
    def wording(self) -> Wording:
        if self.label:
            return self.label
        if _is_section_title(self.text.partition("\n")[0]) or RUN_IN_INTRODUCTION.match(self.shown):
            return Wording.HEADING
        if (label := read_label(self.text)) and label.stop:
            return Wording.CAPTION
        if part_label(self.text) and self.is_prose:
            return Wording.PROSE
        is_notice = is_imprint(self.shown, self.is_prose and not EMAIL.match(self.shown))
        if GENRE.fullmatch(folded(self.shown[:LONGEST_HEADING])) or (is_notice and PUBLISHED.search(self.shown)):
            return Wording.NOTICE
        if is_affiliation(self.shown):
            return Wording.AFFILIATION
        if is_notice:
            return Wording.NOTICE
        return Wording.PROSE if self.is_prose else Wording.OTHER


def pass_down_labels(pieces: list[Piece]) -> None:
    """What stands under "Keywords" or "Edited by" is that, whatever it looks like."""
    for above, piece in pairwise(pieces):
        if not (above.label and above.is_bare_label and above.is_aside == piece.is_aside):
            continue
        is_free = not piece.label and piece.wording not in (Wording.HEADING, Wording.CAPTION)
        if is_free and (piece.is_aside or not piece.is_prose or len(piece.shown) < LONGEST_UNDER_LABEL):
            piece.label = piece.wording = above.label


def opening_of(text: Text) -> Wording | None:
    """What the first words announce, if they are a label."""
    if abstract_label(text):
        return Wording.ABSTRACT
    if keywords_label(text):
        return Wording.KEYWORDS
    shown = " ".join(plain(text[:OPENING]).split())
    if len(shown) < LONGEST_HEADING and folded(shown) == "articleinfo":
        return Wording.NOTICE
    set_off = OWN_TYPE_OR_LINE.match(text)
    return Wording.NOTICE if opens_notice(shown, plain(set_off[0]) if set_off else "") else None


def _is_section_title(line: Text) -> bool:
    if len(line) > 2 * LONGEST_HEADING:
        return False
    shown = plain(unstyled(line))
    number, title = split_number(shown)
    if names_usual_section(title) or names_usual_section(shown):
        return True
    is_first = number is not None and number.head in ("0", "1") and bool(letters(title)) and SUP not in line[:2]
    return (
        is_first
        and len(title) < LONGEST_HEADING
        and "," not in title
        and not is_affiliation(title)
        and "@" not in title
    )
