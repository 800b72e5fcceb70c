"""The whole job for one manuscript with a PDF."""

from collections.abc import Callable

from papershelf.front.description import describe
from papershelf.link import link_paper
from papershelf.model.draft import Draft, Evidence
from papershelf.model.manuscript import Manuscript
from papershelf.model.metadata import Kind
from papershelf.model.paper import DoubtKind, Paper
from papershelf.pdf.blocks import add_blocks
from papershelf.pdf.blocks.doubts import note_doubts
from papershelf.pdf.decks import is_deck, read_slides
from papershelf.pdf.extractions import is_plain_extraction
from papershelf.pdf.file.document import Document, open_document
from papershelf.pdf.front import FRONT_PAGES, read_front
from papershelf.pdf.illustration import illustrate_paper
from papershelf.pdf.layout import Layout, clear_margins, clear_slides, take_apart
from papershelf.pdf.layout.neighbours import remove_neighbours, take_masthead, title_lines
from papershelf.pdf.layout.page_numbers import printed_numbers
from papershelf.pdf.marking import marked_text
from papershelf.pdf.reading import Reading
from papershelf.pictures import attach_images
from papershelf.problems import PapershelfError
from papershelf.references.lists.finding import find_reference_lists
from papershelf.restore import TALK_PASSES, restore
from papershelf.restore.structure.author_notes import attach_author_notes
from papershelf.restore.structure.lists import find_lists
from papershelf.restore.talk import add_slides
from papershelf.restore.wording.words import mend_words
from papershelf.text.characters import mend_characters
from papershelf.text.identifiers import find_arxiv_id
from papershelf.text.vocabulary import gather_vocabulary

EMPTY = "the PDF's pages are blank"
UNREADABLE = "the PDF has no text by which to find its figures; add a text layer, as with `ocrmypdf --force-ocr`"
PASSES: tuple[Callable[[Draft], None], ...] = (
    find_reference_lists,
    find_lists,
    mend_words,
    attach_author_notes,
    lambda draft: link_paper(draft.paper),
    describe,
)


def convert(manuscript: Manuscript) -> Paper:
    assert manuscript.pdf
    with open_document(manuscript.pdf) as document:
        pages = document.pages
        if not any(page.lines or page.drawings for page in pages):
            raise PapershelfError(EMPTY)
        if not manuscript.chunks and is_deck(pages) and any(page.lines for page in pages):
            layout = clear_slides(pages)
            paper = _read_deck(_start(manuscript, document, layout))
        else:
            layout = clear_margins(pages)
            image_paths: list[str] = []
            if manuscript.chunks and not is_plain_extraction(manuscript, layout, image_paths):
                paper = _illustrate(manuscript, document, layout)
            else:
                paper = _read_paper(_start(manuscript, document, layout))
                paper.image_paths = image_paths
        paper.has_stamped_pdf = layout.is_stamped
        return paper


def _illustrate(manuscript: Manuscript, document: Document, layout: Layout) -> Paper:
    if len(layout.unreadable) == len(layout.pages):
        raise PapershelfError(UNREADABLE)
    take_apart(layout)
    paper = restore(manuscript)
    paper.page_labels = _page_labels(document, layout)
    stamps = (find_arxiv_id(line.text) for line in layout.pages[0].furniture)
    versions = [stamp.version for stamp in stamps if stamp and stamp.id == paper.metadata.arxiv_id]
    paper.metadata.arxiv_version = paper.metadata.arxiv_version or "".join(versions[:1])
    attach_images(paper, manuscript)
    illustrate_paper(paper, manuscript, document, layout)
    return paper


def _page_labels(document: Document, layout: Layout) -> dict[int, str]:
    return printed_numbers(layout.pages) or document.page_labels()


def _start(manuscript: Manuscript, document: Document, layout: Layout) -> Reading:
    words = gather_vocabulary(mend_characters("\n".join(line.text for page in layout.pages for line in page.lines)))
    evidence = Evidence(
        words.spellings,
        words.vocabulary,
        words.names,
        keeps_line_wraps=False,
        brackets_superscripts=False,
        line_length=0,
        has_sure_spaces=not layout.scanned,
    )
    return Reading(document, layout, Draft(manuscript, Paper(manuscript.id, manuscript.metadata.copy()), evidence))


def _read_paper(reading: Reading) -> Paper:
    layout = reading.layout
    reading.paper.page_labels = _page_labels(reading.document, layout)
    opening = [line for page in layout.pages[:FRONT_PAGES] for line in page.lines]
    read_front(reading)
    left = {line for page in layout.pages[:FRONT_PAGES] for line in page.lines}
    title = title_lines(reading.paper.metadata.title, [line for line in opening if line not in left])
    for number in remove_neighbours(layout.pages, title, layout.typography):
        reading.doubt(DoubtKind.SHARED_PAGE, number)
    take_apart(layout)
    if title and (scraps := take_masthead(layout.pages[title[0].page - 1], title)):
        reading.paper.administrative.append(marked_text(scraps, reading, emphasis=False))
    add_blocks(reading)
    for step in PASSES:
        step(reading.draft)
    note_doubts(reading)
    return reading.paper


def _read_deck(reading: Reading) -> Paper:
    reading.paper.kind = Kind.TALK
    slides = read_slides(reading)
    add_slides(reading.paper, slides, [slide.number for slide in slides])
    for step in TALK_PASSES:
        step(reading.draft)
    return reading.paper
