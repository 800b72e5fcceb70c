"""Take a paper's pages apart into floats, formulas and the lines of running text."""

from dataclasses import dataclass, field, replace
from itertools import filterfalse

from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.bullets import spell_out_bullets
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.columns import find_columns
from papershelf.pdf.layout.direction import order_right_to_left, runs_right_to_left
from papershelf.pdf.layout.floats import Region, find_floats, lines_in_tables
from papershelf.pdf.layout.formulas import Display, find_displays
from papershelf.pdf.layout.frames import order_frames
from papershelf.pdf.layout.furniture import remove_furniture
from papershelf.pdf.layout.initials import join_initials
from papershelf.pdf.layout.legibility import scanned_pages, unreadable_pages
from papershelf.pdf.layout.line_numbers import remove_line_numbers
from papershelf.pdf.layout.order import put_in_reading_order
from papershelf.pdf.layout.stamps import remove_stamps, remove_watermarks
from papershelf.pdf.layout.typography import Typography, long_lines, study_typography

FEW_PAGES = 3  # in a longer document, the text outweighs its tables


@dataclass(slots=True)
class Layout:
    pages: list[Page]  # whose lines end up as the running text and the formulas, in reading order
    typography: Typography
    is_stamped: bool = False  # by the site that it was downloaded from
    scanned: set[int] = field(default_factory=set)  # the pages whose text was made by OCR
    unreadable: list[Page] = field(default_factory=list)  # left empty, to be shown as pictures
    captions: list[Caption] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    displays: list[Display] = field(default_factory=list)


def clear_margins(pages: list[Page]) -> Layout:
    """The first step, which leaves in each page's lines only what the paper says."""
    is_stamped = remove_stamps(pages)
    scanned = scanned_pages(pages)
    unreadable = unreadable_pages(pages, scanned)
    for page in unreadable:
        page.lines, page.spans, page.drawings = [], [], []
    for page in filter(runs_right_to_left, pages):
        order_right_to_left(page)
    remove_line_numbers(pages)
    find_columns(pages)
    typography = _typography_of_the_text(pages)
    remove_watermarks(pages, typography.size)
    remove_furniture(pages, typography)
    join_initials(pages, typography)
    return Layout(pages, typography, is_stamped, scanned, unreadable)


def clear_slides(pages: list[Page]) -> Layout:
    """A deck needs no more than this."""
    is_stamped = remove_stamps(pages)
    find_columns(pages)
    return Layout(pages, study_typography(pages), is_stamped)


def take_apart(layout: Layout) -> None:
    """The second step, for what the front matter has left."""
    pages, typography = layout.pages, layout.typography
    for page in filterfalse(runs_right_to_left, pages):
        put_in_reading_order(page, page.number in layout.scanned)
    layout.captions, layout.regions = find_floats(pages, typography, layout.scanned)
    for page in pages:
        if not runs_right_to_left(page):
            order_frames(page, [region.box for region in layout.regions if region.page is page])
        spell_out_bullets(page)
    layout.displays = [display for page in pages for display in find_displays(page, typography)]


def _typography_of_the_text(pages: list[Page]) -> Typography:
    """Where the small type of tables passes for the body's, a paragraph would pass for the title."""
    typography = study_typography(pages)
    if len(pages) > FEW_PAGES:
        return typography
    in_tables = {line for page in pages for line in lines_in_tables(page, typography)}
    text = [replace(page, lines=[line for line in page.lines if line not in in_tables]) for page in pages]
    return study_typography(text) if in_tables and any(map(long_lines, text)) else typography
