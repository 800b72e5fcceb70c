r"""Attach subscripts and superscripts to their base.

"x", a lowered "i", a raised "2"  →  x_{i}^{2}
"""

from dataclasses import replace

from papershelf.pdf.file.geometry import hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import ON_BASELINE, Atom, Kind, Setting, Unreadable, extent, is_level
from papershelf.pdf.maths.symbols import INTEGRALS, LIMIT_FUNCTIONS, OPENING
from papershelf.text.inline import SUB, SUB_END, SUP, SUP_END, Text

SMALLEST_SIZE = 0.72  # of the text's; at this size or less, a script may be no smaller than its base
SCRIPT_GAP = 0.3  # at most, between a base and its script, across or up
STAGGER = 0.24  # a second script that starts further from the base than this is not stacked with the first
TINY = 0.6  # of its base's size; only a script of a script is smaller
NESTED_SIZE = 0.62  # of the text's; among scripts as small as this, size no longer tells their levels apart
NESTED_SHIFT = 0.83  # at most, between the axes of a script and of its own script
PRIMES = {"′": "'", "″": "''", "‴": "'''"}


def with_scripts(base: Atom | None, scripts: list[Atom], anchor: Atom, setting: Setting) -> list[Atom]:
    """The base with its scripts, and then any scripts that stand by themselves, as in tensors and isotopes."""
    if base and base.kind is Kind.TALL_BRACKET and base.sign in OPENING:
        raise Unreadable("an opening bracket has a script")
    host = base or anchor
    row = [base] if base else []
    for lower, upper in _stacks(scripts, host, setting.em):
        parts = lower + upper
        left, right = extent(parts)
        is_own = row and row[-1] is base and left - base.right < SCRIPT_GAP * max(host.size, setting.em)
        carrier = row.pop() if is_own else Atom("", parts[0].box, left, left, host.baseline, host.size, text="")
        below, above = (_script(part, host, setting) if part else None for part in (lower, upper))
        box = carrier.box if carrier.kind is Kind.TALL_BRACKET else hull(atom.box for atom in (carrier, *parts))
        latex, text = _latex(carrier, below, above, setting), _text(carrier, below, above)
        row.append(replace(carrier, box=box, right=max(right, carrier.right), latex=latex, text=text, scripted=True))
    return row


def _stacks(scripts: list[Atom], base: Atom, em: float) -> list[tuple[list[Atom], list[Atom]]]:
    """Pairs of a subscript and the superscript over it. Either may be empty."""
    largest = max((atom.size for atom in scripts if not atom.centred or atom.size < SCRIPT_SIZE * em), default=0)
    stacks: list[tuple[list[Atom], list[Atom]]] = []
    for atom in scripts:
        is_upper = atom.axis < base.axis
        if not stacks:
            stacks.append(([], []))
        elif atom.size < SCRIPT_SIZE * largest or largest < NESTED_SIZE * em:
            is_upper = _joins_upper(atom, *stacks[-1], is_upper)
        own, other = stacks[-1][is_upper], stacks[-1][not is_upper]
        if _starts_anew(atom, own, other, base):
            stacks.append(([], []))
        stacks[-1][is_upper].append(atom)
    return stacks


def _joins_upper(atom: Atom, lower: list[Atom], upper: list[Atom], is_upper: bool) -> bool:
    """A script's own script goes with what it follows, on whichever side of the axis it lies."""
    followed = [
        (abs(side[0].axis - atom.axis), side is upper)
        for side in (lower, upper)
        if side
        and abs(atom.left - extent(side)[1]) < SCRIPT_GAP * side[0].size + side[-1].right - side[-1].left
        and atom.left > side[0].centre
    ]
    return min(followed)[1] if followed and min(followed)[0] < NESTED_SHIFT * atom.size else is_upper


def _starts_anew(atom: Atom, own: list[Atom], other: list[Atom], base: Atom) -> bool:
    if own:
        return _follows_prime(atom, own, base) or atom.left - extent(own)[1] > 2 * SCRIPT_GAP * base.size
    if not other or base.kind is Kind.OPERATOR:  # an integral's lower limit is tucked in
        return False
    return atom.left - other[0].left > STAGGER * base.size and atom.left > extent(other)[1] - ON_BASELINE * base.size


def _follows_prime(atom: Atom, own: list[Atom], base: Atom) -> bool:
    """In {h'}^2 the second superscript is as large as the first, but higher."""
    is_primed = own[0].size > TINY * base.size and all(each.sign in (*PRIMES, "∗") for each in own)
    return is_primed and not atom.centred and atom.size > SCRIPT_SIZE * own[0].size and not is_level(atom, own[0])


def _script(atoms: list[Atom], base: Atom, setting: Setting) -> Atom:
    script = setting.read(atoms)
    size = setting.em if base.centred else base.size
    is_smaller = script.size < SCRIPT_SIZE * size or size < SMALLEST_SIZE * setting.em
    # Authors set words in a subscript with \mbox, which does not shrink them.
    is_smaller = is_smaller or (
        any(atom.kind is Kind.WORD for atom in atoms) and 0 < script.baseline - base.baseline < size / 2
    )
    gap = max(script.top - base.bottom, base.top - script.bottom)
    if not (is_smaller or script.centred) or gap > SCRIPT_GAP * size or (base.left < script.left < base.box.left):
        raise Unreadable("a glyph is neither on the baseline nor a script")
    is_across = base.left < script.centre < base.right and base.kind is not Kind.OPERATOR
    if is_across and (script.box.shared_height(base.box) <= 0 or script.centre < base.centre):
        raise Unreadable("a glyph stands over or under another")
    return script


def _latex(base: Atom, below: Atom | None, above: Atom | None, setting: Setting) -> str:
    latex = f"{{{base.latex}}}" if base.scripted or not base.latex else base.latex
    takes_limits = (base.kind is Kind.OPERATOR and base.sign not in INTEGRALS) or base.sign in LIMIT_FUNCTIONS
    latex += r"\nolimits" * (takes_limits and setting.display)
    if above and not above.latex.replace(r"\prime", "") and not takes_limits:
        return latex + "'" * above.latex.count("\\") + (f"_{{{below.latex}}}" if below else "")
    return latex + (f"_{{{below.latex}}}" if below else "") + (f"^{{{above.latex}}}" if above else "")


def _text(base: Atom, below: Atom | None, above: Atom | None) -> Text | None:
    """Text can hold one script, which has none of its own."""
    script = below or above
    text = script.text if script and not (below and above) else None
    if base.text is None or text is None or SUP in text or SUB in text:
        return None
    if above and not text.strip("".join(PRIMES)):
        return base.text + text
    return base.text + (SUB + text + SUB_END if below else SUP + text + SUP_END)
