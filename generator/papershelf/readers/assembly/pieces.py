"""From one row to a piece of a paper, and from a paper's pieces to its chunks in reading order."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from papershelf.model.manuscript import Chunk
from papershelf.readers.columns.fields import Fields, first_value, simplified, value_at
from papershelf.readers.columns.keys import OPAQUE_ID
from papershelf.readers.columns.roles import ColumnRoles
from papershelf.readers.columns.text_values import text_of

NUMBER = re.compile(r"\d{1,15}")
SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+\d{1,2}")
MARKDOWN_HEADING = re.compile(r"\n#{1,6} ")
LATER_SECTION = re.compile(r"#+ \**(?:[2-9]|1\d)\.?(?:\d\.?)*\** ")
PATH_SEPARATOR = re.compile(r" (?:>+|›|»|/|→) ")
SHUFFLED = 0.25  # with more backward steps than this between pages, the rows are not in reading order

# How the kinds of element that layout parsers name are written in Markdown.
PICTURE_TEXT = "<!-- Start of picture text -->\n{}\n<!-- End of picture text -->"
ELEMENTS = {
    "sectionheader": "## {}",
    "listitem": "- {}",
    "image": PICTURE_TEXT,
    "picture": PICTURE_TEXT,
    "formula": "```formula\n{}\n```",
    "codesnippet": "```\n{}\n```",
}
OWN_MARKER = re.compile(r"[-*+] |\[|\(?\w{1,3}[.)]|\$\$|\\\[|```|#|!\[|<!--")


@dataclass(slots=True)
class Piece:
    chunk: Chunk
    order: tuple[int, ...]  # empty when the row does not say
    title: str  # its paper's or its section's
    starts_late: bool = False


def piece_of(record: Fields, text: str, columns: ColumnRoles) -> Piece:
    roles = columns.by_role
    title = first_value(record, roles["title"])
    page = _numbers(first_value(record, roles["page"])) if roles["page"] else ()
    order = _numbers(first_value(record, roles["order"])) if roles["order"] else ()
    if roles["kind"] and roles["kind"][0][-1] != "chunk_type":  # which labels a whole chunk, and only as a hint
        text = _element(record, text, columns)
    return Piece(
        Chunk(text, page[0] if page else None, _headings(record, columns)),
        order,
        title if isinstance(title, str) else text_of(title),
    )


def _numbers(value: Any) -> tuple[int, ...]:
    """The numbers in a value such as "12", "p3_c10" or "1.2E+01"."""
    text = text_of(value)
    if SCIENTIFIC.fullmatch(text):
        return (round(float(text.replace(",", "."))),)
    return () if OPAQUE_ID.search(text) else tuple(map(int, NUMBER.findall(text)))


def _element(record: Fields, text: str, columns: ColumnRoles) -> str:
    def value(role: str) -> str:
        return text_of(first_value(record, columns.by_role[role]))

    kind = value("kind")
    if value("table") or value("image"):
        body = value("table") or f"![]({value('image')})"
        return "\n\n".join(filter(None, (body, value("caption")))) if kind != "equation" or not text else text
    if (kind == "Title" or value("level") not in ("", "0")) and "\n" not in text:
        return f"## {text}"
    return ELEMENTS.get(simplified(kind), "{}").format(text) if text and not OWN_MARKER.match(text) else text


def _headings(record: Fields, columns: ColumnRoles) -> tuple[str, ...]:
    """One field has the whole path, or there is a field for each level."""
    found: list[Any] = []
    for path in columns.by_role["section"]:
        value = value_at(record, path)
        if value and path[-1][-1].isdigit():
            found.append(value)
        elif value:
            found = value if isinstance(value, list) else PATH_SEPARATOR.split(text_of(value).strip("/"))
            break
    return tuple(name for name in found if isinstance(name, str) and name.strip() and not name.isdigit())


def chunks_of(pieces: list[Piece]) -> list[Chunk]:
    pieces = _in_order(pieces)
    chunks = [piece.chunk for piece in pieces]
    if any(chunk.page == 0 for chunk in chunks):
        for chunk in chunks:
            chunk.page = None if chunk.page is None else chunk.page + 1
    _settle_headings(pieces)
    if pieces[0].starts_late or LATER_SECTION.match(chunks[0].text):
        chunks.insert(0, Chunk("", cut_short=True))
    return chunks


def _in_order(pieces: list[Piece]) -> list[Piece]:
    has_pages = all(piece.chunk.page is not None for piece in pieces)
    if all(piece.order for piece in pieces):
        if len({piece.order for piece in pieces}) == len(pieces):
            return sorted(pieces, key=lambda piece: piece.order)
        if has_pages and _restarts_on_each_page(pieces):
            return sorted(pieces, key=lambda piece: (piece.chunk.page, piece.order))
    pages = [piece.chunk.page or 0 for piece in pieces]
    if has_pages and sum(after < before for before, after in pairwise(pages)) > max(SHUFFLED * len(pages), 1):
        return sorted(pieces, key=lambda piece: piece.chunk.page or 0)
    return pieces


def _restarts_on_each_page(pieces: list[Piece]) -> bool:
    """As against in each section, where only the order of the rows can be trusted."""
    orders = defaultdict(list)
    for piece in pieces:
        orders[piece.chunk.page].append(piece.order)
    return len({min(page) for page in orders.values()}) == 1 and all(len(set(p)) == len(p) for p in orders.values())


def _settle_headings(pieces: list[Piece]) -> None:
    """Keep the rows' headings only where the text has lost its own."""
    if not any(piece.chunk.headings for piece in pieces) and len({piece.title for piece in pieces} - {""}) > 1:
        for piece in pieces:
            piece.chunk.headings = (piece.title,) if piece.title else ()
    sections = len({piece.chunk.headings for piece in pieces} - {()})
    headed = (len(MARKDOWN_HEADING.findall("\n" + piece.chunk.text)) for piece in pieces)
    if sections and 2 * sum(headed) >= sections:
        for piece in pieces:
            piece.chunk.headings = ()
