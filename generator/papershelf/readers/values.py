"""Read a paper's metadata out of a record, whichever way each value is spelt."""

import re
from collections.abc import Mapping
from dataclasses import fields
from email.utils import parsedate
from typing import Any

from papershelf.model.metadata import Metadata
from papershelf.readers.fields import FieldPath, Record, first_value, paths_in, roles_of
from papershelf.readers.ids import arxiv_id_in, doi_in, web_address

ISO_DATE = re.compile(r"\b(1[5-9]\d\d|20\d\d)(?:[-/](0?[1-9]|1[0-2])(?:[-/](0?[1-9]|[12]\d|3[01]))?)?(?!\d)")
NAME_SEPARATOR = re.compile(r" ?; ?|,? and | & ")
LABEL_SEPARATOR = re.compile(r" ?[,;|] ?")
ARXIV_CATEGORY = re.compile(r"[a-z]+(?:-[a-z]+|(?:-[a-z]+)?\.[\w-]+)")
NOT_A_TITLE = re.compile(
    r"untitled|unknown|none|null|nan|n/a|microsoft word - .*|.*\.(?:pdf|docx?|dvi|tex|md|txt)", re.I
)


def text_of(value: Any) -> str:
    """One line of text. A list stands for its first member."""
    if isinstance(value, list) and value:
        value = value[0]
    if value is None or isinstance(value, dict | list | bool | bytes):
        return ""
    return " ".join(str(value).encode(errors="ignore").decode().split())


def title_of(value: Any) -> str:
    title = text_of(value)
    return "" if NOT_A_TITLE.fullmatch(title) else title


def labels_of(value: Any) -> list[str]:
    """Categories or tags."""
    if isinstance(value, list):
        labels = [text_of(label) for label in value]
    elif all(map(ARXIV_CATEGORY.fullmatch, words := text_of(value).split())):
        labels = words
    else:
        labels = LABEL_SEPARATOR.split(text_of(value))
    return list(dict.fromkeys(filter(None, labels)))


def authors_of(value: Any) -> list[str]:
    if isinstance(value, list):
        return [name for name in map(_person, value) if name]
    names: list[str] = []
    for part in NAME_SEPARATOR.split(text_of(value)):
        pieces = [piece.strip() for piece in part.split(",")]
        is_list = len(pieces) > 2 or all(" " in piece for piece in pieces)  # as against "Family, Given"
        names += pieces if is_list else [_person(part)]
    return [name for name in names if name]


def _person(value: Any) -> str:
    if isinstance(value, dict):
        parts = ("literal", "name", "given", "first", "dropping-particle", "non-dropping-particle", "family", "last")
        words = [value.get(part) for part in (*parts, "suffix")]
    else:
        family_first = value if isinstance(value, list) else text_of(value).split(",", 1)
        words = [*family_first[1:2], *family_first[:1], *family_first[2:3]]
    return " ".join(filter(None, map(text_of, words)))


def date_of(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], list):  # CSL's date-parts
        value = "-".join(map(text_of, value[0]))
    text = text_of(value)
    if mailed := parsedate(text):
        text = "-".join(map(str, mailed[:3]))
    match = ISO_DATE.search(text)
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else ""


def metadata_of(record: Record, roles: Mapping[str, list[FieldPath]] | None = None) -> Metadata:
    known = roles or roles_of(tuple(paths_in(record)))

    def value(role: str) -> Any:
        return first_value(record, known[role])

    date, doi, url = date_of(value("date")), text_of(value("doi")), web_address(text_of(value("url")))
    return Metadata(
        title=title_of(value("title")),
        authors=authors_of(value("authors")),
        year=int(date[:4]) if date else None,
        date=date,
        venue=text_of(value("venue")),
        abstract=text_of(value("abstract")),
        doi=doi_in(doi) or doi_in(url),
        arxiv_id=arxiv_id_in(text_of(value("arxiv_id"))) or arxiv_id_in(url) or arxiv_id_in(doi_in(doi) or doi),
        url=url,
        pdf_url=web_address(text_of(value("pdf_url"))) or (url if url.lower().endswith(".pdf") else ""),
        licence=text_of(value("licence")),
        categories=labels_of(value("categories")),
        tags=labels_of(value("tags")),
    )


def fill_in(metadata: Metadata, other: Metadata) -> None:
    """Take from `other` whatever `metadata` lacks."""
    for field in fields(Metadata):
        if not getattr(metadata, field.name):
            setattr(metadata, field.name, getattr(other, field.name))
