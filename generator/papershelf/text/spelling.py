"""Respell titles, headings and names from the paper's own vocabulary.

"T UNING THE T IDE N ET G AUGE"  →  "Tuning the TideNet Gauge"
"Ca p acit y"                    →  "Capacity"
"""

import re
from collections.abc import Callable

from papershelf.text.inline import Text, on_prose, plain, without_emphasis
from papershelf.text.vocabulary import Vocabulary

SPLIT_INITIAL = re.compile(r"(?<![^\W_])(?<!['’])([A-ZÀ-Þ]) ([A-ZÀ-Þ]{2,})(?![a-z])")
LOOSE_PUNCTUATION = re.compile(r" (?=[:,.?!)”]|-\S|’ ?[A-Z]\b)|(?<=\() |(?<=\w-) (?=\w)|(?<=’) (?=[A-Z]\b)")
# The "A" that opens a long title is the article, if a word could start after it.
ARTICLE_OPENING = re.compile(r"A [^AEIOU ][AEIOU]\w+(?: \w+){4}")
LOOSE_HYPHEN = re.compile(r"(?<=[A-Z]) - (?=[A-Z])")
LOOSE_PLURAL = re.compile(r"(?<=[A-Z]{2}) S\b(?!\.)")
CAPITALS = re.compile(r"(?<![^\W_])[A-ZÀ-Þ]+(?![^\W_])")
LOWER_CASE_WORDS = re.compile("[a-z]{4} [A-Za-z][a-z]{2}")
PUNCTUATION = "(),.:;?"
MINOR_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "but", "by", "for", "from", "in", "into", "of", "on", "or", "over", "the", "to")
) | {"versus", "via", "vs", "with"}
MOST_FRAGMENTS = 6
MOST_PRINTINGS_OF_A_PIECE = 2  # what is printed more often is a word
SHORTEST_SPLIT_WORD = 4  # letters
FEWEST_CAPITALS = 4  # in a line of them, and as many again for each small letter
OFTEN = 4  # printings in capitals; headings and running heads account for fewer
SHARE_OF_ORDINARY = 1 / 3  # of a word's printings in capitals; an acronym is seldom printed otherwise
LONGEST_ACRONYM = 4  # a longer word in capitals is an acronym only if the paper keeps printing it so


def unstyled(text: Text) -> Text:
    return " ".join(without_emphasis(text).split())


def is_in_capitals(text: Text) -> bool:
    if LOWER_CASE_WORDS.search(text):
        return False
    shown = plain(text)
    small = 0 if shown.isupper() else sum(map(str.islower, shown))
    fewest = FEWEST_CAPITALS * (1 + small)
    return len(shown) - small >= fewest and sum(map(str.isupper, shown)) >= fewest


def respell(text: Text, words: Vocabulary) -> Text:
    """One line without emphasis, its words whole and its capitals brought down."""
    text = unstyled(text)
    if not is_in_capitals(text):
        return rejoin_fragments(text, words)
    return on_prose(lambda part: recase(join_small_capitals(part, words), words), text)


def recase(text: str, words: Vocabulary) -> str:
    def recased(match: re.Match[str]) -> str:
        lower = match[0].lower()
        before = text[max(match.start() - 2, 0) : match.start()]
        if before.endswith(("'", "’")) or (lower in MINOR_WORDS and before.strip() and before[0] not in ":.?"):
            return lower
        if text.startswith(("’T", "'T"), match.end()):
            return lower.capitalize()
        return _usual_spelling(match[0], words)

    return LOOSE_PLURAL.sub("s", CAPITALS.sub(recased, text))


def join_small_capitals(text: str, words: Vocabulary) -> str:
    """In small capitals each change of size is read as a space."""
    if words.has_sure_spaces:
        return text

    def join_initial(match: re.Match[str]) -> str:
        initial, rest = match.groups()
        before = text[max(match.start() - len("1.1 "), 0) : match.start()].split()
        may_stand_alone = initial in "AI" or (bool(before) and (len(before[-1]) == 1 or before[-1].isdigit()))
        is_known = _ordinary_count(rest, words) or words.spellings[rest] > OFTEN
        is_own_word = is_known or (not before and ARTICLE_OPENING.match(text))
        stays = may_stand_alone and is_own_word and not _ordinary_count(initial + rest, words)
        return match[0] if stays else initial + rest

    def is_one_word(pieces: list[str]) -> bool:
        word = (pieces[0].rpartition("-")[2] + "".join(pieces[1:])).strip(PUNCTUATION)
        if not word.isalnum() or word.lower() not in words.vocabulary:
            return False
        if words.spellings[words.names.get(word.lower(), "")] > MOST_PRINTINGS_OF_A_PIECE:
            return True
        parts = [piece.strip(PUNCTUATION) for piece in pieces]
        return bool(_ordinary_count(word, words)) and not all(p == "A" or _ordinary_count(p, words) for p in parts)

    joined = _join_runs(SPLIT_INITIAL.sub(join_initial, text), is_one_word)
    return text if joined == text else LOOSE_PUNCTUATION.sub("", LOOSE_HYPHEN.sub("-", joined))


def rejoin_fragments(text: Text, words: Vocabulary) -> Text:
    """Join neighbouring pieces that spell one of the paper's words and are not all words themselves."""

    def is_fragment(piece: str, most: int = MOST_PRINTINGS_OF_A_PIECE) -> bool:
        part = piece.strip(PUNCTUATION).lower()
        return part not in MINOR_WORDS and (len(part) == 1 or words.vocabulary.get(part, 0) <= most)

    def is_one_word(pieces: list[str]) -> bool:
        word = "".join(pieces).strip(PUNCTUATION)
        count = words.vocabulary.get(word.lower(), 0)
        if not count or len(word) < SHORTEST_SPLIT_WORD or any(piece[:1].isupper() for piece in pieces[1:]):
            return False
        return any(is_fragment(piece, min(count, MOST_PRINTINGS_OF_A_PIECE)) for piece in pieces)

    return _join_runs(text, is_one_word) if any(map(is_fragment, text.split(" "))) else text


def _join_runs(text: str, is_one_word: Callable[[list[str]], bool]) -> str:
    pieces = text.split(" ")
    joined = []
    start = 0
    while start < len(pieces):
        end = min(start + MOST_FRAGMENTS, len(pieces))
        while end > start + 1 and not is_one_word(pieces[start:end]):
            end -= 1
        joined.append("".join(pieces[start:end]))
        start = end
    return " ".join(joined)


def _ordinary_count(word: str, words: Vocabulary) -> int:
    return words.spellings.get(word.lower(), 0) + words.spellings.get(word.capitalize(), 0) if len(word) > 1 else 0


def _usual_spelling(word: str, words: Vocabulary) -> str:
    in_capitals, ordinary = words.spellings[word], _ordinary_count(word, words)
    name = words.names.get(word.lower(), "")
    if words.spellings[name] > max(ordinary, int(SHARE_OF_ORDINARY * in_capitals)):
        return name
    if ordinary >= SHARE_OF_ORDINARY * max(in_capitals, 1) or word.lower() in MINOR_WORDS:
        return word.capitalize()
    return word if len(word) <= LONGEST_ACRONYM or in_capitals >= OFTEN else word.capitalize()
