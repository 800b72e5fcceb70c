"""An author: a person, or an organisation."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from papershelf.text.keys import folded
from papershelf.text.names import split_name


class Person(NamedTuple):
    """The parts of a name, as BibTeX and CSL know them. A name that has no parts is `literal`."""

    given: str = ""
    family: str = ""
    particle: str = ""  # "van der"
    suffix: str = ""  # "Jr."
    literal: str = ""

    def __str__(self) -> str:
        return self.literal or " ".join(filter(None, (self.given, self.particle, self.family, self.suffix)))

    @property
    def surname(self) -> str:
        """The family name with its particle."""
        return self.literal or f"{self.particle} {self.family}".lstrip()

    @property
    def surname_key(self) -> str:
        """The last word of the surname, on which "J. van der Berg" and "Jan Berg" agree."""
        return _key_of_last_word(self.literal or self.family)

    def rewritten(self, change: Callable[[str], str]) -> "Person":
        return self if (name := change(str(self))) == str(self) else person_named(name)


@lru_cache(maxsize=20_000)
def _key_of_last_word(surname: str) -> str:
    return folded(surname.rpartition(" ")[2])


OTHERS = Person(literal="others")  # ends a list of authors that was given with "et al."


@lru_cache(maxsize=20_000)  # the same authors are cited again and again
def person_named(name: str) -> Person:
    """From a name as it is printed, "Jan van der Berg". A source that gives the parts should keep them instead."""
    given, surname, suffix = split_name(name)
    if not given and (" " not in surname or not surname[0].islower()):
        return Person(literal=name)
    return person_with(given, surname, suffix)


def person_with(given: str, surname: str, suffix: str = "") -> Person:
    """The words in lower case that open a surname are its particle."""
    *leading, _ = words = surname.split()
    particle = [*takewhile(str.islower, leading)]
    return Person(given, " ".join(words[len(particle) :]), " ".join(particle), suffix)
