"""Read one page's text and drawings from PDFium.

As a rule one call is made for each character, and no Python code runs between them. All else is asked once a span.
"""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import pypdfium2.raw as pdfium

from papershelf.pdf.file.bindings import address_of, count_rects, font_of, origin_at, rect_at
from papershelf.pdf.file.fonts import Font
from papershelf.pdf.file.geometry import Box, Frame, hull
from papershelf.pdf.file.glyphs import TextLayer, printable
from papershelf.pdf.file.handles import OpenPages
from papershelf.pdf.file.lines import gather_lines
from papershelf.pdf.file.mirrors import turned_signs
from papershelf.pdf.file.objects import PageObjects
from papershelf.pdf.file.page import Drawing, Page, Span
from papershelf.pdf.file.proofreading import Proofreader
from papershelf.pdf.file.runs import Run, runs_of, text_of
from papershelf.pdf.file.shapes.drawing import GlyphPainter
from papershelf.pdf.file.spaces import false_spaces, is_spaced, missed_spaces
from papershelf.pdf.file.styles import Styles
from papershelf.pdf.file.visibility import UNPAINTED, Visibility, ground_test
from papershelf.pdf.file.words import whole_words
from papershelf.text.characters import COMBINING

ACCENT = re.compile(f"[{''.join(COMBINING)}]")
SPACE_IN_NAME = re.compile(r"(?<=[A-Za-z]) (?=[A-Za-z])")
WORD = re.compile(r"[^ \r\n]+")
CELL_GAP = 0.75  # ems; a span is cut here, since one text object can hold a whole table row
CELL_ENDINGS = "0123456789%)"  # of figures and equation numbers, which are always worth a closer look
DENSE_TEXT = 0.5  # ems a character; text that is set as tightly as this has no such gap
BYLINE_BAND = 0.4  # of the first page's height; there, even dense text may be names with only a gap between them
PROSE_LINE = 20  # characters; a shorter line may be a label inside a figure
SIDEWAYS_RATIO, STAMP_LENGTH = 4, 100  # a page is turned for a sideways table, but not for a stamp in its margin
TALLEST_BRACKET = 2.6  # ems, at least
LONGEST_BREAK = 3  # characters that PDFium puts between two runs
ACCENT_REACH = 2.5  # points from an accent down into its letter, at least
TALLEST_LINE = 3  # ems
NOTHING = "\uffff"  # holds the place of a glyph that stands for no character, such as a piece of a tall bracket


