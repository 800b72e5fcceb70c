"""The entries of an RIS file, as records with the field names of CSL."""

import re
from collections.abc import Iterator

from papershelf.problems import PapershelfError
from papershelf.readers.formats.rows import Row
from papershelf.readers.limits import LARGEST_WHOLE_FILE
from papershelf.readers.sources.files import SourceFile

TAGS = {  # each field's tags, best first
    "id": "ID",
    "type": "TY",
    "title": "TI T1",
    "container-title": "T2 JF JO JA J2 BT",
    "date": "DA PY Y1",
    "year": "PY Y1",
    "volume": "VL",
    "issue": "IS",
    "publisher": "PB",
    "doi": "DO",
    "url": "UR",
    "abstract": "AB N2",
    "language": "LA",
}
EDITOR_TAGS = ("ED", "A2")
LISTS = ["AU", "A1", "UR", "L1", *EDITOR_TAGS]
KNOWN = {"SP", "EP", "ER", "UK", *LISTS, *" ".join(TAGS.values()).split()}
# A word processor makes a dash of the hyphen, and may close up the spaces. "T1-weighted" only continues a line.
TYPED_TAG = re.compile(r"^[ \t\ufeff]*([A-Z][A-Z\d])(?:[ \t]{2,}[-‐-―−]|[ \t]*[-‐-―−](?!\S))[ \t]*", re.MULTILINE)


def ris_rows(file: SourceFile) -> Iterator[Row]:
    import rispy

    text = ris_text(file)
    entries = rispy.loads(text, mapping={tag: tag for tag in KNOWN}, list_tags=LISTS, skip_unknown_tags=True)
    for number, entry in enumerate(entries, 1):
        record = {name: next(filter(None, map(entry.get, tags.split())), "") for name, tags in TAGS.items()}
        record["author"] = [*map(_name, entry.get("AU") or entry.get("A1") or [])]
        record["editor"] = [_name(name) for tag in EDITOR_TAGS for name in entry.get(tag, ())]
        record["page"] = "-".join(filter(None, (entry.get("SP"), entry.get("EP"))))
        record["file"] = ";".join(entry.get("L1", ()))
        yield Row(number, record)
    if f"\n{text}".count("\nTY  -") > len(entries):
        yield Row(len(entries) + 1, {}, "has no end; close each entry with a line `ER  - `")
    elif not entries:
        raise PapershelfError("has no RIS entry; each starts with a line such as `TY  - JOUR`")


def ris_text(file: SourceFile) -> str:
    """With each tag written as the format has it: "TI  - "."""
    return TYPED_TAG.sub(r"\1  - ", file.read_text(LARGEST_WHOLE_FILE))


def _name(written: str) -> str | dict[str, str]:
    """EndNote marks an organisation with a comma at its end."""
    return {"literal": written[:-1].replace(",,", ",")} if written.endswith(",") else written
