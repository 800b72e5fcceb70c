"""Restoration: from a manuscript to a paper. It is pure, and knows nothing of files or HTML."""

from collections.abc import Callable

from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.restore.draft import Draft
from papershelf.restore.markup import parse

PASSES: tuple[Callable[[Draft], None], ...] = ()


def restore(manuscript: Manuscript) -> Paper:
    draft = parse(manuscript)
    for restoration_pass in PASSES:
        restoration_pass(draft)
    return draft.paper
