"""Find where a paragraph ends inside a block. Its indent is lost, but the short line before it is still a sign."""

import re
from math import ceil
from statistics import median

from papershelf.model.draft import Dialect, Evidence
from papershelf.text.inline import STRONG, STRONG_END, STYLE_STARTS, STYLES, Text, plain
from papershelf.text.prose import is_prose
from papershelf.text.sentences import ends_sentence

MAY_END_PARAGRAPH = re.compile(rf"\n(?:(?<=\.\n)|(?=[{STYLE_STARTS}“‘]{{0,3}}+[^\W\d_a-z]))")
CLOSING_WORD = re.compile(r"(?<![^\W\d_])(?!that|with|from|than)[^\W\d_]{4,}[:)”]?$")
WIDE_GAP = re.compile(r"\.  +(?=[A-Z])")
SHARE_OF_WIDE_GAPS = 0.35  # of the sentences; some typists put two spaces after each
RUN_IN_TITLE = re.compile(
    rf"{STRONG}[A-Z][^{STRONG}\n]{{3,80}}{STRONG_END}(?<=[.:]{STRONG_END})"
    rf"|[{STYLE_STARTS}](?:(?:Theorem|Lemma|Proposition|Corollary|Definition|Remark|Proof)\b"
    rf"|[A-Z][a-z -]{{5,60}}[{STYLES} ]{{1,3}}:)"
)
# In hundredths of an em, roughly as in any proportional face. Other characters are as wide as a digit.
WIDTHS = {" .,:;ijlt'/": 28, "fr()[]IJ-": 34, "acezsv": 44, "EFLPSTZ": 60, "wABCDGHKNOQRUVXY": 70, "mMW%": 85}
DIGIT_WIDTH, AVERAGE_WIDTH = 50, 42
WIDTH_OF_BYTE = bytes(next((w for some, w in WIDTHS.items() if chr(code) in some), DIGIT_WIDTH) for code in range(256))
FULL_LINE = 0.9  # of the lines around it; the natural widths of justified lines differ by less
SHORTEST_NEIGHBOUR = 0.6  # of the paper's usual line; a shorter one says nothing of the column's width
FAR_SHORT = 0.65
WIDEST_INDENT = 0.2  # of a line; an indented line holds less text, which is a second sign
WEIGHT_OF_INDENT = 0.8
NEIGHBOURS = 3  # lines on either side
OVERRUN = 0.12  # of a line, by which one may seem too long before it counts as two


def paragraph_ends(text: Text, evidence: Evidence) -> list[int]:
    """The positions of the line ends at which a paragraph ends."""
    if not evidence.keeps_line_wraps:
        return _ends_in_large_print(text) if evidence.dialect is Dialect.EXTRACTED else []
    if "\n" not in text:
        return []
    ends = []
    lines: list[Text] = []
    index = position = 0
    for match in MAY_END_PARAGRAPH.finditer(text):
        lines = lines or text.split("\n")
        index += text.count("\n", position, position := match.start())
        if _ends_paragraph(lines, index, evidence):
            ends.append(position)
    return ends


def _ends_paragraph(lines: list[Text], index: int, evidence: Evidence) -> bool:
    line, below = lines[index : index + 2]
    if ends_sentence(line):
        return bool(RUN_IN_TITLE.match(below)) or is_short(lines, index, evidence)
    # A quotation's source, a title or a line that leads on to a list has no full stop.
    is_far_short = len(line) < FAR_SHORT * min(evidence.line_length, len(below))
    return is_far_short and bool(CLOSING_WORD.search(line) and is_prose(below))


def _ends_in_large_print(text: Text) -> list[int]:
    """Such lines were joined with a space, so that one typed after a paragraph's last word shows as two."""
    gaps = [match.end() - 1 for match in WIDE_GAP.finditer(text)]
    return gaps if len(gaps) < SHARE_OF_WIDE_GAPS * text.count(". ") else []


def is_short(lines: list[Text], index: int, evidence: Evidence) -> bool:
    """Whether the line stops short of the margin. The extractor joins lines at a hyphen, so it may be several."""
    usual = evidence.line_length * AVERAGE_WIDTH
    around = (*lines[max(index - NEIGHBOURS, 0) : index], *lines[index + 2 : index + 2 + NEIGHBOURS])
    widths = [_width(line) for line in around if not line.endswith(".")]
    below = _width(lines[index + 1])
    full = [w / max(round(w / usual), 1) for w in widths or [below] if w > SHORTEST_NEIGHBOUR * usual]
    if not full:
        return False
    margin = median(full)
    share, indent = _width(lines[index]) / margin, 1 - below / margin
    share -= max(ceil(share - OVERRUN) - 1, 0)
    return share - WEIGHT_OF_INDENT * indent * (abs(indent) < WIDEST_INDENT) < FULL_LINE


def _width(line: Text) -> int:
    return sum(plain(line).encode("ascii", "replace").translate(WIDTH_OF_BYTE))
