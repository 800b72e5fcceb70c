"""Read one row: find its baseline, and give each atom on it the scripts that follow."""

from dataclasses import replace

from papershelf.pdf.file.geometry import hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Atom, Setting, Unreadable, extent, is_level, left_of
from papershelf.pdf.maths.scripts import PRIMES, SCRIPT_GAP, with_scripts
from papershelf.pdf.maths.spelling import row_latex, row_text

OVERLAP = 0.5  # of the narrower one's width; neighbours that share more are drawn over each other


def read_row(atoms: list[Atom], setting: Setting) -> Atom:
    setting.budget.spend(len(atoms))
    atoms = sorted(atoms, key=left_of)
    anchor = _anchor(atoms)
    bases = _on_line(atoms, anchor)
    size = max((atom.size for atom in bases if not atom.centred), default=max(atom.size for atom in bases))
    runs: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom in bases:
            runs.append([])
        runs[-1].append(atom)
    row = with_scripts(None, runs[0], anchor, setting) if runs[0] else []
    for base, *scripts in runs[1:]:
        if row:
            _require_clear(row[-1], base)
        row += with_scripts(base, scripts, anchor, setting) if scripts else [_bare(base, row)]
    left, right = extent(atoms)
    latex, text = row_latex(row, size, setting), row_text(row, size)
    whole = Atom("", hull(atom.box for atom in atoms), left, right, anchor.baseline, size, latex=latex, text=text)
    return whole.centre_on(anchor.axis) if anchor.centred else whole


def _anchor(atoms: list[Atom]) -> Atom:
    """An atom that is surely on the baseline: the first that is not a script in front of its base."""
    largest = max((atom.size for atom in atoms if not atom.centred), default=0)
    first = next(atom for atom in atoms if atom.centred or atom.size > SCRIPT_SIZE * largest)
    if not first.centred:
        return first
    level = (atom for atom in atoms if not atom.centred and atom.size > SCRIPT_SIZE * largest and is_level(atom, first))
    return next(level, first)


def _on_line(atoms: list[Atom], anchor: Atom) -> set[Atom]:
    bases = {anchor}
    before = None
    for atom in atoms:
        # The superscript of a subscript may happen to lie on the baseline.
        is_nested = before and before not in bases and not atom.centred and atom.size < SCRIPT_SIZE * anchor.size
        if is_level(atom, anchor) and not is_nested:
            bases.add(atom)
        before = atom
    return bases


def _require_clear(before: Atom, after: Atom) -> None:
    narrower = min(before.box.width, after.box.width)
    if before.box.shared_width(after.box) > OVERLAP * narrower and before.right - after.left > SCRIPT_GAP * after.size:
        raise Unreadable("two glyphs are drawn over each other")


def _bare(base: Atom, row: list[Atom]) -> Atom:
    """Unicode's fonts draw a prime already raised."""
    if base.sign in PRIMES and row and base.baseline - base.box.bottom > SCRIPT_GAP * base.size:
        return replace(base, latex="{}" * ("^" in row[-1].latex) + PRIMES[base.sign])
    return base
