"""Tests that tell prose from the other things on a page. Most passes start from these."""

import re

from papershelf.text.inline import Text, plain
from papershelf.text.keys import has_letters
from papershelf.text.scripts import CJK, HANGUL
from papershelf.text.sentences import ends_sentence

# Labels, table rows and formulas seldom have three plain words in a row; a line of prose nearly always has.
# A match starts at the gap after the first word, to which the engine can skip. It takes in the gap after a short
# third word, which the next run may then not share.
_SMALL = r"[^\W\d_A-Z]"
_THREE_WORDS = (
    rf"(?<=[ \n])(?:(?<={_SMALL}{_SMALL}[ \n])|(?<={_SMALL}{_SMALL}[,;:][ \n]))(?!et al){_SMALL}{{2,30}}+[,;:]?+[ \n]"
    rf"{_SMALL}{_SMALL}(?:{_SMALL}?+[,;:]?+[ \n])?+"
)
RUN_OF_WORDS = re.compile(
    rf"[ \n{CJK}](?:{_THREE_WORDS}|(?<![ \n])[{CJK}]{{11}}|(?<=[{HANGUL}] )[{HANGUL}]++ [{HANGUL}] ?)"
)
PLAINLY_PROSE = re.compile(r"(?=[A-Za-z ,-]{40})\S+ (?:[a-z-]+,? ){4}")  # spares most paragraphs the full test
PLAIN_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{3,}")
SHORTEST_SENTENCE = 16  # characters
SHORTEST_LINE_OF_PROSE = 36  # characters; no journal sets a narrower column
FULL_LINE = re.compile(rf"\n.{{{SHORTEST_LINE_OF_PROSE}}}")
SAMPLE = 600  # characters that show what a text is
SHARE_OF_LETTERS = 0.5  # of a sentence's characters, even with mathematics in it
FEWEST_WORDS = 5  # a label is a noun or two; it takes more to say something that a reader would miss
WORD = re.compile(rf"[{CJK}]{{2}}|[^\W\d_]{{2,}}")


def is_wordy(line: Text) -> bool:
    """Whether it is a phrase, and so worth reading wherever it stands."""
    if len(line) < SHORTEST_LINE_OF_PROSE:
        return False
    words = WORD.findall(shown := plain(line))
    return len(words) >= FEWEST_WORDS and sum(map(len, words)) > SHARE_OF_LETTERS * len(shown)


def is_prose(text: Text) -> bool:
    """Whether this reads as sentences, or a good part of one."""
    if len(text) < SHORTEST_SENTENCE:
        return False
    if PLAINLY_PROSE.match(text):
        return True
    shown = plain(text[:SAMPLE])
    if not FULL_LINE.search("\n" + shown):
        return (ends_sentence(text) or shown.endswith(":")) and RUN_OF_WORDS.search(shown) is not None
    if not RUN_OF_WORDS.search(shown):
        return False
    return has_letters(shown, SHARE_OF_LETTERS * len(shown)) or len(RUN_OF_WORDS.findall(shown)) > shown.count("\n")
