"""Gather each figure, table and algorithm around its caption.

"0.3 ¶ 0.28 ¶ picture ¶ Figure 1: Loss."  →  Figure("Figure 1:", "Loss.", the picture, debris "0.3" and "0.28")
"""

import re
from dataclasses import replace

from papershelf.model.blocks import Algorithm, Block, Code, Figure, Float, ListItem, Paragraph, Table
from papershelf.model.inline import CODE, CODE_END, MATH, Text, balanced, plain
from papershelf.restore.draft import Draft, Evidence
from papershelf.restore.floats.captions import split_captions
from papershelf.restore.floats.content import SUBCAPTION, count_numbers, is_content, is_row, weight
from papershelf.restore.floats.tables import is_chart, row_lines, rows_from_lines, tidy_rows
from papershelf.restore.outline.candidates import Look, look_of
from papershelf.restore.prose import is_prose, is_wordy, letters

STEP = re.compile(
    r"(?i)\d{1,2}[:.] |(?:input|output|require|ensure|initiali[sz]e|data|result|parameters?|procedure|function"
    r"|for|foreach|while|repeat|until|if|else|end|return|do|set|compute|update|sample)\b|.*(?:←|:=|\b(?:do|then)$)"
)

LEAST_WEIGHT = 3
FEWEST_AXIS_NUMBERS = 4
LONGEST_INTERRUPTION = 120  # characters of wordy text that a figure may hold between its labels

Span = tuple[int, int]


def gather_floats(draft: Draft) -> None:
    blocks = split_captions(draft.paper.blocks, draft.evidence)
    loose = _find_content(blocks, draft.evidence)
    taken = [False] * len(blocks)
    captioned = [(index, block) for index, block in enumerate(blocks) if isinstance(block, Float) and block.label]
    tables_follow = _tables_follow_captions(blocks, loose, captioned)
    # Figures go first: their contents are nearly always above the caption, so they are the least likely to err.
    for index, float_ in sorted(captioned, key=lambda pair: not isinstance(pair[1], Figure)):
        start, end = _extent(float_, index, blocks, loose, tables_follow)
        _fill(float_, blocks[start:end])
        loose[start:end] = [False] * (end - start)
        taken[start:end] = [True] * (end - start)
    draft.paper.blocks = _with_uncaptioned(blocks, loose, taken, draft.evidence)


def _find_content(blocks: list[Block], evidence: Evidence) -> list[bool]:
    if not evidence.keeps_line_wraps:
        return [is_content(block) and (isinstance(block, Float) or _is_fragment(block)) for block in blocks]
    loose = [is_content(block) for block in blocks]
    for index in range(1, len(blocks) - 1):
        block = blocks[index]
        if loose[index - 1] and not loose[index] and isinstance(block, Paragraph) and _is_inner_title(block.text):
            following = blocks[index + 1]
            loose[index] = loose[index + 1] or isinstance(following, Float)
    return loose


def _is_fragment(block: Block) -> bool:
    if not isinstance(block, Paragraph) or MATH in block.text or Look.BOLD in look_of(block.text):
        return False
    return len(block.text) < 60 or is_row(block.text)


def _is_inner_title(text: Text) -> bool:
    return len(text) < LONGEST_INTERRUPTION and "\n" not in text and plain(text)[:1].isupper() and text[-1] not in ".:,"


def _runs(index: int, loose: list[bool]) -> tuple[Span, Span]:
    start = index
    while start and loose[start - 1]:
        start -= 1
    end = index + 1
    while end < len(loose) and loose[end]:
        end += 1
    return (start, index), (index + 1, end)


def _weigh(blocks: list[Block], span: Span, kind: type[Float]) -> int:
    return sum(weight(block, kind) for block in blocks[span[0] : span[1]][:60])


def _tables_follow_captions(blocks: list[Block], loose: list[bool], captioned: list[tuple[int, Float]]) -> bool:
    votes = 0
    for index, float_ in captioned:
        if isinstance(float_, Table):
            above, below = (_weigh(blocks, span, Table) >= LEAST_WEIGHT for span in _runs(index, loose))
            votes += below - above
    return votes >= 0


def _extent(float_: Float, index: int, blocks: list[Block], loose: list[bool], tables_follow: bool) -> Span:
    if isinstance(float_, Algorithm):
        return index + 1, _algorithm_end(blocks, index + 1)
    above, below = _runs(index, loose)
    kind = type(float_)
    if kind is Figure:
        above = _after_table(blocks, above) if tables_follow else above
        has_picture_below = any(isinstance(block, Figure) for block in blocks[below[0] : below[1]])
        ends_at_caption = below[1] < len(blocks) and isinstance(blocks[below[1]], Float)
        return below if above[0] == above[1] and has_picture_below and not ends_at_caption else above
    usual, other = (below, above) if tables_follow else (above, below)
    for span in (usual, other):
        if _weigh(blocks, span, kind) >= LEAST_WEIGHT:
            return span
    return usual


