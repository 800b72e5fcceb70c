"""Take the line ends out of a paragraph, and mend the words whose hyphen was lost at one.

"cali↵bration of longterm↵records"  →  "calibration of long-term records"
"""

import re
from collections import Counter
from itertools import filterfalse

from papershelf.model.draft import Evidence
from papershelf.restore.wording.links import unwrap_addresses
from papershelf.text.hyphens import LONGEST_COMPOUND, WORD_ENDING, last_word
from papershelf.text.inline import CODE, CODE_END, Text
from papershelf.text.scripts import CJK

BREAK_IN_WORD = re.compile(r"\n(?=([a-zà-ÿ]{2,}+))(?<=[^\W\d_][^\W\d_]\n)")
BREAK_WITHOUT_SPACE = re.compile(rf"\n(?:(?<=[{CJK}]\n)|(?=[{CJK}])|(?<=[^\W_][–—/]\n))")
# After a whole word, a consonant and "ing" may be a word of its own: "the ring".
BARE_ENDING = re.compile(rf"(?![^aeiout]ings?$){WORD_ENDING.pattern}")
LONGEST_WORD = 30  # characters
SHORTEST_STEM = 3  # letters of the second piece that must agree with a word of the paper
SHORTEST_PART = 3  # of a compound; "re-search" and "research" are different words
MOST_BROKEN = 2  # a piece that is printed more often than this is a word, and not only the result of line ends
MOST_BROKEN_ENDINGS = 3
INFLECTIONS = ("", "s", "e", "ed", "ing")


def unwrap(text: Text, evidence: Evidence) -> Text:
    if CODE in text:
        text = text.replace(f"{CODE_END}\n{CODE}", "")
    text = unwrap_addresses(text)
    if evidence.keeps_line_wraps:
        text = _join_between_letters(text, evidence.vocabulary)
    return BREAK_WITHOUT_SPACE.sub("", text).replace("\n", " ") if "\n" in text else text


def _join_between_letters(text: Text, vocabulary: Counter[str]) -> Text:
    parts = BREAK_IN_WORD.split(text)  # each stretch, and then the letters that open the next
    for index in range(1, len(parts), 2):
        before = parts[index - 1].rpartition(" ")[2]
        if not before.isalpha():
            before = last_word(before).rpartition("-")[2]
        parts[index] = "" if _is_one_word(before.lower(), parts[index], vocabulary) else " "
    return "".join(parts)


def _is_one_word(before: str, after: str, vocabulary: Counter[str]) -> bool:
    """The extractor drops the hyphen at the end of a block, and sometimes of a line."""
    count = vocabulary.get
    if whole := count(before + after):
        return min(count(before, 0), count(after, 0)) <= MOST_BROKEN + whole // 2
    if count(before, 0) > MOST_BROKEN:
        return count(after, 0) <= MOST_BROKEN_ENDINGS and BARE_ENDING.fullmatch(after) is not None
    if WORD_ENDING.fullmatch(after):
        return True
    if count(after, 0) > MOST_BROKEN:
        return False
    stems = [before + after[:end] for end in range(SHORTEST_STEM, min(len(after), LONGEST_WORD) + 1)]
    return any(stem + ending in vocabulary for stem in stems for ending in INFLECTIONS)


def fused_compounds(evidence: Evidence) -> dict[str, str]:
    """Compounds that lost their hyphen at a line end, known by the paper's printing them more often with it."""
    fused = {}
    spellings = evidence.spellings
    for word in filterfalse(str.isalpha, spellings):
        cut = word.find("-") if len(word) < LONGEST_COMPOUND else -1
        while cut >= 0:
            head, tail = word[:cut], word[cut + 1 :]
            if 0 < spellings.get(head + tail, 0) <= spellings[word] and _are_long(head, tail):
                fused[head + tail] = word
            cut = word.find("-", cut + 1)
    return fused


def _are_long(head: str, tail: str) -> bool:
    return min(len(head.rpartition("-")[2]), len(tail.partition("-")[0])) >= SHORTEST_PART
