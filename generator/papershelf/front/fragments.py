"""Make pieces of a converter's blocks, which end in mid-sentence and run on past labels.

"Keywords: tides ↵ Received 2 May 2020, ¶ accepted 3 May"  →  "Keywords: tides", "Received 2 May 2020, accepted 3 May"
"""

import re
from dataclasses import replace

from papershelf.front.labels import OPENING_PART, abstract_label, part_label
from papershelf.front.pieces import LONGEST_REMARK, Piece, Wording, opening_of
from papershelf.model.blocks import Block, Heading, ListItem, Paragraph, Table, TextBlock
from papershelf.model.draft import Evidence
from papershelf.text.inline import BREAK, STRONG, STRONG_END, STYLE_ENDS, STYLES, Text, balanced, plain, reopened
from papershelf.text.prose import is_prose
from papershelf.text.sentences import ends_sentence, starts_lower

LINE_START = re.compile(
    rf"\n(?![{STYLES}]*[a-z]{{2}})| (?=[ABKOP{STYLES}])(?:(?<=[.{STYLE_ENDS}] )(?={STRONG})"
    rf"|(?=[{STYLES}]*(?:Abstract|ABSTRACT|Key ?[Ww]ords|Article [Hh]istory)[{STYLES}]* ?:)"
    r"|(?=(?:Background|Objectives?|Aims?|Purpose): ))"
)
UNFINISHED = re.compile(r"(?:[,;/(-]|(?<![\w./@-])[a-z]+)$")
IN_BOLD = re.compile(rf"(?:{STRONG}[^{STRONG_END}]*{STRONG_END}\W{{0,3}})+")
CUT_REACH = 12_000  # characters; a first page holds fewer
MOST_COLUMNS = 2  # more are a real table, of papers and their abstracts
LABEL_REACH = 200  # characters
SHORTEST_CUT = 24  # characters; a shorter line did not reach the margin
LONGEST_FRAGMENT = 110  # characters; the rest of a notice, as opposed to a paragraph that it interrupted
LONGEST_BOLD_HEADING = 80  # characters
SIZE_OF_LEVEL = {1: 2.0, 2: 1.8, 3: 1.6, 4: 1.5, 5: 1.4, 6: 1.3}
SIZE_OF_BOLD = 1.1


def cut_at_labels(blocks: list[Block], end: int) -> None:
    blocks[:end] = [part for whole in blocks[:end] for block in _untabled(whole) for part in _cut(block)]


def _untabled(block: Block) -> list[Block]:
    """A converter takes a ruled abstract, and the dates beside it, for a table."""
    if not isinstance(block, Table) or block.caption or not block.rows or len(block.rows[0]) > MOST_COLUMNS:
        return [block]
    if not any((label := abstract_label(cell)) and not label.rest for cell in block.rows[0]):
        return [block]
    columns = list(zip(*block.rows, strict=True))
    if not any(
        is_prose(cell) and len(cell) > LONGEST_REMARK
        for column in columns
        if abstract_label(column[0])
        for cell in column
    ):
        return [block]
    columns.sort(key=lambda column: abstract_label(column[0]) is not None)
    cells = (cell.strip(BREAK).replace(BREAK, "\n") for column in columns for cell in column)
    return [Paragraph(cell, page=block.page) for cell in cells if cell]


def _cut(block: Block) -> list[Block]:
    if not isinstance(block, TextBlock):
        return [block]
    text, start = block.text, 0
    parts: list[Block] = []
    for gap in LINE_START.finditer(text, 0, CUT_REACH):
        before = text[start : gap.start()]
        if _opens_piece(text[gap.end() : gap.end() + LABEL_REACH], before):
            own = balanced(reopened(text[:start], before)) if parts else balanced(before)
            parts.append(Paragraph(own, page=block.page) if parts else replace(block, text=own))
            start = gap.end()
    return [*parts, Paragraph(reopened(text[:start], text[start:]), page=block.page)] if parts else [block]


def _opens_piece(line: Text, before: Text) -> bool:
    if opening_of(line):
        return bool(plain(before).strip())
    if not (part := part_label(line)):
        return False
    if part.rest and OPENING_PART.fullmatch(part.key) and opening_of(before) is Wording.NOTICE:
        return True  # the abstract, read on from the column beside it
    if not ends_sentence(before):
        return False
    label = abstract_label(before)
    return part_label(label.rest if label else before) is not None


def gather_pieces(blocks: list[Block], title: list[TextBlock], evidence: Evidence) -> dict[Piece, list[TextBlock]]:
    """Each piece with the blocks that it was made of."""
    sources: dict[Piece, list[TextBlock]] = {}
    last = None
    for block in blocks:
        if not isinstance(block, TextBlock) or any(block is part for part in title[1:]):
            continue
        parts = title if title and block is title[0] else [block]
        piece = _piece(block, " ".join(part.text for part in parts), evidence)
        if last and parts is not title and sources[last] is not title and _continues(last, piece, block):
            parts = [*sources.pop(last), block]
            piece = _piece(parts[0], f"{last.text}\n{block.text}", evidence)
        sources[piece], last = parts, piece
    return sources


def _piece(block: TextBlock, text: str, evidence: Evidence) -> Piece:
    level = block.level if isinstance(block, Heading) else 0
    is_bold = IN_BOLD.fullmatch(text) is not None
    piece = Piece(text, block.page, level or None, SIZE_OF_LEVEL.get(level, SIZE_OF_BOLD if is_bold else 1))
    is_long = len(piece.shown) > LONGEST_BOLD_HEADING and piece.is_prose
    piece.is_heading = (bool(level) or is_bold) and not is_long
    piece.is_set_apart = is_long and (bool(level) or is_bold)
    piece.is_fused = bool(level) or not evidence.keeps_line_wraps or "@" in text.partition("\n")[0]
    return piece


def _continues(last: Piece, piece: Piece, block: TextBlock) -> bool:
    """Only notices and addresses are put together here. The abstract's fragments are joined once it is known."""
    if piece.page != last.page or piece.is_heading or isinstance(block, ListItem) or piece.label:
        return False
    if last.type is not None or last.wording not in (Wording.NOTICE, Wording.KEYWORDS, Wording.AFFILIATION):
        return False
    if piece.wording in (Wording.HEADING, Wording.CAPTION):
        return False
    tail = plain(last.text[-LABEL_REACH:]).rstrip()
    is_short = len(piece.shown) < LONGEST_FRAGMENT
    if last.wording is Wording.AFFILIATION:
        return is_short and starts_lower(piece.text) and "@" not in piece.text and bool(UNFINISHED.search(tail))
    if last.wording is Wording.KEYWORDS:
        return is_short and piece.wording is Wording.OTHER and not ends_sentence(tail)
    is_labelled = last.label is not None
    if ends_sentence(tail):
        return is_labelled and (piece.shown.startswith("(") or (is_short and starts_lower(piece.text)))
    is_cut = len(tail) > SHORTEST_CUT and UNFINISHED.search(tail)
    runs_on = is_cut or (starts_lower(piece.text) and (is_short or last.is_prose))
    return (last.is_prose or is_labelled) and bool(runs_on)
