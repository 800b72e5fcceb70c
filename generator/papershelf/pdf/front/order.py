"""The order in which a first page is read: its main column from the top, and then the side columns."""

from itertools import combinations

from papershelf.pdf.file.geometry import Box, hull, stretches
from papershelf.pdf.front.paragraphs import Paragraph

WIDEST_SIDE_COLUMN = 0.3  # of the page
NARROWEST_MAIN_COLUMN = 0.42
FEWEST_ROWS = 3  # of a paragraph that shows where the main column is
SIDE_SIZE = 0.96  # its type is smaller than this share of the running text's
BAND_GAP = 1.2  # ems of blank across the page, which end a set of columns


def side_column(paragraphs: list[Paragraph], page: Box, text_size: float) -> list[Paragraph]:
    """Narrow paragraphs in small type that stand beside a wide column."""
    wide = [
        p.box for p in paragraphs if p.box.width > NARROWEST_MAIN_COLUMN * page.width and len(p.rows) >= FEWEST_ROWS
    ]
    small = [
        p
        for p in paragraphs
        if p.box.width < WIDEST_SIDE_COLUMN * page.width and p.main_line.size < SIDE_SIZE * text_size
    ]
    pairs = [(p.box, box) for p in small for box in wide if box.shared_height(p.box) > 0 > box.shared_width(p.box)]
    return [p for p in small if any(p.box.shared_width(side) > 0 > p.box.shared_width(main) for side, main in pairs)]


def in_reading_order(paragraphs: list[Paragraph], em: float) -> list[Paragraph]:
    """Cut the page into bands at wide blanks, and each band into columns where it has them."""
    if len(paragraphs) < 2:
        return paragraphs
    for parts in (_bands(paragraphs, BAND_GAP * em), _side_by_side(_columns(paragraphs)), _bands(paragraphs, 0)):
        if len(parts) > 1:
            return [paragraph for part in parts for paragraph in in_reading_order(part, em)]
    return sorted(paragraphs, key=lambda paragraph: paragraph.box.top)


def _bands(paragraphs: list[Paragraph], gap: float) -> list[list[Paragraph]]:
    """Without a wide blank between them, bands that share their columns stay together: a heading with its text."""
    bands: list[list[Paragraph]] = []
    for top, bottom in reversed(stretches(((p.box.top, p.box.bottom) for p in paragraphs), gap)):
        band = [p for p in paragraphs if top <= p.box.top <= bottom]
        if bands and not gap and len(_columns(bands[-1] + band)) > 1:
            bands[-1] += band
        else:
            bands.append(band)
    return bands[::-1]


def _side_by_side(columns: list[list[Paragraph]]) -> list[list[Paragraph]]:
    """A centred name and the short heading under it are no two columns."""
    boxes = [hull(paragraph.box for paragraph in column) for column in columns]
    return columns if any(one.shared_height(other) > 0 for one, other in combinations(boxes, 2)) else []


def _columns(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    edges = stretches((p.box.left, p.box.right) for p in paragraphs)
    return [[p for p in paragraphs if left <= p.box.left <= right] for left, right in edges]
