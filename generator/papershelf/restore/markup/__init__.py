"""Parsing: from a manuscript's chunks to blocks of marked text. Nothing is repaired yet."""

from papershelf.model.blocks import Block, Gap
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.restore.characters import mend_characters
from papershelf.restore.draft import Draft
from papershelf.restore.evidence import gather_evidence
from papershelf.restore.markup.blocks import number_pages, parse_blocks
from papershelf.restore.markup.overlap import join_chunks


def parse(manuscript: Manuscript) -> Draft:
    stretches = [mend_characters(text) for text in join_chunks(manuscript.chunks)]
    evidence = gather_evidence("\n\n".join(stretches))
    blocks: list[Block] = []
    for index, text in enumerate(stretches):
        if index:
            blocks.append(Gap())
        blocks += parse_blocks(text, evidence)
    number_pages(blocks)
    paper = Paper(manuscript.id, manuscript.metadata.copy(), manuscript.kind, blocks=blocks)
    return Draft(manuscript, paper, evidence)
