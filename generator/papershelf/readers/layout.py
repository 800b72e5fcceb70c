"""Decide, from a table's first rows, which field plays which role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from papershelf.problems import PapershelfError
from papershelf.readers.fields import (
    PAPER_TITLE,
    SPECIFIC_TEXT,
    FieldPath,
    Record,
    endings,
    is_named,
    paths_in,
    roles_of,
    simplified,
    value_at,
)
from papershelf.readers.ids import arxiv_id_in
from papershelf.readers.values import text_of

OPAQUE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=.*[a-f])[0-9a-f]{16,}", re.IGNORECASE)
CHUNK_NAME = re.compile(r"(.+?)(?:[_#:-]+(?:chunk|c)[_-]?|[_#:]+)\d+", re.IGNORECASE)  # "2101.00001#3"
SECTION_NAME = re.compile(r"[\W\d]*(?:abstract|introduction|references|conclusions?)\W*", re.IGNORECASE)
COLLECTIONS = {"arxiv", "pubmed", "pmc", "biorxiv", "medrxiv", "acl", "s2orc", "openreview", "pdf", "web", "local"}
SHORTEST_WHOLE_PAPER = 8000  # characters; chunks are shorter, and so are pages
SHORTEST_PROSE = 200  # characters in a typical cell; less is a name or a note
MOST_COLUMNS_SHOWN = 25


class NoTextError(PapershelfError):
    """The table is about something else."""


@dataclass(slots=True)
class Layout:
    roles: dict[str, list[FieldPath]]
    key: FieldPath | None  # names the paper; None when the whole file is one paper
    key_counts_chunks: bool  # the key is the paper's name followed by the chunk's number
    title_is_firm: bool  # the title's field cannot be a section's

    def paper_key(self, value: object) -> str:
        key = value.strip() if isinstance(value, str) else text_of(value)
        return match[1] if self.key_counts_chunks and (match := CHUNK_NAME.fullmatch(key)) else key


def is_bibliography(sample: list[Record], chosen: Mapping[str, str]) -> bool:
    paths = _paths(sample)
    roles = roles_of(paths)
    has_text = _text_fields(roles["text"], sample) or ("text" in chosen and _named(chosen["text"], paths))
    describes = any(roles[role] for role in ("authors", "doi", "abstract", "date"))
    others = [path for path in _prose_fields(paths, sample) if not is_named(path, "abstract summary note authors")]
    return bool(roles["title"] and describes and not has_text and not others)


def find_layout(sample: list[Record], chosen: Mapping[str, str]) -> Layout:
    paths = _paths(sample)
    roles = dict(roles_of(paths))
    roles["text"] = _text_fields(roles["text"], sample)
    if any(is_named(path, "producer creator") for path in paths):  # a PDF's own properties are mostly wrong
        roles["title"], roles["authors"] = [path for path in roles["title"] if is_named(path, PAPER_TITLE)], []
    named = {role: found for role, name in chosen.items() if (found := _named(name, paths))}
    roles |= named
    _check_text(roles["text"], "text" in named, paths, sample)
    if missing := [f"{role}: {name}" for role, name in chosen.items() if role not in named and not roles[role]]:
        raise PapershelfError(f"has no column for `fields: {{{missing[0]}}}`; its columns are {_listed(paths)}")
    roles["order"] = [path for path in roles["order"] if path not in roles["text"]]
    key, counts_chunks = (named["paper"][0], False) if "paper" in named else _paper_key(roles, sample)
    roles["order"] = [path for path in roles["order"] if path != key or counts_chunks][:1]
    is_firm = "title" in named or any(is_named(path, PAPER_TITLE) for path in roles["title"])
    return Layout(roles, key, counts_chunks, is_firm)


def _paths(sample: list[Record]) -> tuple[FieldPath, ...]:
    return tuple(dict.fromkeys(path for record in sample for path in paths_in(record)))


def _named(name: str, paths: tuple[FieldPath, ...]) -> list[FieldPath]:
    return sorted((path for path in paths if simplified(name) in endings(path)), key=len)[:1]


def _strings(path: FieldPath, sample: list[Record]) -> list[str]:
    return [value for record in sample if isinstance(value := value_at(record, path), str) and value]


def _prose_fields(paths: tuple[FieldPath, ...], sample: list[Record]) -> list[FieldPath]:
    return [path for path in paths if median(map(len, _strings(path, sample) or [""])) >= SHORTEST_PROSE]


def _text_fields(candidates: list[FieldPath], sample: list[Record]) -> list[FieldPath]:
    """More than one is left only when nothing tells them apart."""
    values = {path: _strings(path, sample) for path in candidates}
    found = [path for path in candidates if not all(map(str.isdigit, values[path]))]
    found = [path for path in found if any(" " in value for value in values[path])] or found
    found = [path for path in found if is_named(path, SPECIFIC_TEXT)][:1] or found
    found = [path for path in found if len(path) == min(map(len, found))]
    found = [path for path in found if not is_named(path, "document")] or found  # as often a paper's name
    return found[:1] + [path for path in found[1:] if values[path] != values[found[0]]]


def _check_text(found: list[FieldPath], is_chosen: bool, paths: tuple[FieldPath, ...], sample: list[Record]) -> None:
    fix = "name the right one with the option `fields: {text: COLUMN}` (--field text=COLUMN)"
    if not found:
        error = PapershelfError if _prose_fields(paths, sample) else NoTextError
        raise error(f"no column is known to hold the text; found {_listed(paths)}; {fix}")
    if not is_chosen and any(sum(bool(value_at(record, path)) for path in found) > 1 for record in sample):
        raise PapershelfError(f"more than one column may hold the text: {_listed(tuple(found))}; {fix}")


def _listed(paths: tuple[FieldPath, ...]) -> str:
    names = [".".join(path)[:60] for path in paths[:MOST_COLUMNS_SHOWN]]
    return ", ".join(names + ["…"] * (len(paths) > MOST_COLUMNS_SHOWN)) or "none"


def _paper_key(roles: dict[str, list[FieldPath]], sample: list[Record]) -> tuple[FieldPath | None, bool]:
    """The best field that names papers and not chunks, and whether a chunk's number must be taken off it."""
    columns = {
        path: values
        for path in roles["paper"] + roles["title"] + roles["order"]
        if path not in roles["text"] and (values := [v for record in sample if (v := text_of(value_at(record, path)))])
    }
    fullest = max((len(columns.get(path, ())) for path in roles["paper"]), default=0)
    whole_papers = _holds_whole_papers(roles, sample)
    keys = [
        path
        for path in roles["paper"]
        if len(columns.get(path, ())) > fullest * 0.75 and _names_papers(path, columns[path], whole_papers)
    ]
    if keys:
        readable = [path for path in keys if not OPAQUE_ID.fullmatch(columns[path][0])]
        return (readable or keys)[0], False
    if counted := [path for path, values in columns.items() if _counts_chunks(path, values)]:
        return counted[0], True
    titles = (path for path in roles["title"] if _titles_papers(path, columns.get(path, []), whole_papers))
    return next(titles, None), False


