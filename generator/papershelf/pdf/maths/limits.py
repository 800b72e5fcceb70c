r"""Attach what is centred over or under an operator, a function's name, a relation or a brace.

"n" over "∑" over "i=1"  →  \sum_{i=1}^{n};    "def" over "="  →  \overset{\mathrm{def}}{=}
"""

from dataclasses import replace

from papershelf.pdf.file.geometry import hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Alphabet, Atom, Kind, Setting, built, extent, is_level, left_of, without
from papershelf.pdf.maths.symbols import INTEGRALS, LIMIT_FUNCTIONS

BASES = (Kind.OPERATOR, Kind.FUNCTION, Kind.WORD, Kind.RELATION, Kind.BRACED, Kind.BINARY)
STRETCHED_ARROWS = {"⟶": r"\xrightarrow", "⟵": r"\xleftarrow"}
LIMIT_GAP = 0.6  # at most, between an operator's ink and that of its limit
LABEL_GAP = 0.45  # likewise, for a relation
LINE_GAP = 0.3  # at most, between the lines of one limit
NEIGHBOUR_GAP = 0.4  # at most, between neighbours in a limit
OFF_CENTRE = 0.13
DESCENT = 1 / 3  # of a limit's line, below its baseline
SLANT = 0.39  # an integral's limits follow it
SCRIPT_GAP = 0.15  # a small atom as close as this after a large one is its script
NAME_GAP = 0.3  # at most, between the words of "arg max" or "lim inf"


def attach_limits(atoms: list[Atom], setting: Setting) -> list[Atom]:
    smallest = min(atom.size for atom in atoms)
    bases = [atom for atom in atoms if _may_have_limits(atom) and (atom.centred or smallest < SCRIPT_SIZE * atom.size)]
    for base in sorted(bases, key=lambda atom: (atom.kind is not Kind.OPERATOR, atom.left)):
        setting.budget.spend(len(atoms))
        for names in _names(base, atoms) if base in atoms else ():
            whole = _joined(names) if len(names) > 1 else base
            upper, lower = (_limit(whole, atoms, side, setting) for side in (-1, 1))
            if upper or lower:
                atoms = [*without(atoms, names + upper + lower), _with_limits(whole, upper, lower, setting)]
                break
    return atoms


def _may_have_limits(atom: Atom) -> bool:
    return not atom.scripted and (atom.kind in BASES or atom.alphabet is Alphabet.DOUBLE_STRUCK or atom.sign == "E")


def _names(base: Atom, atoms: list[Atom]) -> list[list[Atom]]:
    """A limit may be centred under two words."""
    if base.kind not in (Kind.FUNCTION, Kind.WORD):
        return [[base]]
    words = (atom for atom in atoms if atom.sign in LIMIT_FUNCTIONS and is_level(atom, base))
    return [*([base, word] for word in words if 0 <= word.left - base.right < NAME_GAP * base.size), [base]]


def _joined(names: list[Atom]) -> Atom:
    sign = r"\,".join(name.sign for name in names)
    return replace(names[0], sign=sign, box=hull(name.box for name in names), right=names[-1].right)


def _limit(base: Atom, atoms: list[Atom], side: int, setting: Setting) -> list[Atom]:
    """The lines of the limit above (-1) or below (1)."""
    em = max(base.size, setting.em) if base.centred else base.size
    edge = base.box.bottom if side > 0 else base.box.top
    reach = (LABEL_GAP if base.kind in (Kind.RELATION, Kind.BINARY) else LIMIT_GAP) * em
    beyond = [
        atom for atom in atoms if side * (atom.box.middle - edge) > 0 and _is_small(atom, em) and atom is not base
    ]
    limit: list[Atom] = []
    while line := _centred_line(base, beyond, edge, side, reach, em):
        setting.budget.spend(len(atoms))
        if _is_script(line, atoms, base, em):
            break
        limit += line
        beyond, reach = without(beyond, line), LINE_GAP * em
        edge = max(atom.box.bottom for atom in line) if side > 0 else min(atom.box.top for atom in line)
    return limit


