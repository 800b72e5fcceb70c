"""Read bibliographies. One may have millions of records, so only those that can matter are looked at closely."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from urllib.parse import unquote

from papershelf.model.identity import Record
from papershelf.problems import PapershelfError, Report
from papershelf.readers.columns import fields as columns
from papershelf.readers.columns.keys import SAMPLE
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.formats.nested import packed_columns, unpacked
from papershelf.readers.formats.rows import RowFilter, opening_rows
from papershelf.readers.formats.tables import rows_of
from papershelf.readers.ids import arxiv_id_in, path_parts, spellings
from papershelf.readers.metadata.bad_rows import BadRows
from papershelf.readers.metadata.buried import withholding_of_row
from papershelf.readers.metadata.record_fields import record_metadata, record_title
from papershelf.readers.sources.files import SourceFile
from papershelf.text.keys import folded
from papershelf.text.likeness import DISTINCTIVE_TITLE

KEY_FIELDS = ("citation-key", "citationkey", "id", "key", "paper_id")
IDENTIFIER_FIELDS = ("doi", "eprint", "arxiv_id")
FILE_FIELDS = ("file", "file attachments", "pdf", "local-url")
# In Zotero's, JabRef's and Mendeley's "name:path:type;…", or alone.
ATTACHMENT = re.compile(r"[^:;]+\.(?:pdf|md|txt|n?xml)(?=\s*(?:[:;]|$))", re.IGNORECASE)
ESCAPED_BACKSLASH = re.compile(r"\$\\backslash\$|\\\\")
ESCAPE = re.compile(r"\\(?=[_&%#])|[{}]")
SHORTEST_NUMBER = 4  # digits; a shorter key only counts the records


class RawRecord:
    """Its signs are quick to get. Only `read` decodes all of it."""

    def __init__(self, fields: columns.Fields, origin: str) -> None:
        self._as_read, self._origin = fields, origin
        self._fields = {name.lower(): value for name, value in fields.items()}
        keys = (text_of(self._fields.get(name)) for name in KEY_FIELDS)
        self.keys = [key for key in dict.fromkeys(keys) if key and not (key.isdigit() and len(key) < SHORTEST_NUMBER)]
        self._attachments = _attachments(self._fields.get(name) for name in FILE_FIELDS)

    def signs(self) -> set[str]:
        identifiers = [ESCAPE.sub("", text_of(self._fields.get(name))) for name in IDENTIFIER_FIELDS]
        url = text_of(self._fields.get("url"))
        names = [*self.keys, *identifiers, arxiv_id_in(url), url if "doi.org/" in url else ""]
        return _signs(names, self._attachments, record_title(self._as_read))

    def read(self) -> Record:
        metadata = record_metadata(self._as_read)
        return Record(self.keys, self._origin, metadata, self._attachments, withholding=self.withholding())

    def withholding(self) -> dict[str, bool]:
        return withholding_of_row(self._as_read, [])


def raw_records(file: SourceFile, chosen: Mapping[str, str], report: Report) -> Iterator[RawRecord]:
    text_names = columns.text_names(chosen)
    rows = rows_of(file, text_names, RowFilter())
    opening = opening_rows(rows, SAMPLE)
    if not opening:
        raise PapershelfError("holds no records; export it again, or remove it")
    bad_rows = BadRows(file, any(withholding_of_row(row.record, []) for row in opening), report)
    for row in unpacked(chain(opening, rows), packed_columns(opening, text_names)):
        if row.fault:
            bad_rows.refuse(row, row.fault)
        else:
            yield RawRecord(row.record, file.name)
    bad_rows.count_the_rest()


def record_signs(record: Record) -> set[str]:
    """All that a paper may have in common with its record."""
    metadata = record.metadata
    return _signs([*record.keys, metadata.doi, metadata.arxiv_id], record.attachments, metadata.title)


def path_signs(path: str) -> list[str]:
    """Its file's name, and that with its folder's, since thousands of files may be called "Full Text.pdf"."""
    parts = path_parts(path)
    return ["/".join(parts[-1:]), "/".join(parts[-2:])]


def title_parts(title: str) -> list[str]:
    """Folded. One side may have a subtitle, or a label such as "Case report:", that the other lacks."""
    before, colon, after = title.partition(":")
    return [part for part in map(folded, (before, after) if colon else ()) if len(part) >= DISTINCTIVE_TITLE]


def _signs(names: list[str], attachments: list[str], title: str) -> set[str]:
    stems = [path_parts(path)[-1] for path in attachments]
    paths = chain.from_iterable(map(path_signs, attachments))
    return {*spellings(*names, *stems), *paths, folded(title), *title_parts(title)} - {""}


def _attachments(values: Iterable[object]) -> list[str]:
    paths: list[str] = []
    for text in map(text_of, chain.from_iterable(value if isinstance(value, list) else [value] for value in values)):
        text = ESCAPE.sub("", ESCAPED_BACKSLASH.sub("/", unquote(text) if "://" in text else text))
        for attachment in text.split(";"):
            paths += [path.strip() for path in ATTACHMENT.findall(attachment)[-1:]]
    return paths
