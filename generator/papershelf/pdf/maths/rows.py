r"""Part atoms into rows and columns, for matrices, cases and aligned equations."""

from bisect import bisect_right
from itertools import pairwise
from math import inf

from papershelf.pdf.file.geometry import stretches
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Atom, Kind, Setting, extent, is_level, left_of
from papershelf.pdf.maths.baseline import read_row

ROW_STEP = 0.75  # at least, between the baselines of two rows
SCRIPT_REACH = 0.5  # at most, across, between a script and what it follows
COLUMN_GAP = 0.7  # wider than the space around a relation
IN_LINE = 0.15  # atoms of different rows that start within this are aligned
AXIS_WEIGHT = 0.1  # of two rows that a script touches, it belongs to the nearer
ROW_END = r" \\ "


def split_rows(atoms: list[Atom], setting: Setting) -> list[list[Atom]]:
    """From the top down."""
    largest = max((atom.size for atom in atoms if not atom.centred), default=0)
    anchors: list[Atom] = []
    rows: dict[Atom, list[Atom]] = {}
    rest = []
    for atom in sorted(atoms, key=left_of):
        if atom.centred or atom.size < SCRIPT_SIZE * largest:
            rest.append(atom)
        elif anchor := next((a for a in anchors if abs(a.axis - atom.axis) < ROW_STEP * atom.size), None):
            rows[anchor].append(atom)
        else:
            anchors.append(atom)
            rows[atom] = [atom]
    if len(anchors) == 1 and not any(atom.centred for atom in rest):
        return [atoms]
    if largest < SCRIPT_SIZE * setting.em and any(a.centred and a.size > largest / SCRIPT_SIZE for a in rest):
        rest, rows = sorted(atoms, key=left_of), {}  # the glyphs may all be scripts of brackets
    for atom in sorted(rest, key=lambda atom: not (atom.centred and atom.size > SCRIPT_SIZE * setting.em)):
        setting.budget.spend(len(atoms))
        rows.setdefault(_anchor_for(atom, rows, setting.em), []).append(atom)
    return [rows[anchor] for anchor in sorted(rows, key=lambda anchor: anchor.axis)]


def _anchor_for(atom: Atom, rows: dict[Atom, list[Atom]], em: float) -> Atom:
    """That of the row which it is level with, or in which it is a script. Otherwise it starts a row."""
    if atom.centred and (level := next((anchor for anchor in rows if is_level(atom, anchor)), None)):
        return level
    distances = {anchor: min(_distance(atom, other, em) for other in row) for anchor, row in rows.items()}
    if distances and min(distances.values()) < inf:
        return min(distances, key=distances.__getitem__)
    return next((anchor for anchor in rows if abs(anchor.axis - atom.axis) < ROW_STEP * em / 2), atom)


def _distance(script: Atom, other: Atom, em: float) -> float:
    """Infinite unless it may stand right after the other, or right before it."""
    across = min(abs(script.left - other.right), abs(other.left - script.right + IN_LINE * em))
    if across > SCRIPT_REACH * em or (up := max(script.top - other.bottom, other.top - script.bottom)) > IN_LINE * em:
        return inf
    return across + max(up, 0) + AXIS_WEIGHT * abs(script.axis - other.axis)


def grid_cells(rows: list[list[Atom]], setting: Setting) -> list[list[str]]:
    """Cells are parted where a gap runs through all the rows."""
    atoms = [atom for row in rows for atom in row]
    size = max(atom.size for atom in atoms)
    starts = [start for start, _ in stretches(((atom.left, atom.right) for atom in atoms), COLUMN_GAP * size)]
    return _cells(rows, starts[1:], setting.inside())


def aligned_latex(rows: list[list[Atom]], setting: Setting) -> str:
    """Rows line up at a relation or at their starts, or else they are centred."""
    near, edges = IN_LINE * setting.em, [extent(row) for row in rows]
    relations = [[atom.left for atom in row if atom.kind is Kind.RELATION] for row in rows]
    places = sorted(place for own in relations for place in own)
    setting.budget.spend(len(places) * (len(places) + len(rows)))

    def rows_aligned_at(place: float) -> int:
        """None when a row runs across it."""
        has_one = [any(abs(other - place) < near for other in own) for own in relations]
        crosses = (left < place - 2 * near and right > place for left, right in edges)
        return sum(has_one) if all(has or not cross for has, cross in zip(has_one, crosses, strict=True)) else 0

    centres = [(left + right) / 2 for left, right in edges]
    is_centred = max(centres) - min(centres) < 2 * near
    if places and rows_aligned_at(place := max(places, key=rows_aligned_at)) > is_centred:
        return environment("aligned", _cells(rows, [place - 2 * near], setting))
    cells = _cells(rows, [], setting)
    if is_centred:
        return environment("gathered", cells)
    indents = (r"\quad " * (left - min(edges)[0] > setting.em) for left, _ in edges)
    return environment("aligned", [["", indent + cell] for indent, (cell,) in zip(indents, cells, strict=True)])


def environment(name: str, cells: list[list[str]]) -> str:
    lines = (" & ".join(row).strip() for row in cells)
    body = ROW_END.join("{}" * line.startswith("[") + line for line in lines)  # or "[" would give the row's spacing
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


def _cells(rows: list[list[Atom]], cuts: list[float], setting: Setting) -> list[list[str]]:
    table = []
    for row in rows:
        cells: list[list[Atom]] = [[] for _ in range(len(cuts) + 1)]
        for atom in row:
            cells[bisect_right(cuts, atom.centre)].append(atom)
        table.append([read_row(cell, setting).latex if cell else "" for cell in cells])
    return table


def are_apart(rows: list[list[Atom]], setting: Setting) -> bool:
    """No row reaches far into the next, as it would if the atoms had been dealt out wrongly."""
    setting.budget.spend(sum(len(upper) * len(lower) for upper, lower in pairwise(rows)))
    return not any(
        a.box.bottom - b.box.top > IN_LINE * setting.em and a.box.shared_width(b.box) > 0
        for upper, lower in pairwise(rows)
        for a in upper
        for b in lower
    )
