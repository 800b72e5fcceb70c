"""Find where each name ends in a run of words that has no punctuation.

"Ann B. Lee Jan van Berg Bo Wu Hill College"  →  "Ann B. Lee", "Jan van Berg", "Bo Wu", and two words left over
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from papershelf.front.clues import Clues
from papershelf.front.institutions import BODY, INSTITUTION
from papershelf.text.names import PARTICLE
from papershelf.text.spelling import MINOR_WORDS

Words = Sequence[str]

INITIALS = re.compile(r"(?:[^\W\d_a-z][a-z]?\.-?|[^\W\d_a-z]-)*(?:[^\W\d_a-z]\.?|(?:Md|Th|Ch|Ph|Yu|St)\.|[a-z]\.)")
SMALL_PART = re.compile(
    r"[dl]['’]\w+|(?:al|el|ul|ur|ud)-\w+|do|e|y|i|zu|zur|vom|los|las|op|af|binti?|ibn|dal|dalla|['’]t"
)
# Only in English does an institution's own name come before the word for its kind, and then no "of" follows.
OPENS_NAME = re.compile(
    r"[ÉE]cole|Escuela|Scuola|Universi(?:t[éàäae]|dad)|I(?:nstitut|stituto|nstituto)\b|\S+ (?:of|for|für|d[eiu]s?)\b"
)
LONGEST_NAME = 9  # words, with particles
LONGEST_RUN = 80  # words; in a longer one some name would be parted wrongly
LONGEST_ACRONYM = 5  # letters
# The odds of a name, on a scale where a kind of evidence for it adds two.
ODDS_BY_FULL_WORDS = {1: 1, 2: 1, 3: -1, 4: -4, 5: -5}
SUPPORT = 2
LEFT_OVER = -1  # for each word that is neither in a name nor known to be an institution's


@lru_cache(maxsize=256)
def is_initial(word: str) -> bool:
    return INITIALS.fullmatch(word) is not None and not word[0].islower()


def is_particle(word: str) -> bool:
    return not word[0].isupper() and bool(PARTICLE.fullmatch(word) or SMALL_PART.fullmatch(word))


def full_words(name: Words) -> list[str]:
    return [word for word in name if not is_initial(word) and not is_particle(word)]


@lru_cache(maxsize=256)  # each word is tried in every name that it could be a part of
def is_name_word(word: str) -> bool:
    has_capital = not word.islower() and (word.lower() not in MINOR_WORDS or len(word) < len("the"))
    is_other = INSTITUTION.fullmatch(word.rstrip(".")) or "&" in word or word.endswith(("’s", "'s"))
    return is_particle(word) or (has_capital and not is_other)


def is_whole_name(name: Words) -> bool:
    """Given names and then a family name."""
    if not 1 < len(name) <= LONGEST_NAME or is_particle(name[0]) or not all(map(is_name_word, name)):
        return False
    last = name[-1]
    return not is_initial(last) and not (is_particle(last) and last.islower())


def split_run(words: Words, clues: Clues) -> list[Words]:
    """The names that the run starts with; none when two ways to part it are equally likely."""
    end, may_leave = _end_of_names(words, clues)
    if end > LONGEST_RUN:
        return []
    # For each number of words used: the best odds, their names, and whether another way is as good.
    best: dict[int, tuple[int, list[Words], bool]] = {0: (0, [], False)}
    for stop in range(2, end + 1):
        ways = [
            (best[start][0] + _odds(name, clues), [*best[start][1], name], best[start][2])
            for start in range(max(stop - LONGEST_NAME, 0), stop - 1)
            if start in best and is_whole_name(name := words[start:stop])
        ]
        if ways:
            best[stop] = _likeliest(ways)
    endings = [
        (odds + LEFT_OVER * max(end - used - may_leave, 0), names, is_tied)
        for used, (odds, names, is_tied) in best.items()
        if names and (used == end or end < len(words) or clues.support(names[-1]))
    ]
    _, names, is_tied = _likeliest(endings) if endings else (0, [], False)
    return [] if is_tied else names


def _likeliest(ways: list[tuple[int, list[Words], bool]]) -> tuple[int, list[Words], bool]:
    odds, names, is_tied = max(ways, key=lambda way: way[0])
    return odds, names, is_tied or sum(way[0] == odds for way in ways) > 1


def _odds(name: Words, clues: Clues) -> int:
    full = full_words(name)
    odds = ODDS_BY_FULL_WORDS.get(len(full), -LONGEST_NAME) + SUPPORT * clues.support(name)
    return odds - all(map(clues.is_common, full))


def _end_of_names(words: Words, clues: Clues) -> tuple[int, int]:
    """The first word that cannot be in a name, and how many before it may well be the institution's."""
    end = next((i for i, word in enumerate(words) if not is_name_word(word) or (i > 1 and is_acronym(word))), None)
    if end is None or words[end].islower():
        return len(words) if end is None else end, 0
    is_named_before = BODY.fullmatch(words[end].rstrip(".")) and not OPENS_NAME.match(" ".join(words[end : end + 2]))
    kept = end
    while kept > 2 and clues.is_common(words[kept - 1]) and not clues.support(words[kept - 2 : kept]):
        kept -= 1
    if is_named_before and kept == end:
        return max(end - 1, 0), 1
    return kept, 0


def is_acronym(word: str) -> bool:
    return word.isupper() and word.isalpha() and 2 < len(word) <= LONGEST_ACRONYM
