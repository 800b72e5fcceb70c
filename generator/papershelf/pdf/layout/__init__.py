"""Take a paper's pages apart into floats, formulas and the lines of running text."""

from dataclasses import dataclass

from papershelf.pdf.file.page import Page
from papershelf.pdf.layout.bullets import spell_out_bullets
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats import Region, find_floats
from papershelf.pdf.layout.formulas import Display, find_displays
from papershelf.pdf.layout.furniture import remove_furniture
from papershelf.pdf.layout.order import put_in_reading_order
from papershelf.pdf.layout.typography import Typography, study_typography


@dataclass(slots=True)
class Layout:
    pages: list[Page]  # whose lines are now the running text and the formulas, in reading order
    typography: Typography
    captions: list[Caption]
    regions: list[Region]
    displays: list[Display]


def lay_out(pages: list[Page]) -> Layout:
    typography = study_typography(pages)
    remove_furniture(pages, typography)
    for page in pages:
        put_in_reading_order(page)
    captions, regions = find_floats(pages, typography)
    for page in pages:
        spell_out_bullets(page)
    displays = [display for page in pages for display in find_displays(page, typography)]
    return Layout(pages, typography, captions, regions, displays)
