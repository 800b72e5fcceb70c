"""Decide what a glyph is, from its shape and from what the text layer claims.

    a glyph shaped < that the text layer calls ","   →   "<"
    a yin-yang that it calls "."                     →   UNREAD

Distances are in thousandths of the length of a vector of edges. A glyph from an unknown font is about 120 from the
nearest reference of its own character, and seldom under 300 from that of another.
"""

import math
import string
import unicodedata

from papershelf.pdf.file.shapes.features import Extent
from papershelf.pdf.file.shapes.table import references

Edges = tuple[float, ...]

UNREAD = "\ufffd"
SAME_PLACE = 150  # a reference whose extent is further off than this is not worth comparing
IN_PLACE = 75  # 19 in 20 true glyphs have an extent this close to that of a reference
CLOSE = 200  # a claim this close is true, with no need to look further
SURE = 265  # a reading must be this close
POSSIBLE = 450  # a claim this close stands, when no reading is sure
CLEAR_LEAD = 20  # that a reading needs over the next one
OVERRULING_LEAD = 70  # and over the claim
RESIZED = 120  # the most that a letter's or digit's extent counts for, since it may be a small capital or superior
UNMISTAKABLE = "©"  # by its edges alone, wherever a font puts it
UNLIKELY = 55  # added to the readings that papers seldom need
RARE = set("∝∓≦≧⩽⩾⌊⌋⌈⌉⊕⊗⊙∧∨∪∩∅∠ςυϑıƒßæœøÆŒØðþÐÞłŁ¢¡¿¸_^~@¬´˚—○ñℏ") | {"fj", "fb", "fh", "fk", "tf"}
# Most Greek fonts put their letters where the Symbol font does.
GREEK_FOR = dict(zip("abcdefghijklmnpqrstuwxyzDFGLPQSWXY", "αβχδεφγηιϕκλμνπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ", strict=True))
SYMBOL_SLOTS = GREEK_FOR | {"-": "−"}
EXPECTED = 60  # taken off the reading that the Symbol font has in that slot
OTHER_FORMS = {
    "1": "Il",
    "0": "oO",
    "O": "0",
    "i": "ı",
    "-": "−–",
    "*": "∗",
    "'": "’′",
    '"': "”″",
    "~": "∼",
    "•": "●·",
    "·": "•",
}
# Readings that a reader would not tell apart. The nearest wins, however close the next is.
LOOKALIKES = ["-−–—", "∼~˜", "*∗", "∘○°˚", "≤⩽≦", "≥⩾≧", "•●·", "′'’‘´", "Σ∑", "Π∏", "Δ△", "εϵ", "φϕ", "|∣"]
ALIKE = [*map(set, LOOKALIKES), {"fi", "fl", "ft"}]  # these differ little, but the nearest is the right one
MINUS_BEARING = 0.06  # ems; a dash starts at its origin, and a minus leaves room as a plus does
WIDEST_HYPHEN = 0.4  # ems
LARGE_SIGNS = {sign: sign for sign in "()[]{}⟨⟩|/∑∏∫√"} | dict(zip("∪∩⊕⊗∧∨", "⋃⋂⨁⨂⋀⋁", strict=True))
LARGE_SURE = 330  # large signs are drawn narrower and lighter than the references


def is_in_place(claim: str, extent: Extent) -> bool:
    """A first test, for which nothing is drawn."""
    place = extent.place
    return any(math.dist(place, known.place) < IN_PLACE for form in _forms(claim) for known in references()[form])


def read(claim: str, extent: Extent, edges: Edges, slot: str, in_words: bool) -> str:
    """`claim` is empty for a glyph with no character. `slot` is the plain character whose place a sign has."""
    claimed = _fit_of_claim(claim, extent, edges) if claim else math.inf
    if claimed < CLOSE:
        return claim
    readings = _readings(extent, edges)
    ranks = {text: distance + _handicap(text, slot, in_words) for text, distance in readings.items()}
    best = min(ranks, key=ranks.__getitem__, default="")
    if (
        not best
        or ranks[best] == math.inf
        or min(readings[best], ranks[best]) > SURE
        or claimed < ranks[best] + OVERRULING_LEAD
    ):
        return claim if claimed < POSSIBLE else UNREAD
    if claimed < POSSIBLE and _are_alike(claim, best):
        return claim
    if best in ("-", "–", "—") and extent.left > MINUS_BEARING and extent.width > WIDEST_HYPHEN:
        best = "−"
    rivals = (text for text, rank in ranks.items() if text != best and rank < min(ranks.values()) + CLEAR_LEAD)
    return best if all(_are_alike(best, rival) for rival in rivals) else UNREAD


def read_large(edges: Edges) -> str:
    """A bracket or operator of any size."""
    best, text = min((known.distance(edges), text) for text in LARGE_SIGNS for known in references()[text])
    return LARGE_SIGNS[text] if best < LARGE_SURE else UNREAD


def _fit_of_claim(claim: str, extent: Extent, edges: Edges) -> float:
    place, largest = extent.place, RESIZED if claim.isalnum() else math.inf
    return min(
        math.hypot(known.distance(edges), min(math.dist(place, known.place), largest))
        for form in _forms(claim)
        for known in references()[form]
    )


def _readings(extent: Extent, edges: Edges) -> dict[str, float]:
    readings, place = {}, extent.place
    for text, shapes in references().items():
        near = [(known, apart) for known in shapes if (apart := math.dist(place, known.place)) < SAME_PLACE]
        if text == UNMISTAKABLE:
            near = [(known, min(math.dist(place, known.place), RESIZED)) for known in shapes]
        if near:
            readings[text] = min(math.hypot(known.distance(edges), apart) for known, apart in near)
    return readings


def _handicap(text: str, slot: str, in_words: bool) -> float:
    if in_words:
        return UNLIKELY * (text in RARE or not text.isascii())
    if text == SYMBOL_SLOTS.get(slot):
        return -EXPECTED
    if slot and text == "@":
        return math.inf  # every text font has one, so this is a ©
    if slot.isalpha() and (plain := unicodedata.normalize("NFKC", text)) != text and plain in string.ascii_letters:
        return 0 if plain == slot else math.inf  # script and the like keep each letter in its own slot
    # A font misnames a glyph for want of a slot, so that glyph is hardly a plain letter or digit.
    return UNLIKELY * (text in RARE or (bool(slot) and text.isascii() and text.isalnum() and len(text) == 1))


def _forms(claim: str) -> list[str]:
    return [form for form in {claim, claim.upper(), *OTHER_FORMS.get(claim, "")} if form in references()]


def _are_alike(one: str, other: str) -> bool:
    return any(one in family and other in family for family in ALIKE)
