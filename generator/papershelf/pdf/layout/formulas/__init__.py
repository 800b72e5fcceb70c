"""Find display formulas: lines of mathematics that stand clear of the text, whole and with their numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.formulas.knitting import knit_lines
from papershelf.pdf.layout.formulas.numbers import ends_in_number, is_number, numbers_of, take_number
from papershelf.pdf.layout.formulas.text_lines import FULL_SIZE, RELATION, is_centred, text_lines
from papershelf.pdf.layout.typography import Typography
from papershelf.pdf.maths.encodings import is_mathematical

EMAIL = re.compile(r"@[\w-]+\.\w")
ROW_GAP = 1.5  # ems, at most, between the rows of one display
RULE_REACH = 0.3  # ems; how far outside its glyphs a line over or under them may lie
ROW_FRINGE = 0.2  # of a row's height; its limits and scripts may reach this far into the next row
SHORTEST_EQUATION, SHORTEST_TERM = 3, 5  # characters, with a relation and without
MATHS_IN_EQUATION, MATHS_IN_TERM = 0.05, 0.25  # the share of those that are in mathematical fonts


@dataclass(slots=True, eq=False)
class Display:
    page: Page
    lines: list[Line]
    box: Box  # without the number
    number: Line | None
    em: float  # the size of its type
    rules: list[Box]

    @property
    def label(self) -> str:
        """Its number without the brackets, or nothing."""
        return self.number.text.strip("()[]") if self.number else ""


def find_displays(page: Page, typography: Typography) -> list[Display]:
    """Also makes whole the lines of text that tall mathematics had broken."""
    numbers = [line for line in page.lines if not line.is_graphic and is_number(line)]
    knit_lines(page, typography.size, leaving=set(numbers))
    lines = [line for line in page.lines if not line.is_graphic and line not in numbers]
    text = text_lines(lines, [*numbers, *filter(ends_in_number, lines)], typography)
    runs = groupby(lines, key=lambda line: (line in text, line.column.left))
    groups = [group for (is_text, _), run in runs if not is_text for group in _close_rows(list(run), typography)]
    displays: list[Display] = []
    for group, own in zip(groups, numbers_of(groups, numbers), strict=True):
        if _is_formula(group, own, typography):
            displays += _by_number(page, group, own)
    page.lines = [line for line in page.lines if line.text]
    return displays


def _close_rows(lines: list[Line], typography: Typography) -> Iterator[list[Line]]:
    for top, bottom in stretches(((line.box.top, line.box.bottom) for line in lines), ROW_GAP * typography.size):
        yield [line for line in lines if top <= line.box.middle <= bottom]


def _is_formula(body: list[Line], numbers: list[Line], typography: Typography) -> bool:
    if any(EMAIL.search(line.text) for line in body) or not any(line.text for line in body):
        return False
    if numbers or any(map(ends_in_number, body)):
        return True
    spans = [span for line in body for span in line.spans]
    signs = [span for span in spans if is_mathematical(span.font)]
    maths = sum(len(span.text) for span in signs if span.size > FULL_SIZE * typography.size)
    length = sum(len(span.text) for span in spans)
    if any(span.font.large_symbols for span in spans) and any(map(str.isalnum, "".join(line.text for line in body))):
        return True
    if any(RELATION.search(line.text) for line in body):
        is_set_apart = bool(signs) and all(map(is_centred, body))
        return length > SHORTEST_EQUATION and (is_set_apart or maths > MATHS_IN_EQUATION * length)
    return length > SHORTEST_TERM and maths > MATHS_IN_TERM * length


def _by_number(page: Page, lines: list[Line], numbers: list[Line]) -> Iterator[Display]:
    """Cut a display between its numbered rows."""
    numbers = sorted([*numbers, *map(take_number, filter(ends_in_number, lines))], key=lambda line: line.box.top)
    boxes = (line.box for line in lines)
    rows = stretches((box.top + ROW_FRINGE * box.height, box.bottom - ROW_FRINGE * box.height) for box in boxes)
    cuts = [_cut_between(upper, lower, rows) for upper, lower in pairwise(numbers)]
    if None in cuts:  # the rows interlock, so their numbers stay among them
        yield _display(page, lines + numbers, None)
        return
    for index, (top, bottom) in enumerate(pairwise([0.0, *filter(None, cuts), page.box.bottom])):
        if own := [line for line in lines if top <= line.box.middle < bottom]:
            yield _display(page, own, numbers[index] if numbers else None)


def _cut_between(upper: Line, lower: Line, rows: list[tuple[float, float]]) -> float | None:
    """The first gap under a number that is level with a row. Otherwise, the widest gap between the two numbers."""
    gaps = [(start - end, (start + end) / 2) for (_, end), (start, _) in pairwise(rows)]
    gaps = [gap for gap in gaps if upper.box.top < gap[1] < lower.box.top]
    is_level = all(any(top < number.box.middle < bottom for top, bottom in rows) for number in (upper, lower))
    return (gaps[0] if is_level and _are_even(gaps, upper.size) else max(gaps))[1] if gaps else None


def _are_even(gaps: list[tuple[float, float]], em: float) -> bool:
    return max(gaps)[0] - gaps[0][0] < em / 2


def _display(page: Page, lines: list[Line], number: Line | None) -> Display:
    box = hull(line.box for line in lines)
    if limits := [line for line in page.furniture if box.holds_centre_of(line.box) and line.box.width < box.width]:
        lines = lines + limits  # at the foot of a page, a limit or a denominator passes for the page's number
        page.furniture = [line for line in page.furniture if line not in limits]
    spans = [span for line in lines for span in line.spans]
    em = max((span.size for span in spans if any(map(str.isalnum, span.text))), default=spans[0].size)
    room = box.grown(RULE_REACH * em)
    rules = [rule for rule in page.rules if room.holds_centre_of(rule) and rule.width < room.width + em]
    near = (drawing.box for drawing in page.drawings if not drawing.is_rule and drawing.box.touches(box))
    drawn = [part for part in near if part.area < box.area and part.height < box.height + em]
    return Display(page, lines, hull([*(line.box for line in lines), *rules, *drawn]), number, em, rules)
