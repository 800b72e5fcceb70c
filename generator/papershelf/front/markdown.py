"""Take the front matter off the first blocks of a paper that came as Markdown.

"Preprint ¶ ## DEEP W ELLS ¶ ### Ann Lee ¶ Hill College ¶ **Abstract.** We dig"
    →  title "Deep Wells", author Ann Lee, affiliation "Hill College", notice "Preprint", and the abstract
"""

from itertools import pairwise, takewhile

from papershelf.front.authors.lines import opening_authors
from papershelf.front.clues import Clues, mailboxes_in
from papershelf.front.filling import fill_in
from papershelf.front.fragments import cut_at_labels, gather_pieces
from papershelf.front.given_title import locate_title, shares_words
from papershelf.front.labels import abstract_label
from papershelf.front.pieces import LONGEST_HEADING, Piece, Wording
from papershelf.front.sorting import sort_front
from papershelf.front.title import Title, choose_title, with_second_part
from papershelf.front.title_text import printed_title, spell_title
from papershelf.model.blocks import Block, Figure, Gap, Heading, Paragraph, TextBlock
from papershelf.model.draft import Dialect, Draft
from papershelf.model.paper import Note
from papershelf.text.keys import letters
from papershelf.text.sections import names_usual_section

FRONT_BLOCKS = 400  # a large collaboration lists its members and institutes for pages
FRONT_PAGES = 3
FRONT_PROSE = 7000  # characters; without page numbers, the first page is over after this much prose
COMMAS_TO_AN_ARTICLE = 4  # a list of names or addresses has more
LONGEST_PREAMBLE = 1500  # characters of prose before the title


def read_front_matter(draft: Draft) -> None:
    paper = draft.paper
    given = " ".join(paper.metadata.title.split())
    cut_at_labels(paper.blocks, _front_end(draft))
    printed = locate_title(paper.blocks, letters(given)) if given else []
    blocks = paper.blocks[: _front_end(draft)]
    sources = gather_pieces(blocks, printed, draft.evidence)
    pieces = list(sources)
    text = " ".join(chunk.text for chunk in draft.manuscript.chunks)
    clues = Clues(draft.evidence, text, [box for piece in pieces for box in mailboxes_in(piece.text)])
    index = next((i for i, piece in enumerate(pieces) if printed and sources[piece][0] is printed[0]), None)
    if index is not None:
        title = Title(with_second_part(pieces, index, clues), True)
    else:
        title = choose_title(_head(pieces), [given], clues)
        if not (title.pieces or given) and _opens_with_title(paper.blocks):
            title = Title([piece for piece in pieces[:1] if sources[piece][0] is paper.blocks[0]], True)
    as_printed = printed_title(title.pieces, draft.evidence)
    is_other = bool(given) and not printed and not shares_words(given, as_printed)
    paper.metadata.title = spell_title(given, "" if is_other else as_printed, draft.evidence) or paper.id
    if draft.evidence.dialect is Dialect.CLEAN and title.pieces:
        _mark_brief_sections(pieces[pieces.index(title.pieces[-1]) + 1 :], clues)
    front = sort_front(pieces, [] if is_other and not title.is_sure else title.pieces, clues)
    front.notices[:0] = front.title if is_other else []
    if printed and len(letters(paper.metadata.title)) < len(letters(as_printed)):
        front.byline.affiliations[:0] = [piece.text for piece in title.pieces[1:]]
    taken = {id(block) for piece in front.pieces for block in sources[piece]}
    last = max((index for index, block in enumerate(blocks) if id(block) in taken), default=0)
    first_kept = next((i for i, b in enumerate(blocks) if isinstance(b, TextBlock) and id(b) not in taken), last)
    logos = {id(block) for block in blocks[:first_kept] if isinstance(block, Figure) and not block.pictures}
    paper.blocks[: len(blocks)] = [block for block in blocks if id(block) not in taken and id(block) not in logos]
    fill_in(paper, front, title.is_sure or bool(given))
    if draft.evidence.keeps_line_wraps:  # such a converter mixes columns, so a notice may hold a part of the text
        paper.notes += [Note("", text, 1) for text in paper.administrative]
        paper.administrative = []
    if not front.abstract:
        _set_label_apart(paper.blocks)


def _opens_with_title(blocks: list[Block]) -> bool:
    """The one top heading of a text, at its very start, is its title even if it is as slight as "RNA" or "Report"."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if len(headings) <= 1 or headings[0] is not blocks[0] or names_usual_section(headings[0].text):
        return False
    return headings[0].text[:1].isalpha() and all(other.level > headings[0].level for other in headings[1:])


def _mark_brief_sections(pieces: list[Piece], clues: Clues) -> None:
    """A writer's heading over a list or a few words opens the body too, unless the abstract is still to come."""
    if any(piece.wording is Wording.ABSTRACT for piece in pieces):
        return
    for piece, below in pairwise(pieces):
        is_brief = piece.type and not below.is_heading and piece.wording is below.wording is Wording.OTHER
        if is_brief and not (piece is pieces[0] and opening_authors(piece, clues)):
            piece.wording = Wording.HEADING
            return


def _set_label_apart(blocks: list[Block]) -> None:
    """An abstract that is too damaged to gather is still a section."""
    for index, block in enumerate(blocks[:FRONT_BLOCKS]):
        if isinstance(block, TextBlock) and (label := abstract_label(block.text)) and label.key == "abstract":
            rest = [Paragraph(label.rest, page=block.page)] if label.rest else []
            blocks[index : index + 1] = [Heading("Abstract", 2, page=block.page), *rest]
            return


def _front_end(draft: Draft) -> int:
    """After the page on which the introduction starts, at the latest."""
    prose, last_page = 0, FRONT_PAGES
    for index, block in enumerate(draft.paper.blocks[:FRONT_BLOCKS]):
        if isinstance(block, Gap) or block.page > last_page or (prose > FRONT_PROSE and block.page != 1):
            return index
        if isinstance(block, TextBlock):
            prose += len(block.text) * (block.text.count(" the ") > block.text.count(",") // COMMAS_TO_AN_ARTICLE)
            if len(block.text) < LONGEST_HEADING and letters(block.text).endswith("introduction") and prose:
                last_page = block.page
    return min(len(draft.paper.blocks), FRONT_BLOCKS)


def _head(pieces: list[Piece]) -> list[Piece]:
    """Those among which the title can be: only notices and a little prose come before it.

    What follows a heading and then the abstract is a part of that abstract, or the title in another language.
    """
    prose, has_heading = 0, False

    def is_early(piece: Piece) -> bool:
        nonlocal prose, has_heading
        if has_heading and piece.wording is Wording.ABSTRACT:
            return False
        has_heading |= piece.is_heading and piece.wording in (Wording.OTHER, Wording.PROSE)
        prose += len(piece.text) * (piece.wording is Wording.PROSE)
        return prose < LONGEST_PREAMBLE and piece.wording is not Wording.HEADING

    return list(takewhile(is_early, pieces))
