"""Whether some words could be a heading's, whatever their type."""

import re

from papershelf.front.notices import HISTORY
from papershelf.text.keys import letters
from papershelf.text.labels import read_label
from papershelf.text.numbering import SectionNumber
from papershelf.text.scripts import CJK, HANGUL
from papershelf.text.sections import names_usual_section

LONGEST_TITLE = 220  # characters
NOT_A_TITLE = re.compile(
    r"^[“‘\"].*[.?!][”’\"]|(?:\. ?){4}|@|https?:|[,;]$|(?:\d[\d.]*%? ){2}\d|^\(\w+\)$|^[^\w\"“‘'(¿§-]"
    r"|^(?i:theorem|lemma|proposition|corollary|definition|remark|example|claim) [\dA-Z][\d.]*(?: [(\[]|$)"
    r"|^(?:Proof|Remark|Notes?|Sources?|Input|Output)(?:\.?$| ?[-–:.])|^(?i:key ?words|index terms)|\(?continued\)?$"
    r"|^[A-Z]{2,6}, [a-z].*\.$"  # a table's note that spells out an abbreviation
)
STOP_BETWEEN_TERMS = re.compile(r"[^\W\d]{4}\. [A-Z]")
NAME_WITH_INITIALS = re.compile(r"[^\W\d]{2}, (?:[A-Z]\.[ -]?)+(?=[,;&]|and |\(?\d{4}|$)")
FEWEST_LISTED = 2
WORD = re.compile(rf"[^\W\d_]{{3}}|[{CJK}{HANGUL}]{{2}}")
LOWER_WORD = re.compile(r"[a-z][a-z’']*(?: |$)")  # as opposed to "p53" or "mRNA"
RELATION = re.compile("[=<>≤≥∈]")
COUNTER = re.compile(r"\((?:[a-z]|[ivx]{1,4}|\d\d?)\)(?= )|[a-z][.)](?= [A-Z])")  # below the numbers of sections


def reads_as_title(title: str, text: str, number: SectionNumber | None) -> bool:
    if len(text) > LONGEST_TITLE or read_label(text) or NOT_A_TITLE.search(title):
        return False
    if HISTORY.match(text) or _is_list(title):
        return False
    if number and (number.names_appendix or len(number.printed) > len("Part 1")):
        return True
    if len(letters(title)) <= 1 or (not number and (RELATION.search(title) or not WORD.search(title))):
        return False
    is_numbered = bool(number and (number.tail or number.head.isdigit()))
    return not LOWER_WORD.match(title) or is_numbered or names_usual_section(title)


def _is_list(title: str) -> bool:
    """Of keywords, as "Moss. Walls. Shade.", or of a reference's authors, as "Alder, A. & Birch, B."."""
    is_of_terms = title.endswith(".") and len(STOP_BETWEEN_TERMS.findall(title)) >= FEWEST_LISTED
    return is_of_terms or len(NAME_WITH_INITIALS.findall(title)) >= FEWEST_LISTED
