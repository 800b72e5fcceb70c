"""Pairs of phrases that stand one right under the other, and what their wording and drawing say of them."""

import re

from papershelf.pdf.tables.phrases import BRACKETS, Phrase
from papershelf.pdf.tables.sheet import Sheet, middle

# Distances are in ems.
WIDEST_LEADING = 2.1  # between the lines of one cell
SLACK = 1.0  # for the space before a word, and the margins of a cell
UNFINISHED = re.compile(
    r"(?:[^\W_][-‐–/]|[,;±&=])$|\([^()]*$|\b(?:of|and|or|the|an?|in|on|to|for|with|by|from|at|per|vs\.?|et|de|la|und)$"
)
Pair = tuple[Phrase, Phrase]


def stacked_pairs(sheet: Sheet) -> list[list[Pair]]:
    """For each level, its phrases that stand right under another, with no rule between."""
    latest: dict[int, Phrase] = {}
    pairs: list[list[Pair]] = []
    for index, level in enumerate(sheet.levels):
        pairs.append([])
        if index == sheet.head:
            latest.clear()
        for phrase in level:
            over = {latest.get(column) for column in phrase.columns} - {None}
            above = max(filter(None, over), key=lambda other: other.level, default=None)
            if above and _may_wrap(above, phrase, sheet):
                pairs[-1].append((above, phrase))
        latest.update((column, phrase) for phrase in level for column in phrase.columns)
    return pairs


def _may_wrap(above: Phrase, below: Phrase, sheet: Sheet) -> bool:
    is_sign = above.is_number and not any(map(str.isalnum, below.text))  # stands for a missing value
    if is_sign or step_of((above, below)) > WIDEST_LEADING or sheet.is_ruled(middle(above), middle(below), below.box):
        return False
    neighbours = [p for p in sheet.levels[below.level] if p is not below] + sheet.levels[above.level]
    columns = {*above.columns, *below.columns}
    return not any(columns.intersection(other.columns) for other in neighbours if other is not above)


def step_of(pair: Pair) -> float:
    return (pair[1].baseline - pair[0].baseline) / max(pair[0].size, pair[1].size)


def is_drawn_as_one(pair: Pair, sheet: Sheet) -> bool:
    """One follows the other at once, where drawing line by line would put other cells between them."""
    above, below = pair
    is_interrupted = below.level > above.level + 1
    is_interrupted |= above is not sheet.levels[above.level][-1] or below is not sheet.levels[below.level][0]
    return below.order == above.order + 1 and is_interrupted


def are_figures(pair: Pair) -> bool:
    return pair[0].is_number and pair[1].is_number and not reads_on(pair)


def reads_on(pair: Pair) -> bool:
    above, below = (phrase.text for phrase in pair)
    is_lower = below[0].islower() and (not above[0].islower() or " " in above) and not pair[0].is_number
    is_bracketed = below[0] in "([±" and not above.startswith(BRACKETS) and not above.endswith((")", "]"))
    return is_lower or is_bracketed or bool(UNFINISHED.search(above))


def had_room(pair: Pair, sheet: Sheet) -> bool:
    """The first word of the lower phrase would have fitted after the upper."""
    above, below = pair
    width = sheet.columns[above.columns[-1]].right - sheet.columns[above.columns[0]].left
    return above.box.width + below.words[0].box.width + SLACK * above.size < width
