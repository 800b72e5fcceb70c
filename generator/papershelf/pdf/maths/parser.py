"""Rebuild a formula from its glyphs and rules. Every one of them is accounted for, or the reading is refused."""

from dataclasses import replace

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Atom, Kind, Setting, Unreadable, built
from papershelf.pdf.maths.bars import build_bars
from papershelf.pdf.maths.baseline import read_row
from papershelf.pdf.maths.composites import compose
from papershelf.pdf.maths.fences import enclose
from papershelf.pdf.maths.limits import attach_limits
from papershelf.pdf.maths.marks import lift_marks
from papershelf.pdf.maths.pieces import stack
from papershelf.pdf.maths.rows import ROW_END, aligned_latex, are_apart, split_rows
from papershelf.pdf.maths.spelling import spell
from papershelf.text.mathml import mathml

MOST_GLYPHS = 1200  # in one formula; half a page of them
TALL = 1.12  # a bracket of the text's own size is at most an em tall


def read_formula(atoms: list[Atom], rules: list[Box], em: float, display: bool) -> Atom:
    """The whole as one atom, with its LaTeX. `em` is the size of the text around it. Raises `Unreadable`."""
    if not 0 < len(atoms) + len(rules) <= MOST_GLYPHS or min((atom.size for atom in atoms), default=0) <= 0:
        raise Unreadable("it is empty, or too large")
    if len(atoms) == 1 and atoms[0].sign == "√" and not rules:  # a tick
        return replace(atoms[0], latex=r"\surd", text="√")
    setting = Setting(em, display, _read_part)
    atoms, bars = lift_marks(compose(stack(atoms)), rules)
    for atom in atoms:
        _classify(atom)
    atoms = build_bars(atoms, bars, setting)
    rows = _rows(atoms, setting)
    if len(rows) == 1:
        whole = read_row(rows[0], setting)
    elif display and all(any(a.centred or a.size > SCRIPT_SIZE * em for a in row) for row in rows):
        whole = built(aligned_latex(rows, setting), *atoms)
    else:
        raise Unreadable("something stands in a row by itself")
    if "√" in whole.latex:
        raise Unreadable("a root sign has no rule")
    if whole.text is None and not mathml(whole.latex, display):
        raise Unreadable("its LaTeX cannot be shown")
    return whole


def _classify(atom: Atom) -> None:
    if atom.sign == "√":
        atom.latex = atom.sign
        return
    spell(atom)
    is_bracket = atom.kind is Kind.BRACKET or atom.sign in ("/", "\\")
    hangs = atom.box.middle > atom.baseline
    if is_bracket and (atom.box.height > TALL * atom.size or hangs):
        atom.kind, atom.text = Kind.TALL_BRACKET, None
    if atom.kind in (Kind.TALL_BRACKET, Kind.OPERATOR):
        atom.centre_on(atom.box.middle)


def _rows(atoms: list[Atom], setting: Setting) -> list[list[Atom]]:
    if not atoms:
        raise Unreadable("it is empty")
    rows = split_rows(enclose(attach_limits(atoms, setting), setting), setting)
    if not are_apart(rows, setting):
        raise Unreadable("rows run into each other")
    return rows


def _mark_grown_brackets(atoms: list[Atom]) -> None:
    """To stretch a bracket in a script, TeX first takes the one of the text's size."""
    largest = max((atom.size for atom in atoms if atom.kind not in (Kind.BRACKET, Kind.TALL_BRACKET)), default=0)
    for atom in atoms:
        if atom.kind is Kind.BRACKET and 0 < largest < SCRIPT_SIZE * atom.size:
            atom.kind, atom.text = Kind.TALL_BRACKET, None
            atom.centre_on(atom.box.middle)


def _read_part(atoms: list[Atom], setting: Setting) -> Atom:
    """A script, a limit, or one side of a fraction."""
    if len(atoms) == 1 and atoms[0].kind not in (Kind.FRACTION, Kind.TALL_BRACKET):
        return atoms[0]
    _mark_grown_brackets(atoms)
    rows = _rows(atoms, setting)
    if len(rows) == 1:
        return read_row(rows[0], setting)
    if not setting.is_limit:
        raise Unreadable("a part has two rows")
    return built(rf"\substack{{{ROW_END.join(read_row(row, setting).latex for row in rows)}}}", *atoms)
