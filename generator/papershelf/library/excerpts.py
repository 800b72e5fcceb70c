"""Tell by their sentences that one paper is a part of another, whatever their titles."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from zlib import crc32

from papershelf.library.claims import Claim
from papershelf.text.keys import ASCII_NON_ALPHANUMERICS, packed

STOPS = ".?!。"  # also that of an abbreviation: both texts are cut there alike
NEITHER_LETTER_NOR_STOP = ASCII_NON_ALPHANUMERICS.replace(b".", b"")
SHORTEST_SENTENCE = 30  # letters; unrelated papers share shorter ones
FEWEST_SHARED = 3  # sentences; fewer may be a licence or a quotation
FEWEST_SHARED_BY_WHOLE = 10  # by a paper with an abstract of its own; fewer may be a template
SHARE_OF_EXCERPT = 0.5  # of its sentences; two conversions spell the rest differently
CHECKSUM = "I"


def sentence_checksums(paragraphs: Iterable[str]) -> bytes:
    text = ".".join(paragraphs)
    for stop in STOPS:
        text = text.replace(stop, ".")
    sentences = text.encode(errors="ignore").translate(None, NEITHER_LETTER_NOR_STOP).lower().split(b".")
    return array(CHECKSUM, sorted({crc32(each) for each in sentences if len(each) >= SHORTEST_SENTENCE})).tobytes()


def overlaps(withheld: list[Claim], claims: list[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Each withheld paper with each that is mostly taken from it, or that holds most of it."""
    holders = defaultdict(list)
    for original in withheld:
        for checksum in _sentences(original):
            holders[checksum].append(original)
    for claim in claims if holders else ():
        own = _sentences(claim)
        shared = Counter(original for checksum in own for original in holders.get(checksum, ()))
        for original, count in shared.items():
            shorter = min(len(own), len(_sentences(original)))
            has_own_abstract = _abstract(claim) not in _abstract(original) and bool(_abstract(original))
            fewest = FEWEST_SHARED_BY_WHOLE if has_own_abstract else min(FEWEST_SHARED, len(own))
            if count >= max(SHARE_OF_EXCERPT * shorter, fewest):
                yield original, claim


def _abstract(claim: Claim) -> bytes:
    return packed(claim.candidate.appearance.certain_abstract) if claim.candidate else b""


def _sentences(claim: Claim) -> "array[int]":
    return array(CHECKSUM, claim.candidate.appearance.sentences if claim.candidate else b"")
