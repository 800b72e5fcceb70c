"""Parsing: from a manuscript's chunks to blocks of marked text, in any converter's dialect. Nothing is repaired yet."""

from papershelf.model.blocks import Block, Gap
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.restore.characters import mend_characters
from papershelf.restore.draft import Draft
from papershelf.restore.evidence import gather_evidence
from papershelf.restore.markup.bare import add_structure
from papershelf.restore.markup.blocks import parse_blocks
from papershelf.restore.markup.commands import rewrite_commands
from papershelf.restore.markup.notes import rewrite_notes
from papershelf.restore.markup.overlap import join_chunks
from papershelf.restore.markup.pages import mark_pages, number_pages


def parse(manuscript: Manuscript) -> Draft:
    joined = join_chunks(manuscript.chunks)
    stretches = [rewrite_notes(rewrite_commands(mend_characters(mark_pages(text)))) for text in joined]
    evidence = gather_evidence("\n\n".join(stretches))
    blocks: list[Block] = []
    for index, text in enumerate(stretches):
        if index and not (blocks and isinstance(blocks[-1], Gap)):
            blocks.append(Gap())
        blocks += parse_blocks(add_structure(text, evidence, needs_title=not index), evidence)
    paper = Paper(manuscript.id, manuscript.metadata.copy(), manuscript.kind, blocks=number_pages(blocks))
    return Draft(manuscript, paper, evidence)
