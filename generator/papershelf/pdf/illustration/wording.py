"""Compare text that two extractors took from one paper."""

import re
from collections import Counter, defaultdict

from papershelf.model.blocks import Block, Paragraph
from papershelf.pdf.layout import Layout
from papershelf.text.inline import ANY_MARK, plain
from papershelf.text.keys import folded

SAME_PAGES = 0.75  # the share of pages whose paragraphs must stand where the text says, in one revision
LINE_END_HYPHEN = re.compile(r"(?<=[a-z])- (?!(?:and|or|to)\b)(?=[a-z])")
SHORTEST_PARAGRAPH = 160  # characters; anything shorter may be part of a float
SAMPLE = 40  # characters of a paragraph's opening, enough to know it by


def likeness(first: Counter[str], second: Counter[str]) -> float:
    """From 0 to 1, whatever the order of the characters."""
    return 2 * (first & second).total() / max(1, first.total() + second.total())


def mended(text: str) -> str:
    """Text from the PDF as the paper would have it."""
    return LINE_END_HYPHEN.sub("", ANY_MARK.sub("", text))


class PrintedText:
    """The running text of a PDF, outside its floats."""

    def __init__(self, layout: Layout, blocks: list[Block]) -> None:
        self.lines = {page.number: [folded(x.text) for x in page.lines if not x.is_graphic] for page in layout.pages}
        self.pages = {number: "".join(lines) for number, lines in self.lines.items()}
        everything = defaultdict(str, self.pages)
        for caption in layout.captions:
            everything[caption.lines[0].page] += folded(caption.text)
        votes: Counter[int] = Counter()
        for block in blocks:
            if isinstance(block, Paragraph) and len(block.text) > SHORTEST_PARAGRAPH:
                opening = folded(plain(block.text[:SHORTEST_PARAGRAPH]))[:SAMPLE]
                votes[block.page] += 1 if opening in everything[block.page] else -1
        usual = votes.total() > 0
        self.is_same_revision = usual and sum(count > 0 for count in votes.values()) >= SAME_PAGES * len(votes)
        # Those that hold the same text in the paper and in the PDF, as they do when both are one revision.
        self.same_pages = {number for number in self.pages if usual and votes[number] >= 0}

    def has(self, wording: str) -> bool:
        return any(wording in text for text in self.pages.values())
