"""Find where in its journal a work stands. The journal's name ends there, which is the surest point in an entry.

"Laundry. 2016;4(2):11–9."   "Laundry 4, 11–19 (2016)."   "Laundry 4 (2016) 11–19."   "vol. 4, no. 2, pp. 11–19"
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.references.cues import MONTH

DASH = "[-–−‐‑—]{1,2}"
YEAR = r"(?:1[89]|20)\d\d"
DAY = rf"(?:[ ,/–-]{{1,2}}(?:{MONTH}|\d\d?\b(?= \d\d;|;|[ –-]{MONTH}))){{0,3}}(?: \[cited [^\]]{{4,20}}\])?"
VOLUME = rf"(?:[Vv]ol(?:ume|\.)?\s?)?(?P<volume>[A-Z]?\d{{1,4}}[A-Za-z]?(?:{DASH}\d{{1,4}}(?=\s?[,:(]))?)"
ISSUE = r"(?:\s?\((?P<issue>[^()]{1,24})\)|,? [Nn]o\.\s?(?P<number>\d{1,4}(?:[-–/]\d{1,3})?)|\s[Ss]uppl\.?\s?\d*)?"
PAGE = r"[A-Za-z]{0,4}\d{1,16}(?:[A-Za-z](?!\d))?"
PAGES = rf"(?:pp?\.\s?|pages\s|Article\s)?(?P<pages>{PAGE}(?:\s?{DASH}\s?{PAGE}|(?<=\d)e\d+)?)(?![\w/]|\.\d)"
LATER_YEAR = rf"(?:[.,]?\s?\((?:{MONTH} )?(?P<year>{YEAR})[a-z]?\)|,\s(?:{MONTH} )?(?P<last_year>{YEAR})[a-z]?\b)?"
LAST_YEAR = rf"{YEAR}[a-z]?[.,]?(?:\s|\Z)(?!\()"  # in the place of the pages
# Each is tried where a word is followed by a number.
FORMS = [
    re.compile(form)
    for form in (
        rf"\(?(?P<year>{YEAR})[a-z]?{DAY}(?:\)[;,]?\s?|\s?[;,]\s?|\.?\s){VOLUME}{ISSUE}\s?[:,.]\s?{PAGES}",
        rf"{VOLUME}(?:\s?\((?P<issue>[^()]{{1,8}})\))??\s?\((?P<year>{YEAR})[a-z]?\)[,:]?\s?{PAGES}",
        rf"(?!{YEAR}, (?:p|\d+{DASH})){VOLUME}{ISSUE}(?:\s?[:,]\s?|(?<=\))\s)(?!{LAST_YEAR}){PAGES}{LATER_YEAR}",
        rf"(?!{YEAR}){VOLUME}\s(?!{YEAR}\.?\Z){PAGES}(?=\.?\Z|\s\(?(?:doi|arXiv|http))",
        rf"(?P<year>{YEAR}){DAY};\s?(?=\(){ISSUE}:{PAGES}",
        rf"(?P<year>{YEAR}){DAY};\s?{VOLUME}{ISSUE}(?=\.|\Z)",
        rf"(?P<year>{YEAR}),\s(?=\d+{DASH}\d){PAGES}",
    )
]
# The gap's first character is taken before looking back, which lets the engine skip to it.
AFTER_WORD = re.compile(
    r"[\s.,;:](?=[\s.,;:(\dA-Zv])(?:(?<=[^\W\d_][\s.,;:])|(?<=[^\W\d_][)\]][\s.,;:]))"
    r"(?:(?<=\s)(?:[.,;:]{1,2}\s?)?|(?<!\s)[.,;:]?\s?)(?=\(?\d|[A-Z]\d|[Vv]ol\b|volume\b)"
)
ENDS_ENTRY = re.compile(
    r"\s?(?:\Z|\.|[,;(\[](?! ?[a-z]{3})|[,;(\[]? ?(?i:doi|https?:|pmid|pubmed|arxiv|epub|in press|and ref))"
)
NAMED_PARTS = (
    re.compile(r"\b[Vv]ol(?:ume|\.)? ?(?P<volume>\d{1,5})\b"),
    re.compile(r"\b[Nn]o\. ?(?P<issue>\d{1,4})\b"),
    re.compile(rf"\b(?=pages |pp?\. ?\d){PAGES}"),
)
RANGE = re.compile(rf"\s?{DASH}\s?|(?<=\d)e(?=\d)")  # one publisher's dash is extracted as "e"
ELIDED = re.compile(r"(\d+)-(\d+)")


class Locator(NamedTuple):
    start: int  # where the name of the journal has ended
    year: int | None = None
    volume: str = ""
    issue: str = ""
    pages: str = ""


def find_locator(text: str, start: int) -> Locator | None:
    """The first sure one after `start`, since an entry may go on to a second work. A title may hold "1, 2" too."""
    locator = None
    for locator in _locators(text, start):
        if locator.year or locator.issue or "-" in locator.pages:
            break
    return locator


def _locators(text: str, start: int) -> Iterator[Locator]:
    for gap in AFTER_WORD.finditer(text, start):
        for form in FORMS:
            if (match := form.match(text, gap.end())) and ENDS_ENTRY.match(text, match.end()):
                parts = match.groupdict("")
                year = parts.get("year") or parts.get("last_year")
                issue = parts.get("issue") or parts.get("number", "")
                end = gap.start() + gap[0].startswith(".")
                volume = RANGE.sub("-", parts.get("volume", ""))
                yield Locator(end, int(year) if year else None, volume, issue, _pages(parts.get("pages", "")))
                break


def named_parts(text: str, start: int) -> Locator:
    """For a book or proceedings, whose parts stand anywhere, each with its word."""
    parts = {
        name: value for part in NAMED_PARTS if (m := part.search(text, start)) for name, value in m.groupdict().items()
    }
    return Locator(len(text), None, parts.get("volume", ""), parts.get("issue", ""), _pages(parts.get("pages", "")))


def _pages(printed: str) -> str:
    """In full: "969–81" is "969-981"."""
    pages = RANGE.sub("-", printed)
    if (match := ELIDED.fullmatch(pages)) and (missing := len(match[1]) - len(match[2])) > 0:
        return f"{match[1]}-{match[1][:missing]}{match[2]}"
    return pages
