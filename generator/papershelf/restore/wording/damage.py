"""Mark what is known not to be as printed, where it stands. Nothing is guessed in its place.

"so *h t* = 2 [1] � *x* holds (p,0.05)"  →  the formula and "p,0.05" are marked as damaged
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import takewhile

from papershelf.model.blocks import Change, Formula, Table
from papershelf.model.draft import Dialect, Draft
from papershelf.model.paper import Doubt, DoubtKind
from papershelf.restore.parse.glyphs import FALSE_SIGN
from papershelf.restore.wording.words import join_emphasis
from papershelf.text.inline import (
    BREAK,
    EM,
    EM_END,
    LINK,
    SPAN_STARTS,
    STRONG_END,
    STYLES,
    Text,
    balanced,
    damaged,
    has_damage,
    on_prose,
    plain,
    unlinked,
)

LOST_SIGN = re.compile("�")
_LETTER = r"[A-Za-zΑ-ω]"
_SPACE_AFTER_SYMBOL, _END_AFTER_SYMBOL = (rf"{end}(?<={_LETTER}.)(?<![^\W\d_]..)" for end in (" ", EM_END))
# A subscript is read as a symbol of its own, after a space. It takes italics to tell that from a word of one letter.
FLAT_SUBSCRIPT = re.compile(
    rf"{EM}(?:[^{EM}{EM_END}]{{1,81}}?(?:{_SPACE_AFTER_SYMBOL}(?:{_LETTER}|i[jk])(?![^\W\d_]| [a-z]{{3}})"
    rf"|{_END_AFTER_SYMBOL} \d(?![\d.%]|,\d))|(?<=\b{_LETTER}{STRONG_END} {EM}){_LETTER}(?!\w))"
)
# The extractor's brackets, which no pass could read: in italics, around a sign, or on a symbol.
LOOSE_BRACKETS = re.compile(
    rf"\[(?:(?<={EM}\[)[^\]\s]{{1,12}}\]|[^\w\s\[\]….{STYLES}][^\[\]\s]{{0,3}}\]"
    rf"|(?:(?<=(?:[ (]\d|\b{_LETTER}{EM_END}|10) \[)|(?<=\b{_LETTER} \[)|(?<=\] \[))\w{{1,3}}\])"
)
WORD = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]{3}|a[mnst]|b[ey]|i[fnst]|o[fnr]|[dnst]o|we|u[ps])(?![\]])")
TWO_VALUES = re.compile(r"\d[%KMB]? [−-]?\d+\.\d|\.\d+[%KMB]? [−-]?\d|^\d+ \d+ \d+\b(?<! \d{3})")
REACH = 300  # characters on either side
OPERATOR = re.compile(r"\b(?:log|exp|max|min|arg|sin|cos|tanh?|sup|inf|lim|det)\b")


def mark_damage(draft: Draft) -> None:
    paper, evidence = draft.paper, draft.evidence
    if evidence.dialect is Dialect.CLEAN:
        return

    # Each with a character without which there is no need to look for it.
    possible = [("�", LOST_SIGN)]
    possible += [(EM, FLAT_SUBSCRIPT), ("[", LOOSE_BRACKETS)] if evidence.brackets_superscripts else []
    possible += [("", FALSE_SIGN)] if evidence.has_false_signs else []

    def mark(text: Text) -> Text:
        if text.isascii() and "[" not in text and not evidence.has_false_signs:
            return text
        signs = [sign for character, sign in possible if character in text and sign.search(text)]
        return balanced(on_prose(partial(_marked, signs), text)) if signs else text

    paper.rewrite(mark)
    for block in paper.blocks:
        if isinstance(block, Formula) and _is_damaged(block, mark):
            block.lines = [damaged(unlinked(line)) for line in block.lines]
        elif isinstance(block, Table) and any(_holds_several_cells(cell) for row in block.rows for cell in row):
            block.rows = [[_marked_cell(cell) for cell in row] for row in block.rows]
            paper.doubts.append(Doubt(DoubtKind.FUSED_CELLS, block.page))
    if evidence.has_false_signs:
        paper.doubts.append(Doubt(DoubtKind.FALSE_SIGNS))


def _is_damaged(formula: Formula, mark: Change) -> bool:
    """One that came as several lines has lost the places of its fractions or limits."""
    return len(formula.lines) > 1 or any(has_damage(mark(join_emphasis(line))) for line in formula.lines)


def _holds_several_cells(cell: Text) -> bool:
    """Two values side by side are two rows or two columns, and nothing says which."""
    return (" " in cell or BREAK in cell) and TWO_VALUES.search(plain(cell).partition("(")[0]) is not None


def _marked_cell(cell: Text) -> Text:
    return damaged(cell) if _holds_several_cells(cell) and LINK not in cell else cell


def _marked(signs: list[re.Pattern[str]], text: Text) -> Text:
    """From each sign of damage out to the nearest words."""
    pieces: list[Text] = []
    done = 0
    for position in sorted([match.end() - 1 for sign in signs for match in sign.finditer(text)]):
        if position >= done:
            start, end = _stretch(text, position, done)
            pieces += text[done:start], damaged(text[start:end])
            done = end
    return "".join(pieces) + text[done:]


def _stretch(text: Text, position: int, earliest: int) -> tuple[int, int]:
    before = text[max(position - REACH, earliest) : position].split(" ")
    start = position - len(_formula_part(reversed(before)))
    shown = _formula_part(iter(text[position : position + REACH].split(" ")))
    return start, position + max(len(shown.partition(". ")[0].rstrip(".,;:([ " + SPAN_STARTS)), 1)


def _formula_part(pieces: Iterator[Text]) -> Text:
    """The first piece, which holds the sign, and those after it up to a word."""
    return " ".join([next(pieces), *takewhile(_is_mathematics, pieces)])


@lru_cache(maxsize=4096)  # formulas are made of the same few signs, and stand between the same few words
def _is_mathematics(piece: Text) -> bool:
    return bool(piece) and (not WORD.search(piece) or OPERATOR.search(piece) is not None)
