"""Find the true headings, and turn the false ones into text.

"**2.1** **Neap Tide** ↵ We begin"  →  Heading("Neap Tide", level=2, number="2.1"), Paragraph("We begin")
Heading("Depth")                   →  Paragraph("Depth")
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from papershelf.model.blocks import Block, Heading, PageBreak, Paragraph
from papershelf.model.draft import Dialect, Draft, Evidence
from papershelf.restore.structure.outline.candidates import Candidate, Levels, find_candidates
from papershelf.restore.structure.outline.scores import weigh
from papershelf.restore.structure.outline.selection import select_headings
from papershelf.restore.structure.outline.wrapping import take_second_line
from papershelf.text.hyphens import mend_hyphens
from papershelf.text.inline import STRONG, STRONG_END, balanced, plain
from papershelf.text.keys import letters
from papershelf.text.sections import names_usual_section
from papershelf.text.spelling import is_in_capitals, respell, unstyled

LONGEST_LABEL = 40  # characters; a false heading this short, such as "Keywords", is still a label
PART_OF_TITLE = re.compile(r"(.{20,300})(?: [-–—]|:) ([^:]{1,40})")


def find_outline(draft: Draft) -> None:
    evidence = draft.evidence
    blocks = draft.paper.blocks
    candidates = list(find_candidates(blocks, evidence))
    for candidate in candidates:
        take_second_line(candidate, blocks, evidence)
        candidate.score = weigh(candidate, blocks)
    levels = select_headings(candidates, blocks, evidence)
    by_block: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in levels:
        by_block[candidate.index].append(candidate)
    second_lines = {candidate.next_index for candidate in levels}
    rebuilt: list[Block] = []
    for index, block in enumerate(blocks):
        if index in second_lines:
            continue
        if type(block) is Heading or (index in by_block and isinstance(block, Paragraph)):
            rebuilt += _cut(block, sorted(by_block[index], key=lambda c: c.start), levels, draft.evidence)
        else:
            rebuilt.append(block)
    draft.paper.blocks = list(_without_title(list(_without_repeats(rebuilt)), letters(draft.paper.metadata.title)))


def _without_title(blocks: list[Block], title: str) -> Iterator[Block]:
    """The heading "Old Tide Gauges - Appendix" is "Appendix", or nothing if a usual section opens right under it."""
    for index, block in enumerate(blocks):
        if type(block) is Heading and (part := PART_OF_TITLE.fullmatch(block.text)) and letters(part[1]) == title:
            following = next((later for later in blocks[index + 1 :] if not isinstance(later, PageBreak)), None)
            if isinstance(following, Heading) and names_usual_section(following.text):
                continue
            block.text = balanced(part[2])
        yield block


def _without_repeats(blocks: list[Block]) -> Iterator[Block]:
    """A section's name at the top of its later pages is a running head."""
    current = ""
    previous: Block | None = None
    for block in blocks:
        if type(block) is not Heading:
            yield block
        elif block.printed != current or type(previous) is not PageBreak:
            current = block.printed
            yield block
        previous = block


def _cut(block: Heading | Paragraph, found: list[Candidate], levels: Levels, evidence: Evidence) -> Iterator[Block]:
    if not found and not evidence.keeps_line_wraps and len(block.text) < LONGEST_LABEL:
        yield Paragraph(STRONG + unstyled(block.text) + STRONG_END, page=block.page)
        return
    position = 0
    for candidate in found:
        if candidate.start < position:
            continue
        yield from _paragraph(block.text[position : candidate.start], block.page)
        yield _heading(candidate, levels[candidate], block.page, evidence)
        position = candidate.end
    yield from _paragraph(block.text[position:], block.page)


def _paragraph(text: str, page: int) -> Iterator[Paragraph]:
    if text and plain(text).strip():
        yield Paragraph(balanced(text.strip()), page=page)


def _heading(candidate: Candidate, level: int, page: int, evidence: Evidence) -> Heading:
    title = candidate.title
    if evidence.dialect is not Dialect.CLEAN or is_in_capitals(title):
        title = respell(mend_hyphens(title, evidence), evidence).rstrip(".:： ")
    return Heading(title, level, candidate.number.printed if candidate.number else "", page=page)
