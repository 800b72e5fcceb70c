"""A row that a page break has torn: mend it where its words leave no doubt.

"Thick where" ¦ "rain falls"  →  one cell
"""

from papershelf.pdf.tables.pairs import UNFINISHED, reads_on
from papershelf.pdf.tables.phrases import BRACKETS
from papershelf.pdf.tables.rows import Cell
from papershelf.text.sentences import ends_sentence

Halves = list[tuple[Cell | None, Cell]]  # each cell of a page's first row, after the last of its column before


def halves_of(before: list[Cell], after: list[Cell], head: int) -> Halves:
    last = {cell.columns.start: cell for cell in before}
    return [(last.get(cell.columns.start), cell) for cell in after if cell.rows.start == head]


def may_be_torn(halves: Halves) -> bool:
    """The row goes on from the page before: in all of its cells, if it has a label."""
    going_on = [lower for upper, lower in halves if upper and reads_on((upper.phrases[-1], lower.phrases[0]))]
    if any(cell.columns.start == 0 and len(cell.rows) == 1 for _, cell in halves):
        return len(going_on) == len(halves)
    return any(not cell.text.startswith(BRACKETS) for cell in going_on)


def is_surely_torn(halves: Halves, last_row: int) -> bool:
    """Each of its cells ends what a cell of the last row left open."""
    return all(
        upper
        and upper.rows[-1] == last_row
        and upper.columns == lower.columns
        and len(lower.rows) == 1
        and _ends(upper, lower)
        for upper, lower in halves
    )


def _ends(upper: Cell, lower: Cell) -> bool:
    is_in_a_sentence = lower.text[0].islower() and not upper.text[0].islower() and len(upper.phrases) > 1
    return bool(UNFINISHED.search(upper.text)) or (is_in_a_sentence and not ends_sentence(upper.text))
