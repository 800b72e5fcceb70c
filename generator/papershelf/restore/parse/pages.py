"""Bring every converter's page markers into one form, and count pages by them.

"#### Page 4", "{3}------------", "--- end of page=2 ---"  →  "<!-- page 4 -->"
"""

import re

from papershelf.model.blocks import Block, Gap, PageBreak

PAGE_RULE = "-----"  # pymupdf4llm's, which names no page
# Each converter's marker, and what to add to its number to get the page that follows it.
MARKERS = (
    (re.compile(r"\n(?:#{1,6} |-{2,20} ?|={2,20} ?|\[)(?i:page) (\d{1,5})(?: of \d+)? ?[-=\]]{0,20} *(?=\n)"), 0),
    (re.compile(r"\n\{(\d{1,5})\}-{10,} *(?=\n)"), 1),
    (re.compile(r"\n--- end of page\.page_number=(\d{1,5}) --- *(?=\n)"), 1),
    (re.compile(r"\n--- end of page=(\d{1,5}) --- *(?=\n)"), 2),
)
PAGE_COMMENT = re.compile(r"(?i)page[ _-]?(?:break|:? ?(\d{1,5}))")


def page_marker(page: int) -> str:
    return f"<!-- page {page} -->"


def mark_pages(text: str) -> str:
    if text.endswith("-…") and not (cut := text.rpartition("\n"))[2].strip("-…"):  # a rule that was cut short
        text = f"{cut[0]}\n{PAGE_RULE}\n"
    if f"\n{PAGE_RULE}\n" in text or f"\n{PAGE_RULE} " in text:
        return text
    for pattern, step in MARKERS:
        parts = pattern.split(f"\n{text}\n")
        if len(parts) > 1:
            parts[1::2] = [f"\n{page_marker(int(number) + step)}" for number in parts[1::2]]
            return "".join(parts)
    return text.replace("\f", "\n<!-- page break -->\n")


def number_pages(blocks: list[Block]) -> list[Block]:
    """Count pages by their breaks. After a gap the count is lost, until a break names its page."""
    page = int(any(isinstance(block, PageBreak) for block in blocks))
    numbered: list[Block] = []
    for block in blocks:
        if type(block) is PageBreak:
            if block.page and (block.page == page or not numbered):  # it names the page, but breaks nothing
                page = block.page
                continue
            page = block.page or (page and page + 1)
        elif type(block) is Gap:
            page = 0
        block.page = page
        numbered.append(block)
    return numbered
