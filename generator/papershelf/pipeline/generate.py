"""Bring the generated Markdown up to date with the sources."""

from collections.abc import Callable
from dataclasses import dataclass

from papershelf.cache import FileDigests
from papershelf.model.library import Links
from papershelf.pipeline.docs_folder import DocsFolder
from papershelf.pipeline.home import HOME_PAGE, provide_home
from papershelf.pipeline.records import Linked, Shelf, Written
from papershelf.pipeline.run import Run
from papershelf.pipeline.shelving import place_of, require_papers, shelve
from papershelf.pipeline.worker_process import Failure
from papershelf.pipeline.writing import write_catalogue, write_papers
from papershelf.problems import PapershelfError
from papershelf.terminal import counted


@dataclass(slots=True)
class Generated:
    shelf: Shelf
    pages: dict[str, Written]  # rendered ahead, by their path in the docs folder
    edited: set[str]  # pages of which the user's own version is published
    withheld: set[str]  # files that stay in the docs folder but must not be published
    catalogue_html: str
    links: dict[str, Links]
    keys: set[str]  # of the cache entries in use


def generate(run: Run, start_indexing: Callable[[Shelf], None]) -> Generated:
    shelf = shelve(run)
    require_papers(run, shelf)
    docs = DocsFolder(run.project.docs, run.digests)
    linked, papers = _write(run, shelf, docs, start_indexing)
    pages = {page.path: page for page in (*linked.pages, *papers.values())}
    wanted = {name: digest for page in pages.values() for name, digest in page.files.items()}
    wanted |= provide_home(run.project, docs)
    _name_lost_papers(run, docs, wanted)
    withheld = set(docs.finish(wanted)) - {HOME_PAGE}
    # The user's version of a page was made from an earlier one, which may have held the full text.
    edited = docs.theirs - {page.path for paper_id, page in papers.items() if not shelf.papers[paper_id].full_text}
    _name_edits(run, docs, edited, withheld)
    run.digests.save()
    keys = {FileDigests.KEY, linked.key, *shelf.keys}
    keys.update(key for page in pages.values() for key in (page.key, page.body_key))
    pages = {path: page for path, page in pages.items() if path not in edited}
    return Generated(shelf, pages, edited, withheld, linked.catalogue_html, linked.links, keys)


def _write(
    run: Run, shelf: Shelf, docs: DocsFolder, start_indexing: Callable[[Shelf], None]
) -> tuple[Linked, dict[str, Written]]:
    """If a page cannot be written, go round again without its paper, so that nothing links to it."""
    while True:
        start_indexing(shelf)
        linked = write_catalogue(run, shelf, docs)
        results = write_papers(run, shelf, linked, docs)
        pages = {paper_id: page for paper_id, page in results.items() if isinstance(page, Written)}
        if len(pages) == len(results):
            return linked, pages
        causes = {paper_id: result.cause for paper_id, result in results.items() if isinstance(result, Failure)}
        if not pages and len(set(causes.values())) == 1:  # then the fault is a template's, not the papers'
            raise PapershelfError(*set(causes.values()))
        for paper_id, cause in causes.items():
            run.report.refuse(place_of(paper_id, shelf.papers.pop(paper_id).origin), cause)
        shelf.may_be_empty = False
        require_papers(run, shelf)


def _name_lost_papers(run: Run, docs: DocsFolder, wanted: dict[str, str]) -> None:
    lost = sorted(name for name in docs.ours - wanted.keys() if name.startswith("papers/") and name.endswith(".md"))
    if lost and run.report.refusals:
        ids = ", ".join(name.removeprefix("papers/").removesuffix(".md") for name in lost)
        run.report.notice(f"{counted(len(lost), 'paper')} left the site", ids)


def _name_edits(run: Run, docs: DocsFolder, edited: set[str], withheld: set[str]) -> None:
    for name in sorted(docs.theirs | withheld):
        if name in withheld:
            remark = "no longer part of the site, but it may hold your edits, so it stays until you delete it"
        elif name in edited:
            remark = "this is your own version, so it is kept and published; delete it to get the generated one"
        else:
            remark = "this is your own version, so it is kept, but it is not published while full_text is false"
        run.report.notice(f"{run.project.docs.name}/{name}", remark)
