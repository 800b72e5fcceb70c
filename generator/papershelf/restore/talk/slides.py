"""Read one slide into its title and nested lists.

"Results • Training ‣ data: - 50 pages"  →  Paragraph("Results"), then list items at depths 0, 1 and 2
"""

import re
from dataclasses import dataclass

from papershelf.model.blocks import Block, Heading, ListItem, Paragraph
from papershelf.model.inline import Text
from papershelf.restore.draft import Evidence
from papershelf.restore.markup.blocks import parse_blocks

OUTER_BULLETS = "•●■"
INNER_BULLETS = "‣◦○▪➢►"
# A dash is a bullet only where it opens a list; elsewhere it is a minus or a pause.
BULLET = re.compile(rf"(?:^| )([{OUTER_BULLETS}{INNER_BULLETS}]|(?<=: )[-–](?= ))")
IS_MARKDOWN = re.compile(r"# |!\[|.*\n")


@dataclass(slots=True)
class Slide:
    number: int
    title: Text
    blocks: list[Block]


def read_slide(number: int, text: str, evidence: Evidence) -> Slide:
    if not IS_MARKDOWN.match(text):
        return Slide(number, "", _transcribed(" ".join(text.split())))
    blocks = parse_blocks(text, evidence)
    title = blocks[0].text if blocks and isinstance(blocks[0], Heading) else None
    body = [Paragraph(block.text) if isinstance(block, Heading) else block for block in blocks[title is not None :]]
    return Slide(number, title or "", body)


def _transcribed(line: str) -> list[Block]:
    lead, *items = BULLET.split(line)
    blocks: list[Block] = [Paragraph(lead)] if lead else []
    ranks: list[int] = []  # of the bullets that are open, from the outermost
    for bullet, text in zip(items[::2], items[1::2], strict=True):
        rank = 0 if bullet in OUTER_BULLETS else 1 if bullet in INNER_BULLETS else 2
        if text.strip():
            ranks = [*(outer for outer in ranks if outer < rank), rank]
            blocks.append(ListItem(text.strip(), depth=len(ranks) - 1))
    return blocks
