"""The second cached step: link the library, and write each page whose paper or links have changed."""

from pathlib import Path

from papershelf.cache import code_key, key_of, key_of_folders
from papershelf.model.library import Summary
from papershelf.pipeline.docs_folder import DocsFolder
from papershelf.pipeline.records import Linked, Shelf, Written
from papershelf.pipeline.run import Run
from papershelf.pipeline.worker_process import Failure, Job

STAMPED_PDF = "not published, since its download stamp says who fetched it; to publish it, use a copy without one"


def write_catalogue(run: Run, shelf: Shelf, docs: DocsFolder) -> Linked:
    summaries = [paper.summary_key for paper in shelf.papers.values()]
    key = key_of(_templates_key(run), summaries, shelf.namesakes, sorted(published_pdfs(run, shelf)))
    linked = run.cache.get(key, Linked)
    if linked is None or not all(_is_in_place(run, page, docs) for page in linked.pages):
        linked = _link(run, shelf, docs, key)
        run.cache.put(key, linked)
    return linked


def write_papers(run: Run, shelf: Shelf, linked: Linked, docs: DocsFolder) -> dict[str, Written | Failure]:
    pages: dict[str, Written | Failure] = {}
    jobs, templates_key, with_pdf = {}, _templates_key(run), published_pdfs(run, shelf)
    for paper_id, paper in shelf.papers.items():
        links = linked.links[paper_id]
        pdf = Path(paper.pdf) if paper_id in with_pdf else None
        if paper.has_stamped_pdf and run.project.options.publish_pdfs:
            run.report.notice(Path(paper.pdf).name, STAMPED_PDF)
        key = key_of(templates_key, paper.key, links, bool(pdf))
        if page := _unchanged(run, key, docs):
            pages[paper_id] = page
        else:
            jobs[paper_id] = Job("write_page", (run.cache, key, paper, links, run.project.page_templates, pdf))
    for paper_id, result in run.in_parallel("Writing pages", jobs):
        pages[paper_id] = result if isinstance(result, Failure) else _put(docs, *result)
    return dict(sorted(pages.items()))


def published_pdfs(run: Run, shelf: Shelf) -> set[str]:
    papers = shelf.papers if run.project.options.publish_pdfs else {}
    return {
        paper_id for paper_id, paper in papers.items() if paper.pdf and paper.full_text and not paper.has_stamped_pdf
    }


def _link(run: Run, shelf: Shelf, docs: DocsFolder, key: str) -> Linked:
    from papershelf.library import link_library
    from papershelf.pipeline.rendering import render_page
    from papershelf.writers.catalogue import Catalogue
    from papershelf.writers.render import render

    run.progress("Linking the library", 0, 0)
    summaries = [run.cache.need(paper.summary_key, Summary) for paper in shelf.papers.values()]
    library = link_library(summaries, shelf.namesakes)
    library.published_pdfs = published_pdfs(run, shelf)
    catalogue, written = Catalogue(library, run.project.page_templates), []
    for page in catalogue.pages():
        page_key = key_of(code_key(), page)
        written.append(_unchanged(run, page_key, docs) or _put(docs, *render_page(run.cache, page_key, page)))
    return Linked(key, library.links, written, render(catalogue.home("")).html)


def _put(docs: DocsFolder, page: Written, files: dict[str, bytes]) -> Written:
    for name, content in files.items():
        docs.put(name, content)
    return page


def _unchanged(run: Run, key: str, docs: DocsFolder) -> Written | None:
    page = run.cache.get(key, Written)
    return page if page and _is_in_place(run, page, docs) else None


def _is_in_place(run: Run, page: Written, docs: DocsFolder) -> bool:
    return docs.holds(page.files) and run.cache.holds(page.body_key)


def _templates_key(run: Run) -> str:
    templates = run.project.page_templates
    return key_of(code_key(), key_of_folders([templates] if templates else []))
