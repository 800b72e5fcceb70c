"""Remove the articles that share a page with this one, as letters and editorials do."""

import re

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.typography import LONG_LINE, Typography, family_of, long_lines, same_size
from papershelf.text.keys import letters
from papershelf.text.labels import read_label
from papershelf.text.numbering import split_number
from papershelf.text.sections import names_abstract, names_usual_section

ENTRY = re.compile(r"\[?\d{1,2}[.\]]? [A-Z].*[A-Z]\b[.,]")
LONGEST_MASTHEAD = 300  # characters; more is text that a figure or a column has left
FEWEST_LINES = 4  # of prose; a masthead or a notice above the title has fewer
SHORTEST_TITLE_LINE = 10  # letters
LARGER = 1  # points by which a title is larger than the text, at least
LONGEST_SHARING = 6  # pages; longer articles start and end on pages of their own


def title_lines(title: str, taken: list[Line]) -> list[Line]:
    """Those of the front matter's lines that print the title."""
    key = letters(title)
    shortest = max(min(SHORTEST_TITLE_LINE, len(key)), 1)
    lines = [line for line in taken if len(own := letters(line.text)) >= shortest and own in key]
    largest = max(lines, key=lambda line: line.size, default=None)
    return [line for line in lines if largest and line.page == largest.page and same_size(line.size, largest.size)]


def remove_neighbours(pages: list[Page], title: list[Line], typography: Typography) -> list[int]:
    """Return the pages from which something was removed."""
    if not title or len(pages) > LONGEST_SHARING:
        return []
    first, last = pages[title[0].page - 1], pages[-1]
    shared = []
    before = [line for line in first.lines if _precedes(line.box, title)]
    if sum(_is_prose(line, typography) for line in before) >= FEWEST_LINES:
        shared.append(first.number)
        _remove(first, title, is_before=True)
    following = _next_title(last, title, typography)
    if following:
        shared.append(last.number)
        _remove(last, following, is_before=False)
    return shared


def _is_prose(line: Line, typography: Typography) -> bool:
    """Set like our own text, or an entry of a reference list. A side column on the first page is neither."""
    is_alike = family_of(line.font) == typography.family and same_size(line.size, typography.size)
    return (is_alike or bool(ENTRY.match(line.text))) and len(line.text) >= LONG_LINE and not line.is_graphic


def _precedes(box: Box, title: list[Line]) -> bool:
    """In reading order: above a title that runs across its column, or in a column before the title's."""
    columns, top = hull(each.column for each in title), min(each.box.top for each in title)
    return box.bottom <= top if box.shared_width(columns) > 0 else box.right < columns.left


def _next_title(page: Page, title: list[Line], typography: Typography) -> list[Line]:
    """Set just as our own is, and neither a heading nor a translation of it."""
    own = title[0]
    if own.size < typography.size + LARGER:
        return []
    alike = [x for x in page.lines if x.font == own.font and round(x.size - own.size, 1) == 0 and not x.is_graphic]
    alike = [line for line in alike if page.number > own.page or not _precedes(line.box, title)]
    text = " ".join(line.text for line in alike)
    key, own_key = letters(text), letters(" ".join(line.text for line in title))
    if len(key) < SHORTEST_TITLE_LINE or key in own_key or own_key in key or key.startswith(("suppl", "appendi")):
        return []
    is_numbered = split_number(text)[0] and not text.startswith("A ")
    if is_numbered or any(names_usual_section(line.text) or read_label(line.text) for line in alike):
        return []
    is_translation = any(names_abstract(line.text.partition(":")[0]) for line in page.lines)
    return [] if is_translation else alike[:1]


def _remove(page: Page, title: list[Line], is_before: bool) -> None:
    page.lines = [line for line in page.lines if _precedes(line.box, title) != is_before]
    page.drawings = [drawing for drawing in page.drawings if _precedes(drawing.box, title) != is_before]


def take_masthead(page: Page, title: list[Line]) -> list[Line]:
    """The scraps that are left over the title, and the words in the logos and buttons of its page."""
    scraps = [x for x in page.lines if len(x.text) < 2 * LONG_LINE and (x.is_graphic or x.baseline < title[0].box.top)]
    beside = [x.box for x in long_lines(page) if x.baseline < title[0].box.top and not _precedes(x.box, title)]
    if len(beside) >= FEWEST_LINES:  # the text starts in the next column
        scraps = [line for line in scraps if line.is_graphic or line.box.shared_width(hull(beside)) < 0]
    if sum(len(line.text) for line in scraps) > LONGEST_MASTHEAD:
        return []
    page.lines = [line for line in page.lines if line not in scraps]
    return scraps
