"""Join a sentence that something else stands in the middle of.

"the tide was" ¶ "Note: Depths in metres." ¶ "low at noon."  →  "the tide was low at noon.", and the note set apart
"""

import re

from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.faces import faces_of, is_set_apart
from papershelf.pdf.flow.passages import LONGEST_HEADING, Passage
from papershelf.pdf.flow.titles import opens_subsection
from papershelf.pdf.layout.bullets import BULLET, ENTRY_LABEL
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.layout.typography import LONG_LINE, Typography, same_size
from papershelf.text.sentences import ends_clause, starts_lower

OPEN_ENDING = re.compile(r"(?:[,(–-]|\b(?:the|an?|of|in|on|to|and|or|by|with|for|from|as|at|that|is|are|was|were))$")
ITEM = re.compile(r"\(?(?:[a-z]|[ivx]{1,4}|\d\d?)[.)] ")
MOST_BETWEEN = 60  # passages; the cells of a table that was not recognised are one each
SMALLEST_TITLE = 0.95  # of the size of the text
FULL_LINE = 0.25  # of the column: the most by which a ragged line falls short


def close_interruptions(
    items: list[Passage | Display], typography: Typography
) -> tuple[list[Passage | Display], list[list[Passage]]]:
    """The running text, and each run of passages that stood inside a sentence."""
    body: list[Passage | Display] = []
    asides: list[list[Passage]] = []
    index = 0
    while index < len(items):
        item = items[index]
        index += 1
        while isinstance(item, Passage) and (end := _resumption(item, items, index, typography)) is not None:
            *between, rest = (other for other in items[index : end + 1] if isinstance(other, Passage))
            item.lines += rest.lines
            asides += [between] if between else []
            index = end + 1
        body.append(item)
    return body, asides


def _resumption(passage: Passage, items: list[Passage | Display], start: int, typography: Typography) -> int | None:
    """The index of the passage in which this one goes on."""
    last = passage.lines[-1]
    is_full = last.shortfall < FULL_LINE * last.column.width or OPEN_ENDING.search(last.text)
    if (ends_clause(last.text) and not _is_in_brackets(passage)) or not is_full or len(passage.text) < LONG_LINE:
        return None
    face = faces_of(passage.lines[-2:])[:1]
    has_title = False
    for index in range(start, min(start + MOST_BETWEEN, len(items))):
        item = items[index]
        if not isinstance(item, Passage):
            return None
        first = item.lines[0]
        if opens_subsection(first, typography):
            return None
        is_alike = same_size(first.size, last.size) and not first.is_graphic
        is_next = index == start and first.font.bold <= last.font.bold
        if is_alike and (is_next or faces_of(item.lines[:2])[:1] == face):
            if _surely_goes_on(passage, item) or (not has_title and _may_go_on(passage, item, index == start)):
                return index
            if len(item.text) > LONG_LINE:
                return None
        if is_alike and len(item.text) > LONG_LINE and not is_set_apart(item.lines, typography):
            return None
        if not (same_size(last.size, typography.size) and len(passage.lines) > 1):
            return None
        has_title = has_title or (first.size > SMALLEST_TITLE * last.size and len(item.lines) <= LONGEST_HEADING)
    return None


def _is_in_brackets(passage: Passage) -> bool:
    text = " ".join(line.text for line in passage.lines[-LONGEST_HEADING:])
    return text.rfind("(") > text.rfind(")")


def _starts_item(line: Line) -> bool:
    return bool(BULLET.match(line.text) or ITEM.match(line.text) or ENTRY_LABEL.match(line.text))


def _surely_goes_on(passage: Passage, item: Passage) -> bool:
    last, first = passage.lines[-1], item.lines[0]
    is_outdented = passage.hangs and first.indent < last.indent - first.size / 2 and first.column == last.column
    is_outdented &= not last.text.endswith("-")
    closes_bracket = _is_in_brackets(passage) and ")" in first.text.partition("(")[0]
    is_lower = starts_lower(first.text) and not ends_clause(last.text)
    return (is_lower or closes_bracket) and not is_outdented and not _starts_item(first)


def _may_go_on(passage: Passage, item: Passage, is_next: bool) -> bool:
    """With a name or a number, at the margin."""
    last, first = passage.lines[-1], item.lines[0]
    has_moved = first.page != last.page or first.column != last.column or not is_next
    is_flush = abs(first.indent) < first.size / 2 and first.font.bold <= last.font.bold and not passage.hangs
    is_prose = len(passage.lines) > 1 and (len(item.lines) > 1 or ends_clause(first.text))
    is_open = not ends_clause(last.text) and (has_moved or OPEN_ENDING.search(last.text))
    return is_flush and is_prose and bool(is_open) and not _starts_item(first)
