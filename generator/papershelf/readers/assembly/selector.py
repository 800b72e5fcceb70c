"""Tell which rows of a table a selection needs: those of its papers, and those of withheld ones."""

from collections.abc import Container, Iterable
from functools import partial
from typing import Any

from papershelf.readers.columns.roles import ColumnRoles
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.columns.values import labels_of
from papershelf.readers.formats.rows import RowFilter
from papershelf.readers.ids import spellings
from papershelf.readers.metadata.buried import cell_withholds, setting_of_column
from papershelf.readers.metadata.stated import withholding_of_chunk
from papershelf.readers.options import Selection
from papershelf.readers.sources.files import SourceFile


class RowSelector:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.counted = 0  # papers, towards the limit
        self.partly_read: set[SourceFile] = set()  # they have rows that the selection does not take
        self.expects_withheld = selection.reads_every_file
        self._wanted = spellings(*selection.ids)
        self._besides = spellings(*selection.besides)

    @property
    def is_full(self) -> bool:
        return self.selection.limit is not None and self.counted >= self.selection.limit

    @property
    def may_stop(self) -> bool:
        """Where some rows withhold their papers, a later file may hold the original of a selected one."""
        return self.is_full and not self.expects_withheld

    def has_room_for(self, names: Iterable[str]) -> bool:
        return not self.is_full and (not self._wanted or not self._wanted.isdisjoint(spellings(*names)))

    def is_besides(self, names: Iterable[str]) -> bool:
        return bool(self._besides) and not self._besides.isdisjoint(spellings(*names))

    def prepare(self, file: SourceFile, row_filter: RowFilter, columns: ColumnRoles, taken: Container[str]) -> None:
        """Tell a columnar file's reader which rows it may skip. `taken` has the keys of the papers so far."""
        self.expects_withheld |= bool(columns.switches)
        if not self.selection or not columns.key:
            return

        def noted(wanted: list[bool]) -> bool:
            if not all(wanted):
                self.partly_read.add(file)
            return any(wanted)

        def keys_in(values: list[Any]) -> set[str]:
            return set(map(columns.paper_key, set(map(text_of, values) if isinstance(values[0], list) else values)))

        def has_wanted_key(values: list[Any]) -> bool:
            keys = keys_in(values)
            return noted([key in taken or self.has_room_for([key]) for key in keys])

        def has_wanted_category(values: list[Any]) -> bool:
            distinct = {tuple(value) if isinstance(value, list) else value for value in values}
            held = (labels_of(list(value) if isinstance(value, tuple) else value) for value in distinct)
            return noted([not labels or self.selection.takes_categories(labels) for labels in held])

        if not self._wanted or len(columns.by_role["paper"]) == 1:  # else another field may have the wanted name
            row_filter.tests[columns.key] = has_wanted_key
        if self._besides:
            row_filter.exceptions[columns.key] = lambda values: self.is_besides(keys_in(values))
        row_filter.exceptions |= {path: partial(_any_withholds, path[-1]) for path in columns.switches}
        row_filter.exceptions |= dict.fromkeys(columns.by_role["text"], _any_opens_withheld)
        if self.selection.categories and columns.by_role["categories"]:
            row_filter.tests[columns.by_role["categories"][0]] = has_wanted_category


def _any_withholds(column: str, cells: list[Any]) -> bool:
    return any(cell_withholds(setting_of_column(column), cell) for cell in cells)


def _any_opens_withheld(texts: list[Any]) -> bool:
    return any(map(withholding_of_chunk, texts))
