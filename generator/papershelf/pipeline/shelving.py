"""From the sources to the papers that are published: read, restore, identify, finish."""

from papershelf.config import LOCK_FILE
from papershelf.library.identify import Dossier, Verdict
from papershelf.pipeline.exposure import refuse_copies_in_docs, source_files_of
from papershelf.pipeline.fetching import NOT_FETCHED, offer_fetching
from papershelf.pipeline.finishing import finish_papers
from papershelf.pipeline.identifying import Identification
from papershelf.pipeline.inputs import require_sources
from papershelf.pipeline.memory import Memory
from papershelf.pipeline.records import Shelf
from papershelf.pipeline.run import Run
from papershelf.problems import PapershelfError
from papershelf.readers import Sources
from papershelf.terminal import counted, listed

WORKERS_STARTED_EARLY = 2  # in a first build, before we know how many papers there are


def shelve(run: Run, is_build: bool = True) -> Shelf:
    """Only a build keeps the papers of unreadable sources, and writes the lock file."""
    require_sources(run.project)
    memory, shelf = Memory(run), Shelf()
    if not memory.last:
        run.workers.start(WORKERS_STARTED_EARLY)
    identification = Identification(run, memory, keeps_lost_papers=is_build)
    dossier, verdict = identification.settle()
    sources, restoration, claims = identification.sources, identification.restoration, verdict.published(run.report)
    shelf.files = source_files_of(verdict.claims, dossier, sources, restoration.restored)
    refuse_copies_in_docs(run, shelf.files)
    finish_papers(run, claims, restoration.restored, shelf)
    shelf.keys |= restoration.keys | identification.keys
    shelf.namesakes = dossier.corrections.namesakes
    shelf.pictures = {path: key for paper in restoration.restored.values() for path, key in paper.pictures.items()}
    is_new = not (verdict.claims or memory.places or dossier.earlier_pages or sources.has_files or dossier.selection)
    shelf.may_be_empty = is_new or (not dossier.selection and any(claim.is_excluded for claim in verdict.claims))
    _report(run, shelf, dossier, verdict)
    _report_records(run, sources, verdict)
    if is_build and (shelf.papers or (shelf.may_be_empty and not run.report.refusals)):
        is_whole = not (dossier.selection or dossier.blind.unreadable)
        memory.save(verdict.claims, shelf, set(dossier.corrections.papers), is_whole)
    return shelf


def place_of(paper_id: str, origin: str) -> str:
    return origin if paper_id in origin else f"{origin}, paper {paper_id}"


def require_papers(run: Run, shelf: Shelf) -> None:
    """A slip must not empty the site."""
    if shelf.papers or (shelf.may_be_empty and not run.report.refusals):
        return
    if run.report.refusals:
        causes = (notice for notice in run.report.notices if f": {NOT_FETCHED}: " in notice)
        raise PapershelfError(*causes, *run.report.refusals)
    options = run.project.options
    if wanted := ", ".join((*options.ids, *options.categories, *options.authors)):
        raise PapershelfError(f"no paper matches the selection ({wanted}); check `ids`, `categories` and `authors`")
    raise PapershelfError(*run.report.notices or [f"{', '.join(run.project.sources)}: holds no papers"])


def _report(run: Run, shelf: Shelf, dossier: Dossier, verdict: Verdict) -> None:
    for paper_id, (origin, cause) in sorted(shelf.failures.items()):
        run.report.refuse(place_of(paper_id, origin), cause)
    for paper_id, paper in shelf.papers.items():
        for text in paper.unused_replacements:
            run.report.notice(dossier.corrections.name, f"{paper_id} has no text {text!r} to replace")
    if absent := [claim.id for claim in verdict.selected if not (claim.candidate or claim.record)]:
        remark = f"lists {counted(len(absent), 'withheld paper')} without the files: {', '.join(absent)}"
        run.report.notice(LOCK_FILE, remark)
    if not run.project.options.fetch:
        offer_fetching(verdict.selected, run.report)


def _report_records(run: Run, sources: Sources, verdict: Verdict) -> None:
    papers = [claim for claim in verdict.claims if claim.candidate]
    remarks = [f"has records for {sum(bool(claim.record) for claim in papers):,} of {counted(len(papers), 'paper')}"]
    if 0 < len(lacking := [claim.id for claim in papers if not claim.record]) < len(papers) / 2:
        remarks.append(f"found none for {listed(lacking)}")
    if unlisted := verdict.unlisted_records:
        fix = "the option `records` (--records) gives each a page"
        remarks.append(f"left out {counted(unlisted, 'record')} with no text; {fix}")
    if sources.bibliographies and (papers or unlisted):
        run.report.notice(", ".join(file.name for file in sources.bibliographies), "; ".join(remarks))
