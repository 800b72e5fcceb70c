"""Tell the contents of figures and tables from the text around them."""

import re

from papershelf.model.blocks import Block, Code, Figure, Float, ListItem, Paragraph, Table
from papershelf.text.inline import STYLE_STARTS, Text, plain
from papershelf.text.prose import SHORTEST_LINE_OF_PROSE, is_prose
from papershelf.text.sentences import EDGE, ends_sentence, starts_lower

NUMBER = re.compile(r"[-−+±0-9](?<![^\s(].)(?:(?<=\d)|\d)[\d.,]*(?:[%KMBGkx×]|e-?\d+)?(?![^\s)*∗†])")
DIGIT = re.compile("[0-9]")
SPACED_DECIMAL = re.compile(r" \. (?<=\d \. )(?=\d)")
SUBCAPTION = re.compile(rf"[{STYLE_STARTS}]*\([a-h]\)")
NUMBERED_EQUATION = re.compile(r"[=≤≥].*\(\d{1,3}(?:\.\d+)?\)$", re.MULTILINE)
LONGEST_TICK = 4  # characters
LONGEST_BULLETED_LABEL = 20
LONGEST_LABEL = 48
LONGEST_ROW = LONGEST_SUBCAPTION = 400
SHARE_OF_NUMBERS = 1 / 3  # of a row's words
MOST_WORDS_BEFORE_VALUE = 8
LAST_VALUE = re.compile(r"\..{0,4}[\d%]$")
SAMPLE = 20  # lines of a block that show what it is
MOST_LABELS = 5  # that count, in one block
# How much each thing beside a caption suggests that it is the float's.
OWN_KIND, ROW, OTHER_KIND = 10, 3, 1


def count_numbers(line: Text) -> int:
    return len(NUMBER.findall(_closed_up(line)))


def _closed_up(line: Text) -> str:
    shown = plain(line)
    return SPACED_DECIMAL.sub(".", shown) if " . " in shown else shown


def is_row(line: Text) -> bool:
    """A line of a table: it has several numbers, or ends in one."""
    if not DIGIT.search(line):
        return False
    shown = _closed_up(line[:LONGEST_ROW])
    count = len(NUMBER.findall(shown))
    if not count:
        return False
    words = shown.count(" ") + 1
    return (words > 1 and count >= SHARE_OF_NUMBERS * words) or (
        words <= MOST_WORDS_BEFORE_VALUE and LAST_VALUE.search(shown) is not None
    )


def is_content(block: Block) -> bool:
    """Whether the block could be part of a figure or table."""
    if isinstance(block, Float):
        return not block.label
    if not isinstance(block, Paragraph):
        return False
    text = block.text
    if len(text) <= LONGEST_TICK:
        return True
    if ")" in text and SUBCAPTION.match(text):
        return len(text) < LONGEST_SUBCAPTION
    if not is_prose(text):
        is_sentence_tail = text.endswith(".") and starts_lower(text)
        is_equation = ")" in text and NUMBERED_EQUATION.search(text[-EDGE:])
        is_item = type(block) is ListItem and len(text) > LONGEST_BULLETED_LABEL
        return not (is_sentence_tail or is_equation or is_item)
    if ends_sentence(text):
        return False
    lines = text.split("\n")
    if len(lines) == 1:
        return not text.endswith(":") and (_is_label(text) or is_row(text))
    sample = lines[:SAMPLE]
    return max(map(len, lines)) < SHORTEST_LINE_OF_PROSE or 2 * sum(map(is_row, sample)) >= len(sample)


def _is_label(line: Text) -> bool:
    return len(line) < LONGEST_LABEL and not starts_lower(line)


def weight(block: Block, kind: type[Float]) -> int:
    """How much the block suggests a float of this kind."""
    if isinstance(block, Figure):
        return OTHER_KIND if kind is Table else OWN_KIND
    if isinstance(block, Table):
        return OWN_KIND if kind is Table else ROW
    if isinstance(block, Code):
        return ROW
    if not isinstance(block, Paragraph):
        return 0
    lines = block.text.split("\n")
    if kind is Table:
        return sum(ROW if is_row(line) else int(" " in line) for line in lines[:SAMPLE])
    return len(lines[:MOST_LABELS])
