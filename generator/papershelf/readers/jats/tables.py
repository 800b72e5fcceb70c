"""Read the grid of a table in either of the models that JATS allows, XHTML's and OASIS's."""

from papershelf.model.blocks import Extent, Table
from papershelf.model.grid import GridCell, fill_grid
from papershelf.readers.jats.text import text_of
from papershelf.readers.jats.tree import Element

MOST_DIGITS = 9  # of a span; Python refuses to read a very long number


def read_grid(table: Table, parts: list[Element]) -> None:
    """A long table is often tagged in several parts, which follow one another."""
    rows = [row for part in parts for row in _rows(part)]
    columns = {spec.get("colname", ""): n for part in parts for n, spec in enumerate(part.iter("colspec"))}
    cells = [
        [
            GridCell(
                text_of(cell), *_extent(cell, columns), columns.get(cell.get("namest") or cell.get("colname", ""), 0)
            )
            for cell in row
        ]
        for row in rows
    ]
    fill_grid(table, cells)
    table.header_rows = next((place for place, row in enumerate(rows) if not _is_header(row)), 0)


def _rows(table: Element) -> list[Element]:
    """XHTML puts the foot before the body."""
    return sorted(table.xpath("tr | */tr | tgroup/*/row"), key=lambda row: row.getparent().tag == "tfoot")


def _is_header(row: Element) -> bool:
    return next(row.iterancestors("thead"), None) is not None or all(cell.tag == "th" for cell in row)


def _extent(cell: Element, columns: dict[str, int]) -> Extent:
    named = columns.get(cell.get("nameend", ""), 0) - columns.get(cell.get("namest", ""), 0) + 1
    return _count(cell, "rowspan") or _count(cell, "morerows") + 1, _count(cell, "colspan") or named


def _count(cell: Element, attribute: str) -> int:
    digits = cell.get(attribute, "").strip()
    return int(digits[:MOST_DIGITS]) if digits.isdecimal() else 0
