"""Parsing: from a manuscript's chunks to blocks of marked text, in any converter's dialect. Nothing is repaired yet."""

from papershelf.model.blocks import Block, Gap
from papershelf.model.draft import Draft
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.restore.parse.bare import add_structure
from papershelf.restore.parse.blocks import parse_blocks
from papershelf.restore.parse.commands import rewrite_commands
from papershelf.restore.parse.comments import without_comments
from papershelf.restore.parse.evidence import gather_evidence
from papershelf.restore.parse.glyphs import spell_glyphs
from papershelf.restore.parse.link_targets import with_inline_targets
from papershelf.restore.parse.markdown import rewrite_underlines
from papershelf.restore.parse.notes import rewrite_notes
from papershelf.restore.parse.overlap import join_chunks
from papershelf.restore.parse.pages import mark_pages, number_pages
from papershelf.text.characters import mend_characters
from papershelf.text.stamps import without_stamps


def parse(manuscript: Manuscript) -> Draft:
    stretches = [_in_one_form(text) for text in join_chunks(manuscript.chunks)]
    evidence = gather_evidence("\n\n".join(stretches))
    blocks: list[Block] = []
    for index, text in enumerate(stretches):
        if index and not (blocks and isinstance(blocks[-1], Gap)):
            blocks.append(Gap())
        blocks += parse_blocks(add_structure(text, evidence, needs_title=not index), evidence)
    paper = Paper(manuscript.id, manuscript.metadata.copy(), manuscript.kind, blocks=number_pages(blocks))
    return Draft(manuscript, paper, evidence)


def _in_one_form(text: str) -> str:
    """Rewrite what converters and writers spell in several ways, and leave out what was never the paper's."""
    text = without_stamps(mend_characters(spell_glyphs(mark_pages(without_comments(text)))))
    return rewrite_underlines(rewrite_notes(rewrite_commands(with_inline_targets(text))))
