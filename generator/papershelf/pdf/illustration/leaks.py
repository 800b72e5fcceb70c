"""Move text that leaked from a float into the prose back to that float, once its picture is shown.

"0.3 0.28" ¶ "Training loss" ¶ Figure  →  Figure with the debris "0.3 0.28" and "Training loss"
"""

import re
from collections import defaultdict

from papershelf.model.blocks import Block, Code, Figure, Float, Formula, Heading, Paragraph, Table
from papershelf.pdf.illustration.wording import PrintedText
from papershelf.pdf.layout.floats import Region
from papershelf.text.inline import LINK, Text, plain
from papershelf.text.keys import folded

WORD = re.compile(r"[^\W_]+")
FROM_THE_FLOAT = 0.9  # the share of a block's characters that must stand in words of the float
TELLING_LENGTH = 12  # characters; anything shorter turns up in the prose by chance


def gather_leaked_text(blocks: list[Block], floats: list[tuple[Float, Region]], text: PrintedText) -> list[Block]:
    by_page: dict[int, list[tuple[Float, str]]] = defaultdict(list)
    for shown, region in floats:
        if region.page.number in text.same_pages:
            printed = [*region.lines, *(region.caption.lines if region.caption else ())]
            by_page[region.page.number].append((shown, folded("".join(line.text for line in printed))))
    kept = []
    for block in blocks:
        lines = _loose_lines(block) if block.page in by_page else None
        owner = None if lines is None else _owner(lines, by_page[block.page])
        if lines is not None and owner and not _is_prose(lines, block.page, text):
            known = {folded(plain(line)) for line in (*owner.debris, *owner.lines)}
            new = [line for line in lines if folded(plain(line)) not in known]
            (owner.debris if isinstance(owner, Figure) else owner.lines).extend(new)
        else:
            kept.append(block)
    return kept


def _loose_lines(block: Block) -> list[Text] | None:
    """The text of a block that may be a part of a float."""
    if isinstance(block, Float):
        if block.label or any(picture.address for picture in block.pictures):
            return None
        rows = block.rows if isinstance(block, Table) else []
        return [*block.lines, *(" ".join(filter(None, row)) for row in rows if any(row)), *block.debris]
    if isinstance(block, Formula):
        return None if block.picture or block.latex or block.number else block.lines
    if isinstance(block, Code):
        return block.text.splitlines()
    if isinstance(block, Paragraph) or (isinstance(block, Heading) and not block.number):
        return None if LINK in block.text else [block.text]
    return None


def _owner(lines: list[Text], floats: list[tuple[Float, str]]) -> Float | None:
    words = [folded(word) for line in lines for word in WORD.findall(plain(line))]
    shares = [sum(len(word) for word in words if word in wording) for _, wording in floats]
    best = max(range(len(floats)), key=shares.__getitem__)
    length = sum(map(len, words))
    fits = length <= 2 * len(floats[best][1])
    return floats[best][0] if fits and shares[best] >= FROM_THE_FLOAT * length else None


def _is_prose(lines: list[Text], page: int, text: PrintedText) -> bool:
    wording = folded(plain("".join(lines)))
    if len(wording) < TELLING_LENGTH:
        return bool(wording) and wording in text.lines[page]
    return wording[: 2 * TELLING_LENGTH] in text.pages[page]
