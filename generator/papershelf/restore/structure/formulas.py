"""Set display formulas apart, with their lines and their number.

"1 ↵ *m* = *k* *h* (4) ¶ *h∈H*"  →  Formula(["1", "*m* = *k* *h*", "*h∈H*"], number="4")
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from papershelf.model.blocks import Block, Formula, ListItem, Paragraph
from papershelf.model.draft import Draft
from papershelf.restore.parse.maths import RELATION
from papershelf.restore.wording.spacing import tidy_spacing
from papershelf.restore.wording.superscripts import raise_sure
from papershelf.text.inline import MATH, STYLES, Text, balanced, plain
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.scripts import HANGUL
from papershelf.text.sentences import ends_sentence

EQUATION_NUMBER = re.compile(rf"\((?<![^\s{STYLES}]\()((?:[A-Z]\.?)?\d{{1,3}}(?:\.\d{{1,2}})?[a-z]?)\)[{STYLES}]?$")
ENGLISH_WORD = re.compile(r"[A-Za-z](?<![^\W_].)[a-z]++(?![^\W_])")
# Words that a sentence cannot do without and a formula has no use for.
GRAMMAR_WORDS = frozenset(
    ("the", "we", "of", "is", "are", "be", "to", "in", "on", "by", "as", "that", "this", "with", "which", "where")
) | {"and", "from", "can", "let", "then", "have", "has", "The", "We", "Let", "For", "If", "In"}
CITATION_OR_SCRIPT = re.compile(rf"(?:19|20)\d\d[a-z]?[),;\]]|^\[[\d, –-]+\][.,]|[\u3400-\u9fff{HANGUL}]")
RUN_OF_PLAIN_WORDS = re.compile(r" [a-z]{2,20}+ [a-z]{2,20}+ [a-z]{2,20}+ [a-z]{2,20}+ [a-z]{2}")
LONGEST_SCRAP = 30  # characters: a limit, a numerator or an accent that was read as a line of its own
LONGEST_NUMBER = 16  # with its marks
SHORTEST_FORMULA = 8
LONGEST_OPERATOR = 3  # letters: "log", "max"
MOST_GRAMMAR_WORDS = 2  # "for all x in A"
MOST_NAMES = 2  # of functions and the like, in a line that has no relation
SHARE_IN_WORDS, SHARE_IN_NAMES = 1 / 6, 1 / 3  # of a line that has a grammar word, and of one that has none
MOST_SCRAPS = 3  # in a row, from mathematics within a sentence


def set_formulas_apart(draft: Draft) -> None:
    if not draft.evidence.keeps_line_wraps:
        return
    blocks: list[Block] = []
    for is_maths, group in groupby(chain.from_iterable(map(_split, draft.paper.blocks)), key=itemgetter(1)):
        run = [block for block, _ in group]
        lines = (
            [line for block in run if isinstance(block, Paragraph) for line in block.text.split("\n")]
            if is_maths
            else []
        )
        blocks += _formulas(lines, run[0].page) if _is_display(lines, blocks[-1] if blocks else None) else run
    draft.paper.blocks = blocks


def _split(block: Block) -> Iterator[tuple[Block, bool]]:
    """Cut a paragraph where lines of mathematics start or end it, or stand numbered inside it."""
    if not isinstance(block, Paragraph) or MATH in block.text:
        yield block, False
        return
    lines = block.text.split("\n")
    if len(lines) >= MOST_SCRAPS and "=" not in block.text and not (_is_maths(lines[0]) or _is_maths(lines[-1])):
        yield block, False
        return
    flags = [*map(_is_maths, lines)]
    if isinstance(block, ListItem) or not any(flags):
        yield block, all(flags) and len(block.text) < LONGEST_SCRAP
        return
    if all(flags):
        yield block, True
        return
    runs = [(flag, [line for line, _ in run]) for flag, run in groupby(zip(lines, flags, strict=True), lambda p: p[1])]
    text: list[Text] = []
    for index, (is_maths, run) in enumerate(runs):
        is_numbered = is_maths and any(EQUATION_NUMBER.search(line[-LONGEST_NUMBER:]) for line in run)
        is_at_edge = index in (0, len(runs) - 1)
        is_apart = is_maths and _has_relation(run) and (is_numbered or (is_at_edge and len(run) > 1))
        if is_apart or (
            is_maths
            and is_at_edge
            and all(len(plain(line)) < SHORTEST_FORMULA and not ends_sentence(line) for line in run)
        ):
            if text:
                yield Paragraph(balanced("\n".join(text)), page=block.page), False
            yield Paragraph("\n".join(run), page=block.page), True
            text = []
        else:
            text += run
    if text:
        yield Paragraph(balanced("\n".join(text)), page=block.page), False


def _is_maths(line: Text) -> bool:
    if len(line) > LONGEST_SCRAP and ((line.isascii() and "=" not in line) or RUN_OF_PLAIN_WORDS.search(line)):
        return False
    shown = plain(line)
    if shown.startswith("•"):
        return False
    words = ENGLISH_WORD.findall(shown)
    grammar = sum(map(GRAMMAR_WORDS.__contains__, words)) if words else 0
    if grammar > MOST_GRAMMAR_WORDS:
        return False
    if RELATION.search(shown):
        if EQUATION_NUMBER.search(shown[-LONGEST_NUMBER:]):
            return grammar < MOST_GRAMMAR_WORDS or not RUN_OF_WORDS.search(shown)
        if not grammar:
            return not RUN_OF_WORDS.search(shown)
        opens_sentence = words[0] in GRAMMAR_WORDS and shown.startswith(words[0])
        return grammar == 1 and sum(map(len, words)) < SHARE_IN_WORDS * len(shown) and not opens_sentence
    names = words and [word for word in words if len(word) > LONGEST_OPERATOR]
    return (
        not grammar
        and len("".join(names)) < SHARE_IN_NAMES * len(shown)
        and "http" not in line
        and shown.isascii() + len(names) <= MOST_NAMES
        and not CITATION_OR_SCRIPT.search(shown)
    )


def _has_relation(lines: list[Text]) -> bool:
    return any(RELATION.search(line) for line in lines)


def _is_display(lines: list[Text], before: Block | None) -> bool:
    if not lines:
        return False
    if _has_relation(lines) and sum(len(plain(line)) for line in lines) > SHORTEST_FORMULA:
        return True
    is_announced = isinstance(before, Paragraph) and before.text.endswith(":")
    is_numbered = len(lines) > 1 and any(EQUATION_NUMBER.search(line[-LONGEST_NUMBER:]) for line in lines)
    return is_numbered or len(lines) > MOST_SCRAPS or (is_announced and not all(line.isascii() for line in lines))


def _formulas(lines: list[Text], page: int) -> list[Formula]:
    """One formula for each number. Scraps after a number are the lower half of the line that has it."""
    formulas = [Formula(page=page)]
    for line in lines:
        current = formulas[-1]
        number = EQUATION_NUMBER.search(line, max(len(line) - LONGEST_NUMBER, 0))
        if current.number and (
            number or (len(plain(line)) > LONGEST_SCRAP / 2 and "=" in line and " = " in plain(line))
        ):
            current = Formula(page=page)
            formulas.append(current)
        if number:
            current.number, line = number[1], line[: number.start()]
        if plain(line).strip():
            current.lines.append(tidy_spacing(raise_sure(balanced(line.strip()), cites_by_name=True)))
    return formulas
