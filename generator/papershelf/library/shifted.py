"""Keep an entry from moving to a namesake, where nothing records which of them had which address.

`report-2: {full_text: false}` was written for 2023/report.md; since 2022/report.md came, that file is `report-3`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from papershelf.config import LOCK_FILE
from papershelf.library.claims import Claim
from papershelf.library.lock import Place
from papershelf.library.names import address_in
from papershelf.problems import Report
from papershelf.readers.ids import spellings, unnumbered
from papershelf.readers.metadata.corrections import Corrections
from papershelf.readers.metadata.settings import withholding_in
from papershelf.terminal import listed


def withhold_shifted(
    claims: list[Claim],
    corrections: Corrections,
    found: Mapping[str, list[Claim]],
    recorded: Collection[str],
    bound: Mapping[str, list[Place]],
    report: Report,
) -> None:
    """`recorded` are the addresses of earlier builds. The lock file keeps the doubt, since a second build ends none."""
    families, settled = _by_name(claims), defaultdict(list)
    for name, papers in found.items():
        for claim in (claim for claim in papers if address_in(name) != claim.id):
            settled[claim].append(corrections.papers[name])
    for name in corrections.withheld:
        address, withholding = address_in(name), withholding_in(corrections.papers[name])
        family = _namesakes_at(address, families)
        earlier = {place.id for place in bound.get(name, ())}
        is_unrecorded = len(family) > 1 and address not in recorded
        if [claim.id for claim in found[name]] != [address]:
            continue
        for claim in family:
            is_in_doubt = claim.id in earlier or (is_unrecorded and claim.id not in recorded)
            is_settled = any(withholding.keys() <= settings.keys() for settings in settled[claim])
            if is_in_doubt and claim.id != address and not is_settled:
                claim.settings |= withholding
                claim.place.entries.append(name)
                cause = f"{claim.id} is withheld too, since it may have been {address} when that entry was written"
                report.notice(claim.origin, f"{cause}; in {corrections.name}, name the paper by its file's path")


def ambiguous_permissions(
    claims: list[Claim], corrections: Corrections, recorded: Collection[str], unselected: frozenset[str]
) -> list[str]:
    """A message for each `full_text: true` that names its paper only by an address that a namesake may have had."""
    families, by_address = _by_name(claims), {claim.id: claim for claim in claims}
    faults = []
    for name in (name for name, settings in corrections.papers.items() if settings.get("full_text")):
        claim = by_address.get(address_in(name))
        if claim is None or claim.is_withheld or claim.id in recorded:
            continue
        family = _namesakes_at(claim.id, families)
        if len(family) > 1 or not unselected.isdisjoint(spellings(claim.place.name)):
            origins = listed([*dict.fromkeys(each.origin for each in family)])
            faults.append(
                f"{corrections.name}: {name} has `full_text: true`, but several papers have that name ({origins}), "
                f"and {LOCK_FILE} does not say which it means; name the paper by its file's path or its title"
            )
    return faults


def _by_name(claims: list[Claim]) -> dict[str, list[Claim]]:
    families = defaultdict(list)
    for claim in (claim for claim in claims if claim.candidate):
        families[claim.place.name.casefold()].append(claim)
    return families


def _namesakes_at(address: str, families: Mapping[str, list[Claim]]) -> list[Claim]:
    """`report-2` may be a file's own name, or the second `report`."""
    return max((families.get(name.casefold(), []) for name in (address, unnumbered(address))), key=len)
