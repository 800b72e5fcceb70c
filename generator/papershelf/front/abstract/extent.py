"""Follow an abstract from its first piece to its last: through its parts, past small print, and onto the next page."""

import re

from papershelf.front.labels import CLOSING_PART, OPENING_PART, Label, part_label
from papershelf.front.notices import LICENCE
from papershelf.front.pieces import LONGEST_REMARK, Piece, Wording
from papershelf.text.inline import STYLE_ENDS, STYLE_STARTS, SUP
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.sentences import ends_sentence, starts_lower

LONGEST_ABSTRACT = 4500  # characters; more is a paper whose first heading was missed
LONGEST_IN_PARTS = 8000  # characters
NARROW_LINE = 60  # characters; a shorter line beside the heading is from the other of two columns
SAME_SIZE = 0.93  # a short part whose label is bold counts as bold, and so as a little larger
CITES = re.compile(
    rf"\[\d[\d,– -]*\]|\(\D{{3,40}}(?:19|20)\d\d[a-z]?[;)]|\( ?.?\d[\d,–-]{{0,5}}.? ?\)[.,]|[a-z][.,]{SUP}\d"
)
RUN_IN_LABEL = re.compile(rf"[{STYLE_STARTS}]+[^{STYLE_ENDS}]{{3,50}}(?:[:.][{STYLE_ENDS}]+|[{STYLE_ENDS}]+:)\s")
OTHER_SUMMARY = re.compile(
    r"(?i)(?:(?:plain[ -]language|lay|author) summary|significance statement|graphical abstract)\b"
)
INTERRUPTIONS = (Wording.NOTICE, Wording.AFFILIATION, Wording.KEYWORDS)


def gather(pieces: list[Piece]) -> tuple[list[Piece], bool]:
    """The abstract that starts with the first piece, and whether anything shows where it ends."""
    found = _Gathering()
    found.add(pieces[0])
    resumption = None
    for index, piece in enumerate(pieces[1:], 1):
        if resumption and piece is not resumption:
            continue
        resumption = None
        if found.takes(piece):
            found.add(piece)
        elif found.may_resume_after(piece) or (resumption := found.resumption_among(pieces[index + 1 :])):
            found.is_interrupted = True
        else:
            is_plain_end = piece.opens_body or piece.wording is Wording.KEYWORDS
            return found.pieces if is_plain_end else _before_citations(found.pieces), True
        if length_of(found.pieces) > (LONGEST_IN_PARTS if len(found.parts) > 1 else LONGEST_ABSTRACT):
            return found.pieces, False
    return found.pieces, bool(found.model and (found.model.is_set_apart or found.is_interrupted))


def _before_citations(pieces: list[Piece]) -> list[Piece]:
    """An introduction without a heading may be set just like the abstract, but it is the first to cite."""
    start = next((index for index, piece in enumerate(pieces) if CITES.search(piece.text)), 0)
    while start and not ends_sentence(pieces[start - 1].text):
        start -= 1
    is_body = start and length_of(pieces[:start]) > LONGEST_REMARK and not pieces[start].is_set_apart
    return pieces[:start] if is_body and not any(part_label(piece.text) for piece in pieces[start:]) else pieces


