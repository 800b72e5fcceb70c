"""Give every list item the same bullet, whether it was a character, a glyph of a picture font or a small drawing."""

import re
from dataclasses import replace

from papershelf.pdf.file.lines import make_line
from papershelf.pdf.file.page import Line, Page

BULLET = re.compile(r"[•◦▪■●○‣∙·➢►▶❖] ?|[–∗] (?=[^\W\d])")
PICTURE_FONT = re.compile("(?i)dings|dingbat")
DRAWN_BULLET = 0.7  # ems across, at most
MOST_BULLETS = 60  # a page with more small drawings has a scatter plot


def spell_out_bullets(page: Page) -> None:
    dots = [d.box for d in page.drawings if 1.5 < d.box.width < 16 and 0.7 < d.box.height / d.box.width < 1.4]
    dots = dots if len(dots) <= MOST_BULLETS else []
    for index, line in enumerate(page.lines):
        first, *rest = line.spans
        if line.is_graphic:
            continue
        if len(first.text.strip()) < 2 and PICTURE_FONT.search(first.font.name):
            page.lines[index] = make_line([replace(first, text="• "), *rest], line.page, line.column)
            continue
        for dot in dots:
            is_level = line.box.top < dot.middle < line.baseline and dot.width < DRAWN_BULLET * line.size
            if is_level and 0.2 * line.size < line.box.left - dot.right < 1.5 * line.size:
                bullet = replace(first, text="• ", box=dot)
                page.lines[index] = make_line([bullet, *line.spans], line.page, line.column)


def take_bullet(line: Line) -> bool:
    """Remove the bullet that the line starts with, if it has one."""
    if bullet := BULLET.match(line.text):
        first = next(span for span in line.spans if span.text.strip())
        first.text = first.text.lstrip().removeprefix(bullet[0].strip())
    return bool(bullet)
