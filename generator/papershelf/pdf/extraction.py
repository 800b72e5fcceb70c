"""Read one page's text and drawings from PDFium.

Only two calls are made for each character, and no Python code runs between them. All else is asked once a span.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from papershelf.pdf.fonts import LARGE_SYMBOLS, Font, describe_font
from papershelf.pdf.geometry import Box, hull
from papershelf.pdf.lines import WORD_GAP, gather_lines
from papershelf.pdf.page import Drawing, Page, Span

LINE_END_HYPHEN = re.compile("[\x02\ufffe\u00ad]")  # as PDFium reports one
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufdd0-\ufdef\uffff]")
WORD = re.compile(r"[^ \r\n]+")
CELL_GAP = 0.75  # ems; a span is cut here, since one text object can hold a whole table row
DENSE_TEXT = 0.5  # ems a character; text that is set as tightly as this has no such gap
WRAPPER_AREA = 0.5  # an included graphic over this share of the page may be the page itself
WRAPPED_TEXT = 0.9  # and it is, when it holds this share of the text


def _by_address(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same function with handles as plain integers, which are several times cheaper and can be compared."""
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, *arguments)(_address(function))


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


_character_at = _by_address(pdfium.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
_owner_at = _by_address(pdfium.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
_font_of = _by_address(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_page_object = _by_address(pdfium.FPDFPage_GetObject, ctypes.c_void_p, ctypes.c_int)
_form_object = _by_address(pdfium.FPDFFormObj_GetObject, ctypes.c_void_p, ctypes.c_ulong)
_form_length = _by_address(pdfium.FPDFFormObj_CountObjects, ctypes.c_int)
_type_of = _by_address(pdfium.FPDFPageObj_GetType, ctypes.c_int)
_bounds_of = _by_address(pdfium.FPDFPageObj_GetBounds, ctypes.c_int, *[ctypes.POINTER(ctypes.c_float)] * 4)
_matrix_of = _by_address(pdfium.FPDFPageObj_GetMatrix, ctypes.c_int, ctypes.POINTER(pdfium.FS_MATRIX))


class Run(NamedTuple):
    """The characters of one text object."""

    owner: int
    start: int
    end: int
    size: float
    turns: int  # that would make it upright; -1 when it is slanted


class PageReader:
    def __init__(self, page: Any) -> None:
        self.page = page
        self.text_page = page.get_textpage()
        self.handle = self.text_page.raw
        self.fonts: dict[int, Font] = {}
        self.numbers = [ctypes.c_double() for _ in range(4)]
        address, places = _address(self.handle), range(self.text_page.count_chars())
        codes = list(map(_character_at, repeat(address), places))
        self.text = "".join(map(chr, codes if max(codes, default=0) < 0x110000 else (c % 0x110000 for c in codes)))
        self.runs = list(self._runs(map(_owner_at, repeat(address), places)))
        self.frame: tuple[float, float, float, float] = page.get_bbox()
        self.turns: int = page.get_rotation() // 90

    def read(self, number: int) -> Page:
        objects = self._page_objects()
        directions: Counter[int] = Counter()
        for run in self.runs:
            if run.owner in objects and run.turns >= 0:
                directions[run.turns] += run.end - run.start
        if directions.total() > 4 * directions[self.turns] + 100:  # a sideways table, not just a margin stamp
            self.turns = directions.most_common(1)[0][0]
        box = self._place(*self.frame)
        spans = (span for span in self._spans(objects) if box.holds_centre_of(span.box))
        return Page(number, box, self.turns, gather_lines(spans, number, box), list(self._drawings(objects, box)))

    def _runs(self, owners: Iterator[int | None]) -> Iterator[Run]:
        bounds: list[list[int]] = []
        end = 0
        for owner, characters in groupby(owners):
            start, end = end, end + len(list(characters))
            if bounds and bounds[-1][0] == owner:
                bounds[-1][2] = end
            elif owner:
                bounds.append([owner, start, end])
        matrix = pdfium.FS_MATRIX()
        for owner, start, end in bounds:
            text = self.text[start:end]
            start, end = end - len(text.lstrip(" \r\n")), start + len(text.rstrip(" \r\n"))
            if start < end:
                pdfium.FPDFText_GetMatrix(self.handle, start, matrix)
                size = abs(pdfium.FPDFText_GetFontSize(self.handle, start)) * math.hypot(matrix.c, matrix.d)
                angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
                yield Run(owner, start, end, size, round(angle) % 4 if abs(angle - round(angle)) < 0.05 else -1)

    def _spans(self, objects: dict[int, Any]) -> Iterator[Span]:
        before, before_end = self._place(*self.frame), 0
        x, y = self.numbers[:2]
        for run in self.runs:
            font, upright = self._font(run), run.turns == self.turns
            pdfium.FPDFText_GetCharOrigin(self.handle, run.start, x, y)
            baseline = self._place(x.value, y.value, x.value, y.value).top
            for start, end, box in self._cells(run):
                size = run.size if font.name else _size_of_ink(run.size, box)
                between, gap = self.text[max(before_end, start - 3) : start], box.left - before.right
                spaced = gap > WORD_GAP * size if "\n" in between else " " in between or gap > 0.4 * size
                text = " " * spaced + _clean(self.text[start:end], font)
                yield Span(text, box, baseline, size, font, upright, run.owner not in objects)
                before, before_end = box, end

    def _cells(self, run: Run) -> list[tuple[int, int, Box]]:
        box = self._ink(run.start, run.end)
        text = self.text[run.start : run.end]
        dense = box.width < DENSE_TEXT * run.size * len(text) and text[-1] != ")"
        if dense or " " not in text or run.turns != self.turns:
            return [(run.start, run.end, box)]
        cells: list[tuple[int, int, Box]] = []
        for word in WORD.finditer(self.text, run.start, run.end):
            box = self._ink(*word.span())
            if cells and box.left - cells[-1][2].right < CELL_GAP * run.size:
                cells[-1] = (cells[-1][0], word.end(), hull((cells[-1][2], box)))
            else:
                cells.append((*word.span(), box))
        return cells

    def _ink(self, start: int, end: int) -> Box:
        left, top, right, bottom = self.numbers
        pdfium.FPDFText_CountRects(self.handle, start, end - start)
        pdfium.FPDFText_GetRect(self.handle, 0, left, top, right, bottom)
        return self._place(left.value, bottom.value, right.value, top.value)

    def _font(self, run: Run) -> Font:
        address = _font_of(run.owner)
        if address not in self.fonts:
            name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
            pdfium.FPDFText_GetFontInfo(self.handle, run.start, name, len(name), flags)
            self.fonts[address] = describe_font(name.value.decode("latin-1"), flags.value)
        return self.fonts[address]

    def _place(self, left: float, bottom: float, right: float, top: float) -> Box:
        """From PDF coordinates to those of the upright page."""
        x0, y0, x1, y1 = self.frame
        if self.turns == 0:
            return Box(left - x0, y1 - top, right - x0, y1 - bottom)
        if self.turns == 1:
            return Box(bottom - y0, left - x0, top - y0, right - x0)
        if self.turns == 2:
            return Box(x1 - right, bottom - y0, x1 - left, top - y0)
        return Box(y1 - top, x1 - right, y1 - bottom, x1 - left)

    def _page_objects(self) -> dict[int, Any]:
        """The objects on the page itself, each with the matrix that applies to it, if any.

        Tools that stamp or merge PDFs wrap the whole page as an included graphic, which is unwrapped here.
        """
        address, count = _address(self.page.raw), pdfium.FPDFPage_CountObjects(self.page.raw)
        objects: dict[int, Any] = dict.fromkeys(map(_page_object, repeat(address), range(count)))
        total = sum(run.end - run.start for run in self.runs)
        least_area = WRAPPER_AREA**2 * self._place(*self.frame).area
        while sum(run.end - run.start for run in self.runs if run.owner not in objects) > WRAPPED_TEXT * total:
            forms = (key for key in objects if _type_of(key) == pdfium.FPDF_PAGEOBJ_FORM)
            wrappers = [key for key in forms if self._bounds(key, objects[key]).area > least_area]
            if not wrappers or any(
                self.text.startswith(("Fig", "FIG"), r.start) for r in self.runs if r.owner in objects
            ):
                break
            for wrapper in wrappers:
                raw, outer = pdfium.FS_MATRIX(), objects.pop(wrapper) or pypdfium2.PdfMatrix()
                _matrix_of(wrapper, raw)
                children = map(_form_object, repeat(wrapper), range(_form_length(wrapper)))
                objects |= dict.fromkeys(children, pypdfium2.PdfMatrix.from_raw(raw).multiply(outer))
        return objects

    def _drawings(self, objects: dict[int, Any], page_box: Box) -> Iterator[Drawing]:
        for address, matrix in objects.items():
            kind = _type_of(address)
            if kind != pdfium.FPDF_PAGEOBJ_TEXT:
                box = self._bounds(address, matrix).clipped(page_box)
                if box.width >= 0 and box.height >= 0:
                    yield Drawing(box, kind != pdfium.FPDF_PAGEOBJ_PATH and min(box.width, box.height) > 3)

    def _bounds(self, address: int, matrix: Any) -> Box:
        edges = [ctypes.c_float() for _ in range(4)]
        _bounds_of(address, *edges)
        values = [edge.value for edge in edges]
        return self._place(*(matrix.on_rect(*values) if matrix else values))


def _size_of_ink(size: float, box: Box) -> float:
    """Bitmap fonts have no name, and may claim any size."""
    return size if box.height < 3 * size else max(box.height, 1)


def _clean(text: str, font: Font) -> str:
    if font.large_symbols:
        text = text.translate(LARGE_SYMBOLS)
    if text.isprintable():
        return text
    if font.math and font.italic:
        text = text.replace("\x0f", "ϵ")  # TeX's slot for it, whose glyph name has no Unicode value
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = text[:-1] + LINE_END_HYPHEN.sub("-", text[-1:])
    return UNPRINTABLE.sub("", text.replace("\uf0b7", "•").replace("\t", " "))
