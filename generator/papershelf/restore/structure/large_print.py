"""Part the headings and paragraphs that an extractor ran into one heading, because all were in large type.

Heading("**2. Method** We start from the ...")  →  Heading("**2. Method**"), Paragraph("We start from the ...")
Heading("Methods Study Area")                   →  Heading("Methods"), Heading("Study Area")
"""

import re
from collections import Counter
from collections.abc import Iterator

from papershelf.model.blocks import Block, Heading, Paragraph, Table
from papershelf.model.draft import Dialect, Draft
from papershelf.restore.structure.floats.tables import UNNAMED_COLUMN
from papershelf.text.inline import EM, EM_END, STRONG, STRONG_END, Text, plain, strong
from papershelf.text.keys import letters
from papershelf.text.prose import RUN_OF_WORDS
from papershelf.text.sentences import ends_sentence

LONGEST_HEADING = 160  # characters
LONGEST_TAIL = 50  # characters after the bold part of a heading, such as a symbol in italics
MOST_RUNS_OF_WORDS = 4  # in a long heading
SHARE_IN_HEADINGS = 0.1  # of the text: no paper has that much in true headings
CAUGHT_HEADING = re.compile(
    r" ?(#{2,6}) (\d\d?\.?(?: [A-Z]{2,20}){1,8}(?= [a-z])|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=(?: [a-z]+){3})"
    r"|[^\n#]{3,160}$)"
)
_IN_BOLD = f"[^{STRONG}{STRONG_END}]"
_NUMBER = rf"(?:\d\d?|[A-H](?=[.{STRONG_END}]))(?:\.\d\d?)*\.?"
EMBEDDED_HEADING = re.compile(
    rf"({STRONG}(?:{_NUMBER}(?:{STRONG_END} {STRONG}| )[A-Z]{_IN_BOLD}*|(?i:abstract|references|acknowledge?ments?))"
    rf"{STRONG_END}(?: {STRONG}(?!\d){_IN_BOLD}+{STRONG_END})*"
    rf"|{EM}\d\d?(?:\.\d\d?)+\.? [A-Z][^{EM}{EM_END}]*{EM_END})"
)
# A section's name, and straight after it its first subsection's.
WITH_SUBHEADING = re.compile(
    r"(Introduction|(?:Materials? and [Mm]|M)ethods?|Results(?: and [Dd]iscussion)?|Discussion) (?!And\b)([A-Z][a-z].*)"
    r"|((\d\d?(?:\.\d\d?)?)\.? \D+) (\4\.1\b\.? \D+)"
)
# The first line of the next column follows a title in capitals, or a usual one; two spaces follow one that is run in.
WITH_PROSE = re.compile(
    r"(\d\d?\.? (?:\| )?[A-Z]{4}[A-Z ]*|(?i:introduction|methods|results|discussion|conclusions?)(?=.{40})"
    r"(?! (?:of|and|on|for|from|to|in|with)\b)) ([a-z]{2}.*|\d{4}\).*)|([A-Z][^.]{3,100}\.)  +([A-Z\d].*)"
)
NUMBERED_TITLE = re.compile(rf"{STRONG}?\d\d?(?:\.\d\d?)+\.?{STRONG_END}? {STRONG}?[A-Z][a-z]{{2}}\D*")


def demote_large_print(draft: Draft) -> None:
    dialect = draft.evidence.dialect
    if dialect is Dialect.CLEAN:
        return
    blocks = draft.paper.blocks if dialect is Dialect.BARE else list(_with_headings_freed(draft.paper.blocks))
    headings = [block for block in blocks if type(block) is Heading]
    body_levels = _body_levels(headings, blocks)
    names = {letters(heading.text) for heading in headings}
    draft.paper.blocks = parted = []
    for block in blocks:
        if type(block) is not Heading:
            parted.append(block)
        elif dialect is Dialect.EXTRACTED and (pair := _in_two(block, names, block.level in body_levels)):
            parted += pair
        else:
            parted += _split(block, body_levels)


def _with_headings_freed(blocks: list[Block]) -> Iterator[Block]:
    """A heading can end up inside a line of the column beside it, or as the first row of the table below it."""
    for block in blocks:
        if (
            type(block) is Paragraph
            and "#" in block.text
            and "## " in block.text
            and (match := CAUGHT_HEADING.search(block.text))
        ):
            rest = f"{block.text[: match.start()]}\n{block.text[match.end() :].lstrip()}"
            yield Paragraph(rest.strip(), page=block.page)
            yield Heading(match[2], len(match[1]), page=block.page)
            continue
        if type(block) is Table and len(block.rows) > 1 and not block.spans and _is_heading(block.rows[0]):
            yield Paragraph(strong(plain(block.rows.pop(0)[0])), page=block.page)
        yield block


def _is_heading(row: list[Text]) -> bool:
    others = (not cell or UNNAMED_COLUMN.fullmatch(cell) for cell in row[1:])
    return bool(row and NUMBERED_TITLE.fullmatch(row[0])) and all(others)


def _body_levels(headings: list[Heading], blocks: list[Block]) -> set[int]:
    sizes: Counter[int] = Counter()
    for heading in headings:
        if len(heading.text) > LONGEST_HEADING:
            sizes[heading.level] += len(heading.text)
    total = sum(len(block.text) for block in blocks if isinstance(block, (Heading, Paragraph))) if sizes else 0
    return {level for level, size in sizes.items() if size > SHARE_IN_HEADINGS * total}


def _in_two(heading: Heading, names: set[str], is_body_type: bool) -> list[Block]:
    text, level, page = heading.text, heading.level, heading.page
    if is_body_type:
        return []
    if match := WITH_PROSE.fullmatch(text):
        title = Heading(match[1], level, page=page) if match[1] else None
        prose = Paragraph(match[2] or f"{strong(match[3])} {match[4]}", page=page)
        return [title, prose] if title else [prose]
    if len(text) <= LONGEST_HEADING and (match := WITH_SUBHEADING.fullmatch(text)):
        first, second = match[1] or match[3], match[2] or match[5]
        if match[3] or letters(first) not in names:
            return [Heading(first, level, page=page), Heading(second, level + 1, page=page)]
    return []


def _split(heading: Heading, body_levels: set[int]) -> Iterator[Block]:
    parts = EMBEDDED_HEADING.split(heading.text)
    is_one_heading = len(parts[1::2]) == 1 and not parts[0] and len(parts[-1]) < LONGEST_TAIL
    if is_one_heading and heading.level not in body_levels:
        parts = ["", heading.text]
    for index, part in enumerate(map(str.strip, parts)):
        if not part:
            continue
        is_embedded = index % 2 == 1
        if not is_embedded and (heading.level in body_levels or _is_paragraph(part)):
            yield Paragraph(part, page=heading.page)
        else:
            yield Heading(part, heading.level, page=heading.page)


def _is_paragraph(text: Text) -> bool:
    if len(text) <= LONGEST_HEADING or len(shown := plain(text)) <= LONGEST_HEADING:
        return False
    return ends_sentence(text) or len(RUN_OF_WORDS.findall(shown)) > MOST_RUNS_OF_WORDS
