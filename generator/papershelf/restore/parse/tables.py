r"""Read pipe, HTML and LaTeX tables into rows of equal length. A cell that spans others leaves them empty.

"<tr><td colspan=2>a</td></tr>", "\multicolumn{2}{c}{a} \\", "|a||"  →  ["a", ""]
"""

import re
from itertools import accumulate
from typing import NamedTuple

from papershelf.model.blocks import Extent, Place, Table
from papershelf.model.draft import Evidence
from papershelf.restore.parse.commands import ARGUMENT, OPTIONS
from papershelf.restore.parse.spans import parse_spans
from papershelf.restore.parse.tags import attribute
from papershelf.text.inline import Text

CELL_BORDER = re.compile(r"\|(?<!\\\|)")
_RULE_CELL = " *+:?-++:? *+"
TABLE_RULE = re.compile(rf"\|(?:{_RULE_CELL}\|)++|{_RULE_CELL}(?:\|{_RULE_CELL})++")
_ROW = r"\|[^\n]*[|…][ \t]*+(?=\n|\Z)"
# Unlike GitHub's, it may lack its rule or repeat it. But "|x|" on a line of its own is mathematics.
PIPE_TABLE = (
    rf"(?=\|[^\n]*…(?![^\n])|\|[^\n|]*+\|(?:[^\n|]*+\|| *+\n *+\|{_RULE_CELL}\|)){_ROW}(?:\n[ \t]*+{_ROW})*+"
    rf"|(?=[^\n]*+\n{_RULE_CELL}\|{_RULE_CELL})[^\n|]++\|[^\n]*+(?:\n[^\n|]*+\|[^\n]*+)++"
)
IMAGE_IN_CELL = re.compile(r"!\[([^\[\]\n]*+)\]\([^()\n]*+\)")
TABLE_TAG = re.compile(r"<(/?)(table|thead|tbody|tfoot|colgroup|col|caption|tr|td|th)\b([^<>]*+)>", re.IGNORECASE)
TABULAR_START = re.compile(rf"\\begin\{{tabular\}}{OPTIONS}{ARGUMENT}")
INNER_TABULAR = re.compile(TABULAR_START.pattern + r"((?:[^\\]|\\(?!(?:begin|end)\{tabular))*+)\\end\{tabular\}")
TABULAR_RULE = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|c(?:line|midrule)(?:\([lr]+\))? ?\{[\d -]*\})")
TABULAR_TOKEN = re.compile(r"(\\\((?:[^\\]|\\[^()])*+\\\)|\\\\(?:\[[\d.]+\w\w\])?|\\.|&)")
SPANNING = re.compile(rf"\\multi(column|row){OPTIONS}\{{(-?\d{{1,3}})\}}\{{[^{{}}]*+\}}{ARGUMENT}")
WIDEST_SPAN = 50  # rows or columns; more is a slip, and would only take room
MOST_DIGITS = 3
SPARSEST_GRID = 50  # places for each cell that was written; padding a more ragged table would take quadratic room


class Cell(NamedTuple):
    source: str
    columns: int = 1
    rows: int = 1


def pipe_table(source: list[str], evidence: Evidence) -> Table:
    lines = [line for line in map(str.strip, source) if not TABLE_RULE.fullmatch(line)]
    return _table([CELL_BORDER.split(line.removeprefix("|").removesuffix("|")) for line in lines], evidence)


def html_table(source: str, evidence: Evidence) -> tuple[str, Table]:
    """Also return its caption, as Markdown."""
    parts = TABLE_TAG.split(source)
    rows: list[list[Cell]] = [[]]
    caption = ""
    for closes, name, attributes, text in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        if name.lower() in ("td", "th") and not closes:
            rows[-1].append(Cell(" ".join(text.split()), _span(attributes, "colspan"), _span(attributes, "rowspan")))
            continue
        if name.lower() == "tr" and rows[-1]:
            rows.append([])
        caption += text if text.strip() else ""
    grid, spans = _laid_out([row for row in rows if row])
    table = _table(grid, evidence, spans)
    head = source[: source.find("</thead>")] if "</thead>" in source else ""
    table.header_rows = head.count("<tr") or table.header_rows
    return caption, table


def _span(attributes: str, name: str) -> int:
    value = attribute(attributes, name)[:MOST_DIGITS] if attributes else ""
    return min(max(int(value), 1), WIDEST_SPAN) if value.isdecimal() else 1


def _laid_out(rows: list[list[Cell]]) -> tuple[list[list[str]], dict[Place, Extent]]:
    grid = []
    spans: dict[Place, Extent] = {}
    covered_until: dict[int, int] = {}  # for a column, the first row that no cell from above reaches
    for number, cells in enumerate(rows):
        row: list[str] = []
        for cell in cells:
            while covered_until.get(len(row), 0) > number:
                row.append("")
            covered_until |= dict.fromkeys(range(len(row), len(row) + cell.columns), number + cell.rows)
            if (extent := (min(cell.rows, len(rows) - number), cell.columns)) != (1, 1):
                spans[number, len(row)] = extent
            row += [cell.source] + [""] * (cell.columns - 1)
        grid.append(row)
    return grid, spans


def latex_table(source: str, evidence: Evidence) -> Table:
    opening = TABULAR_START.match(source)
    body = source[opening.end() if opening else 0 :].removesuffix("\\end{tabular}")
    body = INNER_TABULAR.sub(lambda match: match[2].replace("\\\\", " ").replace(" & ", " "), body)  # a cell's lines
    rows: list[list[list[str]]] = [[[]]]
    for token in TABULAR_TOKEN.split(TABULAR_RULE.sub("", body)):
        if token == "&":
            rows[-1].append([])
        elif token.startswith("\\\\"):
            rows.append([[]])
        else:
            rows[-1][-1].append(token)
    cells = [[_latex_cell(" ".join("".join(cell).split())) for cell in row] for row in rows]
    cells = [row for row in cells if any(cell.source for cell in row)]
    # LaTeX writes out the places that a cell covers in the rows below it.
    grid, spans = _laid_out([[cell._replace(rows=1) for cell in row] for row in cells])
    for number, row in enumerate(cells):
        for column, cell in zip(accumulate((cell.columns for cell in row), initial=0), row, strict=False):
            below = [covered[column : column + cell.columns] for covered in grid[number + 1 : number + cell.rows]]
            if below and not any(map(any, below)):
                spans[number, column] = (1 + len(below), cell.columns)
    return _table(grid, evidence, spans)


def _latex_cell(source: str) -> Cell:
    counts = {"column": 1, "row": 1}
    while spanning := SPANNING.fullmatch(source):
        counts[spanning[1]] = min(max(int(spanning[2]), 1), WIDEST_SPAN)
        source = spanning[3].strip()
    return Cell(source, counts["column"], counts["row"])


def _table(sources: list[list[str]], evidence: Evidence, spans: dict[Place, Extent] | None = None) -> Table:
    rows = [[cell and _cell_text(cell, evidence) for cell in row] for row in sources]
    width = max(map(len, rows), default=0)
    if width * len(rows) > SPARSEST_GRID * sum(map(len, rows)):
        return Table(lines=[" ".join(filter(None, row)) for row in rows])
    spans = spans or {}
    header_rows = max((height for (row, _), (height, _) in spans.items() if not row), default=1)
    return Table(rows=[row + [""] * (width - len(row)) for row in rows], header_rows=header_rows, spans=spans)


def _cell_text(source: str, evidence: Evidence) -> Text:
    return parse_spans(IMAGE_IN_CELL.sub(r"\1", source) if "![" in source else source, evidence)
