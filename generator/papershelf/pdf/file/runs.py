"""A page's text as PDFium holds it: in runs, each of one font and size."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, repeat
from typing import Any

import pypdfium2.raw as pdfium

from papershelf.pdf.file import bindings
from papershelf.pdf.file.fonts import USUAL_SIZE, Font, describe_font

CODE_POINTS = 0x110000
STAND_IN = re.compile("\ufffe")  # in the whole text, for a hyphen at the end of a line or a glyph with no character
ASKEW = 0.05  # of a quarter turn; text that is further than this from level or plumb is slanted
LEANING = 0.1  # the shear by which a word processor imitates italics is at least this
LONGEST_NAME = 256  # bytes
BELIEVABLE_SIZES = (3, 100)  # points; a bitmap font may claim any size


@dataclass(slots=True, eq=False)
class Face:
    """One font of one page. What its glyphs show may change `font`."""

    name: str  # as the file gives it; one is made up for a font of drawn glyphs, which has none
    font: Font
    embedded: bool
    length: int  # of its program, which tells apart the subsets that share a name


@dataclass(slots=True, eq=False)
class Run:
    """The characters of one text object."""

    owner: int
    start: int
    end: int
    size: float
    turns: int  # that would make it upright; -1 when it is slanted
    face: Face
    leans: bool
    is_mirrored: bool
    mode: int  # how it is painted: filled, outlined, both or neither

    @property
    def em(self) -> float:
        smallest, largest = BELIEVABLE_SIZES
        return self.size if self.size and (self.face.font.name or smallest < self.size < largest) else USUAL_SIZE

    @property
    def font(self) -> Font:
        """With the styles that are imitated by the way it is drawn."""
        font, thickened = self.face.font, self.mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        if self.leans or thickened:
            return font._replace(bold=font.bold or thickened, italic=font.italic or self.leans)
        return font


def text_of(text_page: Any) -> str:
    """One character for each of PDFium's. Its whole text is quicker to get, but on some pages leaves a few out."""
    address, count = bindings.address_of(text_page.raw), text_page.count_chars()
    buffer = (ctypes.c_ushort * (count + 1))()
    length = pdfium.FPDFText_GetText(text_page.raw, 0, count, buffer) - 1
    whole = bytes(buffer).decode("utf-16-le", "surrogatepass")[:-1]
    if length == count == len(whole):
        return STAND_IN.sub(lambda match: chr(bindings.character_at(address, match.start()) % CODE_POINTS), whole)
    codes = list(map(bindings.character_at, repeat(address), range(count)))
    return "".join(map(chr, codes if max(codes, default=0) < CODE_POINTS else (code % CODE_POINTS for code in codes)))


def runs_of(text_page: Any) -> Iterator[Run]:
    address, matrix = bindings.address_of(text_page.raw), pdfium.FS_MATRIX()
    faces: dict[int, Face] = {}
    for owner, start, end in _stretches(map(bindings.owner_at, repeat(address), range(text_page.count_chars()))):
        if (font := bindings.font_of(owner)) not in faces:
            faces[font] = _face(text_page, start, font)
        bindings.matrix_at(address, end - 1, matrix)
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        width, height = math.hypot(a, b), math.hypot(c, d)
        angle = math.atan2(b, a) / (math.pi / 2)
        turns = round(angle) % 4 if abs(angle - round(angle)) < ASKEW else -1
        size = abs(bindings.size_at(address, end - 1)) * height
        leans = a * c + b * d > LEANING * width * height
        yield Run(owner, start, end, size, turns, faces[font], leans, a * d < b * c, bindings.mode_of(owner))


def _stretches(owners: Iterator[int | None]) -> list[list[int]]:
    """Each text object with its start and end. The spaces and line ends that PDFium adds belong to none."""
    stretches: list[list[int]] = []
    end = 0
    for owner, characters in groupby(owners):
        start, end = end, end + len(list(characters))
        if stretches and stretches[-1][0] == owner:
            stretches[-1][2] = end
        elif owner:
            stretches.append([owner, start, end])
    return stretches


def _face(text_page: Any, index: int, font: int) -> Face:
    buffer, flags = ctypes.create_string_buffer(LONGEST_NAME), ctypes.c_int()
    pdfium.FPDFText_GetFontInfo(text_page.raw, index, buffer, len(buffer), flags)
    name = buffer.value.decode("latin-1")
    length = ctypes.c_size_t()
    pdfium.FPDFFont_GetFontData(ctypes.cast(font, pdfium.FPDF_FONT), None, 0, length)
    embedded = not name or bindings.is_embedded(font) == 1
    return Face(name or str(font), describe_font(name, flags.value), embedded, length.value)
