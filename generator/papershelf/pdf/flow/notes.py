"""Set aside the small print at the foot of each column, and part it into notes.

Small type alone proves nothing: reference lists, methods and quotations are set in it too.
"""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from papershelf.pdf.file.lines import is_raised
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.layout.typography import LONG_LINE, Typography, same_size
from papershelf.references.cues import SOURCE
from papershelf.references.lists.extents import FEWEST_IN_A_RUN, SOURCED_SHARE
from papershelf.text.sections import names_references
from papershelf.text.sentences import ends_sentence, starts_lower

SYMBOLS = re.compile("[∗*†‡§¶⋆]{1,3}")
RAISED_MARK = re.compile(rf"(?:\d{{1,4}}|[a-z]|{SYMBOLS.pattern})(?=[ .,)])")
LEVEL_NUMBER = re.compile(r"(\d{1,4})(?:[.)]? +|\.?(?=[A-Z]))")
SMALL_PRINT = 0.96  # of the size of the text above, at most
LOWER_PART = 0.55  # of the page's height: notes with no text above them start below this
LARGEST_STEP = 3  # from one note's number to the next; a table or a box may hold those between
SHORTEST_RULE = 20  # points
WIDEST_RULE = 0.7  # of the column; a table or a box may end in a full one
FLUSH = 3  # points
# In ems.
GAP_ABOVE = 0.75  # of white space, at least, above small print that has no mark
DEEPEST_MARK = 4
RULE_GAP = 1.5  # at most, between a rule and the note under it
NOTE_LEADING = 1.45  # at most, within a note that has no mark
INDENT = 0.5


@dataclass(slots=True)
class Footnote:
    mark: str  # as printed at the start of its first line; empty for a notice, and where a scan garbles it
    lines: list[Line]


