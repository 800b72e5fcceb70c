"""Give every list item the same bullet, whether it was a character, a glyph of a picture font or a small drawing."""

import re
from dataclasses import replace

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import make_line
from papershelf.pdf.file.page import Line, Page

BULLET = re.compile(r"[•◦▪■●○‣∙·➢►▶❖] ?|[–∗] (?=[^\W\d])")
ENTRY_LABEL = re.compile(r"\[[\w+ ]{1,12}\] +(?=[^\W\da-z]|(?:van|de|von) )|\d{1,3}\. +(?=[^\W\da-z])")
PICTURE_FONT = re.compile("(?i)dings|dingbat")
DRAWN_BULLET = 0.7  # ems across, at most
BULLET_GAP = (0.2, 1.5)  # ems, from a bullet to its text
LIST_INDENT = 0.5  # ems, at least, from one level of a list to the next
DOT_WIDTH = (1.5, 16)  # points
ROUNDNESS = 0.7  # a dot's shorter side over its longer, at least
MOST_BULLETS = 60  # a page with more small drawings has a scatter plot


def spell_out_bullets(page: Page) -> None:
    dots = [d.box for d in page.drawings if _is_dot(d.box)]
    dots = dots if len(dots) <= MOST_BULLETS else []
    for index, line in enumerate(page.lines):
        first, *rest = line.spans
        if line.is_graphic:
            continue
        if len(first.text.strip()) <= 1 and PICTURE_FONT.search(first.font.name):
            page.lines[index] = make_line([replace(first, text="• "), *rest], line.page, line.column)
            continue
        for dot in dots:
            is_level = line.box.top < dot.middle < line.baseline and dot.width < DRAWN_BULLET * line.size
            if is_level and BULLET_GAP[0] < (line.box.left - dot.right) / line.size < BULLET_GAP[1]:
                bullet = replace(first, text="• ", box=dot)
                page.lines[index] = make_line([bullet, *line.spans], line.page, line.column)


def _is_dot(box: Box) -> bool:
    shorter, longer = sorted((box.width, box.height))
    return DOT_WIDTH[0] < box.width < DOT_WIDTH[1] and shorter > ROUNDNESS * longer


def open_lists(margins: list[float], margin: float, em: float) -> list[float]:
    """The margins of the lists that are open once an item starts at `margin`, from the outermost."""
    return [*(outer for outer in margins if outer < margin - LIST_INDENT * em), margin]


def take_bullet(line: Line) -> bool:
    """Remove the bullet that the line starts with, if it has one."""
    if bullet := BULLET.match(line.text):
        first = next(span for span in line.spans if span.text.strip())
        first.text = first.text.lstrip().removeprefix(bullet[0].strip())
    return bool(bullet)
