"""Remove the numbers that count a manuscript's lines, whether they mark each line or every fifth.

"10  time that it takes"  →  "time that it takes"
"""

from collections import Counter, defaultdict
from itertools import pairwise

from papershelf.pdf.file.lines import is_raised, make_line
from papershelf.pdf.file.page import Line, Page, Span
from papershelf.pdf.layout.typography import LONG_LINE

STEPS = (1, 5, 10)
ALIGNED = 8  # points; the numbers of one margin end this close together
FEWEST_NUMBERS = {1: 8, 5: 2, 10: 2}  # on a page, by their step
IN_STEP = 0.7  # the share of the numbers that must follow the one above
LINES_A_NUMBER = 1.5  # at most, for each step; the entries of a numbered list have more
CLEAR = 0.95  # the share of the text beside them that must keep off their strip of the page
FULL_PAGE = 20  # lines
FEWEST_FULL_PAGES = 3
NUMBERED_PAGES = 0.5  # a list of references or an algorithm takes a smaller share of the pages

Number = tuple[Line, Span]


def remove_line_numbers(pages: list[Page]) -> None:
    found = [[strip for strip in _strips(page) if _counts_lines(strip, page)] for page in pages]
    with_text = sum(any(len(line.text) >= LONG_LINE for line in page.lines) for page in pages)
    full_pages = sum(any(_numbers_prose(strip, page) for strip in own) for page, own in zip(pages, found, strict=True))
    if sum(map(bool, found)) <= NUMBERED_PAGES * with_text and full_pages < FEWEST_FULL_PAGES:
        return
    edges = {round(strip[0][1].box.right) for strips in found for strip in strips}
    for page, strips in zip(pages, found, strict=True):
        # A page with few lines has too few numbers to show that they count.
        strips = strips or [s for s in _strips(page) if round(s[0][1].box.right) in edges and _is_clear(s, page)]
        numbers = {id(span) for strip in strips for _, span in strip}
        page.blanks += [span.box for strip in strips for _, span in strip]
        for index, line in enumerate(page.lines):
            if (rest := [span for span in line.spans if id(span) not in numbers]) and len(rest) < len(line.spans):
                page.lines[index] = make_line(rest, line.page, line.column)
        page.lines = [line for line in page.lines if id(line.spans[0]) not in numbers]


def _strips(page: Page) -> list[list[Number]]:
    """The numbers that start or end a line, grouped by where they stand across the page."""
    numbers = [
        (line, span)
        for line in page.lines
        for span in (line.spans[:: len(line.spans) - 1] if len(line.spans) > 1 else line.spans)
        if span.upright and span.text.strip().isdecimal() and not _is_mark(span, line)
    ]
    strips: dict[float, list[Number]] = defaultdict(list)
    edge = -float(ALIGNED)
    for number in sorted(numbers, key=lambda number: number[1].box.right):
        edge = edge if number[1].box.right < edge + ALIGNED else number[1].box.right
        strips[edge].append(number)
    return [sorted(strip, key=lambda number: number[1].baseline) for strip in strips.values()]


def _is_mark(span: Span, line: Line) -> bool:
    """The raised number of a note or a reference touches its text."""
    return is_raised(span, line) and span is line.spans[0] and line.spans[1].box.left - span.box.right < line.size / 2


def _counts_lines(strip: list[Number], page: Page) -> bool:
    steps = Counter(int(lower.text) - int(upper.text) for (_, upper), (_, lower) in pairwise(strip))
    step = max(STEPS, key=steps.__getitem__)
    if len(strip) < FEWEST_NUMBERS[step] or steps[step] < IN_STEP * steps.total():
        return False
    top, bottom = strip[0][1].box.top, strip[-1][1].box.bottom
    beside = [x for x in page.lines if top <= x.baseline <= bottom + 1 and len(x.text) >= LONG_LINE]
    rows = len({round(line.baseline) for line in beside})
    return 0 < rows <= LINES_A_NUMBER * step * len(strip) * len(_sides(strip, beside)) and _is_clear(strip, page)


def _numbers_prose(strip: list[Number], page: Page) -> bool:
    """A whole page of it, as in a manuscript whose long supplement has no numbers."""
    counted = int(strip[-1][1].text) - int(strip[0][1].text)
    prose = sum(len(line.text) >= 2 * LONG_LINE and not line.font.typewriter for line in page.lines)
    return counted >= FULL_PAGE and prose > IN_STEP * counted


def _sides(strip: list[Number], lines: list[Line]) -> set[bool]:
    return {line.box.centre < strip[0][1].box.left for line in lines}


def _is_clear(strip: list[Number], page: Page) -> bool:
    own, right = {id(span) for _, span in strip}, min(span.box.right for _, span in strip)
    spans = [span for line in page.lines for span in line.spans if id(span) not in own]
    crossing = sum(len(span.text) for span in spans if span.box.left < right < span.box.right + ALIGNED / 2)
    return crossing <= (1 - CLEAR) * sum(len(span.text) for span in spans)
