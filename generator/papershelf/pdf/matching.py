"""Pair a paper's floats and formulas with their places in a PDF, which may be another revision of it.

Numbers shift between revisions, so the wording decides. What has no sure match gets no picture.
"""

import re
import unicodedata
from collections import Counter, defaultdict

from rapidfuzz import fuzz

from papershelf.model.blocks import Block, Float, Formula, Paragraph
from papershelf.model.inline import plain
from papershelf.pdf.captions import LABEL
from papershelf.pdf.floats import Region
from papershelf.pdf.formulas import Display

NOT_ALPHANUMERIC = re.compile(r"[\W_ˆˇ]+")
DIGITS = re.compile(r"\d+")
SAME_CAPTION = 90  # per cent alike; extraction alone changes less than this leaves
COMPARED = 300  # characters of a caption
SURE_OPENING = 60  # characters; a caption that was cut short must still have so many


def signature(text: str) -> str:
    """What any two extractors agree on: the letters and digits."""
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text)).lower()


def match_floats(blocks: list[Block], regions: list[Region]) -> list[tuple[Float, Region]]:
    floats = [block for block in blocks if isinstance(block, Float) and block.label]
    printed = [(region, *_split(region.caption.text)) for region in regions if region.caption]
    scored = []
    for index, block in enumerate(floats):
        number, wording = _split(f"{block.label} {plain(block.caption)}")
        for region, its_number, its_wording in printed:
            likeness = _likeness(wording, its_wording) if isinstance(block, region.kind) else 0
            if likeness == 100 and wording or (likeness and number == its_number):
                scored.append((-likeness, number != its_number, abs(block.page - region.page.number), index, region))
    pairs: dict[int, Region] = {}
    for *_, index, region in sorted(scored, key=lambda entry: entry[:4]):
        if index not in pairs and region not in pairs.values():
            pairs[index] = region
    return [(floats[index], region) for index, region in sorted(pairs.items())]


def _split(caption: str) -> tuple[str, str]:
    label = LABEL.match(caption)
    return (label["number"], signature(caption[label.end() :])) if label else ("", signature(caption))


def _likeness(first: str, second: str) -> float:
    if first == second:
        return 100
    length = min(len(first), len(second), COMPARED)
    if length >= SURE_OPENING:
        first, second = first[:length], second[:length]
    return min(fuzz.ratio(first, second, score_cutoff=SAME_CAPTION), 99)


def match_formulas(blocks: list[Block], displays: list[Display]) -> tuple[list[Block], list[tuple[Formula, Display]]]:
    formulas = [b for b in blocks if isinstance(b, Formula) and not b.latex]
    pairs = []
    for display in displays:
        key = signature("".join(line.text for line in display.lines))
        for f in formulas:
            if signature(plain("".join(f.lines))) == key:
                pairs.append((f, display))
                formulas.remove(f)
                break
    return blocks, pairs
