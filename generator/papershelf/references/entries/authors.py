"""Read the names with which an entry starts.

"Lee, A. B. & van Dam, C. 2016"  →  ["A. B. Lee", "C. van Dam"]
"""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from papershelf.model.person import OTHERS, Person, person_named, person_with
from papershelf.text.names import PARTICLES

CAPITAL = r"[^\W\d_a-zß-ÿ]"  # a list of all capitals would be exact, but takes ten times as long to compile
LETTERS = r"[^\W\d_]++"
WRAPPED = rf"[-‐]\s++|\n++(?!(?:and|et|{PARTICLES})\b)(?=[a-z])"
WORD = rf"(?![JS]n?r\b)(?:d’|d'|˙|de|van)?{CAPITAL}(?:’|')?{LETTERS}(?:(?:{WRAPPED}|[-‐‑'´¨`¸]|’|˛|˜){LETTERS}){{0,4}}+"
PARTICLE = rf"(?:(?=[a-zS])(?:{PARTICLES}|St\.|y|e|do|zu)\s+)"
FAMILY = rf"(?:\s*+{PARTICLE}{{0,3}}{WORD}){{1,3}}"
LATER_INITIAL = (
    rf"\s*[-‐]?\s*{CAPITAL} ?\.|\s?-?[a-z]\.|[-‐]{CAPITAL}\b|{CAPITAL}(?=,|\sand\b|\s+\(?\d{{4}}|\Z)"
    rf"| {CAPITAL}(?=,\s\w+,\s{CAPITAL}\.)"
)
INITIALS = rf"(?:{CAPITAL}[-‐]?)??{CAPITAL} ?\.(?:{LATER_INITIAL}){{0,4}}+"
BARE_INITIALS = rf"{CAPITAL}(?:[-‐ ]?{CAPITAL}){{0,3}}(?![\w’'&-])"
INITIAL = rf"(?:{INITIALS}\s*|{CAPITAL}\s+)"
JUNIOR = r"(?:,?\s+(?:Jn?r|Sn?r|II|III|2nd|3rd)\b\.?)?"

FAMILY_INITIALS = (
    rf"(?P<family>{FAMILY}){JUNIOR}\s?,?\s+(?P<given>{INITIALS}|{BARE_INITIALS}|(?:a|Ch|Th|Ph|Yu|Ya)\.){JUNIOR}"
)
INITIALS_FAMILY = rf"(?P<given>{INITIALS})\s*(?P<family>{FAMILY}){JUNIOR}"
GIVEN_FAMILY = rf"(?P<given>(?:{INITIAL}|{WORD}\s+|{PARTICLE}){{1,5}})(?P<family>{WORD}){JUNIOR}"
FAMILY_GIVEN = (
    rf"(?P<family>{FAMILY}),\s+(?P<given>(?:{INITIAL}(?={WORD}(?:,|\sand\b)))?{WORD}(?:\s+{WORD}){{0,2}}(?:\s+(?:{INITIALS}|{BARE_INITIALS}))?"
    rf"|{INITIALS}|{BARE_INITIALS})(?:\s+(?:{PARTICLES})\b)*{JUNIOR}"
)
COLLECTIVE = re.compile(
    r"(?P<given>)(?P<family>(?:(?!and)[\w-]++\s+){1,6}?(?:[Cc]ollaborations?|Consortium|Team|Group)\b(?:\s+[IVX]+\b)?)"
)
FAMILY_ET_AL = re.compile(rf"(?P<given>)(?P<family>{FAMILY})(?=,?\s+et\s+al\b)")
SEPARATOR = re.compile(
    rf"\s*(?:[,;]?\s*(?:\.\.\.|…)\s*&?|[,;]?\s*(?P<last>(?:and|AND)\b,?|&|(?:und|y|e|et)(?= {CAPITAL}))|[,;，])\s*"
)
ET_AL = re.compile(r"[\s,;]*(?:(?:and\s+|&\s*)?(?i:et\.?\s*al)\b\s?\.?|and\s+(?:\d+\s+)?others)")
AFTER_NAMES = re.compile(r"\s*(?:[.,:;…“\"‘]|[(\[]?\d{4}|$)|\s\(|(?<=\.)\s")
ODD_NAME = re.compile(
    r"(?P<given>)(?P<family>(?![a-z]{4,}+(?!-[A-Z]))[^\s,;:()\d]{1,20}+"
    r"(?: (?![a-z]{4}|et |and |&)[^\s,;:()\d]{1,20}+){0,4})"
)
LAST_WITHOUT_INITIALS = re.compile(
    rf"(?P<given>)(?P<family>{WORD}(?:\s{WORD})?)(?=\.?\s\(\d{{4}}[a-z]?\)\.?\s{CAPITAL}|\.\s{CAPITAL}\w*\s[a-z]{{2}})"
)
RUN_OF_INITIALS = re.compile(rf"({CAPITAL}{{1,4}})\.?")
NAMES_AFTER_ODD = 2  # a title and a journal, "Moss, J. Bot", would pass for an odd name and one more
MOST_NAMES = 500


