"""A paper's search document: what it printed, without debris, folded text or anything that we add."""

import re

from papershelf.model.blocks import Abstract, Algorithm, Block, Code, Float, Heading, Inset, Paragraph, Table
from papershelf.model.paper import Paper
from papershelf.model.person import OTHERS
from papershelf.model.references import ReferenceList
from papershelf.search.document import Section, pack
from papershelf.text.inline import SUP, SUP_END, Text, plain, unlinked
from papershelf.text.levels import with_plain_maths
from papershelf.text.subjects import category_name

# Every reader who searches downloads every card, and a collaboration can list thousands. All are still indexed.
AUTHORS_ON_CARD = 20
# Three letters make a word, as against the "x" of x² or the "cm" of cm².
WORD_AT_MARK = re.compile(rf"[{SUP}{SUP_END}](?:(?<=[^\W\d_]{{3}}{SUP})|(?<={SUP_END})(?=[^\W\d_]{{3}}))")


def search_document(paper: Paper) -> bytes:
    metadata = paper.metadata
    identifiers = [identifier for identifier in (metadata.arxiv_id, metadata.doi) if identifier]
    authors = [str(author) for author in metadata.creators if author != OTHERS]
    card = {
        "title": metadata.title,
        "authors": authors[:AUTHORS_ON_CARD],
        "year": metadata.year,
        "ids": identifiers,
        "kind": paper.kind,
        "category": metadata.categories,
        "categoryNames": [*map(category_name, metadata.categories)],
        "tag": metadata.tags,
    }
    identity = [*authors, str(metadata.year or ""), *identifiers, *metadata.tags]
    return pack(card, " ".join(identity), _sections(paper))


def _sections(paper: Paper) -> list[Section]:
    front = [*([] if paper.metadata.authors else paper.byline), *paper.affiliations, paper.metadata.venue]
    front.append(", ".join(paper.metadata.keywords))
    sections = [Section(passages=[_searched(line) for line in front if line])]
    for block in (part for whole in paper.blocks for part in _parts(whole)):
        if isinstance(block, Heading):
            sections.append(Section(block.anchor, _searched(block.printed)))
        elif isinstance(block, ReferenceList):
            sections += [Section(entry.anchor, "", [_searched(entry.text)], cites=True) for entry in block.entries]
        elif passages := [_searched(passage) for passage in _passages(block) if passage]:
            if sections[-1].cites:
                sections.append(Section(sections[-1].anchor))
            sections[-1].passages += passages
    return sections + [Section(note.anchor, "", [_searched(note.text)]) for note in paper.notes]


def _parts(block: Block) -> list[Block]:
    return block.blocks if isinstance(block, Abstract) else [block]


def _passages(block: Block) -> list[Text]:
    if isinstance(block, Paragraph | Code):
        return [block.text]
    if isinstance(block, Inset):
        return [block.title, *(passage for inner in block.blocks for passage in _passages(inner))]
    if not isinstance(block, Float):
        return []
    caption = f"{block.label} {block.caption}".strip()
    if isinstance(block, Table):
        return [caption, *(" ".join(row) for row in block.rows), *block.lines, *block.notes]
    return [caption, *(block.lines if isinstance(block, Algorithm) else ()), *block.notes]


def _searched(text: Text) -> str:
    """A raised mark is no part of the word that it stands at."""
    text = with_plain_maths(text)
    return plain(WORD_AT_MARK.sub("\N{HAIR SPACE}", unlinked(text)) if SUP in text else text)
