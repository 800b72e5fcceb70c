"""Read the fields of each entry, and name its anchor."""

import re
from collections import Counter

from papershelf.model.paper import Paper
from papershelf.model.person import Person, person_named
from papershelf.model.references import Reference
from papershelf.references.cues import SAME_AUTHORS, YEAR, YEAR_AFTER_AUTHORS
from papershelf.references.entries.authors import read_authors
from papershelf.references.entries.identifiers import find_identifiers
from papershelf.references.entries.institutions import read_institution
from papershelf.references.entries.locators import find_locator, named_parts
from papershelf.references.entries.titles import read_title_and_venue
from papershelf.references.unmarked import Unmarked
from papershelf.text.inline import EM, LINK, Text, has_damage
from papershelf.text.keys import unaccented
from papershelf.text.scanning import holds_any

BODY_BEFORE_YEAR = re.compile(r"([^\d.:“\"(]{2,90}?(?: \([^\d()]{2,90}\))?)[.,]? \(?(?=\d{4}[a-z]?[).,] ?[^\d\s])")
BODY_BEFORE_TITLE = re.compile(r"([^\d.,:“\"(]{2,90}), (?=[“\"])")
ONE_WORD_AUTHOR = re.compile(r"([A-Z][\w-]+)\. (?=[A-Z])")
EAST_ASIAN_AUTHORS = re.compile(r"((?:[\u3400-\ud7a3]{1,4} ?[,，、·] ?)*[\u3400-\ud7a3]{1,4}) ?(?:[.．]|(?=\(\d{4}))")
EAST_ASIAN_NAME = re.compile(r"[\u3400-\ud7a3]{2,4}")
OPENING_REMARK = re.compile(r"(?:(?:For|See)\b[^:]{0,200}: )?(?:\(?a\) )?")
ADDRESS_OR_VISIT = re.compile(r"(?:https?:|doi:)\S+|(?:[Aa]ccessed|[Rr]etrieved|[Vv]isited|\bcited).{0,24}")
SIGNS_OF_ADDRESS_OR_VISIT = ("http", "doi:", "ccessed", "etrieved", "ited")
IDENTIFIER_OR_RANGE = re.compile(r"\d(?:\d{3}\.\d\d\.\d\S+|(?<=1)0\.\d{4,}/\S+|(?<!\d\d)\d*+ ?[-–−]+ ?\d+)")
TITLE_WITH_YEAR = re.compile(r"\.?\s\d{4}\s[^\W\d_].*\d{4}[\w ]{0,7};\s?\d", re.DOTALL)  # "1921 ice. Laundry 2006;2"
YEAR_CLOSER = re.compile(r"(?:,? [A-Z][a-z]{2,8}\.?(?: \d\d?)?(?=\)))?[)\]]?")
FAMILY_THEN_INITIALS = re.compile(r"[^\s,.]+,? [A-Z](?:[A-Z]{0,2}|\.(?: ?[A-Z]\.)*),")
JOURNAL_AFTER_NAMES = re.compile(r"(?<=, )[A-Z][\w. ]{1,60},? \(?\d{4}")  # in italics; upright, it may be a name
SECOND_WORK = re.compile(r"[;.] \(?b\) ")
NOT_IN_AN_ANCHOR = re.compile("[^a-z0-9]+")
LONGEST_ANCHOR = 40


def parse_entries(paper: Paper) -> None:
    """Fill in authors, year, title, venue, volume, pages, DOI, arXiv id and address, where the entry has them.

    "Lee, A. (2016). Sorting socks. Laundry, 3, 1–9."  →  ["A. Lee"], 2016, "Sorting socks", "Laundry"
    """
    authors: list[Person] = []
    entries = paper.references
    family_first = 2 * sum(bool(FAMILY_THEN_INITIALS.match(entry.text)) for entry in entries) > len(entries)
    for entry in entries:
        if not entry.anchor:
            parse_entry(entry, authors, family_first)
        authors = entry.authors
    name_entries(entries)


def name_entries(entries: list[Reference]) -> None:
    """Give an anchor to each entry that has none, from its label or else its first author and year."""
    uses: Counter[str] = Counter()
    for entry in entries:
        if not entry.anchor:
            name = _anchor_name(entry)
            uses[name] += 1
            entry.anchor = f"ref-{name}" if uses[name] == 1 else f"ref-{name}_{uses[name]}"


def first_work(text: Text) -> Text:
    """Chemists list several in one entry: "a) A. Lee, …; b) B. Wu, …". Fields from all of them would name none."""
    second = "b) " in text and SECOND_WORK.search(text)
    return text[: second.start()] + "." if second else text


def parse_entry(entry: Reference, previous_authors: list[Person], family_first: bool = False) -> None:
    work = first_work(entry.text)
    text = Unmarked(work)
    shown = text.plain
    entry.doi, entry.arxiv_id, entry.url = find_identifiers(work, shown)
    italics = text.spans(EM)
    entry.authors, position = _authors(shown, previous_authors, family_first)
    if italics and italics[0][0] < position and (journal := JOURNAL_AFTER_NAMES.match(shown, italics[0][0])):
        entry.authors, position = _authors(shown[: journal.start()], previous_authors, family_first)
    if has_damage(entry.text) and entry.text.partition(LINK)[0].rstrip() == shown[:position]:  # all but the names
        return
    dated = None if TITLE_WITH_YEAR.match(shown, position) else YEAR_AFTER_AUTHORS.match(shown, position)
    if dated and (closer := YEAR_CLOSER.match(shown, dated.end())):
        entry.year, position = int(dated[1]), closer.end()
    locator = find_locator(shown, position)
    if not dated:
        entry.year = (locator and locator.year) or _last_year(shown)
    entry.title, entry.venue = read_title_and_venue(shown, position, italics, locator)
    _, _, entry.volume, entry.issue, entry.pages = locator or named_parts(shown, position + len(entry.title))


def _last_year(text: str) -> int | None:
    if holds_any(text, *SIGNS_OF_ADDRESS_OR_VISIT):
        text = ADDRESS_OR_VISIT.sub(" ", text)
    years = YEAR.findall(IDENTIFIER_OR_RANGE.sub(" ", text))
    return int(next((year for year, letter in years if letter), years[-1][0])) if years else None


def _authors(text: str, previous: list[Person], family_first: bool) -> tuple[list[Person], int]:
    if same := SAME_AUTHORS.match(text):
        return [*previous], same.end()
    if text.startswith(","):  # the rule that stands for the same authors was drawn, not typed
        return [*previous], 1
    if names := EAST_ASIAN_AUTHORS.match(text):
        return [*map(person_named, EAST_ASIAN_NAME.findall(names[1]))], names.end()
    if body := read_institution(text):
        return [Person(literal=" ".join(body[0].split()))], body.end()
    if authors := read_authors(text, remark.end() if (remark := OPENING_REMARK.match(text)) else 0, family_first):
        return authors.names, authors.end
    if body := BODY_BEFORE_YEAR.match(text) or BODY_BEFORE_TITLE.match(text) or ONE_WORD_AUTHOR.match(text):
        return [Person(literal=body[1]) if "(" in body[1] else person_named(body[1])], body.end(1)
    return [], 0


def _anchor_name(entry: Reference) -> str:
    name = entry.label or f"{entry.authors[0].surname_key if entry.authors else ''} {entry.year or ''}"
    return NOT_IN_AN_ANCHOR.sub("-", unaccented(name))[:LONGEST_ANCHOR].strip("-") or "entry"
