"""Put the blocks that belong to a float into it."""

from itertools import accumulate

from papershelf.model.blocks import Algorithm, Block, Code, Figure, Float, ListItem, Paragraph, Table
from papershelf.restore.structure.floats.content import SUBCAPTION
from papershelf.restore.structure.floats.tables import row_lines, rows_from_lines, tidy_rows
from papershelf.text.inline import BREAK, Text, balanced, code
from papershelf.text.keys import letters
from papershelf.text.prose import is_wordy

LONGEST_PANEL_LABEL = 12  # letters; "(a) North" is debris, and more is a caption


def fill(float_: Float, content: list[Block]) -> None:
    grids = [block for block in content if isinstance(block, Table) and block.rows]
    float_.pictures += [picture for block in content if isinstance(block, Figure) for picture in block.pictures]
    float_.debris += [line for block in content if isinstance(block, Float) for line in block.debris]
    if isinstance(float_, Table) and grids:
        take_grid(float_, grids)
        float_.lines = _lines([block for block in content if not isinstance(block, Table)])
    elif isinstance(float_, Table):
        float_.lines, float_.rows = rows_from_lines(_lines(content))
    elif isinstance(float_, Algorithm):
        float_.lines = _lines(content)
    else:
        for block in content:
            _add_to_figure(float_, block)


def _add_to_figure(figure: Float, block: Block) -> None:
    """Its words stay in view, and the rest is debris."""
    if type(block) is Paragraph and len(block.text) <= LONGEST_PANEL_LABEL and block.text.isprintable():
        figure.debris.append(block.text)  # as most are: one line without marks
    elif isinstance(block, Table):
        figure.debris += _lines([block])
    elif (
        isinstance(block, Paragraph) and SUBCAPTION.match(block.text) and len(letters(block.text)) > LONGEST_PANEL_LABEL
    ):
        figure.lines.append(" ".join(_lines([block])))
    else:
        for line in _lines([block]):
            (figure.lines if is_wordy(line) else figure.debris).append(line)


def take_grid(table: Table, pieces: list[Table]) -> None:
    """Pieces of one table come with the same number of columns, or near enough to pad."""
    first = pieces[0]
    width = max(len(piece.rows[0]) for piece in pieces)
    rows = [row + [""] * (width - len(row)) for piece in pieces for row in piece.rows]
    tops = accumulate((len(piece.rows) for piece in pieces), initial=0)
    spans = {
        (top + row, column): extent
        for piece, top in zip(pieces, tops, strict=False)
        for (row, column), extent in piece.spans.items()
    }
    # A source that states its spans has the grid right, and they would not survive a tidying.
    table.rows, table.spans, table.header_rows = rows if spans else tidy_rows(rows), spans, first.header_rows


def _lines(blocks: list[Block]) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            text = f"{block.marker or '-'} {block.text}" if isinstance(block, ListItem) else block.text
            lines += map(balanced, text.replace(BREAK, "\n").split("\n"))
        elif isinstance(block, Table):
            lines += row_lines(block.rows) if block.rows else []
        elif isinstance(block, Code):
            lines += [code(line) for line in block.text.split("\n") if line.strip()]
    return lines
