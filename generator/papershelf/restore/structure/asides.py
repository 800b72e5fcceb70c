"""Move what the page prints between two halves of a sentence to after that sentence's paragraph.

"rose by ¶ We thank the keepers. ¶ page break ¶ a metre."  →  "rose by ¶ page break ¶ a metre. ¶ We thank the keepers."
"""

from papershelf.model.blocks import Block, Float, PageBreak, Paragraph
from papershelf.restore.structure.floats.notes import REST_OF_SENTENCE, breaks_off
from papershelf.text.inline import plain
from papershelf.text.prose import is_prose
from papershelf.text.sentences import EDGE, ends_sentence, starts_lower

REACH = 10  # blocks between the two halves
LONGEST_ASIDE = 1500  # characters; more is a column that was read out of turn


def defer_asides(blocks: list[Block]) -> None:
    for index in range(len(blocks) - 1):
        block = blocks[index]
        if type(block) is Paragraph and breaks_off(block.text) and not _is_rest(blocks[index + 1]):
            _defer(blocks, index + 1)


def _defer(blocks: list[Block], start: int) -> None:
    between: list[Block] = []
    for block in blocks[start : start + REACH]:
        if _is_rest(block):
            break
        if type(block) is not Paragraph and not isinstance(block, (Float, PageBreak)):
            return
        between.append(block)
    else:
        return
    asides = [block for block in between if isinstance(block, Paragraph)]
    breaks = [block for block in between if not isinstance(block, Paragraph)]
    if not asides or not breaks or sum(len(aside.text) for aside in asides) > LONGEST_ASIDE:
        return
    if starts_lower(asides[0].text) or (is_prose(asides[-1].text) and not ends_sentence(asides[-1].text)):
        return
    rest = start + len(between)
    end = next((i for i in range(rest, min(rest + REACH, len(blocks))) if _ends_paragraph(blocks[i])), None)
    if end is not None:
        blocks[start : end + 1] = [*breaks, *blocks[rest : end + 1], *asides]


def _is_rest(block: Block) -> bool:
    return (
        type(block) is Paragraph and starts_lower(block.text) and bool(REST_OF_SENTENCE.match(plain(block.text[:EDGE])))
    )


def _ends_paragraph(block: Block) -> bool:
    return type(block) is Paragraph and ends_sentence(block.text)
