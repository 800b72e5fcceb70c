"""Read a paper's metadata out of a record, whichever way each value is spelt."""

import re
from collections.abc import Mapping
from dataclasses import fields
from datetime import date, timedelta
from typing import Any

from papershelf.model.metadata import Metadata
from papershelf.readers.columns.fields import FieldPath, Fields, first_value, paths_in, roles_of
from papershelf.readers.columns.people import authors_of
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.ids import arxiv_id_in
from papershelf.text.identifiers import as_doi, as_web_address

ISO_DATE = re.compile(r"\b(1[5-9]\d\d|20\d\d)(?:[-/](0?[1-9]|1[0-2])(?:[-/](0?[1-9]|[12]\d|3[01]))?)?(?!\d)")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WRITTEN_DATE = re.compile(
    rf"(?:\b(?P<day>\d\d?)[ -])?\b(?P<month>{'|'.join(MONTHS)})[a-z]*\.?[ -]"
    r"(?:(?P<late_day>\d\d?),? )?(?P<year>\d{4})",
    re.IGNORECASE,
)
NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4})")
SERIAL_DATE = re.compile(r"[2-5]\d{4}")
SPREADSHEET_EPOCH = date(1899, 12, 30)
LABEL_SEPARATOR = re.compile(r" ?[,;|] ?")
ARXIV_CATEGORY = re.compile(r"[a-z]+(?:-[a-z]+|(?:-[a-z]+)?\.[\w-]+)")
NOT_A_TITLE = re.compile(
    r"untitled|unknown|none|null|nan|n/a|microsoft word - .*|.*\.(?:pdf|docx?|dvi|tex|md|txt)", re.I
)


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


def date_of(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], list):  # CSL's date-parts
        value = "-".join(map(text_of, value[0]))
    text = text_of(value)
    if written := WRITTEN_DATE.search(text):
        text = f"{written['year']}-{month_number(written['month'])}-{written['day'] or written['late_day'] or ''}"
    elif numeric := NUMERIC_DATE.fullmatch(text):
        text = _unambiguous(int(numeric[1]), numeric[2], int(numeric[3]), numeric[4])
    elif SERIAL_DATE.fullmatch(text):
        text = str(SPREADSHEET_EPOCH + timedelta(days=int(text)))
    match = ISO_DATE.search(text)
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else ""


def month_number(name: str) -> str:
    """Anything that is not a month's name comes back as it is."""
    return str(MONTHS.index(name[:3].lower()) + 1) if name[:3].lower() in MONTHS else name


def _unambiguous(first: int, separator: str, second: int, year: str) -> str:
    """Of 03/04/2021 only the year is certain."""
    if first > len(MONTHS) or first == second or separator == ".":
        return f"{year}-{second}-{first}"
    return f"{year}-{first}-{second}" if second > len(MONTHS) else year


def metadata_of(record: Fields, roles: Mapping[str, list[FieldPath]] | None = None) -> Metadata:
    known = roles or roles_of(tuple(paths_in(record)))

    def value(role: str) -> Any:
        return first_value(record, known[role])

    when, doi, url = date_of(value("date")), text_of(value("doi")), as_web_address(text_of(value("url")))
    return Metadata(
        title=title_of(value("title")),
        authors=authors_of(value("authors")),
        year=int(when[:4]) if when else None,
        date=when,
        venue=text_of(value("venue")),
        abstract=text_of(value("abstract")),
        doi=as_doi(doi) or as_doi(url),
        arxiv_id=arxiv_id_in(text_of(value("arxiv_id"))) or arxiv_id_in(url) or arxiv_id_in(as_doi(doi) or doi),
        url=url,
        pdf_url=as_web_address(text_of(value("pdf_url"))) or (url if url.lower().endswith(".pdf") else ""),
        licence=text_of(value("licence")),
        categories=labels_of(value("categories")),
        tags=labels_of(value("tags")),
    )


def fill_in(metadata: Metadata, other: Metadata) -> None:
    """Take from `other` whatever `metadata` lacks."""
    for field in fields(Metadata):
        if not getattr(metadata, field.name):
            setattr(metadata, field.name, getattr(other, field.name))
