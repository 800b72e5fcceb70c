"""The one step that decides who each paper is: its record, its address, its corrections, and what is withheld."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from papershelf.library.addresses import give_addresses
from papershelf.library.authors import is_among
from papershelf.library.cited_facts import complete_from_references
from papershelf.library.claims import Claim, claim_of_paper, claim_of_record, record_digest
from papershelf.library.corrections import Blind, apply_corrections
from papershelf.library.duplicate_records import without_duplicates
from papershelf.library.earlier_pages import EarlierPage
from papershelf.library.fetched_facts import complete_from_services
from papershelf.library.lock import Places
from papershelf.library.matching import match_records
from papershelf.library.names import Names
from papershelf.library.shifted import ambiguous_permissions
from papershelf.library.withholding import settle_default
from papershelf.model.identity import Candidate, Identity, Record
from papershelf.model.metadata import Metadata
from papershelf.model.references import Reference
from papershelf.problems import PapershelfError, Report
from papershelf.readers.metadata.corrections import Corrections
from papershelf.readers.options import Selection
from papershelf.terminal import listed

MOST_WORDS_IN_KEYWORD = 6  # a longer one has run on into the text


@dataclass(slots=True)
class Dossier:
    """All that the step decides from."""

    candidates: list[Candidate]
    records: list[Record] = field(default_factory=list)
    unread_records: int = 0  # that were passed over, since they describe no paper
    lists_records: bool = False  # a record that describes no paper gets a page
    corrections: Corrections = field(default_factory=Corrections)
    full_text: bool = True  # the option
    selection: Selection = field(default_factory=Selection)
    blind: Blind = field(default_factory=Blind)
    places: Places = field(default_factory=dict)
    uncommitted: Collection[str] = ()  # the addresses of withheld papers whose files this clone lacks
    earlier_pages: Mapping[str, EarlierPage] = field(default_factory=dict)  # by address, where there is no lock file
    references_of: Callable[[Candidate], list[Reference]] = lambda _: []
    fetched: Callable[[str], Metadata | None] = lambda _: None  # by arXiv id or DOI


@dataclass(slots=True)
class Verdict:
    claims: list[Claim]  # every work, also those that are excluded or not selected
    selected: list[Claim]
    unlisted_records: int
    doubts: list[str]  # about what papers.yml withholds

    def published(self, report: Report) -> list[Claim]:
        """Raises `PapershelfError` rather than let out what papers.yml may have meant to withhold."""
        if self.doubts:
            raise PapershelfError(*self.doubts, *report.refusals)
        untitled = [claim for claim in self.selected if claim.record and not (claim.candidate or claim.metadata.title)]
        named = [claim for claim in untitled if claim.record and claim.record.is_named]
        for claim in named:
            report.refuse(claim.origin, "nothing could be fetched for it; check the identifier and the connection")
        left_out = set(untitled)
        if stubs := sorted(claim.id for claim in left_out.difference(named)):
            report.notice(listed(stubs), "a record needs a title to get a page")
        return [claim for claim in self.selected if claim not in left_out]


def identify(dossier: Dossier, report: Report) -> Verdict:
    places = dossier.places
    remembered = {place.content: place.record for place in places.values() if place.content and place.record}
    records, spare = match_records(dossier.candidates, without_duplicates(dossier.records), remembered, report)
    claims = list(map(claim_of_paper, dossier.candidates, records))
    claims += [claim_of_record(record) for record in spare if dossier.lists_records or record.is_named]
    give_addresses(claims, places, dossier.earlier_pages, report)
    claims = _with_uncommitted(claims, dossier)
    for claim in claims:
        complete_from_services(claim, dossier.fetched)
    complete_from_references(claims, dossier.references_of)
    doubts = apply_corrections(claims, dossier.corrections, places, dossier.earlier_pages, dossier.blind, report)
    doubts += settle_default(claims, dossier.corrections, dossier.full_text, places)
    if not (dossier.full_text and dossier.corrections.full_text):
        recorded = {*places, *dossier.earlier_pages}
        doubts += ambiguous_permissions(claims, dossier.corrections, recorded, dossier.blind.unselected)
    for claim in (claim for claim in claims if {"doi", "arxiv_id"} & claim.settings.keys()):
        complete_from_services(claim, dossier.fetched)
    shown = [
        claim for claim in claims if not claim.is_excluded and (claim.candidate or claim.record or claim.place.listing)
    ]
    with_pages = {claim.place.record for claim in claims} - {""}
    unlisted = 0 if dossier.lists_records else sum(record_digest(record) not in with_pages for record in spare)
    return Verdict(claims, _selected(shown, dossier.selection, report), dossier.unread_records + unlisted, doubts)


def identity_of(claim: Claim) -> Identity:
    metadata, paper = claim.metadata.copy(), claim.candidate
    full_text = paper is not None and not claim.is_withheld
    if paper and metadata.title in ("", paper.proposed):
        metadata.title = claim.id
    if paper and not full_text:
        is_given = (
            "abstract" in claim.settings or paper.stated.abstract or (claim.record and claim.record.metadata.abstract)
        )
        metadata.abstract = metadata.abstract if is_given else paper.appearance.certain_abstract
        metadata.keywords = [
            *takewhile(lambda keyword: len(keyword.split()) <= MOST_WORDS_IN_KEYWORD, metadata.keywords)
        ]
    return Identity(claim.id, metadata, claim.place.kind, full_text, claim.settings.get("replace", ()))


def _with_uncommitted(claims: list[Claim], dossier: Dossier) -> list[Claim]:
    """What the lock file remembers of a withheld paper says more than its bare record would."""
    absent = set(dossier.uncommitted) - {claim.id for claim in claims if claim.candidate}
    places = [replace(dossier.places[address], entries=[]) for address in sorted(absent)]
    remembered = [Claim(place, place.listing.copy() if place.listing else Metadata()) for place in places]
    return [claim for claim in claims if claim.id not in absent] + remembered


def _selected(claims: list[Claim], selection: Selection, report: Report) -> list[Claim]:
    if selection.ids:
        names = Names(claims)
        found = {name: names.namesakes(name) or names.find(name) for name in selection.ids}
        for name in (name for name, papers in found.items() if not papers):
            report.notice(name, "is selected, but matches no paper")
        wanted = {claim for papers in found.values() for claim in papers}
        claims = [claim for claim in claims if claim in wanted]
    if selection.authors:
        works = {
            name: {claim for claim in claims if is_among(name, claim.metadata.creators)} for name in selection.authors
        }
        for name in (name for name, papers in works.items() if not papers):
            report.notice(name, "is selected, but is an author of no paper")
        claims = [claim for claim in claims if any(claim in papers for papers in works.values())]
    return [claim for claim in claims if selection.takes_categories(claim.metadata.categories)][: selection.limit]
