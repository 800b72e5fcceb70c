"""Turn the sideways part of an upright page, so that a float which is set that way is found like any other."""

from dataclasses import dataclass, replace
from itertools import pairwise

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import WORD_GAP, gather_lines
from papershelf.pdf.file.page import Page, Span
from papershelf.text.labels import KIND_OF_WORD

CLOCKWISE, ANTICLOCKWISE, FULL_TURN = 1, 3, 4  # quarter turns
SAME_BASELINE = 0.1  # ems


@dataclass(frozen=True, slots=True)
class Turn:
    page: Box  # before the turn
    quarters: int

    def after(self, turns: int) -> int:
        return (turns + self.quarters) % FULL_TURN

    def of(self, box: Box) -> Box:
        if self.quarters == CLOCKWISE:
            return Box(self.page.height - box.bottom, box.left, self.page.height - box.top, box.right)
        return Box(box.top, self.page.width - box.right, box.bottom, self.page.width - box.left)


def turn_page(page: Page) -> tuple[Page, Turn] | None:
    """The page with only its sideways text, now upright. None unless some of that may be a caption."""
    spans = [span for line in (*page.lines, *page.furniture) for span in line.spans if not span.upright]
    label = next(filter(_may_be_label, spans), None)
    if not label or len(glyphs := label.glyphs()) < 2:
        return None
    turn = Turn(page.box, CLOCKWISE if glyphs[-1].baseline < glyphs[0].baseline else ANTICLOCKWISE)
    turned = [new for span in sorted(spans, key=_order) if (new := _turned(span, turn))]
    for before, span in pairwise(turned):
        span.text = " " * (span.box.left - before.box.right > WORD_GAP * span.size) + span.text.lstrip()
    if not turned:
        return None
    box, column = turn.of(page.box), hull(span.box for span in turned)
    lines = [line for line in gather_lines(turned, page.number, column) if line.text]
    drawings = [replace(drawing, box=turn.of(drawing.box)) for drawing in page.drawings]
    blanks = [turn.of(blank) for blank in page.blanks]
    turns = turn.after(page.turns)
    return Page(page.number, box, turns, lines, drawings, [box], blanks=blanks, spans=turned), turn


def _may_be_label(span: Span) -> bool:
    words = span.text.split(maxsplit=1)
    return bool(words) and not span.embedded and words[0].rstrip(".").lower() in KIND_OF_WORD


def _order(span: Span) -> int:
    return span.source[1] if span.source else 0


def _turned(span: Span, turn: Turn) -> Span | None:
    """None for text that runs another way."""
    if not span.source:
        return None
    layer, start, end = span.source
    frame = layer.frame._replace(turns=turn.after(layer.frame.turns))
    turned = replace(span, upright=True, source=(replace(layer, frame=frame), start, end))
    glyphs = turned.glyphs()
    if (
        not glyphs
        or glyphs[-1].x < glyphs[0].x
        or abs(glyphs[-1].baseline - glyphs[0].baseline) > SAME_BASELINE * span.size
    ):
        return None
    turned.box, turned.baseline = turn.of(span.box), glyphs[0].baseline
    return turned
