"""Keys under which two printings of the same words are equal, however they were spaced, styled or accented."""

import re
import unicodedata

from papershelf.text.inline import Text, plain

ACCENT = re.compile("[\u02b0-\u036f´¨`¸¯]")
NOT_IN_WORDS = re.compile(r"\W")
PLAIN_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe"})
ODD_LETTER = re.compile(f"[{''.join(map(chr, PLAIN_LETTERS))}]")  # far quicker to look for than to translate
ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
ASCII_NON_ALPHANUMERICS = bytes(code for code in range(128) if not chr(code).isalnum())
SPACE_FOR_SIGN = bytes.maketrans(ASCII_NON_ALPHANUMERICS, b" " * len(ASCII_NON_ALPHANUMERICS)).lower()


def letters(text: Text) -> str:
    """For what recurs under other numbers, as running heads and section names do: "2. Café" is "café"."""
    kept = plain(text).encode().translate(None, ASCII_NON_LETTERS).decode()
    if not kept.isascii():
        kept = NOT_IN_WORDS.sub("", kept)
        kept = kept if kept.isalpha() else "".join(filter(str.isalpha, kept))  # "²" and "½" are left
    return kept.lower()


def has_letters(shown: str, fewest: float) -> bool:
    """Those of ASCII are quick to count, and mostly enough."""
    in_ascii = shown.encode("ascii", "ignore").translate(None, ASCII_NON_LETTERS)
    return len(in_ascii) >= fewest or len(letters(shown)) >= fewest


def folded(text: str) -> str:
    """For names and titles: "Self-Taught Café 2" is "selftaughtcafe2"."""
    if text.isascii():
        return packed(text).decode()
    return NOT_IN_WORDS.sub("", packed(unaccented(text)).decode())


def packed(text: str) -> bytes:
    """For whole papers: like `folded` and many times quicker, since it leaves all but ASCII as it is."""
    return text.encode("utf-8", "ignore").translate(None, ASCII_NON_ALPHANUMERICS).lower()


def split_at_ascii_signs(text: str) -> list[bytes]:
    """The words of a whole paper in UTF-8, as quickly as `packed`: "Self-Taught 2" has "self", "taught" and "2"."""
    return text.encode().translate(SPACE_FOR_SIGN).split()


def unaccented(text: str) -> str:
    """Lower case without accents, which extraction often loses or misplaces."""
    if text.isascii():
        return text.lower()
    bare = ACCENT.sub("", unicodedata.normalize("NFKD", ACCENT.sub("", text))).casefold()
    return bare.translate(PLAIN_LETTERS) if ODD_LETTER.search(bare) else bare