class PageReader:
    def __init__(self, pages: OpenPages, number: int, proofreader: Proofreader, styles: Styles) -> None:
        self.pages, self.number = pages, number
        self.page, text_page = pages[number]
        self.handle, self.address = text_page.raw, address_of(text_page.raw)
        self.numbers = [ctypes.c_double() for _ in range(4)]
        self.frame = Frame._make((*self.page.get_bbox(), self.page.get_rotation() // 90))
        self.claimed = self.text = text_of(text_page)
        self.characters = list(self.text)
        visibility, painter = Visibility(), GlyphPainter(pages[number])
        runs = [run for run in runs_of(text_page) if not visibility.is_clipped_away(run)]
        self.unmarking = set(filter(visibility.leaves_no_mark, runs))
        painted = [run for run in runs if run.mode not in UNPAINTED]
        self._correct(proofreader.corrections(self.text, painted, painter))
        self._correct(dict(turned_signs(self.text, painted)))
        styles.measure(self.text, painted, painter)
        self._attach_accents()
        self.runs = list(filter(self._trim, runs))

    def read(self) -> Page:
        objects = PageObjects(self.page)
        objects.unwrap([(run.owner, self.text[run.start : run.end]) for run in self.runs], self.frame)
        self._turn_upright([run for run in self.runs if run.owner in objects and run.turns >= 0])
        box = self.frame.box
        drawings = objects.drawings(self.frame)
        self._leave_out_unseen(drawings)
        drawn = self._spans(objects, byline_bottom=BYLINE_BAND * box.height if self.number == 1 else 0)
        spans = whole_words(span for span in drawn if span.box.area and box.holds_centre_of(span.box))
        self._add_dropped_brackets(spans, objects)
        lines = [line for line in gather_lines(spans, self.number, box) if line.text]
        objects.trim(
            drawings, self.frame, [line.box for line in lines if not line.is_graphic and len(line.text) > PROSE_LINE]
        )
        return Page(self.number, box, self.frame.turns, lines, list(drawings.values()), spans=spans)

    def _correct(self, corrections: dict[int, str]) -> None:
        """`text` keeps one character a glyph, so that places in it stay PDFium's."""
        if corrections:
            shown = list(self.text)
            for index, true in corrections.items():
                self.characters[index], shown[index] = true, true[:1] or NOTHING
            self.text = "".join(shown)

    def _trim(self, run: Run) -> bool:
        """Take the spaces off its ends, and say whether anything is left."""
        text = self.text[run.start : run.end]
        run.start, run.end = run.end - len(text.lstrip(" \r\n")), run.start + len(text.rstrip(" \r\n"))
        return any(self.characters[run.start : run.end]) or NOTHING in text

    def _turn_upright(self, runs: list[Run]) -> None:
        directions: Counter[int] = Counter()
        for run in runs:
            directions[run.turns] += run.end - run.start
        if directions.total() > SIDEWAYS_RATIO * directions[self.frame.turns] + STAMP_LENGTH:
            self.frame = self.frame._replace(turns=directions.most_common(1)[0][0])

    def _leave_out_unseen(self, drawings: dict[int, Drawing]) -> None:
        is_traced = drawings and all(run.mode in UNPAINTED for run in self.runs)  # its letters are drawn as paths
        if self.unmarking and not is_traced:
            has_ground = ground_test(list(drawings.values()))
            self.runs = [
                run for run in self.runs if run not in self.unmarking or has_ground(run, self._ink(run.start, run.end))
            ]

    def _attach_accents(self) -> None:
        """TeX draws an accent apart from its letter, and PDFium may then report it many words away."""
        left, right, bottom, top = self.numbers
        for accent in ACCENT.finditer(self.text):
            pdfium.FPDFText_GetCharBox(self.handle, accent.start(), left, right, bottom, top)
            width = right.value - left.value
            y = top.value + width if accent[0] in "¸˛" else bottom.value - max(width, ACCENT_REACH)
            index = pdfium.FPDFText_GetCharIndexAtPos(self.handle, left.value + width / 2, y, 1, 1)
            if index >= 0 and self.text[index].isalpha() and not ACCENT.match(self.text[index]):
                letter = self.characters[index].replace("ı", "i")
                self.characters[index] = unicodedata.normalize("NFC", letter + COMBINING[accent[0]])
                self.characters[accent.start()] = ""

    def _spans(self, objects: PageObjects, byline_bottom: float) -> Iterator[Span]:
        before: Span | None = None
        before_end = 0
        x, y = self.numbers[:2]
        layer = TextLayer(self.pages, self.number, self.frame, self.claimed, self.characters)
        for run in self.runs:
            font, upright = run.font, run.turns == self.frame.turns
            origin_at(self.address, run.start, x, y)
            baseline = self.frame.place(x.value, y.value, x.value, y.value).top
            for start, end, box in self._cells(run, may_be_names=baseline < byline_bottom):
                size = run.size if font.name else _size_of_ink(run.size, box)
                characters = self.characters[start:end]
                if end - start > 1 and upright and font.name and not font.math:
                    for offset in missed_spaces(self.handle, self.text[start:end], start, size, box.width):
                        characters[offset] = " " + characters[offset]
                    for offset in false_spaces(self.handle, self.text[start:end], start, size):
                        characters[offset] = ""
                text = _clean("".join(characters), font)
                span = Span(text, box, baseline, size, font, upright, run.owner not in objects, (layer, start, end))
                between = self.text[max(before_end, start - LONGEST_BREAK) : start]
                if before and is_spaced(self.handle, before, between, span):
                    span.text = " " + text
                yield span
                before, before_end = span, end

    def _add_dropped_brackets(self, spans: list[Span], objects: PageObjects) -> None:
        """TeX's tallest "(" lies in the slot of the space, and PDFium drops a space that follows another."""
        fonts = {font_of(run.owner): run for run in self.runs if run.face.font.large_symbols}
        for address, box in objects.texts(self.frame, {run.owner for run in self.runs}).items() if fonts else ():
            if (run := fonts.get(font_of(address))) and box.width < run.size < box.height / TALLEST_BRACKET:
                after = (
                    i for i, span in enumerate(spans) if span.box.left > box.left and span.box.shared_height(box) > 0
                )
                spans.insert(next(after, len(spans)), Span("(", box, box.top, run.size, run.font))

    def _cells(self, run: Run, may_be_names: bool) -> list[tuple[int, int, Box]]:
        box = self._ink(run.start, run.end)
        text = self.text[run.start : run.end]
        dense = box.width < DENSE_TEXT * run.size * len(text) and text[-1] not in CELL_ENDINGS
        if (dense and not may_be_names) or " " not in text or run.turns != self.frame.turns:
            return [(run.start, run.end, box)]
        cells: list[tuple[int, int, Box]] = []
        for word in WORD.finditer(self.text, run.start, run.end):
            box = self._ink(*word.span())
            is_number = word.end() == run.end and word[0][0] == "("  # a wide formula comes close to its number
            if cells and box.left - cells[-1][2].right < CELL_GAP * run.size / (1 + is_number):
                cells[-1] = (cells[-1][0], word.end(), hull((cells[-1][2], box)))
            else:
                cells.append((*word.span(), box))
        return cells

    def _ink(self, start: int, end: int) -> Box:
        left, top, right, bottom = self.numbers
        count_rects(self.address, start, end - start)
        rect_at(self.address, 0, left, top, right, bottom)
        return self.frame.place(left.value, bottom.value, right.value, top.value)


def _size_of_ink(size: float, box: Box) -> float:
    """Bitmap fonts have no name, and may claim any size."""
    return size if box.height < TALLEST_LINE * size else max(box.height, 1)


def _clean(text: str, font: Font) -> str:
    text = printable(text)
    # The loose spacing of letters in formulas passes for word spaces.
    return SPACE_IN_NAME.sub("", text) if font.math and font.italic else text
