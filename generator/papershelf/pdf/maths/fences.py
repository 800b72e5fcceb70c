r"""Pair tall brackets, and read what they enclose: a row, a binomial, a matrix or cases.

A tall "(", "a" over "b", a tall ")"  →  \binom{a}{b}
"""

from math import inf
from typing import NamedTuple

from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import AXIS, Atom, Kind, Setting, Unreadable, built, extent, is_level, left_of, without
from papershelf.pdf.maths.baseline import read_row
from papershelf.pdf.maths.rows import are_apart, environment, grid_cells, split_rows
from papershelf.pdf.maths.spelling import joined
from papershelf.pdf.maths.symbols import BARS, CLOSING, OPENING

MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix", "{": "cases"}
DROPPED_HEIGHT = 2.5  # PDFium may drop a "(" that is taller than this, since TeX keeps it in the slot of the space
SAME_HEIGHT = 0.3  # the tops and the bottoms of a pair differ by less than this in all
OVERSHOOT = 0.25  # brackets may be a little shorter than what they enclose
BINOMIAL_STEP = 1.28  # the rows of a matrix are 1.2 apart, and those of a displayed binomial 1.36
BINOMIAL_HEIGHT = 2.7  # at most, of its brackets


class Fence(NamedTuple):
    """A pair of tall brackets, or a brace by itself."""

    first: Atom
    opening: Atom | None
    closing: Atom | None

    @property
    def brackets(self) -> list[Atom]:
        return [bracket for bracket in (self.opening, self.closing) if bracket]

    @property
    def span(self) -> tuple[float, float]:
        return self.opening.centre if self.opening else -inf, self.closing.centre if self.closing else inf


def enclose(atoms: list[Atom], setting: Setting) -> list[Atom]:
    brackets = sorted((atom for atom in atoms if atom.kind is Kind.TALL_BRACKET), key=left_of)
    setting.budget.spend(len(brackets) * (len(brackets) + len(atoms)))
    fences = _fences(brackets, setting.em)
    for fence in sorted(fences, key=lambda fence: (round(fence.first.box.height), fence.span[1] - fence.span[0])):
        inside = _inside(fence, atoms, setting.em) if all(bracket in atoms for bracket in fence.brackets) else []
        if inside and (whole := _fenced(fence, inside, setting)):
            atoms = [*without(atoms, inside + fence.brackets), whole]
    return atoms


def _fences(brackets: list[Atom], em: float) -> list[Fence]:
    fences: list[Fence] = []
    single: list[Atom] = []
    for bracket in brackets:
        if opening := next((other for other in reversed(single) if _are_pair(other, bracket, em)), None):
            fences.append(Fence(opening, opening, bracket))
            single.remove(opening)
        else:
            single.append(bracket)
    tallest = {bracket.sign for bracket in single if bracket.box.height > DROPPED_HEIGHT * bracket.size}
    if ")" in tallest and "(" not in tallest:
        raise Unreadable("an opening bracket is missing")
    fences += [Fence(brace, brace, None) for brace in single if brace.sign == "{"]
    return fences + [Fence(brace, None, brace) for brace in single if brace.sign == "}"]


def _are_pair(opening: Atom, closing: Atom, em: float) -> bool:
    faces = (opening.sign in OPENING and closing.sign in CLOSING) or (opening.sign == closing.sign in BARS)
    misfit = abs(opening.box.top - closing.box.top) + abs(opening.box.bottom - closing.box.bottom)
    return faces and misfit < SAME_HEIGHT * em


def _inside(fence: Fence, atoms: list[Atom], em: float) -> list[Atom]:
    left, right = fence.span
    room = fence.first.box.grown(OVERSHOOT * em)
    inside = [atom for atom in atoms if left < atom.centre < right and room.top < atom.box.middle < room.bottom]
    stacked = [
        atom for atom in inside if atom.size > SCRIPT_SIZE * em and abs(atom.axis - fence.first.axis) > AXIS * em
    ]
    if len(fence.brackets) > 1 or not stacked:
        return inside
    # A lone brace encloses its rows, and not what goes on beyond them on the main line, such as a full stop.
    left, right = extent(stacked)
    beyond = [atom for atom in inside if (atom.left >= right if fence.opening else atom.right <= left)]
    has_middle_row = any(left < atom.centre < right and is_level(atom, fence.first) for atom in inside)
    first = min((atom.left for atom in beyond if is_level(atom, fence.first)), default=inf)
    return inside if has_middle_row else without(inside, [atom for atom in beyond if atom.left >= first])


def _fenced(fence: Fence, inside: list[Atom], setting: Setting) -> Atom | None:
    rows = split_rows(inside, setting)
    if len(rows) == len(fence.brackets) == 1:
        return None
    latex = _grown(fence, _one_row(fence, inside, setting)) if len(rows) == 1 else _grid(fence, rows, setting)
    whole = built(latex, *fence.brackets, *inside, kind=Kind.INNER)
    is_stacked = len(rows) > 1 or any(atom.centred for atom in inside)
    whole.size = max(*(atom.size for atom in inside), min(fence.first.size, setting.em) * is_stacked)
    return whole.centre_on(fence.first.axis)


def _one_row(fence: Fence, inside: list[Atom], setting: Setting) -> str:
    inner = read_row(inside, setting.inside(setting.display))
    if not is_level(inner, fence.first):
        raise Unreadable("brackets are not centred on what they enclose")
    return inner.latex


def _grown(fence: Fence, latex: str) -> str:
    left, right = (bracket.latex if bracket else "." for bracket in (fence.opening, fence.closing))
    return joined((r"\left", left, latex, r"\right", right))


def _grid(fence: Fence, rows: list[list[Atom]], setting: Setting) -> str:
    if not are_apart(rows, setting):
        raise Unreadable("rows run into each other")
    signs, cells = "".join(bracket.sign for bracket in fence.brackets), grid_cells(rows, setting)
    if signs == "()" and [len(row) for row in cells] == [1, 1] and (command := _binomial(fence, rows, setting)):
        return f"{command}{{{cells[0][0]}}}{{{cells[1][0]}}}"
    return environment(MATRICES[signs], cells) if signs in MATRICES else _grown(fence, environment("matrix", cells))


def _binomial(fence: Fence, rows: list[list[Atom]], setting: Setting) -> str:
    """Its command; empty for a vector of two rows."""
    upper, lower = (max(row, key=lambda atom: atom.size) for row in rows)
    size = max(upper.size, lower.size)
    if size < SCRIPT_SIZE * setting.em:
        return r"\tbinom" if setting.display else r"\binom"
    is_loose = lower.baseline - upper.baseline > BINOMIAL_STEP * size
    return r"\binom" if is_loose and fence.first.box.height < BINOMIAL_HEIGHT * size else ""
