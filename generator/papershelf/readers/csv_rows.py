"""Rows of CSV files, as `datasets`, pandas and spreadsheets write them."""

import ast
import csv
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any

from papershelf.problems import PapershelfError
from papershelf.readers.fields import simplified
from papershelf.readers.files import SourceFile, is_damaged
from papershelf.readers.json_rows import DECODER, NOT_UNICODE
from papershelf.readers.limits import LONGEST_ROW, megabytes
from papershelf.readers.rows import Row

SEPARATORS = ",;\t|"
SEPARATOR = re.compile(f"[{SEPARATORS}]")
LINES_ABOVE_HEADER = 20
LONGEST_HEADER = 5000
LONGEST_NESTED_CELL = 100_000
NUMPY_GAP = re.compile(r"""(?<=['"])\s+(?=['"])""")  # NumPy prints a list as ['a' 'b']
VECTOR = re.compile(r"\[\s*-?\d*\.\d")
QUOTING = "put quotes around each cell that holds a separator, and double the quotes inside it"


def csv_rows(file: SourceFile, text_names: set[str]) -> Iterator[Row]:
    import clevercsv

    csv.field_size_limit(LONGEST_ROW)
    with file.open_text() as stream:
        lines = iter(lambda: stream.readline(LONGEST_ROW + 1), "")
        opening = list(islice(lines, LINES_ABOVE_HEADER))
        start = _header_line(opening, text_names)
        if start is None:
            return
        dialect = clevercsv.Sniffer().sniff(opening[start][:LONGEST_HEADER].strip(), delimiters=list(SEPARATORS))
        separator = (dialect and dialect.delimiter) or ","
        reader = csv.reader(chain(opening[start:], lines), delimiter=separator, skipinitialspace=True, strict=True)
        header = [name.strip() for name in next(reader)]
        for number in count(start + 2):
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                if "field limit" in str(error):
                    raise PapershelfError(f"row {number} is longer than {megabytes(LONGEST_ROW)}; split it") from error
                yield Row(number, {}, f"has a quote out of place ({error}); {QUOTING}")
                continue
            if any(map(str.strip, cells)) and cells != header:
                yield _row(number, header, cells, text_names)


def _header_line(lines: list[str], text_names: set[str]) -> int | None:
    """The line that names the text column, since a title may stand above it; else the first that has anything."""
    cells = [[name for name in map(simplified, SEPARATOR.split(line[:LONGEST_HEADER])) if name] for line in lines]
    named = [index for index, names in enumerate(cells) if not text_names.isdisjoint(names)]
    filled = [index for index, names in enumerate(cells) if names]
    return next(iter([index for index in named if len(cells[index]) > 1] or named or filled), None)


def _row(number: int, header: list[str], cells: list[str], text_names: set[str]) -> Row:
    if any(map(str.strip, cells[len(header) :])):
        return Row(number, {}, f"has {len(cells)} cells, but the header has {len(header)}; {QUOTING}")
    if any(map(is_damaged, cells)):
        return Row(number, {}, NOT_UNICODE)
    record = {}
    for name, cell in zip(header, cells, strict=False):
        is_nested = cell.startswith(("{", "[")) and simplified(name) not in text_names
        record[name] = _nested(cell.strip()) if is_nested and len(cell) < LONGEST_NESTED_CELL else cell
    return Row(number, record)


@lru_cache(maxsize=64)
def _nested(cell: str) -> Any:
    """A dictionary or list, which `datasets` and pandas write as Python prints it."""
    if VECTOR.match(cell):
        return None
    try:
        try:
            return DECODER.decode(cell)
        except json.JSONDecodeError:
            return _literal(ast.parse(NUMPY_GAP.sub(", ", cell) if cell[0] == "[" else cell, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Python's parser reports depth as the last two
        return cell


def _literal(node: ast.expr | None) -> Any:
    match node:
        case ast.Dict(keys=keys, values=values):
            return {str(_literal(key)): _literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.List(elts=members) | ast.Tuple(elts=members):
            return [_literal(member) for member in members]
        case ast.Call(args=[wrapped]):  # array([…], dtype=object), np.int64(3), Timestamp('…')
            return _literal(wrapped)
        case ast.Constant(value=value):
            return value
        case ast.Name(id="nan") | ast.Call() | ast.UnaryOp():
            return None
    raise ValueError("not a literal")
