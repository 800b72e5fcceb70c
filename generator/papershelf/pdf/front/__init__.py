"""A PDF's front matter, told by type and position."""

import re

from papershelf.front.authors.lines import opening_authors
from papershelf.front.authors.tokens import GAP
from papershelf.front.clues import Clues, mailboxes_in
from papershelf.front.filling import fill_in, is_list_of_lines
from papershelf.front.pieces import Piece, Wording
from papershelf.front.sorting import Front, sort_front
from papershelf.front.title import Title, choose_title
from papershelf.front.title_text import printed_title, spell_title
from papershelf.pdf.front.paragraphs import Paragraph
from papershelf.pdf.front.pieces import page_pieces, running_text
from papershelf.pdf.front.properties import complete_authors, known_titles, read_margins_and_properties, stated_authors
from papershelf.pdf.marking import marked_text
from papershelf.pdf.reading import Reading
from papershelf.text.inline import MATH, plain
from papershelf.text.keys import folded

CLOSING_DOI = re.compile(r"(?i)\bdoi\b.{0,80}\Z", re.DOTALL)  # some abstracts end with the paper's citation
FRONT_PAGES = 3  # a cover, the first page, and the one that its abstract runs on to
MOST_COVER_PROSE = 2500  # characters


def read_front(reading: Reading) -> None:
    """Fill in the paper's front matter, and take its lines off the pages."""
    paper, layout, words = reading.paper, reading.layout, reading.draft.evidence
    pages = [page for page in layout.pages if page.lines][:FRONT_PAGES]
    text = running_text(layout)
    whole = " ".join(line.text for page in layout.pages for line in (*page.lines, *page.furniture))
    clues = Clues(words, whole, [box for page in pages[:2] for line in page.lines for box in mailboxes_in(line.text)])
    clues.stated = folded(" ".join(stated_authors(reading.document)))
    by_page: list[dict[Piece, Paragraph]] = []
    for page in pages:
        by_page.append(page_pieces(page, text, clues))
        if _ends_front(list(by_page[-1])):
            break
    sources = {piece: paragraph for page in by_page for piece, paragraph in page.items()}
    title, cover = _title_and_cover([list(page) for page in by_page], known_titles(reading), clues)
    front = sort_front([piece for piece in sources if piece not in cover], title.pieces, clues)
    front.notices += cover
    notices = [plain(piece.text).replace(GAP, " ") for piece in front.notices + front.affiliations + front.named]
    notices += [tail[0] for piece in front.abstract[-1:] if (tail := CLOSING_DOI.search(plain(piece.text)))]
    front.byline.is_doubtful |= _leaves_out_names(front, list(sources), clues)
    _mark(front, sources, reading)
    given = " ".join(paper.metadata.title.split())
    paper.metadata.title = spell_title(given, printed_title(title.pieces, words), words) or paper.id
    fill_in(paper, front, title.is_sure or bool(given))
    complete_authors(
        reading, [piece for piece in sources if title.pieces and piece.page == title.pieces[0].page], clues
    )
    taken = {line for piece in front.pieces for line in sources[piece].lines}
    for page in pages:
        page.lines = [line for line in page.lines if line not in taken]
    read_margins_and_properties(reading, notices)


def _ends_front(page: list[Piece]) -> bool:
    """Whether the body starts on this page, and no side column may run on."""
    has_prose = sum(len(piece.text) for piece in page if piece.wording is Wording.PROSE) > MOST_COVER_PROSE
    return has_prose and any(piece.opens_body for piece in page) and not any(piece.is_aside for piece in page)


def _title_and_cover(pages: list[list[Piece]], known: list[str], clues: Clues) -> tuple[Title, list[Piece]]:
    """A cover sheet has little prose, and the page after it prints the title again, in the paper's own type."""
    first = choose_title(pages[0], known, clues) if pages else Title([], False)
    prose = sum(len(piece.text) for piece in pages[0] if piece.wording is Wording.PROSE) if pages else 0
    if len(pages) < 2 or prose > MOST_COVER_PROSE:
        return first, []
    second = choose_title(pages[1], known, clues)
    if second.is_sure and second.pieces[0].size > 1:
        is_repeated = folded(second.pieces[0].shown) in folded("".join(piece.shown for piece in pages[0]))
        if is_repeated or not first.pieces:
            return second, pages[0]
    return first, []


def _leaves_out_names(front: Front, pieces: list[Piece], clues: Clues) -> bool:
    """Whether someone else is named on the byline's page, in a type that is the byline's own."""
    if not front.named or not (first := front.named[0]).is_set_apart:
        return False
    known = {author.person.surname_key for author in front.byline.authors}
    others = (piece for piece in pieces if piece.wording is Wording.OTHER and piece not in (*front.named, *front.title))
    alike = (piece for piece in others if (piece.type, piece.page) == (first.type, first.page))
    return any(author.person.surname_key not in known for piece in alike for author in opening_authors(piece, clues))


def _mark(front: Front, sources: dict[Piece, Paragraph], reading: Reading) -> None:
    """Give the pieces that are shown as printed their full text, with its signs and formulas."""
    for piece in front.as_printed:
        paragraph = sources[piece]
        if is_list_of_lines(piece.text):
            piece.text = "\n".join(marked_text(row, reading) for row in paragraph.rows)
        else:
            piece.text = marked_text(paragraph.lines, reading)
    for piece in front.title:
        text = marked_text(sources[piece].lines, reading, emphasis=False)
        piece.text = piece.text if MATH in text else text  # a title is plain text, in which LaTeX would show
