"""Remove page numbers and running heads: what stands at the edge of a page, and again on other pages.

"the gauge was ¶ 7 ¶ page break ¶ Notes on tides ¶ moved"  →  "the gauge was ¶ page break ¶ moved"

A running head that is also on the first page, such as the venue, is kept once as a note.
"""

import re

from papershelf.model.blocks import Block, TextBlock
from papershelf.model.draft import Draft
from papershelf.restore.structure.furniture.edges import edge_lines, split_pages
from papershelf.restore.structure.furniture.page_numbers import remove_page_numbers
from papershelf.restore.structure.furniture.running_heads import remove_running_heads
from papershelf.text.identifiers import ARXIV_ID
from papershelf.text.inline import plain

ARXIV_STAMP = re.compile(rf"arXiv:({ARXIV_ID.pattern})(v\d+)? +\[([\w.-]+)\] +\d+ \w+ \d{{4}}")


def remove_furniture(draft: Draft) -> None:
    paper = draft.paper
    pages = split_pages(paper.blocks)
    if len(pages) > 1:
        edges = [line for sheet, page in enumerate(pages) for line in edge_lines(page, sheet)]
        remove_running_heads(draft, edges, pages)
        remove_page_numbers(edges, pages, is_counted=not paper.is_excerpt)
    _remove_arxiv_stamp(draft, pages[0])
    paper.blocks = [block for block in paper.blocks if not isinstance(block, TextBlock) or block.text]


def _remove_arxiv_stamp(draft: Draft, first_page: list[Block]) -> None:
    metadata = draft.paper.metadata
    for block in first_page:
        if isinstance(block, TextBlock) and "arXiv:" in block.text and (stamp := ARXIV_STAMP.search(block.text)):
            metadata.arxiv_id = metadata.arxiv_id or stamp[1]
            if metadata.arxiv_id == stamp[1]:
                metadata.arxiv_version = stamp[2] or metadata.arxiv_version
            metadata.categories = metadata.categories or [stamp[3]]
            rest = block.text.replace(stamp[0], "").strip()
            block.text = rest if plain(rest).strip() else ""
