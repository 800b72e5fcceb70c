"""Gather a table's words into phrases, and those into levels: one for each baseline."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.file.page import Line, Span
from papershelf.pdf.layout.floats.ruling import Ruling
from papershelf.pdf.tables.phrases import BULLETS, Phrase, number_phrases, phrase_of
from papershelf.pdf.tables.words import (
    SAME_LEVEL,
    TYPEWRITER_SPACE,
    baseline_of,
    underscore_before,
    words_of,
)

# Distances are in ems, between ink.
WORD_SPACE = 0.6  # at most; the gap between two cells is wider
FIGURE_SPACE = 0.38  # at most, between the groups of digits in one number
HELD_SPACE = 1.6  # at most, after a bullet or beside a sign that needs its neighbour
SCRIPT_SHIFT = 0.65  # at most, from the baseline to that of a script
NEAREST = 3  # phrases to the left that a stray piece is tried against
LONGEST_UNDERSCORE = 8  # points
HOLDS_NEXT = re.compile(f"^[{BULLETS}]$|[±=×]$")
HOLDS_LAST = re.compile(r" ?[±=×]")
LEADER = re.compile(r" ?[.·]{5,}")


def gather_phrases(lines: list[Line], ruling: Ruling) -> list[list[Phrase]]:
    """Level by level, from left to right. No phrase crosses one of the upright rules."""
    spans = sorted((span for line in lines for span in line.spans), key=lambda s: s.source[1] if s.source else 0)
    walls = sorted(ruling.down)
    dashes = [rule for rule in ruling.across if rule.width < LONGEST_UNDERSCORE]
    phrases: list[Phrase] = []
    for word in (word for span in spans if span.text.strip() or span.source for word in words_of(span)):
        if LEADER.fullmatch(word.text):
            continue
        if phrases and (underscore := underscore_before(word, dashes)) and _continues(phrases[-1], underscore, walls):
            phrases[-1].add([underscore])
            word.text = word.text.lstrip()
        if phrases and _continues(phrases[-1], word, walls):
            phrases[-1].add([word])
        else:
            phrases.append(phrase_of([word], len(phrases)))
    phrases = [replace(phrase, order=order) for order, phrase in enumerate(p for p in phrases if p.text)]
    levels = _levels(_with_stray_pieces(phrases, walls))
    number_phrases(levels)
    return levels


def _continues(phrase: Phrase, word: Span, walls: list[Box]) -> bool:
    last = phrase.words[-1]
    if not (word.upright and last.upright):
        return not (word.upright or last.upright) and _runs_upwards(phrase, word)
    em = max(phrase.size, word.size)
    gap, shift = (word.box.left - phrase.box.right) / em, abs(baseline_of(word) - phrase.baseline) / em
    if gap > HELD_SPACE or word.box.right < phrase.box.left or _is_walled(phrase.box.right, word.box, walls):
        return False
    if shift < SAME_LEVEL:
        return gap < _widest_space(phrase, word)
    is_script = min(phrase.size, word.size) < SCRIPT_SIZE * em
    is_hung = word.font.math or last.font.math  # large signs and accents have baselines of their own
    is_level = shift < SCRIPT_SHIFT if is_script else is_hung and gap > -1 and word.box.shared_height(phrase.box) > 0
    return is_level and gap < WORD_SPACE


def _widest_space(phrase: Phrase, word: Span) -> float:
    last = phrase.words[-1]
    if HOLDS_NEXT.search(phrase.text[-2:]) or HOLDS_LAST.match(word.text):
        return HELD_SPACE
    space = TYPEWRITER_SPACE if word.font.typewriter and last.font.typewriter else WORD_SPACE
    parts_figures = last.text[-1:].isdigit() and word.text[:1] == " " and word.text[1:2].isdigit()
    return space - WORD_SPACE + FIGURE_SPACE if parts_figures and word.size == last.size else space


def _runs_upwards(phrase: Phrase, word: Span) -> bool:
    return phrase.box.shared_width(word.box) > 0 and phrase.box.shared_height(word.box) > -WORD_SPACE * word.size


def _is_walled(left: float, box: Box, walls: list[Box]) -> bool:
    between = walls[bisect_left(walls, (left - 1,)) : bisect_left(walls, (box.left + 1,))]
    return box.left > left and any(wall.top < box.middle < wall.bottom for wall in between)


def _with_stray_pieces(phrases: list[Phrase], walls: list[Box]) -> list[Phrase]:
    """Signs and scripts are sometimes drawn long after the words that they stand among."""
    drawn = [phrase.box for phrase in phrases]
    joined: list[Phrase] = []
    near: dict[int, list[Phrase]] = {}
    step = max((phrase.size for phrase in phrases), default=1) or 1
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.left):
        band = round(phrase.baseline / step)
        before = (other for key in (band, band - 1, band + 1) for other in reversed(near.get(key, [])[-NEAREST:]))
        host = next((other for other in before if _is_piece_of(other, phrase, walls)), None)
        if host and not _is_next_cell(host, phrase, drawn):
            host.take_in(phrase)
        else:
            joined.append(phrase)
            near.setdefault(band, []).append(phrase)
    return joined


def _is_piece_of(host: Phrase, phrase: Phrase, walls: list[Box]) -> bool:
    return phrase.words[0].upright and _continues(host, phrase.words[0], walls)


def _is_next_cell(host: Phrase, phrase: Phrase, drawn: list[Box]) -> bool:
    """Only other lines of their two cells were drawn between them, so what parts them is a narrow lane."""
    left, right, orders = host.box.right, phrase.box.left, range(host.order + 1, phrase.order)
    if not orders or left > right:
        return False
    return all(
        (box.top > host.baseline and box.right < right) or (box.bottom < phrase.box.top and box.left > left)
        for box in map(drawn.__getitem__, orders)
    )


def _levels(phrases: list[Phrase]) -> list[list[Phrase]]:
    phrases = sorted(phrases, key=lambda phrase: phrase.baseline)
    levels = [phrases[:1]] if phrases else []
    for above, phrase in pairwise(phrases):
        is_level = phrase.baseline - above.baseline < SAME_LEVEL * phrase.size
        if is_level and phrase.baseline - levels[-1][0].baseline < 2 * SAME_LEVEL * phrase.size:
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
    return [sorted(level, key=lambda phrase: phrase.box.left) for level in levels]
