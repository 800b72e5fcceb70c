"""Remove the words that are printed again on page after page."""

import re
from collections import Counter
from typing import TypeGuard

from papershelf.model.blocks import Block, Heading, TextBlock
from papershelf.model.draft import Draft
from papershelf.model.paper import Note
from papershelf.restore.structure.furniture.edges import EDGE_BLOCKS, LONGEST_RUNNING_HEAD, EdgeLine
from papershelf.text.inline import LINK, STRONG, STRONG_END, STYLE_ENDS, plain, reopened
from papershelf.text.keys import letters
from papershelf.text.labels import LABEL
from papershelf.text.prose import PLAIN_WORD
from papershelf.text.sections import names_references
from papershelf.text.spelling import respell

FEWEST_REPEATS = 3
# Heads may alternate between left and right pages, and change with the section; a recurring label is rarer still.
SHARE_OF_PAGES, ALWAYS_ENOUGH = 0.2, 6
SHARE_IF_FURTHER_IN = 1 / 3  # for a line that is never the very first or last of its page
SHARE_IF_ANYWHERE = 0.6
FEWEST_WORDS = 3  # no author starts or ends several pages with the same phrase, but may with "Proof" or "Example"
SHORTEST_HEAD = 4  # letters
SHORTEST_SURE_HEAD = 9  # such a head is removed in the middle of a page too
OPENS_AN_ARGUMENT = re.compile("proof|where|theorem|lemma")
LONGEST_GLUED_HEAD = 80  # characters
NUMBER = re.compile(rf"(?<=[ {STRONG}])(\d{{1,5}}){STRONG_END}? ")

Shown = list[tuple[int, TextBlock, str]]  # each short block's sheet, and its letters


def remove_running_heads(draft: Draft, edges: list[EdgeLine], pages: list[list[Block]]) -> None:
    title = letters(draft.paper.metadata.title)
    keyed = [(line, letters(line.shown)) for line in edges if len(line.shown) <= LONGEST_RUNNING_HEAD]
    keyed = [(line, key) for line, key in keyed if len(key) >= SHORTEST_HEAD and not LABEL.match(line.shown)]
    short = [
        (sheet, block, letters(block.text)) for sheet, page in enumerate(pages) for block in filter(_is_line, page)
    ]
    heads = _at_edges(keyed, len(pages), title) | _in_mid_page(short, len(pages))
    heads = {key for key in heads if not OPENS_AN_ARGUMENT.fullmatch(key) and not names_references(key)}
    for line, key in keyed:
        if key in heads and line.sheet:
            line.remove()
        elif key in heads and key not in title and _is_at_foot(line, pages[0]) and line.remove():
            draft.paper.notes.append(Note("", respell(line.text, draft.evidence), line.block.page))
    for sheet, block, key in short:
        if sheet and key in heads and not (isinstance(block, Heading) and key == title):
            is_sure = len(key) >= SHORTEST_SURE_HEAD or _ends_in_page_number(block)
            block.text = "" if is_sure else block.text
    _remove_glued_heads(pages)


def _is_line(block: Block) -> TypeGuard[TextBlock]:
    if not isinstance(block, TextBlock) or len(block.text) < SHORTEST_SURE_HEAD or "\n" in block.text:
        return False
    return len(plain(block.text) if LINK in block.text else block.text) <= LONGEST_RUNNING_HEAD


def _is_at_foot(line: EdgeLine, page: list[Block]) -> bool:
    return any(block is line.block for block in page[EDGE_BLOCKS + 1 :])


def _ends_in_page_number(block: TextBlock) -> bool:
    return block.text.rstrip(STYLE_ENDS).endswith(f" {block.page}")


def _at_edges(keyed: list[tuple[EdgeLine, str]], page_count: int, title: str) -> set[str]:
    sheets = Counter(key for key, _ in {(key, line.sheet) for line, key in keyed})
    outermost = Counter(key for line, key in keyed if line.is_outermost)
    is_brief = page_count <= 2 * FEWEST_REPEATS
    enough = 2 if is_brief else max(FEWEST_REPEATS, min(int(SHARE_OF_PAGES * page_count), ALWAYS_ENOUGH))
    enough_further_in = max(SHARE_IF_FURTHER_IN * page_count, FEWEST_REPEATS - 1)
    heads = {
        key for key, count in sheets.items() if count >= enough and (outermost[key] > 1 or count > enough_further_in)
    }
    for line, key in keyed:
        if key in heads:
            continue
        is_phrase = outermost.get(key, 0) >= FEWEST_REPEATS and len(PLAIN_WORD.findall(line.shown)) >= FEWEST_WORDS
        if is_phrase or (key == title and line.sheet and line.is_outermost):
            heads.add(key)
    return heads


def _in_mid_page(short: Shown, page_count: int) -> set[str]:
    """A head beside a column is read in mid-page. It still ends in the page's number, or is once on most pages."""
    printings = Counter([key for _, _, key in short if len(key) >= SHORTEST_SURE_HEAD])
    long = [(sheet, block, key) for sheet, block, key in short if printings.get(key, 0) >= FEWEST_REPEATS]
    numbered = Counter(key for key, _ in {(key, sheet) for sheet, block, key in long if _ends_in_page_number(block)})
    sheets = Counter(key for key, _ in {(key, sheet) for sheet, _, key in long})
    most_pages = max(SHARE_IF_ANYWHERE * page_count, FEWEST_REPEATS)
    everywhere = {key for key, count in sheets.items() if printings[key] == count > most_pages}
    return everywhere | {key for key, count in numbered.items() if count >= FEWEST_REPEATS}


def _remove_glued_heads(pages: list[list[Block]]) -> None:
    """In large print, a head and its page number run into the first paragraph."""
    found = [
        (top, number.end(), (top.text[: number.start()], int(number[1]) - sheet))
        for sheet, page in enumerate(pages)
        if sheet and page and isinstance(top := page[0], TextBlock)
        for number in NUMBER.finditer(top.text, 0, LONGEST_GLUED_HEAD)
    ]
    counts = Counter(head for _, _, head in found)
    for top, end, head in found:
        if counts[head] >= FEWEST_REPEATS:
            top.text = reopened(top.text[:end], top.text[end:])
