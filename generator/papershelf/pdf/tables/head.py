"""Find where a table's head ends."""

from itertools import pairwise, takewhile

from papershelf.pdf.tables.phrases import BRACKETS, Phrase
from papershelf.pdf.tables.sheet import Sheet

# In levels.
DEEPEST_HEAD = 12
DEEPEST_UNRULED_HEAD = 4
DEEPEST_SUBHEAD = 3

Levels = list[list[Phrase]]


def head_levels(sheet: Sheet) -> int:
    """Down to the first rule across the table, and on to the next while subheads follow."""
    levels = sheet.levels
    tops = range(1, min(len(levels), DEEPEST_HEAD + 1))
    ends = [top for top in tops if sheet.is_ruled_across(sheet.baseline_of(top - 1), sheet.baseline_of(top))]
    for end, following in pairwise([*ends, 0]):
        if _are_rows(levels[:end], levels):
            break
        if not following or not _goes_on(levels[:end], levels[end:following], levels):
            return end
    return _with_last_lines(_with_bold_lines(_above_the_figures(levels), levels), levels)


def _are_rows(head: Levels, levels: Levels) -> bool:
    widest = max(map(len, levels))
    are_full = len(head) > DEEPEST_SUBHEAD and all(len(level) == widest for level in head)
    return are_full or sum(map(_is_data, head[1:])) > 1


def _goes_on(head: Levels, band: Levels, levels: Levels) -> bool:
    """Whether the band between the next two rules belongs to the head too."""
    is_title = max(map(len, head)) == 1
    if is_title and not _is_data(band[0]) and 2 * len(band) < len(levels):
        return True
    if len(band) > DEEPEST_SUBHEAD or any(map(_is_data, band)):
        return False
    headers = {round(phrase.box.centre / phrase.size) for level in head for phrase in level}
    has_subheads = len(headers) < max(map(len, levels)) - 1 and max(map(len, band)) > max(map(len, head))
    first_row = levels[len(head) + len(band)]
    has_no_stub = len(band[0]) > 1 and first_row[0].box.right < band[0][0].box.left
    return has_subheads or (has_no_stub and _is_data(first_row))


def _above_the_figures(levels: Levels) -> int:
    first = next((index for index, level in enumerate(levels) if _is_data(level)), 1)
    while first > 1 and len(levels[first - 1]) == 1:  # the heading of the first group
        first -= 1
    return first if first <= DEEPEST_UNRULED_HEAD else 1


def _with_bold_lines(head: int, levels: Levels) -> int:
    """A head in bold type ends with that type, however many lines its cells take. A group's heading may follow."""
    bold = len(list(takewhile(_is_bold, levels)))
    while bold > head and len(levels[bold - 1]) == 1 and levels[bold - 1][0].box.left < levels[0][0].box.right:
        bold -= 1
    return bold if head < bold < len(levels) and bold <= DEEPEST_UNRULED_HEAD else head


def _with_last_lines(head: int, levels: Levels) -> int:
    """With those that only end its cells, each drawn right after the one above. A first row with figures is no head."""
    if all(len(level) == 1 for level in levels[:head]) or any(p.is_number for level in levels[:head] for p in level):
        return head
    while head + 1 < len(levels):
        above = {phrase.order + 1: phrase.box for phrase in levels[head - 1]}
        if not all(p.order in above and above[p.order].shared_width(p.box) > 0 for p in levels[head]):
            break
        head += 1
    return head


def _is_bold(level: list[Phrase]) -> bool:
    return all(any(word.font.bold for word in phrase.words) for phrase in level) and not _is_data(level)


def _is_data(level: list[Phrase]) -> bool:
    """Most of it is figures. Those in brackets are units or counts, as a head has them."""
    return 2 * sum(phrase.is_number and not phrase.text.startswith(BRACKETS) for phrase in level) >= max(len(level), 2)
