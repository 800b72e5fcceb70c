"""Find the true headings, and turn the false ones into text.

"**2.1** **Key Ideas** ↵ We begin"  →  Heading("Key Ideas", level=2, number="2.1"), Paragraph("We begin")
Heading("GPUs")                    →  Paragraph("GPUs")
"""

from collections import defaultdict
from collections.abc import Iterator

from papershelf.model.blocks import Block, Heading, PageBreak, Paragraph
from papershelf.model.inline import balanced, plain
from papershelf.restore.draft import Draft, Evidence
from papershelf.restore.outline.candidates import Candidate, find_candidates
from papershelf.restore.outline.selection import Levels, select_headings
from papershelf.restore.spelling import respell
from papershelf.restore.words import mend_hyphens


def find_outline(draft: Draft) -> None:
    blocks = draft.paper.blocks
    levels = select_headings(find_candidates(blocks, draft.evidence), blocks)
    by_block: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in levels:
        by_block[candidate.index].append(candidate)
    second_lines = {candidate.next_index for candidate in levels}
    rebuilt: list[Block] = []
    for index, block in enumerate(blocks):
        if index in second_lines:
            continue
        if isinstance(block, Heading | Paragraph) and (index in by_block or isinstance(block, Heading)):
            rebuilt += _cut(block, sorted(by_block[index], key=lambda c: c.start), levels, draft.evidence)
        else:
            rebuilt.append(block)
    draft.paper.blocks = list(_without_repeats(rebuilt))


def _without_repeats(blocks: list[Block]) -> Iterator[Block]:
    """A section's name at the top of its later pages is a running head."""
    current, previous = "", None
    for block in blocks:
        is_repeat = isinstance(block, Heading) and block.printed == current and isinstance(previous, PageBreak)
        current = block.printed if isinstance(block, Heading) else current
        previous = block
        if not is_repeat:
            yield block


def _cut(block: Heading | Paragraph, found: list[Candidate], levels: Levels, evidence: Evidence) -> Iterator[Block]:
    position = 0
    for candidate in found:
        if candidate.start < position:
            continue
        yield from _paragraph(block.text[position : candidate.start], block.page)
        yield _heading(candidate, levels[candidate], block.page, evidence)
        position = candidate.end
    yield from _paragraph(block.text[position:], block.page)


def _paragraph(text: str, page: int) -> Iterator[Paragraph]:
    if plain(text).strip():
        yield Paragraph(balanced(text.strip()), page=page)


def _heading(candidate: Candidate, level: int, page: int, evidence: Evidence) -> Heading:
    title = respell(mend_hyphens(candidate.title, evidence), evidence).rstrip(".:： ")
    return Heading(title, level, candidate.number.printed if candidate.number else "", page=page)
