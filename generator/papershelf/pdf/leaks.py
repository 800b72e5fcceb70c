"""Move text that leaked from a figure into the prose back to that figure, once its picture is shown."""

from papershelf.model.blocks import Block, Float
from papershelf.pdf.floats import Region
from papershelf.pdf.layout import Layout


def gather_leaked_text(blocks: list[Block], floats: list[tuple[Float, Region]], layout: Layout) -> list[Block]:
    return blocks
