"""Fill in what the restored paper says of itself, where the data does not: abstract, keywords, year and language.

id "2103.00001"  →  year 2021;  notice "Keywords: tides; gauges"  →  two keywords
"""

import re

from papershelf.front.imprint import read_imprint
from papershelf.front.labels import keywords_label
from papershelf.model.blocks import Paragraph, every_block
from papershelf.model.draft import Draft
from papershelf.model.metadata import Genre
from papershelf.model.paper import Paper
from papershelf.text.inline import BREAK, Text, balanced, plain
from papershelf.text.languages import direction_of, language_of
from papershelf.text.levels import plain_with_levels

ARXIV_YEAR = re.compile(r"(?:^|/)(\d\d)\d\d")
FIRST_ARXIV_YEAR = 1991
KEYWORD_SEPARATORS = [
    re.compile(sign) for sign in (f"[;；·•∙|{BREAK}]", r"[,，、](?![^()]*\))(?!\d)", r"\. | [–—-] |—")
]
LONGEST_KEYWORD = 90  # characters
LONGEST_NOTICE = 2000  # characters
SAMPLE_BLOCKS, SAMPLE_LENGTH = 80, 300  # so many characters of so many blocks show the language
ENOUGH_SAMPLES = 12  # of full length; where there are more, some are passed over


def describe(draft: Draft) -> None:
    paper, metadata = draft.paper, draft.paper.metadata
    metadata.abstract = metadata.abstract or _abstract(paper)
    metadata.keywords = metadata.keywords or _keywords(paper.keywords)
    notes = [note.text for note in paper.notes if not note.mark and note.page <= 1]
    texts = paper.administrative + notes + paper.affiliations
    read_imprint(metadata, [" ".join(plain(text[:LONGEST_NOTICE]).split()) for text in texts])
    if match := ARXIV_YEAR.search(metadata.arxiv_id):
        metadata.year = metadata.year or FIRST_ARXIV_YEAR + (int(match[1]) - FIRST_ARXIV_YEAR) % 100
        metadata.genre = metadata.genre or (Genre.UNKNOWN if metadata.venue else Genre.PREPRINT)
    metadata.language = metadata.language or language_of(_sample(paper))
    metadata.direction = metadata.direction or direction_of(metadata.language)


def _sample(paper: Paper) -> str:
    texts = [block.text for block in every_block(paper.blocks[:SAMPLE_BLOCKS]) if isinstance(block, Paragraph)]
    step = max(sum(len(text) >= SAMPLE_LENGTH for text in texts) // ENOUGH_SAMPLES, 1)
    return " ".join(plain(text[:SAMPLE_LENGTH]) for text in texts[::step])


def _abstract(paper: Paper) -> str:
    blocks = paper.abstract.blocks if paper.abstract else []
    return " ".join(plain_with_levels(block.text) for block in blocks if isinstance(block, Paragraph))


def _keywords(printed: Text) -> list[str]:
    """None where the list does not come apart cleanly."""
    listed = label.rest.rstrip(". ") if (label := keywords_label(printed)) and len(printed) < LONGEST_NOTICE else ""
    separator = next((sign for sign in KEYWORD_SEPARATORS if sign.search(listed)), KEYWORD_SEPARATORS[0])
    keywords = [word for part in separator.split(listed) if (word := plain_with_levels(balanced(part)).strip(" .,"))]
    return keywords if max(map(len, keywords), default=0) <= LONGEST_KEYWORD else []
