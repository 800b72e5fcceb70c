"""Decide from a paper's own vocabulary whether a hyphen at the end of a line belongs to the word.

"neigh- bouring day- to-day"  →  "neighbouring day-to-day"
"""

import re

from papershelf.text.inline import STYLE_STARTS, Text
from papershelf.text.spelling import MINOR_WORDS
from papershelf.text.vocabulary import WORD, Vocabulary

HYPHEN_AT_WRAP = re.compile(rf"-(?<=\w-)[\n ](?!(?:and|or|to|vs|nor)\b[ .])(?=[{STYLE_STARTS}]?([^\W_]+))")
LAST_WORD = re.compile(f"{WORD.pattern}$")
# No word starts like this, so the piece is the end of the word before it.
WORD_ENDING = re.compile(
    r"(?:[a-z]?(?:tion|sion|ment|ing|ity|ties|tive|ture|ally|ly|ness|ous|cal|tic|ble|ence|ance)s?|ers?|ed|ies)"
)
# English writes these with a hyphen, at the start of a compound or at its end.
FIRST_PARTS = re.compile(
    "self|well|half|cross|one|two|three|four|five|six|twenty|high|low|large|small|whole|broad|fast"
)
LAST_PARTS = re.compile(
    "like|based|related|induced|dependent|specific|rich|free|derived|driven|borne|containing|dimensional|making|scale"
    "|adjusted|assisted|associated|mediated|oriented|sized|sided"
)
PREFIX = re.compile("un|non|in|inter|intra|sub|multi|over|under|micro|nano|macro|dis|en|pre|re|down|up")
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
    if len(after) > LONGEST_SYLLABLE and FIRST_PARTS.fullmatch(last) and not after.startswith("light"):
        return True
    if LAST_PARTS.fullmatch(after) and (len(last) > LONGEST_SYLLABLE or words[last] > 1) and not PREFIX.fullmatch(last):
        return True
    # Each piece was counted once at this very place.
    are_words = [words[piece] > 1 and len(piece) > LONGEST_SYLLABLE for piece in (last, after)]
    return are_words[1] and (are_words[0] or last != before)
