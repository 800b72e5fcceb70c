"""Write BibTeX, in UTF-8."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from papershelf.library.keys import reference_keys
from papershelf.model.library import Library
from papershelf.model.metadata import Genre, Metadata
from papershelf.model.person import OTHERS, Person
from papershelf.model.references import Reference
from papershelf.text.inline import plain
from papershelf.writers.exports.genre import genre_of


class EntryType(NamedTuple):
    name: str = "misc"
    venue_field: str = "howpublished"
    publisher_field: str = "publisher"
    fixed: tuple[tuple[str, str], ...] = ()


ENTRY_TYPES = {
    Genre.ARTICLE: EntryType("article", "journal"),
    Genre.CONFERENCE_PAPER: EntryType("inproceedings", "booktitle"),
    Genre.PREPRINT: EntryType(fixed=(("pubstate", "prepublished"),)),
    Genre.BOOK: EntryType("book"),
    Genre.CHAPTER: EntryType("incollection", "booktitle"),
    Genre.THESIS: EntryType("phdthesis", publisher_field="school", fixed=(("type", "Thesis"),)),  # of any degree
    Genre.REPORT: EntryType("techreport", publisher_field="institution"),
    Genre.OTHER: EntryType(),
}
# BibTeX counts braces even after a backslash, so they are written by name.
NAMED = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
LIGATURES = "-`'"  # TeX would make one sign of two of these
SPECIAL = re.compile(rf"([{LIGATURES}\\{{}}~^<>&%$#_])(?:(?<![{LIGATURES}])|(?=\1))")
UNSAFE_IN_ADDRESS = re.compile(r"[\\{}\s]")
INNER_CAPITAL_WORD = re.compile(r"(?<![\w\\])\w+?[A-Z]\w*")
NAME_SYNTAX = re.compile(r",|\band\b", re.IGNORECASE)


def paper_bibtex(metadata: Metadata, key: str) -> str:
    return _entry(key, metadata, metadata.url or metadata.original_address, {})


def references_bibtex(references: Sequence[Reference]) -> str:
    """An entry in which no title was found keeps its printed text as a note."""
    return "\n".join(
        _entry(key, entry, entry.url, _details(entry))
        for key, entry in zip(reference_keys(references), references, strict=True)
    )


def library_bibtex(library: Library) -> str:
    papers = sorted(library.papers, key=lambda paper: paper.id)
    return "\n".join(paper_bibtex(paper.metadata, library.links[paper.id].citation_key) for paper in papers)


def _details(entry: Reference) -> dict[str, str]:
    return {"note": "" if entry.title else _escaped(plain(entry.text))}


def _entry(key: str, work: Metadata | Reference, url: str, details: dict[str, str]) -> str:
    entry_type = ENTRY_TYPES[genre_of(work)]
    fields = {
        "author": " and ".join(map(_name, work.authors)),
        "editor": " and ".join(map(_name, work.editors)) if isinstance(work, Metadata) else "",
        "title": INNER_CAPITAL_WORD.sub(_braced, _escaped(work.title)),  # styles lower-case what is not in braces
        entry_type.venue_field: _escaped(work.venue),
        "volume": _escaped(work.volume),
        "number": _escaped(work.issue),
        "pages": _escaped(work.pages).replace("-", "--"),
        entry_type.publisher_field: _escaped(work.publisher) if isinstance(work, Metadata) else "",
        "year": str(work.year or ""),
        "doi": _verbatim(work.doi),
        "eprint": _verbatim(work.arxiv_id),
        "archiveprefix": work.arxiv_id and "arXiv",
        "url": _verbatim(url),
        **dict(entry_type.fixed),
        **details,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type.name}{{{key},\n{lines}}}\n"


@lru_cache(maxsize=20_000)
def _name(name: Person) -> str:
    if name == OTHERS:
        return str(name)
    if not name.given:
        return f"{{{_escaped(str(name))}}}"
    parts = filter(None, (name.surname, name.suffix, name.given))
    return ", ".join(f"{{{_escaped(part)}}}" if NAME_SYNTAX.search(part) else _escaped(part) for part in parts)


def _braced(word: re.Match[str]) -> str:
    return f"{{{word[0]}}}"


def _escaped(text: str) -> str:
    return text if text.isalnum() or not text else SPECIAL.sub(_escape, " ".join(text.split()))


def _escape(match: re.Match[str]) -> str:
    sign = match[0]
    return f"{sign}{{}}" if sign in LIGATURES else NAMED.get(sign, f"\\{sign}")


def _verbatim(address: str) -> str:
    return address and UNSAFE_IN_ADDRESS.sub(lambda match: quote(match[0]), address)
