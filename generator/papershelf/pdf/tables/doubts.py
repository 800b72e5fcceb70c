"""The signs that a grid may not be the table as printed. Any one of them has the picture shown instead."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.page import Drawing
from papershelf.pdf.layout.floats.ruling import IN_LINE
from papershelf.pdf.tables.guesses import FEWEST_IN_LANES, figures_in_lanes
from papershelf.pdf.tables.phrases import QUALIFIER
from papershelf.pdf.tables.places import Places
from papershelf.pdf.tables.rows import Cell
from papershelf.pdf.tables.tears import (
    has_loose_lines,
    has_staggered_rows,
    has_torn_figures,
    has_torn_head,
    has_torn_value,
)

CELL_GAP = 1.0  # ems; figures that are further apart are not one value
WIDEST_SPACE = 2.5  # ems; nor are words, in a line that is not justified
TRAILING_COMPARISON = re.compile(r"\d ?[<>≤≥]$")
SPANNING_FIGURES = 0.2  # of the body's cells, at most
FULL_ENOUGH = 0.3  # of the places, at least


def _is_no_grid(cells: list[Cell], places: Places) -> bool:
    return (
        places.width < 2 or len(places.rows) < 2 or len(places.owners) < FULL_ENOUGH * places.width * len(places.rows)
    )


def _is_sideways(cells: list[Cell], places: Places) -> bool:
    """A few headers may be turned, but not the lines of one cell, nor the table."""
    turned = [cell for cell in cells if not all(word.upright for phrase in cell.phrases for word in phrase.words)]
    return 2 * len(turned) > len(cells) or any(len(cell.phrases) > 1 for cell in turned)


def _is_included(cells: list[Cell], places: Places) -> bool:
    """The rules and shading inside an included graphic are not known."""
    return any(cell.phrases[0].words[0].embedded for cell in cells)


def _has_overlaps(cells: list[Cell], places: Places) -> bool:
    return any(places.owners.get((y, x)) is not cell for cell in cells for y in cell.rows for x in cell.columns)


def _has_graphics(cells: list[Cell], places: Places) -> bool:
    """A drawn tick, a bar or a picture says what no text does. A ground has text on it, or lines up with one."""
    sheet = places.sheet
    texts = sorted((phrase.box for phrase in sheet.phrases), key=lambda box: box.middle)

    def is_ground(box: Box) -> bool:
        first, end = (bisect_left(texts, y, key=lambda text: text.middle) for y in (box.top, box.bottom))
        return any(box.holds_centre_of(text) and box.width > text.height for text in texts[first:end])

    drawings = [drawing for drawing in sheet.ruling.others if drawing.box.width < sheet.box.width]
    grounds = [drawing for drawing in drawings if is_ground(drawing.box)]
    sides = {side for ground in grounds for side in _sides(ground.box)}
    return any(sides.isdisjoint(_sides(each.box)) and not _is_padding(each, grounds) for each in drawings)


def _is_padding(drawing: Drawing, grounds: list[Drawing]) -> bool:
    """A word processor shades the margins of a cell apart from its lines."""
    near = drawing.box.grown(IN_LINE)
    return bool(drawing.fill) and any(ground.fill == drawing.fill and ground.box.touches(near) for ground in grounds)


def _sides(box: Box) -> list[tuple[str, int, int]]:
    return [("row", round(box.top), round(box.bottom)), ("column", round(box.left), round(box.right))]


def _has_fused_cells(cells: list[Cell], places: Places) -> bool:
    """Side by side or one under another, where a lane or a row was missed."""
    return any(_is_gapped(cell) or (cell.rows.start >= places.head and _is_a_list_of_figures(cell)) for cell in cells)


def _is_a_list_of_figures(cell: Cell) -> bool:
    return sum(phrase.is_number for phrase in cell.phrases) > 2 and not QUALIFIER.search(cell.text)


def _is_gapped(cell: Cell) -> bool:
    """Only lines that are justified have wide spaces, and a cell's last line is not."""
    for phrase in cell.phrases:
        widest = CELL_GAP if phrase.is_number else WIDEST_SPACE if phrase is cell.phrases[-1] else float("inf")
        for before, word in pairwise(phrase.words):
            is_held = phrase.is_number and QUALIFIER.search(before.text[-1:] + word.text.lstrip()[:1])
            if word.box.left - before.box.right > widest * phrase.size and not is_held:
                return True
    return False


def _has_stray_figures(cells: list[Cell], places: Places) -> bool:
    body = [cell for cell in cells if cell.rows.start >= places.head]
    return sum(len(cell.columns) > 1 and cell.phrases[0].is_number for cell in body) > SPANNING_FIGURES * len(body)


def _has_figures_between_headers(cells: list[Cell], places: Places) -> bool:
    """They would be shown under a header that is not theirs."""
    headers = {cell.columns.start for cell in cells if cell.rows.start < places.head and len(cell.columns) == 1}
    return sum(headers.issuperset(cell.columns) for cell in figures_in_lanes(cells, places)) >= FEWEST_IN_LANES


def _has_mirrored_signs(cells: list[Cell], places: Places) -> bool:
    """A value that was typed from right to left prints "8 >" where its text says "8 <"."""
    values = (cell for cell in cells if cell.rows.start >= places.head and cell.columns.start)
    return any(cell.phrases[0].is_number and TRAILING_COMPARISON.search(cell.text) for cell in values)


DOUBTS: dict[str, Callable[[list[Cell], Places], bool]] = {
    "no grid": _is_no_grid,
    "sideways": _is_sideways,
    "included": _is_included,
    "cells overlap": _has_overlaps,
    "graphics": _has_graphics,
    "fused cells": _has_fused_cells,
    "torn figures": has_torn_figures,
    "stray figures": _has_stray_figures,
    "figures between headers": _has_figures_between_headers,
    "torn head": has_torn_head,
    "torn value": has_torn_value,
    "mirrored signs": _has_mirrored_signs,
    "staggered rows": has_staggered_rows,
    "loose lines": has_loose_lines,
}


def find_doubt(cells: list[Cell], places: Places) -> str:
    return next((name for name, applies in DOUBTS.items() if applies(cells, places)), "")
