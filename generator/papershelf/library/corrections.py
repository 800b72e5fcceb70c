"""Apply papers.yml. What withholds a paper reaches far and fails closed; all else reaches one paper or none."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from papershelf.library.claims import Claim
from papershelf.library.lock import Place, Places
from papershelf.library.names import Names, address_in, is_only_an_id
from papershelf.library.shifted import withhold_shifted
from papershelf.library.withholding import spread_withholding
from papershelf.problems import Report
from papershelf.readers.ids import spellings
from papershelf.readers.metadata.corrections import Corrections
from papershelf.readers.metadata.settings import WITHHOLDING, withholding_in

TURNS = 2  # one entry may give the title or DOI by which another names the paper
MISSPELT = 60  # per cent; how like an id a name must be for that to be suggested
NOT_METADATA = {"replace", *WITHHOLDING}
UNMATCHED = "it matches no paper; correct its name, or remove it if the paper is gone"


@dataclass(frozen=True, slots=True)
class Blind:
    """What this build has not seen of its sources."""

    unreadable: tuple[str, ...] = ()  # files
    unselected: frozenset[str] = frozenset()  # the names of papers that the selection left unrestored
    has_unselected_rows: bool = False  # whose ids were seen, but not what they print
    has_unseen_names: bool = False  # in records that were passed over, or files that were not downloaded
    sought: frozenset[str] = frozenset()  # withheld names that a dataset, too large to read whole, may print

    @property
    def is_partial(self) -> bool:
        return bool(self.unselected) or self.has_unselected_rows or self.has_unseen_names

    def explains(self, name: str) -> bool:
        may_be_printed = self.has_unselected_rows and not is_only_an_id(name)
        return may_be_printed or self.has_unseen_names or not self.unselected.isdisjoint(spellings(name))


def apply_corrections(
    claims: list[Claim], corrections: Corrections, places: Places, pages: Collection[str], blind: Blind, report: Report
) -> list[str]:
    """Fill in each claim's settings. Returns a message for each entry of which it is not certain what it withholds."""
    bound = defaultdict(list)
    for place in places.values():
        for name in place.entries:
            bound[name].append(place)
    found = _find_and_correct(claims, corrections, places, bound, blind)
    faults = []
    for name, settings in corrections.papers.items():
        if withholding_in(settings) and (doubt := _doubt(name, settings, found[name], places, blind)):
            hint = "" if found[name] else _hint(name, claims, places)
            faults.append(f"{corrections.name}: {name} is withheld, but {doubt}{hint}")
        elif not found[name] and not blind.is_partial:
            report.notice(corrections.name, f"{name} matches no paper{_hint(name, claims, places)}")
        elif len(found[name]) > 1 and settings != withholding_in(settings):
            ids = ", ".join(claim.id for claim in found[name])
            report.refuse(corrections.name, f"{name} stands for several papers ({ids}); name one of them by its id")
    withhold_shifted(claims, corrections, found, {*places, *pages}, bound, report)
    spread_withholding(claims, corrections, found, places, bound, report)
    return faults


def _find_and_correct(
    claims: list[Claim], corrections: Corrections, places: Places, bound: dict[str, list[Place]], blind: Blind
) -> dict[str, list[Claim]]:
    """The papers of each entry. One that the lock file has bound to a paper can mean no other."""
    found: dict[str, list[Claim]] = {name: [] for name in corrections.papers}
    remembered = {claim.id: claim for claim in claims if not blind.unreadable}
    for _ in range(TURNS):
        names = Names(claims)
        turn = {name: names.find(name) for name, papers in found.items() if not papers}
        for name, papers in turn.items():
            own = [address_in(name)] if address_in(name) in places else [place.id for place in bound[name]]
            papers = [claim for claim in papers if not own or claim.id in own]
            found[name] = papers = papers or [remembered[address] for address in own if address in remembered]
            for claim in papers:
                claim.place.entries += [name] if name != claim.id else []
            if len(papers) == 1:
                _correct(papers[0], corrections.papers[name])
    return found


def _correct(claim: Claim, settings: dict[str, Any]) -> None:
    claim.settings |= settings | withholding_in(claim.settings)
    for name, value in settings.items():
        if name == "year":
            claim.metadata.date, claim.metadata.year = value, int(value[:4])
        elif name not in NOT_METADATA:
            setattr(claim.metadata, name, value)


def _doubt(name: str, settings: dict[str, Any], papers: list[Claim], places: Places, blind: Blind) -> str:
    """Why it is not certain what this entry withholds, and how to mend that. Empty if it is certain."""
    unreadable = ", ".join(blind.unreadable)
    mend = f"it is not certain which paper that is while {unreadable} cannot be read; mend or remove that file"
    if not papers:
        if unreadable:
            return mend
        if (place := places.get(address_in(name))) and not place.source:
            return "it is not certain which of its namesakes had that address; name it by the path of its file"
        if name in blind.sought and not is_only_an_id(name):
            return "the selection leaves it unread, so its copies cannot be known; name it by its id in the dataset"
        return "" if blind.explains(name) else UNMATCHED
    for claim in papers:
        paper = claim.candidate
        if claim.has_failed and paper and not settings.get("exclude"):
            return f"its copies cannot be known while {paper.origin} cannot be read; mend that file, or use `exclude`"
        is_own_name = (
            paper is not None and claim.id == paper.name and not spellings(name).isdisjoint(spellings(claim.id))
        )
        is_sure = paper is not None and not paper.is_stale and (is_own_name or claim.id in places)
        if unreadable and not is_sure:
            return mend
    return ""


def _hint(name: str, claims: list[Claim], places: Places) -> str:
    if address_in(name) in places:
        successors = (claim.id for claim in claims if claim.place.name == address_in(name) and claim.id not in places)
        return "".join(f"; {other} has its name, but another title and text" for other in successors)
    from rapidfuzz import fuzz, process

    near = process.extractOne(name, [claim.id for claim in claims], scorer=fuzz.ratio, score_cutoff=MISSPELT)
    return f"; did you mean {near[0]}?" if near else ""
