"""Mend single characters, before the text is parsed.

"M¨uller and Garc´ıa ﬁt"  →  "Müller and García fit"
"""

import re
import unicodedata

from papershelf.model.inline import MARKS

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
LOOSE_ACCENT = re.compile(r"([´¨˘ˇ¸˚˝˛ˆ˜˙¯`])( ?)([A-Za-zı])")
LIGATURE = re.compile("[\ufb00-\ufb06]")
UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\ufeff\ud800-\udfff\u202a-\u202e{MARKS}]")


def mend_characters(text: str) -> str:
    text = UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return LOOSE_ACCENT.sub(_attach_accent, text)


def _attach_accent(match: re.Match[str]) -> str:
    accent, space, letter = match.groups()
    inside_word = match.string[match.start() - 1 : match.start()].isalpha()
    if not inside_word and (space or accent in "ˆ˜˙¯`"):  # these also stand for hats, bars and code spans
        return match[0]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + COMBINING[accent])
    return composed if len(composed) == 1 else match[0]
