"""Spell out what converters write for a glyph that has no ordinary character.

"su/uniFB03cient", "40 \\uf06dm", "a (cid:31) b"  →  "sufficient", "40 μm", "a � b"
"""

import re
import unicodedata

from papershelf.text.characters import unusual_characters
from papershelf.text.inline import STYLES

# Word puts each sign of the Symbol font at U+F000 plus its code in that font.
SYMBOL_FONT = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
    0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
SIGNS = {chr(0xF000 + code): sign for start, signs in SYMBOL_FONT.items() for code, sign in enumerate(signs, start)}
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
# Wingdings has its bullets in the same places, so only their position tells them from Symbol's signs.
DINGBATS = "\uf06c\uf06e\uf071\uf075\uf076\uf0a7\uf0a8\uf0d8\uf0fc"
DINGBAT_BULLET = re.compile(rf"(?m)^((?: *[-*] )? *)[{DINGBATS}](?= +\w\w)")
NAMED_GLYPH = re.compile(r"/uni([\dA-F]{4})")
GLYPH_NAME = re.compile(r"/(?:uni[\dA-F]{4}|f_[fil])")
UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)|GLYPH(?:<|&lt;)[^<>&\n]{1,80}(?:>|&gt;)")
NAMED_LIGATURE = re.compile(r"(?<![^\W\d_])([^\W\d_]*+)( ?)/(?:uni(FB0[0-4])|(f_f_[il]|f_[fil])(?= ))( ?)(?=([a-z]*))")
# Some sign fonts name other characters than they print. These cannot be meant: "p,0.05", "37uC", "n ¼ 12", "ð1Þ".
_GAP = f"[{STYLES}*_ ]{{0,3}}"
FALSE_SIGN = re.compile(
    rf"[pP](?<!\w.){_GAP}(?:,|\.(?! ))(?={_GAP}0?\.\d)|u(?:(?<=\du)|(?<=\d u)) ?C\b|¼(?<=[^\d\s] ¼)(?= [^a-z])"
    r"|þ(?<![^\W\d]þ)(?![^\W\d])|ð(?<![a-zá-ý]{2}ð)[^ðÞ\n]{1,40}Þ(?![a-zá-ý])"
)
FALSE_DEGREES = re.compile("C(?<=uC)")
FALSE_P_VALUE = re.compile(r"0\.0(?:(?<=\b[pP][,.]0\.0)|(?<=\b[pP][*_ ][,.]0\.0)|(?<=\b[pP][*_] [,.] 0\.0))")
WORD = re.compile(r"[^\W\d_]+")


def spell_glyphs(text: str) -> str:
    if GLYPH_NAME.search(text):
        text = NAMED_GLYPH.sub(_named_glyph, _spell_ligatures(text))
    if "(cid:" in text or "GLYPH" in text:
        text = UNKNOWN_GLYPH.sub("�", text)
    if PRIVATE_USE.search(unusual_characters(text)):
        text = PRIVATE_USE.sub(lambda match: SIGNS.get(match[0], "�"), DINGBAT_BULLET.sub(r"\1•", text))
    return text


def has_false_signs(text: str) -> bool:
    may_have = "¼" in text or "þ" in text or "Þ" in text or FALSE_DEGREES.search(text) or FALSE_P_VALUE.search(text)
    return bool(may_have and FALSE_SIGN.search(text))


def _named_glyph(match: re.Match[str]) -> str:
    character = chr(int(match[1], 16))
    return character if character.isprintable() or character in SIGNS else " "


def _spell_ligatures(text: str) -> str:
    """Converters may add a space on either side. It is real only beside a word that the paper has elsewhere."""
    words = set(WORD.findall(re.sub(rf"{NAMED_LIGATURE.pattern}[a-z]*", " ", text).lower()))

    def spelled(match: re.Match[str]) -> str:
        before, space_before, code, name, space_after, after = match.groups()
        ligature = unicodedata.normalize("NFKC", chr(int(code, 16))) if code else name.replace("_", "")
        is_whole = (before + ligature + after).lower() in words
        starts_word = not before or (ligature in ("fi", "fl") and before.lower() in words and not is_whole)
        ends_word = ligature == "ff" and (not after or after in words) and not is_whole
        return before + space_before * starts_word + ligature + space_after * ends_word

    return NAMED_LIGATURE.sub(spelled, text)
