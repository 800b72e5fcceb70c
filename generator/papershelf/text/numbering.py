"""Section numbers: "3.2", "IV.", "B.1", "Appendix C", "二、"."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
ROMAN_NUMERALS = [tens + unit for tens in ("", "X", "XX") for unit in UNITS][1:]
CHINESE_NUMERALS = "一二三四五六七八九十"
SECTION_NUMBER = re.compile(
    r"(?:§ ?)?(?P<word>(?i:a ?ppendix|c ?hapter|s ?ection) +)?"
    r"(?P<head>\d{1,2}|[IVX]{2,5}|[A-Z])(?P<tail>(?<=[A-Z])(?:-|\. )?\d(?:\.\d)?|(?:\.\d{1,2}){0,4})"
    r"(?: ?[.:)](?!\d)\|?| [–—|-](?= ))?(?: +|$|(?<=[.|])(?=[A-Z][a-z]{2})|(?=[\u3400-\u9fff\uac00-\ud7af]))"
    rf"|(?P<chinese>[{CHINESE_NUMERALS}])[、.] ?"
)


class Series(Enum):
    ARABIC = auto()
    ROMAN = auto()
    LETTER = auto()


@dataclass(frozen=True, slots=True)
class SectionNumber:
    printed: str
    head: str
    tail: tuple[int, ...]
    names_appendix: bool

    def path(self, series: Series) -> tuple[int, ...] | None:
        """(3, 2) for "3.2", "III.2" or "C.2". "I" and "V" belong to two series."""
        if series is Series.ARABIC and self.head.isdigit():
            return (int(self.head), *self.tail)
        if series is Series.ROMAN and self.head in ROMAN_NUMERALS and not self.names_appendix:
            return (ROMAN_NUMERALS.index(self.head) + 1, *self.tail)
        if series is Series.ROMAN and self.head in CHINESE_NUMERALS:
            return (CHINESE_NUMERALS.index(self.head) + 1,)
        if series is Series.LETTER and len(self.head) == 1 and "A" <= self.head <= "Z":
            return (ord(self.head) - ord("A") + 1, *self.tail)
        return None


def split_number(line: str) -> tuple[SectionNumber | None, str]:
    """Return the number that the line starts with, and the rest."""
    match = SECTION_NUMBER.match(line)
    return (_section_number(match[0], *match.groups("")), line[match.end() :]) if match else (None, line)


@lru_cache(maxsize=1024)  # all papers use the same few numbers
def _section_number(printed: str, word: str, head: str, tail: str, chinese: str) -> SectionNumber:
    if name := word.replace(" ", "").capitalize():
        printed = f"{name} {printed.partition(word)[2]}"
    parts = tuple(int(part) for part in tail.lstrip("-. ").split(".") if part)
    return SectionNumber(
        printed.strip().replace(". ", "."), head or chinese, () if parts == (0,) else parts, name == "Appendix"
    )