def _counts_chunks(path: FieldPath, values: list[str]) -> bool:
    names = [match[1].lower() for value in values if (match := CHUNK_NAME.fullmatch(value))]
    is_named_well = len(names) == len(values) and names[0] not in ("chunk", "doc", "node", "id")
    return is_named(path, "id chunk_id") and is_named_well and len(set(names)) < len(names)


def _holds_whole_papers(roles: dict[str, list[FieldPath]], sample: list[Record]) -> bool:
    """One row a paper: the rows are long, or each has a title and an author or category of its own."""
    titles = [title for path in roles["title"][:1] for title in _strings(path, sample)]
    described = any(roles[role] for role in ("authors", "abstract", "categories", "date"))
    if described and len(set(titles)) == len(sample):
        return True
    return median(map(len, _strings(roles["text"][0], sample) or [""])) >= SHORTEST_WHOLE_PAPER


def _names_papers(path: FieldPath, values: list[str], whole_papers: bool) -> bool:
    if values[0].lower() in COLLECTIONS:
        return False
    if is_named(path, "pdf_metadata.id") or not is_named(path, "id doc_id document_id"):
        return True
    if any(before == after for before, after in pairwise(values)) or arxiv_id_in(values[0]):
        return True
    if len(set(values)) == len(values):  # LlamaIndex and vector stores call each chunk a document
        return whole_papers or not (is_named(path, "id") or OPAQUE_ID.fullmatch(values[0]) or values[0].isdigit())
    return not (is_named(path, "id") and values[0].isdigit())  # a count that starts again with each paper


def _titles_papers(path: FieldPath, titles: list[str], whole_papers: bool) -> bool:
    """A bare "title" may be the section's."""
    if not titles or any(map(SECTION_NAME.fullmatch, titles)):
        return False
    return whole_papers or is_named(path, PAPER_TITLE) or 1 < len(set(titles)) < len(titles)
