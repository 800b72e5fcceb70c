"""The PDFium calls that are made for every character or object, and the one that draws."""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL.Image import Image

from papershelf.pdf.file.geometry import Box

NEAR_WHITE = 245
INK = [255 * (value < NEAR_WHITE) for value in range(256)]


def _by_address(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same function with handles as plain integers, which are several times cheaper and can be compared."""
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, *arguments)(address_of(function))


def address_of(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


character_at = _by_address(pdfium.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
owner_at = _by_address(pdfium.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
box_at = _by_address(pdfium.FPDFText_GetCharBox, ctypes.c_int, ctypes.c_int, *[ctypes.POINTER(ctypes.c_double)] * 4)
count_rects = _by_address(pdfium.FPDFText_CountRects, ctypes.c_int, ctypes.c_int, ctypes.c_int)
rect_at = _by_address(pdfium.FPDFText_GetRect, ctypes.c_int, ctypes.c_int, *[ctypes.POINTER(ctypes.c_double)] * 4)
origin_at = _by_address(
    pdfium.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_int, *[ctypes.POINTER(ctypes.c_double)] * 2
)
matrix_at = _by_address(pdfium.FPDFText_GetMatrix, ctypes.c_int, ctypes.c_int, ctypes.POINTER(pdfium.FS_MATRIX))
size_at = _by_address(pdfium.FPDFText_GetFontSize, ctypes.c_double, ctypes.c_int)
mode_of = _by_address(pdfium.FPDFTextObj_GetTextRenderMode, ctypes.c_int)
is_embedded = _by_address(pdfium.FPDFFont_GetIsEmbedded, ctypes.c_int)
clip_of = _by_address(pdfium.FPDFPageObj_GetClipPath, ctypes.c_void_p)
clip_length = _by_address(pdfium.FPDFClipPath_CountPaths, ctypes.c_int)
clip_path_length = _by_address(pdfium.FPDFClipPath_CountPathSegments, ctypes.c_int, ctypes.c_int)
clip_point = _by_address(pdfium.FPDFClipPath_GetPathSegment, ctypes.c_void_p, ctypes.c_int, ctypes.c_int)
point_of = _by_address(pdfium.FPDFPathSegment_GetPoint, ctypes.c_int, *[ctypes.POINTER(ctypes.c_float)] * 2)
font_of = _by_address(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
page_object = _by_address(pdfium.FPDFPage_GetObject, ctypes.c_void_p, ctypes.c_int)
form_object = _by_address(pdfium.FPDFFormObj_GetObject, ctypes.c_void_p, ctypes.c_ulong)
form_length = _by_address(pdfium.FPDFFormObj_CountObjects, ctypes.c_int)
type_of = _by_address(pdfium.FPDFPageObj_GetType, ctypes.c_int)
bounds_of = _by_address(pdfium.FPDFPageObj_GetBounds, ctypes.c_int, *[ctypes.POINTER(ctypes.c_float)] * 4)
matrix_of = _by_address(pdfium.FPDFPageObj_GetMatrix, ctypes.c_int, ctypes.POINTER(pdfium.FS_MATRIX))
draw_mode_of = _by_address(pdfium.FPDFPath_GetDrawMode, ctypes.c_int, *[ctypes.POINTER(ctypes.c_int)] * 2)
fill_of = _by_address(pdfium.FPDFPageObj_GetFillColor, ctypes.c_int, *[ctypes.POINTER(ctypes.c_uint)] * 4)
stroke_of = _by_address(pdfium.FPDFPageObj_GetStrokeColor, ctypes.c_int, *[ctypes.POINTER(ctypes.c_uint)] * 4)
set_active = _by_address(pdfium.FPDFPageObj_SetIsActive, ctypes.c_int, ctypes.c_int)


def render(page: Any, turns: int, page_box: Box, box: Box, scale: float) -> Image:
    """`scale` is in pixels a point. Annotations, such as the frames around links, are left out."""
    width, height = (max(1, math.ceil(length * scale)) for length in (box.width, box.height))
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGR, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    placement = (round(length * scale) for length in (-box.left, -box.top, page_box.width, page_box.height))
    rotation = (turns - page.get_rotation() // 90) % 4
    pdfium.FPDF_RenderPageBitmap(bitmap, page, *placement, rotation, pdfium.FPDF_REVERSE_BYTE_ORDER)
    image: Image = bitmap.to_pil()
    return image


def inked_part(image: Image) -> tuple[int, int, int, int] | None:
    return image.convert("L").point(INK).getbbox()
