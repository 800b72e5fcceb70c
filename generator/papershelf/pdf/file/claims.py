"""What a text layer says that a glyph is, and whether that can be false."""

import re
from collections.abc import Iterator

import pypdfium2.raw as pdfium

from papershelf.pdf.file.fonts import SLOTS
from papershelf.pdf.file.runs import Face, Run
from papershelf.pdf.file.shapes.drawing import GlyphPainter
from papershelf.pdf.file.shapes.table import references
from papershelf.text.inline import RESERVED

NO_CHARACTER = f"\x00-\x1f\x7f-\x9f\ue000-\uf8ff{RESERVED}\ufffd\uffff"
NAMELESS = re.compile(f"[{NO_CHARACTER}]")
SYMBOL_SLOTS, SMALL_CAPITAL_SLOTS = range(0xF020, 0xF100), range(0xF721, 0xF77B)  # as Microsoft and Adobe give them
DINGBATS = range(0x2701, 0x27BF)
# A false character is the one that a standard encoding has in the glyph's slot. Others were named on purpose.
MISNOMERS = set(bytes(range(0x21, 0x100)).decode("cp1252", "ignore") + "ıŁł˘ˇ˙˚˝˛")
BRACKET_PIECE = re.compile("[\uf0e6-\uf0f0\uf0f6-\uf0fe\uf8e6-\uf8fe]")  # of a tall one, which only a formula can join
BLANK_SLOTS = {" ": "(", "\n": "⟨", "\r": "‖", "\t": "}"}
DOUBLED_LETTER = re.compile("(\ud835.)\\1")  # in UTF-16


def in_blank_slots(text: str, runs: list[Run], painter: GlyphPainter) -> Iterator[tuple[int, str]]:
    """TeX's font of large symbols has brackets where others have white space."""
    for blank, sign in BLANK_SLOTS.items():
        for run, index in places_of(blank, text, runs):
            is_drawn = not pdfium.FPDFText_IsGenerated(painter.text_page.raw, index)
            if is_drawn and painter.extent(run, index).hangs:
                yield index, sign


def claim_of(character: str, face: Face, is_unmapped: bool) -> str | None:
    """What the file says that a glyph is. None when it does not say."""
    if face.font.slots and (code := ord(character)) in SLOTS[face.font.slots]:
        return SLOTS[face.font.slots][code]
    if BRACKET_PIECE.match(character) and (face.font.math or character > "\uf100"):
        return ""
    if ord(character) in SMALL_CAPITAL_SLOTS:
        return chr(ord(character) & 0xFF)
    if not face.font.name and ord(character) in DINGBATS:  # pdfTeX calls the glyphs of a bitmap font "a132" and so on
        return None
    # Where the file names no character, PDFium gives the glyph's number, which is right only in a standard encoding.
    return None if NAMELESS.match(character) or (is_unmapped and character > "\xff") else character


def symbol_slot(character: str) -> str:
    """The plain character in whose slot a glyph of a symbol font lies; empty for any other."""
    return chr(ord(character) & 0xFF) if ord(character) in SYMBOL_SLOTS else ""


def may_be_false(claim: str | None, run: Run) -> bool:
    font = run.face.font
    if claim is None:
        return run.turns >= 0
    # A font that the file does not hold is drawn from the characters, so it cannot disagree with them.
    if not run.face.embedded or run.turns < 0 or run.em != run.size or font.slots == "large symbols":
        return False
    if font.slots and (claim.isalnum() or not claim.isascii()):
        return False
    return claim == " " or (claim in MISNOMERS and claim in references())


def doubled_letters(text: str, painter: GlyphPainter) -> Iterator[int]:
    """Word names each letter of its formulas twice: "𝑥𝑥" for one glyph."""
    for match in DOUBLED_LETTER.finditer(text):
        if painter.text_page.get_charbox(match.start()) == painter.text_page.get_charbox(match.end(1)):
            yield from range(match.end(1), match.end())


def places_of(character: str, text: str, runs: list[Run]) -> Iterator[tuple[Run, int]]:
    for run in runs:
        index = run.start - 1
        while (index := text.find(character, index + 1, run.end)) >= 0:
            yield run, index
