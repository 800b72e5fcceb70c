"""The lines that a publisher's site prints on a PDF as it is downloaded. They name institutions and IP addresses."""

import re
from collections import Counter

from papershelf.text.scanning import holds_any

IP_ADDRESS = r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)"
# No author writes these, so they are a stamp wherever they stand.
SURE_STAMP = re.compile(
    r"This (?:article|content|document) (?:was )?downloaded (?:by|from|on)|Authorized licensed use limited to"
    r"|Brought to you by ?\||Access (?:provided|paid) by|Delivered by \w+ to|Download(?:ed)? (?:[Dd]ate ?[|:]|by:? \[)"
    r"|Downloaded [Ff]rom:? \S+[./]\S+ (?:by|at) .{3,200}? on \w"
    rf"|(?:Download|IP(?: [Aa]ddress)?:).{{0,80}}?{IP_ADDRESS}"
)
# An author may write these too, but not in a margin, nor on page after page.
LIKELY_STAMP = re.compile(
    r"\bDownloaded\b|\b(?:Heruntergeladen|[Tt]éléchargé (?:depuis|le|par)|[Dd]escargado (?:de|para|por)|Baixado)\b"
    r"|(?:Licensed|Provided) (?:to|for) |[Ff]or personal use only|All use subject to|by guest on|Bereitgestellt von"
    rf"|Brought to you by|{IP_ADDRESS}"
)

_MONTH = r"[A-Z][a-z]{2,8}\.?"
_DATE = rf"\[?(?:\d\d?[/.]\d\d?[/.]\d{{2,4}}|\d{{4}}-\d\d-\d\d|(?:\d\d?\s+{_MONTH}|{_MONTH}\s+\d\d?),?\s*\d{{4}})\]?"
_TIME = r"(?:,?(?:\s+at)?\s+\d\d?:\d\d(?::\d\d)?(?:\s+\(?(?:[AP]M|UTC|GMT|[+-]\d{4})\)?){0,2})?"
_OPENING = (
    r"(?:\d{7}[\dxX], \d{4}, [\w-]+, )?Downloaded(?=\s(?:[Ff]rom|by|via|for|on|\d))"
    r"|This (?:content|article) (?:was )?downloaded|Access provided by"
    r"|Authori[sz]ed licensed use|Brought to you by|Licensed to\b"
)
# The terms of use that follow name no one, but are no more the paper's text.
_TERMS = (
    r"(?:[.,]?\s*(?:from [\w ]{1,30}\.|Restrictions apply\.?|For personal use only\.?"
    r"|(?:See (?:the Terms|http)|All use subject|Redistribution subject|subject to the)[^\n|]{0,300}))*"
)
DATED_STAMP = re.compile(
    rf"(?=[0-9A-Z])(?:{_OPENING})(?P<details>(?:[^|]|\| (?<=[ey] \| )){{0,300}}?"
    rf"(?:{_DATE}{_TIME}(?:\s+to\s+{IP_ADDRESS})?"
    rf"|{IP_ADDRESS}(?![\s,]+on\b))){_TERMS}\.? ?"
)
# A reference may say "Downloaded from example.org on 3 May 2020" too, but says it once, and not for whom.
NAMES_READER = re.compile(rf"\s(?:by|via|for|at|to:?)\s+(?:a\s+|[\[|]\s?)?(?:[A-Z]|guest|on\b)|,\s+on\s|{IP_ADDRESS}")
STAMP_LINE = re.compile(rf"(?m)^[ *_#]*+(?:{SURE_STAMP.pattern}|All use subject to)[^\n]{{0,200}}?(?= *$)")
# Every stamp holds one of these, which are far quicker to look for than a pattern that opens with a choice.
HINTS = ("Download", "Access p", "Licensed to", "Brought to you", "Delivered by", "ed licensed use")
OTHER_HINTS = (re.compile("IP(?::| [Aa]ddress)"), re.compile("This (?:article|content|document) (?:was )?down"))
FEWEST_UNNAMED = 3  # printings that make a stamp of a line that names no reader
MOST_LINES = 3  # line ends within one stamp


def without_stamps(text: str) -> str:
    """For extracted text, where a stamp may stand inside a sentence.

    "the tide Downloaded from example.org by Hill College on 3 May 2020. rose"  →  "the tide rose"
    """
    if not holds_any(text, *HINTS) and not any(hint.search(text) for hint in OTHER_HINTS):
        return text
    printings = Counter(match[0].strip() for match in DATED_STAMP.finditer(text))

    def replacement(match: re.Match[str]) -> str:
        recurs = printings[match[0].strip()] >= FEWEST_UNNAMED and "from" in match["details"].lower()
        is_stamp = (recurs or NAMES_READER.search(match[0])) and match[0].count("\n") <= MOST_LINES
        return "" if is_stamp else match[0]

    return STAMP_LINE.sub("", DATED_STAMP.sub(replacement, text) if printings else text)
