"""Find each passage that might be a heading, or that might open with one."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.faces import (
    Face,
    faces_of,
    is_set_apart,
    is_text_face,
    may_be_centred,
    may_be_in_capitals,
    words_of,
)
from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.bullets import BULLET
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.layout.typography import Typography, family_of
from papershelf.pdf.outline.run_in import split_run_in
from papershelf.pdf.outline.wording import reads_as_title
from papershelf.text.numbering import SectionNumber, split_number
from papershelf.text.sections import names_usual_section
from papershelf.text.sentences import ends_clause, starts_lower

MOST_LINES = 4
SHORTEST_TEXT = 60  # characters of a passage that shows that a section has begun
REACH = 3  # passages from a heading to its text; subheadings may stand between
SMALLEST = 0.72  # of the body size
ROUNDING = 0.35  # points
BLACK = 90  # of 255, at most, in any colour
CELL_GAP = 1.5  # ems


@dataclass(slots=True, eq=False)
class Candidate:
    index: int  # in the flow
    lines: list[Line]
    rest: list[Line]  # the paragraph that it is run into
    number: SectionNumber | None
    title: str
    faces: list[Face]
    face: Face
    is_plain: bool  # set like the text
    leads_to_text: bool
    interrupts: bool  # it stands in the middle of a sentence
    score: float = 0  # how much it adds to a sequence of numbers
    bookmark_level: int = 0

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def depth(self) -> int:
        return 1 + len(self.number.tail) if self.number else 0

    @property
    def is_usual(self) -> bool:
        return names_usual_section(self.title)


def find_candidates(flow: list[Passage | Display], typography: Typography) -> list[Candidate]:
    found = [_candidate(index, flow, typography) for index, item in enumerate(flow) if isinstance(item, Passage)]
    candidates = [candidate for candidate in found if candidate]
    _merge_sizes(candidates)
    # A heading with a name in italics has two faces, and belongs with the one that other headings have.
    usage = Counter(c.face for c in candidates if len(c.faces) == 1 and not c.is_plain and c.leads_to_text)
    for candidate in candidates:
        candidate.face = max(candidate.faces, key=usage.__getitem__) if not candidate.is_plain else candidate.face
    return candidates


def _merge_sizes(candidates: list[Candidate]) -> None:
    """Rounding in the PDF makes several sizes of one."""
    sizes = [size for size, _ in Counter(c.face.size for c in candidates if not c.is_plain).most_common()]
    for candidate in candidates:
        candidate.faces = [
            face._replace(size=next((size for size in sizes if abs(size - face.size) < ROUNDING), face.size))
            for face in candidate.faces
        ]
        candidate.face = candidate.faces[0]


def _candidate(index: int, flow: list[Passage | Display], typography: Typography) -> Candidate | None:
    passage = flow[index]
    assert isinstance(passage, Passage)
    first = passage.lines[0]
    if first.is_graphic or first.size < SMALLEST * typography.size:
        return None
    lines, rest = split_run_in(passage.lines, typography)
    if len(lines) > MOST_LINES or any(map(_has_cells, lines)):
        return None
    text = " ".join(" ".join(line.text for line in lines).split())
    if bullet := BULLET.match(text):  # some journals open each section with a square
        text = text[bullet.end() :]
        if rest or not (text.isupper() and first.font.bold):
            return None
    number, title = split_number(text.removesuffix(":-"))  # as typists close a title
    if number and number.printed in ("A", "I") and not _is_spaced_off(first):
        number, title = None, text
    if not number and all(line.font.typewriter for line in lines) and typography.family != family_of(first.font):
        return None
    faces = faces_of(lines)
    if not faces or not reads_as_title(title, text, number):
        return None
    is_plain = not (is_set_apart(lines, typography) or may_be_in_capitals(title) == {True})
    leads = bool(rest) or _leads_to_text(flow[index + 1 : index + 1 + REACH], faces[0], typography)
    if not is_plain:
        faces = [face for face in _variants(faces, lines, title) if not is_text_face(face, typography)] or faces
    return Candidate(index, lines, rest, number, title, faces, faces[0], is_plain, leads, _interrupts(index, flow))


def _variants(faces: list[Face], lines: list[Line], title: str) -> list[Face]:
    coloured = max(words_of(lines)[0][0].colour()) > BLACK
    return [
        face._replace(capitals=capitals or face.capitals, centred=centred, coloured=coloured)
        for face in faces
        for capitals in sorted(may_be_in_capitals(title))
        for centred in sorted(may_be_centred(lines))
    ]


def _has_cells(line: Line) -> bool:
    """The row of a table that was not recognised has wide gaps between its words."""
    words = [span for span, _ in words_of([line])]
    return line.shortfall > line.size and any(
        span.box.left - before.box.right > CELL_GAP * line.size and before in words and len(before.text) > len("VIII.")
        for before, span in pairwise(line.spans)
    )


def _is_spaced_off(line: Line) -> bool:
    """An appendix's letter stands further from its title than the article "A" from its noun."""
    first, *rest = line.spans
    return first.text.strip() in ("A", "I") and bool(rest) and rest[0].box.left - first.box.right > line.size / 2


def _leads_to_text(following: list[Passage | Display], face: Face, typography: Typography) -> bool:
    for item in following:
        if isinstance(item, Display):
            return True
        is_alike = not is_text_face(face, typography) and faces_of(item.lines[:MOST_LINES]) == [face]
        is_text = BULLET.match(item.text) or (len(item.text) > SHORTEST_TEXT and not _has_cells(item.lines[0]))
        if is_text and not is_alike:
            return True
    return False


def _interrupts(index: int, flow: list[Passage | Display]) -> bool:
    before, after = flow[index - 1] if index else None, flow[index + 1] if index + 1 < len(flow) else None
    is_open = isinstance(before, Passage) and len(before.lines) > 1 and not ends_clause(before.text)
    return is_open and isinstance(after, Passage) and starts_lower(after.text)
