"""Rows of Parquet and Arrow files, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

from papershelf.problems import PapershelfError
from papershelf.readers.formats.rows import ColumnTests, Row, RowFilter
from papershelf.readers.limits import LONGEST_ROW, megabytes
from papershelf.readers.sources.files import SourceFile

FILE_MAGIC = b"ARROW1"  # as against Arrow's streaming format
BATCH = 512  # rows
READ_BUFFER = 1 << 20  # bytes; without one, a whole row group is read at once
MOST_COMPRESSION = 100  # text packs to a tenth at best, so a column that packs this well is one thing repeated
LARGEST_BLOATED_COLUMN = 4 * LONGEST_ROW  # reading it takes about four times its size
TOO_LONG = f"is longer than {megabytes(LONGEST_ROW)}, the limit for one row; split it into chunks"


def arrow_rows(file: SourceFile, row_filter: RowFilter) -> Iterator[Row]:
    import pyarrow

    batches = _parquet_batches if file.format in (".parquet", ".pq") else _arrow_batches
    try:
        with file.open() as stream:
            for start, batch in batches(stream, row_filter):
                if _is_needed(batch, row_filter):
                    yield from _rows(batch.select(_useful_columns(batch.schema)), start + 1)
    except pyarrow.ArrowException as error:
        cause = str(error).partition("\n")[0]
        raise PapershelfError(f"is damaged or not {file.format[1:]} ({cause}); fetch or export it again") from error


def _rows(batch: Any, first: int) -> Iterator[Row]:
    import pyarrow

    if batch.nbytes <= LONGEST_ROW:
        schema = pyarrow.schema(map(_plain_field, batch.schema))
        plain = batch if schema == batch.schema else batch.cast(schema)
        yield from map(Row, count(first), plain.to_pylist(maps_as_pydicts="lossy" if _has_map(batch.schema) else None))
    elif len(batch) == 1:
        yield Row(first, {}, TOO_LONG)
    else:
        half = len(batch) // 2
        yield from chain(_rows(batch.slice(0, half), first), _rows(batch.slice(half), first + half))


def _has_map(schema: Any) -> bool:
    """Asking for dictionaries where there is no need slows the conversion."""
    return any("map<" in str(column.type) for column in schema)


def _plain_field(field: Any) -> Any:
    """With times as text, since Python's cannot hold nanoseconds or every year."""
    import pyarrow
    from pyarrow import types

    kind = field.type
    if types.is_temporal(kind):
        kind = pyarrow.string()
    elif types.is_struct(kind):
        kind = pyarrow.struct(map(_plain_field, kind))
    elif types.is_map(kind):
        kind = pyarrow.map_(kind.key_field, _plain_field(kind.item_field))
    elif types.is_list(kind):
        kind = pyarrow.list_(_plain_field(kind.value_field))
    elif types.is_large_list(kind) or types.is_fixed_size_list(kind):
        kind = pyarrow.large_list(_plain_field(kind.value_field))
    return field.with_type(kind)


def _parquet_batches(stream: Any, row_filter: RowFilter) -> Iterator[tuple[int, Any]]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(stream, buffer_size=READ_BUFFER, pre_buffer=False)

    def batches(group: int, columns: list[str]) -> Any:
        return table.iter_batches(BATCH, row_groups=[group], columns=columns, use_threads=False)

    start = 0
    for group in range(table.num_row_groups):
        _refuse_huge_cells(table.metadata.row_group(group), start)
        tested = [_column_at(path, table.schema_arrow) for path in row_filter.tests | row_filter.exceptions]
        if not row_filter.tests or any(_is_needed(batch, row_filter) for batch in batches(group, tested)):
            position = start
            for batch in batches(group, _useful_columns(table.schema_arrow)):
                yield position, batch
                position += len(batch)
        start += table.metadata.row_group(group).num_rows


def _refuse_huge_cells(group: Any, start: int) -> None:
    """By the file's own account of its sizes: a cell cannot be looked at without unpacking all of it."""
    for column in map(group.column, range(group.num_columns)):
        size = column.total_uncompressed_size
        is_bloated = size > LARGEST_BLOATED_COLUMN and size > MOST_COMPRESSION * column.total_compressed_size
        if size > LONGEST_ROW * max(group.num_rows, 1) or is_bloated:
            rows = f"row {start + 1}" if group.num_rows == 1 else f"one of rows {start + 1} to {start + group.num_rows}"
            raise PapershelfError(f"in the column {column.path_in_schema}, {rows} {TOO_LONG}")


def _column_at(path: Sequence[str], schema: Any) -> str:
    """A member of a struct can be read alone, but not one of a map."""
    from pyarrow import types

    kind, depth = schema.field(path[0]).type, 1
    while depth < len(path) and types.is_struct(kind):
        kind, depth = kind.field(path[depth]).type, depth + 1
    return ".".join(path[:depth])


def _arrow_batches(stream: Any, row_filter: RowFilter) -> Iterator[tuple[int, Any]]:
    from pyarrow import ipc

    is_random_access = stream.read(len(FILE_MAGIC)) == FILE_MAGIC
    stream.seek(0)
    reader = ipc.open_file(stream) if is_random_access else ipc.open_stream(stream)
    start = 0
    for batch in map(reader.get_batch, range(reader.num_record_batches)) if is_random_access else reader:
        for offset in range(0, len(batch), BATCH):
            yield start + offset, batch.slice(offset, BATCH)
        start += len(batch)


def _useful_columns(schema: Any) -> list[str]:
    """All but embeddings, which would take most of the time."""
    from pyarrow import null, types

    return [column.name for column in schema if not types.is_floating(getattr(column.type, "value_type", null()))]


def _is_needed(batch: Any, row_filter: RowFilter) -> bool:
    return all(_outcomes(batch, row_filter.tests)) or any(_outcomes(batch, row_filter.exceptions))


def _outcomes(batch: Any, tests: ColumnTests) -> Iterator[bool]:
    for (outer, *inner), test in tests.items():
        column = batch.column(outer)
        for name in inner:
            column = column.field(name) if hasattr(column, "field") else None
        yield column is None or test(column.to_pylist())  # where it is not a struct, only its rows can tell
