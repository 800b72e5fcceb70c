"""Recognise what is printed at the foot of a page: the start of a note, and notices."""

import re

from papershelf.model.blocks import Block, Figure, ListItem, Paragraph
from papershelf.text.identifiers import ADDRESS_START
from papershelf.text.inline import CODE, EM_END, LINK, MATH, MATH_END, STYLES, SUP, SUP_END, Text, plain
from papershelf.text.prose import is_prose

SYMBOLS = "∗*†‡§¶⋆"
SIGN = rf"(\d{{1,3}}|[{SYMBOLS}]{{1,3}})"
NOTE_START = re.compile(
    rf"[{STYLES}]*(?:{SUP}|\[|{MATH}(?:\{{ ?\}})?\^\{{?)?{SIGN}(?:{SUP_END}|\]|\}}?{MATH_END})?"
    rf"([.)]?){EM_END}?(?: +|(?<={SUP_END})|(?<!\d)|(?=[A-Z][a-z]|http))"
)
_OPENER = rf"[{STYLES}]*+[\d{SYMBOLS}\[{SUP}{MATH}]"
MAY_OPEN_NOTE = re.compile(rf"{_OPENER}[\W\d_]*+\w")  # with a letter after it, unlike the numbers of a chart
NOTE_LINE = re.compile(rf"\n{_OPENER}")
NOTE_OPENING = re.compile(
    rf"[{STYLES}\"“‘(\[{CODE}]*(?:[^\W\d_a-z]|{LINK}|{ADDRESS_START}|[a-z.]+\.[a-z]{{2,3}}\b|[a-z]+@|e\.g|i\.e)"
)
NOTICE_OPENING = re.compile(
    r"\W{0,4}(?:Copyright|Permission to make|Preprint\b|Proceedings of|Appearing in"
    r"|Manuscript (?:received|submitted)|Received:? \w+ \w+,? \d{4}|Accepted (?:for|by|\d)"
    r"|Corresponding author|Correspondence|E-?mail(?: address(?:es)?)?:|Authors?[’']s?[’']? address"
    r"|CONTACT |Abbreviations:"
    r"|Equal contribution|Both authors|Work (?:done|performed)|This (?:work|research) was (?:supported|done|performed)"
    r"|DOI:|(?:ACM )?ISBN|ACM [\dX]{3}|\d+(?:st|nd|rd|th) (?:\w+ ){0,2}Conference on)"
)
LONGEST_NOTICE = 1200  # characters
LONGEST_ADDRESS = 150
OPENING = 300  # characters, with marks, that show what a block is
MOST_FOOT_BLOCKS = 16


def foot_start(blocks: list[Block]) -> int:
    """The index of the first block after which only notes, notices and pictures follow on the page."""
    highest = max(len(blocks) - MOST_FOOT_BLOCKS, 0)
    return next((index for index in range(len(blocks) - 1, highest, -1) if not _is_small_print(blocks[index])), highest)


def _is_small_print(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return isinstance(block, Figure)
    text = block.text
    is_address = len(text) < LONGEST_ADDRESS and "/" in text and not is_prose(text)
    return is_address or NOTE_START.match(text) is not None or _reads_as_notice(text)


def is_notice(block: Paragraph, at_foot: bool) -> bool:
    if len(block.text) > LONGEST_NOTICE:
        return False
    is_contact = at_foot and isinstance(block, ListItem) and "@" in block.text
    return is_contact or _reads_as_notice(block.text)


def _reads_as_notice(text: Text) -> bool:
    shown = plain(text[:OPENING])
    return "©" in shown or "⃝" in shown or NOTICE_OPENING.match(shown) is not None
