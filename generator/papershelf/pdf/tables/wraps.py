"""Decide which phrases go on with the one above them, and so make the cells.

A rule between two phrases settles it. So does the order of drawing, where a PDF draws a table cell by cell.
Otherwise the spacing and the wording decide, for a whole line of the table at once.
"""

from collections import Counter

from papershelf.pdf.tables.habits import Habits, study_habits
from papershelf.pdf.tables.pairs import (
    UNFINISHED,
    Pair,
    are_figures,
    had_room,
    is_drawn_as_one,
    reads_on,
    stacked_pairs,
    step_of,
)
from papershelf.pdf.tables.phrases import BRACKETS, Phrase
from papershelf.pdf.tables.sheet import Sheet

# Distances are in ems.
OPEN_LEADING = 1.5  # lines that are further apart need more than their spacing or a small letter to be one cell
TIGHTER = 0.12  # the lines of a cell are at least so much closer than the rows, where spacing shows the rows
INDENT = 0.4  # at least, for a line that hangs
FEWEST_WORDS = 3  # in a line that fills its column because its text is long, and not because it is the longest entry
LONGEST_SYMBOL = 5  # characters of a subhead that starts with a small letter, such as "n (%)"


def find_wraps(sheet: Sheet) -> tuple[dict[Phrase, Phrase], Habits]:
    """Each phrase that goes on with another, and that other."""
    pairs = stacked_pairs(sheet)
    habits = study_habits(sheet, pairs)
    stacked = Counter(phrase for level in pairs for pair in level if _is_stacked(pair) for phrase in pair)
    wraps: dict[Phrase, Phrase] = {}
    for index, level in enumerate(pairs):
        if index < sheet.head:
            joined = [pair for pair in level if _wraps_in_head(pair, sheet, habits)]
            if not habits.draws_by_cell and any(above in wraps for above, _ in joined):  # so the lines are no rows
                joined = [pair for pair in level if pair in joined or not _heads_a_group(pair, sheet)]
        elif habits.draws_by_cell:
            joined = [pair for pair in level if _wraps_as_drawn(pair, sheet, habits, wraps)]
            if _are_typed_rows(joined, stacked):
                joined = [pair for pair in joined if reads_on(pair)]
        else:
            joined = level if level and _line_goes_on(level, sheet, habits, wraps) else []
        wraps.update((below, above) for above, below in joined)
    return wraps, habits


def _is_stacked(pair: Pair) -> bool:
    return pair[1].order == pair[0].order + 1 and are_figures(pair)


def _are_typed_rows(pairs: list[Pair], stacked: Counter[Phrase]) -> bool:
    """Rows may be typed as the lines of one cell. Then each has a label, or there are three or more."""
    figures = [pair for pair in pairs if are_figures(pair)]
    has_label = any(below.columns.start == 0 and not reads_on((above, below)) for above, below in pairs)
    return len(figures) > 1 and (has_label or any(stacked[phrase] > 1 for pair in figures for phrase in pair))


def _is_tight(pair: Pair, habits: Habits) -> bool:
    return step_of(pair) < min(habits.row_step - TIGHTER, OPEN_LEADING)


def _is_restyled(pair: Pair) -> bool:
    above, below = pair[0].words[-1].font, pair[1].words[0].font
    return (above.bold, above.italic) != (below.bold, below.italic)


def _wraps_in_head(pair: Pair, sheet: Sheet, habits: Habits) -> bool:
    above, below = pair
    is_title = len(above.columns) > len(below.columns) and step_of(pair) > OPEN_LEADING
    if (is_drawn_as_one(pair, sheet) and not is_title) or (above.text.endswith("-") and below.text[0].islower()):
        return True
    is_lower = below.text[0].islower() and (not above.text[0].islower() or len(above.words) > 1)
    goes_on = (is_lower and step_of(pair) < OPEN_LEADING) or bool(UNFINISHED.search(above.text))
    if _heads_a_group(pair, sheet) and not (goes_on and len(below.text) > LONGEST_SYMBOL):
        return False
    if habits.draws_by_cell:
        return below.order == above.order + 1
    return goes_on or _is_tight(pair, habits) or (habits.rules_rows and step_of(pair) < OPEN_LEADING)


def _heads_a_group(pair: Pair, sheet: Sheet) -> bool:
    """The upper is wider than the lower, or the lower is one of the subheads that each group repeats."""
    above, below = pair
    over, under = sheet.levels[above.level], [phrase.text for phrase in sheet.levels[below.level]]
    is_repeated = len(over) < len(under) - 1 and under.count(below.text) > 1 and not below.text.startswith(BRACKETS)
    return is_repeated or len(above.columns) != len(below.columns)


def _wraps_as_drawn(pair: Pair, sheet: Sheet, habits: Habits, wraps: dict[Phrase, Phrase]) -> bool:
    above, below = pair
    if below.order != above.order + 1:
        return False
    if is_drawn_as_one(pair, sheet) or habits.rules_rows or _is_tight(pair, habits):
        return True
    if below.columns.start > 0:
        is_even = above in wraps and step_of(pair) < step_of((wraps[above], above)) + TIGHTER
        is_paragraph = is_even and not habits.row_step  # of a cell, where the page has only one row
        return not are_figures(pair) and (reads_on(pair) or not had_room(pair, sheet) or is_paragraph)
    return _stub_wraps(pair, sheet, wraps)


def _stub_wraps(pair: Pair, sheet: Sheet, wraps: dict[Phrase, Phrase]) -> bool:
    """In the first column, a line with nothing beside it is either part of a long entry or the heading of a group."""
    above, below = pair
    if UNFINISHED.search(above.text):
        return True
    if _is_restyled(pair) or (had_room(pair, sheet) and not below.text.startswith("(")):
        return False
    hangs = below.box.left > wraps.get(above, above).box.left + INDENT * above.size
    return reads_on(pair) or (hangs and len(sheet.levels[below.level]) == 1)


def _line_goes_on(pairs: list[Pair], sheet: Sheet, habits: Habits, wraps: dict[Phrase, Phrase]) -> bool:
    level = sheet.levels[pairs[0][1].level]
    has_stub = level[0].columns.start == 0
    if any(map(are_figures, pairs)):
        return False
    if habits.rules_rows or all(_is_tight(pair, habits) for pair in pairs):
        return True
    if len(pairs) == 1 and pairs[0][1].columns.start == 0:
        return _stub_wraps(pairs[0], sheet, wraps)
    are_bracketed = all(below.text.startswith(BRACKETS) and below.is_number for _, below in pairs)
    if are_bracketed and (len(pairs) > 1 or step_of(pairs[0]) > OPEN_LEADING):
        return False  # standard errors, in a row of their own
    is_long = all(len(above.words) >= FEWEST_WORDS for above, _ in pairs)
    if len(pairs) < len(level) or len(level) == len(sheet.columns):
        is_cut = is_long or any(UNFINISHED.search(above.text) for above, _ in pairs)
        return len(pairs) == len(level) and is_cut and all(reads_on(p) and not had_room(p, sheet) for p in pairs)
    goes_on = sum(reads_on(pair) and not (has_stub and had_room(pair, sheet)) for pair in pairs)
    starts = sum(not reads_on(pair) and had_room(pair, sheet) for pair in pairs)
    is_text = is_long or (len(pairs) < len(sheet.columns) - 1 and any(len(above.words) > 1 for above, _ in pairs))
    return goes_on > starts or (not starts and not has_stub and is_text)
