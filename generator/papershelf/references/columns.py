"""Take apart a list whose two columns were read as one, line by line.

Abe, A. 2001, ApJ, 5, 12 Moss, B., & Nye, C. 2003,      Abe, A. 2001, ApJ, 5, 12
Bly, D. 2002, AJ, 7, 9 MNRAS, 3, 44                  →  Bly, D. 2002, AJ, 7, 9
                                                        Moss, B., & Nye, C. 2003,
                                                        MNRAS, 3, 44

Each line is cut where both halves best carry on their columns: a half either ends an entry or fills its column, and
after the end of an entry comes a name.
"""

import re
from collections.abc import Iterator
from itertools import product

from papershelf.model.inline import Text
from papershelf.references.authors import CAPITAL, COLLECTIVE, FAMILY
from papershelf.references.unmarked import Unmarked

ENTRY_OPENING = re.compile(rf"{FAMILY},? {CAPITAL}\.|—+\.|{COLLECTIVE.pattern}")
SECOND_ENTRY = re.compile(rf"\d\)? (?:{FAMILY},? {CAPITAL}\.|—+\.)")
CLEAR_ENDING = re.compile(r"(?:\d, [A-Z]?\d+|\d{4}\.\d{4,5}\)?|/\d{7}\)?|press|prep\w*\.?|submitted|e-prints)\Z")
LIKELY_ENDING = re.compile(r"(?:(?<!\d)(?!19\d\d|20\d\d)\d+|\))\Z")
MID_ENTRY = re.compile(rf"(?:[,&:]|\b{CAPITAL}\.|\bal\.|\b(?:in|of|and))\Z")
WOVEN_SHARE = 0.12  # of lines in which one entry ends and another starts
FEWEST_WOVEN_LINES = 3
WIDEST_PAGE = 220  # characters
FULL_COLUMN = 0.8

State = tuple[bool, bool]  # whether the left and the right column are in the middle of an entry


def is_woven(lines: list[str]) -> bool:
    woven = sum(len(line) < WIDEST_PAGE and bool(SECOND_ENTRY.search(line)) for line in lines)
    return woven >= max(FEWEST_WOVEN_LINES, WOVEN_SHARE * len(lines))


def unweave(text: Text) -> Text:
    """`text` is the lines of one page."""
    lines = [Unmarked(line) for line in text.split("\n") if line]
    lengths = sorted(len(line.plain) for line in lines)
    width = lengths[len(lengths) * 19 // 20] / 2
    halves = [line.cut([cut]) for line, cut in zip(lines, _cuts([line.plain for line in lines], width), strict=True)]
    return "\n".join(half.strip() for column in zip(*halves, strict=True) for half in column if half.strip())


def _cuts(lines: list[str], width: float) -> list[int]:
    weights: dict[State, float] = {(False, False): 0, (False, True): 0, (True, False): -1, (True, True): -1}
    steps = []
    for line in lines:
        step: dict[State, tuple[float, int, State]] = {}
        for cut in _possible_cuts(line, width):
            left, right = _readings(line[:cut].strip(), width), _readings(line[cut:].strip(), width)
            for (left_was, left_is, left_weight), (right_was, right_is, right_weight) in product(left, right):
                option = (weights[left_was, right_was] + left_weight + right_weight, -cut, (left_was, right_was))
                step[left_is, right_is] = max(step.get((left_is, right_is), option), option)
        weights = {state: option[0] for state, option in step.items()}
        steps.append(step)
    state = max(weights, key=weights.__getitem__)
    cuts = []
    for step in reversed(steps):
        _, cut, state = step[state]
        cuts.append(-cut)
    return cuts[::-1]


def _possible_cuts(line: str, width: float) -> Iterator[int]:
    widest = 1.25 * width
    yield from (cut for cut, letter in enumerate(line) if letter == " " and len(line) - widest <= cut <= widest)
    yield from (0, len(line))


def _readings(half: str, width: float) -> list[tuple[bool, bool, float]]:
    """For each state of the column before and after this half line, how well the half fits."""
    if not half:
        return [(False, False, -1), (True, True, -2)]
    fit = -0.5 * max(len(half) - 1.08 * width, 0) - 5 * bool(SECOND_ENTRY.search(half)) - 3 * half.startswith("&")
    opens = 2.0 if ENTRY_OPENING.match(half) else -4.0
    mid_entry = bool(MID_ENTRY.search(half[-6:]))
    ends = 2.0 if CLEAR_ENDING.search(half) else 1.0 if LIKELY_ENDING.search(half) else -6.0 if mid_entry else -2.0
    runs_on = 0.5 * mid_entry - 0.3 * max(FULL_COLUMN * width - len(half), 0)
    return [
        (False, False, fit + opens + ends),
        (False, True, fit + opens + runs_on),
        (True, False, fit + ends),
        (True, True, fit + runs_on),
    ]
