"""What the parser works on: glyphs with their meaning, and the pieces of formula that it has built from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from papershelf.pdf.file.geometry import Box, hull
from papershelf.text.inline import Text

# Distances throughout this package are in ems.
AXIS = 0.25  # above the baseline: fraction bars lie on it, and operators and brackets are centred on it
BODY_HEIGHT = 0.45  # of a small letter; a full stop or a minus sign claims as much room, whatever its ink
TOUCHING = 0.06  # between inks that are meant to join
SAME_PLACE = 0.05
ON_BASELINE = 0.06
ON_AXIS = 0.13  # fonts put their axis at slightly different heights
MOST_WORK = 400_000  # atoms looked at; a page-long derivation needs a tenth of this
DEEPEST = 12  # levels of nesting; real formulas reach half of this


class Unreadable(Exception):
    """Some glyph or rule is not accounted for, so the formula must be shown as printed."""


class UnknownSign(Unreadable):
    """LaTeX has no command for it, though text may still show it."""


class Alphabet(Enum):
    UPRIGHT = auto()
    ITALIC = auto()
    BOLD = auto()
    BOLD_ITALIC = auto()
    SCRIPT = auto()
    FRAKTUR = auto()
    DOUBLE_STRUCK = auto()
    SANS = auto()
    TYPEWRITER = auto()


class Kind(Enum):
    """TeX's classes, which decide the spacing, and the structures that later steps must tell apart."""

    ORDINARY = auto()
    WORD = auto()
    FUNCTION = auto()
    OPERATOR = auto()  # a large one
    BINARY = auto()
    RELATION = auto()
    PUNCTUATION = auto()
    BRACKET = auto()
    TALL_BRACKET = auto()
    FRACTION = auto()
    BRACED = auto()  # by a brace over or under it
    INNER = auto()


@dataclass(slots=True, eq=False)
class Atom:
    sign: str  # a character or a word; empty for a structure
    box: Box  # of its ink
    left: float  # of the room that it takes in its row
    right: float
    baseline: float
    size: float
    alphabet: Alphabet = Alphabet.UPRIGHT
    kind: Kind = Kind.ORDINARY
    latex: str = ""
    text: Text | None = None  # None where text cannot say the same
    centred: bool = False  # on the axis, so that its baseline is inferred and its size says little
    scripted: bool = False  # `latex` ends in a script or a limit

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def axis(self) -> float:
        return self.baseline - AXIS * self.size

    @property
    def top(self) -> float:
        return min(self.box.top, self.baseline - BODY_HEIGHT * self.size)

    @property
    def bottom(self) -> float:
        return max(self.box.bottom, self.baseline)

    def widen_to(self, bar: Box) -> "Atom":
        self.left, self.right = min(self.left, bar.left), max(self.right, bar.right)
        return self

    def centre_on(self, axis: float) -> "Atom":
        self.baseline, self.centred = axis + AXIS * self.size, True
        return self


def built(latex: str, base: Atom, *others: Atom | Box, kind: Kind = Kind.ORDINARY) -> Atom:
    """A structure that stands where `base` did, and takes in the others."""
    atoms = [base, *(other for other in others if isinstance(other, Atom))]
    box = hull([base.box, *(other.box if isinstance(other, Atom) else other for other in others)])
    left, right = extent(atoms)
    return Atom("", box, left, right, base.baseline, base.size, kind=kind, latex=latex, centred=base.centred)


def fused(sign: str, first: Atom, *others: Atom) -> Atom:
    """One sign that is drawn as several glyphs."""
    atoms = (first, *others)
    left, right = extent(atoms)
    return replace(first, sign=sign, box=hull(atom.box for atom in atoms), left=left, right=right)


def extent(atoms: Sequence[Atom]) -> tuple[float, float]:
    return min(atom.left for atom in atoms), max(atom.right for atom in atoms)


def is_level(atom: Atom, anchor: Atom) -> bool:
    size = max(atom.size, anchor.size)
    if atom.centred or anchor.centred:
        return abs(atom.axis - anchor.axis) < ON_AXIS * size
    return abs(atom.baseline - anchor.baseline) < ON_BASELINE * size


def left_of(atom: Atom) -> float:
    return atom.left


def without(atoms: list[Atom], taken: Sequence[Atom]) -> list[Atom]:
    gone = set(taken)
    return [atom for atom in atoms if atom not in gone]


@dataclass(slots=True)
class Budget:
    remaining: int = MOST_WORK

    def spend(self, work: int) -> None:
        self.remaining -= work
        if self.remaining < 0:
            raise Unreadable("too intricate")


@dataclass(frozen=True, slots=True)
class Setting:
    """Where in a formula the parser is. The steps call one another through `read`."""

    em: float  # the size of the text around the formula
    display: bool  # TeX would set this part in display style
    reader: Callable[[list[Atom], "Setting"], Atom]
    budget: Budget = field(default_factory=Budget)
    depth: int = 0
    is_limit: bool = False  # it may have several lines

    def inside(self, display: bool = False, is_limit: bool = False) -> "Setting":
        if self.depth >= DEEPEST:
            raise Unreadable("nested too deeply")
        return Setting(self.em, display, self.reader, self.budget, self.depth + 1, is_limit)

    def read(self, atoms: list[Atom], display: bool = False, is_limit: bool = False) -> Atom:
        """The atoms, which are a part of the formula, as one."""
        return self.reader(atoms, self.inside(display, is_limit))
