"""Fold a printed contents list away: the page has its own, and the list's lines are not headings.

"Contents ¶ **1 Introduction 2** ¶ 1.1 Aims . . . 3"  →  Folded("Printed contents", ...)
"""

import re

from papershelf.model.blocks import Block, Folded, Heading, PageBreak, Paragraph, Table
from papershelf.model.inline import BREAK, plain
from papershelf.restore.draft import Draft
from papershelf.restore.prose import letters
from papershelf.restore.spelling import unstyled

NAMES = ("contents", "tableofcontents", "目录", "목차")
ENDS_WITH_PAGE = re.compile(r"(?<=[ .])(?:\d{1,4}|[ivx]{1,5})$")
LEADERS = re.compile(r"(?: ?\.){4,}")
FIRST_BLOCKS = 200
FEWEST_ENTRIES = 3


def fold_contents(draft: Draft) -> None:
    blocks = draft.paper.blocks
    for start, block in enumerate(blocks[:FIRST_BLOCKS]):
        if isinstance(block, Paragraph | Heading) and len(block.text) < 30 and letters(block.text) in NAMES:
            end = start + 1
            while end < len(blocks) and _lists_pages(blocks[end]):
                end += 1
            texts = [b.text for b in blocks[start:end] if isinstance(b, Paragraph | Heading)]
            lines = [unstyled(LEADERS.sub(" …", line)) for text in texts for line in text.split("\n")]
            if len(lines) > FEWEST_ENTRIES:
                others = [b for b in blocks[start:end] if isinstance(b, PageBreak | Table)]
                listing = Paragraph(BREAK.join(lines), page=block.page)
                blocks[start:end] = [Folded("Printed contents", [listing], page=block.page), *others]
            return


def _lists_pages(block: Block) -> bool:
    if not isinstance(block, Paragraph | Heading):
        return isinstance(block, PageBreak)
    lines = plain(block.text).split("\n")
    return 2 * sum(bool(ENDS_WITH_PAGE.search(line[-8:])) for line in lines) >= len(lines)
