"""Cut apart the cells that stand as close together as words do."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from statistics import median

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.tables.phrases import Phrase, phrase_of
from papershelf.pdf.tables.sheet import Sheet

NARROWEST_GAP = 0.25  # ems; two cells that nearly touch are still so far apart
USUAL_SPACE = 0.33  # ems between the ink of two words
WIDER = 0.08  # ems; what a gap must have over that, to be seen as one between cells


def columns_under(box: Box, columns: list[Box]) -> range:
    first = bisect_right(columns, box.left, key=lambda column: column.right)
    end = bisect_left(columns, box.right, key=lambda column: column.left)
    if first >= end:  # it stands in a lane
        return range(max(first - 1, 0), min(first + 1, len(columns)))
    return range(first, end)


def parted(phrase: Phrase, sheet: Sheet, word_space: float) -> list[Phrase]:
    """Where each part lies in one column."""
    if len(columns_under(phrase.box, sheet.columns)) < 2:
        return [phrase]
    groups = [phrase.words[:1]]
    for before, word in pairwise(phrase.words):
        is_apart = word.box.left - before.box.right > NARROWEST_GAP * phrase.size
        if is_apart and columns_under(before.box, sheet.columns)[-1] < columns_under(word.box, sheet.columns)[0]:
            groups.append([])
        groups[-1].append(word)
    parts = [phrase_of(words, phrase.order, phrase.level) for words in groups]
    if phrase.level < sheet.head - 1:  # a header that spans, unless its parts are repeated further along
        twins = {other.text for other in sheet.levels[phrase.level]}
        return parts if all(part.text in twins for part in parts) else [phrase]
    return parts if len(parts) > 1 and _are_cells(parts, sheet, word_space) else [phrase]


def _are_cells(parts: list[Phrase], sheet: Sheet, word_space: float) -> bool:
    under = [columns_under(part.box, sheet.columns) for part in parts]
    if any(len(columns) > 1 for columns in under):
        return False
    level, em = parts[0].level, parts[0].size
    gap = min(second.box.left - first.box.right for first, second in pairwise(parts)) / em
    if gap > word_space + WIDER * (1 if level < sheet.head else 2):
        return True
    offsets = (part.box.centre - sheet.columns[columns[0]].centre for part, columns in zip(parts, under, strict=True))
    are_figures = all(part.is_number for part in parts[level >= sheet.head :])  # "Day 90" is one header
    are_values = are_figures or all(abs(offset) < NARROWEST_GAP * em for offset in offsets)
    is_alone = len(sheet.levels[level]) == 1
    return (are_values and not is_alone) or all(_starts_column(*pair, sheet) for pair in pairwise(parts))


def _starts_column(before: Phrase, part: Phrase, sheet: Sheet) -> bool:
    """It starts just where other cells do. In a line that stands alone, that may be chance."""
    if len(sheet.levels[before.level]) == 1 and before.words[-1].font == part.words[0].font:
        return False
    return sum(abs(other.box.left - part.box.left) < WIDER * part.size for other in sheet.phrases) > 2


def usual_word_space(sheet: Sheet) -> float:
    pairs = ((a, b) for phrase in sheet.phrases for a, b in pairwise(phrase.words) if b.text[:1] == " " and b.size)
    return min(median([USUAL_SPACE, *((b.box.left - a.box.right) / b.size for a, b in pairs)]), USUAL_SPACE + WIDER)
