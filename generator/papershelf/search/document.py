"""What search keeps of one page, packed so that it can be cached and passed between processes."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from papershelf.search.terms import terms_of

# Pagefind weighs an h1 7, an h2 6 and so on down to 1 for text. A work should outrank those that only cite it.
_FOR_PAGEFIND = (
    b"<html><body><h1> %b </h1><h2> %b </h2><h5> %b </h5><p> %b </p><p data-pagefind-weight=0.2> %b </p>"
    b"<p> of </p></body></html>"  # Pagefind refuses a page without words, and no query has this one
)
# Higher levels cost far more time than they save bytes.
_COMPRESSION = 4
# In the vocabulary, a word of a title or an author's name counts as if this many more documents had it.
_NAME_WEIGHT = 3


@dataclass(slots=True)
class Section:
    anchor: str = ""
    heading: str = ""
    passages: list[str] = field(default_factory=list)
    cites: bool = False  # a list of other people's works


class Document(NamedTuple):
    card: bytes  # JSON: what a result shows and filters look at
    html: bytes  # what Pagefind reads
    words: bytes  # each of its terms once, and those of its title and authors again
    text: bytes  # compressed JSON: the sections, from which the browser cuts excerpts

    @classmethod
    def unpack(cls, packed: bytes) -> "Document":
        return cls(*packed.split(b"\n", len(cls._fields) - 1))


def pack(card: dict[str, Any], identity: str, sections: Sequence[Section]) -> bytes:
    """`identity` is what names the page apart from its title: authors, year and identifiers."""
    texts = [(section, "\n".join(passage.replace("\n", " ") for passage in section.passages)) for section in sections]
    title, names = terms_of(card["title"]), terms_of(identity)
    fields = (
        title,
        names,
        terms_of(" ".join(section.heading for section in sections)),
        terms_of(" ".join(text for section, text in texts if not section.cites)),
        terms_of(" ".join(text for section, text in texts if section.cites)),
    )
    html = _FOR_PAGEFIND % tuple(map(b" ".join, fields))
    words = b" ".join([*dict.fromkeys(chain(*fields)), *(title + names) * _NAME_WEIGHT])
    shown = [
        (section.anchor, section.heading, text, section.cites) for section, text in texts if text or section.heading
    ]
    known = {name: value for name, value in card.items() if value or name == "title"}
    return b"\n".join(Document(as_json(known), html, words, compressed(shown)))


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def compressed(value: object) -> bytes:
    """Compressed here, since not every host would, and the site must stay small."""
    return gzip.compress(as_json(value), _COMPRESSION, mtime=0)
