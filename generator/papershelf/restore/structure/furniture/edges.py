"""The lines at the top and bottom of each page."""

from collections.abc import Iterator
from dataclasses import dataclass

from papershelf.model.blocks import Block, Figure, Gap, PageBreak, TextBlock
from papershelf.text.inline import Text, plain

EDGE_BLOCKS = 2  # how far in from the top or bottom furniture may stand
LONGEST_RUNNING_HEAD = 200  # characters


@dataclass(slots=True)
class EdgeLine:
    block: TextBlock
    text: Text
    shown: str
    sheet: int  # the position of its page
    is_outermost: bool

    def remove(self) -> bool:
        """False if it is gone already."""
        lines = self.block.text.split("\n")
        if self.text not in lines:
            return False
        lines.remove(self.text)
        self.block.text = "\n".join(lines)
        return True


def split_pages(blocks: list[Block]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for block in blocks:
        if type(block) is PageBreak:
            pages.append([])
        elif type(block) is not Figure:
            pages[-1].append(block)
    return pages


def edge_lines(page: list[Block], sheet: int) -> Iterator[EdgeLine]:
    for blocks, end in ((page[:EDGE_BLOCKS], 0), (page[: -EDGE_BLOCKS - 1 : -1], -1)):
        for depth, block in enumerate(blocks):
            if isinstance(block, Gap):
                break
            if isinstance(block, TextBlock):
                lines = block.text.split("\n")
                for line in lines if len(lines) <= EDGE_BLOCKS else [lines[end]]:
                    yield EdgeLine(block, line, plain(line).strip(), sheet, depth == 0 and line is lines[end])
