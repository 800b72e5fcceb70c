"""Mend single characters, before the text is parsed.

"K¨ohler and Mart´ınez ﬁt"  →  "Köhler and Martínez fit"
"""

import re
import unicodedata
from functools import lru_cache

from papershelf.text.inline import RESERVED

COMBINING = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "˘": "\u0306",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˚": "\u030a",
    "˝": "\u030b",
    "˙": "\u0307",
    "¯": "\u0304",
    "˛": "\u0328",
}

LOOSE_ACCENTS = {accent: re.compile(f"({accent})( ?)([A-Za-zı])") for accent in COMBINING}
ORDINARY_BYTES = bytes([*b"\t\n", *range(0x20, 0x7F)]).replace(b"`", b"")
ACCENT_AFTER_LETTER = re.compile(r"¸(?<=[cstCST]¸)(?! ?[cst])|[´¨](?<=[aeiouAEIOU][´¨])(?=[^\W\d_aeiouyıcnszAEIOU])")

UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\ufeff\ud800-\udfff\u202a-\u202e{RESERVED}]")
LONGEST_CODE_SPAN = 80  # characters


def unusual_characters(text: str) -> str:
    """All but those of printable ASCII. A paper has few, so it is quickest to list them and look among them."""
    return text.encode("utf-8", "surrogatepass").translate(None, ORDINARY_BYTES).decode("utf-8", "surrogatepass")


def mend_characters(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    unusual = set(unusual_characters(text))
    for character in unusual:
        if UNPRINTABLE.match(character):
            text = text.replace(character, "")
        elif "\ufb00" <= character <= "\ufb06":
            text = text.replace(character, unicodedata.normalize("NFKC", character))
    for accent, loose_accent in LOOSE_ACCENTS.items():
        if accent in unusual:
            text = loose_accent.sub(_attach_accent, text)
            unusual.update(mark for mark in COMBINING[accent] if mark in text)
    if not any(map(_may_compose, unusual)):
        return text
    return "\n".join([unicodedata.normalize("NFC", line) for line in text.split("\n")])  # most lines need nothing


@lru_cache(maxsize=4096)
def _may_compose(character: str) -> bool:
    """Accents, the vowel signs of Indic scripts and the parts of Hangul join the letter before them."""
    is_part = unicodedata.category(character) in ("Mn", "Mc", "Lo")
    return is_part or not unicodedata.is_normalized("NFC", character)


def _attach_accent(match: re.Match[str]) -> str:
    accent, space, letter = match.groups()
    before = match.string[max(match.start() - LONGEST_CODE_SPAN, 0) : match.start()]
    if ACCENT_AFTER_LETTER.match(match.string, match.start()):
        return COMBINING[accent] + space + letter
    if accent in "ˆ˜˙¯`":  # these also stand for hats, bars and code spans
        is_in_code = accent == "`" and before.rpartition("\n")[2].count("`") % 2
        if space or is_in_code or not before[-1:].isalpha():
            return match[0]
    elif space and not before[-1:].isalpha() and not letter.isupper():
        return match[0]
    accented = unicodedata.normalize("NFC", letter.replace("ı", "i") + COMBINING[accent])
    return accented if len(accented) == 1 or accent in "˘ˇ" else match[0]
