"""Find each display formula of the PDF in the paper, where it may be in pieces or run into a paragraph.

"… the loss 1" ¶ Formula("L = n x") ¶ "x∈B where n is …"  →  "… the loss" ¶ Formula("1", "L = n x", "x∈B") ¶ "where …"
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from papershelf.model.blocks import Block, Float, Formula, Paragraph
from papershelf.pdf.file.page import Line, Page
from papershelf.pdf.illustration.cutting import cut_paragraph, edge_of
from papershelf.pdf.illustration.wording import likeness
from papershelf.pdf.layout.formulas import Display
from papershelf.text.inline import LINK, MATH, Text
from papershelf.text.keys import folded

SAME_FORMULA = 0.82  # extractors disagree on large operators and accents, and on little else
LONGER, STRAY_SYMBOLS = 1.5, 4  # the paper's text of a formula is at most so many times the PDF's, and so many more
MOST_PER_SYMBOL = 12  # characters, with signs and marks; a longer block is not worth counting

Pairs = list[tuple[Formula, Display]]


@dataclass(slots=True)
class Group:
    """Displays that follow one another, with the lines of text on either side."""

    displays: list[Display] = field(default_factory=list)
    before: Line | None = None
    after: Line | None = None


@dataclass(slots=True)
class Piece:
    origin: Block
    block: Block  # the whole of `origin`, or a part of its text


class FormulaMatcher:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.pairs: Pairs = []
        self._parts: dict[int, list[Block]] = {}  # what stands for each block that was cut or merged
        self._done: set[int] = set()
        self._by_page: dict[int, list[Block]] = defaultdict(list)
        for block in blocks:
            if not isinstance(block, Float):
                self._by_page[block.page].append(block)

    def match(self, pages: list[Page], displays: list[Display]) -> list[Block]:
        for page, group in _groups(pages, displays):
            if not self._place(page, group) and len(group.displays) > 1:
                for display in group.displays:
                    self._place(page, replace(group, displays=[display]))
        return [part for block in self.blocks for part in self._parts.get(id(block), (block,))]

    def _place(self, page: int, group: Group) -> bool:
        # A paragraph counts to the page on which it starts, and page 0 holds all whose page is unknown.
        near = [block for number in sorted({0, page - 1, page, page + 1}) for block in self._by_page.get(number, ())]
        edges = edge_of(group.before, at_end=True), edge_of(group.after, at_end=False)
        pieces = [Piece(origin, block) for origin in near for block in self._parts.get(id(origin), (origin,))]
        cuts = [[Piece(piece.origin, part) for part in cut_paragraph(piece.block, *edges)] for piece in pieces]
        parts = [part for cut in cuts for part in cut]
        start, end = self._best_run(parts, sum(map(_symbols, group.displays), Counter()), page)
        if start == end:
            return False
        run = parts[start:end]
        formulas = _as_formulas([piece.block for piece in run], group.displays)
        self.pairs += zip(formulas, group.displays, strict=True)
        self._done.update(map(id, formulas))
        used, origins = set(map(id, run)), {id(piece.origin) for piece in run}
        self._parts |= {origin: [] for origin in origins}
        for piece, cut in zip(pieces, cuts, strict=True):
            if id(piece.origin) in origins:
                for part in cut if used.intersection(map(id, cut)) else [piece]:
                    kept = [] if id(part) in used else [part.block]
                    self._parts[id(piece.origin)] += formulas if part is run[0] else kept
        return True

    def _best_run(self, parts: list[Piece], wanted: Counter[str], page: int) -> tuple[int, int]:
        longest = LONGER * wanted.total() + STRAY_SYMBOLS
        symbols = [self._symbols_of(part.block, longest) for part in parts]
        best, run = (SAME_FORMULA, False, 0), (0, 0)
        for start, first in enumerate(parts):
            found: Counter[str] = Counter()
            for end in range(start, len(parts)):
                more = symbols[end]
                if more is None or found.total() + more.total() > longest:
                    break
                found += more
                score = (likeness(found, wanted), first.block.page == page, end - start)
                if score > best:
                    best, run = score, (start, end + 1)
        return run

    def _symbols_of(self, block: Block, longest: float) -> Counter[str] | None:
        """None for a block that cannot be part of a formula of this length."""
        if id(block) in self._done or (isinstance(block, Formula) and block.latex):
            return None
        text = " ".join(_lines(block))
        if not text or len(text) > MOST_PER_SYMBOL * longest or LINK in text or MATH in text:
            return None
        return Counter(folded(text))


def _groups(pages: list[Page], displays: list[Display]) -> Iterator[tuple[int, Group]]:
    owners = {line: display for display in displays for line in (*display.lines, display.number)}
    for page in pages:
        group = Group()
        for line in page.lines:
            if display := owners.get(line):
                group.displays += [] if display in group.displays else [display]
            elif not line.is_graphic:
                if group.displays:
                    yield page.number, replace(group, after=line)
                group = Group(before=line)
        if group.displays:
            yield page.number, group


def _symbols(display: Display) -> Counter[str]:
    return Counter(folded("".join(line.text for line in display.lines)))


def _lines(block: Block) -> list[Text]:
    return block.lines if isinstance(block, Formula) else [block.text] if isinstance(block, Paragraph) else []


def _as_formulas(blocks: list[Block], displays: list[Display]) -> list[Formula]:
    """One formula for each display, with the paper's own lines, numbers and anchors shared out among them."""
    old = [block for block in blocks if isinstance(block, Formula)]
    if len(old) == len(blocks) == len(displays):
        formulas = old
    else:
        formulas = [Formula(page=blocks[0].page and display.page.number) for display in displays]
        symbols = list(map(_symbols, displays))
        for line in (line for block in blocks for line in _lines(block)):
            own = Counter(folded(line))
            formulas[max(range(len(symbols)), key=lambda i: likeness(own, symbols[i]))].lines.append(line)
        numbered = [formula for formula in old if formula.number]
        slots = [f for f, display in zip(formulas, displays, strict=True) if display.number] or formulas
        by_number = {d.label: f for f, d in zip(formulas, displays, strict=True) if d.number}
        for index, formula in enumerate(numbered):
            heir = by_number.get(formula.number, slots[min(index, len(slots) - 1)])
            heir.number, heir.anchor = heir.number or formula.number, heir.anchor or formula.anchor
    for formula, display in zip(formulas, displays, strict=True):
        formula.number = formula.number or display.label
    return formulas
