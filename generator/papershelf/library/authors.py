"""Tell whether two spellings name one person.

"Smith, Steven M." is "S.M. Smith", "Smith SM" and "Steven Smith", and is neither "Susan Smith" nor "S. J. Smith".
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from papershelf.model.person import OTHERS, Person, person_named
from papershelf.readers.columns.people import authors_of
from papershelf.text.keys import folded
from papershelf.text.names import PARTICLE

NAME_PART = re.compile(r"[^\W\d_]+")
TRAILING_INITIALS = re.compile(r"([^,]*[a-z][^,]*?) ((?:[A-Z]\.? ?-?){1,3})")  # as MEDLINE writes them
MOST_INITIALS = 3
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class NameParts(NamedTuple):
    family: frozenset[str]  # folded, in each of its spellings
    given: tuple[str, ...]  # folded names, or initials


def is_among(name: str, authors: Iterable[Person]) -> bool:
    wanted = _readings(name)
    return any(_is_same(one, _parts(author)) for author in authors if author != OTHERS for one in wanted)


@lru_cache(maxsize=256)
def _readings(name: str) -> list[NameParts]:
    """Without a comma there is no telling where the family name starts, or whether it comes first."""
    words = name.split()
    people = [*authors_of([name]), Person(literal=name)]
    if "," not in name:
        people += [Person(" ".join(words[:start]), " ".join(words[start:])) for start in range(1, len(words))]
        if len(words) == 2 and min(map(len, words)) > 1 and "." not in name:
            people.append(Person(given=words[1], family=words[0]))
    return list(map(_parts, people))


@lru_cache(maxsize=20_000)
def _parts(person: Person) -> NameParts:
    if medline := TRAILING_INITIALS.fullmatch(str(person._replace(suffix=""))):
        person = Person(medline[2], medline[1])
    elif person.literal and " " in person.literal:
        person = person_named(person.literal)
    words = person.surname.split()
    family = " ".join(word for word in words[:-1] if not PARTICLE.fullmatch(word)) + "".join(words[-1:])
    given: list[str] = []
    for word in NAME_PART.findall(person.given):
        if word.isupper() and len(word) <= MOST_INITIALS:
            given += word
        elif not (word.islower() and PARTICLE.fullmatch(word)):
            given.append(word)
    families = frozenset({folded(family), folded(family.lower().translate(UMLAUTS))})
    return NameParts(families, tuple(map(folded, given)))


def _is_same(one: NameParts, other: NameParts) -> bool:
    if one.family.isdisjoint(other.family):
        return False
    return "".join(one.given) == "".join(other.given) or all(map(given_names_agree, one.given, other.given))


def given_names_agree(one: str, other: str) -> bool:
    """They are the same, or one is the other's initial."""
    return one == other or (min(len(one), len(other)) == 1 and one[:1] == other[:1])


def first_surname(authors: Sequence[Person]) -> str:
    """As a key; empty when there is no author."""
    return authors[0].surname_key if authors else ""
