"""Mend the words and links that line ends broke, where the paper's own vocabulary supports it.

"cali↵bration of neigh-↵bouring day-↵to-day longterm records"
    →  "calibration of neighbouring day-to-day long-term records"
"""

import re
from functools import partial

from papershelf.model.blocks import Float
from papershelf.model.draft import Dialect, Draft, Evidence
from papershelf.restore.wording import rewrite_apart
from papershelf.restore.wording.links import link_addresses, mend_links
from papershelf.restore.wording.wraps import fused_compounds, unwrap
from papershelf.text.hyphens import mend_hyphens
from papershelf.text.inline import EM, EM_END, LINK, MARKS, STRONG, STRONG_END, Text, on_prose
from papershelf.text.spelling import rejoin_fragments

# A line drawn under text cuts the letters that hang below it out of their words.
LOOSE_DESCENDER = re.compile(r" [gjpqy](?![\w'’])(?<=[A-Za-z] .)")
ITALIC_JOINT, BOLD_JOINT = re.compile(f"{EM_END}([ \n]?){EM}"), re.compile(f"{STRONG_END}([ \n]?){STRONG}")
UNMARKED = re.compile(f"[^{MARKS}]+")
LONGEST_UNDERLINED = 300  # characters: a heading, a caption or a cell, and never a paragraph


def mend_words(draft: Draft) -> None:
    evidence = draft.evidence
    is_clean = evidence.dialect is Dialect.CLEAN
    fused = fused_compounds(evidence) if evidence.keeps_line_wraps else {}

    def mend(text: Text) -> Text:
        text = _mend_marks(text)
        text = text.replace("-\n", "-") if is_clean else mend_hyphens(text, evidence)
        if "\n" in text:
            text = unwrap(text, evidence)
        for closed in [*filter(text.__contains__, fused)]:
            text = on_prose(partial(_replace_word, closed, fused[closed]), text)
        if not is_clean and len(text) < LONGEST_UNDERLINED and LOOSE_DESCENDER.search(text):
            text = UNMARKED.sub(lambda match: _with_descenders(match[0], evidence), text)
        return link_addresses(text)

    def mend_cell(text: Text) -> Text:
        """Only what its own line ends did to it."""
        text = _mend_marks(text) if is_clean else mend_hyphens(_mend_marks(text), evidence)
        return link_addresses(unwrap(text, evidence) if "\n" in text else text)

    rewrite_apart(draft.paper, mend, mend_cell)
    draft.paper.rewrite_front(mend)
    for block in draft.paper.blocks:
        if isinstance(block, Float):
            block.debris = [line if line.isascii() else join_emphasis(line) for line in block.debris]


def _mend_marks(text: Text) -> Text:
    if text.isascii():
        return text
    text = join_emphasis(text)
    return mend_links(text) if LINK in text else text


def join_emphasis(text: Text) -> Text:
    for _ in range(1 + (EM in text and STRONG in text)):  # either may stand inside the other
        if EM_END in text:
            text = "".join(ITALIC_JOINT.split(text))
        if STRONG_END in text:
            text = "".join(BOLD_JOINT.split(text))
    return text


def _with_descenders(text: str, evidence: Evidence) -> str:
    return rejoin_fragments(text, evidence) if LOOSE_DESCENDER.search(text) else text


def _replace_word(old: str, new: str, text: str) -> str:
    """Without a regular expression, since compiling one for each paper would cost more than all the rest."""
    mended, *rest = text.split(old)
    for part in rest:
        mended += (old if mended[-1:].isalnum() or part[:1].isalnum() else new) + part
    return mended
