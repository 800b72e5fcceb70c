"""Citations by label: "[3, 7–9]", "[4]–[6]", "[5, Thm. 2]", "[LW04]", and numbers set as superscripts."""

import re
from collections.abc import Iterator

from papershelf.model.references import Reference
from papershelf.references.citations.cited import LONGEST_RANGE, Cited
from papershelf.references.unmarked import Span

DASH = r"\-–—−‐‑~～"  # for use in a character class
PART = r"(?:[a-h](?:[,–-][a-h])*(?![^\W\d_]))?"  # chemists put several works in one entry, and cite "3b"
NUMBERS = rf"\d{{1,4}}{PART}(?:\s?(?:[,;，、]|[{DASH}]{{1,2}})\s?\d{{1,4}}{PART}){{0,80}}+"
LOCATOR = r"\s?[,;:]\s?(?:[^\W\d_]{2}|[§p])[^\[\]]{0,50}"
POINTER = r"(?:e\.g\.|[Ss]ee|cf\.|[Rr]efs?\.|reviewed in)[a-z., ]{0,14}"
BRACKETED_NUMBERS = re.compile(  # extraction may lose a range's dash: "[26 31]"
    rf"[\[［【]\s?(?:{POINTER})?(?P<numbers>{NUMBERS}(?: \d{{1,3}})?)(?:{LOCATOR})?\s?,?[\]］】」]"
)
NUMBER = re.compile(r"\d+")
RANGE_DASH = re.compile(rf"\s?\]?\s?[{DASH}]{{1,2}}\s?\[?\s?")
BRACKETS = re.compile(r"\[((?:[^\[\]]|\[\+\]){2,300})\]")
NAME_IN_BRACKETS = re.compile(r"[^\s,;][^,;]*(?<!\s)")
NOT_IN_A_LABEL = re.compile(r"[\s\[\]［］【】().．]")
LABEL_WITH_YEAR = re.compile(r"[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?")


def label_key(label: str) -> str:
    return NOT_IN_A_LABEL.sub("", label)


def cited_numbers(text: str, spans: list[Span], entries: dict[str, Reference]) -> Iterator[Cited]:
    """Each number within `spans`. The far end of a range brings with it the entries that the range passes over."""
    previous = None
    for number in (number for span in spans for number in NUMBER.finditer(text, *span)):
        cited = Cited(*number.span(), entries.get(number[0]))
        if previous and RANGE_DASH.fullmatch(text, previous.end(), number.start()):
            between = range(int(previous[0]) + 1, int(number[0]))[:LONGEST_RANGE]
            cited.implied = [entries[key] for key in map(str, between) if key in entries]
        yield cited
        previous = number


def cited_names(text: str, entries: dict[str, Reference]) -> Iterator[Cited]:
    for brackets in BRACKETS.finditer(text):
        for name in NAME_IN_BRACKETS.finditer(text, *brackets.span(1)):
            key = label_key(name[0])
            if key in entries or LABEL_WITH_YEAR.fullmatch(key):
                yield Cited(*name.span(), entries.get(key))
