"""Find list items whose bullets or numbers are only text.

"*•* One ↵ *•* Two"  →  two items
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from papershelf.model.blocks import Block, ListItem, Paragraph
from papershelf.model.draft import Draft, Evidence
from papershelf.text.inline import STYLES, plain, reopened
from papershelf.text.numbering import ROMAN_NUMERALS
from papershelf.text.sentences import ends_clause

BULLET = r"[•◦▪●■‣▶►·]"
COUNTER = r"\d{1,2}[.)]|\((?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[a-h]\)"
ITEM_START = re.compile(rf"^[{STYLES}]*(?:{BULLET}[{STYLES}]* ?|({COUNTER})[{STYLES}]* )", re.MULTILINE)
MAY_START_ITEM = re.compile(rf"\n[{STYLES}]*+(?:{BULLET}|{COUNTER})")  # quicker to look for than the start of a line
LONE_BULLET = re.compile(f"[{STYLES}]*{BULLET}[{STYLES}]*")
# What is left of common words without their "o", and starts no word itself.
REST_AFTER_O = re.compile(r"[fnr]$|b[sjtv]|cc|ff|ft|ld|nc|nl|ng|pp|pt|r[dg]|rigin|ther$|ut[a-z]{3}|perat|xid|xyg|wn")
PAUSE = 40  # characters that show how the text before an item ends
ROMAN_ITEMS = [numeral.lower() for numeral in ROMAN_NUMERALS]


def find_lists(draft: Draft) -> None:
    draft.paper.blocks = list(_without_false_bullets(draft.paper.blocks, draft.evidence))
    for bullet, block in pairwise(draft.paper.blocks):
        if type(bullet) is Paragraph and type(block) is Paragraph and LONE_BULLET.fullmatch(bullet.text):
            block.text = f"• {block.text}"
    paragraphs = [block for block in draft.paper.blocks if type(block) is Paragraph]
    starts = {id(b): list(ITEM_START.finditer(b.text)) for b in paragraphs if MAY_START_ITEM.search("\n" + b.text)}
    counted = _in_sequence([match for found in starts.values() for match in found if match[1]])
    blocks: list[Block] = []
    for block in draft.paper.blocks:
        found = id(block) in starts and [match for match in starts[id(block)] if id(match) in counted or not match[1]]
        blocks += _cut(block, found) if found and isinstance(block, Paragraph) else [block]
    draft.paper.blocks = blocks


def _without_false_bullets(blocks: list[Block], evidence: Evidence) -> Iterator[Block]:
    """No list starts in the middle of a sentence. Word's bullet "o" was cut from a line that starts "observed"."""
    last: Block | None = None
    for block in blocks:
        if type(block) is ListItem and type(last) is Paragraph and last.text[-1:].islower() and not block.marker:
            word = block.text.partition(" ")[0].rstrip(",.;")
            is_rare = evidence.vocabulary[word] <= max(evidence.vocabulary["o" + word], 1)
            if word.islower() and is_rare and (evidence.vocabulary["o" + word] or REST_AFTER_O.match(word)):
                last.text += f"\no{block.text}"
                continue
        last = block
        yield block


def _in_sequence(counters: list[re.Match[str]]) -> set[int]:
    """A number starts an item only if the one before or after it does too."""
    counted: set[int] = set()
    latest: dict[str, re.Match[str]] = {}
    for match in filter(_follows_a_pause, counters):
        for marker in _predecessors(match[1]):
            if previous := latest.pop(marker, None):
                counted |= {id(previous), id(match)}
        latest[match[1]] = match
    return counted


def _follows_a_pause(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - PAUSE, 0) : match.start()].rstrip()
    return not before or ends_clause(before) or plain(before).endswith(";")


def _predecessors(marker: str) -> Iterator[str]:
    count = marker.strip("().")
    if count.isdigit():
        yield marker.replace(count, str(int(count) - 1))
    elif count in ROMAN_ITEMS[1:]:
        yield marker.replace(count, ROMAN_ITEMS[ROMAN_ITEMS.index(count) - 1])
    elif len(count) == 1:
        yield marker.replace(count, chr(ord(count) - 1))


def _cut(block: Paragraph, starts: list[re.Match[str]]) -> Iterator[Block]:
    if lead := block.text[: starts[0].start()].strip():
        yield Paragraph(lead, page=block.page)
    ends = [match.start() for match in starts[1:]] + [len(block.text)]
    for match, end in zip(starts, ends, strict=True):
        text = reopened(match[0], block.text[match.end() : end].strip())
        if plain(text).strip():
            yield ListItem(text, match[1] or "", page=block.page)
        elif match[1]:
            yield Paragraph(match[1], page=block.page)
