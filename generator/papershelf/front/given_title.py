"""Find where the text prints a title that the data gives."""

import re

from papershelf.front.title import LONGEST_TITLE
from papershelf.model.blocks import Block, Heading, Paragraph, TextBlock
from papershelf.text.keys import letters
from papershelf.text.sentences import starts_lower
from papershelf.text.spelling import MINOR_WORDS

TITLE_BLOCKS = 60  # a side column may be read before the title, a line to a block
MOST_PARTS = 5  # blocks over which a title is spread
MOST_STRAYS = 2  # blocks of another column that are read among them
SHORTEST_ENDING = 30  # letters; a shorter title may end a heading by chance
SHORTEST_OPENING = 12  # letters; and a shorter one may open a paragraph
SHARED_WORDS = 0.6  # of the given title's, for the printed one to be the same under another spelling
TITLE_REACH = 3 * LONGEST_TITLE  # characters, with marks and the spaces of small capitals
FIRST_LETTER = 3  # characters within which a name starts, after its marks


def locate_title(blocks: list[Block], title: str) -> list[TextBlock]:
    """The blocks that print `title`, which is given as its letters."""
    # A running head may print the title too, but not as a heading.
    for start in sorted(range(min(len(blocks), TITLE_BLOCKS)), key=lambda i: not isinstance(blocks[i], Heading)):
        seen, strays = "", 0
        found: list[TextBlock] = []
        for index, block in enumerate(blocks[start : start + MOST_PARTS + MOST_STRAYS], start):
            if not isinstance(block, TextBlock):
                break
            _cut_after_title(blocks, index, title[len(seen) :])
            key = seen + letters(block.text[:TITLE_REACH])
            if key == title or (isinstance(block, Heading) and len(title) > SHORTEST_ENDING and key.endswith(title)):
                return [*found, block]
            if key != seen and title.startswith(key):
                seen, found = key, [*found, block]
            elif not found or (strays := strays + 1) > MOST_STRAYS:
                break
    return []


def shares_words(given: str, printed: str) -> bool:
    words = [letters(word) for word in given.split() if word.lower() not in MINOR_WORDS]
    key = letters(printed)
    return sum(word in key for word in words) > SHARED_WORDS * len(words)


def _cut_after_title(blocks: list[Block], index: int, title: str) -> None:
    """The authors may follow the title in the same block."""
    block = blocks[index]
    assert isinstance(block, TextBlock)
    head = block.text[:TITLE_REACH]
    key = letters(head)
    if len(title) < SHORTEST_OPENING or key == title or not key.startswith(title):
        return
    for space in re.finditer(r"\s", head):
        rest = block.text[space.end() :]
        if letters(head[: space.start()]) == title and not starts_lower(rest) and letters(rest[:FIRST_LETTER]):
            blocks.insert(index + 1, Paragraph(rest, page=block.page))
            block.text = head[: space.start()]
            return
