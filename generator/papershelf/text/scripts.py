"""Writing systems, as ranges for use in a character class."""

import re

CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # written without spaces
HANGUL = "\uac00-\ud7af"
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"

DENSE_CHARACTER = re.compile(f"[{CJK}{HANGUL}]")  # it stands for a syllable or a word
