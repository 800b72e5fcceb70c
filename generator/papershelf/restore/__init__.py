"""Restoration: from a manuscript to a paper. It is pure, and knows nothing of files or HTML."""

from collections.abc import Callable

from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.references.citations import link_citations
from papershelf.references.fields import parse_entries
from papershelf.references.lists import find_reference_lists
from papershelf.references.places import place_citations
from papershelf.restore.draft import Draft
from papershelf.restore.markup import parse

PASSES: tuple[Callable[[Draft], None], ...] = (
    find_reference_lists,
    parse_entries,
    link_citations,
    place_citations,
)


def restore(manuscript: Manuscript) -> Paper:
    draft = parse(manuscript)
    for restoration_pass in PASSES:
        restoration_pass(draft)
    return draft.paper