def _after_table(blocks: list[Block], span: Span) -> Span:
    """Leave its rows to a table that stands right above the figure."""
    start, end = span
    if start and isinstance(blocks[start - 1], Table):
        rows = [i for i in range(start, end) if isinstance(blocks[i], Table) or _has_labelled_row(blocks[i])]
        picture = next((i for i in range(start, end) if isinstance(blocks[i], Figure)), end)
        start = max((i + 1 for i in rows if i < picture), default=start)
    return start, end


def _has_labelled_row(block: Block) -> bool:
    return isinstance(block, Paragraph) and any(is_row(line) and letters(line) for line in block.text.split("\n"))


def _algorithm_end(blocks: list[Block], start: int) -> int:
    for index in range(start, len(blocks)):
        block = blocks[index]
        if isinstance(block, Code) or (isinstance(block, Float) and not block.label):
            continue
        if not isinstance(block, Paragraph):
            return index
        lines = plain(block.text).split("\n")
        steps = sum(bool(STEP.match(line[:300])) for line in lines)
        is_paragraph = is_prose(block.text) and (len(lines) > 2 or len(block.text) > 200) and steps * 3 < len(lines) + 1
        after_last_step = index > start and _ends_algorithm(blocks[index - 1])
        if is_paragraph or (after_last_step and not steps and is_prose(block.text)):
            return index
    return len(blocks)


def _ends_algorithm(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(
        re.search(r"(?i)\b(?:end|return|until)\b", block.text.rpartition("\n")[2])
    )


def _fill(float_: Float, content: list[Block]) -> None:
    grids = [block.rows for block in content if isinstance(block, Table) and block.rows]
    float_.pictures += [picture for block in content if isinstance(block, Figure) for picture in block.pictures]
    float_.debris += [line for block in content if isinstance(block, Float) for line in block.debris]
    if isinstance(float_, Table) and (rows := _one_grid(grids)):
        float_.rows = rows
        float_.lines = _lines([block for block in content if not isinstance(block, Table)])
    elif isinstance(float_, Table):
        float_.lines, float_.rows = rows_from_lines(_lines(content))
    elif isinstance(float_, Algorithm):
        float_.lines = _lines(content)
    else:
        for block in content:
            lines = _lines([block])
            is_subcaption = (
                isinstance(block, Paragraph) and SUBCAPTION.match(block.text) and len(letters(block.text)) > 12
            )
            if is_subcaption:
                float_.lines.append(" ".join(lines))
                continue
            for line in lines:
                (float_.lines if is_wordy(line) and not isinstance(block, Table) else float_.debris).append(line)


def _one_grid(grids: list[list[list[Text]]]) -> list[list[Text]]:
    """Pieces of one table come with the same number of columns, or near enough to pad."""
    width = max((len(grid[0]) for grid in grids), default=0)
    rows = [row + [""] * (width - len(row)) for grid in grids for row in grid]
    return tidy_rows(rows) if rows else rows


def _lines(blocks: list[Block]) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            text = f"{block.marker or '-'} {block.text}" if isinstance(block, ListItem) else block.text
            lines += map(balanced, text.replace("\ufddf", "\n").split("\n"))
        elif isinstance(block, Table):
            lines += row_lines(block.rows) if block.rows else []
        elif isinstance(block, Code):
            lines += [CODE + line + CODE_END for line in block.text.split("\n") if line.strip()]
    return lines


def _with_uncaptioned(blocks: list[Block], loose: list[bool], taken: list[bool], evidence: Evidence) -> list[Block]:
    result: list[Block] = []
    index = 0
    while index < len(blocks):
        end = _runs(index, loose)[1][1] if loose[index] else index + 1
        if loose[index]:
            result += _uncaptioned(blocks[index:end], evidence)
        elif not taken[index]:
            result.append(blocks[index])
        index = end
    return result


def _uncaptioned(run: list[Block], evidence: Evidence) -> list[Block]:
    """Contents whose caption is elsewhere. Anything less clear may be a formula, and is left alone."""
    if not evidence.keeps_line_wraps:
        return [replace(b, rows=tidy_rows(b.rows)) if isinstance(b, Table) and b.rows else b for b in run]
    texts = [block.text for block in run if isinstance(block, Paragraph)]
    grids = [block for block in run if isinstance(block, Table) and block.rows]
    relations = sum(text.count("=") for text in texts)
    rows = sum(
        count_numbers(line) > 1 and is_row(line) and "=" not in line for text in texts for line in text.split("\n")
    )
    axis_numbers = sum(count_numbers(text) > 0 and not letters(text) for text in texts)
    has_picture = any(isinstance(block, Figure) for block in run)
    float_: Float
    if any(not is_chart(grid.rows) for grid in grids) and not has_picture:
        float_ = Table(page=run[0].page)
    elif (has_picture or grids or axis_numbers >= FEWEST_AXIS_NUMBERS) and relations * 4 <= len(texts):
        float_ = Figure(page=run[0].page)
    elif rows >= 3 and relations * 2 < rows:
        float_ = Table(page=run[0].page)
    elif len(texts) > 8 and not relations and all(len(text) < 40 and look_of(text) != Look.ITALIC for text in texts):
        float_ = Figure(page=run[0].page)
    else:
        return [Figure(debris=row_lines(b.rows), page=b.page) if isinstance(b, Table) else b for b in run]
    _fill(float_, run)
    return [float_]
