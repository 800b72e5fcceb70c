"""Decide whether a block goes on with the paragraph before it."""

import re

from papershelf.model.draft import Dialect, Evidence
from papershelf.restore.structure.indents import NEIGHBOURS, RUN_IN_TITLE, is_short
from papershelf.text.inline import MARKS, STYLE_ENDS, STYLE_STARTS, Text, plain
from papershelf.text.prose import PLAIN_WORD, RUN_OF_WORDS
from papershelf.text.scripts import DENSE_CHARACTER
from papershelf.text.sentences import EDGE, ends_sentence, starts_lower
from papershelf.text.styles import is_bold

OPEN_ENDING = re.compile(
    r"(?:[,(\[=+−–-]|\b(?:the|an?|of|in|on|to|and|or|by|with|for|from|as|at|that|is|are|our|see"
    r"|al\.|e\.g\.|i\.e\.|Figure|Fig\.|Table|Section|Eq\.))$"
)
CONTINUATION = re.compile(r"[,;.)\]]|\[ ?\d[\d, –-]*\]|\(?(?:19|20)\d\d[a-z]?[);,]|\([a-z]")
# Words that lean on the sentence before them, and so seldom open a paragraph.
CONNECTIVE = re.compile(
    r"(?:However|Thus|Hence|Therefore|Furthermore|Moreover|Specifically|These|This|They|It|For example)\b"
)
LONG_LAST_WORD = re.compile(r"[a-z]{7}\.$")
LONE_TITLE = re.compile(f"[{STYLE_STARTS}]{{1,2}}[A-Z][^{MARKS}\n]{{2,40}}[.:][{STYLE_ENDS}]{{1,2}}")
LAST_WORD = 12  # characters
LONGEST_SCRAP = 12  # characters of inline mathematics that were read as a block
SHORTEST_UNFINISHED = 40  # characters; where blocks can be believed, a shorter one is a label, not half a sentence
SHORTEST_PARAGRAPH = 200
NEARLY_FULL = 0.8  # of the usual line
LINES_OF_A_PARAGRAPH = 3


def goes_on(parts: list[Text], text: Text, is_interrupted: bool, is_doubtful: bool, evidence: Evidence) -> bool:
    """`parts` are the paragraph's blocks so far. With `is_doubtful`, a block's end is no more than a line's."""
    if not evidence.keeps_line_wraps:
        return _sentence_goes_on(parts, text, is_interrupted, evidence.dialect)
    is_doubtful = is_doubtful or parts[-1].endswith("]")  # a superscript, too, ends a block
    return _line_goes_on(parts, text, is_interrupted, is_doubtful, evidence)


def _sentence_goes_on(parts: list[Text], text: Text, is_interrupted: bool, dialect: Dialect) -> bool:
    """For text that has each paragraph on one line."""
    before = parts[-1]
    if ends_sentence(before) or RUN_IN_TITLE.match(text) or (len(parts) == 1 and len(before) <= SHORTEST_UNFINISHED):
        return False
    ending = plain(before[-EDGE:]).rstrip()
    if dialect is Dialect.CLEAN:
        return ending[-1:].isalpha() and starts_lower(text) and not _names_something(text)
    if starts_lower(text) or CONTINUATION.match(plain(text[:EDGE]).lstrip()) or OPEN_ENDING.search(ending[-LAST_WORD:]):
        return True
    is_cut = ending[-1:].isalpha() or DENSE_CHARACTER.match(ending[-1:]) is not None
    return is_interrupted and is_cut and len(before) > SHORTEST_PARAGRAPH


def _line_goes_on(parts: list[Text], text: Text, is_interrupted: bool, is_doubtful: bool, evidence: Evidence) -> bool:
    before = parts[-1]
    opening = plain(text[:EDGE]).lstrip()
    if _is_scrap(opening):
        return not is_interrupted or not ends_sentence(before)
    if len(parts) == 1 and not is_interrupted and LONE_TITLE.fullmatch(before):
        return not LONE_TITLE.match(text)
    if ends_sentence(before):
        if CONTINUATION.match(opening):
            return True
        if opening[:1].islower() and not _names_something(text):  # after an abbreviation, or else after a caption
            return not LONG_LAST_WORD.search(before[-LAST_WORD:]) or _fills_its_line(parts, text, evidence)
        is_doubtful = is_doubtful or CONNECTIVE.match(text) is not None
        return is_doubtful and not RUN_IN_TITLE.match(text) and _fills_its_line(parts, text, evidence)
    if RUN_IN_TITLE.match(text):
        return False
    if opening[:1].islower() or CONTINUATION.match(opening):
        return True
    ending = plain(before[-EDGE:]).rstrip()
    last_line = ending.rpartition("\n")[2]
    if OPEN_ENDING.search(last_line[-LAST_WORD:]):
        return True
    if _is_scrap(last_line):
        return len(parts) == 1 or not ends_sentence(parts[-2])
    length = evidence.line_length
    is_full = len(last_line) > NEARLY_FULL * length or len(before) > LINES_OF_A_PARAGRAPH * length
    is_title = is_bold(text.partition("\n")[0])
    return is_full and not is_title and not ending.endswith(":") and bool(RUN_OF_WORDS.search(ending + opening))


def _fills_its_line(parts: list[Text], text: Text, evidence: Evidence) -> bool:
    above = "\n".join(parts[-NEIGHBOURS - 1 :]).split("\n")
    below = text.split("\n")
    is_prose = len(below[0]) > NEARLY_FULL * evidence.line_length and text[0].isalpha() and len(above) > 1
    return is_prose and not is_short([*above, *below], len(above) - 1, evidence)


def _is_scrap(shown: str) -> bool:
    return len(shown) <= LONGEST_SCRAP and not PLAIN_WORD.search(shown)


def _names_something(text: Text) -> bool:
    """A paragraph may start with a variable or a name such as "word2vec"."""
    first = text.partition(" ")[0]
    return not first.rstrip(",").isalpha() or not first.islower()
