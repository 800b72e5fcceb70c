"""Find a table's columns: the lanes that more lines leave open than cross."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from papershelf.pdf.file.geometry import hull, stretches
from papershelf.pdf.tables.parting import columns_under, parted, usual_word_space
from papershelf.pdf.tables.phrases import BRACKETS, WORDY, Phrase, number_phrases
from papershelf.pdf.tables.sheet import Sheet

MAY_SPAN = 0.3  # how much it counts against a lane that a header or a line alone crosses it
TIE = 0.003  # of two lanes whose scores differ by less, the first is taken
INDENT = 2.5  # ems; text that starts so near the end of a column, and never beside it, is indented in that column
RIVER = 1.3  # ems; a lane between words that is never wider, and has no header beyond it, parts no columns
HALF_LINE = 0.9  # ems; more than half of the step between two lines, and less than all of it


def find_columns(sheet: Sheet) -> None:
    """Also gives each phrase the columns that it reaches into, and makes one of the phrases that share a place."""
    groups = sorted(_columns_of(list(sheet.phrases), sheet), key=lambda group: group[0].box.left)
    sheet.columns = [hull(phrase.box for phrase in group) for group in _without_false_lanes(groups, sheet)]
    word_space = usual_word_space(sheet)
    for level in sheet.levels:
        level[:] = [part for phrase in level for part in parted(phrase, sheet, word_space)]
        for phrase in level:
            phrase.columns = columns_under(phrase.box, sheet.columns)
        level[:] = _one_to_a_place(level)
    number_phrases(sheet.levels)


def _columns_of(phrases: list[Phrase], sheet: Sheet) -> Iterator[list[Phrase]]:
    waiting = [phrases]
    while waiting:
        for group in _overlapping(waiting.pop()):
            if (lane := _best_lane(group, sheet)) is None:
                yield group
            else:
                waiting.append([phrase for phrase in group if not phrase.box.left < lane < phrase.box.right])


def _overlapping(phrases: list[Phrase]) -> list[list[Phrase]]:
    starts = [left for left, _ in stretches((phrase.box.left, phrase.box.right) for phrase in phrases)]
    groups: list[list[Phrase]] = [[] for _ in starts]
    for phrase in phrases:
        groups[bisect_right(starts, phrase.box.left) - 1].append(phrase)
    return groups


def _best_lane(group: list[Phrase], sheet: Sheet) -> float | None:
    """`group` is in the order of the levels."""
    changes: defaultdict[float, float] = defaultdict(float)
    for first, second in pairwise(group):
        if first.level == second.level and first.box.right < second.box.left:
            changes[first.box.right] += 1
            changes[second.box.left] -= 1
    if not changes:
        return None
    for phrase in group:
        weight = MAY_SPAN if phrase.level < sheet.head or len(sheet.levels[phrase.level]) == 1 else 1
        changes[phrase.box.left] -= weight
        changes[phrase.box.right] += weight
    best, lane, score = MAY_SPAN / 2, None, 0.0
    for left, right in pairwise(sorted(changes)):
        score += changes[left]
        if score > best and any(phrase.box.left < (left + right) / 2 < phrase.box.right for phrase in group):
            best, lane = score + TIE, (left + right) / 2
    return lane


def _without_false_lanes(groups: list[list[Phrase]], sheet: Sheet) -> list[list[Phrase]]:
    columns = groups[:1]
    for group, following in zip_longest(groups[1:], groups[2:]):
        if following and _only_spans(group, [*columns[-1], *following], sheet):
            continue
        if _are_one_column(columns[-1], group, sheet):
            columns[-1] = columns[-1] + group
        else:
            columns.append(group)
    return columns


def _only_spans(group: list[Phrase], neighbours: list[Phrase], sheet: Sheet) -> bool:
    """A short header, heading or value may stand wholly in the lane between the columns that it spans."""
    baselines = sorted(phrase.baseline for phrase in neighbours)
    return all(p.level < sheet.head - 1 or (p.level >= sheet.head and not _is_beside(p, baselines)) for p in group)


def _is_beside(phrase: Phrase, baselines: list[float]) -> bool:
    """Level with one of these lines, or between two, as a cell is that is set in the middle of its row."""
    reach = HALF_LINE * phrase.size
    return bisect_left(baselines, phrase.baseline - reach) != bisect_left(baselines, phrase.baseline + reach)


def _are_one_column(first: list[Phrase], second: list[Phrase], sheet: Sheet) -> bool:
    left, right = hull(phrase.box for phrase in first), hull(phrase.box for phrase in second)
    if any(left.right < rule.left < right.left for rule in sheet.ruling.down):
        return False
    heads = [[phrase for phrase in group if phrase.level < sheet.head] for group in (first, second)]
    if all(heads):
        return False
    if not heads[1] and all(phrase.text.startswith(BRACKETS) for phrase in second):  # "12   (34%)" under one header
        return True
    if sheet.head and not heads[1] and _is_river(first, second):
        return True
    baselines = sorted(phrase.baseline for phrase in first)
    if any(_is_beside(phrase, baselines) for phrase in second):
        return False
    is_only_a_header = len(heads[0]) == len(first) or len(heads[1]) == len(second)
    return right.left - left.right < INDENT * second[0].size * (1 + is_only_a_header)


def _is_river(first: list[Phrase], second: list[Phrase]) -> bool:
    """Spaces between words that happen to line up, or the tabs after run-in labels such as "Yes:"."""
    ends = {phrase.level: phrase.box.right for phrase in first}
    gaps = [(phrase.box.left - ends[phrase.level]) / phrase.size for phrase in second if phrase.level in ends]
    return max(gaps, default=RIVER) < RIVER and all(WORDY.search(phrase.text) for phrase in second)


def _one_to_a_place(level: list[Phrase]) -> list[Phrase]:
    phrases = level[:1]
    for phrase in level[1:]:
        if phrase.columns.start < phrases[-1].columns.stop:
            phrases[-1].take_in(phrase)
            phrases[-1].columns = range(phrases[-1].columns.start, max(phrases[-1].columns.stop, phrase.columns.stop))
        else:
            phrases.append(phrase)
    return phrases
