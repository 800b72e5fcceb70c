"""Turn a PDF into a manuscript, as if a converter had written it."""

import re
from dataclasses import replace

from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.metadata import ARXIV_ID, Kind, Metadata
from papershelf.pdf.file.document import Document
from papershelf.pdf.file.page import Page
from papershelf.pdf.layout import Layout
from papershelf.pdf.text.decks import deck_text
from papershelf.pdf.text.paper import paper_text
from papershelf.problems import PapershelfError

ARXIV_STAMP = re.compile(rf"arXiv:({ARXIV_ID.pattern})(?:v\d+)? *(?:\[([\w.-]+)\])?")
SCANNED = "the PDF is a scan, with no text to read; add a text layer first, as with `ocrmypdf`"
GARBLED = "the PDF's fonts do not say which letters they show; replace its text, as with `ocrmypdf --force-ocr`"
EMPTY = "the PDF has no text"
LEAST_TEXT = 100  # characters on a page; a scan may still carry a library's stamp
LEAST_LETTERS = 0.3  # as a share of the characters; even a page of tables has more


def require_text(pages: list[Page]) -> None:
    texts = ["".join(line.text for line in page.lines) for page in pages]
    scans = sum(len(text) < LEAST_TEXT and _is_covered(page) for page, text in zip(pages, texts, strict=True))
    if scans > 0.7 * len(pages):
        raise PapershelfError(SCANNED)
    if not any(page.lines for page in pages):
        raise PapershelfError(SCANNED if any(page.drawings for page in pages) else EMPTY)
    sample = "".join(texts[:5])
    if sum(map(str.isalpha, sample)) <= LEAST_LETTERS * len(sample):
        raise PapershelfError(GARBLED)


def read_paper(manuscript: Manuscript, document: Document, layout: Layout) -> Manuscript:
    title, text = paper_text(layout, document.bookmarks())
    metadata = _with_title(manuscript.metadata, title)
    first = layout.pages[0]
    stamps = (ARXIV_STAMP.match(line.text) for line in (*first.furniture, *first.lines) if not line.spans[0].upright)
    if stamp := next(filter(None, stamps), None):
        metadata.arxiv_id = metadata.arxiv_id or stamp[1]
        metadata.categories = metadata.categories or [category for category in stamp.groups()[1:] if category]
    return replace(manuscript, chunks=[Chunk(text, page=1)], metadata=metadata)


def read_deck(manuscript: Manuscript, pages: list[Page]) -> Manuscript:
    title, chunks = deck_text(pages)
    return replace(manuscript, chunks=chunks, kind=Kind.TALK, metadata=_with_title(manuscript.metadata, title))


def _with_title(given: Metadata, title: str) -> Metadata:
    return replace(given.copy(), title=given.title or title)


def _is_covered(page: Page) -> bool:
    return sum(drawing.box.area for drawing in page.drawings if drawing.included) > page.box.area / 2
