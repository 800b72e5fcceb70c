"""Prints what maths/typesetting.py has set into a PDF, in embedded fonts of any name, cut from STIX Two Math."""

import io
from functools import cache

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from font_files import GREEK
from maths.typesetting import EM, Set
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.maths.atoms import Atom
from pdf_files import LEFT, Sheet, pdf_bytes, prose

UNITS = 1000  # to the em
STIX = TTFont(GREEK, lazy=True)
GLYPHS, NAMES = STIX.getGlyphSet(), STIX.getBestCmap()


def draw(shape, pen):
    """Several characters make a ligature. Returns the width."""
    width = 0
    for outline in (GLYPHS[NAMES[ord(character)]] for character in shape):
        outline.draw(TransformPen(pen, (1, 0, 0, 1, width, 0)))
        width += outline.width
    return width


@cache
def measured(shape):
    pen = BoundsPen(GLYPHS)
    return draw(shape, pen), pen.bounds


def letter(shape, font, slot, claim="", size=EM, ink=None):
    """`claim` is what the text layer calls it. `ink` stretches it to (left, bottom, right, top), in ems."""
    width, bounds = measured(shape)
    left, bottom, right, top = ink or (length / UNITS for length in bounds)
    width = (right + left if ink else width / UNITS) * size
    box = Box(left * size, -top * size, right * size, -bottom * size)
    return Set(width, [Atom((shape, font, slot, claim, ink), box, 0, width, 0, size)])


class Font:
    def __init__(self, key, name):
        self.key, self.name, self.slots = key, name, {}

    def program(self):
        order = [f"g{slot}" for slot in range(max(self.slots) + 1)]
        glyphs, metrics = dict.fromkeys(order, TTGlyphPen(None).glyph()), dict.fromkeys(order, (0, 0))
        for slot, (shape, _, ink) in self.slots.items():
            width, own = measured(shape)
            left, bottom, right, top = [length * UNITS for length in ink] if ink else own
            wider, taller = (right - left) / (own[2] - own[0]), (top - bottom) / (own[3] - own[1])
            pen = TTGlyphPen(GLYPHS)
            draw(shape, TransformPen(pen, (wider, 0, 0, taller, left - wider * own[0], bottom - taller * own[1])))
            glyphs[order[slot]], metrics[order[slot]] = (
                pen.glyph(),
                (round(right + left if ink else width), round(left)),
            )
        builder, file = FontBuilder(UNITS), io.BytesIO()
        builder.setupGlyphOrder(order)
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader()
        builder.save(file)
        return file.getvalue(), " ".join(str(width) for width, _ in metrics.values())

    def entry(self, add):
        program, widths = self.program()
        claims = (
            f"<{slot:04x}><{claim.encode('utf-16-be').hex()}>" for slot, (_, claim, _) in self.slots.items() if claim
        )
        table = "".join(f"1 beginbfchar {claim} endbfchar " for claim in claims)
        file = add("/Filter/ASCIIHexDecode", f"{program.hex()}>")
        return (
            f"/{self.key}<</Type/Font/Subtype/Type0/BaseFont/{self.name}/Encoding/Identity-H"
            + (f"/ToUnicode {add('', f'begincmap {table}endcmap')}" if table else "")
            + f"/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/{self.name}/CIDToGIDMap/Identity"
            f"/W[0[{widths}]]/FontDescriptor<</FontName/{self.name}/Flags 4/FontFile2 {file}>>>>]>>"
        )


class Press:
    """One paper."""

    def __init__(self, name):
        self.name, self.fonts, self.count = name, {}, 0
        first = Sheet().line(("B", f"Moss and Its {name.title()}"), size=18).line("Ann Example and Bo Sample", gap=6)
        self.sheets = [first.heading("1 Introduction").paragraph(prose(f"First {name}", 120))]

    def put(self, whole, x, y):
        sheet = self.sheets[-1]
        for atom in whole.atoms:
            shape, name, slot, claim, ink = atom.sign
            font = self.fonts.setdefault(name, Font(f"F{len(self.fonts)}", name))
            assert font.slots.setdefault(slot, (shape, claim, ink)) == (shape, claim, ink)
            place = f"{x + atom.left:.3f} {sheet.height - y - atom.baseline:.3f}"
            sheet.operators.append(f"BT /{font.key} {atom.size} Tf {place} Td <{slot:04x}> Tj ET")
        for box in whole.rules:
            sheet.box(x + box.left, y + box.top, box.width, box.height)
        return self

    def display(self, whole):
        """With the next number, and a paragraph after it."""
        if self.sheets[-1].y + whole.height + whole.depth > 640:
            self.sheets.append(Sheet().paragraph(prose(f"Above {self.name} {self.count}")))
        sheet, self.count = self.sheets[-1], self.count + 1
        y = sheet.y + 4 + whole.height
        self.put(whole, 300 - whole.width / 2, y)
        sheet.put(515, y, f"({self.count})").y = y + whole.depth + 22
        sheet.paragraph(prose(f"Below {self.name} {self.count}", 40))
        return self

    def inline(self, whole):
        sheet = self.sheets[-1]
        y = sheet.y + max(whole.height - EM, 0)
        sheet.put(LEFT + 12, y, "The wall keeps about")
        self.put(whole, 172, y)
        sheet.put(175 + whole.width, y, "of the rain that falls on it.").y = y + whole.depth + 12
        sheet.paragraph(prose("Last"))
        return self

    def pdf(self):
        return pdf_bytes(self.sheets, own_fonts=self.fonts.values())
