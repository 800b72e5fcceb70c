"""Take footnotes and the first page's notices out of the running text, and link each note to its mark.

"the ledger [2] ¶ 2 Now lost. ¶ page break ¶ says"  →  "the ledger² ¶ page break ¶ says", and note 2
"""

from itertools import groupby

from papershelf.model.blocks import Block, PageBreak
from papershelf.model.draft import Draft
from papershelf.restore.structure.footnotes.reading import NoteReader, Page


def lift_footnotes(draft: Draft) -> None:
    paper = draft.paper
    blocks: list[Block] = []
    reader = NoteReader(draft)
    for is_break, group in groupby(paper.blocks, key=lambda block: type(block) is PageBreak):
        page = list(group)
        is_first = not blocks and page[0].page <= 1
        byline = " ".join(paper.byline + paper.affiliations) if is_first else ""
        has_foot = bool(page[-1].page) or page[-1] is not paper.blocks[-1]
        blocks += page if is_break else reader.read(Page(page, is_first, has_foot, byline))
    paper.blocks = blocks
