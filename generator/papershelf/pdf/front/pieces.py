"""Describe the paragraphs of the first pages as pieces: how each is set, beside the paper's running text."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from papershelf.front.authors.names import read_names
from papershelf.front.clues import Clues
from papershelf.front.notices import GENRE
from papershelf.front.pieces import LONGEST_HEADING, SAME_MEASURE, Piece, opening_of
from papershelf.pdf.file.fonts import Font
from papershelf.pdf.file.page import Page
from papershelf.pdf.front.order import FEWEST_ROWS, in_reading_order, side_column
from papershelf.pdf.front.paragraphs import RUNNING_LINE, Paragraph, gather_paragraphs, row_text
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.floats import lines_in_tables
from papershelf.pdf.layout.typography import Typography, same_size
from papershelf.text.keys import folded
from papershelf.text.sentences import ends_sentence

SAMPLE_PAGES = 6
MOST_TITLE_ROWS = 6
SAME_SIZE = 0.25  # points
BOLD_SIZE = 1.05  # bold type stands out as if it were this much larger
LONGEST_IN_CAPITALS = 150  # characters of a heading in bold capitals, which little else is set in
LARGER = 1.12  # than the running text, for a heading that is not bold


class RunningText(NamedTuple):
    size: float
    font: str
    width: float
    typography: Typography


def running_text(layout: Layout) -> RunningText:
    size = layout.typography.size
    pages = layout.pages[1:SAMPLE_PAGES] or layout.pages
    lines = [
        line for page in pages for line in page.lines if len(line.text) > RUNNING_LINE and same_size(line.size, size)
    ]
    if not lines:
        return RunningText(size, "", layout.pages[0].box.width, layout.typography)
    [(font, _)] = Counter(line.font.name for line in lines).most_common(1)
    return RunningText(size, font, median(line.box.width for line in lines), layout.typography)


def page_pieces(page: Page, text: RunningText, clues: Clues) -> dict[Piece, Paragraph]:
    """In reading order."""
    in_tables = lines_in_tables(page, text.typography) if page.number == 1 else set()
    gathered = gather_paragraphs([line for line in page.lines if not line.is_graphic and line not in in_tables])
    paragraphs = [part for paragraph in gathered for part in _title_apart(paragraph, clues)]
    aside = side_column(paragraphs, page.box, text.size)
    main = [paragraph for paragraph in paragraphs if paragraph not in aside]
    pieces = {}
    for paragraph in in_reading_order(main, text.size) + in_reading_order(aside, text.size):
        piece = _piece(paragraph, text)
        piece.is_aside, piece.drawn = paragraph in aside, paragraphs.index(paragraph) + 1
        pieces[piece] = paragraph
    return pieces


def _title_apart(paragraph: Paragraph, clues: Clues) -> list[Paragraph]:
    """A word processor may set "Case Report", the title and the authors in one type."""
    rows = paragraph.rows
    if not 1 < len(rows) <= MOST_TITLE_ROWS or paragraph.main_line.page > 2 or ends_sentence(rows[-1][-1].text):
        return [paragraph]
    if GENRE.fullmatch(folded(rows[0][0].text)) and not rows[0][-1].text.endswith(":"):
        return [Paragraph(rows[:1]), *_title_apart(Paragraph(rows[1:]), clues)]
    for index, row in enumerate(rows):
        authors, rest = read_names(row_text(row), clues)
        if not rest and (len(authors) > 1 or any(author.marks for author in authors)):
            is_title = index and not opening_of(row_text(rows[0])) and not read_names(row_text(rows[0]), clues)[0]
            return [Paragraph(rows[:index]), Paragraph(rows[index:])] if is_title else [paragraph]
    return [paragraph]


def _piece(paragraph: Paragraph, text: RunningText) -> Piece:
    line = paragraph.main_line
    fonts: Counter[Font] = Counter()
    for span in (span for each in paragraph.lines for span in each.spans):
        fonts[span.font] += len(span.text)
    [(font, _)] = fonts.most_common(1)
    size = 1 if abs(line.size - text.size) < SAME_SIZE else line.size / text.size
    piece = Piece(paragraph.text, line.page, (font.name, round(line.size / SAME_SIZE / 2)))
    piece.size = round(size * (BOLD_SIZE if font.bold else 1), 2)
    piece.measure = paragraph.box.width if len(paragraph.rows) >= FEWEST_ROWS else 0
    longest = LONGEST_IN_CAPITALS if font.bold and piece.shown.isupper() else LONGEST_HEADING
    is_short = len(piece.shown) < longest and not ends_sentence(piece.shown)
    piece.is_heading = is_short and (font.bold or size > LARGER or piece.shown.isupper())
    has_own_measure = piece.measure and not SAME_MEASURE < piece.measure / text.width < 1 / SAME_MEASURE
    piece.is_set_apart = size != 1 or font.name != text.font or bool(has_own_measure)
    return piece