def length_of(pieces: list[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)


def is_boundary(piece: Piece) -> bool:
    is_title = piece.is_heading and piece.wording not in INTERRUPTIONS and not starts_lower(piece.text)
    return (
        is_title
        or bool(OTHER_SUMMARY.match(piece.shown))
        or piece.wording in (Wording.HEADING, Wording.CAPTION, Wording.ABSTRACT)
    )


class _Gathering:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.parts: list[str] = []
        self.part_heading: Piece | None = None  # where the parts have headings, and not labels that are run in
        self.model: Piece | None = None  # its longest paragraph
        self.is_interrupted = False

    @property
    def is_open(self) -> bool:
        return not self.model or not ends_sentence(self.pieces[-1].text)

    @property
    def lacks_conclusion(self) -> bool:
        return bool(self.parts) and not any(map(CLOSING_PART.search, self.parts))

    def add(self, piece: Piece) -> None:
        label = part_label(piece.after_label)
        if label and self._is_next_part(label, piece):
            self.parts.append(label.key)
            self.part_heading = self.part_heading or (None if label.rest else piece)
        has_text = label.rest if label else piece.after_label and not (self.part_heading and piece.is_heading)
        if has_text and (not self.model or len(piece.text) > len(self.model.text)):
            self.model = piece
        self.pieces.append(piece)
        self.is_interrupted = False

    def takes(self, piece: Piece) -> bool:
        model, label = self.model, part_label(piece.text)
        if label and self._is_next_part(label, piece):
            return True
        if is_boundary(piece):
            is_like_parts = self.part_heading and piece.type and piece.type == self.part_heading.type
            return bool(is_like_parts) and piece.wording is Wording.OTHER and self.lacks_conclusion
        if not model:
            is_sentence = _is_sentence(piece) or (piece.type is None and ends_sentence(piece.text))
            return piece.wording is Wording.PROSE or (piece.wording is Wording.OTHER and is_sentence)
        is_run_in = self.parts and not piece.label and RUN_IN_LABEL.match(piece.text) and _is_as_large(piece, model)
        if is_run_in and (self.lacks_conclusion or not self.is_interrupted):
            return True
        # A converter may take the first line for a part of the heading.
        ends_first_line = self.is_open and len(self.pieces) == 1 and not piece.drawn and starts_lower(piece.text)
        ends_first_line &= len(self.pieces[0].after_label) > NARROW_LINE
        return (ends_first_line or piece.is_set_like(model)) and self._goes_on_in(piece)

    def _goes_on_in(self, piece: Piece) -> bool:
        """Whether a piece in the abstract's own type is more of it."""
        if piece.wording in INTERRUPTIONS:  # a sentence may end in an address, or name a company
            is_in_turn = self.is_open or (piece.is_prose and not self.is_interrupted)
            return is_in_turn and not piece.label and not LICENCE.search(piece.shown) and _is_sentence(piece)
        if self.is_open:
            return True
        if self.is_interrupted:
            return piece.page > self.pieces[-1].page and piece.is_set_apart and piece.is_prose
        return piece.is_prose or _is_sentence(piece)

    def may_resume_after(self, piece: Piece) -> bool:
        """The small print of a side column, a box, or the foot of the page can stand inside it."""
        last = self.pieces[-1]
        if piece.wording in (Wording.HEADING, Wording.ABSTRACT) or piece.page > last.page + 1:
            return False
        if not self.model or (self.lacks_conclusion and (piece.wording in INTERRUPTIONS or self.model.type)):
            return True
        if is_boundary(piece):
            return False
        is_small_print = piece.wording in (Wording.NOTICE, Wording.AFFILIATION) or piece.size < last.size
        return self.is_open or (is_small_print and piece.page == last.page and last.is_set_apart)

    def resumption_among(self, later: list[Piece]) -> Piece | None:
        """The rest of its sentence, in its own type, beyond a box or a heading at the top of the next column."""
        model, page = self.model, self.pieces[-1].page
        if not (model and model.drawn and model.is_set_apart and self.is_open):
            return None
        alike = (piece for piece in later if piece.page <= page + 1 and piece.is_set_like(model))
        return next((piece for piece in alike if starts_lower(piece.text) and piece.wording is Wording.PROSE), None)

    def _is_next_part(self, label: Label, piece: Piece) -> bool:
        """The body's "Introduction" or "Methods" comes after the abstract's own, or is set in another way."""
        if not self.parts:
            return not self.model or (bool(label.rest) and not piece.opens_body and self._is_part_like(piece))
        is_late = label.key in ("introduction", "background") and (not label.rest or self.is_interrupted)
        is_late |= not self.lacks_conclusion and OPENING_PART.fullmatch(label.key) is not None
        if label.key in self.parts or is_late:
            return False
        if label.rest:
            return self._is_part_like(piece)
        if self.part_heading:
            return piece.type == self.part_heading.type
        return piece.wording is Wording.OTHER and piece.type is not None and piece.type == self.pieces[0].type

    def _is_part_like(self, piece: Piece) -> bool:
        return not self.model or self.model.type is None or _is_as_large(piece, self.model)


def _is_as_large(piece: Piece, model: Piece) -> bool:
    return SAME_SIZE < piece.size / model.size < 1 / SAME_SIZE


def _is_sentence(piece: Piece) -> bool:
    """Unlike a footnote or a label, it starts with a word and has several."""
    return piece.shown[:1].isalpha() and (starts_lower(piece.text) or bool(RUN_OF_WORDS.search(piece.shown)))
