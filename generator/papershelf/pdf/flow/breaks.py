"""Gather lines into paragraphs, list items and reference entries, by their gaps, indents and short last lines."""

import re

from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.passages import INDENT, Passage
from papershelf.pdf.flow.titles import changes_face, opens_subsection, wraps_as_title
from papershelf.pdf.layout.bullets import BULLET, ENTRY_LABEL
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.layout.typography import FLUSH, LONG_LINE, Typography, same_size
from papershelf.text.sentences import ends_clause

ENDS_IN_WORD = re.compile(r"[A-Za-z]{2}[,-]?$")
ENDS_IN_NUMBER = re.compile(r"\d\.?$")  # as a reference does, in its year or its pages
SYMBOL = re.compile(r"[α-ω](?![α-ωά-ώ])")  # a sentence may start with one
BESIDE = 50  # points; a short line this far to the side of the last is still in its column
LONGEST_WORD = 20  # characters; a web address that would not have fitted says nothing
LARGE_TYPE = 1.15  # times the body size
# As shares of the column, by which a line falls short.
RAGGED = 0.15  # at most, where it may have wrapped before a long word
RAGGED_FIRST_LINE = 0.2  # at most, above a hanging indent
SHORT_TITLE = 0.3  # at least, for a title at the head of a column
SHORT_ENTRY = 0.4  # at most, for the first line of an entry that goes on
# In ems.
FIRST_LINE_INDENT = 1.6  # at most; a line that starts further in is centred or quoted
DEEPEST_INDENT = 4.5
LABEL_ROOM = 1.2  # by which the entries of one list may start apart, as "9." and "10." do
PARAGRAPH_GAP = 0.17  # beyond the usual leading
TITLE_GAP = 0.4  # likewise, in large type
NEXT_LINE = (0.8, 1.8)  # from baseline to baseline
SOLID = 0.9  # the tightest leading
LOOSEST_SENTENCE = 2.2  # the widest leading that a tall formula forces
LETTER_HEIGHT = 0.75
JUSTIFIED_ROOM = 0.6  # at least, at the end of a justified paragraph


def gather_passages(items: list[Line | Display], typography: Typography) -> list[Passage | Display]:
    passages: list[Passage | Display] = []
    hanging_from: float | None = None  # the outer indent of the list whose entries hang, while one is open
    for item in items:
        last = passages[-1] if passages else None
        if isinstance(item, Display):
            passages.append(item)
        elif isinstance(last, Passage) and _continues(last, item, hanging_from, typography):
            if len(last.lines) == 1:
                hanging_from = last.lines[0].indent if Passage([*last.lines, item]).hangs else None
            last.lines.append(item)
        else:
            passages.append(Passage([item]))
    return passages


def _continues(passage: Passage, line: Line, hanging_from: float | None, typography: Typography) -> bool:
    above = passage.lines[-1]
    if _is_mid_sentence(passage, line) or _wraps_before_dash(passage, line, typography):
        return True
    is_run_in = len(passage.lines) == 1 and same_size(above.spans[-1].size, line.size) and above.shortfall < line.size
    start = line.spans[0]  # smaller type may take up most of a last line
    is_ending = same_size(above.size, start.size) and start.size > line.size and line.text[:1].islower()
    if not (same_size(above.size, line.size) or is_run_in or is_ending) or BULLET.match(line.text):
        return False
    on_page = above.page == line.page
    in_column = on_page and line.baseline > above.baseline and line.box.shared_width(above.box) > -BESIDE
    if not in_column and on_page and line.column.left < above.column.right:
        return False
    if not in_column and opens_subsection(line, typography):
        return False
    if (in_column and _is_spaced(passage, line, typography)) or changes_face(passage, line, typography):
        return False
    if in_column and wraps_as_title(passage, line, typography):
        return not ENTRY_LABEL.match(line.text)
    in_list = hanging_from is not None and abs(passage.lines[0].indent - hanging_from) < LABEL_ROOM * line.size
    return _fits_indents(passage, line, in_column, in_list, typography)


