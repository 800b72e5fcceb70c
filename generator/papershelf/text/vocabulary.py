"""The words of one paper, which decide how its broken words and its capitals are spelled."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import filterfalse

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
SEPARATORS_TO_SPACES = bytes(c if c > 127 or chr(c).isalpha() or chr(c) == "-" else ord(" ") for c in range(256))


@dataclass(slots=True)
class Vocabulary:
    spellings: Counter[str]  # words as printed, hyphenated compounds and their parts included
    vocabulary: Counter[str]  # the same in lower case
    names: dict[str, str]  # "resnet" -> "ResNet", for words with a capital inside
    has_sure_spaces: bool = field(default=False, kw_only=True)  # a change of size was never read as a space


def gather_vocabulary(text: str) -> Vocabulary:
    spellings = _spellings(text)
    vocabulary = spellings.copy()
    capitalised = list(filterfalse(str.islower, spellings))
    take, count = vocabulary.pop, vocabulary.get
    for word in capitalised:
        lower = word.lower()
        vocabulary[lower] = take(word) + count(lower, 0)
    mixed = sorted(filterfalse(str.isupper, filterfalse(str.istitle, capitalised)), key=spellings.__getitem__)
    return Vocabulary(spellings, vocabulary, {word.lower(): word for word in mixed if len(word) > 1})


def _spellings(text: str) -> Counter[str]:
    spellings = Counter(text.encode().translate(SEPARATORS_TO_SPACES).decode().split())
    for token in list(filterfalse(str.isalpha, spellings)):
        count = spellings.pop(token)
        for word in WORD.findall(token):
            spellings[word] = spellings.get(word, 0) + count
            for part in word.split("-") if "-" in word else ():
                spellings[part] = spellings.get(part, 0) + count
    return spellings
