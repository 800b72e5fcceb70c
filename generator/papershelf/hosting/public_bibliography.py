"""Copy a bibliography without what its owner keeps there for themselves: notes, comments and the paths of files."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

from papershelf.readers.columns.fields import NAMES, Fields, simplified, text_names
from papershelf.readers.formats.bibtex_rows import ENTRY_TYPE
from papershelf.readers.formats.ris_rows import KNOWN, ris_text
from papershelf.readers.formats.rows import RowFilter
from papershelf.readers.formats.tables import rows_of
from papershelf.readers.limits import LARGEST_WHOLE_FILE
from papershelf.readers.metadata.bibliography import KEY_FIELDS
from papershelf.readers.metadata.record_fields import PUBLISHERS, VENUES
from papershelf.readers.metadata.settings import WITHHOLDING
from papershelf.readers.sources.files import BIBTEX, SourceFile

# A list of what is public, since a reference manager lets its user invent any field.
ROLES_SHOWN = "title authors date venue abstract doi arxiv_id url pdf_url licence categories tags"
FURTHER_FIELDS = (
    "subtitle editor creators month day volume issue number page pages eid edition series address isbn issn language "
    "type itemtype pubstate abstractnote archiveprefix eprinttype eprintclass"
)
PUBLIC_FIELDS = {
    simplified(name.partition(".")[0])
    for names in (*map(NAMES.__getitem__, ROLES_SHOWN.split()), FURTHER_FIELDS, *KEY_FIELDS, *VENUES, *PUBLISHERS)
    for name in names.split()
} | {ENTRY_TYPE, *map(simplified, WITHHOLDING)}  # or a clone would publish what a record withholds
PUBLIC_RIS_TAGS = KNOWN - {"L1", "UK"}
RIS_TAG = re.compile(r"^(?=[A-Z][A-Z\d]  -)", re.MULTILINE)
LOCAL_PATH = re.compile(r"(?:file:|~?/|[A-Za-z]:[\\/]|\\\\\w)\S")
BIBTEX_COMMENT = re.compile(r"^\s*(?:%|@comment)", re.IGNORECASE | re.MULTILINE)
EXPORTED_FORMATS = BIBTEX | {".ris", ".json", ".jsonl", ".ndjson", ".csv", ".tsv"}  # by reference managers


def public_copy(file: SourceFile) -> str | None:
    """In the file's own format. None if it holds nothing private."""
    if file.format == ".ris":
        return _public_ris(ris_text(file))
    records = [row.record for row in rows_of(file, text_names({}), RowFilter()) if not row.fault]
    public = [{name: value for name, value in record.items() if _is_public(name, value)} for record in records]
    if file.format in BIBTEX:
        is_clean = public == records and not BIBTEX_COMMENT.search(file.read_text(LARGEST_WHOLE_FILE))
        return None if is_clean else "\n".join(map(_bibtex_entry, public))
    if public == records:
        return None
    if file.format == ".json":
        return json.dumps(public, ensure_ascii=False, indent=1) + "\n"
    if "json" in file.format:
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in public)
    return _table(public, "\t" if file.format == ".tsv" else ",")


def _is_public(name: str, value: Any) -> bool:
    return simplified(name) in PUBLIC_FIELDS and not (isinstance(value, str) and LOCAL_PATH.match(value))


def _public_ris(text: str) -> str | None:
    fields = RIS_TAG.split(text)[1:]
    public = [field for field in fields if field[:2] in PUBLIC_RIS_TAGS and not LOCAL_PATH.match(field[5:].strip())]
    return None if public == fields else "".join(public)


def _bibtex_entry(record: Fields) -> str:
    fields = "".join(f"  {name} = {{{value}}},\n" for name, value in record.items() if name not in ("id", ENTRY_TYPE))
    return f"@{record[ENTRY_TYPE]}{{{record.get('id', '')},\n{fields}}}\n"


def _table(records: list[Fields], delimiter: str) -> str:
    names: Iterable[str] = dict.fromkeys(name for record in records for name in record)
    text = io.StringIO()
    table = csv.DictWriter(text, list(names), delimiter=delimiter, lineterminator="\n")
    table.writeheader()
    table.writerows(records)
    return text.getvalue()
