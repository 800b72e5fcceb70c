"""Tell where a list or an entry starts, when the start lies inside a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from papershelf.model.blocks import Block, Heading, Paragraph
from papershelf.references.cues import SOURCE, YEAR_AFTER_AUTHORS
from papershelf.references.entries.authors import Order, read_authors
from papershelf.references.lists.labelled import labelled_starts
from papershelf.references.unmarked import Unmarked
from papershelf.text.inline import Text, lowered, plain
from papershelf.text.sections import names_references

TITLE_IN_TEXT = re.compile(
    r"(?:(?:Notes and r|R) ?(?:eferences|EFERENCES)(?: and [Nn]otes)?|"
    r"B ?(?:ibliography|IBLIOGRAPHY)|参考文献|참고 ?문헌)[.:：]?\s*"
)
SPACED_CAPITAL = re.compile(r"(?<=\A[RB]) |(?<=참고) ")
TITLE_ENDINGS = ("eferences", "EFERENCES", "ibliography", "IBLIOGRAPHY", "文献", "문헌")
SECTION_NUMBER_AT_END = re.compile(r"(?:\A|\n)([\dIVX]{1,4}\.?) \Z")
ANY_LABEL = re.compile(
    r"(?:[\[［][^\[\]\n]{1,60}[\]］]|\(?\d{1,3}[.)]|\d{1,3}(?= ?[A-Z]\.| \w+,? [A-Z]))\s*(?:\(?a\) )?"
)
FIRST_LABEL = re.compile(r"[\[［] ?1 ?[\]］] ?[^\W\da-z]")
ANY_FIRST_LABEL = re.compile(r"[\[［] ?1 ?[\]］]|1\. |1 [A-Z]")
FINISHED_LINE = re.compile(r"[.\d)](?<!\b[A-Z]\.)\n")
OPENING_LENGTH = 600  # characters of a block that show whether it is an entry


def opens_entry(text: str) -> bool:
    if not SOURCE.search(text):
        return False
    if FIRST_LABEL.match(text):
        return True
    label = ANY_LABEL.match(text)
    authors = read_authors(text, label.end() if label else 0)
    if authors is None or not authors.first_given:
        return False
    inverted = authors.order is Order.FAMILY_FIRST and text.startswith(".", authors.end)
    return authors.certain or inverted or bool(label or YEAR_AFTER_AUTHORS.match(text, authors.end))


def with_title_set_apart(block: Block) -> Iterator[Block]:
    """The title of a list is often left inside a paragraph."""
    if type(block) is not Paragraph or not any(map(block.text.__contains__, TITLE_ENDINGS)):
        yield block
        return
    text = Unmarked(block.text)
    title = next(filter(_stands_as_title, TITLE_IN_TEXT.finditer(text.plain)), None)
    if title is None:
        yield block
        return
    number = SECTION_NUMBER_AT_END.search(text.plain, 0, title.start())
    before, _, after = text.cut([number.start() if number else title.start(), title.end()])
    yield from _paragraph(before, block.page)
    yield Heading(
        SPACED_CAPITAL.sub("", title[0]).rstrip(".:：\n ").capitalize(), 1, number[1] if number else "", page=block.page
    )
    yield from _paragraph(after, block.page)


def return_first_label(blocks: list[Block]) -> None:
    """The first label may stand so close under the title that it passes for a subscript: "References₁¶Lee A, …"."""
    for title, entry in pairwise(blocks):
        if isinstance(title, Heading) and type(entry) is Paragraph and lowered("1") in title.text:
            name = title.text.replace(lowered("1"), "")
            if names_references(name):
                title.text, entry.text = name, f"1 {entry.text}"


def with_scrap_set_apart(block: Block) -> list[Block]:
    """After a gap, the text starts with the end of an entry whose start is missing."""
    if type(block) is not Paragraph or opens_entry(plain(block.text[:OPENING_LENGTH])):
        return [block]
    text = Unmarked(block.text)
    for end in FINISHED_LINE.finditer(text.plain, 0, OPENING_LENGTH):
        if opens_entry(text.plain[end.end() : end.end() + OPENING_LENGTH]):
            return [paragraph for piece in text.cut([end.end()]) for paragraph in _paragraph(piece, block.page)]
    return [block]


def _stands_as_title(title: re.Match[str]) -> bool:
    text = title.string
    before, after = text[max(title.start() - 2, 0) : title.start()], text[title.end() : title.end() + OPENING_LENGTH]
    if not after:
        return before[-1:] in ("", "\n") or before == ". "
    set_off = before[-1:] in ("", "\n") or not before[0].isalpha()
    opens_list = FIRST_LABEL.match(after) or opens_entry(after) or _opens_numbered_list(after)
    return bool(opens_list) and (set_off or title[0].isupper())


def _opens_numbered_list(text: str) -> bool:
    return bool(ANY_FIRST_LABEL.match(text)) and len(labelled_starts(text)) > 2 and bool(SOURCE.search(text))


def _paragraph(text: Text, page: int) -> list[Block]:
    return [Paragraph(text.strip(), page=page)] if plain(text).strip() else []
