"""Text and pictures from PDFs. Importing this package does not need the `pdf` extra; opening a file does."""

from dataclasses import replace
from importlib.util import find_spec

from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.model.paper import Paper
from papershelf.problems import PapershelfError
from papershelf.restore import restore

INSTALL_COMMAND = "python -m pip install 'pypdfium2>=5'"


def require_extra() -> None:
    if find_spec("pypdfium2") is None:
        raise PapershelfError(f"reading PDFs needs the extra papershelf[pdf]; add it with: {INSTALL_COMMAND}")


def restore_with_pdf(manuscript: Manuscript) -> Paper:
    """Restore a manuscript that has a PDF, with its pictures. The file is opened and laid out once."""
    from papershelf.pictures import attach_images

    if not manuscript.chunks:
        manuscript = read_pdf(manuscript)
    paper = restore(manuscript)
    attach_images(paper, manuscript)
    return paper


def read_pdf(manuscript: Manuscript) -> Manuscript:
    require_extra()
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(manuscript.pdf) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise PapershelfError(f"the PDF cannot be read: {error}") from error
    return replace(manuscript, chunks=[Chunk("\n\n-----\n\n".join(pages))])
