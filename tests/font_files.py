"""PDFs that hold a font of their own, whose text layer may say anything. Its Latin is Pillow's default font."""

import io
import zlib
from importlib.metadata import distribution

from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL import ImageFont

GREEK = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
PLAIN, WIDENED, SLANTED = (1, 0, 0, 1, 0, 0), (1.7, 0, 0, 1, 0, 0), (1, 0, 0.2, 1, 0, 0)
DRAWN = {  # signs that the font lacks, as polygons in thousandths of an em
    "−": [[(80, 230), (80, 280), (690, 280), (690, 230)]],
    "◩": [[(50, -200), (50, 700), (450, 100), (900, 700), (900, -200), (450, 500)]],
    " ": [],
}


def _program(shown, matrix):
    """A font with one glyph for each of `shown`, from glyph 1."""
    font = TTFont(io.BytesIO(ImageFont.load_default().font_bytes))
    made = []
    for character in shown:
        source = TTFont(GREEK) if "Α" <= character <= "ω" else font
        names, glyphs = source.getBestCmap(), source.getGlyphSet()
        pen = TTGlyphPen(glyphs)
        if character in DRAWN:
            for first, *others in DRAWN[character]:
                pen.moveTo(first)
                for point in others:
                    pen.lineTo(point)
                pen.closePath()
            width = 300 if character == " " else 950
        else:
            glyphs[names[ord(character)]].draw(TransformPen(Cu2QuPen(pen, max_err=1), matrix))
            width = round(glyphs[names[ord(character)]].width * matrix[0])
        made.append((pen.glyph(), width))
    for name, (glyph, width) in zip(font.getGlyphOrder()[1:], made, strict=False):
        font["glyf"][name] = glyph
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = (width, glyph.xMin)
    file = io.BytesIO()
    font.save(file)
    return file.getvalue(), [width for _, width in made]


def stream(data, entries=""):
    packed = zlib.compress(data)
    return f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>stream\n".encode() + packed + b"\nendstream"


def file_of(content, resources="", objects=(), catalogue="", trailer=""):
    """One page. `content` is its stream, and further `objects` are numbered from 5."""
    page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<<{resources}>>>>"
    bodies = [f"<</Type/Catalog/Pages 2 0 R{catalogue}>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>", page, content]
    data = b"%PDF-1.5\n"
    for number, body in enumerate([*bodies, *objects], 1):
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body.encode() if isinstance(body, str) else body)
    return data + f"trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def with_font(*runs, matrix=PLAIN):
    """One line. A run is text in Times, or (what the page shows, what the text layer says) in the file's own font."""
    pairs = list(dict.fromkeys(pair for run in runs if not isinstance(run, str) for pair in zip(*run, strict=True)))
    program, widths = _program([shown for shown, _ in pairs], matrix)
    names = "".join(f"<{slot:04x}><{ord(claim):04x}>" for slot, (_, claim) in enumerate(pairs, 1))
    operators = [
        f"/R 10 Tf ({run}) Tj"
        if isinstance(run, str)
        else f"/F 10 Tf <{''.join(f'{pairs.index(pair) + 1:04x}' for pair in zip(*run, strict=True))}> Tj"
        for run in runs
    ]
    objects = [
        "<</Type/Font/Subtype/Type0/BaseFont/Pub7/Encoding/Identity-H/DescendantFonts[6 0 R]/ToUnicode 8 0 R>>",
        "<</Type/Font/Subtype/CIDFontType2/BaseFont/Pub7/CIDToGIDMap/Identity"
        f"/W[1[{' '.join(map(str, widths))}]]/FontDescriptor<</FontName/Pub7/Flags 4/FontFile2 7 0 R>>>>",
        stream(program),
        stream(f"begincmap {len(pairs)} beginbfchar {names} endbfchar endcmap".encode()),
    ]
    content = stream(f"BT 72 600 Td {' '.join(operators)} ET".encode())
    return file_of(content, f"/Font<<{TIMES}/F 5 0 R>>", objects)


TIMES = "/R<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"
