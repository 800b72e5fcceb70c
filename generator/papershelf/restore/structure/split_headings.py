"""Put together the headings of which a converter made two blocks.

"2" ¶ Heading("The Gauges of the Nine Northern and Southern") ¶ Heading("harbours")  →  one heading
"""

import re

from papershelf.model.blocks import Block, Heading, Paragraph
from papershelf.model.draft import Dialect, Draft
from papershelf.text.inline import plain
from papershelf.text.numbering import split_number
from papershelf.text.sentences import ends_sentence, starts_lower
from papershelf.text.spelling import unstyled

SHORTEST_WRAPPED = 40  # characters
LARGEST_STEP = 2  # from one section's number to the next, if one was lost
LONE_NUMBER = re.compile(r"[1-9]\d?(?:\.\d\d?){0,3}\.?")


def join_split_headings(draft: Draft) -> None:
    if draft.evidence.dialect is not Dialect.CLEAN:
        draft.paper.blocks = _rejoined(draft.paper.blocks)


def _rejoined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    last_number = 0
    for block in blocks:
        if type(block) is not Heading:
            joined.append(block)
            continue
        before = joined[-1] if joined else None
        if isinstance(before, (Paragraph, Heading)) and LONE_NUMBER.fullmatch(before.text):
            is_apart = len(joined) < 2 or not isinstance(joined[-2], Paragraph) or ends_sentence(joined[-2].text)
            if is_apart and plain(block.text)[:1].isalpha():
                if 0 <= int(before.text.partition(".")[0]) - last_number <= LARGEST_STEP:
                    block.text = f"{before.text} {block.text}"
                    joined.pop()
                elif before.text.isdigit():  # the number of the page
                    joined.pop()
        if isinstance(before, Heading) and _goes_on(before, block):
            before.text += f" {block.text}"
            continue
        if (number := split_number(unstyled(block.text))[0]) and number.head.isdigit():
            last_number = int(number.head)
        joined.append(block)
    return joined


def _goes_on(first: Heading, second: Heading) -> bool:
    is_long = len(first.text) > SHORTEST_WRAPPED and not ends_sentence(first.text)
    return is_long and first.level == second.level and starts_lower(second.text)
