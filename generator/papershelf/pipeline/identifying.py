"""Gather what the identify step needs, and run it: once, or again when downloads have added to the sources."""

import re
from copy import deepcopy
from dataclasses import replace

from papershelf.library.corrections import Blind
from papershelf.library.identify import Dossier, Verdict, identify
from papershelf.library.matching import paper_signs
from papershelf.library.names import may_be_row_id
from papershelf.model.identity import Candidate
from papershelf.model.paper import Paper
from papershelf.model.references import Reference
from papershelf.pipeline.bibliographies import Need, read_bibliography
from papershelf.pipeline.exposure import refuse_stray_corrections
from papershelf.pipeline.fetching import Fetcher
from papershelf.pipeline.inputs import reading_options
from papershelf.pipeline.memory import Memory
from papershelf.pipeline.restoring import Restoration
from papershelf.pipeline.run import Run
from papershelf.pipeline.selecting import rows_to_read, unplaced, worth_restoring
from papershelf.pipeline.supplements import Supplements
from papershelf.problems import Report
from papershelf.readers import Entry, Selection
from papershelf.readers.fetching.downloads import Downloads
from papershelf.readers.metadata.bibliography import record_signs
from papershelf.readers.metadata.corrections import read_corrections
from papershelf.readers.sources.hub import is_remote
from papershelf.workspace import Workspace

PLACE_WITHIN_FILE = re.compile(r", (?:row|line) \d.*|: .*")


class Identification:
    """Making one reads the sources."""

    def __init__(self, run: Run, memory: Memory, keeps_lost_papers: bool) -> None:
        run.progress("Reading the sources", 0, 0)
        self._run, self._memory, self._keeps_lost_papers = run, memory, keeps_lost_papers
        self._options = options = reading_options(run.project)
        self.corrections = corrections = read_corrections(options, run.report)
        self._selection = options.selection
        self._downloads = Downloads(Workspace(run.project.root).downloads)
        self._withheld_by_records: list[str] = []
        self._read()
        is_withheld_by_default = not (corrections.full_text and run.project.options.full_text)
        refuse_stray_corrections(self.sources, options, replace(corrections, full_text=not is_withheld_by_default))
        self.restoration = Restoration(run, expects_changes=self._has_records or is_withheld_by_default)
        self.keys: set[str] = set()  # of the bibliographies in the cache

    @property
    def _has_records(self) -> bool:
        return bool(self.sources.bibliographies) or self._run.project.options.fetch or self._downloads.folder.exists()

    def _read(self) -> None:
        """The selected papers, and the withheld ones, of which those may be copies."""
        corrections, places, described = self.corrections, self._memory.places, self._withheld_by_records
        rows = rows_to_read(self._selection, corrections, places)
        self._gather(rows)
        sought = unplaced(self.sources.entries, corrections, places) if self.sources.partly_read else []
        if self.sources.partly_read and (sought or described):
            if not any(map(is_remote, self._run.project.sources)):  # a row that was passed over may print the name
                self._gather(Selection())
                sought = []
            elif described or (self.sources.stopped_early and any(map(may_be_row_id, sought))):
                self._gather(replace(rows, besides=(*rows.besides, *described), reads_every_file=True))
                sought = unplaced(self.sources.entries, corrections, places)
        sources, selection = self.sources, Selection() if described else self._selection
        self._entries = worth_restoring(sources.entries, selection, corrections, places, self._has_records)
        taken = set(map(id, self._entries))
        unselected = frozenset(name for entry in sources.entries if id(entry) not in taken for name in entry.known_as())
        unreadable = _files_named_in(self._reading)
        self._blind = Blind(unreadable, unselected, bool(sources.partly_read), sources.stopped_early, frozenset(sought))

    def _gather(self, rows: Selection) -> None:
        self._reading = Report()
        self.sources = self._run.gather(
            self._run.project.sources, replace(self._options, selection=rows), self._reading
        )

    def settle(self) -> tuple[Dossier, Verdict]:
        run = self._run
        before, fetcher, supplements = run.report, Fetcher(run, self._downloads), Supplements(self._downloads)
        while True:
            run.report = deepcopy(before)  # only the last round's remarks hold
            run.report.add(self._reading)
            was_aware = bool(self._withheld_by_records)
            dossier = self._dossier(supplements.added_to(self._entries))
            if self._withheld_by_records and not was_aware and self._blind.is_partial:
                self._read()
                continue
            verdict = identify(dossier, run.report)
            has_fetched = fetcher.fetch(verdict.selected)
            if not (supplements.learn(verdict.selected) or has_fetched):
                run.report.add(fetcher.report)
                return dossier, verdict

    def _dossier(self, entries: list[Entry]) -> Dossier:
        memory, candidates = self._memory, self.restoration.candidates(entries, self._memory.has_page)
        if self._keeps_lost_papers:
            candidates = memory.with_lost_papers(candidates, entries, self._blind.unreadable, self.restoration)
        dossier = Dossier(
            candidates,
            records=deepcopy(self.sources.named),
            corrections=self.corrections,
            full_text=self._run.project.options.full_text,
            selection=self._selection,
            blind=self._blind,
            places=memory.places,
            uncommitted=memory.uncommitted({entry.manuscript.origin for entry in self.sources.entries}),
            earlier_pages=memory.earlier_pages,
            references_of=self._references_of,
        )
        if self._downloads.folder.exists():
            dossier.fetched = self._downloads.metadata
        if self.sources.bibliographies:
            self._add_records(dossier)
        return dossier

    def _references_of(self, paper: Candidate) -> list[Reference]:
        return self._run.cache.need(self.restoration.restored[paper.key].paper_key, Paper).references

    def _add_records(self, dossier: Dossier) -> None:
        sources, blind, asked = self.sources, dossier.blind, self._run.project.options.records
        has_others = sources.entries or sources.named or sources.partly_read or dossier.uncommitted
        dossier.lists_records = not (has_others or blind.unreadable) if asked is None else asked
        signs = {sign for paper in dossier.candidates for sign in paper_signs(paper)}
        signs |= {sign for record in sources.named for sign in record_signs(record)}
        signs |= {place.record for place in dossier.places.values() if place.content and place.record}
        need = Need(frozenset(signs), dossier.selection if dossier.lists_records else None)
        for file in sources.bibliographies:
            key, bibliography = read_bibliography(self._run, file, need)
            self.keys.add(key)
            dossier.records += bibliography.records
            self._withheld_by_records += bibliography.withheld
            dossier.unread_records += bibliography.passed_over
            dossier.blind = blind = replace(
                blind,
                unreadable=(*blind.unreadable, *_files_named_in(bibliography.report)),
                has_unseen_names=blind.has_unseen_names or bibliography.has_unselected,
            )


def _files_named_in(report: Report) -> tuple[str, ...]:
    return tuple(dict.fromkeys(PLACE_WITHIN_FILE.sub("", place) for place in report.refused_places))
