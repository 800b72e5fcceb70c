"""Join sentences that a page, a column or a float interrupted, and part paragraphs that ran together.

"the gauge was ¶ page break ¶ Figure ¶ moved to the pier"  →  "the gauge was moved to the pier" ¶ Figure
"""

from itertools import pairwise

from papershelf.model.blocks import Block, Float, PageBreak, Paragraph
from papershelf.model.draft import Dialect, Draft, Evidence
from papershelf.restore.structure.asides import defer_asides
from papershelf.restore.structure.continuation import SHORTEST_UNFINISHED, goes_on
from papershelf.restore.structure.indents import paragraph_ends
from papershelf.text.inline import Text, balanced
from papershelf.text.sentences import EDGE, starts_lower

SHARE_ENDING_FULL = 0.15  # paragraphs whose last line is full, to each other line that ends with a sentence


def join_paragraphs(draft: Draft) -> None:
    evidence = draft.evidence
    if evidence.dialect is not Dialect.CLEAN:
        defer_asides(draft.paper.blocks)
    split = [_split(block, evidence) if type(block) is Paragraph else [block] for block in draft.paper.blocks]
    ends_at_lines = evidence.keeps_line_wraps and _ends_blocks_at_lines(draft.paper.blocks, sum(map(len, split)))
    blocks: list[Block] = []
    parts: list[Text] = []  # of `current`
    current = Paragraph("")
    is_interrupted, is_doubtful = False, ends_at_lines
    for pieces in split:
        first = pieces[0]
        if isinstance(first, (Float, PageBreak)):
            is_interrupted, is_doubtful = True, isinstance(first, PageBreak) or (is_interrupted and is_doubtful)
            blocks += [first] if isinstance(first, Float) else []
            continue
        if parts and type(first) is Paragraph and goes_on(parts, first.text, is_interrupted, is_doubtful, evidence):
            parts.append(first.text)
            del pieces[0]
        for piece in pieces:
            current.text = "\n".join(parts)
            current, parts = (piece, [piece.text]) if isinstance(piece, Paragraph) else (Paragraph(""), [])
            blocks.append(piece)
        is_interrupted, is_doubtful = False, ends_at_lines
    current.text = "\n".join(parts)
    draft.paper.blocks = blocks


def _ends_blocks_at_lines(blocks: list[Block], piece_count: int) -> bool:
    """Whether a block that ends in a full line is likelier a slip of the extractor than a paragraph.

    It is where blocks often end inside a sentence, and paragraphs often end inside a block.
    """
    texts = [block.text for block in blocks if type(block) is Paragraph and len(block.text) > SHORTEST_UNFINISHED]
    slips = sum(before[-1].isalpha() and after[0].islower() for before, after in pairwise(texts))
    lines = slips + sum(text.count("\n") for text in texts)
    at_block_ends = sum(text.endswith(".") for text in texts)
    paragraphs = at_block_ends + piece_count - len(blocks)
    return slips * paragraphs > SHARE_ENDING_FULL * at_block_ends * lines


def _split(block: Paragraph, evidence: Evidence) -> list[Block]:
    pieces: list[Block] = []
    start = 0
    for end in paragraph_ends(block.text, evidence):
        if not starts_lower(block.text[end + 1 : end + EDGE]):
            pieces.append(Paragraph(balanced(block.text[start:end].rstrip()), page=block.page))
            start = end + 1
    pieces.append(Paragraph(block.text[start:], page=block.page) if start else block)
    return pieces
