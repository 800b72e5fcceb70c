"""Draw part of a page as a small, sharp WebP."""

import io
from collections.abc import Iterable

from PIL import Image, ImageChops, ImageOps

from papershelf.pdf.file.bindings import NEAR_WHITE, inked_part
from papershelf.pdf.file.document import Document
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.page import Page
from papershelf.pictures import ImageFile

TEXT_SIZE = 16  # CSS pixels; a crop is shown so that the paper's body text would be this large
DENSITY = 2  # pixels of the file to a CSS pixel
SLIDE_DENSITY = 1.5  # a slide's type is large, and needs fewer
WIDEST = 1400  # pixels; a phone shows about 1,100
TALLEST = 2400
BORDER = 4  # pixels
GREY_STEP = 51  # six shades draw smooth letters, and pack losslessly into a fraction of the bytes
LINE_ART_GREYS = 0.2  # in line art, at most this share of the pixels is neither ink nor paper
FLAT_TONE = 0.01  # of the pixels; more of one grey are a shaded area
NEAR_BLACK = 10
# The least efforts that pack well: a step lower is a fifth to a half quicker, and its files 25 to 60% larger.
LOSSLESS = {"lossless": True, "method": 1, "quality": 20}
LOSSY = {"method": 2, "quality": 72}
FEW_GREYS = [round(value / GREY_STEP) * GREY_STEP for value in range(256)]


def crop(document: Document, page: Page, box: Box, text_size: float, hidden: Iterable[Box] = ()) -> ImageFile | None:
    """The ink inside `box`, less the parts in `hidden`; None when there is none."""
    box = box.clipped(page.box)
    if min(box.width, box.height) < 1:
        return None
    shown = TEXT_SIZE / text_size
    scale = min(DENSITY * shown, WIDEST / box.width, TALLEST / box.height)
    image = document.draw(page, box, scale)
    for part in hidden:
        edges = (part.left - box.left, part.top - box.top, part.right - box.left, part.bottom - box.top)
        left, top, right, bottom = (round(edge * scale) for edge in edges)
        image.paste("white", (left - 1, top - 1, right + 1, bottom + 1))
    ink = inked_part(image)
    if not ink:
        return None
    image = ImageOps.expand(image.crop(ink), BORDER, "white")
    width, height = (max(1, round(length / scale * shown)) for length in image.size)
    return ImageFile(_encode(image), "webp", width, height)


def whole_page(document: Document, page: Page, width: int) -> ImageFile:
    """`width` is in CSS pixels."""
    image = document.draw(page, page.box, min(WIDEST / page.box.width, SLIDE_DENSITY * width / page.box.width))
    return ImageFile(_encode(image), "webp", width, max(1, round(width * image.height / image.width)))


def _encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    if _is_grey(image) and _is_line_art(grey := image.convert("L")):
        grey.point(FEW_GREYS).save(file, "WEBP", **LOSSLESS)
    else:
        image.save(file, "WEBP", **LOSSY)
    return file.getvalue()


def _is_grey(image: Image.Image) -> bool:
    red, green, blue = image.reduce(2).split()
    return not (ImageChops.difference(red, green).getbbox() or ImageChops.difference(green, blue).getbbox())


def _is_line_art(grey: Image.Image) -> bool:
    """Black on white. Shaded areas do not count, since their exact tone may carry meaning."""
    counts = grey.histogram()
    between = counts[NEAR_BLACK:NEAR_WHITE]
    return sum(between) < LINE_ART_GREYS * sum(counts) and max(between) < FLAT_TONE * sum(counts)
