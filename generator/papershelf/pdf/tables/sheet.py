"""The evidence about one table: its phrases and its rules, and then its head and its columns."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Drawing, Line
from papershelf.pdf.layout.floats.ruling import WHOLE_RULE, Ruling, read_ruling
from papershelf.pdf.tables.gathering import gather_phrases
from papershelf.pdf.tables.phrases import Phrase
from papershelf.pdf.tables.words import X_MIDDLE

# Distances are in ems.
UNDERLINE_DEPTH = 0.42  # at most, below the baseline
UNDERLINE_OVERHANG = 0.3  # at most, beyond the ink


@dataclass(slots=True)
class Sheet:
    levels: list[list[Phrase]]
    box: Box  # of the text
    ruling: Ruling
    edges: list[Box]  # that part rows, from the top down
    underlined: set[Phrase]
    head: int = 0  # the number of levels in the head
    columns: list[Box] = field(default_factory=list)  # each as wide as its text

    @property
    def phrases(self) -> Iterator[Phrase]:
        return (phrase for level in self.levels for phrase in level)

    def edges_between(self, top: float, bottom: float) -> list[Box]:
        first, last = (bisect_left(self.edges, y, key=lambda edge: edge.top) for y in (top, bottom))
        return self.edges[first:last]

    def is_ruled(self, top: float, bottom: float, under: Box) -> bool:
        """Whether a rule between two heights passes the middle of `under`."""
        return any(edge.left <= under.centre <= edge.right for edge in self.edges_between(top, bottom))

    def is_ruled_across(self, top: float, bottom: float) -> bool:
        return any(edge.width > WHOLE_RULE * self.box.width for edge in self.edges_between(top, bottom))

    def baseline_of(self, level: int) -> float:
        return self.levels[level][0].baseline


def middle(phrase: Phrase) -> float:
    """Its height on the page, whatever its ascenders and scripts."""
    return phrase.baseline - X_MIDDLE * phrase.size


def study_sheet(lines: list[Line], drawings: list[Drawing]) -> Sheet | None:
    ruling = read_ruling(drawings)
    levels = gather_phrases(lines, ruling)
    if len(levels) < 2:
        return None
    sheet = Sheet(levels, hull(phrase.box for level in levels for phrase in level), ruling, ruling.edges, set())
    _set_underlines_aside(sheet)
    return sheet


def _set_underlines_aside(sheet: Sheet) -> None:
    """Rules that lie within one phrase underline it, or belong to a formula in it."""
    inner = set()
    for phrase in sheet.phrases:
        room = phrase.box.grown(UNDERLINE_OVERHANG * phrase.size)
        for edge in sheet.edges_between(phrase.box.top - 1, phrase.baseline + UNDERLINE_DEPTH * phrase.size):
            if room.left < edge.left and edge.right < room.right and edge.width < WHOLE_RULE * sheet.box.width:
                inner.add(edge)
                if edge.top > phrase.baseline and edge.width > phrase.box.width / 2 and edge in sheet.ruling.across:
                    sheet.underlined.add(phrase)
    sheet.edges = [edge for edge in sheet.edges if edge not in inner]
