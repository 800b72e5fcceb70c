"""Which pages are scans, and which have no text that can be trusted."""

import re

from papershelf.pdf.file.geometry import hull
from papershelf.pdf.file.page import Page

LEAST_TEXT = 100  # characters on a page; a scan may still carry a library's stamp
WHOLE_PAGE = 0.85  # the share of a page that its scan covers
MOST_OF_PAGE = 0.45  # a scan that was trimmed covers this much, but so may a figure
OUTLINED_LETTERS = 200  # shapes on a page with no text; its letters were turned into drawings
LEAST_READABLE = 0.5  # the share of letters, digits and stops; even a page of formulas has more
LEAST_VOWELS = 0.22  # of the Latin letters; every language has a third or more, and letters in a cipher a sixth
JUDGED_LETTERS = 400  # with fewer, the vowels say nothing
UNREADABLE = re.compile(r"[^\w.,()·…-]")
SEQUENCE = re.compile(r"[A-Za-z]{20,}|\b[A-Z]{10}\b")  # of bases or amino acids


def scanned_pages(pages: list[Page]) -> set[int]:
    """Any text that these have was made by OCR."""
    pictures = {page.number for page in pages if _is_picture(page, MOST_OF_PAGE)}
    if 2 * len(pictures) > len(pages):
        return pictures
    return {page.number for page in pages if _is_textless(page) and _is_picture(page, WHOLE_PAGE)}


def unreadable_pages(pages: list[Page], scanned: set[int]) -> list[Page]:
    has_text = not all(map(_is_textless, pages))
    return [
        page
        for page in pages
        if _is_garbled(page)
        or (page.number in scanned and _is_textless(page))
        or (not page.lines and len(page.drawings) > (OUTLINED_LETTERS if has_text else 0))
    ]


def _is_picture(page: Page, share: float) -> bool:
    """A scan may be wrapped in an included graphic, but so may a journal's letterhead. Its text lies on it."""
    is_textless = _is_textless(page)
    images = [drawing.box for drawing in page.drawings if drawing.is_image or (is_textless and drawing.included)]
    if sum(image.area for image in images) <= share * page.box.area:
        return False
    whole = hull(images)
    return is_textless or sum(whole.holds_centre_of(line.box) for line in page.lines) > WHOLE_PAGE * len(page.lines)


def _is_textless(page: Page) -> bool:
    return sum(len(line.text) for line in page.lines) < LEAST_TEXT


def _is_garbled(page: Page) -> bool:
    """Its fonts do not say which letters they show, or say others."""
    spaced = " ".join(line.text for line in page.lines if not line.is_graphic and not line.font.math)
    text = "".join(spaced.split())
    if len(text) < LEAST_TEXT:
        return False
    if len(UNREADABLE.findall(text)) > (1 - LEAST_READABLE) * len(text):
        return True
    latin = "".join(re.findall("[A-Za-z]+", SEQUENCE.sub("", spaced))).lower()
    is_latin = len(latin) > max(JUDGED_LETTERS, LEAST_READABLE * len(text))
    return is_latin and sum(map(latin.count, "aeiouy")) < LEAST_VOWELS * len(latin)
