"""Gather rows into papers, keeping in memory only the papers that are selected."""

from collections.abc import Iterable
from typing import Any

from papershelf.problems import Report
from papershelf.readers.assembly.entry import Entry
from papershelf.readers.assembly.namesakes import Marks, marks_of
from papershelf.readers.assembly.parts import Part, entries_of
from papershelf.readers.assembly.pieces import Piece, piece_of
from papershelf.readers.assembly.selector import RowSelector
from papershelf.readers.columns.fields import first_value, value_at
from papershelf.readers.columns.roles import ColumnRoles
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.columns.values import metadata_of
from papershelf.readers.formats.rows import Row, RowFilter
from papershelf.readers.limits import (
    LONGEST_PAPER,
    MOST_ROWS,
    MOST_TEXT,
    NAME_THE_COLUMN,
    TooLargeError,
    megabytes,
)
from papershelf.readers.metadata.bad_rows import BadRows
from papershelf.readers.metadata.buried import withholding_of_row
from papershelf.readers.metadata.stated import withholding_of_chunk
from papershelf.readers.options import Selection
from papershelf.readers.sources.files import SourceFile
from papershelf.readers.tidying import tidied

LATER_KINDS = ("body", "references")  # of row; a paper does not start with one


class Gatherer:
    def __init__(self, selection: Selection, report: Report) -> None:
        self.selector = RowSelector(selection)
        self.report = report
        self.rows_taken = 0
        self._parts: dict[str, list[Part]] = {}  # by key
        self._last: Part | None = None  # of the row before
        self._length = 0

    def add(self, file: SourceFile, rows: Iterable[Row], columns: ColumnRoles, row_filter: RowFilter) -> None:
        self.selector.prepare(file, row_filter, columns, self._parts)
        if columns.possible_key:
            self.report.notice(file.name, f"is read as one paper; {NAME_THE_COLUMN}, perhaps `{columns.possible_key}`")
        try:
            self._take(file, rows, columns)
        except TooLargeError:
            for parts in self._parts.values():
                self._length -= sum(part.length for part in parts if part.file is file)
                parts[:] = [part for part in parts if part.file is not file]
            raise
        except Exception:
            self._mark_gap()
            raise

    def _mark_gap(self) -> None:
        """Rows were lost after the last good one, and they may have been of its paper."""
        if self._last and self._last.pieces:
            self._last.pieces[-1].chunk.cut_short = True

    def _take(self, file: SourceFile, rows: Iterable[Row], columns: ColumnRoles) -> None:
        bad_rows = BadRows(file, bool(columns.switches), self.report)
        self._last = None
        unwanted = None
        broken = False  # a row was lost since then
        for row in rows:
            key = columns.paper_key(value_at(row.record, columns.key)) if columns.key else ""
            withholding = withholding_of_row(row.record, columns.by_role["text"])
            text = first_value(row.record, columns.by_role["text"])
            foreseen = withholding | withholding_of_chunk(text) if self.selector.selection else withholding
            self.selector.expects_withheld |= bool(foreseen)
            if key == unwanted and not (row.fault or foreseen):
                continue
            if fault := row.fault or _fault(row, key, text, columns):
                bad_rows.refuse(row, fault)
                broken = True
                continue
            piece = piece_of(row.record, tidied(text or ""), columns)
            marks = marks_of(row.record, piece.chunk.text, piece.title, key, columns)
            part = self._part(key, file, row, marks, columns, foreseen)
            if part is None:
                unwanted = key
                self.selector.partly_read.add(file)
                continue
            part.withholding |= withholding
            unwanted = None if key == unwanted else unwanted
            if broken and part is self._last:
                self._mark_gap()
            self._append(part, piece, row, columns)
            self._last, broken = part, False
        if broken:
            self._mark_gap()
        bad_rows.count_the_rest()

    def _append(self, part: Part, piece: Piece, row: Row, columns: ColumnRoles) -> None:
        self.rows_taken += 1
        piece.chunk.cut_short = row.cut_short
        piece.starts_late = row.starts_late and first_value(row.record, columns.by_role["kind"]) in LATER_KINDS
        if part.length <= LONGEST_PAPER and (piece.chunk.text.strip() or row.cut_short):
            part.pieces.append(piece)
            part.length += len(piece.chunk.text)
            self._length += len(piece.chunk.text)
        if len(part.pieces) > MOST_ROWS:
            raise TooLargeError(f"has over {MOST_ROWS:,} rows of one paper; {NAME_THE_COLUMN}")
        if self._length > MOST_TEXT:
            raise TooLargeError(f"brings the text to over {megabytes(MOST_TEXT)}; select papers, as with `limit`")

    def _part(
        self, key: str, file: SourceFile, row: Row, marks: Marks, columns: ColumnRoles, withholding: dict[str, bool]
    ) -> Part | None:
        """Where the row belongs; None when its paper is not selected. A withheld one is read, to know its copies."""
        parts = self._parts.get(key or str(file.path), [])
        for part in reversed(parts):
            if part.file is not file:
                break
            if marks == part.marks or not marks.contradict(part.marks, columns.title_is_firm):
                part.marks = marks if marks == part.marks else part.marks.completed(marks)
                return part
        selector = self.selector
        if not parts and selector.is_full and not (selector.selection.besides or withholding):
            return None
        names = [key or str(file.path.absolute())]
        names += [text_of(value_at(row.record, path)) for path in columns.by_role["paper"] if path[-1] != "id"]
        is_needed = bool(parts or withholding) or selector.is_besides(names)
        has_room = selector.has_room_for(names)
        if not (is_needed or has_room):
            return None
        metadata = metadata_of(row.record, columns.by_role)
        is_in_category = selector.selection.takes_categories(metadata.categories)
        if not is_needed and metadata.categories and not is_in_category:
            return None
        # One without categories is kept but not counted: it may yet get them from a bibliography.
        selector.counted += not parts and has_room and is_in_category and "exclude" not in withholding
        part = Part(key, file, metadata, [name for name in dict.fromkeys(names) if name], marks=marks)
        self._parts.setdefault(key or str(file.path), []).append(part)
        return part

    def entries(self) -> list[Entry]:
        return [entry for parts in self._parts.values() for entry in entries_of(parts, self.report)]


def _fault(row: Row, key: str, text: Any, columns: ColumnRoles) -> str:
    if not isinstance(text, str):
        is_blank = text is None and any(value_at(row.record, path) == "" for path in columns.by_role["text"])
        if not is_blank and not (text is None and columns.by_role["image"]):  # an element may be only a picture
            return f"has no text in the column {'.'.join(columns.by_role['text'][0])}; fill it in or remove the row"
    if columns.key and not key:
        return f"names no paper in the column {'.'.join(columns.key)}; fill it in or remove the row"
    return ""
