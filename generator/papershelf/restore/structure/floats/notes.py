"""Give a float the notes that are printed under it, so that they are not joined into the text around it.

"rose by ¶ Table ¶ Values are means. ¶ a metre"  →  "rose by ¶ Table, with its note ¶ a metre"
"""

import re

from papershelf.model.blocks import Block, Figure, Float, PageBreak, Paragraph, Table
from papershelf.text.inline import STYLES, SUP, Text, plain
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.sentences import EDGE, ends_sentence, starts_lower

NOTE_OPENING = re.compile(
    rf"[{STYLES}]*(?:(?:Notes?|NOTES?|Abbreviations?|Sources?|Legend|Notas?|Fuente|Fonte)[{STYLES} ]*[:.]"
    rf"|[∗*†‡§¶]+[{STYLES} ]*\w|{SUP}|\[[a-e∗*†‡]\]|(?:https?://)?doi[:.])"
)
REST_OF_SENTENCE = re.compile(r"[a-z]+[,;]? \S+ \S")
MOST_NOTES = 4  # blocks
LONGEST_NOTE = 1200  # characters


def attach_notes(blocks: list[Block]) -> list[Block]:
    taken: set[int] = set()
    before: Block | None = None  # the last block that is no figure or table
    for index, block in enumerate(blocks):
        if index in taken or type(block) is PageBreak:
            continue
        if isinstance(block, (Figure, Table)):
            if block.label or isinstance(block, Table):
                notes = _notes(blocks[index + 1 : index + 1 + 2 * MOST_NOTES], block, before)
                block.notes += notes
                taken.update(range(index + 1, index + 1 + len(notes)))
        else:
            before = block
    return [block for index, block in enumerate(blocks) if index not in taken] if taken else blocks


def breaks_off(text: Text) -> bool:
    return (text[-1:].islower() or text[-1:] in ",-") and RUN_OF_WORDS.search(text[-EDGE:]) is not None


def _notes(following: list[Block], float_: Float, before: Block | None) -> list[Text]:
    texts: list[Text] = []
    for block in following[:MOST_NOTES]:
        if type(block) is not Paragraph or len(block.text) > LONGEST_NOTE:
            break
        if starts_lower(block.text) and not NOTE_OPENING.match(block.text) and (not texts or ends_sentence(texts[-1])):
            break
        texts.append(block.text)
    after = next((block for block in following[len(texts) :] if not isinstance(block, (Float, PageBreak))), None)
    resumes = isinstance(after, Paragraph) and REST_OF_SENTENCE.match(plain(after.text[:EDGE]))
    if resumes and texts and ends_sentence(texts[-1]) and type(before) is Paragraph and breaks_off(before.text):
        return texts
    marked = (bool(NOTE_OPENING.match(text)) and (isinstance(float_, Table) or "doi" in text) for text in texts)
    return texts[: next((index for index, is_marked in enumerate(marked) if not is_marked), len(texts))]
