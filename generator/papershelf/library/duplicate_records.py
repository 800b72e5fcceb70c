"""Make one record of those that describe one work, as when it was saved twice, or once as a preprint."""

import re

from papershelf.library import fingerprints as prints
from papershelf.library.authors import first_surname
from papershelf.library.claims import overruled
from papershelf.library.holdings import MOST_YEARS_APART
from papershelf.model.identity import Fingerprint, Record
from papershelf.model.metadata import Genre, Metadata
from papershelf.text.keys import folded
from papershelf.text.likeness import DISTINCTIVE_TITLE

PREPRINT_SERVER = re.compile(r"(?i)rxiv|^corr$|ssrn|research square|preprint")
FIRST_NUMBER = re.compile(r"\d+")


def without_duplicates(records: list[Record]) -> list[Record]:
    """The fullest leads, and takes what it lacks from the others. The order is that of each work's first record."""
    groups: list[list[Record]] = []
    index: prints.FingerprintIndex[tuple[Fingerprint, list[Record]]] = prints.FingerprintIndex()
    for record in records:
        new = prints.fingerprint_of(record.metadata)
        group = next((group for old, group in index.near(new) if _belongs(record, new, old, group)), None)
        if group is None:
            groups.append(group := [])
        group.append(record)
        index.add(new, (new, group))
    return list(map(joined, groups))


def joined(records: list[Record]) -> Record:
    best, *others = sorted(records, key=fullness, reverse=True)
    metadata = best.metadata
    for other in others:
        tags = list(dict.fromkeys(metadata.tags + other.metadata.tags))
        metadata = overruled(other.metadata, metadata)
        metadata.tags = tags
    keys = list(dict.fromkeys(key for record in (best, *others) for key in record.keys))
    attachments = [path for record in records for path in record.attachments]
    withholding = {name: value for record in records for name, value in record.withholding.items()}
    return Record(keys, best.origin, metadata, attachments, any(record.is_named for record in records), withholding)


def fullness(record: Record) -> tuple[bool, bool, int]:
    metadata = record.metadata
    facts = (
        metadata.title,
        metadata.year,
        metadata.venue,
        metadata.volume,
        metadata.pages,
        metadata.doi,
        metadata.abstract,
    )
    return bool(metadata.authors), not _is_preprint(metadata), sum(map(bool, facts))


def _belongs(record: Record, new: Fingerprint, old: Fingerprint, group: list[Record]) -> bool:
    if prints.share_identifier(new, old):  # the chapters of a book may all carry its DOI
        return prints.share_title(new, old) or not (new.title and old.title) or _is_retitled(record, new, old, group)
    return prints.share_title(new, old) and all(_agree(record.metadata, other.metadata) for other in group)


def _is_retitled(record: Record, new: Fingerprint, old: Fingerprint, group: list[Record]) -> bool:
    one, other = record.metadata, group[0].metadata
    if new.arxiv_id and new.arxiv_id == old.arxiv_id:
        return True
    return not _differ(first_surname(one.authors), first_surname(other.authors)) and not _differ(
        _page(one), _page(other)
    )


def _agree(one: Metadata, other: Metadata) -> bool:
    """For records with the same title."""
    is_distinctive = len(folded(one.title)) >= DISTINCTIVE_TITLE
    if _differ(first_surname(one.authors), first_surname(other.authors)) or not (
        is_distinctive or (one.authors and other.authors)
    ):
        return False
    years_apart = abs(one.year - other.year) if one.year and other.year else 0
    if _is_preprint(one) != _is_preprint(other):
        return years_apart <= MOST_YEARS_APART
    have_own_ids = prints.identifiers_differ(prints.fingerprint_of(one), prints.fingerprint_of(other))
    return not (have_own_ids or years_apart or _differ(_page(one), _page(other)))


def _is_preprint(metadata: Metadata) -> bool:
    is_only_on_arxiv = bool(metadata.arxiv_id) and not metadata.venue
    return metadata.genre is Genre.PREPRINT or is_only_on_arxiv or bool(PREPRINT_SERVER.search(metadata.venue))


def _page(metadata: Metadata) -> str:
    return "".join(FIRST_NUMBER.findall(metadata.pages)[:1])


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other
