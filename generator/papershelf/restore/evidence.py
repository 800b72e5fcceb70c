"""Gather, once, what the whole text says about itself."""

import re
from collections import Counter

from papershelf.restore.draft import Evidence

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BRACKETED_MARK = re.compile(r"\[(?:[−∗†′,(]\]|\d{1,2}\] [.,] |(?<=\w\. \[)\d{1,2}\] [A-Z])")
LONGEST_PRINTED_LINE = 140  # characters; a longer line is a paragraph, or two lines joined at a hyphen
SHORTEST_FULL_LINE = 30


def gather_evidence(markdown: str) -> Evidence:
    lengths = sorted(n for line in markdown.split("\n") if (n := len(line)) >= SHORTEST_FULL_LINE and line[0] != "|")
    wrapped = sum(n for n in lengths if n <= LONGEST_PRINTED_LINE)
    keeps_line_wraps = wrapped > 0.4 * sum(lengths)
    spellings = _spellings(markdown)
    vocabulary: Counter[str] = Counter()
    for word, count in spellings.items():
        vocabulary[word.lower()] += count
    mixed = sorted(
        (word for word in spellings if not (word[1:].islower() or word.isupper())), key=spellings.__getitem__
    )
    return Evidence(
        spellings=spellings,
        vocabulary=vocabulary,
        names={word.lower(): word for word in mixed if len(word) > 1},
        keeps_line_wraps=keeps_line_wraps,
        brackets_superscripts="<sup>" not in markdown and (keeps_line_wraps or _has_bracketed_marks(markdown)),
        line_length=lengths[len(lengths) * 2 // 5] if lengths else LONGEST_PRINTED_LINE,
    )


def _has_bracketed_marks(markdown: str) -> bool:
    return len(BRACKETED_MARK.findall(markdown)) >= 3 and "\n-----" in markdown


def _spellings(markdown: str) -> Counter[str]:
    spellings: Counter[str] = Counter()
    for token, count in Counter(markdown.split()).items():
        for word in (token,) if token.isalpha() else WORD.findall(token):
            spellings[word] += count
            if "-" in word:
                for part in word.split("-"):
                    spellings[part] += count
    return spellings
