"""Decide how far withholding reaches: to a paper's namesakes and copies, and past the loss of papers.yml."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from papershelf.library import fingerprints as prints
from papershelf.library.claims import Claim
from papershelf.library.excerpts import overlaps
from papershelf.library.lock import Place, Places
from papershelf.library.names import Names, address_in
from papershelf.problems import Report
from papershelf.readers.metadata.corrections import Corrections
from papershelf.readers.metadata.settings import WITHHOLDING, withholding_in
from papershelf.terminal import listed

Reach = tuple[Place, dict[str, bool]]  # a work, and the settings that withhold it


def spread_withholding(
    claims: list[Claim],
    corrections: Corrections,
    found: Mapping[str, list[Claim]],
    places: Places,
    bound: Mapping[str, list[Place]],
    report: Report,
) -> None:
    """To namesakes and copies, unless their own entries say otherwise.

    By the name of each entry, `found` has the papers that it means now, and `bound` those that it meant before.
    """
    names = Names(claims)
    reached: list[Reach] = []
    for name in corrections.withheld:
        earlier = [*bound.get(name, ()), *filter(None, [places.get(address_in(name))])]
        now = [claim.place for claim in (*found[name], *names.namesakes(name), *names.showing(name))]
        reached += [(place, withholding_in(corrections.papers[name])) for place in (*earlier, *now)]
    for claim in claims:
        if claim.own_withholding:
            claim.settings |= claim.own_withholding
            claim.place.front_matter = sorted(claim.own_withholding)
            claim.place.files = _source_digests(claim, with_record=bool(claim.record and claim.record.withholding))
            reached.append((claim.place, claim.own_withholding))
    by_address = {claim.id: claim for claim in claims}
    reached += _lost_front_matter(by_address, places, report)
    for place, withholding in reached:
        if place.id in by_address:
            by_address[place.id].settings = withholding | by_address[place.id].settings
    index = prints.FingerprintIndex((claim.place.fingerprint, claim) for claim in claims if reached)
    for place, withholding in reached:
        for claim in index.near(place.fingerprint):
            is_undecided = withholding.keys() - claim.settings.keys()
            if is_undecided and prints.may_be_same_work(place.fingerprint, claim.place.fingerprint):
                claim.settings = withholding | claim.settings
                remark = f"{claim.id} seems to be a copy of {place.id}, and is withheld with it"
                report.notice(claim.origin or corrections.name, remark)
    _withhold_excerpts(claims, report)


def _withhold_excerpts(claims: list[Claim], report: Report) -> None:
    withheld = [claim for claim in claims if withholding_in(claim.settings)]
    for original, claim in overlaps(withheld, [claim for claim in claims if not withholding_in(claim.settings)]):
        withholding = withholding_in(original.settings)
        if withholding.keys() - claim.settings.keys():
            claim.settings = withholding | claim.settings
            report.notice(claim.origin, f"{claim.id} has much of the text of {original.id}, and is withheld with it")


def _lost_front_matter(claims: Mapping[str, Claim], places: Places, report: Report) -> Iterator[Reach]:
    """What a file's front matter or a record withheld stays so when that goes, and the text or a copy is left."""
    for place in (place for place in places.values() if place.front_matter):
        claim = claims.get(place.id)
        if claim and (claim.place.front_matter or {*place.files} <= {*_source_digests(claim, with_record=True)}):
            continue
        withholding = {name: value for name, value in WITHHOLDING.items() if name in place.front_matter}
        if claim:
            claim.place.front_matter, claim.place.files = place.front_matter, place.files
        if claim and claim.candidate and withholding.keys() - claim.settings.keys():
            cause = f"{claim.id} stays withheld by a record, or the front matter of a file, that has gone"
            report.notice(claim.origin, f"{cause}; its entry in papers.yml can allow it")
        yield place, withholding


def _source_digests(claim: Claim, with_record: bool) -> list[str]:
    files = claim.candidate.files if claim.candidate else ()
    digests = {prints.short_digest(Path(file).name) for file in files}
    return sorted(digests | {claim.place.record} if with_record and claim.record else digests)


def settle_default(claims: list[Claim], corrections: Corrections, full_text: bool, places: Places) -> list[str]:
    """`full_text` is the option. Returns a message if text would come out only because the corrections are gone."""
    freed: dict[str, list[str]] = {}
    for claim in claims:
        is_permitted = claim.settings.get("full_text", corrections.full_text) and not claim.is_excluded
        claim.settings.setdefault("full_text", corrections.full_text and full_text)
        if not corrections.is_blank:
            claim.place.withheld_by = "" if is_permitted or claim.own_withholding else corrections.name
        elif claim.id in places and (lost := places[claim.id].withheld_by):
            claim.place.withheld_by = lost
            if claim.candidate and not claim.is_withheld:
                freed.setdefault(lost, []).append(claim.id)
    return [
        f"{lost}: withheld {listed(ids)}, and is now missing or empty; bring it back, "
        f"or write `full_text: true` in {corrections.name} to publish every paper in full"
        for lost, ids in freed.items()
    ]
