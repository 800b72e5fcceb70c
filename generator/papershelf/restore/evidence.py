"""Gather, once, what the whole text says about itself."""

import re
from collections import Counter

from papershelf.restore.draft import Evidence

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
LONGEST_PRINTED_LINE = 140  # characters; a longer line is a paragraph, or two lines joined at a hyphen
SHORTEST_FULL_LINE = 30


def gather_evidence(markdown: str) -> Evidence:
    lengths = sorted(n for line in markdown.split("\n") if (n := len(line)) >= SHORTEST_FULL_LINE and line[0] != "|")
    wrapped = sum(n for n in lengths if n <= LONGEST_PRINTED_LINE)
    keeps_line_wraps = wrapped > 0.4 * sum(lengths)
    words = WORD.findall(markdown)
    return Evidence(
        spellings=Counter(words),
        vocabulary=Counter(" ".join(words).lower().split()),
        keeps_line_wraps=keeps_line_wraps,
        brackets_superscripts=keeps_line_wraps and "<sup>" not in markdown,
        line_length=lengths[len(lengths) * 2 // 5] if lengths else LONGEST_PRINTED_LINE,
    )
