r"""Read pipe, HTML and LaTeX tables into rows of equal length. A cell that spans others leaves them empty.

"<tr><td colspan=2>a</td></tr>", "\multicolumn{2}{c}{a} \\", "|a||"  →  ["a", ""]
"""

import re
from itertools import accumulate

from papershelf.model.blocks import Table
from papershelf.model.draft import Evidence
from papershelf.model.grid import WIDEST_SPAN, GridCell, fill_grid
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
MOST_DIGITS = 3  # of a span
SPARSEST_GRID = 50  # places for each cell that was written; padding a more ragged table would take quadratic room


def pipe_table(source: list[str], evidence: Evidence) -> Table:
    lines = [line for line in map(str.strip, source) if not TABLE_RULE.fullmatch(line)]
    sources = [CELL_BORDER.split(line.removeprefix("|").removesuffix("|")) for line in lines]
    rows = [[cell and _cell_text(cell, evidence) for cell in row] for row in sources]
    width = max(map(len, rows), default=0)
    return _as_lines(rows, width) or Table(rows=[row + [""] * (width - len(row)) for row in rows])


def html_table(source: str, evidence: Evidence) -> tuple[str, Table]:
    """Also return its caption, as Markdown."""
    parts = TABLE_TAG.split(source)
    rows: list[list[GridCell]] = [[]]
    caption = ""
    for closes, name, attributes, text in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        if name.lower() in ("td", "th") and not closes:
            shown = _cell_text(" ".join(text.split()), evidence)
            rows[-1].append(GridCell(shown, _span(attributes, "rowspan"), _span(attributes, "colspan")))
            continue
        if name.lower() == "tr" and rows[-1]:
            rows.append([])
        caption += text if text.strip() else ""
    table = _spanned_table([row for row in rows if row])
    head = source[: source.find("</thead>")] if "</thead>" in source else ""
    table.header_rows = head.count("<tr") or _header_rows(table)
    return caption, table


def _span(attributes: str, name: str) -> int:
    value = attribute(attributes, name)[:MOST_DIGITS] if attributes else ""
    return int(value) if value.isdecimal() else 1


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
    cells = [[_latex_cell(" ".join("".join(cell).split()), evidence) for cell in row] for row in rows]
    cells = [row for row in cells if any(cell.text for cell in row)]
    # LaTeX writes out the places that a cell covers in the rows below it.
    table = _spanned_table([[cell._replace(rows=1) for cell in row] for row in cells])
    for top, row in enumerate(cells):
        for left, cell in zip(accumulate((cell.columns for cell in row), initial=0), row, strict=False):
            below = [covered[left : left + cell.columns] for covered in table.rows[top + 1 : top + cell.rows]]
            if below and not any(map(any, below)):
                table.spans[top, left] = (1 + len(below), cell.columns)
    table.header_rows = _header_rows(table)
    return table


def _latex_cell(source: str, evidence: Evidence) -> GridCell:
    counts = {"row": 1, "column": 1}
    while spanning := SPANNING.fullmatch(source):
        counts[spanning[1]] = min(max(int(spanning[2]), 1), WIDEST_SPAN)
        source = spanning[3].strip()
    return GridCell(_cell_text(source, evidence), counts["row"], counts["column"])


def _spanned_table(rows: list[list[GridCell]]) -> Table:
    width = max((sum(min(cell.columns, WIDEST_SPAN) or 1 for cell in row) for row in rows), default=0)
    if lines := _as_lines([[cell.text for cell in row] for row in rows], width):
        return lines
    table = Table()
    fill_grid(table, rows)
    return table


def _as_lines(rows: list[list[Text]], width: int) -> Table | None:
    """Only a table that is too ragged for a grid."""
    is_ragged = width * len(rows) > SPARSEST_GRID * sum(map(len, rows))
    return Table(lines=[" ".join(filter(None, row)) for row in rows]) if is_ragged else None


def _header_rows(table: Table) -> int:
    """As many as the tallest cell of the first row spans."""
    return max((height for (row, _), (height, _) in table.spans.items() if not row), default=1)


def _cell_text(source: str, evidence: Evidence) -> Text:
    return parse_spans(IMAGE_IN_CELL.sub(r"\1", source) if "![" in source else source, evidence)
