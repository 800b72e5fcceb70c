"""How a document is set: the size, face and leading of its text. Gathered once, for the other steps to decide from."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from papershelf.pdf.file.fonts import USUAL_SIZE, Font
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.page import Line, Page

FONT_VARIANT = re.compile(r"(?:PS)?(?:MT)?(?:[-,+.].*)?$")
LONG_LINE = 30  # characters; shorter lines say little about margins
LINES_FOR_A_LAYOUT = 10  # a page with fewer long lines cannot show columns of its own
CROSSING = 12  # points by which a line must reach into a column to stand in it
LEAST_LEADING = 1.25  # ems; type of a size that is seldom used may be set this loosely
LEADINGS = (0.9, 2.6)  # ems, from solid to double spacing
FLUSH = 2  # points by which a justified line may miss its margin
SAME_SIZE = 0.06  # font expansion and rounding move sizes by less than this share


@dataclass(frozen=True, slots=True)
class Typography:
    size: float  # of the body text, in points
    leading: float  # from baseline to baseline, in ems
    justified: bool
    family: str
    other_leadings: dict[int, float]  # by size, to half a point, for each that is used for more than a few lines

    def leading_of(self, size: float) -> float:
        if same_size(size, self.size):
            return self.leading
        return max(self.other_leadings.get(round(2 * size), self.leading), LEAST_LEADING)


@cache
def family_of(font: Font) -> str:
    """One PDF may have several names for a typeface: "TimesNewRomanPS-BoldMT", "Times New Roman,Bold"."""
    return FONT_VARIANT.sub("", font.name.replace(" ", "")).lower()


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= SAME_SIZE * max(first, second)


def study_typography(pages: list[Page]) -> Typography:
    """The pages must have their columns."""
    lines = [line for page in pages for line in long_lines(page)] or [line for page in pages for line in page.lines]
    sizes = Counter(round(line.size, 1) for line in lines)
    # A long bibliography in small type can outweigh the text.
    size = max((size for size, count in sizes.items() if 2 * count > max(sizes.values())), default=0) or USUAL_SIZE
    body = [line for line in lines if same_size(line.size, size)]
    justified = sum(abs(line.shortfall) < FLUSH for line in body) > len(body) / 2
    families = Counter(family_of(line.font) for line in body)
    by_size: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_size[round(2 * line.size)].append(line)
    others = {key: _leading(own, key / 2) for key, own in by_size.items() if key and len(own) >= LINES_FOR_A_LAYOUT}
    family = max(families, key=families.__getitem__, default="")
    return Typography(size, _leading(body, size), justified, family, others)


def _leading(lines: list[Line], size: float) -> float:
    steps = Counter(round((below.baseline - above.baseline) / size, 2) for above, below in pairwise(lines))
    likely = (step for step in steps if LEADINGS[0] < step < LEADINGS[1])
    return max(likely, key=steps.__getitem__, default=LEAST_LEADING)


def column_of(box: Box, page: Page) -> Box:
    crossed = [column for column in page.columns if column.shared_width(box) > min(box.width / 2, CROSSING)]
    if len(crossed) > 1:
        return crossed[0]._replace(right=crossed[-1].right)
    return crossed[0] if crossed else max(page.columns, key=box.shared_width)


def long_lines(page: Page) -> list[Line]:
    return [line for line in page.lines if len(line.text) >= LONG_LINE and not line.is_graphic]
