"""What every table format is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TextIO

from papershelf.problems import PapershelfError
from papershelf.readers.columns.fields import FieldPath, Fields
from papershelf.readers.limits import LONGEST_ROW, MOST_CELLS, megabytes

ColumnTests = dict[FieldPath, Callable[[list[Any]], bool]]  # each is given the values of its column


class Row(NamedTuple):
    number: int  # from 1; the line in JSON Lines, the spreadsheet's row in CSV
    record: Fields
    fault: str = ""  # why it could not be read, and what to do
    cut_short: bool = False
    starts_late: bool = False  # rows of its paper may be missing before it
    unread: str = ""  # the text of a row with a fault, where the format keeps it


@dataclass(slots=True)
class RowFilter:
    """Lets a columnar format skip rows unread. A run of rows is needed when all tests pass, or any exception does."""

    tests: ColumnTests = field(default_factory=dict)
    exceptions: ColumnTests = field(default_factory=dict)


def bounded_lines(stream: TextIO, separators: str) -> Iterator[str]:
    """Raises at a line that would take too much memory to parse."""
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_ROW + 1), ""), 1):
        check_row(number, len(line), sum(map(line.count, separators)) if len(line) > MOST_CELLS else 0)
        yield line


def check_row(number: int, length: int, cells: int) -> None:
    if length > LONGEST_ROW:
        raise PapershelfError(f"row {number} is longer than {megabytes(LONGEST_ROW)}; write one chunk a row")
    if cells > MOST_CELLS:
        raise PapershelfError(f"row {number} has over {MOST_CELLS:,} values; write one chunk a row")


def opening_rows(rows: Iterator[Row], most: int) -> list[Row]:
    """The first ones, and fewer if they are huge."""
    opening, length = [], 0
    for row in islice(rows, most):
        opening.append(row)
        length += sum(len(cell) for cell in row.record.values() if isinstance(cell, str))
        if length > LONGEST_ROW:
            break
    return opening
