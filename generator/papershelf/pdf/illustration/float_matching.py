"""Pair a paper's floats with their places in a PDF, which may be another revision of it.

Numbers shift between revisions, so the caption's wording decides. What has no sure match gets no picture.
"""

import re
from collections import Counter, defaultdict

from rapidfuzz import fuzz

from papershelf.model.blocks import Block, Float, Paragraph
from papershelf.pdf.illustration.wording import PrintedText, likeness, mended
from papershelf.pdf.layout.floats import Region
from papershelf.text.inline import balanced, plain
from papershelf.text.keys import folded
from papershelf.text.labels import read_label
from papershelf.text.sentences import ends_sentence, starts_lower

SAME_ORDER = 80  # per cent
COMPARED = 400  # characters of a caption
SURE_OPENING = 60  # characters; a caption that was cut short must still have so many
OPENING = 8  # characters by which a caption is looked up when its number has changed
SURE_IN_PLACE = 20  # likewise, on the same page of the same revision
RUN_ON = (10, 30)  # characters after a caption, at least and at most, that are looked for in the running text
NEXT_WORD = 3  # characters in which the text after a caption has a letter or a digit
LETTERS_TO_A_STRAY = 150  # of a caption, for each further one that two extractors may disagree on
SAME, SAME_OPENING, SAME_LETTERS = 100, 99, 98  # the scores of matches, which only rank them
SPACE = re.compile(r"\s+")


def match_floats(blocks: list[Block], regions: list[Region], text: PrintedText) -> list[tuple[Float, Region]]:
    printed = {region: _split(mended(region.caption.text)) for region in regions if region.caption}
    by_key: dict[str, list[Region]] = defaultdict(list)
    for region, (number, wording) in printed.items():
        by_key[number].append(region)
        by_key[" " + wording[:OPENING]].append(region)
    floats = [block for block in blocks if isinstance(block, Float) and block.label]
    scored = []
    for index, block in enumerate(floats):
        number, wording = _split(f"{block.label} {plain(block.caption)}")
        for region in dict.fromkeys(by_key[number] + by_key[" " + wording[:OPENING]]):
            its_number, its_wording = printed[region]
            if not isinstance(block, region.kind):
                continue
            if number == its_number:
                in_place = text.is_same_revision and block.page == region.page.number
                score = _likeness(wording, its_wording, in_place, text)
            else:
                namesakes = sum(printed[other][1] == wording for other in by_key[" " + wording[:OPENING]])
                score = SAME if wording and wording == its_wording and namesakes == 1 else 0
            if score:
                scored.append((-score, number != its_number, abs(block.page - region.page.number), index, region))
    pairs: dict[Region, int] = {}
    taken = set()
    for *_, index, region in sorted(scored, key=lambda entry: entry[:-1]):
        if index not in taken and region not in pairs:
            pairs[region] = index
            taken.add(index)
    return [(floats[index], region) for region, index in pairs.items()]


def release_prose(blocks: list[Block], pairs: list[tuple[Float, Region]], text: PrintedText) -> list[Block]:
    """Where a caption ran on into the text below it, the PDF shows where it ends."""
    regions = {id(block): region for block, region in pairs}
    result: list[Block] = []
    for block in blocks:
        rest = ""
        if isinstance(block, Float) and (region := regions.get(id(block))) and region.caption:
            rest = _cut_caption(block, _split(mended(region.caption.text))[1], text)
        before = next((b for b in reversed(result) if not isinstance(b, Float)), None) if rest else None
        result.append(block)
        if isinstance(before, Paragraph) and starts_lower(rest) and not ends_sentence(before.text):
            before.text += " " + rest
        elif rest:
            result.append(Paragraph(rest, page=block.page))
    return result


def _cut_caption(block: Float, wording: str, text: PrintedText) -> str:
    if not _ran_on(folded(plain(block.caption)), wording, text):
        return ""
    for space in SPACE.finditer(block.caption):
        if folded(plain(block.caption[: space.start()])) == wording and folded(
            block.caption[space.end() :][:NEXT_WORD]
        ):
            block.caption, rest = balanced(block.caption[: space.start()]), balanced(block.caption[space.end() :])
            return rest
    return ""


def _split(caption: str) -> tuple[str, str]:
    label = read_label(caption)
    return (label.number, folded(caption[label.end :])) if label else ("", folded(caption))


def _ran_on(wording: str, printed: str, text: PrintedText) -> bool:
    rest = wording[len(printed) :][: RUN_ON[1]]
    return bool(printed) and wording.startswith(printed) and len(rest) > RUN_ON[0] and text.has(rest)


def _likeness(wording: str, printed: str, in_place: bool, text: PrintedText) -> float:
    """Of two captions with one number. `in_place`: they are also on the same page of the same revision."""
    if wording == printed:
        return SAME if wording or in_place else 0
    was_cut_short = printed.startswith(wording) and len(wording) >= (SURE_IN_PLACE if in_place else SURE_OPENING)
    if was_cut_short or _ran_on(wording, printed, text):
        return SAME_OPENING
    length = min(len(wording), len(printed))
    openings = [(wording[:end], printed[:end]) for end in (length, COMPARED) if SURE_OPENING <= end <= length]
    return max(_reordered(first, second) for first, second in [(wording, printed), *openings])


def _reordered(wording: str, printed: str) -> float:
    """Formulas upset the order of a caption. Other letters, however few, make it another figure's."""
    strays = (1 - likeness(Counter(wording), Counter(printed))) * len(wording)
    return (
        min(fuzz.ratio(wording, printed, score_cutoff=SAME_ORDER), SAME_LETTERS)
        if strays <= 1 + len(wording) / LETTERS_TO_A_STRAY
        else 0
    )
