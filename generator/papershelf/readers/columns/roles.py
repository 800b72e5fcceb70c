"""Decide, from a table's first rows, which field plays which role."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from papershelf.problems import PapershelfError
from papershelf.readers.columns.fields import (
    PAPER_TITLE,
    SPECIFIC_TEXT,
    FieldPath,
    Fields,
    endings,
    is_named,
    paths_in,
    roles_of,
    simplified,
    strings_at,
    value_at,
)
from papershelf.readers.columns.keys import CHUNK_NAME, find_paper_key, may_tell_papers_apart
from papershelf.readers.columns.text_values import TRUTH, text_of
from papershelf.text.credentials import without_credentials

CHUNK_COUNTERS = "chunk_index chunk_idx chunk_number chunk_id"
TEXT_LIKE = re.compile(r"^(?!abstract|summary).*(?:(?<!con)text|chunk|content|markdown|passage)", re.IGNORECASE)
SHARE_OF_HEADED_CHUNKS = 0.1
SHORTEST_PROSE = 200  # characters in a typical cell; less is a name or a note
MOST_COLUMNS_SHOWN = 25
LONGEST_NAME_SHOWN = 60  # characters; without a header, a cell of prose passes for a name
RECORD_PROSE = "abstract summary note notes annote authors"  # long, and yet no paper's text
ZOTERO_COLUMNS = {("Key",), ("Item Type",)}


class NoTextError(PapershelfError):
    """The table is about something else."""


@dataclass(slots=True)
class ColumnRoles:
    by_role: dict[str, list[FieldPath]]
    key: FieldPath | None  # names the paper; None when the whole file is one paper
    key_counts_chunks: bool  # the key is the paper's name followed by the chunk's number
    title_is_firm: bool  # the title's field cannot be a section's
    folders: list[FieldPath]  # of the file that the key names
    possible_key: str  # where there is no key, a field that may be one
    switches: list[FieldPath]  # named `full_text` or `exclude`

    def paper_key(self, value: object) -> str:
        key = unicodedata.normalize("NFC", value.strip()) if isinstance(value, str) else text_of(value)
        key = without_credentials(key)
        return match[1] if self.key_counts_chunks and (match := CHUNK_NAME.fullmatch(key)) else key


def is_bibliography(sample: list[Fields], chosen: Mapping[str, str]) -> bool:
    paths = _paths(sample)
    roles = roles_of(paths)
    has_text = _text_fields(roles["text"], sample) or ("text" in chosen and _named(chosen["text"], paths))
    describes = any(roles[role] for role in ("authors", "editors", "doi", "abstract", "date"))
    others = [path for path in _prose_fields(paths, sample) if not is_named(path, RECORD_PROSE)]
    has_chunks = any(is_named(path, CHUNK_COUNTERS) for path in roles["order"])
    return bool(
        roles["title"] and describes and not (has_text or has_chunks) and (not others or {*paths} >= ZOTERO_COLUMNS)
    )


def find_roles(sample: list[Fields], chosen: Mapping[str, str]) -> ColumnRoles:
    paths = _paths(sample)
    roles = dict(roles_of(paths))
    roles["text"] = _text_fields(roles["text"], sample)
    if all(is_named(path, "document") and not _prose_fields((path,), sample) for path in roles["text"]):
        alike = [path for path in _prose_fields(paths, sample) if TEXT_LIKE.search(path[-1])]
        roles["text"] = _text_fields(alike, sample) or roles["text"]
    if any(is_named(path, "producer creator") for path in paths):  # a PDF's own properties are mostly wrong
        roles["title"], roles["authors"] = [path for path in roles["title"] if is_named(path, PAPER_TITLE)], []
    named = {role: found for role, name in chosen.items() if (found := _named(name, paths))}
    roles |= named
    _check_text(roles["text"], "text" in named, paths, sample)
    if missing := [f"{role}: {name}" for role, name in chosen.items() if role not in named and not roles[role]]:
        raise PapershelfError(f"has no column for `fields: {{{missing[0]}}}`; its columns are {_listed(paths)}")
    roles["order"] = [path for path in roles["order"] if path not in roles["text"]]
    key, counts_chunks = (named["paper"][0], False) if "paper" in named else find_paper_key(paths, roles, sample)
    roles["order"] = [path for path in roles["order"] if path != key or counts_chunks][:1]
    if key is None and _counts_twice(roles, sample):
        cause = f"seems to hold several papers, but no column is known to name them; found {_listed(paths)}"
        raise PapershelfError(f"{cause}; name it with the option `fields: {{paper: COLUMN}}` (--field paper=COLUMN)")
    if "section" not in named and _keeps_headings(strings_at(roles["text"][0], sample)):
        roles["section"] = [path for path in roles["section"] if not path[-1][-1].isdigit()]
    is_firm = "title" in named or any(is_named(path, PAPER_TITLE) for path in roles["title"])
    folders = [path for path in paths if is_named(path, "file_directory")]
    possible_key = "" if key else may_tell_papers_apart(paths, roles, sample)
    switches = [path for path in paths if is_named(path, "full_text exclude") and path not in roles["text"]]
    switches = [path for path in switches if not _prose_fields((path,), sample)]
    return ColumnRoles(roles, key, counts_chunks, is_firm, folders, possible_key, switches)


def _paths(sample: list[Fields]) -> tuple[FieldPath, ...]:
    return tuple(dict.fromkeys(path for record in sample for path in paths_in(record)))


def _named(name: str, paths: tuple[FieldPath, ...]) -> list[FieldPath]:
    return sorted((path for path in paths if simplified(name) in endings(path)), key=len)[:1]


def _prose_fields(paths: tuple[FieldPath, ...], sample: list[Fields]) -> list[FieldPath]:
    return [path for path in paths if median(map(len, strings_at(path, sample) or [""])) >= SHORTEST_PROSE]


def _text_fields(candidates: list[FieldPath], sample: list[Fields]) -> list[FieldPath]:
    """More than one is left only when nothing tells them apart."""
    values = {path: strings_at(path, sample) for path in candidates}
    found = [
        path for path in candidates if not all(value.isdigit() or value.lower() in TRUTH for value in values[path])
    ]
    found = [path for path in found if any(" " in value for value in values[path])] or found
    found = [path for path in found if is_named(path, SPECIFIC_TEXT)][:1] or found
    found = _prose_fields(tuple(found), sample) or found
    found = [path for path in found if len(path) == min(map(len, found))]
    found = [path for path in found if not is_named(path, "document")] or found  # as often a paper's name
    return found[:1] + [path for path in found[1:] if values[path] != values[found[0]]]


def _check_text(found: list[FieldPath], is_chosen: bool, paths: tuple[FieldPath, ...], sample: list[Fields]) -> None:
    fix = "name the right one with the option `fields: {text: COLUMN}` (--field text=COLUMN)"
    if not found:
        error = PapershelfError if _prose_fields(paths, sample) else NoTextError
        raise error(f"no column is known to hold the text; found {_listed(paths)}; {fix}")
    if not is_chosen and any(sum(bool(value_at(record, path)) for path in found) > 1 for record in sample):
        raise PapershelfError(f"more than one column may hold the text: {_listed(tuple(found))}; {fix}")


def _keeps_headings(texts: list[str]) -> bool:
    """Then a splitter's "Header 1", "Header 2", … only repeat the text."""
    return sum(text.startswith("#") for text in texts) > SHARE_OF_HEADED_CHUNKS * len(texts)


def _counts_twice(roles: dict[str, list[FieldPath]], sample: list[Fields]) -> bool:
    """The count of chunks starts again, and neither a new page nor a new section explains it."""
    counters = [path for path in roles["order"] if is_named(path, CHUNK_COUNTERS)]
    if not counters or roles["page"] or roles["section"] or roles["title"]:
        return False
    texts = {text_of(value_at(record, roles["text"][0])) for record in sample}
    counts = {text_of(value_at(record, counters[0])) for record in sample}
    return "" not in counts and len(counts) < len(texts)


def _listed(paths: tuple[FieldPath, ...]) -> str:
    names = [".".join(path)[:LONGEST_NAME_SHOWN] for path in paths[:MOST_COLUMNS_SHOWN]]
    return ", ".join(names + ["…"] * (len(paths) > MOST_COLUMNS_SHOWN)) or "none"