class Order(Enum):
    FAMILY_FIRST = "family first"
    GIVEN_FIRST = "given first"


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    order: Order | None
    first: re.Pattern[str]
    later: tuple[re.Pattern[str], ...]


@dataclass(slots=True)
class Authors:
    matches: list[re.Match[str]]
    abridged: bool  # by "et al."
    end: int
    order: Order | None  # None when the first name does not show it

    @property
    def names(self) -> list[Person]:
        names = [
            _person(*name.group("given", "family"), name.start("given") < name.start("family")) for name in self.matches
        ]
        return [*names, OTHERS] if self.abridged else names

    @property
    def first_family(self) -> str:
        return self.matches[0]["family"]

    @property
    def first_given(self) -> str:
        return self.matches[0]["given"]

    @property
    def has_initials(self) -> bool:
        return "." in self.first_given or self.first_given.isupper()

    @property
    def certain(self) -> bool:
        """Initials or several names: "Morgan Kaufmann" alone may be anything."""
        return len(self.matches) > 1 or self.abridged or not self.first_given or self.has_initials


_family_initials, _initials_family, _given_family, _family_given = map(
    re.compile, (FAMILY_INITIALS, INITIALS_FAMILY, GIVEN_FAMILY, FAMILY_GIVEN)
)
STYLES = (
    Style(Order.FAMILY_FIRST, _family_initials, (_family_initials, _initials_family, COLLECTIVE)),
    Style(Order.GIVEN_FIRST, _initials_family, (_initials_family, COLLECTIVE)),
    Style(None, COLLECTIVE, (_family_initials, _initials_family)),
    Style(Order.GIVEN_FIRST, _given_family, (_given_family,)),
    Style(Order.FAMILY_FIRST, _family_given, (_family_given, _given_family)),
    Style(None, FAMILY_ET_AL, ()),
)
CLEAR_END = re.compile(r"[\s,.]*[(\[]?\d{4}|\s*[.:]|,?\s*[“\"]|(?<=\.)\s+(?!and\b)\w+ (?!and\b)[a-z]")


def read_authors(text: str, start: int = 0, family_first: bool = False) -> Authors | None:
    """Of the styles that fit the plain text at `start`, the one that reads furthest.

    `family_first` is the habit of the list, which alone shows that "Reed A. Socks, hats and caps" is by Reed.
    """
    best = None
    for style in STYLES:
        first = style.first.match(text, start)
        authors = first and _read(text, first, style)
        if authors and best and family_first and style.order is Order.GIVEN_FIRST and len(authors.matches) == 1:
            continue
        if authors and (best is None or authors.end > best.end):
            best = authors
            is_list = style is STYLES[0] and len(best.matches) > 1 and not SEPARATOR.match(text, best.end)
            if is_list or best.abridged or ("," in text[start : best.end] and CLEAR_END.match(text, best.end)):
                break
    return best


def _read(text: str, first: re.Match[str], style: Style) -> Authors | None:
    matches = [first]
    closed = False
    while len(matches) < MOST_NAMES and (separator := SEPARATOR.match(text, matches[-1].end())):
        if closed and not separator["last"]:
            break
        name = _next_name(text, separator.end(), style) or _odd_name(text, separator.end(), style)
        if not name and style is STYLES[0] and not closed and (len(matches) > 1 or separator["last"]):
            name = LAST_WITHOUT_INITIALS.match(text, separator.end())
        if not name:
            break
        matches.append(name)
        closed = bool(separator["last"])
    if et_al := ET_AL.match(text, matches[-1].end()):
        return Authors(matches, True, et_al.end(), style.order)
    while matches and not AFTER_NAMES.match(text, matches[-1].end()):
        matches.pop()
    return Authors(matches, False, matches[-1].end(), style.order) if matches else None


def _next_name(text: str, start: int, style: Style) -> re.Match[str] | None:
    for pattern in style.later:
        if name := pattern.match(text, start):
            return name
    return None


def _odd_name(text: str, start: int, style: Style) -> re.Match[str] | None:
    """One that fits no pattern, such as a single name or a misprint, is known by the names that follow it."""
    odd = ODD_NAME.match(text, start) if style in STYLES[:2] else None
    if not odd or ET_AL.match(text, start):
        return None
    end = odd.end()
    for _ in range(NAMES_AFTER_ODD):
        if ET_AL.match(text, end):
            return odd
        if not (separator := SEPARATOR.match(text, end)) or not (name := style.first.match(text, separator.end())):
            return None
        if separator["last"]:
            return odd
        end = name.end()
    return odd


@lru_cache(maxsize=20_000)  # the same authors are cited again and again
def _person(given: str, family: str, is_given_first: bool) -> Person:
    """Where the family name comes first, the entry itself shows how many words it has."""
    given, words = _given(given), family.split()
    if given and len(words) > 1 and not is_given_first:
        return person_with(given, family)
    return person_named(" ".join([given, *words]).lstrip())


@lru_cache(maxsize=2_000)
def _given(printed: str) -> str:
    """Vancouver style prints "AB" for "A. B."."""
    run = RUN_OF_INITIALS.fullmatch(printed.replace(" ", ""))
    return ". ".join(run[1]) + "." if run else " ".join(printed.replace(" .", ".").split())
