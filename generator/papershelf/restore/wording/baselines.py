"""Undo what the extractor mistook for superscripts.

It takes a line's first character for the baseline, so after a subscript or a denominator it brackets all the rest.

"*x* [2] [ +] *[ y]* [ is the sum]"  →  "*x* [2] + *y* is the sum"
"""

import re
from operator import itemgetter

from papershelf.model.blocks import Heading, Paragraph
from papershelf.model.draft import Draft
from papershelf.text.inline import EM, STYLE_STARTS, STYLES, Text, damaged

# The extractor's brackets hold one run of type, so those with emphasis inside were printed.
_INSIDE = rf"[^\[\]\n{STYLES}]"
# A real superscript neither starts with a space or a full stop nor holds words. "[ 28 ]" is a citation.
FALSE_SUPERSCRIPT = re.compile(
    rf"\[(?: (?!{_INSIDE}{{0,200}} \])(?! ?[\d∗⋆†‡])(?={_INSIDE}*+[\[\]])|[.,;] ?[A-Za-z]{{2}}|[=.]\]"
    rf"|(?<=\][{STYLES}] \[)[a-z]{{2}}[a-z, ]{{2}}|(?<=\] \[)[a-z]{{2,20}} [a-z])"
)
BRACKETED_RUN = re.compile(rf"(?:\[{_INSIDE}{{1,80}}\][ {STYLES}]{{0,4}}){{1,30}}$")
# Printed brackets may stand inside them, and need not pair up there: "[[log]", "[)] +][ E]".
_HELD = rf"{_INSIDE}*+\]{_INSIDE}{{0,3}}(?=\][\[ ])|(?:{_INSIDE}++|\[{_INSIDE}*+\])++|{_INSIDE}*+\[{_INSIDE}*+"
BRACKETED = re.compile(rf"( ?[{STYLE_STARTS}]*)\[({_HELD}|\])\](?!\()")
TALL_SIGN = re.compile(rf"\[(?<={EM}\[)([∼≈√|∥])\]")  # its font sets it higher than the line
MAY_BE_RAISED = re.compile(r"\d{1,3}(?:, ?\d{1,3})*|[∗′†⊤T]")
AFTER_WORD = re.compile(r"[^\W\d_]{3}\W{0,3}$")
LONGEST_RUN, LAST_WORD = 200, 8  # characters
DOUBLE_SPACE = re.compile(rf"( [{STYLES}]?) +")


def lower_false_superscripts(draft: Draft) -> None:
    if not draft.evidence.brackets_superscripts:
        return
    for block in draft.paper.blocks:
        if isinstance(block, (Paragraph, Heading)) and "[" in block.text:
            if FALSE_SUPERSCRIPT.search(block.text):
                block.text = "\n".join(map(_lower_line, block.text.split("\n")))
            if EM in block.text:
                block.text = TALL_SIGN.sub(itemgetter(1), block.text)


def _lower_line(line: Text) -> Text:
    first = "[" in line and FALSE_SUPERSCRIPT.search(line)
    if not first:
        return line
    start = first.start()
    if run := BRACKETED_RUN.search(line, max(start - LONGEST_RUN, 0), start):
        start = line.index("]", run.start()) + 1  # the first of the run may be raised indeed
    return DOUBLE_SPACE.sub(itemgetter(1), line[:start] + BRACKETED.sub(_unbracket, line[start:]))


def _unbracket(match: re.Match[str]) -> str:
    """A number after a word may be a note's mark. After a symbol there is no telling what it is."""
    opening, content = match.groups()
    if not MAY_BE_RAISED.fullmatch(content):
        return opening + content
    is_after_word = AFTER_WORD.search(match.string, max(match.start() - LAST_WORD, 0), match.start())
    return match[0] if is_after_word else opening + damaged(f"[{content}]")
