"""Give each work its address: the one that it had, or else one that no other work has ever had.

2021/report.md is `report` and 2023/report.md is `report-2`. Add 2022/report.md, and it is `report-3`.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from papershelf.config import LOCK_FILE
from papershelf.library import fingerprints as prints
from papershelf.library.claims import Claim
from papershelf.library.earlier_pages import EarlierPage, addresses_by_pages
from papershelf.library.lock import Place, Places
from papershelf.problems import Report


def give_addresses(claims: list[Claim], places: Places, pages: Mapping[str, EarlierPage], report: Report) -> None:
    """`pages` are those of a site that was built without a lock file."""
    known = _recognised(claims, places)
    known |= addresses_by_pages([claim for claim in claims if claim not in known], pages, places)
    taken = {address.casefold() for address in (*places, *known.values())}
    for claim, address in known.items():
        if address in places and claim.place.name != places[address].name and claim.candidate:
            report.notice(claim.origin, f"keeps the address {address}; to change that, delete its line in {LOCK_FILE}")
        claim.place.id = address
    newcomers = [claim for claim in claims if claim not in known]
    displaced = []
    for claim in newcomers:
        if claim.id.casefold() in taken:
            displaced.append(claim)
        taken.add(claim.id.casefold())  # ids that differ only in case collide too, on Windows and macOS
    numbers: Counter[str] = Counter()
    for claim in displaced:
        name = claim.place.name
        while claim.id.casefold() in taken:
            numbers[name] += 1
            claim.place.id = f"{name}-{numbers[name] + 1}"
        taken.add(claim.id.casefold())
    _name_numbered(newcomers, claims, report)


def _recognised(claims: list[Claim], places: Places) -> dict[Claim, str]:
    """The address of each work that the lock file knows: first those that are unchanged, then the closest pairs."""
    unchanged = {(place.source, place.name, place.content, place.fingerprint.title): place for place in places.values()}
    known = {}
    for claim in claims:
        now = claim.place
        if place := unchanged.pop((now.source, now.name, now.content, now.fingerprint.title), None):
            known[claim] = place.id
    free = {address: places[address] for address in sorted(places.keys() - known.values())}
    index = prints.FingerprintIndex((place.fingerprint, place) for place in free.values())
    by_sign = defaultdict(list)
    for place in free.values():
        for sign in _signs(place):
            by_sign[sign].append(place)
    pairs = [
        (_closeness(claim.place, place), claim, place.id)
        for claim in claims
        if claim not in known
        for place in index.near(claim.place.fingerprint)
        + [old for sign in _signs(claim.place) for old in by_sign[sign]]
        if _is_same(claim, place)
    ]
    for _, claim, address in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if claim not in known and address in free:
            known[claim] = free.pop(address).id
    return known


def _signs(place: Place) -> list[str]:
    """What may outlast a change that leaves the fingerprint unlike: the file's name, its content, its record."""
    return [sign for sign in (f"{place.source} {place.name}", place.content, place.record) if sign]


def _is_same(claim: Claim, was: Place) -> bool:
    now = claim.place
    new, old = now.fingerprint, was.fingerprint
    if claim.candidate and claim.candidate.id_is_given and now.name != was.name and was.content:
        return False  # the data says that it is another
    if now.content and now.content == was.content:
        return True
    if (now.source, now.name) == (was.source, was.name):
        return claim.has_failed or _is_revision(now, was)
    if prints.share_identifier(new, old) and (now.name == was.name or prints.titles_are_alike(new, old)):
        return True
    has_same_record = bool(now.record) and now.record == was.record and prints.titles_are_alike(new, old)
    is_bare = not (now.content or was.content)  # a record, whose key its program may have changed
    is_rekeyed = is_bare and prints.share_title(new, old) and prints.has_telling_title(new)
    return has_same_record or (is_rekeyed and not prints.identifiers_differ(new, old)) or prints.is_same_work(new, old)


def _is_revision(now: Place, was: Place) -> bool:
    """A file may be edited, but it may also be overwritten with another paper."""
    new, old = now.fingerprint, was.fingerprint
    likeness = prints.text_likeness(new, old)
    if likeness >= prints.ALIKE or prints.share_identifier(new, old):
        return True
    if prints.identifiers_differ(new, old):
        return False
    if new.is_long and old.is_long and likeness <= prints.UNRELATED:
        return prints.share_title(new, old)
    return prints.titles_are_alike(new, old) or not (new.title and old.title)


def _closeness(now: Place, was: Place) -> tuple[object, ...]:
    new, old = now.fingerprint, was.fingerprint
    has_same_content = bool(now.content) and now.content == was.content
    same_work = prints.share_identifier(new, old), prints.share_title(new, old), prints.text_likeness(new, old)
    return has_same_content, bool(now.content), *same_work, now.source == was.source, now.name == was.name


def _name_numbered(newcomers: list[Claim], claims: list[Claim], report: Report) -> None:
    holders = {claim.id.casefold(): claim for claim in claims}
    for claim in newcomers:
        name = claim.place.name
        if claim.id != name:
            holder = holders.get(name.casefold())
            other = f"another paper, in {holder.origin}, has" if holder else f"in {LOCK_FILE}, an earlier paper has"
            report.notice(claim.origin, f"{other} the id {holder.id if holder else name}; this one is {claim.id}")
