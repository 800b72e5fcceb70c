"""Tell which spellings of authors' names are one person.

"R. Reed", "R. H. Reed" and "Rita H. Reed" are one if they write with the same people; "Rita" and "Rosa" never are.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from papershelf.library.authors import NAME_PART, given_names_agree
from papershelf.model.library import Namesakes, Summary
from papershelf.model.person import OTHERS, Person
from papershelf.text.keys import folded

RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
SHARED_FOR_INITIALS = 2  # co-authors; with common names, one can be shared by chance
MOST_SPELLINGS = 200  # of one surname and initial; comparing more takes quadratic time


@dataclass(eq=False)
class Spelling:
    name: Person
    bylines: dict[str, frozenset[str]] = field(default_factory=dict)  # by paper: each author's initial and surname

    @cached_property
    def given(self) -> list[str]:
        spaced = RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), self.name.given)
        return [folded(word) for word in NAME_PART.findall(spaced)]

    @cached_property
    def co_authors(self) -> frozenset[str]:
        return frozenset().union(*self.bylines.values()) - {_short(self.name)}


def find_people(papers: Iterable[Summary], wishes: Namesakes) -> list[list[Person]]:
    """Each person's spellings, the fullest first."""
    spellings = _spellings(papers)
    alike: dict[str, list[Spelling]] = defaultdict(list)
    for key in sorted(spellings):
        alike[_short(spellings[key].name)].append(spellings[key])
    apart = {frozenset(pair) for names in wishes.different for pair in combinations(_named(names, spellings), 2)}
    person_of = {spelling: group for each in alike.values() for group in _grouped(each, apart) for spelling in group}
    for names in wishes.same:
        named = _named(names, spellings)
        joined = [*dict.fromkeys([*named, *(other for spelling in named for other in person_of[spelling])])]
        person_of |= dict.fromkeys(joined, joined)
    return [[spelling.name for spelling in group] for first, group in person_of.items() if first is group[0]]


def spelling_key(name: Person) -> str:
    """The same with and without accents, hyphens and full stops."""
    return " ".join(map(folded, str(name).replace(".", " ").split()))


def _spellings(papers: Iterable[Summary]) -> dict[str, Spelling]:
    spellings: dict[str, Spelling] = {}
    for paper in papers:
        authors = [name for name in paper.metadata.authors if name != OTHERS]
        byline = frozenset(map(_short, authors))
        for name in authors:
            spellings.setdefault(spelling_key(name), Spelling(name)).bylines[paper.id] = byline
    return spellings


def _named(names: Sequence[Person], spellings: dict[str, Spelling]) -> list[Spelling]:
    return [spellings[key] for key in map(spelling_key, names) if key in spellings]


def _short(name: Person) -> str:
    return f"{folded(name.given)[:1]} {name.surname_key}"


def _grouped(spellings: list[Spelling], apart: set[frozenset[Spelling]]) -> list[list[Spelling]]:
    """Each joins the one fuller person whom it fits. If it fits two, it may be either, and stays by itself."""
    if not 1 < len(spellings) <= MOST_SPELLINGS:
        return [[spelling] for spelling in spellings]
    groups: list[list[Spelling]] = []
    for spelling in sorted(spellings, key=lambda spelling: -len("".join(spelling.given))):
        fitting = [
            group
            for group in groups
            if all(_may_be_one(spelling, other) and frozenset((spelling, other)) not in apart for other in group)
            and any(_write_with_the_same(spelling, other) for other in group)
        ]
        if len(fitting) == 1:
            fitting[0].append(spelling)
        else:
            groups.append([spelling])
    return groups


def _may_be_one(one: Spelling, other: Spelling) -> bool:
    if not (one.given and other.given and one.bylines.keys().isdisjoint(other.bylines)):
        return False
    if folded(one.name.family + one.name.suffix) != folded(other.name.family + other.name.suffix):
        return False
    extra = max(one.given, other.given, key=len)[min(len(one.given), len(other.given)) :]
    # "Yu-Hsin" is not "Yu".
    is_part_of_first = bool(extra) and "-" in one.name.given + other.name.given and len(extra[0]) > 1
    return not is_part_of_first and all(map(given_names_agree, one.given, other.given))


def _write_with_the_same(one: Spelling, other: Spelling) -> bool:
    is_spelt_out = one.given[0] == other.given[0] and len(one.given[0]) > 1
    needed = 1 if is_spelt_out else min(SHARED_FOR_INITIALS, len(one.co_authors), len(other.co_authors))
    return len(one.co_authors & other.co_authors) >= max(needed, 1)