def _fits_indents(passage: Passage, line: Line, in_column: bool, in_list: bool, typography: Typography) -> bool:
    above, is_first = passage.lines[-1], len(passage.lines) == 1
    shift = (line.box.left - above.box.left if in_column else line.indent - above.indent) / line.size
    if _starts_entry(passage, line) and shift < INDENT:
        return False
    if passage.hangs and abs(shift) < INDENT:
        return not (line.shortfall < FLUSH and _ends_short(passage, line, typography) and ends_clause(above.text))
    if shift > INDENT:
        return is_first and shift < DEEPEST_INDENT and _hangs(above, in_list, typography)
    if _ends_short(passage, line, typography):
        is_ragged = above.shortfall < RAGGED * above.column.width and same_size(line.size, typography.size)
        is_lower = line.text[:1].islower() and not SYMBOL.match(line.text)
        goes_on = is_lower or (is_ragged and not is_first and not passage.hangs)
        return goes_on and shift > -INDENT and not in_list and not ends_clause(above.text)
    if shift < -INDENT:
        return is_first or not (passage.hangs or ends_clause(above.text))
    if is_first and in_list and len(line.text) > 1 and line.text[0].isupper() and ENDS_IN_NUMBER.search(above.text):
        return False
    if in_column or not ends_clause(above.text):
        return True
    is_short = line.shortfall > SHORT_TITLE * line.column.width and not ends_clause(line.text)
    return not (line.spans[0].font.bold or is_short)


def _is_mid_sentence(passage: Passage, line: Line) -> bool:
    """A full line that ends in a word goes on, whatever a formula, a dash or a wrapped figure does to the next."""
    if len(passage.lines) == 1 or passage.hangs or not ENDS_IN_WORD.search(passage.lines[-1].text[-len("ab-") :]):
        return False
    before, above = passage.lines[-2:]
    is_next = above.page == line.page and NEXT_LINE[0] < (line.baseline - above.baseline) / above.size < NEXT_LINE[1]
    at_margin = abs(line.box.left - above.box.left) < FLUSH or abs(line.indent) < FLUSH
    is_text = not line.font.bold and (same_size(above.size, line.size) or line.text[:1].islower())
    return is_next and at_margin and is_text and abs(above.box.right - before.box.right) < FLUSH


def _wraps_before_dash(passage: Passage, line: Line, typography: Typography) -> bool:
    """The dash after a paragraph's title is no bullet, though it may fall at the start of the second line."""
    first = passage.lines[0]
    if len(passage.lines) > 1 or not line.text.startswith("– ") or BULLET.match(first.text) or ends_clause(first.text):
        return False
    is_full = typography.justified and abs(first.shortfall) < FLUSH
    return is_full and first.indent > INDENT * first.size and abs(line.indent) < FLUSH


def _starts_entry(passage: Passage, line: Line) -> bool:
    first = passage.lines[0]
    labelled = ENTRY_LABEL.match(first.text) and ENTRY_LABEL.match(line.text)
    return bool(labelled) and line.indent < first.indent + INDENT * line.size


def _hangs(first: Line, in_list: bool, typography: Typography) -> bool:
    if in_list or BULLET.match(first.text) or ENTRY_LABEL.match(first.text):
        return first.shortfall < SHORT_ENTRY * first.column.width
    is_full = first.shortfall < (first.size if typography.justified else RAGGED_FIRST_LINE * first.column.width)
    return is_full and not (first.text[0].islower() and ends_clause(first.text))


def _is_spaced(passage: Passage, line: Line, typography: Typography) -> bool:
    above = passage.lines[-1]
    step, usual = (line.baseline - above.baseline) / line.size, typography.leading_of(line.size)
    if line.size > LARGE_TYPE * typography.size:
        return step > usual + TITLE_GAP
    if len(passage.lines) > 1 and (own := (above.baseline - passage.lines[-2].baseline) / line.size) > SOLID:
        usual = min(usual, own)
    if step < usual + PARAGRAPH_GAP:
        return False
    # Tall mathematics pushes lines apart without leaving white space between them.
    is_crowded = line.box.top - above.box.bottom < (usual - LETTER_HEIGHT) * line.size and above.shortfall < line.size
    is_mid_sentence = line.text[:1].islower() and above.shortfall < FLUSH and not ends_clause(above.text)
    return not is_crowded and not (is_mid_sentence and step < LOOSEST_SENTENCE)


def _ends_short(passage: Passage, line: Line, typography: Typography) -> bool:
    """The next line's first word would have fitted, so the break was the author's."""
    above = passage.lines[-1]
    right = max(each.box.right - each.column.left for each in (*passage.lines[-2:], line))
    room = right - (above.box.right - above.column.left)
    if len(passage.lines) == 1 and (above.indent < FIRST_LINE_INDENT * above.size or len(above.text) < LONG_LINE):
        room = above.shortfall
    if room < FLUSH:
        return False
    if typography.justified and not passage.hangs and ends_clause(above.text):
        return room > JUSTIFIED_ROOM * line.size
    word = f" {line.text.partition(' ')[0]} "
    return room > min(len(word), LONGEST_WORD) * line.box.width / max(len(line.text), 1)
