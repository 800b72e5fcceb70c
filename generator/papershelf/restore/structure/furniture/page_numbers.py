"""Remove the numbers that count up with the pages."""

import re
from collections import Counter

from papershelf.model.blocks import Block, TextBlock
from papershelf.restore.structure.furniture.edges import LONGEST_RUNNING_HEAD, EdgeLine
from papershelf.text.inline import plain
from papershelf.text.keys import letters

BARE_NUMBER = re.compile(r"(?:[Pp]age |[-–—] ?|e)?(\d{1,5})(?: ?[-–—]| of \d+| ?/ ?\d+)?")
FIRST_NUMBER = re.compile(r"(?:\d+:)?(\d{1,5}) ")
LAST_NUMBER = re.compile(r" (?:\d+:)?(\d{1,5})$")
LONGEST_NUMBER = 12  # characters, with its marks or an article's number
LONGEST_NUMBERED_HEAD = 36  # letters, for a head known only by the page number in it
MOST_SECTIONS = 20  # a line that starts with a higher number is no section's heading
FEWEST_IN_SEQUENCE = 3


def remove_page_numbers(edges: list[EdgeLine], pages: list[list[Block]], is_counted: bool) -> None:
    """Without `is_counted`, pages are missing, so that no sequence can be looked for."""
    numbered = [(line, number) for line in edges if (number := _number(line.shown)) is not None]
    offsets = Counter(offset for offset, _ in {(number - line.sheet, line.sheet) for line, number in numbered})
    # A supplement may start counting again, so there can be more than one sequence.
    enough = min(FEWEST_IN_SEQUENCE, max(len(pages) - 1, 2))
    trusted = {offset for offset, count in offsets.items() if count >= enough and is_counted}
    done: set[int] = set()
    numbered.sort(key=lambda pair: (not BARE_NUMBER.fullmatch(pair[0].shown), not pair[0].is_outermost))
    for line, number in numbered:
        if line.sheet in done:
            continue
        is_bare = BARE_NUMBER.fullmatch(line.shown)
        if number - line.sheet not in trusted:
            if is_bare and line.is_outermost and line.text == line.block.text and not trusted:
                line.remove()
        elif is_bare or not line.block.text or _is_numbered_head(line, number, pages[line.sheet]):
            line.remove()
            done.add(line.sheet)
        elif line.is_outermost and len(line.text) > LONGEST_RUNNING_HEAD:
            line.block.text = line.block.text.removesuffix(f" {number}")
    if trusted:
        _remove_stray_numbers(pages, done, offsets.most_common(1)[0][0])


def _number(shown: str) -> int | None:
    match = BARE_NUMBER.fullmatch(shown) or FIRST_NUMBER.match(shown) or LAST_NUMBER.search(shown[-LONGEST_NUMBER:])
    return int(match[1]) if match else None


def _is_numbered_head(line: EdgeLine, number: int, page: list[Block]) -> bool:
    is_at_top = line.block is page[0] and line.is_outermost and line.text == line.block.text
    could_be_section = (
        number < MOST_SECTIONS and line.shown.startswith(f"{number} ") and "et al" not in line.text.lower()
    )
    return bool(line.sheet) and is_at_top and len(letters(line.shown)) <= LONGEST_NUMBERED_HEAD and not could_be_section


def _remove_stray_numbers(pages: list[list[Block]], done: set[int], offset: int) -> None:
    """On a page of two columns the number can be read between them."""
    for sheet, page in enumerate(pages):
        if sheet not in done:
            short = (block for block in page if isinstance(block, TextBlock) and len(block.text) < LONGEST_NUMBER)
            found = [block for block in short if plain(block.text) == str(sheet + offset)]
            if len(found) == 1:
                found[0].text = ""
