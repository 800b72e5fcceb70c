"""The entries of a BibTeX or BibLaTeX file, as records. Their values are still LaTeX."""

import logging
import re
from collections.abc import Iterator

from papershelf.readers.columns.fields import Fields
from papershelf.readers.formats.rows import Row
from papershelf.readers.limits import LARGEST_WHOLE_FILE
from papershelf.readers.sources.files import SourceFile

ENTRY_TYPE = "entrytype"  # the key of "article" or "book", which only these records have
NOT_INHERITED = {"id", ENTRY_TYPE, "title", "subtitle", "author", "doi", "url", "file", "abstract", "eprint", "pages"}
NOT_WORKS = {"xdata", "set"}
SYNTAX = re.compile(r'\\.|[{}"#]')
LONGEST_STRING = 10_000  # characters; strings that are made of strings could otherwise double with each line


def bibtex_rows(file: SourceFile) -> Iterator[Row]:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, String

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # we report its failures ourselves
    library = parse_string(file.read_text(LARGEST_WHOLE_FILE), parse_stack=[])  # its own stack knows nothing of "#"
    strings: dict[str, str] = {}
    rows = []
    for found in library.blocks:
        block = getattr(found, "ignore_error_block", found)  # where only a key or a field is repeated
        line = (found.start_line or 0) + 1
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)[:LONGEST_STRING]
        elif isinstance(block, Entry):
            record = {field.key.lower(): _value(str(field.value), strings) for field in block.fields}
            rows.append(Row(line, record | {"id": block.key, ENTRY_TYPE: block.entry_type.lower()}))
        elif block is None:
            yield Row(line, {}, "is not a valid BibTeX entry; check its braces and commas", unread=found.raw or "")
    yield from _with_inherited_fields(rows)


def _with_inherited_fields(rows: list[Row]) -> Iterator[Row]:
    """Proceedings that are there only for their papers to refer to are not works of their own."""
    records = {row.record["id"].lower(): row.record for row in rows}
    referred_to = {row.record.get("crossref", "").lower() for row in rows} - {""}
    for row in rows:
        record = row.record
        for key in (*record.get("xdata", "").split(","), record.get("crossref", "")):
            if key and (parent := records.get(key.strip().lower())):
                _inherit(record, parent)
        if record[ENTRY_TYPE] not in NOT_WORKS and ("author" in record or record["id"].lower() not in referred_to):
            yield row


def _inherit(record: Fields, parent: Fields) -> None:
    for name, value in [*parent.items(), ("booktitle", parent.get("title", ""))]:
        if name not in NOT_INHERITED and not record.get(name):
            record[name] = value


def _value(source: str, strings: dict[str, str]) -> str:
    """Join the parts between "#": each is in braces or quotes, or is a number or the name of a string."""
    parts, start, depth, is_quoted = [], 0, 0, False
    for sign in SYNTAX.finditer(source) if "#" in source else ():
        depth += (sign[0] == "{") - (sign[0] == "}")
        is_quoted ^= sign[0] == '"' and not depth
        if sign[0] == "#" and not depth and not is_quoted:
            parts.append(source[start : sign.start()].strip())
            start = sign.end()
    parts.append(source[start:].strip())
    return "".join(part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part) for part in parts)
