"""Find the paper of the library that an entry names. Each entry costs a few look-ups, however large the library."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import fuzz

from papershelf.library.authors import first_surname
from papershelf.library.journal_places import JournalPlaces
from papershelf.model.library import Summary
from papershelf.model.person import OTHERS
from papershelf.model.references import Reference
from papershelf.text.keys import folded
from papershelf.text.likeness import DISTINCTIVE_TITLE

TITLE_END = 16  # letters at either end of a title by which it is indexed; damage seldom hits both ends
TITLE_START = 10  # letters that rule out most titles at once, and that even a main title has
MOST_COMPARED = 20  # an end that more titles share is a stock phrase
LEAST_LIKENESS = 95  # per cent: allows a lost letter or a British spelling, but hardly another word
MOST_LETTERS_APART = 2
MOST_YEARS_APART = 4  # between a preprint and its journal version
LOOSE_YEARS_APART = 1  # where the titles agree only in part
END_OF_MAIN_TITLE = re.compile(r"[:?!.,(”\"]| [-–—] ")
PART_NUMBER = re.compile(r"\b(?:[IVX]+|Part|Paper)\b")  # a series shares its main title
MOST_CUTS = 4  # of one title


@dataclass(frozen=True, slots=True)
class Holding:
    id: str
    title: str  # folded
    names: frozenset[str]  # every word of the authors' names, since sources differ on which is the family name
    first_author: str
    year: int | None


class Holdings:
    def __init__(self, papers: Sequence[Summary]) -> None:
        self._by_identifier: dict[str, str] = {}
        self._by_title: dict[str, list[Holding]] = defaultdict(list)
        self._by_main_title: dict[str, list[Holding]] = defaultdict(list)
        self._by_title_end: dict[str, list[Holding]] = defaultdict(list)
        for paper in papers:
            self._add(paper)
        self._starts = {title[:TITLE_START] for title in self._by_title}
        self._places = JournalPlaces(papers, self._identified)

    def find(self, entry: Reference) -> str:
        """The paper's id, or an empty string."""
        return self._identified(entry) or (self._titled(entry) if entry.title else self._places.find(entry))

    def _add(self, paper: Summary) -> None:
        metadata = paper.metadata
        for identifier in filter(None, (metadata.arxiv_id, metadata.doi)):
            self._by_identifier.setdefault(identifier.lower(), paper.id)
        names = frozenset(folded(word) for name in metadata.authors for word in str(name).split())
        holding = Holding(paper.id, folded(metadata.title), names, first_surname(metadata.authors), metadata.year)
        self._by_title[holding.title].append(holding)
        for main_title in _main_titles(metadata.title):
            self._by_main_title[main_title].append(holding)
        if len(holding.title) >= DISTINCTIVE_TITLE:
            for end in _ends(holding.title):
                self._by_title_end[end].append(holding)

    def _identified(self, entry: Reference) -> str:
        return self._by_identifier.get(entry.arxiv_id.lower()) or self._by_identifier.get(entry.doi.lower(), "")

    def _titled(self, entry: Reference) -> str:
        title = folded(entry.title)
        if not title or (title[:TITLE_START] not in self._starts and title[-TITLE_END:] not in self._by_title_end):
            return ""
        candidates = self._by_title.get(title, [])[:MOST_COMPARED] or self._nearly_titled(title)
        if agreeing := [holding for holding in candidates if _agrees(entry, holding)]:
            return min(agreeing, key=lambda holding: _years_apart(entry, holding)).id
        partly = {holding.id for holding in self._partly_titled(entry, title) if _agrees_closely(entry, holding)}
        return partly.pop() if len(partly) == 1 else ""

    def _nearly_titled(self, title: str) -> list[Holding]:
        return [
            holding
            for end in _ends(title)
            if len(sharing := self._by_title_end.get(end, ())) <= MOST_COMPARED
            for holding in sharing
            if abs(len(title) - len(holding.title)) <= MOST_LETTERS_APART
            and fuzz.ratio(title, holding.title) >= LEAST_LIKENESS
        ]

    def _partly_titled(self, entry: Reference, title: str) -> Iterator[Holding]:
        """One side has a subtitle, or the journal's name, after what the other has."""
        yield from self._by_main_title.get(title, [])[:MOST_COMPARED]
        for main_title in _main_titles(entry.title):
            yield from self._by_title.get(main_title, [])[:MOST_COMPARED]


def _main_titles(title: str) -> Iterator[str]:
    for end in islice(END_OF_MAIN_TITLE.finditer(title), MOST_CUTS):
        if end.start() >= DISTINCTIVE_TITLE and not PART_NUMBER.match(title[end.end() :].lstrip()):
            yield folded(title[: end.start()])


def _ends(title: str) -> tuple[str, str]:
    return title[:TITLE_END], title[-TITLE_END:]


def _agrees(entry: Reference, holding: Holding) -> bool:
    """A title is not enough: author and year must agree, as far as both sides know them."""
    if _years_apart(entry, holding) > MOST_YEARS_APART:
        return False
    if entry.authors and holding.names:
        return any(name.surname_key in holding.names for name in entry.authors if name != OTHERS)
    return len(holding.title) >= DISTINCTIVE_TITLE


def _agrees_closely(entry: Reference, holding: Holding) -> bool:
    """An author's book may bear the main title of their paper, but seldom has just its authors."""
    names = [name.surname_key for name in entry.authors if name != OTHERS]
    has_its_authors = names[:1] == [holding.first_author] and holding.names.issuperset(names)
    return has_its_authors and _years_apart(entry, holding) <= LOOSE_YEARS_APART


def _years_apart(entry: Reference, holding: Holding) -> int:
    return abs(entry.year - holding.year) if entry.year and holding.year else 0