class NoteFinder:
    """Goes through the pages in order, since a note may run on, and so may text in small type."""

    def __init__(self, typography: Typography, scanned: set[int]) -> None:
        self._scanned = scanned
        self.notes: list[Footnote] = []
        self._body_size = self._text_size = typography.size
        self._last_number = 0

    def take(self, page: Page, lines: list[Line]) -> set[Line]:
        """Which of `lines` are footnotes and notices."""
        taken: set[Line] = set()
        level = [line for line in lines if not line.is_graphic]
        text = [line for line in level if not _is_smaller(line, self._body_size)]
        raised = {mark for x in text for s in x.spans[1:] if is_raised(s, x) for mark in re.findall(r"\d+", s.text)}
        ordered = sorted(level, key=lambda line: (line.column.left, line.baseline))
        for _, group in groupby(ordered, key=lambda line: line.column.left):
            column = list(group)
            start = self._first_note(column, page, raised)
            self._part(column[start:], page, raised)
            taken.update(column[start:])
            sizes = [line.size for line in column[:start] if len(line.text) >= LONG_LINE]
            self._text_size = min(sizes[-1], self._body_size) if sizes else self._text_size
        return taken

    def give_back_references(self, lines: list[Line]) -> None:
        """A list with raised numbers and no title looks like notes, but all of it stands after the text."""
        start = max((index for index, note in enumerate(self.notes) if note.mark == "1"), default=None)
        if start is None or (first := self.notes[start].lines[0]).page == 1:
            return
        rest = lines[lines.index(first) :]
        is_last = all(_is_smaller(line, self._body_size) for line in rest if len(line.text) >= LONG_LINE)
        entries = sum(is_raised(line.spans[0], line) for line in rest) if is_last else 0
        if entries >= FEWEST_IN_A_RUN and sum(bool(SOURCE.search(x.text)) for x in rest) >= SOURCED_SHARE * entries:
            del self.notes[start:]

    def _first_note(self, column: list[Line], page: Page, raised: set[str]) -> int:
        small = self._small_print(column)
        self._resume_counting(column[small:] if small else [], raised)
        for index, line in enumerate(column):
            is_low = line.box.top > LOWER_PART * page.box.height
            if not is_low and not 0 < small <= index:
                continue
            above = column[index - 1].box.bottom if index else 0
            mark = self._mark(line, raised) if line.indent < DEEPEST_MARK * line.size else ""
            is_spaced = line.box.top - above > GAP_ABOVE * line.size
            if index < small:
                opens = bool(mark in raised or SYMBOLS.match(mark)) and _is_under_rule(line, above, page)
            elif mark:
                is_next = self._comes_next(mark)
                is_first = index == small and not _is_title(column[index - 1])
                follows_text = is_first and (is_spaced or is_next or mark in raised)
                follows_small_print = is_spaced and (bool(SYMBOLS.match(mark)) or (mark in raised and is_next))
                opens = (small > 0 and (follows_text or follows_small_print)) or _is_under_rule(line, above, page)
            elif index == small and is_spaced and (self._runs_on(line, page) or self._may_be_unmarked(line, page)):
                opens = True
            else:
                opens = is_low and not starts_lower(line.text) and _is_under_rule(line, above, page)
            if opens:
                return index
        return len(column)

    def _small_print(self, column: list[Line]) -> int:
        """Where the type that is smaller than the running text starts, if it goes on to the foot."""
        size = self._body_size
        if _is_smaller(column[0], size) and not _is_smaller(column[0], self._text_size):
            size = max((line.size for line in column if len(line.text) >= LONG_LINE), default=size)
        for title, entry in pairwise(column):
            size = min(size, entry.size) if names_references(title.text) else size
        start = len(column)
        while start and (_is_smaller(column[start - 1], size) or len(column[start - 1].text) < 2):
            start -= 1
        return start

    def _may_be_unmarked(self, line: Line, page: Page) -> bool:
        """The first page has notices, and a scan's marks are often misread. What starts mid-sentence is prose."""
        is_low = line.box.top > LOWER_PART * page.box.height
        return is_low and (page.number in self._scanned or (page.number == 1 and not starts_lower(line.text)))

    def _runs_on(self, line: Line, page: Page) -> bool:
        """Whether the last note may go on in this line, at the head of the next column's small print."""
        if not self.notes or not (self.notes[-1].mark or page.number in self._scanned):
            return False
        last = self.notes[-1].lines[-1]
        is_open = last.shortfall < last.size or not ends_sentence(last.text)
        return is_open and last.page >= page.number - 1 and same_size(last.size, line.size)

    def _resume_counting(self, lines: list[Line], raised: set[str]) -> None:
        """Notes before this page may have been lost. Numbers that are set smaller than their notes are marks."""
        numbers = [x.spans[0].text.strip() for x in lines if x.spans[0].size < SMALL_PRINT * x.size]
        if raised.intersection(numbers) and numbers[0].isdecimal():
            self._last_number = int(numbers[0]) - 1

    def _comes_next(self, mark: str) -> bool:
        return mark.isdecimal() and 0 < int(mark) - self._last_number <= LARGEST_STEP

    def _mark(self, line: Line, raised: set[str]) -> str:
        """A number that is not raised is a mark only if it is the very next, or stands raised in the page's text."""
        first = line.spans[0]
        if is_raised(first, line) and (mark := RAISED_MARK.match(first.text.strip() + " ")):
            return mark[0]
        if symbols := SYMBOLS.match(line.text):
            return symbols[0]
        number = match[1] if (match := LEVEL_NUMBER.match(line.text)) else ""
        is_next = number == str(self._last_number + 1) and first.size < SMALL_PRINT * line.size
        return number if is_next or (number in raised and (number == "1" or self._comes_next(number))) else ""

    def _part(self, lines: list[Line], page: Page, raised: set[str]) -> None:
        margin = min((line.box.left for line in lines), default=0)
        for above, line in zip([None, *lines], lines, strict=False):
            mark = self._mark(line, raised) if len(line.text) > 1 else ""
            if above and mark and _wraps(above, line, self.notes[-1]):
                mark = ""
            if mark or (page.number in self._scanned and line.box.left - margin > INDENT * line.size):
                starts = True
            elif above:
                starts = not self.notes[-1].mark and line.baseline - above.baseline > NOTE_LEADING * line.size
            else:
                starts = not self._runs_on(line, page)
            if starts:
                self.notes.append(Footnote(mark, []))
                self._last_number = int(mark) if mark.isdecimal() else self._last_number
            self.notes[-1].lines.append(line)


def _is_title(line: Line) -> bool:
    return line.font.bold and not ends_sentence(line.text)


def _wraps(above: Line, line: Line, note: Footnote) -> bool:
    """A line that wraps may start with a sign or a number, but not where the notes' marks stand."""
    is_open = above.shortfall < line.size and not ends_sentence(above.text)
    return is_open and bool(note.mark) and abs(line.indent - note.lines[0].indent) > line.size


def _is_smaller(line: Line, size: float) -> bool:
    return line.size < SMALL_PRINT * size


def _is_under_rule(line: Line, above: float, page: Page) -> bool:
    return any(
        max(above, line.box.top - RULE_GAP * line.size) < rule.middle < line.box.top + 1
        and line.column.left - FLUSH < rule.left < max(line.box.left, line.column.left) + FLUSH
        and SHORTEST_RULE < rule.width < WIDEST_RULE * line.column.width
        for rule in (drawing.box for drawing in page.drawings if drawing.is_rule)
    )
