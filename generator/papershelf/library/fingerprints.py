"""Tell whether two papers are one work, from digests that give nothing of either away."""

import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from heapq import nsmallest
from typing import Generic, TypeVar
from zlib import crc32

from papershelf.model.identity import Fingerprint
from papershelf.model.metadata import Metadata
from papershelf.text.keys import folded, split_at_ascii_signs, unaccented

# A character beyond ASCII is a sign, a word by itself in a script without spaces, or the start of a word.
BEYOND_ASCII = re.compile(r"[^\x00-\x7f](?:(?<=[^\W\x00-\u2e7f])|(?<=\w)[^\W_]*)?")
SAMPLED_LENGTH = 12_000  # characters: about three pages
PHRASE_WORDS = 4
SAMPLE_SIZE = 24  # phrases
TAG_DIGITS = 4
DIGEST_DIGITS = 10
LONG_TEXT = 500  # different phrases; less may be all template or boilerplate
ALIKE = 0.4  # the share of phrases that two conversions or revisions of one paper keep
NEARLY_ALL = 0.8
UNRELATED = 0.1
TELLING_TITLE = 5  # different words; a shorter one, such as "Annual Report", is given to many works
ARXIV_DOI = "10.48550/"  # arXiv's own DOIs name the preprint, and say nothing against a journal's
MOST_COMPARED = 50  # works under one sign; a title or phrase that more of them share tells nothing

Item = TypeVar("Item")


def short_digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:DIGEST_DIGITS] if text else ""


def fingerprint_of(metadata: Metadata, prose: str = "") -> Fingerprint:
    words = _words(prose[:SAMPLED_LENGTH])
    runs = zip(*(words[start:] for start in range(PHRASE_WORDS)), strict=False)
    phrases = _checksums(map(b" ".join, runs)) or _checksums(words)
    doi = metadata.doi.lower()
    return Fingerprint(
        title=short_digest(folded(metadata.title)),
        title_words=_sample(_checksums(_words(metadata.title))),
        text=_sample(phrases),
        exact_text=short_digest(b" ".join(words).decode()) if len(phrases) >= SAMPLE_SIZE else "",
        is_long=len(phrases) >= LONG_TEXT,
        doi="" if doi.startswith(ARXIV_DOI) else short_digest(doi),
        arxiv_id=short_digest(metadata.arxiv_id.lower()),
    )


def share_identifier(one: Fingerprint, other: Fingerprint) -> bool:
    return bool(one.doi and one.doi == other.doi) or bool(one.arxiv_id and one.arxiv_id == other.arxiv_id)


def identifiers_differ(one: Fingerprint, other: Fingerprint) -> bool:
    have_same_kind = (one.doi and other.doi) or (one.arxiv_id and other.arxiv_id)
    return bool(have_same_kind) and not share_identifier(one, other)


def share_title(one: Fingerprint, other: Fingerprint) -> bool:
    return bool(one.title) and one.title == other.title


def has_telling_title(fingerprint: Fingerprint) -> bool:
    return len(_tags(fingerprint.title_words)) >= TELLING_TITLE


def titles_are_alike(one: Fingerprint, other: Fingerprint) -> bool:
    """One has most of the words of the other, as after a correction or with a subtitle."""
    first, second = _tags(one.title_words), _tags(other.title_words)
    return share_title(one, other) or 2 * len(first & second) > min(len(first), len(second))


def text_likeness(one: Fingerprint, other: Fingerprint) -> float:
    first, second = _tags(one.text), _tags(other.text)
    return len(first & second) / max(len(first), len(second), 1)


def is_same_work(one: Fingerprint, other: Fingerprint) -> bool:
    """Sure enough to show only one of them. No sign will do alone: chapters share a DOI, and editorials a title."""
    if identifiers_differ(one, other):
        return False
    is_alike = text_likeness(one, other) >= ALIKE
    if share_title(one, other):
        return is_alike or share_identifier(one, other)
    is_untitled = not (one.title and other.title)
    return is_alike and one.is_long and other.is_long and (is_untitled or share_identifier(one, other))


def may_be_same_work(one: Fingerprint, other: Fingerprint) -> bool:
    """Sure enough to withhold one with the other, where a mistake costs less than a leak."""
    likeness = text_likeness(one, other)
    if one.exact_text and one.exact_text == other.exact_text:
        return True
    if share_identifier(one, other):
        return titles_are_alike(one, other) or likeness >= ALIKE or not (one.title and other.title)
    if share_title(one, other):
        is_telling = has_telling_title(one) or not (one.text and other.text)
        return likeness > UNRELATED or (is_telling and not identifiers_differ(one, other))
    first, second = _tags(one.title_words), _tags(other.title_words)
    if likeness >= NEARLY_ALL and (first < second or second < first):  # one has a subtitle, or no title
        return True
    return one.is_long and other.is_long and likeness >= (ALIKE if titles_are_alike(one, other) else NEARLY_ALL)


class FingerprintIndex(Generic[Item]):
    """Finds the few works that are worth comparing with one, however many there are."""

    def __init__(self, items: Iterable[tuple[Fingerprint, Item]] = ()) -> None:
        self._by_sign: dict[str, list[Item]] = defaultdict(list)
        for fingerprint, item in items:
            self.add(fingerprint, item)

    def add(self, fingerprint: Fingerprint, item: Item) -> None:
        for sign in _signs(fingerprint):
            self._by_sign[sign].append(item)

    def near(self, fingerprint: Fingerprint) -> list[Item]:
        found = (item for sign in _signs(fingerprint) for item in self._by_sign.get(sign, [])[:MOST_COMPARED])
        return list({id(item): item for item in found}.values())


def _signs(fingerprint: Fingerprint) -> list[str]:
    """Texts that are nearly the same have neighbouring phrases of their samples in common."""
    starts = range(0, len(fingerprint.text) - TAG_DIGITS, TAG_DIGITS)
    pairs = [fingerprint.text[start : start + 2 * TAG_DIGITS] for start in starts]
    return [
        sign
        for sign in (fingerprint.title, fingerprint.doi, fingerprint.arxiv_id, fingerprint.exact_text, *pairs)
        if sign
    ]


def _words(text: str) -> list[bytes]:
    """Nearly all are plain, and it is several times quicker to split at spaces than to look for each."""
    spaced = BEYOND_ASCII.sub(lambda found: f" {found[0]} " if found[0].isalnum() else " ", unaccented(text))
    return split_at_ascii_signs(spaced)


def _checksums(phrases: Iterable[bytes]) -> set[int]:
    return set(map(crc32, phrases))


def _sample(checksums: set[int]) -> str:
    """The lowest, so that like texts choose the same ones."""
    return "".join(f"{checksum:08x}"[-TAG_DIGITS:] for checksum in nsmallest(SAMPLE_SIZE, checksums))


def _tags(sample: str) -> set[str]:
    return {sample[start : start + TAG_DIGITS] for start in range(0, len(sample), TAG_DIGITS)}
