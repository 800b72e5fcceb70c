"""Note the places where a finished page shows that layout may have gone wrong, for `check` to report."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from textwrap import shorten

from papershelf.link.anchors import label_number
from papershelf.link.mentions import find_mentions
from papershelf.model.blocks import Block, Figure, Float, Folded, Heading, Inset, Paragraph, Table, every_block
from papershelf.model.paper import DoubtKind
from papershelf.pdf.flow.passages import Passage
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.reading import Reading
from papershelf.text.inline import plain
from papershelf.text.numbering import Series, split_number
from papershelf.text.prose import is_prose
from papershelf.text.sentences import ends_clause
from papershelf.text.spelling import MINOR_WORDS

JOINING_WORDS = MINOR_WORDS | {"which", "that", "is", "are", "was", "were"}  # no name of a gene or a command is one
TITLE_SHOWN = 40  # characters
SHORTEST_PARAGRAPH = 120  # characters; anything shorter may be a label or a step


def note_doubts(reading: Reading) -> None:
    layout, blocks = reading.layout, reading.paper.blocks
    unreadable = [page.number for page in layout.unreadable]
    for number in unreadable:
        reading.doubt(DoubtKind.UNREADABLE_PAGE, number)
    for number in sorted(layout.scanned.difference(unreadable)):
        reading.doubt(DoubtKind.SCANNED_TEXT, number)
    running = [block for block in blocks if not isinstance(block, Float | Inset | Folded)]
    for before, block in pairwise(running):
        if _breaks_off(before, block):
            reading.doubt(DoubtKind.BROKEN_SENTENCE, block.page)
    for page in _skipped_numbers([block for block in blocks if isinstance(block, Heading)]):
        reading.doubt(DoubtKind.MISSING_SECTION, page)
    for page, name in _missing_floats(blocks):
        reading.doubt(DoubtKind.MENTIONED_FLOAT, page, name)


def note_unsure_headings(body: list[Passage | Display], reading: Reading) -> None:
    for item in body:
        if isinstance(item, Passage) and item.is_unsure:
            reading.doubt(
                DoubtKind.UNSURE_HEADING, item.lines[0].page, f"“{shorten(item.text, TITLE_SHOWN, placeholder='…')}”"
            )


def _missing_floats(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    """Unlinked mentions of the one after the last that was found. A paper with none of a kind means another's."""
    found: dict[str, int] = defaultdict(int)
    for block in every_block(blocks):
        if isinstance(block, Figure | Table):
            found[type(block).__name__.lower()] += label_number(block).isdecimal()
    for block in blocks:
        for mention in find_mentions(block.text) if isinstance(block, Paragraph) else ():
            number = mention.items[0][0]
            if mention.kind in found and not mention.series and number == str(found[mention.kind] + 1):
                yield block.page, f"{mention.kind.title()} {number}"


def _breaks_off(before: Block, block: Block) -> bool:
    """A paragraph stops in the middle of a sentence, or starts in the middle of one."""
    if not isinstance(before, Paragraph | Heading):
        return False
    if _is_paragraph(block) and isinstance(block, Paragraph) and is_prose(block.text):
        word = block.text.partition(" ")[0]
        is_open = _is_paragraph(before) and plain(before.text)[-1:].isalpha()
        if word.isalpha() and word.islower() and (is_open or word in JOINING_WORDS):
            return not before.text.endswith((":", ",", ";"))
    if not (_is_paragraph(before) and isinstance(block, Heading)):
        return False
    last_word = plain(before.text).rpartition(" ")[2].rstrip(",-")
    return last_word.isalpha() and last_word.islower() and not ends_clause(before.text)


def _is_paragraph(block: Block) -> bool:
    return type(block) is Paragraph and len(block.text) > SHORTEST_PARAGRAPH


def _skipped_numbers(headings: list[Heading]) -> list[int]:
    """The pages of the sections and subsections whose number before is missing."""
    numbers = [(heading.page, split_number(heading.printed)[0]) for heading in headings if heading.number]
    paths = [(page, path) for page, number in numbers if number and (path := number.path(Series.ARABIC))]
    known = {path for _, path in paths}
    return [page for page, path in paths if len(path) <= 2 and path[-1] > 1 and (*path[:-1], path[-1] - 1) not in known]
