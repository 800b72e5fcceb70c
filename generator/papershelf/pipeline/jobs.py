"""The work on one paper or page. It runs in a worker, which leaves the bulk of its result in the cache."""

from pathlib import Path

from papershelf.cache import Cache, key_of, key_of_picture
from papershelf.findings import examine
from papershelf.library import summarise
from papershelf.library.appearance import appearance_of
from papershelf.library.claims import overruled
from papershelf.library.edits import as_published
from papershelf.model.blocks import Paragraph
from papershelf.model.identity import Identity
from papershelf.model.library import Links
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.pdf import add_figures, require_extra, restore_with_pdf
from papershelf.pdf.comparison import prints_text
from papershelf.pictures import attach_images
from papershelf.pipeline.records import Finished, Mismatch, Restored, Written
from papershelf.pipeline.rendering import render_page
from papershelf.privacy import pickled_without_credentials
from papershelf.readers.typed import read_document
from papershelf.restore import restore
from papershelf.search import search_document
from papershelf.text.inline import plain
from papershelf.writers.addresses import PUBLISHED_PDF
from papershelf.writers.paper import write_paper


def restore_paper(cache: Cache, key: str, manuscript: Manuscript, compares_pdf: bool, code: str) -> Restored | Mismatch:
    """Given the key of the `code`, the paper is also finished as it will be if the identify step changes nothing."""
    paper = read_document(manuscript.id, manuscript.document, manuscript.image_folders) if manuscript.document else None
    is_same_work = _is_its_pdf(manuscript, paper) if compares_pdf else True
    if is_same_work is False:
        cache.put(key, Mismatch())
        return Mismatch()
    paper = _restored(manuscript, paper)
    content = pickled_without_credentials(paper)
    appearance = appearance_of(paper)
    restored = Restored(key, {path: key_of_picture(path) for path in paper.image_paths}, appearance, bool(is_same_work))
    cache.put_pickled(restored.paper_key, content)
    if code:
        identity = Identity(paper.id, paper.metadata, paper.kind)
        _finish(cache, key_of(code, restored.paper_key, identity), restored.paper_key, paper, identity)
    cache.put(key, restored)
    return restored


def finish_paper(cache: Cache, key: str, paper_key: str, identity: Identity) -> Finished:
    return _finish(cache, key, paper_key, cache.need(paper_key, Paper) if paper_key else None, identity)


def write_page(
    cache: Cache, key: str, finished: Finished, links: Links, templates: Path | None, pdf: Path | None
) -> tuple[Written, dict[str, bytes]]:
    paper, _ = as_published(cache.need(finished.paper_key, Paper) if finished.paper_key else None, finished.identity)
    if pdf:
        paper.files[PUBLISHED_PDF] = pdf.read_bytes()
        paper.metadata.pdf_url = PUBLISHED_PDF
    return render_page(cache, key, write_paper(paper, links, templates))


def _is_its_pdf(manuscript: Manuscript, document: Paper | None) -> bool | None:
    assert manuscript.pdf
    require_extra()
    if document:
        prose = [plain(block.text) for block in document.blocks if isinstance(block, Paragraph)]
        return prints_text(manuscript.pdf, document.metadata.title, " ".join(prose))
    return prints_text(manuscript.pdf, manuscript.metadata.title, " ".join(chunk.text for chunk in manuscript.chunks))


def _restored(manuscript: Manuscript, document: Paper | None) -> Paper:
    if document:
        document.metadata = overruled(manuscript.metadata, document.metadata)
        if manuscript.pdf:
            add_figures(document, manuscript.pdf)
        return document
    if manuscript.pdf:
        return restore_with_pdf(manuscript)
    paper = restore(manuscript)
    attach_images(paper, manuscript)
    return paper


def _finish(cache: Cache, key: str, paper_key: str, restored: Paper | None, identity: Identity) -> Finished:
    paper, unused = as_published(restored, identity)
    summary = summarise(paper)
    finished = Finished(key, paper_key, identity, paper.metadata, key_of(summary), examine(paper), unused)
    finished.has_stamped_pdf = paper.has_stamped_pdf
    cache.put(finished.document_key, search_document(paper))
    cache.put(finished.summary_key, summary)
    cache.put(key, finished)
    return finished
