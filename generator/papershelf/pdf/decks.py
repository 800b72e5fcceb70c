"""Recognise a slide deck, and read each slide's title and text."""

from collections import Counter
from statistics import median

from papershelf.model.blocks import Block, Figure, ListItem, Paragraph
from papershelf.pdf.crops import whole_page
from papershelf.pdf.file.lines import chained, in_one_row, join_lines
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.bullets import BULLET, open_lists, spell_out_bullets, take_bullet
from papershelf.pdf.layout.furniture import DIGITS
from papershelf.pdf.layout.typography import same_size
from papershelf.pdf.marking import marked_text
from papershelf.pdf.reading import Reading
from papershelf.restore.talk.slides import Slide

LARGE_TYPE = 1 / 45  # of the page's height; a paper's type is about 1/80
TITLE_BAND = 0.3  # of the slide's height
EDGE_BAND = 0.12  # where the theme repeats the talk's title, the date and the slide's number
TITLE_LEADING, TEXT_LEADING = 2.0, 1.55  # ems, at most, from one line to the next
TIGHTEST_LEADING = 0.8
WIDE = 1.1  # times its height, for a slide
LITTLE_TEXT = 600  # characters on a usual page
LONGEST_LABEL = 10  # characters; the type of a chart's labels says nothing
FEWEST_REPEATS = 3
BANDS = 20  # to a slide's height, within one of which the theme's text stays
SMALLER = 0.6  # type below this share of another's is not of its rank
SECTION_SLIDE_LINES = 5  # at most
TITLE_LINES = 3  # at most
SLIDE_WIDTH = 800  # CSS pixels


def is_deck(pages: list[Page]) -> bool:
    """Wide pages with large type, or with hardly any text."""
    if 2 * sum(page.box.width > WIDE * page.box.height for page in pages) <= len(pages):
        return False
    sizes = [line.size / page.box.height for page in pages for line in page.lines if len(line.text) > LONGEST_LABEL]
    characters = median(sum(len(line.text) for line in page.lines) for page in pages)
    return characters < LITTLE_TEXT or not sizes or median(sizes) > LARGE_TYPE


def read_slides(reading: Reading) -> list[Slide]:
    pages = reading.layout.pages
    repeats = Counter(key for page in pages for key in {_wording(line, page) for line in page.lines})
    limit = max(FEWEST_REPEATS, len(pages) / 2)
    slides = []
    for page in pages:
        spell_out_bullets(page)
        lines = [
            line
            for line in page.lines
            if line.text and not (_at_edge(line, page) and repeats[_wording(line, page)] >= limit)
        ]
        lines = [join_lines(row) for row in chained(lines, in_one_row)]
        title = _title(lines, page)
        lines = [line for line in lines if line not in title and not _is_breadcrumb(line, title, page)]
        picture = reading.picture(whole_page(reading.document, page, SLIDE_WIDTH), f"Slide {page.number}")
        body = _body([line for line in lines if not line.is_graphic], reading)
        if labels := [line for line in lines if line.is_graphic]:
            body.append(Paragraph(marked_text(labels, reading, emphasis=False)))
        heading = marked_text(title, reading, emphasis=False)
        slides.append(Slide(page.number, heading, [Figure(pictures=[picture]), *body]))
    return slides


def _wording(line: Line, page: Page) -> tuple[str, int]:
    return DIGITS.sub("", line.text), round(BANDS * line.baseline / page.box.height)


def _at_edge(line: Line, page: Page) -> bool:
    return min(line.box.middle, page.box.height - line.box.middle) < EDGE_BAND * page.box.height


def _is_breadcrumb(line: Line, title: list[Line], page: Page) -> bool:
    """Some themes name the current section in small type above the title."""
    return (
        bool(title)
        and _at_edge(line, page)
        and line.baseline < title[0].box.top
        and line.size < SMALLER * title[0].size
    )


def _title(lines: list[Line], page: Page) -> list[Line]:
    """The largest type near the top; on a title or section slide, wherever it is."""
    wordy = [line for line in lines if sum(map(str.isalpha, line.text)) > 1 and not BULLET.match(line.text)]
    largest = max((line.size for line in wordy), default=0)
    if page.number > 1 and len(lines) > SECTION_SLIDE_LINES:
        wordy = [line for line in wordy if line.box.top < TITLE_BAND * page.box.height]
    first = max(wordy, key=lambda line: (round(line.size), -line.box.top), default=None)
    if first is None or first.size < SMALLER * largest:
        return []
    if (
        page.number > 1
        and sum(line.font == first.font and same_size(line.size, first.size) for line in lines) > TITLE_LINES
    ):
        return []  # the first item of a list
    title = [first]
    for line in lines[lines.index(first) + 1 :][: TITLE_LINES - 1]:
        if not (_wraps(title[-1], line, TITLE_LEADING) and line.font == first.font and not BULLET.match(line.text)):
            break
        title.append(line)
    return title


def _wraps(above: Line, line: Line, leading: float) -> bool:
    step = (line.baseline - above.baseline) / line.size
    return (
        same_size(above.size, line.size) and TIGHTEST_LEADING < step < leading and above.box.shared_width(line.box) > 0
    )


def _body(lines: list[Line], reading: Reading) -> list[Block]:
    items: list[tuple[bool, list[Line]]] = []
    for line in lines:
        marked = take_bullet(line)
        if items and not marked and _wraps(items[-1][1][-1], line, TEXT_LEADING) and not line.text[:1].isupper():
            items[-1][1].append(line)
        else:
            items.append((marked, [line]))
    blocks: list[Block] = []
    margins: list[float] = []
    for marked, item in items:
        margins = open_lists(margins, item[0].box.left, item[0].size) if marked else []
        if text := marked_text(item, reading):
            blocks.append(ListItem(text, depth=len(margins) - 1) if marked else Paragraph(text))
    return blocks
