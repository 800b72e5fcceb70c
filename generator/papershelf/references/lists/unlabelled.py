"""Find where the entries start in a list that has no labels.

Neither block ends nor names settle it: block ends are often missing or false, and editors, publishers and cities look
like authors. So each possible start gets a weight, and the chain of starts that weighs most is taken, with a charge
for each entry that has no year or breaks the alphabet.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from papershelf.references.cues import ADDRESS_END, SAME_AUTHORS, SOURCE, YEAR, YEAR_AFTER_AUTHORS
from papershelf.references.entries.authors import CAPITAL, PARTICLE, Authors, Order, read_authors
from papershelf.references.entries.institutions import read_institution
from papershelf.references.lists.labelled import Start
from papershelf.text.keys import folded

OPENING = rf"(?={CAPITAL}|{PARTICLE}|d[’']|[˙´¨ˇ—–]|[-_]{{2}}|[\u3400-\ud7a3])"
LINE_START = re.compile(rf"\n{OPENING}|\n(?<=\n\n)(?=[a-z]\w+[,.] )")
SENTENCE_START = re.compile(rf"(?<=[.\d)\]/])(?<!\b{CAPITAL}\.) {OPENING}")
ENTRY_END = re.compile(r"\.(?:(?<=\d\.)|(?<=[a-z]{3}\.)) (?=[A-Z][a-z]+,? [A-Z].{0,150}? \(?(?:19|20)\d\d)")
NAME_AFTER_WORD = re.compile(
    r"(?<=[A-Za-z]{2}) (?=[A-Z][a-z]+ [A-Z]{1,3}(?:,| \(\d{4}))"
)  # where no stop ends an entry
UNFINISHED = re.compile(r"(?:[,;&:(–-]|\b(?:and|In|in|of|the|for|by|on|[Ee]ds?\.))\Z")
OPEN_REMARK = re.compile(r"\((?:[Aa]ccessed|[Rr]etrieved|cited)[^()]*\Z")
INITIAL_AT_END = re.compile(rf"(?<!\w){CAPITAL}\.\Z")
FINISHED = re.compile(rf"(?:[.\d)\]/。]|{ADDRESS_END}|press|preparation|submitted)\Z")
EDITORS = re.compile(r"[\s,]*\(?(?:[Ee]ditors?|[Ee]ds?)\b")
VENUE_OPENING = re.compile(r"(?:In|Proc|Proceedings|URL|Available|Retrieved|ISBN|ISSN|DOI|Technical|PhD|Journal)\b")
BODY_AND_YEAR = re.compile(r"(?:[^\s.,]{1,30}\s){0,5}[^\s.,]{1,30}[.,]?\s+\(?\d{4}[a-z]?[).,]")
LONGEST_PRINTED_LINE = 200
SHORTEST_PAIR = 120  # characters of a line that holds parts of two entries
LONGEST_LINK_WORD = 6  # characters, with what precedes it
LOOK_BACK = 12  # possible starts that one entry may hold
LONGEST_REMARK = 40  # characters of "(accessed on …"
KEY_LENGTH = 12  # characters of an entry with no names
SORTED_LETTERS = 3  # beyond these, lists differ in how they sort spaces and accents
CLEAN_SHARE = 0.75  # of the blocks open with names, where each is an entry
SORTED_SHARE = 0.75  # of neighbours are in order, in a list that is meant to be


class Weight:
    """What each sign counts for, that an entry starts at some place. Places whose sum is positive are considered."""

    FIRST, SAME_AUTHORS, SURE_NAME, POSSIBLE_NAME, NO_NAME = 5.0, 3.0, 2.5, 0.5, -2.0
    USUAL_YEAR, MISSING_YEAR, UNUSUAL_YEAR = 1.5, -2.0, -1.5  # straight after the names, beside the list's habit
    OTHER_ORDER, EDITORS = -2.0, -1.5
    AFTER_END, AFTER_INITIAL, AFTER_OTHER = 1.0, -1.0, -1.5
    OWN_BLOCK, NEW_BLOCK, WITHIN_LINE, WITHIN_OWN_BLOCK = 3.0, 1.5, -1.0, -1.5
    NO_SOURCE, DISORDER = -3.0, -2.5  # of the entry that would end there


@dataclass(slots=True)
class Candidate:
    offset: int
    authors: Authors | None
    dated: bool  # a year follows the names
    key: str  # under which it would be sorted; empty when it takes the authors of the entry before
    weight: float = 0


@dataclass(frozen=True, slots=True)
class Habits:
    """How the plainest entries of the list are written."""

    order: Order
    dated: bool
    alphabetical: bool
    one_a_block: bool  # as where the indents of a PDF have parted them


def unlabelled_starts(text: str) -> list[Start]:
    candidates = _candidates(text)
    habits = _habits(candidates, text)
    if habits.one_a_block and habits.dated:  # "EMBO J. 21" reads as a name, but has no year after it
        candidates = [c for c in candidates if c.dated or not c.key or text[c.offset - 1 : c.offset] != " "]
    for candidate in candidates:
        candidate.weight = _weight_of_opening(candidate, text, habits) + _weight_of_place(
            candidate.offset, text, habits
        )
    chain = _heaviest_chain([candidate for candidate in candidates if candidate.weight > 0], text, habits)
    if len(chain) > 1 and not chain[-1].authors and not YEAR.search(text, chain[-1].offset):
        chain.pop()  # the publisher's closing line, known only by an address
    return [Start(candidate.offset, candidate.offset) for candidate in chain]


def _candidates(text: str) -> list[Candidate]:
    offsets = {0, *(match.end() for match in LINE_START.finditer(text))}
    position = 0
    for line in text.split("\n"):
        if len(line) > LONGEST_PRINTED_LINE:
            for opening in (SENTENCE_START, NAME_AFTER_WORD):
                offsets.update(position + match.end() for match in opening.finditer(line))
        elif len(line) > SHORTEST_PAIR:
            offsets.update(position + offset for offset in _dated_starts(line))
        position += len(line) + 1
    candidates = []
    names_end = 0
    for offset in sorted(offsets):
        if offset < names_end or _is_mid_entry(offset, text):
            continue
        authors = read_authors(text, offset)
        if authors:
            dated = YEAR_AFTER_AUTHORS.match(text, authors.end)
            key = folded(body[0] if (body := read_institution(text, offset)) else authors.first_family)
            names_end = authors.end if authors.certain else 0
        else:
            dated = BODY_AND_YEAR.match(text, offset)
            key = "" if SAME_AUTHORS.match(text, offset) else folded(text[offset : offset + KEY_LENGTH])
        candidates.append(Candidate(offset, authors, bool(dated), key))
    return candidates


def _dated_starts(line: str) -> Iterator[int]:
    """A short line may hold the end of one entry and the start of the next, but only names and a year show that."""
    for end in ENTRY_END.finditer(line):
        authors = read_authors(line, end.end())
        if authors and authors.certain and YEAR_AFTER_AUTHORS.match(line, authors.end):
            yield end.end()


def _is_mid_entry(offset: int, text: str) -> bool:
    before = _before(offset, text)
    return bool(
        UNFINISHED.search(before[-LONGEST_LINK_WORD:])
        or OPEN_REMARK.search(before)
        or VENUE_OPENING.match(text, offset)
    )


def _habits(candidates: list[Candidate], text: str) -> Habits:
    sure = [candidate for candidate in candidates if candidate.authors and candidate.authors.certain]
    orders = Counter(candidate.authors.order for candidate in sure if candidate.authors)
    return Habits(
        order=max(Order, key=lambda order: orders[order]),
        dated=2 * sum(candidate.dated for candidate in sure) > len(sure),
        one_a_block=sum(_starts_block(c.offset, text) for c in sure) > CLEAN_SHARE * max(text.count("\n\n"), len(sure)),
        alphabetical=sum(a.key <= b.key for a, b in pairwise(sure)) >= SORTED_SHARE * (len(sure) - 1),
    )


def _weight_of_opening(candidate: Candidate, text: str, habits: Habits) -> float:
    authors = candidate.authors
    if not candidate.key:
        return Weight.SAME_AUTHORS
    if authors is None:
        return Weight.POSSIBLE_NAME if habits.dated and candidate.dated else Weight.NO_NAME
    weight = Weight.SURE_NAME if authors.certain else Weight.POSSIBLE_NAME
    is_institution = text.startswith(".", authors.end) and read_institution(text, candidate.offset)
    may_be_body = (candidate.dated or is_institution) and not authors.certain
    if authors.order not in (habits.order, None) and not may_be_body:
        weight += Weight.OTHER_ORDER
    if habits.dated:
        weight += Weight.USUAL_YEAR if candidate.dated else Weight.MISSING_YEAR
    elif candidate.dated:
        weight += Weight.UNUSUAL_YEAR
    if EDITORS.match(text, authors.end):
        weight += Weight.EDITORS
    return weight


def _weight_of_place(offset: int, text: str, habits: Habits) -> float:
    if offset == 0:
        return Weight.FIRST
    before = _before(offset, text)
    ending = Weight.AFTER_END if FINISHED.search(before) else Weight.AFTER_OTHER
    ending = Weight.AFTER_INITIAL if INITIAL_AT_END.search(before) else ending
    if text[offset - 1] == " ":
        return ending + (Weight.WITHIN_OWN_BLOCK if habits.one_a_block else Weight.WITHIN_LINE)
    return ending + (Weight.OWN_BLOCK if habits.one_a_block else Weight.NEW_BLOCK) * _starts_block(offset, text)


def _starts_block(offset: int, text: str) -> bool:
    return text.endswith("\n\n", 0, offset)


def _before(offset: int, text: str) -> str:
    return text[max(offset - LONGEST_REMARK, 0) : offset].rstrip()


def _heaviest_chain(candidates: list[Candidate], text: str, habits: Habits) -> list[Candidate]:
    sources = [match.start() for match in SOURCE.finditer(text)]
    sources_before = [bisect_left(sources, candidate.offset) for candidate in candidates]
    best: list[tuple[float, int]] = []  # of the chain that ends at each candidate: its weight, and the start before
    for index, candidate in enumerate(candidates):
        options = [(0.0, -1)] if index == 0 else []
        for earlier in range(max(index - LOOK_BACK, 0), index):
            weight = best[earlier][0] + Weight.NO_SOURCE * (sources_before[earlier] == sources_before[index])
            if habits.alphabetical and "" < candidate.key[:SORTED_LETTERS] < candidates[earlier].key[:SORTED_LETTERS]:
                weight += Weight.DISORDER
            options.append((weight, earlier))
        weight, earlier = max(options)
        best.append((weight + candidate.weight, earlier))
    totals = [
        weight + Weight.NO_SOURCE * (n == len(sources)) for (weight, _), n in zip(best, sources_before, strict=True)
    ]
    index = max(range(len(totals)), key=totals.__getitem__, default=-1)
    chain = []
    while index >= 0:
        chain.append(candidates[index])
        index = best[index][1]
    return chain[::-1]
