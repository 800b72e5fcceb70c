"""The whole job for one manuscript with a PDF."""

from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.pdf.file.document import open_document
from papershelf.pdf.illustration import illustrate_paper, illustrate_talk
from papershelf.pdf.layout import lay_out
from papershelf.pdf.text import read_deck, read_paper, require_text
from papershelf.pdf.text.decks import is_deck
from papershelf.pictures import attach_images
from papershelf.restore import restore


def convert(manuscript: Manuscript) -> Paper:
    assert manuscript.pdf
    with open_document(manuscript.pdf) as document:
        pages = document.pages
        if not manuscript.chunks and is_deck(pages) and any(page.lines for page in pages):
            talk = restore(read_deck(manuscript, pages))
            illustrate_talk(talk, document)
            return talk
        require_text(pages)
        layout = lay_out(pages)
        paper = restore(manuscript if manuscript.chunks else read_paper(manuscript, document, layout))
        attach_images(paper, manuscript)
        illustrate_paper(paper, manuscript, document, layout)
        return paper