def _is_small(atom: Atom, em: float) -> bool:
    return atom.size < SCRIPT_SIZE * em or atom.kind is Kind.TALL_BRACKET


def _centred_line(base: Atom, atoms: list[Atom], edge: float, side: int, reach: float, em: float) -> list[Atom]:
    """The widest run of neighbours that is centred on the base. A run may go on under the next operator."""

    def depth(atom: Atom) -> float:
        return side * ((atom.box.top if side > 0 else atom.box.bottom) - edge)

    clear = [atom for atom in atoms if depth(atom) > -OFF_CENTRE * em / 2]
    facing = [atom for atom in clear if atom.left < base.right and atom.right > base.left and depth(atom) < reach]
    if not facing:
        return []
    nearest = min(facing, key=lambda atom: (-round(atom.size), depth(atom)))
    top, bottom = nearest.baseline - nearest.size, nearest.baseline + DESCENT * nearest.size
    level = sorted((atom for atom in clear if top < (atom.top + atom.bottom) / 2 < bottom), key=left_of)
    if nearest not in level:
        return []
    first = last = middle = level.index(nearest)
    while first and level[first].left - max(atom.right for atom in level[:first]) < NEIGHBOUR_GAP * em:
        first -= 1
    right = nearest.right
    while last + 1 < len(level) and level[last + 1].left - right < NEIGHBOUR_GAP * em:
        last += 1
        right = max(right, level[last].right)
    while first <= middle <= last:
        left, right = extent(level[first : last + 1])
        if abs(shift := (left + right) / 2 - base.centre) < (SLANT if base.sign in INTEGRALS else OFF_CENTRE) * em:
            return level[first : last + 1]
        first, last = (first, last - 1) if shift > 0 else (first + 1, last)
    return []


def _is_script(line: list[Atom], atoms: list[Atom], base: Atom, em: float) -> bool:
    """It belongs to something in the row above or below."""
    first = line[0]
    return any(
        (abs(first.left - atom.right) < SCRIPT_GAP * em or atom.centre < first.left < atom.right)
        and atom.top < first.bottom - SCRIPT_GAP * em
        and atom.bottom > first.top + SCRIPT_GAP * em
        and not _is_small(atom, em)
        and (atom.kind is not Kind.OPERATOR or atom.sign in INTEGRALS)
        for atom in atoms
        if atom is not base
    )


def _with_limits(base: Atom, upper: list[Atom], lower: list[Atom], setting: Setting) -> Atom:
    over, under = (setting.read(part, is_limit=True).latex if part else "" for part in (upper, lower))
    scripts = f"_{{{under}}}" * bool(lower) + f"^{{{over}}}" * bool(upper)
    kind = Kind.FUNCTION if base.kind is Kind.WORD else base.kind
    if base.kind is Kind.BRACED:
        latex = base.latex + scripts
    elif base.kind is Kind.OPERATOR or base.sign in LIMIT_FUNCTIONS:
        latex = base.latex + r"\limits" * (not setting.display or base.sign in INTEGRALS) + scripts
    elif kind is Kind.FUNCTION and base.sign.isascii():
        latex = rf"\operatorname*{{{base.sign}}}" + r"\limits" * (not setting.display) + scripts
    elif base.sign in STRETCHED_ARROWS:
        latex = STRETCHED_ARROWS[base.sign] + f"[{{{under}}}]" * bool(lower) + f"{{{over}}}"
    else:
        latex = rf"\underset{{{under}}}{{{base.latex}}}" if lower else base.latex
        latex = rf"\overset{{{over}}}{{{latex}}}" if upper else latex
    whole = built(latex, base, *upper, *lower, kind=kind)
    whole.scripted = True
    return whole
