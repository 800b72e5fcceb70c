"""Compare text that two extractors took from one paper."""

import re
import unicodedata
from collections import Counter

from papershelf.model.blocks import Block, Paragraph
from papershelf.model.inline import plain
from papershelf.pdf.page import Page

NOT_ALPHANUMERIC = re.compile(r"[\W_ˆˇ]+")
SAMPLE = 40  # characters of a paragraph's opening, enough to know it by


def signature(text: str) -> str:
    """What any two extractors agree on: the letters and digits."""
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text)).lower()


def likeness(first: Counter[str], second: Counter[str]) -> float:
    """From 0 to 1, whatever the order of the characters."""
    return 2 * (first & second).total() / max(1, first.total() + second.total())


class PrintedText:
    """The running text of a PDF, outside its floats."""

    def __init__(self, pages: list[Page], blocks: list[Block]) -> None:
        self.lines = {page.number: [signature(x.text) for x in page.lines if not x.is_graphic] for page in pages}
        self.pages = {number: "".join(lines) for number, lines in self.lines.items()}
        votes: Counter[int] = Counter()
        for block in blocks:
            if isinstance(block, Paragraph) and len(block.text) > 4 * SAMPLE:
                opening = signature(plain(block.text[: 4 * SAMPLE]))[:SAMPLE]
                votes[block.page] += 1 if opening in self.pages.get(block.page, "") else -1
        usual = votes.total() > 0
        # Those that hold the same text in the paper and in the PDF, as they do when both are one revision.
        self.same_pages = {number for number in self.pages if usual and votes[number] >= 0}

    def has(self, wording: str) -> bool:
        return any(wording in text for text in self.pages.values())
