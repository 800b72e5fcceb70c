"""Make authors of one run of words, in whatever form it prints them.

"Dr. ANN LEE MD"  →  Ann Lee;  "van Berg JA"  →  J. A. van Berg
"""

import re
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from papershelf.front.authors.runs import (
    Words,
    full_words,
    is_acronym,
    is_name_word,
    is_particle,
    is_whole_name,
    split_run,
)
from papershelf.front.authors.tokens import Run
from papershelf.front.clues import Clues
from papershelf.front.institutions import INSTITUTION
from papershelf.model.person import Person, person_named
from papershelf.text.inline import Text, raised
from papershelf.text.names import PARTICLE
from papershelf.text.scripts import DENSE_CHARACTER

HONORIFIC = re.compile(r"(?:Dr|Prof|Professor|Mr|Mrs|Ms|Sir|Assoc|Asst|Dra|Ing)\.?")
DEGREE = re.compile(
    r"(?:Ph|Sc|Ed|Pharm|Psy|M|J)D|[BMD](?:Sc|Phil|Ed|Eng|Pharm)|[BM](?:A|S|B|BA|SN|DS|PH|HS)|MB(?:BS|ChB|BCh)|PHD|DrPH"
    r"|DDS|DMD|DVM|RN|FRC[A-Z]+|MRC[A-Z]+|FAC[A-Z]+"
)
SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
BARE_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?-?){1,3}")
UNSPACED_NAME = re.compile(f"{DENSE_CHARACTER.pattern}{{2,4}}")
GROUP = re.compile(r"\b(?:Collaborations?|Consortium|Investigators|Collaborators|(?:Study|Working|Trial) Group)$")
TEAM = re.compile(r" (?:Team|Group|Network|Committee|Initiative)$")  # an author only with a mark, as the others have
ON_BEHALF = re.compile(r"\b(?:for the|on behalf|with the)\b")
MOST_FULL_WORDS = 3  # more in one run are two names, unless the punctuation can be trusted


class Setting(NamedTuple):
    is_fused: bool
    is_punctuated: bool
    is_family_first: bool


@dataclass(slots=True)
class Author:
    person: Person
    printed: str  # with degrees
    marks: list[str] = field(default_factory=list)
    joint: str = ", "  # before it

    @property
    def text(self) -> Text:
        marks = ",".join(filter(None, self.marks))
        return self.printed + (marks and raised(marks))


def is_degree(word: str) -> bool:
    return DEGREE.fullmatch(word.replace(".", "")) is not None


def authors_in(run: Run, clues: Clues, setting: Setting) -> tuple[list[Author], int]:
    """With the number of words that they take."""
    words, count = run.words, len(run.words)
    whole = " ".join(words).removeprefix("the ")
    if (GROUP.search(whole) or (run.marks and TEAM.search(whole))) and not ON_BEHALF.search(whole):
        return ([Author(Person(literal=whole), whole)], count) if whole[0].isupper() else ([], 0)
    if all(map(UNSPACED_NAME.fullmatch, words)):
        return [Author(Person(literal=word), word) for word in words if is_name_word(word)], count
    first = next((index for index, word in enumerate(words) if not HONORIFIC.fullmatch(word)), count)
    last = count
    while last - first > 2 and (is_degree(words[last - 1]) or SUFFIX.fullmatch(words[last - 1])):
        last -= 1
    name = words[first:last]
    if setting.is_family_first and (person := _family_first(name)):
        return [Author(person, with_asides(run, words, 0))], count
    names = _names_in(_recased(name, setting.is_fused), clues, setting)
    authors, used = [], first
    for part in names:
        authors.append(Author(person_named(_without_stop(" ".join(part))), with_asides(run, part, used)))
        used += len(part)
    if authors and used == last:
        authors[0].printed = " ".join([*words[:first], authors[0].printed])
        authors[-1].printed = " ".join([authors[-1].printed, *words[last:]])
        authors[-1].person = authors[-1].person._replace(suffix=next(filter(SUFFIX.fullmatch, words[last:]), ""))
        return authors, count
    return authors, used


def _names_in(words: Words, clues: Clues, setting: Setting) -> list[Words]:
    full = full_words(words)
    is_whole = is_whole_name(words) and not (setting.is_fused and any(map(is_acronym, full[2:])))
    if is_whole and (len(full) <= MOST_FULL_WORDS or (setting.is_punctuated and not setting.is_fused)):
        return [words]
    names = split_run(words, clues)
    known = sum(map(bool, map(clues.support, names)))
    if not is_whole:
        rest = words[sum(map(len, names)) :]
        is_address = setting.is_fused and (INSTITUTION.search(" ".join(rest)) or any(map(is_acronym, rest)))
        after_names = " ".join(dropwhile(is_name_word, words))
        if ON_BEHALF.match(after_names):
            return names
        is_phrase = after_names[:1].islower() and not after_names.startswith(("et al", "e-mail", "email"))
        return names if (known or is_address or not rest) and not is_phrase else []
    if not names and not setting.is_fused:
        return [words]
    is_long = setting.is_fused or len(full) > MOST_FULL_WORDS + 1
    return names if known == len(names) > 1 or (is_long and not setting.is_punctuated) else [words]


def _family_first(name: Words) -> Person | None:
    """As medical journals print it: "van Lee AB"."""
    family = [word for word in name if not BARE_INITIALS.fullmatch(word)]
    initials = re.findall(r"\w", "".join(name[len(family) :]))
    if not family or not initials or name[: len(family)] != family or not all(map(is_name_word, family)):
        return None
    if family[-1].isupper() or is_particle(family[-1]) or len(full_words(family)) > 2:
        return None
    return person_named(" ".join([*(f"{initial}." for initial in initials), *family]))


def _recased(name: Words, is_fused: bool) -> Words:
    """Capitals are brought down where the whole name is in them, or its family name alone."""
    full = full_words(name)
    capitals = [word for word in full if word.isupper()]
    if not capitals or (
        len(capitals) < len(full) and (BARE_INITIALS.fullmatch(name[0]) or (len(full) > 2 and is_fused))
    ):
        return name
    if len(capitals) < len(full) and name[0] in capitals:
        name = [*name[1:], name[0]]
    return [
        _capitalised(word, 0 < place < len(name) - 1) if word in capitals else word for place, word in enumerate(name)
    ]


def _capitalised(word: str, is_inner: bool) -> str:
    if is_inner and PARTICLE.fullmatch(word):
        return word.lower()
    return re.sub(r"^Mc(\w)", lambda match: f"Mc{match[1].upper()}", word.title())


def _without_stop(name: str) -> str:
    return name.rstrip(".-")


def with_asides(run: Run, words: Words, start: int) -> str:
    return " ".join(
        f"{word} {run.asides[place]}" if place in run.asides else word for place, word in enumerate(words, start + 1)
    )
