"""Restoration: from a manuscript to a paper. It is pure, and knows nothing of files or HTML."""

from collections.abc import Callable

from papershelf.model.manuscript import Manuscript
from papershelf.model.metadata import Kind
from papershelf.model.paper import Paper
from papershelf.references.citations import link_citations
from papershelf.references.fields import parse_entries
from papershelf.references.lists import find_reference_lists
from papershelf.references.places import place_citations
from papershelf.restore.anchors import set_anchors
from papershelf.restore.author_notes import attach_author_notes
from papershelf.restore.baselines import lower_false_superscripts
from papershelf.restore.contents import fold_contents
from papershelf.restore.corrections import apply_replacements, withhold_text
from papershelf.restore.crossrefs import link_cross_references
from papershelf.restore.description import describe
from papershelf.restore.draft import Draft
from papershelf.restore.fences import unfence_prose
from papershelf.restore.floats import gather_floats
from papershelf.restore.footnotes import lift_footnotes
from papershelf.restore.formulas import set_formulas_apart
from papershelf.restore.front import read_front_matter
from papershelf.restore.furniture import remove_furniture
from papershelf.restore.large_print import demote_large_print
from papershelf.restore.lists import find_lists
from papershelf.restore.markup import parse
from papershelf.restore.outline import find_outline
from papershelf.restore.paragraphs import join_paragraphs
from papershelf.restore.spacing import close_up_spaces
from papershelf.restore.superscripts import raise_superscripts
from papershelf.restore.talk import parse_talk
from papershelf.restore.talk.works import list_works
from papershelf.restore.words import mend_words

PASSES: tuple[Callable[[Draft], None], ...] = (
    unfence_prose,
    lower_false_superscripts,
    demote_large_print,
    remove_furniture,
    fold_contents,
    read_front_matter,
    find_outline,
    lift_footnotes,
    find_reference_lists,
    gather_floats,
    set_formulas_apart,
    find_lists,
    join_paragraphs,
    mend_words,
    set_anchors,
    parse_entries,
    link_citations,
    raise_superscripts,
    close_up_spaces,
    attach_author_notes,
    link_cross_references,
    apply_replacements,
    place_citations,
    describe,
    withhold_text,
)
TALK_PASSES: tuple[Callable[[Draft], None], ...] = (
    mend_words,
    list_works,
    apply_replacements,
    place_citations,
    withhold_text,
)


def restore(manuscript: Manuscript) -> Paper:
    is_talk = manuscript.kind is Kind.TALK
    draft = parse_talk(manuscript) if is_talk else parse(manuscript)
    for restoration_pass in TALK_PASSES if is_talk else PASSES:
        restoration_pass(draft)
    return draft.paper
