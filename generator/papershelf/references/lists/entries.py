"""Split the blocks of a reference section into entries, and keep out of them what is no entry."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, groupby, pairwise

from papershelf.model.blocks import Block, Code, Heading, ListItem, Paragraph, Table
from papershelf.model.references import Reference, ReferenceList
from papershelf.references.cues import NEVER_AN_ENTRY, SOURCE
from papershelf.references.lists.columns import is_woven, unweave
from papershelf.references.lists.extents import FEWEST_IN_A_RUN, Extent, extents_of, listed_ones
from papershelf.references.lists.labelled import labelled_starts, number_of
from papershelf.references.lists.unlabelled import unlabelled_starts
from papershelf.references.lists.woven import has_strays, mark_woven, woven_starts
from papershelf.references.unmarked import Unmarked
from papershelf.text.inline import BREAK, LINK, LINK_END, LINK_TEXT, MARKS, Text, emphasised, plain, strong

BLOCK_END = "\n\n"
GAP_IN_SMALL_CAPITALS = re.compile(r" (?<=\b[A-Z] )(?=[A-Z]+(?: ?- ?[A-Z ]+)?, [A-Z]\.)")
ONLY_LABELS = re.compile(r"(?:(?:[\[(]\d{1,3}[\])]|\d{1,3}\.)\s*)+")
SPACE_AT_START = re.compile(rf"((?:[{MARKS}](?:(?<={LINK})[^{LINK_TEXT}]*)?)*+)\s+")
EMPTY_SPAN = re.compile(f"{emphasised('')}|{strong('')}|{LINK}[^{LINK_TEXT}]*{LINK_TEXT}{LINK_END}")
LABEL_LENGTH = 40  # characters, with marks, that hold a caption's label
SOURCED_LINES = 0.25  # of a table's rows have a year or an address, when it is really a list


def text_of(block: Block) -> Text | None:
    """The text of a block that may be part of a list, whatever the extractor took it for."""
    if isinstance(block, ListItem):
        return f"{block.marker} {block.text}".lstrip()
    if isinstance(block, (Paragraph, Code)):
        return None if NEVER_AN_ENTRY.match(plain(block.text[:LABEL_LENGTH])) else block.text.replace(BREAK, "\n")
    if isinstance(block, Heading):
        return block.printed
    if isinstance(block, Table) and not block.label and not block.pictures:
        lines = [" ".join(filter(None, row)) for row in block.rows] + block.lines
        if sum(bool(SOURCE.search(line)) for line in lines) > SOURCED_LINES * len(lines):
            return "\n".join(lines)
    return None


def split_section(blocks: list[Block], announced: bool) -> list[Block] | None:
    """The same text with its entries in a `ReferenceList`, or None when it has none.

    Whatever interrupted the list follows it. `announced` says that a heading promises a list.
    """
    blocks, loose_labels = _without_loose_labels(_unwoven(blocks))
    texts = {index: text for index, block in enumerate(blocks) if (text := text_of(block))}
    section = Unmarked(GAP_IN_SMALL_CAPITALS.sub("", BLOCK_END.join(_single_spaced(text) for text in texts.values())))
    lengths = [len(part) + len(BLOCK_END) for part in section.plain.split(BLOCK_END)]
    block_starts = [0, *accumulate(lengths)][: len(texts)]
    labelled = labelled_starts(section.plain)
    woven = woven_starts(section.plain) if has_strays(section.plain, labelled) else []
    starts = woven or labelled or unlabelled_starts(section.plain)
    extents = listed_ones(extents_of(starts, section.plain, block_starts), section.plain, announced)
    if not extents:
        return None
    rebuilt = _rebuilt(blocks, dict(zip(block_starts, texts, strict=False)), section, extents)
    entries = next(block.entries for block in rebuilt if isinstance(block, ReferenceList))
    if woven:
        mark_woven(entries)
    if len(loose_labels) == len(entries) and not entries[0].label:
        for entry, label in zip(entries, sorted(loose_labels, key=number_of), strict=True):
            entry.label = label
    return rebuilt


def _without_loose_labels(blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """Where the labels are a column of their own, they arrive apart from their entries: "(1)¶(2)¶(3)¶Lee A, …"."""
    kept, labels = [], []
    for are_labels, group in groupby(blocks, lambda block: bool(ONLY_LABELS.fullmatch(text_of(block) or ""))):
        run = list(group)
        found = [label for block in run for label in (text_of(block) or "").split()] if are_labels else []
        if len(found) >= FEWEST_IN_A_RUN and all(number_of(a) + 1 == number_of(b) for a, b in pairwise(found)):
            labels += found
        else:
            kept += run
    return kept, labels


def _single_spaced(text: Text) -> Text:
    return "\n".join(line for line in text.split("\n") if plain(line).strip()) if "\n" in text else text


def _unwoven(blocks: list[Block]) -> list[Block]:
    result: list[Block] = []
    for (page, are_paragraphs), group in groupby(blocks, lambda block: (block.page, type(block) is Paragraph)):
        run = list(group)
        text = "\n".join(block.text for block in run if isinstance(block, Paragraph))
        result += [Paragraph(unweave(text), page=page)] if are_paragraphs and is_woven(plain(text).split("\n")) else run
    return result


def _rebuilt(blocks: list[Block], index_at: dict[int, int], section: Unmarked, extents: list[Extent]) -> list[Block]:
    block_starts = [*index_at]
    bounds = {bound for extent in extents for bound in (extent.start, extent.label_end, extent.end)}
    cuts = sorted({*block_starts, *bounds} - {len(section.plain)})
    pieces = dict(zip(cuts, section.cut(cuts[1:]), strict=True))
    entries = []
    for extent in extents:
        inside = cuts[bisect_left(cuts, extent.start) : bisect_left(cuts, extent.end)]
        text = "".join([piece for cut in inside if (piece := pieces.pop(cut)) and cut >= extent.label_end])
        label = " ".join(section.plain[extent.start : extent.label_end].split())
        entries.append(Reference("", label, _trimmed(text.replace(BLOCK_END, "\n"))))
    first = index_at[block_starts[bisect_right(block_starts, extents[0].start) - 1]]
    placed: list[tuple[int, int, Block]] = [(first, extents[0].start, ReferenceList(entries, page=blocks[first].page))]
    for cut, piece in pieces.items():
        position = bisect_right(block_starts, cut)
        index = index_at[block_starts[position - 1]]
        following = cuts[bisect_right(cuts, cut) :][:1] if cut in index_at else [-1]
        if not following or following[0] in index_at:
            placed.append((index, cut, blocks[index]))
        elif text := _trimmed(piece):
            placed.append((index, cut, Paragraph(text, page=blocks[index].page)))
    textual = set(index_at.values())
    placed += [(index, 0, block) for index, block in enumerate(blocks) if index not in textual]
    return [block for _, _, block in sorted(placed, key=lambda item: item[:2])]


def _trimmed(text: Text) -> Text:
    if start := SPACE_AT_START.match(text):
        text = start[1] + text[start.end() :]
    return (text if text.isascii() else EMPTY_SPAN.sub("", text)).strip()
