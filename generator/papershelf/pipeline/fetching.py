"""Download what the identified papers lack. The HTTP library is imported only when there is something to ask for."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from papershelf import disk
from papershelf.library.claims import Claim
from papershelf.pdf import require_extra
from papershelf.pipeline.run import Run
from papershelf.pipeline.supplements import arxiv_id_of, lacks_pdf
from papershelf.problems import Report
from papershelf.readers.fetching.downloads import Downloads
from papershelf.readers.limits import ARXIV_PAUSE
from papershelf.terminal import counted, listed
from papershelf.text.identifiers import ArxivId, as_arxiv_id, as_doi

if TYPE_CHECKING:
    from papershelf.readers.fetching.service import Service

BATCH = 100  # ids in one request; arXiv allows 2,000, but they must fit in an address
NOT_FETCHED = "not fetched"
LONGEST_IN_SECONDS = 120


class Fetcher:
    def __init__(self, run: Run, downloads: Downloads) -> None:
        self._run, self._downloads = run, downloads
        self._tried: set[str] = set()
        self._down: set[str] = set()  # hosts
        self._has_news = False
        self.report = Report()

    def fetch(self, claims: list[Claim]) -> bool:
        """Whether anything came. Without the option, only what a source names is asked for."""
        asked = [
            claim for claim in claims if self._run.project.options.fetch or (claim.record and claim.record.is_named)
        ]
        self._has_news = False
        if asked := [claim for claim in asked if claim.candidate or claim.record]:
            self._fetch_from_arxiv(asked)
            self._fetch_dois(asked)
        return self._has_news

    def _fetch_from_arxiv(self, claims: list[Claim]) -> None:
        from papershelf.readers.fetching.arxiv import arxiv_fields, arxiv_pdf, arxiv_service

        downloads = self._downloads
        papers = {paper.id: paper for paper in filter(None, map(arxiv_id_of, claims))}
        unknown = [papers[name] for name in self._new(name for name in papers if not downloads.fields(name))]
        wanted = dict.fromkeys(filter(None, (arxiv_id_of(claim) for claim in claims if lacks_pdf(claim))))
        if lacking := [paper for paper in wanted if not downloads.pdf(paper)]:
            require_extra()

        def take_metadata(batch: list[ArxivId]) -> None:
            found = arxiv_fields(service, batch)
            for paper in batch:
                if paper.id in found:
                    downloads.put_fields(paper.id, found[paper.id])
                else:
                    self._note_absence(paper.id, "arXiv has no such paper")

        def take_pdf(paper: ArxivId) -> None:
            disk.write(downloads.pdf_path(paper), arxiv_pdf(service, paper))
            downloads.note_pdf(paper)

        with closing(arxiv_service(downloads.folder)) as service:
            batches = [unknown[start : start + BATCH] for start in range(0, len(unknown), BATCH)]
            tasks = {listed([paper.id for paper in batch]): partial(take_metadata, batch) for batch in batches}
            self._each("Fetching metadata from arXiv", service, tasks)
            exact = (self._with_version(paper) for paper in lacking if not downloads.known_absence(paper.id))
            pdfs = {f"{paper.id}{paper.version}.pdf": paper for paper in exact}
            self._each("Fetching PDFs", service, {name: partial(take_pdf, pdfs[name]) for name in self._new(pdfs)})

    def _fetch_dois(self, claims: list[Claim]) -> None:
        from papershelf.readers.fetching.doi import doi_fields, doi_service

        downloads = self._downloads
        dois = [as_doi(claim.metadata.doi) for claim in claims if not _is_described(claim)]
        dois = self._new(doi for doi in dois if doi and not as_arxiv_id(doi) and not downloads.fields(doi))

        def take(doi: str) -> None:
            downloads.put_fields(doi, doi_fields(service, doi))

        with closing(doi_service(downloads.folder)) as service:
            self._each("Fetching metadata by DOI", service, {doi: partial(take, doi) for doi in dois})

    def _with_version(self, paper: ArxivId) -> ArxivId:
        """So that the page can link to the version whose pages it names."""
        latest = (self._downloads.fields(paper.id) or {}).get("version", "")
        return as_arxiv_id(f"{paper.id}{paper.version or latest}") or paper

    def _new(self, names: Iterable[str]) -> list[str]:
        """Each thing is asked for once in a build, and once a day if the service did not have it."""
        new = []
        for name in (name for name in names if name not in self._tried):
            self._tried.add(name)
            if cause := self._downloads.known_absence(name):
                self.report.notice(name, f"{NOT_FETCHED}: {cause}")
            else:
                new.append(name)
        return new

    def _each(self, step: str, service: "Service", tasks: Mapping[str, Callable[[], None]]) -> None:
        from papershelf.readers.fetching.service import AbsentError, FetchError, ServiceDownError

        for done, (name, task) in enumerate(tasks.items() if service.address not in self._down else ()):
            self._run.progress(step, done, len(tasks))
            try:
                task()
                self._has_news = True
            except ServiceDownError as error:
                self._down.add(service.address)
                self.report.notice(listed([*tasks][done:]), f"{NOT_FETCHED}: {error}; the next build tries again")
                return
            except AbsentError as error:
                self._note_absence(name, str(error))
            except FetchError as error:
                self.report.notice(name, f"{NOT_FETCHED}: {error}; the next build tries again")

    def _note_absence(self, name: str, cause: str) -> None:
        self._downloads.note_absence(name, cause)
        self.report.notice(name, f"{NOT_FETCHED}: {cause}")


def offer_fetching(claims: list[Claim], report: Report) -> None:
    lacking = [claim for claim in claims if lacks_pdf(claim) and not (claim.record and claim.record.is_named)]
    if count := len(set(filter(None, map(arxiv_id_of, lacking)))):
        seconds = ARXIV_PAUSE * (count + count // BATCH + 1)
        time = counted(seconds, "second") if seconds < LONGEST_IN_SECONDS else counted(round(seconds / 60), "minute")
        gain = "with figures and formulas from arXiv's PDFs"
        report.notice(
            "the option `fetch` (--fetch)", f"would complete {counted(count, 'paper')} {gain}, in about {time}"
        )


def _is_described(claim: Claim) -> bool:
    """By the user's own bibliography, so fully that a service would add little."""
    record = claim.record.metadata if claim.record else None
    return bool(record and record.title and record.authors and record.year and record.venue)
