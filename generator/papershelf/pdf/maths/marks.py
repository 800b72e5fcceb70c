"""Tell the glyphs that lie across others from those that stand in a row: accents, arrows over letters, and braces."""

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Atom, Unreadable, left_of, without
from papershelf.pdf.maths.bars import OVERBRACE, RULE, UNDERBRACE, Bar
from papershelf.pdf.maths.slots import BRACE_STEM, BRACE_TIPS
from papershelf.pdf.maths.symbols import ACCENT_OF

BRACES = {"╰╮╭╯": UNDERBRACE, "╭╯╰╮": OVERBRACE}
OVER_ARROWS = {"→": "\u20d7", "⟶": "\u20d7", "←": "\u20d6", "⟵": "\u20d6"}
ARROW_GAP = 0.25  # at most, between an arrow and the letter under it
UNDERSCORE_GAP = 0.2  # at most, from the letter before
UNDERSCORE_LEVEL = 0.067  # at most, from the baseline
BRACE_LEVEL = 0.35  # the pieces of one brace lie within this of one height


def lift_marks(atoms: list[Atom], rules: list[Box]) -> tuple[list[Atom], list[Bar]]:
    atoms, rules, bars = _braces(atoms, rules)
    rest = []
    for rule in rules:
        if underscore := _underscore(rule, atoms):
            rest.append(underscore)
        else:
            bars.append(Bar(RULE, rule))
    for atom in atoms:
        if atom.sign in ACCENT_OF or atom.sign in (OVERBRACE, UNDERBRACE):
            bars.append(Bar(atom.sign, atom.box))
        elif atom.sign in OVER_ARROWS and any(_is_under(other, atom) for other in atoms):
            bars.append(Bar(OVER_ARROWS[atom.sign], atom.box))
        else:
            rest.append(atom)
    return rest, bars


def _underscore(rule: Box, atoms: list[Atom]) -> Atom | None:
    """TeX draws one as a short rule on the baseline, after a letter."""
    for atom in atoms:
        near = UNDERSCORE_GAP * atom.size
        if (
            -near / 2 < rule.left - atom.right < near
            and abs(rule.middle - atom.baseline) < UNDERSCORE_LEVEL * atom.size
        ):
            is_clear = not any(
                other.box.grown(near).holds_centre_of(rule) and rule.left < other.centre < rule.right for other in atoms
            )
            if is_clear and rule.width < atom.size / 2:
                return Atom("_", rule, atom.right, rule.right, atom.baseline, atom.size)
    return None


def _is_under(letter: Atom, arrow: Atom) -> bool:
    """What is under a labelled arrow is smaller than it."""
    gap = (letter.box.top - arrow.box.bottom) / arrow.size
    return (
        -ARROW_GAP / 2 < gap < ARROW_GAP
        and arrow.left < letter.centre < arrow.right
        and letter.size > SCRIPT_SIZE * arrow.size
    )


def _braces(atoms: list[Atom], rules: list[Box]) -> tuple[list[Atom], list[Box], list[Bar]]:
    """TeX draws a brace as four tips, with rules or straight pieces between them."""
    tips = sorted((atom for atom in atoms if atom.sign and atom.sign in BRACE_TIPS), key=left_of)
    bars = []
    while tips:
        own = [tip for tip in tips if abs(tip.baseline - tips[0].baseline) < BRACE_LEVEL * tip.size][: len(BRACE_TIPS)]
        if not (sign := BRACES.get("".join(tip.sign for tip in own))):
            raise Unreadable("a brace lacks a piece")
        box = hull(tip.box for tip in own)
        own += [atom for atom in atoms if atom.sign == BRACE_STEM and box.holds_centre_of(atom.box)]
        atoms, tips = without(atoms, own), without(tips, own)
        rules = [rule for rule in rules if not box.holds_centre_of(rule)]
        bars.append(Bar(sign, box))
    return atoms, rules, bars
