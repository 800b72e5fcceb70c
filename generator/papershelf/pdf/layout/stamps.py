"""Remove what was printed over a finished page: download stamps and watermarks."""

from collections import Counter

from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.furniture import PLACE
from papershelf.pdf.layout.typography import long_lines, same_size
from papershelf.text.keys import letters
from papershelf.text.stamps import LIKELY_STAMP, SURE_STAMP

EDGE = 0.07  # of the page's height; running text keeps further from the top and bottom
STAMP_LEADING = 1.0  # ems of white space, at most, between the lines of one stamp
STAMP_LINES = 3  # from the line that gives a stamp away to its farthest
WATERMARK_SIZE = 1.5  # times the body text's, at least
PALE = 110  # of 255; text that is meant to be read is darker in at least one colour


def remove_stamps(pages: list[Page]) -> bool:
    """They leave the text, and their places are noted so that no picture shows them. True if there were any."""
    found = any(_may_be_stamp(text) for page in pages for text in page.annotations)
    suspects = [[line for line in page.lines if _may_be_stamp(line.text)] for page in pages]
    repeats = Counter(key for lines in suspects for key in {_printing(line) for line in lines})
    for page, lines in zip(pages, suspects, strict=True):
        stamps = {x for x in lines if SURE_STAMP.search(x.text) or repeats[_printing(x)] > 1 or _is_at_edge(x, page)}
        for _ in range(STAMP_LINES if stamps else 0):
            stamps |= {line for line in page.lines if any(_goes_with(stamp, line, page) for stamp in stamps)}
        page.blanks += [line.box for line in page.lines if line in stamps]
        _remove(page, stamps)
        found = found or bool(stamps)
    return found


def remove_watermarks(pages: list[Page], body_size: float) -> None:
    """Large type that stands in one place on most pages, or that is pale or aslant and lies over the text."""
    large = [[line for line in page.lines if line.size > WATERMARK_SIZE * body_size] for page in pages]
    repeats = Counter(key for lines in large for key in {_printing(line) for line in lines} if key[0])
    for page, lines in zip(pages, large, strict=True):
        _remove(page, {x for x in lines if repeats[_printing(x)] > max(1, len(pages) / 2) or _lies_over_text(x, page)})


def _may_be_stamp(text: str) -> bool:
    return bool(LIKELY_STAMP.search(text) or SURE_STAMP.search(text))


def _printing(line: Line) -> tuple[str, int]:
    return letters(line.text), round(line.box.middle / PLACE)


def _is_at_edge(line: Line, page: Page) -> bool:
    if line.spans[0].upright:
        return min(line.box.top, page.box.height - line.box.bottom) < EDGE * page.box.height
    return min(line.box.left, page.box.width - line.box.right) < EDGE * page.box.height


def _goes_with(stamp: Line, line: Line, page: Page) -> bool:
    if stamp.spans[0].upright != line.spans[0].upright or not same_size(stamp.size, line.size):
        return False
    if not stamp.spans[0].upright:
        return stamp.box.shared_width(line.box) > -STAMP_LEADING * stamp.size and _is_at_edge(line, page)
    if line.font != stamp.font or line.text.isdigit():
        return False
    overlap = stamp.box.shared_height(line.box)
    return overlap > 0 or (overlap > -STAMP_LEADING * stamp.size and _is_in_own_type(stamp, page))


def _is_in_own_type(stamp: Line, page: Page) -> bool:
    return sum(line.font == stamp.font and same_size(line.size, stamp.size) for line in page.lines) <= 2 * STAMP_LINES


def _lies_over_text(line: Line, page: Page) -> bool:
    """A title may be pale too, on a dark band, but no prose runs through it."""
    prose = (other for other in long_lines(page) if other is not line)
    if len(letters(line.text)) <= 1 or not any(line.box.grown(-PLACE).touches(other.box) for other in prose):
        return False
    return not line.spans[0].upright or min(line.spans[0].colour()) > PALE


def _remove(page: Page, lines: set[Line]) -> None:
    if lines:
        spans = {id(span) for line in lines for span in line.spans}
        page.lines = [line for line in page.lines if line not in lines]
        page.spans = [span for span in page.spans if id(span) not in spans]
