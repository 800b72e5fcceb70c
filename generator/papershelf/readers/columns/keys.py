"""Find the field that names a row's paper. An "id" may name the chunk, and a "title" the section."""

import re
from itertools import pairwise
from statistics import median

from papershelf.readers.columns.fields import PAPER_TITLE, FieldPath, Fields, is_named, simplified, strings_at, value_at
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.ids import FILE_ENDING, arxiv_id_in
from papershelf.text.sections import names_usual_section

PAPER_FIELD = re.compile(
    r"(?:source|parent)?(?:paper|doc|document|article|publication|source|arxiv)(?:id|key|name|slug)?"
    r"|(?:cite|citation|bib|bibtex|zotero|item)key|(?:work|corpus|report|cord|openalex|acl|thesis)(?:u?id|no|number)|slug"
)
OPAQUE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=\d{0,64}[a-f])[0-9a-f]{16,}", re.IGNORECASE)
COUNTER_OR_HASH = re.compile(r"\d$|^[\da-f-]{8,}$", re.IGNORECASE)
PAGE_PART = r"[_#:-]{1,2}(?:page|pg?)[_=-]?\d+|(?<=\.pdf)[_#:-]\d+"
CHUNK_PART = r"[_#:-]{1,2}(?:chunk|c)[_-]?\d+"
# "2101.00001#3", "socks_p2_c1", "socks.pdf:2:1"
CHUNK_NAME = re.compile(rf"(.+?)(?:(?:{PAGE_PART})?(?:{CHUNK_PART}|[_#:-]{{1,2}}\d+)|{PAGE_PART})", re.IGNORECASE)
SURE_CHUNK_NAME = re.compile(rf"(?:{PAGE_PART}|{CHUNK_PART}|#\d+)$", re.IGNORECASE)
COLLECTIONS = {"arxiv", "pubmed", "pmc", "biorxiv", "medrxiv", "acl", "s2orc", "openreview", "pdf", "web", "local"}
LONGEST_NAME = 200  # characters
NEARLY_FULL = 0.75  # beside the fullest column; one that names papers has a value in most rows
LONGEST_ENDING = 20  # characters, of a file's name
SAMPLE = 200  # rows from which the roles of a table's columns are decided
SHORTEST_WHOLE_PAPER = 8000  # characters; chunks are shorter, and so are pages


def find_paper_key(
    paths: tuple[FieldPath, ...], roles: dict[str, list[FieldPath]], sample: list[Fields]
) -> tuple[FieldPath | None, bool]:
    """The best field that names papers and not chunks, and whether a chunk's number must be taken off it."""
    roles["paper"] = roles["paper"] + _other_candidates(paths, roles, sample)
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
        if len(columns.get(path, ())) > fullest * NEARLY_FULL and _names_papers(path, columns[path], whole_papers)
    ]
    titles = [path for path in roles["title"] if _titles_papers(path, columns.get(path, []), whole_papers)]
    if titles:  # then one value for all the papers is where they were found
        several = len(set(columns[titles[0]])) > 1 and is_named(titles[0], PAPER_TITLE)
        keys = [path for path in keys if not (several and is_named(path, "source") and len(set(columns[path])) == 1)]
    if keys:
        readable = [path for path in keys if not OPAQUE_ID.fullmatch(columns[path][0])]
        return (readable or keys)[0], False
    if counted := [path for path, values in columns.items() if _counts_chunks(path, values)]:
        return counted[0], True
    return next(iter(titles), None), False


def may_tell_papers_apart(paths: tuple[FieldPath, ...], roles: dict[str, list[FieldPath]], sample: list[Fields]) -> str:
    """In a table with no key, a field that a user would take for one: it holds names, and they change."""
    understood = {path for role, found in roles.items() if role != "title" for path in found}
    for path in (path for path in paths if path not in understood):
        values = strings_at(path, sample)
        names = {value for value in values if len(value) <= LONGEST_NAME and not OPAQUE_ID.search(value)}
        if len(values) == len(sample) and len(names) > 1 and not any(map(_names_section, names)):
            return ".".join(path[-1:])
    return ""


def _names_section(title: str) -> bool:
    return names_usual_section(title.lstrip("0123456789. "))


def _other_candidates(
    paths: tuple[FieldPath, ...], roles: dict[str, list[FieldPath]], sample: list[Fields]
) -> list[FieldPath]:
    """Fields that the table of names lacks: those that hold file names, or are called like "source_paper"."""
    known = {path for found in roles.values() for path in found}
    return [
        path
        for path in paths
        if path not in known
        and (values := strings_at(path, sample))
        and (
            all(FILE_ENDING.search(value[-LONGEST_ENDING:]) for value in values)
            or PAPER_FIELD.fullmatch(simplified(path[-1]))
        )
    ]


def _counts_chunks(path: FieldPath, values: list[str]) -> bool:
    names = [match[1].lower() for value in values if (match := CHUNK_NAME.fullmatch(value))]
    is_named_well = len(names) == len(values) and names[0] not in ("chunk", "doc", "node", "id")
    is_chunks = is_named(path, "id chunk_id") or all(map(SURE_CHUNK_NAME.search, values))
    return is_chunks and is_named_well and not OPAQUE_ID.fullmatch(values[0]) and len(set(names)) < len(names)


def _holds_whole_papers(roles: dict[str, list[FieldPath]], sample: list[Fields]) -> bool:
    """One row a paper: the rows are long, or each has a title of its own, and a name, an author or a category."""
    titles = [title for path in roles["title"][:1] for title in strings_at(path, sample)]
    ids = [name for path in roles["paper"] if is_named(path, "id") for name in strings_at(path, sample)]
    is_named_by_id = any(not COUNTER_OR_HASH.search(name) for name in ids) and not any(map(_names_section, titles))
    described = is_named_by_id or any(roles[role] for role in ("authors", "abstract", "categories", "date"))
    if described and len(set(titles)) == len(sample):
        return True
    return median(map(len, strings_at(roles["text"][0], sample) or [""])) >= SHORTEST_WHOLE_PAPER


def _names_papers(path: FieldPath, values: list[str], whole_papers: bool) -> bool:
    if values[0].lower() in COLLECTIONS or (len(set(values)) > 1 and all(map(SURE_CHUNK_NAME.search, values))):
        return False
    if is_named(path, "name"):
        return len(set(values)) < len(values) / 2 and not any(map(_names_section, values))
    if is_named(path, "pdf_metadata.id") or not is_named(path, "id doc_id document_id"):
        return True
    if any(before == after for before, after in pairwise(values)) or arxiv_id_in(values[0]):
        return True
    if len(set(values)) == len(values):  # LlamaIndex and vector stores call each chunk a document
        return whole_papers or not (is_named(path, "id") or OPAQUE_ID.fullmatch(values[0]) or values[0].isdigit())
    return not (is_named(path, "id") and values[0].isdigit())  # a count that starts again with each paper


def _titles_papers(path: FieldPath, titles: list[str], whole_papers: bool) -> bool:
    """A bare "title" may be the section's."""
    if not titles or any(map(_names_section, titles)):
        return False
    may_change = len(set(titles)) > 1 or len(titles) == SAMPLE  # the first paper may fill the sample
    return whole_papers or is_named(path, PAPER_TITLE) or (may_change and len(set(titles)) < len(titles))
