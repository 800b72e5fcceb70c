"""Decide from a paper's own vocabulary whether a hyphen at the end of a line belongs to the word.

"neigh- bouring day- to-day"  →  "neighbouring day-to-day"
"""

import re

from papershelf.text.inline import STYLE_STARTS, Text
from papershelf.text.spelling import MINOR_WORDS
from papershelf.text.vocabulary import Vocabulary

HYPHEN_AT_WRAP = re.compile(rf"-(?<=\w-)[\n ](?!(?:and|or|to|vs|nor)\b[ .])(?=[{STYLE_STARTS}]?([^\W_]+))")
LAST_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*$")
# No word starts like this, so the piece is the end of the word before it.
WORD_ENDING = re.compile(
    r"(?:[a-z]?(?:tion|sion|ment|ing|ity|ties|tive|ture|ally|ly|ness|ous|cal|tic|ble|ence|ance)s?|ers?|ed|ies)"
)
LONGEST_COMPOUND = 40  # characters
LONGEST_SYLLABLE = 3  # letters; such a piece may be a word by chance: "be-", "-ten"


def mend_hyphens(text: Text, evidence: Vocabulary) -> Text:
    def mend(match: re.Match[str]) -> str:
        before, after = last_word(text[max(match.start() - LONGEST_COMPOUND, 0) : match.start()]), match[1]
        if not before or not after[0].islower():
            return "-" if match[0] == "-\n" else match[0]
        if (before.isupper() and len(before) > 1) or (text.startswith("-", match.end(1)) and after in MINOR_WORDS):
            return "-"
        return "-" if _keeps_hyphen(before.lower(), after.lower(), evidence) else ""

    return HYPHEN_AT_WRAP.sub(mend, text) if "-" in text else text


def last_word(text: Text) -> str:
    """The word or compound that the text ends in, if any."""
    word = LAST_WORD.search(text[-LONGEST_COMPOUND:].rpartition(" ")[2])
    return word[0] if word else ""


def _keeps_hyphen(before: str, after: str, evidence: Vocabulary) -> bool:
    words = evidence.vocabulary
    last = before.rpartition("-")[2]
    closed, hyphenated = words[last + after] + words[before + after], words[f"{before}-{after}"]
    if closed or hyphenated:
        return hyphenated >= closed
    if WORD_ENDING.fullmatch(after):
        return False
    # Each piece was counted once at this very place.
    are_words = [words[piece] > 1 and len(piece) > LONGEST_SYLLABLE for piece in (last, after)]
    return are_words[1] and (are_words[0] or last != before)
