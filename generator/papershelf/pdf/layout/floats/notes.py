"""The notes that are printed under a table or a figure."""

import re

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import is_raised
from papershelf.pdf.layout.floats.rows import Row
from papershelf.pdf.layout.floats.ruling import WHOLE_RULE, Ruling
from papershelf.pdf.layout.typography import FLUSH, same_size

NOTE_WORD = re.compile(
    r"(?i:(?:foot)?notes?|notas?|sources?|fuente|fonte|quelle|anmerkung(?:en)?|abbreviations?|legend|key|nb)\b ?[:.—–]"
    r"|(?:Notes?|NOTES?) [A-Z]|注[:：]"
)
GOES_ON = re.compile(
    r"(?i)[(\[]?(?:table \S+ )?(?:continue[sd]|cont[’']?d)"
    r"(?: (?:on|in|from) (?:the )?(?:next|following|previous) (?:page|column)| overleaf)? ?\.?[)\]]?"
)
SIGNS = re.compile(r" ?[*∗⁎†‡§¶#]+ ?")
NOTE_SIGN = re.compile(r"[*∗⁎†‡§¶#]+ ?:? ?\S.{5}|\[[a-z]\] \S")
DOI_LINE = re.compile(r"(?i)doi: ?10\.|https?://(?:dx\.)?doi\.org/")
PHRASE = 15  # characters between the wide spaces of a justified line, on average at least
FEW_DIGITS = 0.15
# Distances are in ems of the notes' type.
FIRST_GAP = 1.9  # at most, between a float and its notes
NEXT_GAP = 1.1  # at most, between two lines of notes
WIDEST_LEADING = 1.45  # of a note in the type of the text
OVERHANG = 2  # how far a line may start to the left of the one before
MARK_WIDTH = 2.5
WORD_ROOM = 6  # a line that ends sooner than this was ended on purpose


def opens_note(row: Row) -> bool:
    patterns = (NOTE_WORD.match, NOTE_SIGN.match, DOI_LINE.match, GOES_ON.fullmatch)
    return (_opens_with_mark(row) or any(matches(row.text) for matches in patterns)) and is_one_text(row)


def _opens_with_mark(row: Row) -> bool:
    first = row.lines[0].spans[0]
    return is_raised(first, max(row.lines, key=lambda line: len(line.text))) or bool(SIGNS.fullmatch(first.text))


def is_one_text(row: Row) -> bool:
    """No gap parts it, but perhaps after a note's mark, or between justified words."""
    cells = row.cells
    if len(cells) > 1 and cells[0][1] - cells[0][0] < MARK_WIDTH * row.size and _opens_with_mark(row):
        cells = cells[1:]
    is_wordy = len(row.text) > PHRASE * len(cells) and sum(map(str.isdigit, row.text)) < FEW_DIGITS * len(row.text)
    return len(cells) <= 1 or (len(row.lines) == 1 and is_wordy)


def leading_notes(rows: list[Row], above: Box, body_size: float) -> list[Row]:
    """Those of `rows` that are the notes of what stands `above`: smaller than the text, or opened as notes are."""
    notes: list[Row] = []
    for row in rows:
        last = notes[-1] if notes else None
        gap = (row.box.top - (last.box if last else above).bottom) / row.size
        is_small = _is_larger(body_size, _text_size(row))
        if gap > (FIRST_GAP if not last or opens_note(row) else NEXT_GAP):
            break
        if not opens_note(row):
            is_title = all(span.font.bold for line in row.lines for span in line.spans)
            if is_title or (last and _is_larger(_text_size(row), _text_size(last))):
                break
            if not is_small and not (last and _runs_on(last, row, above)):
                break
        if not is_one_text(row):
            break
        notes.append(row)
    return notes


def trailing_notes(rows: list[Row], table: Box, ruling: Ruling) -> list[Row]:
    """The last of a table's own rows, where its frame or its ground takes in its notes."""
    start = len(rows)
    if rows and GOES_ON.fullmatch(rows[-1].text):
        return [*trailing_notes(rows[:-1], table, ruling), rows[-1]]
    while start and is_one_text(rows[start - 1]) and not _keeps_the_columns(rows[start - 1], rows[: start - 1]):
        start -= 1
    if not any(len(row.cells) > 1 for row in rows[:start]):
        return []
    edges = [edge.top for edge in ruling.edges if edge.shared_width(table) > WHOLE_RULE * table.width]
    second_column = min(row.cells[1][0] for row in rows[:start] if len(row.cells) > 1)
    for index in range(start, len(rows)):
        row, is_ruled_off = rows[index], any(rows[index - 1].box.middle < y < rows[index].box.middle for y in edges)
        is_prose = row.box.right > second_column or row.text.rstrip().endswith(".")
        if row.box.left < table.left + OVERHANG * row.size and (opens_note(row) or (is_ruled_off and is_prose)):
            return rows[index:]
    return []


def _keeps_the_columns(row: Row, above: list[Row]) -> bool:
    """A label and its text may stand as close together as justified words do."""
    if len(row.cells) < 2 or opens_note(row):
        return False
    return sum(len(other.cells) > 1 and abs(other.cells[1][0] - row.cells[1][0]) < FLUSH for other in above) > 1


def split_notes(rows: list[Row]) -> list[list[Row]]:
    """Each note starts a line. A notice that the table goes on is none."""
    rows = [row for row in rows if not GOES_ON.fullmatch(row.text)]
    right = max((row.box.right for row in rows), default=0)
    notes: list[list[Row]] = []
    for row in rows:
        if not notes or opens_note(row) or notes[-1][-1].box.right < right - WORD_ROOM * row.size:
            notes.append([])
        notes[-1].append(row)
    return notes


def _text_size(row: Row) -> float:
    """Of its words; a sign among them may be set larger."""
    return max((span for line in row.lines for span in line.spans), key=lambda span: len(span.text)).size


def _is_larger(size: float, other: float) -> bool:
    return size > other and not same_size(size, other)


def _runs_on(last: Row, row: Row, above: Box) -> bool:
    is_full = last.box.right > above.right - WORD_ROOM * row.size
    is_next = row.lines[0].baseline - last.lines[0].baseline < WIDEST_LEADING * row.size
    return is_full and is_next and row.box.left > last.box.left - OVERHANG * row.size
