"""Gather a first page's lines into paragraphs, by their type and position alone: it follows no grid of columns."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from papershelf.front.authors.place import MAIL
from papershelf.front.authors.tokens import GAP
from papershelf.front.labels import part_label
from papershelf.front.pieces import opening_of
from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import chained, is_raised
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.layout.typography import same_size
from papershelf.restore.wording.words import join_emphasis
from papershelf.text.characters import mend_characters
from papershelf.text.inline import Text, emphasised, raised, strong
from papershelf.text.prose import is_prose
from papershelf.text.sentences import ends_sentence, starts_lower

ORCID_ICON = "ID"
WORDY = re.compile(r"[^\W\d_]{2}")
# Distances are in ems.
SAME_ROW = 0.4
ROW_GAP = 3  # icons and stretched spaces leave gaps this wide in a line
NARROWEST_GUTTER = 0.5
NAME_GAP = 0.75  # between names that are set side by side without commas
SINGLE_SPACING = 1.75  # from baseline to baseline
DOUBLE_SPACING = 2.6
DOUBLE_TITLE = 2.35  # a manuscript spaces its title as it does its text
LOOSER = 0.22  # than the lines so far: a new paragraph
INDENT = 0.7
SHORT_LINE = 4  # before the margin: the end of a paragraph
DISPLAY_SIZE = 13  # points
RUNNING_LINE = 45  # characters; only running text is double spaced


@dataclass(eq=False)
class Paragraph:
    rows: list[list[Line]]

    @cached_property
    def box(self) -> Box:
        return hull(line.box for line in self.lines)

    @property
    def text(self) -> Text:
        return "\n".join(map(row_text, self.rows))

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for line in row]

    @property
    def main_line(self) -> Line:
        later = self.lines[len(self.rows) > 2 :]  # the first may take its size from a label
        return max(later, key=lambda line: len(line.text))


def gather_paragraphs(lines: list[Line]) -> list[Paragraph]:
    """In the order in which the PDF draws their first lines."""
    rows = chained(lines, _is_beside)
    order = {id(row): place for place, row in enumerate(rows)}
    stacks: list[list[list[Line]]] = []
    for row in sorted(rows, key=lambda row: row[0].baseline):
        above = [stack for stack in stacks if _is_under(stack, row)]
        is_drawn_next = [stack for stack in above if order[id(stack[-1])] + 1 == order[id(row)]]
        fitting = [stack for stack in is_drawn_next or above if _goes_on(stack, row, bool(is_drawn_next))]
        if fitting:
            fitting[-1].append(row)
        else:
            stacks.append([row])
    parts = [part for stack in stacks for part in _parted(stack)]
    parts.sort(key=lambda part: order[id(part[0])])
    return [*map(Paragraph, parts)]


def row_text(row: list[Line]) -> Text:
    """Quick to make, and enough to tell what the row is: its words, emphasis, raised marks and wide spaces."""
    parts = []
    for line in row:
        for before, span in zip([None, *line.spans], line.spans, strict=False):
            words = mend_characters(span.text.strip())
            is_wide = not before or span.box.left - before.box.right > NAME_GAP * line.size
            parts += [GAP if is_wide else " " * span.text.startswith(" "), _marked(words, span, line)]
    return join_emphasis("".join(parts)).strip()


def _marked(words: str, span: Span, line: Line) -> Text:
    if is_raised(span, line):
        return raised(words)
    if words.upper() == ORCID_ICON and span.size < line.size:
        return ""
    if span.font != line.font and len(words) == 1 and words.isalpha() and _stands_alone(span, line):
        return GAP  # an envelope or a bullet, from a font that calls it a letter
    return strong(words) if span.font.bold else emphasised(words) if span.font.italic else words


def _stands_alone(span: Span, line: Line) -> bool:
    following = line.spans[line.spans.index(span) + 1 :][:1]
    is_spaced = span.text.startswith(" ") and all(later.text.startswith((" ", ",")) for later in following)
    return is_spaced and span.text.strip() != "a" and not span.font.italic


def _is_beside(last: Line, line: Line) -> bool:
    """Two long lines with so little between them are in two columns."""
    em = max(line.size, last.size)
    is_near = abs(line.baseline - last.baseline) < SAME_ROW * em and 0 < line.box.left - last.box.right < ROW_GAP * em
    is_fragment = same_size(line.size, last.size) and min(len(line.text), len(last.text)) < RUNNING_LINE
    is_touching = line.box.left - last.box.right < NARROWEST_GUTTER * em
    return is_near and (is_fragment or is_touching or not WORDY.search(line.text))


def _box(row: list[Line]) -> Box:
    return row[0].box if len(row) == 1 else hull(line.box for line in row)


def _main(row: list[Line]) -> Line:
    return row[0] if len(row) == 1 else max(row, key=lambda line: len(line.text))


def _is_under(stack: list[list[Line]], row: list[Line]) -> bool:
    step = row[0].baseline - stack[-1][0].baseline
    return SAME_ROW * row[0].size < step < DOUBLE_SPACING * row[0].size and _box(stack[-1]).shared_width(_box(row)) > 0


def _goes_on(stack: list[list[Line]], row: list[Line], is_drawn_next: bool) -> bool:
    above, line = _main(stack[-1]), _main(row)
    # A label that is run in may be larger than the text, and outweigh the rest of its line.
    is_after_label = len(stack) == 1 and same_size(stack[0][-1].spans[-1].size, line.size) and starts_lower(line.text)
    is_before_notice = same_size(above.size, row[0].spans[0].size) and starts_lower(line.text)  # and a notice smaller
    if not (same_size(above.size, line.size) or is_after_label or is_before_notice):
        return False
    step = (line.baseline - above.baseline) / line.size
    runs_on = (starts_lower(line.text) and not ends_sentence(above.text)) or above.text.endswith(",")
    if len(stack) > 1:
        is_near = step < (above.baseline - stack[-2][0].baseline) / line.size + LOOSER
    else:
        is_aligned = _box(row).left < _box(stack[0]).left + ROW_GAP * line.size  # and not atop the second column
        is_open = runs_on or (is_drawn_next and line.font == above.font and _is_cut_prose(above.text))
        is_display = line.size > DISPLAY_SIZE and line.font == above.font and step < DOUBLE_TITLE
        is_near = step < SINGLE_SPACING or is_display or (len(above.text) > RUNNING_LINE and is_open and is_aligned)
    # Names in a grid are drawn row by row or cell by cell, and that is their order.
    is_text = is_drawn_next or runs_on or len(above.text) > RUNNING_LINE
    is_title = line.size > DISPLAY_SIZE and line.font.bold == above.font.bold  # a line of it may be all in italics
    return is_near and is_text and (bool(_fonts(stack[-1]) & _fonts(row)) or runs_on or is_title)


def _is_cut_prose(text: str) -> bool:
    return is_prose(text) and not ends_sentence(text)


def _fonts(row: list[Line]) -> set[str]:
    return {span.font.name for line in row for span in line.spans if WORDY.search(span.text)}


def _parted(stack: list[list[Line]]) -> list[list[list[Line]]]:
    """A label opens a paragraph, and so does a sentence that is indented or follows a short line."""
    right = max(row[-1].box.right for row in stack)
    parts = [stack[:1]]
    for above, row in pairwise(stack):
        em = row[0].size
        is_short = right - above[-1].box.right > SHORT_LINE * em
        is_indented = row[0].box.left - above[0].box.left > INDENT * em
        text = "" if starts_lower(row[0].text) and not MAIL.match(row[0].text) else row_text(row)
        is_new = ends_sentence(above[-1].text) and (is_short or is_indented or part_label(text))
        if text and (is_new or opening_of(text)):
            parts.append([])
        parts[-1].append(row)
    return parts
