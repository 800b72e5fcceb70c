"""Put lines that run from right to left in their order, with the Latin words and the numbers inside them."""

import re
from itertools import groupby, pairwise

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import WIDE_GAP, WORD_GAP, make_line
from papershelf.pdf.file.page import Line, Page, Span
from papershelf.text.scripts import RIGHT_TO_LEFT

LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")
LAM_ALEF = re.compile("ل[اأإآ]")
PHRASE = re.compile(r"[^\W_].*[^\W_]")  # from the first letter or digit to the last
SAME_ROW = 0.5  # ems between baselines


def runs_right_to_left(page: Page) -> bool:
    text = "".join(line.text for line in page.lines)
    return LETTER.search(text) is not None and 2 * len(LETTER.findall(text)) > sum(map(str.isalpha, text))


def order_right_to_left(page: Page) -> None:
    """Such a line arrives in pieces, since each starts to the left of the last."""
    rows: list[list[Span]] = []
    for line in page.lines:
        if rows and not line.is_graphic and _adjoins(rows[-1], line):
            rows[-1] += line.spans
        else:
            rows.append([*line.spans])
    page.lines = [make_line(_in_order(row), page.number, page.box) for row in rows]


def mirror(line: Line, page: Page) -> None:
    """Turn a line's place on the page around, so that its indent and its shortfall mean what they say."""

    def mirrored(box: Box) -> Box:
        return box._replace(left=page.box.width - box.right, right=page.box.width - box.left)

    line.box, line.column = mirrored(line.box), mirrored(line.column)


def _adjoins(row: list[Span], line: Line) -> bool:
    is_level = abs(row[0].baseline - line.baseline) < SAME_ROW * line.size
    return is_level and any(span.box.shared_width(line.box) > -WIDE_GAP * line.size for span in row)


def _in_order(spans: list[Span]) -> list[Span]:
    if not any(LETTER.search(span.text) for span in spans):
        return spans
    spans = sorted(spans, key=lambda span: -span.box.centre)
    ordered: list[Span] = []
    left = None
    for is_latin, group in groupby(spans, key=lambda span: span.text.isascii() and any(map(str.isalnum, span.text))):
        run = list(group)[:: -1 if is_latin else 1]
        for before, span in zip([None, *run], run, strict=False):
            if before:
                gap = -before.box.shared_width(span.box)
            else:
                gap = left - max(each.box.right for each in run) if left else 0
            changes_script = not before and span.text.strip()[:1].isalpha() and is_latin
            text = _from_the_left(span) if is_latin else _from_the_right(span)
            span.text = " " * (gap > WORD_GAP * span.size or changes_script) + text.strip()
        if ordered and not is_latin and run[0].text[:1].isalpha():
            run[0].text = " " + run[0].text
        ordered += run
        left = min(span.box.left for span in run)
    return ordered


def _from_the_left(span: Span) -> str:
    """PDFium gives the words of a Latin phrase from the right too: "Count Moss." for the printed "Moss Count"."""
    glyphs = span.glyphs()
    places = [glyph.x for glyph in glyphs if glyph.text.isalnum()]
    if places == sorted(places) or not (phrase := PHRASE.search(span.text)):
        return span.text
    start, end = min(places), max(places)
    inner = sorted((glyph for glyph in glyphs if start <= glyph.x <= end), key=lambda glyph: glyph.x)
    rest = (" " * (glyph.x - before.right > WORD_GAP * span.size) + glyph.text for before, glyph in pairwise(inner))
    return span.text[: phrase.start()] + inner[0].text + "".join(rest) + span.text[phrase.end() :]


def _from_the_right(span: Span) -> str:
    """In a line that has more Latin words than others, PDFium gives all of the words from the left."""
    text, places = _with_ligatures_turned(span), [glyph.x for glyph in span.glyphs() if LETTER.match(glyph.text)]
    return " ".join(reversed(text.split())) if places and places[0] < places[-1] else text


def _with_ligatures_turned(span: Span) -> str:
    """PDFium turns a line around letter by letter, and so also the letters that one glyph stands for."""
    text, position = span.text, 0
    for glyph in span.glyphs() if LETTER.search(text) else ():
        if (found := text.find(glyph.text, position)) >= 0:
            position = found + len(glyph.text)
            if len(LETTER.findall(glyph.text)) > 1 and not LAM_ALEF.match(glyph.text):
                text = text[:found] + glyph.text[::-1] + text[position:]
    return text
