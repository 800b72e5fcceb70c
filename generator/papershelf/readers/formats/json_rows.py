"""Rows of JSON and JSON Lines files, wherever in the document an export keeps them."""

import json
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from papershelf.problems import PapershelfError
from papershelf.readers.columns.fields import FOREIGN, Fields, simplified
from papershelf.readers.formats.rows import Row, bounded_lines
from papershelf.readers.ids import FILE_ENDING, arxiv_id_in
from papershelf.readers.limits import DEEPEST_NESTING, LARGEST_WHOLE_FILE, LONGEST_ROW, MOST_CELLS
from papershelf.readers.sources.files import SourceFile, is_damaged

# A number with a point is kept as written: as a float, the id 1706.02670 would lose its last digit.
DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None, strict=False)
TOO_DEEP = f"is nested more than {DEEPEST_NESTING} levels deep; export it as flat rows"
NOT_UNICODE = "has bytes that are not UTF-8; save the file as UTF-8"
LISTS_OF_TEXT = {"chunks", "texts", "documents", "paragraphs", "pages", "passages"}
CONTEXT = "(parent)"  # under this name a row carries the fields of the object that it was found in
SNIFFED_LINES = 3


def json_rows(file: SourceFile, text_names: set[str]) -> Iterator[Row]:
    """Either ending is used for either layout, so the content decides."""
    encoding = json.detect_encoding(file.head(4))
    with file.open_text(encoding) as stream:
        lines = iter(lambda: stream.readline(LONGEST_ROW + 1), "")
        opening = [line.rstrip() for line in islice(filter(str.strip, lines), SNIFFED_LINES)]
    objects = [line.startswith("{") and line.endswith("}") for line in opening]
    starts_document = "".join(opening[:1]).lstrip().startswith("[") or opening[:1] == ["{"]
    is_lines = any(objects[1:]) if file.format == ".json" else True
    del opening  # its lines may be huge
    if is_lines and (not starts_document or all(objects[1:] or [False])):
        with file.open_text(encoding) as stream:
            yield from _line_rows(bounded_lines(stream, ",[{"), text_names)
    else:
        yield from _document_rows(file.read_bytes(LARGEST_WHOLE_FILE).decode(encoding), text_names)


