"""Rebuild a table from its pieces. Columns are split only where there is one way to do it.

"Harbour Spring Neap ↵ South 2.7 1.3 ↵ North pier 4.1 2.0"  →  three rows of three cells
"""

import re

from papershelf.restore.wording.spacing import close_up_numbers
from papershelf.text.inline import BREAK, STRONG, STRONG_END, Text, balanced, plain
from papershelf.text.keys import letters
from papershelf.text.styles import BOLD_SPAN

UNNAMED_COLUMN = re.compile(r"Col\d+")
VALUE = re.compile(
    r"[-−+<>∼~≈]?\d[\d.,]*(?:%|[KMBGkx×hms]|e[-−]?\d+)?(?: ?± ?[\d.]+%?)?(?: ?\([-−+±]? ?[\d.]+%?\))?[*∗†]*"
    r"|[-–—−]|N/A|n/a"
)
TOKEN = re.compile(r"\S+(?: ± \S+)?(?: \([-−+±]? ?[\d.]+%?\))?")
# The rule under a header cuts off the letters that hang below the line, as in "Accurac y".
UNDERLINED_DESCENDER = re.compile(r"(?<=[A-Za-z]{2}) ([gjpqy])\b(?: (?=[a-z]))?")
FEWEST_ROWS = 2
FEWEST_CELLS = 3
SHARE_FILLED = 0.55  # of a table's cells; the grid of a chart has text in few
FEWEST_SURE_NAMES = 3  # of columns, when the first column has none
FEWEST_STACKED = 3  # two values in a cell may be two columns as well as two rows

Rows = list[list[Text]]


def tidy_rows(rows: Rows) -> Rows:
    """Drop made-up column names and empty rows and columns, and unstack rows that were read as one."""
    rows = [["" if UNNAMED_COLUMN.fullmatch(cell) else cell for cell in row] for row in rows]
    rows = rows[:1] + [row for row in rows[1:] if any(row)]
    used = [index for index, column in enumerate(zip(*rows, strict=True)) if any(column)]
    rows = [[row[index] for index in used] for row in rows] if used else []
    return rows[:1] + [single for row in rows[1:] for single in _unstack(row, rows[0])]


def is_chart(rows: Rows) -> bool:
    """The lines of a plot or a diagram are read as a table that is mostly empty."""
    cells = [cell for row in rows for cell in row]
    filled = sum(bool(cell) and not UNNAMED_COLUMN.fullmatch(cell) for cell in cells)
    return filled < max(SHARE_FILLED * len(rows) * max(map(len, rows)), FEWEST_CELLS)


def row_lines(rows: Rows) -> list[Text]:
    return [line for row in tidy_rows(rows) if (line := " ".join(filter(None, row)))]


def _unstack(row: list[Text], header: list[Text]) -> Rows:
    if len(row) > 1 and BREAK in row[0] and (rows := _broken_rows(row)):
        return rows
    if not row or row[0].count(" ") < FEWEST_STACKED - 1:
        return [row]
    columns = [TOKEN.findall(cell) for cell in row]
    height = len(columns[0])
    if len(row) < 2 or height < FEWEST_STACKED or any(len(column) != height for column in columns):
        return [row]
    numeric = [all(VALUE.fullmatch(plain(token)) for token in column) for column in columns]
    names_columns = any(
        is_numeric and len(name.split()) >= height for is_numeric, name in zip(numeric, header, strict=True)
    )
    if not any(numeric) or names_columns:
        return [row]
    return [[balanced(cell) for cell in cells] for cells in zip(*columns, strict=True)]


def _broken_rows(row: list[Text]) -> Rows:
    """Cells with as many lines each are rows, if one has a value to a line; else they are only wrapped."""
    columns = [cell.split(BREAK) for cell in row]
    has_values = any(all(VALUE.fullmatch(plain(line)) for line in column) for column in columns)
    if not has_values or len(set(map(len, columns))) > 1:
        return []
    return [[balanced(cell) for cell in cells] for cells in zip(*columns, strict=True)]


def rows_from_lines(lines: list[Text]) -> tuple[list[Text], Rows]:
    """Return the lines that stay as printed, and the rows below them. The first row is the header, or empty."""
    split = [_label_and_values(line) for line in lines]
    first = next((index for index, (_, values) in enumerate(split) if values and index), len(lines))
    if split and len(split[0][1]) == len(split[-1][1]) > 0 and any("." in value for value in split[0][1]):
        first = 0
    body = split[first:]
    widths = {len(values) for _, values in body}
    if len(body) < FEWEST_ROWS or len(widths) != 1:
        return lines, []
    has_labels = any(label for label, _ in body)
    rows = [[label, *values] if has_labels else values for label, values in body]
    if len(rows[0]) < 2:
        return lines, []
    header = _header(lines[0], len(rows[0]), has_labels) if first == 1 else None
    return ([], [header, *rows]) if header else (lines[:first], [[""] * len(rows[0]), *rows])


def _label_and_values(line: Text) -> tuple[Text, list[Text]]:
    tokens = TOKEN.findall(close_up_numbers(line))
    start = len(tokens)
    while start and VALUE.fullmatch(plain(tokens[start - 1])):
        start -= 1
    spans = _styled_tokens(tokens)
    return balanced(" ".join(tokens[:start])), spans[start:]


def _styled_tokens(tokens: list[Text]) -> list[Text]:
    """Each token with the bold type that it stands in, which marks the best results."""
    styled, is_bold = [], False
    for token in tokens:
        styled.append(balanced(STRONG + token if is_bold else token))
        is_bold = token.rfind(STRONG) > token.rfind(STRONG_END) or (is_bold and STRONG_END not in token)
    return styled


def _header(line: Text, width: int, has_labels: bool) -> list[Text] | None:
    line = UNDERLINED_DESCENDER.sub(r"\1", line)
    spans = BOLD_SPAN.findall(line)
    if len(spans) == width and not letters(BOLD_SPAN.sub("", line)):
        return spans
    words = re.findall(r"\S+(?: [(\[][^()\[\]]*[)\]])?", plain(line))
    if len(words) == width and not any(word[0].islower() for word in words[1:] if words[0][0].isupper()):
        return list(words)
    return ["", *words] if has_labels and len(words) == width - 1 >= FEWEST_SURE_NAMES else None
