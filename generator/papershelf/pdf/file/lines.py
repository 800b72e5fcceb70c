"""Gather spans into lines, in the order in which the PDF draws them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line, Span

# Distances are in ems.
WIDE_GAP = 1.6  # wider than any stretched word space, and narrower than a gutter
WORD_GAP = 0.2
STACK_WIDTH = 8  # how far from the text so far either half of an inline fraction may start
RAISED = 0.2  # above the baseline, for a superscript
SCRIPT_SIZE = 0.9  # scripts are at most this large, beside the text that carries them
LARGEST_SCRIPT = 0.85  # that TeX sets, beside its base
BASE_WEIGHT = 4  # what a character that is no script counts for, beside one that is
SAME_BASELINE, SAME_ROW = 0.2, 0.3
SCRIPT_SHIFT, LARGEST_SHIFT = 0.9, 0.6  # from the baseline, of a script and of other text in the line
LONGEST_STACKED = 8  # characters in either half of an inline fraction
LEVEL = 0.5  # points; baselines this close are exactly one
RINGS = frozenset("∘◦○")
TEMPERATURE_SCALE = re.compile(r" ?[CF]\b")


def gather_lines(spans: Iterable[Span], page: int, page_box: Box) -> list[Line]:
    groups: list[list[Span]] = []
    carrier: Span | None = None
    right = 0.0
    for span in spans:
        if carrier and _continues(carrier, groups[-1][0].box.left, right, span):
            groups[-1].append(span)
            right = max(right, span.box.right)
            if carrier.font.large_symbols or (span.size * SCRIPT_SIZE > carrier.size and not span.font.large_symbols):
                carrier = span
        else:
            groups.append([span])
            carrier, right = span, span.box.right
    return [make_line(group, page, page_box) for group in groups]


def make_line(spans: list[Span], page: int, column: Box) -> Line:
    if len(spans) == 1:
        span = spans[0]
        return Line(spans, span.text.strip(), span.box, span.baseline, span.size, span.font, page, column)
    main = _main_span(spans)
    level = [span.size for span in spans if abs(span.baseline - main.baseline) < LEVEL and span.font == main.font]
    for index, span in enumerate(spans):
        if main.baseline - span.baseline > RAISED * main.size and _is_ring(span, spans[index + 1 : index + 2]):
            span.text = "".join(sign if sign == " " else "°" for sign in span.text)
            span.baseline, span.size = main.baseline, main.size
    text = "".join(span.text for span in spans).strip()
    return Line(spans, text, hull(span.box for span in spans), main.baseline, max(level), main.font, page, column)


def join_lines(pieces: list[Line]) -> Line:
    """Make one line of pieces that stand in one row."""
    if len(pieces) == 1:
        return pieces[0]
    for piece in pieces[1:]:
        piece.spans[0].text = " " + piece.spans[0].text.lstrip()
    return make_line([span for piece in pieces for span in piece.spans], pieces[0].page, pieces[0].column)


def chained(lines: Iterable[Line], follows: Callable[[Line, Line], bool]) -> list[list[Line]]:
    """The runs of lines in which each follows the one before."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and follows(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def is_raised(span: Span, line: Line) -> bool:
    return span.size < SCRIPT_SIZE * line.size and line.baseline - span.baseline > RAISED * line.size


def in_one_row(first: Line, second: Line) -> bool:
    return abs(first.baseline - second.baseline) < SAME_ROW * first.size and second.box.left > first.box.right - 1


def _is_ring(span: Span, following: list[Span]) -> bool:
    """TeX raises a circle for a degree sign, and a typist the letter o."""
    text = span.text.strip()
    return (bool(text) and RINGS.issuperset(text)) or (
        text in ("o", "O") and any(TEMPERATURE_SCALE.match(x.text) for x in following)
    )


def _main_span(spans: list[Span]) -> Span:
    """The one that gives the line its font and baseline. Long scripts must not outvote a short base."""
    largest = max(spans, key=attrgetter("size"))
    weights: Counter[tuple[str, int]] = Counter()
    samples = {}
    for span in spans:
        key = (span.font.name, round(span.baseline))
        is_base = span.size > LARGEST_SCRIPT * largest.size or abs(span.baseline - largest.baseline) < LEVEL
        weights[key] += 0 if span.font.large_symbols else len(span.text) * (BASE_WEIGHT if is_base else 1)
        samples[key] = span
    return samples[max(weights, key=weights.__getitem__)]


def _continues(carrier: Span, left: float, right: float, span: Span) -> bool:
    if span.embedded != carrier.embedded or not (span.upright and carrier.upright):
        return False
    em = max(carrier.size, span.size)
    gap, shift = (span.box.left - right) / em, abs(span.baseline - carrier.baseline) / em
    if shift < SAME_BASELINE:
        return -WIDE_GAP < gap < WIDE_GAP
    if gap < -WIDE_GAP and span.box.left < left + em:  # back at the margin
        return False
    if span.font.large_symbols or carrier.font.large_symbols or span.text.strip() == "√":  # hung from a raised origin
        return -1 < gap < WIDE_GAP and span.box.shared_height(carrier.box) > 0
    if span.size < SCRIPT_SIZE * carrier.size:
        is_under_title = carrier.font.bold and shift > LARGEST_SHIFT  # as the number of a list's first entry is
        reach = STACK_WIDTH if span.font.math or (len(span.text) < LONGEST_STACKED and not is_under_title) else WIDE_GAP
        return shift < SCRIPT_SHIFT and -reach < gap < reach
    return shift < LARGEST_SHIFT and -1 < gap < WIDE_GAP
