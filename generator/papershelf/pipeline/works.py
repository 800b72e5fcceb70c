"""A work is a text with its PDF and its copies. Describe one for the identify step, and make one of several."""

from dataclasses import dataclass, field, replace

from papershelf.cache import FileDigests
from papershelf.library.claims import overruled
from papershelf.library.fingerprints import short_digest
from papershelf.model.identity import Appearance, Candidate
from papershelf.model.manuscript import Manuscript
from papershelf.model.metadata import Metadata
from papershelf.pipeline.records import Mismatch, Restored
from papershelf.pipeline.worker_process import Failure
from papershelf.problems import Report
from papershelf.readers import Entry
from papershelf.readers.assembly.duplicates import FULLER, name_copy


@dataclass(slots=True, eq=False)
class Work:
    text: Entry  # whose text is restored
    pdf: Entry | None = None  # that goes with it
    copies: list[Entry] = field(default_factory=list)
    is_pdf_certain: bool = False  # it is known by more than its name to be the same work
    result: Restored | Mismatch | Failure | None = None

    @property
    def entries(self) -> list[Entry]:
        return [*filter(None, (self.text, self.pdf)), *self.copies]

    @property
    def manuscript(self) -> Manuscript:
        return replace(self.text.manuscript, pdf=self.pdf.manuscript.pdf) if self.pdf else self.text.manuscript


def candidate_of(work: Work, digests: FileDigests) -> Candidate:
    entry, manuscript, result = work.text, work.manuscript, work.result
    given = manuscript.metadata
    candidate = Candidate(
        name=entry.name,
        proposed=manuscript.id,
        origin=manuscript.origin,
        appearance=result.appearance if isinstance(result, Restored) else Appearance(given, manuscript.kind),
        content=_content(entry, digests),
        id_is_given=entry.id_is_given,
        names=[name for entry in work.entries for name in (entry.name, *entry.names)],
        files=[str(path.absolute()) for entry in work.entries for path in entry.files],
        stated=overruled(Metadata(abstract=given.abstract, doi=given.doi, arxiv_id=given.arxiv_id), entry.stated),
        withholding=dict(entry.withholding),
        pdf=str(manuscript.pdf or ""),
    )
    if isinstance(result, Restored):
        candidate.key = result.key
    elif isinstance(result, Failure):
        candidate.failure = result.cause
    return candidate


def _content(entry: Entry, digests: FileDigests) -> str:
    manuscript = entry.manuscript
    file = manuscript.document or manuscript.pdf
    return short_digest(digests.of(file) if file else entry.text_key)


def merge_copies(works: list[Work], copies: list[Candidate], report: Report) -> Candidate:
    """The first keeps its name. A document's text beats chunks, and those a PDF's, unless it is an excerpt."""
    longest = max(copy.appearance.length for copy in copies)
    pairs = [pair for pair in zip(works, copies, strict=True) if FULLER * pair[1].appearance.length >= longest]
    best, chosen = min(pairs, key=lambda pair: _rank(pair[0].text.manuscript))
    first = copies[0]
    merged = replace(chosen, name=first.name, proposed=first.proposed, id_is_given=first.id_is_given)
    for copy in (copy for copy in copies if copy is not chosen):
        name_copy(copy.name, copy.origin, chosen.name, chosen.origin, report)
        merged.names, merged.files = merged.names + copy.names, merged.files + copy.files
        merged.stated = overruled(copy.stated, merged.stated)
        merged.withholding = merged.withholding | copy.withholding
        metadata = overruled(copy.appearance.metadata, merged.appearance.metadata)
        merged.appearance = replace(merged.appearance, metadata=metadata)
    pdfs = [entry for work in works for entry in (work.pdf, work.text) if entry and entry.manuscript.pdf]
    lacks_pdf = not best.manuscript.pdf and bool(pdfs)
    works[0].text, works[0].pdf, works[0].is_pdf_certain = best.text, pdfs[0] if lacks_pdf else None, True
    return merged


def _rank(manuscript: Manuscript) -> tuple[bool, bool]:
    return not manuscript.document, not manuscript.chunks