def _line_rows(lines: Iterator[str], text_names: set[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff").removesuffix(",")
        if line in ("", "[", "]", "\x1a"):
            continue
        try:
            value = _unquoted(DECODER.decode(line))
            rows = [_row(number, record) for record in list(_records(value, text_names, {}, 0)) or [value]]
        except json.JSONDecodeError as error:
            rows = [Row(number, {}, f"is not valid JSON ({error.msg}: column {error.colno}); mend or remove the line")]
        except ValueError:
            rows = [Row(number, {}, "has a number that is too long; put it in quotes")]
        except RecursionError:
            rows = [Row(number, {}, TOO_DEEP)]
        for row in [Row(number, {}, NOT_UNICODE)] if is_damaged(line) else rows:
            yield row._replace(unread=line) if row.fault else row


def _document_rows(text: str, text_names: set[str]) -> Iterator[Row]:
    if text.count("[") + text.count("{") > MOST_CELLS:
        raise PapershelfError(f"has over {MOST_CELLS:,} lists and objects; export it as JSON Lines, one chunk a line")
    try:
        values = list(_values(text.strip()))
        value = values[0] if len(values) == 1 else values
        value = _listed_rows(value) if isinstance(value, list) else value
        records = list(_records(value, text_names, {}, 0))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise PapershelfError(f"is not valid JSON ({error.msg}: {place}); mend it or export it again") from error
    except RecursionError as error:
        raise PapershelfError(TOO_DEEP) from error
    if not records and isinstance(value, dict):
        value = value.get("items", [value])
    for number, record in enumerate(records or (value if isinstance(value, list) else [value]), 1):
        yield _row(number, record)


def _values(text: str) -> Iterator[Any]:
    """Indented JSON Lines are several documents in a row."""
    position = 0
    while position < len(text):
        value, position = DECODER.raw_decode(text, position)
        yield value
        while text[position : position + 1].isspace():
            position += 1


def _unquoted(value: Any) -> Any:
    """LangChain's `Document.json()` and some LlamaIndex stores encode each row twice."""
    return DECODER.decode(value) if isinstance(value, str) and value.startswith('{"') else value


def _listed_rows(members: list[Any]) -> list[Any]:
    """A bare string in a list of chunks is a chunk."""
    if not all(isinstance(member, str) for member in members) or not any(" " in member for member in members):
        return members
    return [{"text": row} if isinstance(row, str) else row for row in map(_unquoted, members)]


def _row(number: int, value: Any) -> Row:
    if isinstance(value, dict):
        return Row(number, value)
    return Row(number, {}, 'is not an object such as {"text": …}; mend or remove it')


def _records(node: Any, text_names: set[str], context: Fields, depth: int) -> Iterator[Any]:
    """The objects that hold text, and their siblings, which are bad rows if they hold none."""
    if depth > DEEPEST_NESTING:
        raise RecursionError
    if _holds_text(node, text_names):
        yield {**node, CONTEXT: context} if context else node
    elif isinstance(node, list):
        has_rows = any(_holds_text(member, text_names) for member in node) and not isinstance(node[0], str)
        for member in node:
            found = list(_records(member, text_names, context, depth + 1)) if isinstance(member, dict | list) else []
            yield from found or ([member] if has_rows else [])
    elif isinstance(node, dict):
        yield from _records_within(node, text_names, context, depth + 1)


def _records_within(node: Fields, text_names: set[str], context: Fields, depth: int) -> Iterator[Any]:
    if columns := _transposed(node, text_names):
        yield from columns
        return
    own = {name: value for name, value in node.items() if _describes_rows(name, value)}
    for name, value in node.items():
        value = _unquoted(value) if name == "__data__" else value
        names_paper = FILE_ENDING.search(name) or arxiv_id_in(name)
        if isinstance(value, list) and (names_paper or simplified(name) in LISTS_OF_TEXT):
            value = _listed_rows(value)
        if isinstance(value, dict | list) and simplified(name) not in FOREIGN:
            named = {"file_name": name} if names_paper else _key_as_field(name, value, text_names)
            yield from _records(value, text_names, context | own | named, depth)


def _key_as_field(name: str, value: Any, text_names: set[str]) -> Fields:
    """In {"socks": {"title": …, "text": …}} the key is the row's id. Any other key may tell papers apart too."""
    if name == "__data__" or simplified(name) in LISTS_OF_TEXT:
        return {}
    return {"id" if _holds_text(value, text_names) and "title" in map(simplified, value) else "key": name}


def _describes_rows(name: str, value: Any) -> bool:
    if isinstance(value, dict | list):
        return simplified(name) in ("metadata", "meta", "paper", "origin", "authors", "categories")
    return name.isidentifier() and name != "__data__"


def _holds_text(node: Any, text_names: set[str]) -> bool:
    """An object with a list of chunks or pages is a paper, and its own text only a part or a copy of theirs."""
    if not isinstance(node, dict) or isinstance(node.get("chunks"), list):
        return False
    if isinstance(pages := node.get("pages"), list) and pages and _holds_text(pages[0], text_names):
        return False
    return any(isinstance(value, str) and simplified(name) in text_names for name, value in node.items())


def _transposed(node: Fields, text_names: set[str]) -> list[Fields]:
    """Rows of a table that is stored by column, as pandas and Chroma write it."""
    if isinstance(node.get("metadatas"), list) and isinstance(node.get("documents"), list):
        node = {"text": node["documents"], "metadata": node["metadatas"]}
    if isinstance(node.get("columns"), list) and isinstance(node.get("data"), list):  # pandas' orient="split"
        names = list(map(str, node["columns"]))
        rows = [dict(zip(names, cells, strict=False)) for cells in node["data"] if isinstance(cells, list)]
        return rows if rows and len(rows) == len(node["data"]) and _holds_text(rows[0], text_names) else []
    if not all(map(_is_column, node.values())):
        return []
    columns = [column.values() if isinstance(column, dict) else column for column in node.values()]
    if len(set(map(len, columns))) != 1:
        return []
    rows = [dict(zip(node, cells, strict=True)) for cells in zip_longest(*columns)]
    return rows if rows and _holds_text(rows[0], text_names) else []


def _is_column(value: Any) -> bool:
    """pandas keys its cells by the rows' numbers, which have gaps once a frame has been filtered."""
    return isinstance(value, list) or (isinstance(value, dict) and bool(value) and all(map(str.isdecimal, value)))
