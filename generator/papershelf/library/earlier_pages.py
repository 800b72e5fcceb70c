"""Recognise the papers of a site that was built without a lock file, where namesakes were numbered in reading order."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from papershelf.library import fingerprints as prints
from papershelf.library.claims import Claim
from papershelf.library.lock import Place, Places
from papershelf.model.identity import Fingerprint
from papershelf.readers.ids import unnumbered
from papershelf.text.keys import folded

ABSTRACT_START = 100  # letters; a page's description is cut short


@dataclass(frozen=True, slots=True)
class EarlierPage:
    fingerprint: Fingerprint  # its title may be a corrected one, and its text withheld
    description: str


def addresses_by_pages(claims: list[Claim], pages: Mapping[str, EarlierPage], places: Places) -> dict[Claim, str]:
    """A page that is not recognised goes by the order of the namesakes, if it shows too little to contradict that.

    Otherwise, or where namesakes have come or gone, its address goes into `places`, for nobody.
    """
    namesakes, addresses = defaultdict(list), defaultdict(list)
    for claim in claims if pages else ():
        namesakes[claim.place.name.casefold()].append(claim)
    for address in sorted(pages.keys() - places.keys()):
        name = address.casefold()
        addresses[name if name in namesakes else unnumbered(name)].append(address)
    index = prints.FingerprintIndex(
        (pages[address].fingerprint, address) for own in addresses.values() for address in own
    )
    pairs = [
        (closeness, claim, address)
        for name, family in namesakes.items()
        for claim in family
        for address in (*addresses[name], *index.near(claim.place.fingerprint))
        if (closeness := _closeness(claim, address, pages[address], address in addresses[name]))[0] > 0
    ]
    known: dict[Claim, str] = {}
    taken: set[str] = set()
    for _, claim, address in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if claim not in known and address not in taken:
            known[claim] = address
            taken.add(address)
    for name, family in namesakes.items():
        free = [address for address in addresses[name] if address not in taken]
        rest = [claim for claim in family if claim not in known]
        has_other_text = any(pages[address].fingerprint.is_long for address in free)
        if len(rest) == len(free) and not has_other_text:
            known |= dict(zip(rest, sorted(free, key=lambda address: (len(address), address)), strict=True))
        elif rest:
            places |= {address: Place(address, name, fingerprint=pages[address].fingerprint) for address in free}
    return known


def _closeness(claim: Claim, address: str, page: EarlierPage, has_its_name: bool) -> tuple[int, bool, float, bool]:
    """The first number counts the signs that it is the same paper. A renamed file needs its title and another."""
    own, abstract = claim.place.fingerprint, folded(page.description)[:ABSTRACT_START]
    likeness = prints.text_likeness(own, page.fingerprint)
    has_its_abstract = bool(abstract) and folded(claim.metadata.abstract).startswith(abstract)
    signs = prints.share_title(own, page.fingerprint), has_its_abstract, likeness >= prints.ALIKE
    count = sum(signs) if has_its_name or (signs[0] and any(signs[1:])) else 0
    return count, has_its_name, likeness, claim.id == address
