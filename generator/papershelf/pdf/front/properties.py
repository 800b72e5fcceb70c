"""What a PDF's name, Info and XMP say. They often hold rubbish, so they count only where the pages agree."""

import re
from html import unescape

from papershelf.front.authors.names import read_names
from papershelf.front.clues import Clues
from papershelf.front.imprint import dois_in, read_imprint
from papershelf.front.notices import DATED
from papershelf.front.pieces import Piece
from papershelf.model.metadata import Genre
from papershelf.model.paper import DoubtKind
from papershelf.pdf.file.document import Document
from papershelf.pdf.file.lines import chained, in_one_row
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.front.venue import name_venue
from papershelf.pdf.reading import Reading
from papershelf.text.identifiers import as_arxiv_id, find_arxiv_id
from papershelf.text.keys import folded, letters

SUBJECT_CLASS = re.compile(r"\[([\w.-]+)\]")
DOI_PROPERTIES = ("prism:doi", "dc:identifier", "pdfx:doi", "crossmark:DOI", "crossmark:doi")
CITATION_LINES = 5
PUBLISHER = re.compile(r"\b(?:Publishing|Publishers?|Press|Ltd|Inc)\b")
MARGIN_PAGES = 3
TITLE_OPENING = 30  # letters by which two printings of a title are known to be the same


def known_titles(reading: Reading) -> list[str]:
    path = reading.draft.manuscript.pdf
    return [*_stated_titles(reading), reading.paper.metadata.title, path.stem if path else ""]


def _stated_titles(reading: Reading) -> list[str]:
    document = reading.document
    return [unescape(title) for title in (document.info.get("Title", ""), *document.xmp.get("dc:title", ()))]


def stated_authors(document: Document) -> list[str]:
    return [unescape(name) for name in document.xmp.get("dc:creator") or [document.info.get("Author", "")]]


def complete_authors(reading: Reading, first_page: list[Piece], clues: Clues) -> None:
    """Take the stated list where the byline was read only in part, and the page prints every name, in that order."""
    paper = reading.paper
    stated = [author.person for author in read_names("; ".join(stated_authors(reading.document)), clues)[0]]
    stated = [person for person in stated if person.family]  # the authors may only write for a group that it names
    read = {person.surname_key for person in paper.metadata.authors}
    if (
        len(stated) < 2
        or not read < {person.surname_key for person in stated}
        or reading.draft.manuscript.metadata.authors
    ):
        return
    printed = folded(" ".join(letters(piece.text) for piece in first_page))
    position = 0
    for person in stated:
        if (position := printed.find(folded(str(person)), position)) < 0:
            return
    paper.metadata.authors = stated
    paper.doubts = [doubt for doubt in paper.doubts if doubt.code != DoubtKind.UNSURE_AUTHORS]


def read_margins_and_properties(reading: Reading, notices: list[str]) -> None:
    metadata, document, pages = reading.paper.metadata, reading.document, reading.layout.pages
    _read_arxiv_stamp(reading)
    notices = notices + [line.text for line in pages[0].lines if line.is_graphic and "10." in line.text]
    margins = [text for page in pages[:MARGIN_PAGES] for text in _rows(page.furniture)]
    printed = folded(" ".join(notices + margins))
    stated = [value for name in DOI_PROPERTIES for value in document.xmp.get(name, ())]
    stated += [document.info.get(name, "") for name in ("doi", "Subject")]
    opening = folded(metadata.title)[:TITLE_OPENING]
    venues = [name for name in document.xmp.get("prism:publicationName", [])[:1] if letters(name)]
    venues = [name for name in venues if not PUBLISHER.search(name)]
    is_about_it = any(folded(title).startswith(opening) for title in _stated_titles(reading))
    dois = [doi for value in stated for doi in dois_in(value)]
    metadata.doi = metadata.doi or next((doi for doi in dois if is_about_it or folded(doi) in printed), "")
    for venue in venues:
        if is_about_it or folded(venue) in printed:
            metadata.venue, metadata.genre = metadata.venue or venue, metadata.genre or Genre.ARTICLE
    read_imprint(metadata, notices + margins)
    if not metadata.doi:
        citations = (text for page in (*pages[:2], pages[-1]) for text in _own_citations(page, opening))
        read_imprint(metadata, [text for text in citations if DATED.match(text) or any(dois_in(text))])
    if not reading.draft.manuscript.metadata.venue:
        name_venue(metadata, notices, margins, document.info.get("Subject", ""), reading.draft.evidence)
    names = folded(" ".join(stated_authors(document)))
    has_its_author = any(len(key := person.surname_key) > 2 and key in names for person in metadata.authors[:1])
    if not metadata.doi and (has_its_author or any(folded(venue) in printed for venue in venues)):
        metadata.doi = next(iter(dois), "")
    if metadata.volume and not metadata.pages:
        metadata.pages = _page_range(reading.paper.page_labels, len(pages))


def _page_range(labels: dict[int, str], count: int) -> str:
    """A paper whose pages are counted from 1 has a number in its journal, and no range."""
    first, last = labels.get(1, ""), labels.get(count, "")
    is_range = first.isdecimal() and last.isdecimal() and int(first) > 1 and int(last) - int(first) == count - 1
    return "-".join(dict.fromkeys((first, last))) if is_range else ""


def _own_citations(page: Page, title_opening: str) -> list[str]:
    """A few lines from each place where the page prints the title again, or the date of publication."""
    texts = [line.text for line in page.lines]
    return [
        " ".join(texts[index - (index > 0 and _is_lone_doi(texts[index - 1])) : index + CITATION_LINES])
        for index, text in enumerate(texts)
        if DATED.match(text) or title_opening in folded("".join(texts[index : index + 2]))
    ]


def _is_lone_doi(text: str) -> bool:
    return len(text.split()) <= 2 and text.lower().startswith("doi")


def _read_arxiv_stamp(reading: Reading) -> None:
    metadata, page, path = reading.paper.metadata, reading.layout.pages[0], reading.draft.manuscript.pdf
    for line in (*page.furniture, *page.lines):
        if not line.spans[0].upright and (stamped := find_arxiv_id(line.text)):
            if metadata.arxiv_id in ("", stamped.id):
                metadata.arxiv_id, metadata.arxiv_version = stamped
            metadata.categories = metadata.categories or SUBJECT_CLASS.findall(line.text)
            return
    if not metadata.arxiv_id and path and (named := as_arxiv_id(path.stem)):
        metadata.arxiv_id, metadata.arxiv_version = named


def _rows(lines: list[Line]) -> list[str]:
    """A running head is often drawn in parts."""
    rows = chained(sorted(lines, key=lambda line: (round(line.baseline / line.size / 2), line.box.left)), in_one_row)
    return [" | ".join(line.text for line in row) for row in rows]
