"""What a font's name and description say about the text that is set in it."""

import re
from typing import NamedTuple

SUBSET_MARKS = re.compile(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$|-Identity-H$")  # which tell the parts of one font apart
BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?!um)|cmbx|cmb\d|cmssbx|sf[bs]x|sfbi|ecbx)|(?:T|Libertine)[BZ]I?\d?$|[.-]BI?$|-Bd"
)
ITALIC = re.compile(r"(?i:ital|obli|slant|cm(?:bx)?(?:ti|sl)|cmssi|sf(?:ti|bi|sl)|ecti)|(?:T[BZ]?I|It|[.-]B?I)$")
TYPEWRITER = re.compile(r"(?i)mono|nimbusmon|courier|cms?l?tt|sftt|ectt|txtt|t1xtt|consol|menlo|typewriter")
SMALL_CAPITALS = re.compile(r"(?i:cmcsc|sfcc|caps)|SC$")
MATH_LETTERS = re.compile(r"(?i)cmmi|mathitalic|mathmi|[tp]xb?mi|mtmi|eur[mb]")
MATH_EXTENSION = re.compile(r"(?i)cmex|mathextension|[tp]xex|mtex")
MATH_SYMBOLS = re.compile(r"(?i)cmb?sy|ms[ab]m|math|symbol|[tp]xb?sy|mtsy|eu[fs]m|rsfs|stmary|bbm|dsrom|wasy")
ITALIC_FLAG = 1 << 6
USUAL_SIZE = 10  # points, for type whose size nothing tells

# TeX's font of large symbols has no Unicode values, so its glyphs arrive as their slot numbers.
LARGE_SYMBOLS = {
    slot: symbol
    for symbol, slots in {
        "(": b"\x00\x10\x12\x20",
        ")": b"\x01\x11\x13\x21",
        "[": b"\x02\x14\x22h",
        "]": b"\x03\x15\x23i",
        "{": b"\x08\x1a\x28n",
        "}": b"\x09\x1b\x29o",
        "|": b"\x0c",
        "∑": b"PX",
        "∏": b"QY",
        "∫": b"RZ",
        "∮": b"HI",
        "⋃": b"S[",
        "⋂": b"T\\",
        "⋀": b"V^",
        "⋁": b"W_",
        "√": b"pqrs",
        "ˆ": b"bcd",
        "˜": b"efg",
        "": b"0123456789:;<=>?@ABCtuvz{|}",  # pieces of tall brackets and braces
    }.items()
    for slot in slots
    if slot != ord(" ")
}
# Other mathematical fonts lack Unicode values for only some glyphs. No real character of theirs is among these.
SLOTS = {
    "large symbols": LARGE_SYMBOLS,
    "letters": {0x0F: "ϵ", ord("`"): "ℓ", ord("?"): "⋆", ord("@"): "∂", ord('"'): "ε"},
    "symbols": {
        ord(slot): symbol
        for slot, symbol in zip(
            "\x01\x03\x06\x0c\x0d\x0f\x14\x15\x18\x19!0123689:;<>?[^_`bcdefghijkprxyz",
            "·∗±⊙\u20dd•≤≥∼≈→′∞∈∋\u0338∀∃¬∅ℜ⊤⊥∪∧∨⊢⌊⌋⌈⌉{}⟨⟩|∥√∇§†‡",
            strict=True,
        )
    }
    | {ord("7"): ""},  # the bar of ↦
    "ams symbols": {ord("|"): "⊺", ord("."): "≲", ord("&"): "≳", ord(","): "≜", ord("X"): "✓"},
    "blackboard": {ord(plain): letter for plain, letter in zip("CEINPQRZ", "ℂ𝔼𝕀ℕℙℚℝℤ", strict=True)},
}
SYMBOL_FONTS = {"CMSY": "symbols", "CMBS": "symbols", "MSAM": "ams symbols", "MSBM": "blackboard"}


class Font(NamedTuple):
    name: str
    bold: bool = False
    italic: bool = False
    typewriter: bool = False
    small_capitals: bool = False
    math: bool = False
    slots: str = ""  # a key of SLOTS
    large_symbols: bool = False  # its glyphs hang below their origin


def describe_font(name: str, flags: int) -> Font:
    name = SUBSET_MARKS.sub("", name)
    if MATH_EXTENSION.search(name):
        return Font(name, math=True, slots="large symbols", large_symbols=True)
    if MATH_LETTERS.search(name):
        return Font(name, italic=True, math=True, slots="letters")
    if MATH_SYMBOLS.search(name):
        return Font(name, math=True, slots=SYMBOL_FONTS.get(name[:4].upper(), ""))
    return Font(
        name,
        bold=bool(BOLD.search(name)),
        italic=bool(ITALIC.search(name) or flags & ITALIC_FLAG),
        typewriter=bool(TYPEWRITER.search(name)),
        small_capitals=bool(SMALL_CAPITALS.search(name)),
    )
