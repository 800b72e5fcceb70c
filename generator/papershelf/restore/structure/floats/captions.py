"""Recognise captions, and tell them from sentences that start with "Figure 2 shows"."""

import re
from collections.abc import Iterator

from papershelf.model.blocks import Algorithm, Block, Figure, Float, Paragraph, Table
from papershelf.model.draft import Evidence
from papershelf.restore.structure.floats.content import is_row
from papershelf.restore.structure.indents import paragraph_ends
from papershelf.text.inline import STYLE_STARTS, STYLES, Text, balanced, plain, reopened
from papershelf.text.labels import LABEL, Label, read_label
from papershelf.text.prose import RUN_OF_WORDS, is_prose
from papershelf.text.sentences import EDGE, ends_sentence, starts_lower
from papershelf.text.spelling import is_in_capitals, respell

MAY_START_LABEL = re.compile(rf"\n(?=[{STYLES}]*+[^\W\d_a-z][^\n\d]{{0,24}}[\dIVX])")
POINTS_TO_IT = re.compile(r"\b(?:in|see|of|and|to|from|by)$")
# After a bare label these go on with a sentence; "(a) The pier" opens a caption.
SENTENCE_GOES_ON = re.compile(r"[,)所]|\((?![a-zA-Z]\) [A-Z])")
ENDS_IN_VALUES = re.compile(r"\d.{0,11}$")
KINDS: dict[str, type[Float]] = {"figure": Figure, "table": Table, "algorithm": Algorithm}
LONGEST_LAST_REMARK = 2  # lines; more text after a short line is the body again, where block ends were lost
FIRST_WORDS = 60  # characters
LONGEST_LONE_CAPTION = 1000  # characters, in the block after a label that stands alone
LONGEST_SECOND_BLOCK = 300
LONGEST_LAST_WORDS = 40
FULL_LINE, FULL_FIRST_LINE = 0.7, 0.6  # of the usual line; captions are narrower, and the first has the label too


def split_captions(blocks: list[Block], evidence: Evidence) -> list[Block]:
    """Turn each caption into an empty float of its kind."""
    result: list[Block] = []
    goes_on: Float | None = None
    for block in blocks:
        if type(block) is not Paragraph:
            result.append(block)
            goes_on = None
        elif goes_on and _continues(goes_on.caption, block.text, evidence):
            goes_on.caption = f"{goes_on.caption}\n{block.text}".strip()
        elif not (LABEL.match(block.text) or ("\n" in block.text and MAY_START_LABEL.search(block.text))):
            result.append(block)
            goes_on = None
        else:
            result += _split(block, result[-1] if result else None, evidence)
            last = result[-1]
            goes_on = last if isinstance(last, (Figure, Table)) else None
    for block in result if evidence.keeps_line_wraps else ():
        if isinstance(block, Float) and block.caption and is_in_capitals(block.caption[:EDGE]):
            block.caption = respell(block.caption, evidence)
    return result


def _split(block: Paragraph, previous: Block | None, evidence: Evidence) -> list[Block]:
    text = block.text
    first = _caption_label(text, 0, previous.text if isinstance(previous, Paragraph) else "")
    starts = [line.end() for line in MAY_START_LABEL.finditer(text)]
    starts = [start for start in starts if _caption_label(text, start, text[max(start - EDGE, 0) : start - 1])]
    if not first and not starts:
        return [block]
    blocks: list[Block] = []
    for start, end in zip([0, *starts], [*starts, len(text) + 1], strict=True):
        piece = text[start : end - 1]
        label = read_label(piece) if start or first else None
        blocks += _float(piece, label, block.page, evidence) if label else [Paragraph(piece, page=block.page)]
    return blocks


def _caption_label(text: Text, start: int, before: Text) -> Label | None:
    label = read_label(text, start)
    return label if label and label.kind in KINDS and _is_caption(text, start, label, before) else None


def _is_caption(text: Text, start: int, label: Label, before: Text) -> bool:
    rest, stop, is_in_block = text[label.end : label.end + EDGE], label.stop, start > 0
    if label.number[-1].islower() and not stop:  # "Figure 2a" is a mention of a panel
        return False
    is_styled = text[start] in STYLE_STARTS or label.word.isupper()
    if not stop and starts_lower(rest) and RUN_OF_WORDS.search(rest[:FIRST_WORDS]):
        return False
    if is_styled or stop in (":", "：", "|"):
        return not (is_in_block and not is_styled and _is_cut(before)) and not plain(rest).startswith((",", ")"))
    if (is_in_block or not rest or POINTS_TO_IT.search(before[-FIRST_WORDS:])) and _is_cut(before):
        return False
    return bool(stop) or not (is_in_block or starts_lower(rest) or SENTENCE_GOES_ON.match(rest))


def _is_cut(before: Text) -> bool:
    """Whether a sentence would be interrupted here."""
    return not ends_sentence(before) and is_prose(before[-EDGE:]) and not is_row(before.rpartition("\n")[2])


def _float(text: Text, label: Label, page: int, evidence: Evidence) -> Iterator[Block]:
    kind = KINDS[label.kind]
    lines = reopened(text[: label.end], text[label.end :]).split("\n")
    end = 1 if kind is Algorithm else len(lines)
    if kind is Table:
        end = next((i for i, line in enumerate(lines) if i and _starts_table(lines[i - 1], line)), end)
    for position in paragraph_ends(text, evidence):
        if starts_lower(text[position:]) or text.count("\n", position) > LONGEST_LAST_REMARK:
            end = min(end, len(lines) - text.count("\n", position)) or end
            break
    yield kind(label.shown, balanced("\n".join(lines[:end])), page=page)
    if lines[end:]:
        yield Paragraph(balanced("\n".join(lines[end:])), page=page)


def _starts_table(before: Text, line: Text) -> bool:
    if starts_lower(line) or is_prose(line):
        return False
    return is_row(line) or (ends_sentence(before) and not ends_sentence(line))


def _continues(caption: Text, text: Text, evidence: Evidence) -> bool:
    if read_label(text):
        return False
    if not caption:
        return not is_row(text.partition("\n")[0]) and len(text) < LONGEST_LONE_CAPTION
    if not evidence.keeps_line_wraps or ends_sentence(caption):
        return False
    if is_in_capitals(caption[:EDGE]):
        return is_in_capitals(text) and len(text) < EDGE and "\n" not in text and not ENDS_IN_VALUES.search(text)
    full = (FULL_LINE if "\n" in caption else FULL_FIRST_LINE) * evidence.line_length
    is_last_words = len(text) < LONGEST_LAST_WORDS and ends_sentence(text)
    is_rest = starts_lower(text) or is_last_words or (len(text) < LONGEST_SECOND_BLOCK and is_prose(text))
    return len(caption.rpartition("\n")[2]) > full and is_rest
