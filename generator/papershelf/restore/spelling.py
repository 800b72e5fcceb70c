"""Respell titles, headings and names from the paper's own vocabulary.

"S CALING THE RNN M ODEL"  →  "Scaling the RNN Model"
"Se p arabilit y"          →  "Separability"
"""

import re

from papershelf.model.inline import STYLES, Text, on_prose, plain
from papershelf.restore.draft import Evidence

SPLIT_INITIAL = re.compile(r"(?<![^\W_])(?<!['’])([A-ZÀ-Þ]) ([A-ZÀ-Þ]{2,}|[A-Z](?![^\W_]| [A-Z]{2}|\.))(?![a-z])")
LOOSE_PUNCTUATION = re.compile(r" (?=[:,.?!)’]|-\S)|(?<=\() |(?<=\w-) (?=\w)")
CAPITALS = re.compile(r"(?<![^\W_])[A-ZÀ-Þ]+(?![^\W_])")
STYLE_MARK = re.compile(f"[{STYLES}]")
MINOR_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "as",
        "at",
        "but",
        "by",
        "for",
        "from",
        "in",
        "into",
        "of",
        "on",
        "or",
        "over",
        "the",
        "to",
        "versus",
        "via",
        "vs",
        "with",
    ]
)
MOST_FRAGMENTS = 6
LONGEST_ACRONYM = 4  # a longer word in capitals is an acronym only if the paper keeps printing it so


def unstyled(text: Text) -> Text:
    return " ".join(STYLE_MARK.sub("", text).split())


def is_in_capitals(text: Text) -> bool:
    shown = plain(text)
    return sum(map(str.isupper, shown)) >= 4 + 4 * sum(map(str.islower, shown))


def respell(text: Text, evidence: Evidence) -> Text:
    """One line without emphasis, its words whole and its capitals brought down."""
    text = unstyled(text)
    if not is_in_capitals(text):
        return rejoin_fragments(text, evidence)
    text = on_prose(lambda part: _recase(part, evidence), text)
    return rejoin_fragments(text[:1].upper() + text[1:], evidence)


def join_small_capitals(text: str, evidence: Evidence) -> str:
    def join(match: re.Match[str]) -> str:
        initial, rest = match.groups()
        is_own_word = evidence.spellings[rest.lower()] or evidence.spellings[rest] > 4
        if initial in "AI" and is_own_word and not evidence.spellings[(initial + rest).lower()]:
            return match[0]
        return initial + rest

    joined = SPLIT_INITIAL.sub(join, text)
    return text if joined == text else LOOSE_PUNCTUATION.sub("", joined)


def rejoin_fragments(text: Text, evidence: Evidence) -> Text:
    """Join neighbouring pieces that spell one of the paper's words and are not all words themselves."""
    pieces = text.split(" ")
    words = []
    start = 0
    while start < len(pieces):
        ends = range(min(start + MOST_FRAGMENTS, len(pieces)), start + 1, -1)
        end = next((end for end in ends if _spell_one_word(pieces[start:end], evidence)), start + 1)
        words.append("".join(pieces[start:end]))
        start = end
    return " ".join(words)


def _spell_one_word(pieces: list[str], evidence: Evidence) -> bool:
    word = "".join(pieces).strip("(),.:;?")
    count = evidence.vocabulary[word.lower()]
    if not count or len(word) < 4:
        return False
    if any(piece[:1].isupper() for piece in pieces[1:]):
        return evidence.spellings[word] > 2 and not word.isupper()  # a name such as "ConvNet"
    parts = [piece.strip("(),.:;?").lower() for piece in pieces]
    return any(
        part not in MINOR_WORDS and (len(part) == 1 or evidence.vocabulary[part] <= min(count, 2)) for part in parts
    )


def _recase(text: str, evidence: Evidence) -> str:
    def recase(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        before = match.string[max(match.start() - 2, 0) : match.start()]
        if before.endswith(("'", "’")) or (lower in MINOR_WORDS and before.strip() and before[0] not in ":.?"):
            return lower
        return _usual_spelling(word, evidence)

    return CAPITALS.sub(recase, join_small_capitals(text, evidence))


def _usual_spelling(word: str, evidence: Evidence) -> str:
    in_capitals = evidence.spellings[word]
    ordinary = evidence.spellings[word.lower()] + evidence.spellings[word.capitalize()]
    mixed = evidence.vocabulary[word.lower()] - in_capitals - ordinary
    if len(word) > 1 and mixed > max(ordinary, 1):
        variants = (spelling for spelling in evidence.spellings if spelling.upper() == word != spelling)
        return max(variants, key=evidence.spellings.__getitem__, default=word)
    if ordinary * 3 >= in_capitals > 0 or (ordinary and not in_capitals):
        return word.capitalize()
    return word if len(word) <= LONGEST_ACRONYM or in_capitals > 3 else word.capitalize()
