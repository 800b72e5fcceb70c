"""The one table of field names, for every kind of chunk export and metadata file.

Names are compared without case or punctuation, at any depth: "chunk_text" also finds "Chunk Text" and
"payload.chunkText". Within a role, earlier names win.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

Fields: TypeAlias = dict[str, Any]  # of one row or record, as the file has them
FieldPath: TypeAlias = tuple[str, ...]

SPECIFIC_TEXT = "markdown_text chunk_text page_content chunk_content text_chunk markdown md"
GENERAL_TEXT = (
    "text content chunk body passage full_text paragraph text_content section_text page_text raw_text contents document"
)
PAPER_TITLE = "pdf_metadata.title paper_title document_title doc_title article_title"
NAMES = {
    "text": f"{SPECIFIC_TEXT} {GENERAL_TEXT}",
    "paper": "pdf_metadata.id paper_id arxiv_id article_id pmcid pmid doc_id document_id pdf_id file_id id "
    "file_name source_file pdf_name pdf_file doc_name document_name paper_name file file_path pdf_path "
    "record_locator.path source doi paper doc document pdf path source_url pdf_url url ref_doc_id name",
    "order": "chunk_index chunk_idx chunk_number chunk_num chunk_no chunk_order chunk_seq order position sequence seq "
    "start_index start_char_idx lines.from chunk_id chunk index idx id",
    "page": "page_number page_no page_num page page_idx page_index page_start start_page page_numbers pages page_label",
    "section": "heading_path headings section_path header_path headers section_title section_name section_heading "
    "section heading header header_1 header_2 header_3 header_4 header_5 header_6 h1 h2 h3 h4",
    "kind": "chunk_type element_type label category type",
    "level": "text_level",
    "table": "text_as_html table_body",
    "image": "img_path image_path",
    "caption": "image_caption img_caption table_caption",
    "title": f"{PAPER_TITLE} title",
    "authors": "authors_parsed authors author",
    "editors": "editor",
    "date": "issued.date-parts issued.raw published_date publication_date published date versions.created year "
    "publication_year",
    "venue": "venue container-title journal journaltitle booktitle journal-ref journal_reference conference",
    "abstract": "abstract",
    "doi": "doi",
    "arxiv_id": "arxiv_id eprint",
    "url": "url source_url link entry_id source",
    "pdf_url": "pdf_url pdf_link",
    "licence": "licence license rights copyright",
    "categories": "categories primary_category primaryclass",
    "tags": "tags",
}
OPTION_ROLES = ("text", "paper", "order", "page", "section", "title")  # those that the user can name a column for

# What lies under these is about something else: other nodes, cited works, or the program that made the PDF.
FOREIGN = {"relationships", "links", "references", "citations", "info", "coordinates", "bbox", "accessed"}
LISTS_OF_RECORDS = {"docitems", "prov", "versions"}  # their first member speaks for the row
DEEPEST_FIELD = 6
_PUNCTUATION = re.compile(r"[^\w.]|_")


@lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    return _PUNCTUATION.sub("", name).lower()


def names_in(names: str) -> list[str]:
    return [simplified(name) for name in names.split()]


RANKS = {role: {name: rank for rank, name in enumerate(names_in(names))} for role, names in NAMES.items()}


def text_names(chosen: Mapping[str, str]) -> set[str]:
    return {*RANKS["text"], *simplified(chosen.get("text", "text")).split(".")[-1:]}


def paths_in(record: Fields, parent: FieldPath = ()) -> Iterator[FieldPath]:
    for name, value in record.items():
        if isinstance(value, list) and value and simplified(name) in LISTS_OF_RECORDS:
            value = value[0]
        if not isinstance(value, dict):
            yield (*parent, name)
        elif simplified(name) not in FOREIGN and len(parent) < DEEPEST_FIELD:
            yield from paths_in(value, (*parent, name))


def value_at(record: Fields, path: FieldPath) -> Any:
    value: Any = record
    for name in path:
        if isinstance(value, list) and value:
            value = value[0]
        if not isinstance(value, dict):
            return None
        value = value.get(name)
    return value


def first_value(record: Fields, paths: list[FieldPath]) -> Any:
    for path in paths:
        value = value_at(record, path)
        if value or value == 0:
            return value
    return None


def endings(path: FieldPath) -> list[str]:
    """("a", "b") is known as "a.b" and as "b"."""
    parts = ".".join(map(simplified, path)).split(".")
    return [".".join(parts[start:]) for start in range(len(parts))]


def is_named(path: FieldPath, names: str) -> bool:
    return not set(names_in(names)).isdisjoint(endings(path))


@lru_cache(maxsize=256)
def roles_of(paths: tuple[FieldPath, ...]) -> Mapping[str, list[FieldPath]]:
    """For each role, the fields that may have it, best first."""
    known_as = {path: endings(path) for path in paths}
    roles = {}
    for role, ranks in RANKS.items():
        ranked = [(ranks[name], len(path), path) for path in paths for name in known_as[path] if name in ranks]
        roles[role] = list(dict.fromkeys(path for *_, path in sorted(ranked)))
    return roles


def strings_at(path: FieldPath, sample: list[Fields]) -> list[str]:
    return [value for record in sample if isinstance(value := value_at(record, path), str) and value]
