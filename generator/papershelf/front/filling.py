"""Put the sorted front matter into the paper."""

import re

from papershelf.front.abstract.text import abstract_block, paragraphs_of
from papershelf.front.authors.tokens import GAP
from papershelf.front.labels import keywords_label
from papershelf.front.pieces import LONGEST_REMARK, Piece, Wording, opening_of
from papershelf.front.sorting import Front
from papershelf.model.blocks import Block, Inset
from papershelf.model.paper import Doubt, DoubtKind, Note, Paper
from papershelf.text.inline import BREAK, STYLES, SUP, SUP_END, Text, balanced, plain, strong
from papershelf.text.keys import folded
from papershelf.text.spelling import unstyled

NEXT_AFFILIATION = re.compile(rf"(?<=[^\W_]{{2}}[,;.])\s(?={SUP}\w{{1,2}}{SUP_END} ?[A-Z])")
FIRST_MARK = re.compile(rf"[{STYLES}]*{SUP}[{STYLES}]*\w{{1,2}}\)?[{STYLES}]*{SUP_END}[{STYLES} ]*[A-Z]")
NEXT_MARK = re.compile(rf"(?<! of)(?<![a-z] and)\s(?={FIRST_MARK.pattern})")
CORRESPONDENCE = re.compile(
    rf"(?<=[.;])\s(?=[{STYLES}*]*(?i:correspond(?:ence|ing author))\b|{SUP}[^{SUP_END}]+{SUP_END} ?[Ee]-?mail:)"
)
PUNCTUATION = re.compile("[,;·•.@]")
LONGEST_KEYWORD = 60  # characters


def fill_in(paper: Paper, front: Front, is_title_sure: bool) -> None:
    metadata, byline = paper.metadata, front.byline
    doubts = {DoubtKind.UNSURE_TITLE: not is_title_sure}
    if not metadata.authors:
        metadata.authors = [author.person for author in byline.authors]
        doubts |= {
            DoubtKind.UNSURE_AUTHORS: byline.is_doubtful or not byline.authors,
            DoubtKind.UNSURE_ORDER: byline.may_be_shuffled,
        }
    paper.doubts += [Doubt(code, 1) for code, holds in doubts.items() if holds]
    paper.byline = [byline.text] if byline.authors else [_tidied(piece.text) for piece in front.unread]
    affiliations = [_tidied(piece.text) for piece in front.remarks] + byline.affiliations
    affiliations += [_tidied(piece.text) for piece in front.affiliations]
    parted = [CORRESPONDENCE.split(part, maxsplit=1) for text in affiliations for part in _one_by_one(text)]
    paper.affiliations = [balanced(affiliation) for affiliation, *_ in parted]
    # What is folded away is never prose, and a cover sheet may have some.
    prose = [piece for piece in front.notices if piece.wording is Wording.PROSE and len(piece.shown) > LONGEST_REMARK]
    paper.notes += [Note("", _tidied(piece.text), piece.page) for piece in prose]
    paper.administrative = _notice_texts([piece for piece in front.notices if piece not in prose])
    paper.administrative += [balanced(text) for _, *correspondence in parted for text in correspondence]
    paper.keywords = next((text for text in paper.administrative if (label := keywords_label(text)) and label.rest), "")
    if paper.keywords:
        paper.administrative.remove(paper.keywords)
    paper.blocks[:0] = map(_inset, front.boxes)
    if front.abstract:
        abstract, rights = abstract_block(front.abstract)
        paper.blocks.insert(0, abstract)
        paper.administrative += rights


def _one_by_one(text: Text) -> list[Text]:
    """Where the first affiliation opens with its mark, each later mark opens one too, with or without a comma."""
    return (NEXT_MARK if FIRST_MARK.match(text) else NEXT_AFFILIATION).split(text)


def _inset(box: list[Piece]) -> Inset:
    title, pieces = (unstyled(box[0].text), box[1:]) if box[0].is_heading else ("", box)
    blocks: list[Block] = [*paragraphs_of(pieces)]
    return Inset(title, blocks, page=box[0].page)


def _notice_texts(notices: list[Piece]) -> list[Text]:
    """A label that stands alone is run into what it labels."""
    texts: list[Text] = []
    for before, piece in zip([None, *notices], notices, strict=False):
        if before and texts and before.is_bare_label and not opening_of(piece.text):
            texts[-1] = f"{strong(unstyled(texts[-1]))} {_tidied(piece.text)}"
        elif folded(piece.shown):
            texts.append(_tidied(piece.text))
    return texts


def is_list_of_lines(text: Text) -> bool:
    """Whether these are short lines with nothing but their ends between them, as a column of keywords is."""
    lines = plain(text).split("\n")
    return len(lines) > 2 and max(map(len, lines)) < LONGEST_KEYWORD and not PUNCTUATION.search("".join(lines))


def _tidied(text: Text) -> Text:
    text = text.replace("\n", BREAK) if is_list_of_lines(text) else text
    return balanced(text.replace(GAP, " ").strip())
