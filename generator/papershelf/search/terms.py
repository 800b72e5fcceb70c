"""Reduce text to the terms that are indexed. The theme's `search/terms.js` does the same to a query.

    "Björk's ε-nets of the 图像"  ->  "bjork s ε nets 图 像"

Pagefind takes twice as long over punctuation and capitals, and splits Chinese only in an index of its own. With
one term to a character, any Chinese, Japanese, Korean or Thai word is a phrase in the one index.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

from papershelf.text.keys import split_at_ascii_signs

# A quarter of all words, whose part of the index would be most of what a query downloads.
COMMON_WORDS = frozenset(b"a an and are as at be by for from in is it of on that the this to we with".split())
UNSPACED_SCRIPTS = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff"
# Letters that readers type without their stroke or ligature, and that Unicode does not decompose.
PLAIN_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ς": "σ"}
SIGN_NAMES = {"++": "plusplus", "#": "sharp"}  # after a single letter, they name a language

_SIGNED_LETTER = re.compile(r"\+\+(?<=(?<![A-Za-z0-9])[A-Za-z]..)|#(?<=(?<![A-Za-z0-9])[A-Za-z].)")
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f][^\x00-\x7f]*)")  # not "+", which the engine cannot skip to
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]")


def terms_of(text: str) -> list[bytes]:
    """The terms in their order, as UTF-8."""
    if "++" in text or "#" in text:
        text = _SIGNED_LETTER.sub(lambda signs: f"{SIGN_NAMES[signs[0]]} ", text)
    if not text.isascii():
        parts = _BEYOND_ASCII.split(text)
        parts[1::2] = map(_folded, parts[1::2])
        text = "".join(parts)
    return list(filterfalse(COMMON_WORDS.__contains__, split_at_ascii_signs(text)))


@lru_cache(maxsize=10_000)
def _folded(characters: str) -> str:
    return "".join(map(_fold, unicodedata.normalize("NFC", characters)))


@lru_cache(maxsize=10_000)
def _fold(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).lower()
    letters = unicodedata.normalize("NFC", "".join(part for part in parts if unicodedata.category(part)[0] != "M"))
    plain = "".join(PLAIN_LETTERS.get(letter, letter) if letter.isalnum() else " " for letter in letters)
    return _UNSPACED.sub(r" \g<0> ", plain)
