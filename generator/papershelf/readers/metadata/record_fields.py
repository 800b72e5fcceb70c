"""What a bibliography's record says of its work, as plain text: from BibTeX, CSL, RIS, Zotero's CSV or arXiv."""

import html
import re
from collections.abc import Callable

from papershelf.model.metadata import Genre, Metadata
from papershelf.model.person import Person
from papershelf.readers.columns.fields import Fields, simplified
from papershelf.readers.columns.people import authors_of, bibtex_authors
from papershelf.readers.columns.text_values import text_of
from papershelf.readers.columns.values import metadata_of, month_number
from papershelf.readers.formats.bibtex_rows import ENTRY_TYPE
from papershelf.readers.ids import arxiv_id_in
from papershelf.readers.metadata.latex import from_latex, with_maths_as_text
from papershelf.text.identifiers import as_arxiv_id
from papershelf.text.levels import as_subscript, as_superscript

TYPES = {  # in BibTeX, CSL, RIS and Zotero; "article" is a journal's in BibTeX, and a preprint in CSL
    Genre.ARTICLE: "articlejournal articlemagazine articlenewspaper jour jfull ejour mgzn journalarticle",
    Genre.CONFERENCE_PAPER: "inproceedings conference paperconference conf cpaper conferencepaper",
    Genre.PREPRINT: "article preprint unpublished unpb manuscript",
    Genre.BOOK: "book mvbook proceedings collection edbook ebook",
    Genre.CHAPTER: "incollection inbook chapter chap echap booksection",
    Genre.THESIS: "phdthesis mastersthesis thesis thes",
    Genre.REPORT: "techreport report rprt",
    Genre.OTHER: "misc online electronic document webpage elec gen",
}
GENRES = {name: genre for genre, names in TYPES.items() for name in names.split()}
VENUES = ("publicationtitle", "conferencename", "howpublished")  # besides those that tables of chunks have
PUBLISHERS = ("publisher", "school", "institution")
HTML_SCRIPT = re.compile(r"<(?:jats:)?(sub|sup)>([^<>]*)</(?:jats:)?\1>", re.IGNORECASE)
HTML_BLOCK = re.compile(r"<jats:title>Abstract</jats:title>|</?(?:jats:)?(?:p|br|h\d|sec|title)(?: [^<>]*)?/?>", re.I)
HTML_STYLE = re.compile(r"</?(?:i|b|em|strong|italic|bold|sub|sup|scp|span|(?:jats|mml):[\w-]+)(?: [^<>]*)?>", re.I)
HTML_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#x?[\da-fA-F]+);")
ESCAPE = re.compile(r"\{?\\(?:textunderscore ?(?:\{\})?|([_%&#$~]))\}?")
ARXIV_VENUE = re.compile(r"(?i)(?:arXiv preprint )?arXiv: ?(\S+).*")  # as Google Scholar writes it
URL_COMMAND = re.compile(r"^\s*\\url\{(.*)\}\s*$")
PAGE_DASH = re.compile(r" ?[-–—]+ ?")


def record_title(record: Fields) -> str:
    """It is asked of every record of a file that may hold millions."""
    title = text_of(record.get("title") or record.get("Title"))
    return _decoder(record)(": ".join(filter(None, (title, text_of(record.get("subtitle"))))))


def record_metadata(record: Fields) -> Metadata:
    decoded = _decoder(record)
    fields = {simplified(name): value for name, value in record.items()}

    def first(*names: str) -> str:
        return decoded(next(filter(None, (text_of(fields.get(name)) for name in names)), ""))

    metadata = metadata_of(_without_escapes(record) if ENTRY_TYPE in record else record)
    authors = bibtex_authors(record.get("author", "")) if ENTRY_TYPE in record else metadata.authors
    metadata.authors = [Person._make(map(decoded, name)) for name in authors]
    metadata.title = (metadata.title and record_title(record)) or decoded(metadata.title)
    metadata.venue = decoded(metadata.venue) or first(*VENUES)
    metadata.abstract = decoded(metadata.abstract) or first("abstractnote")
    if "\\" in metadata.abstract:  # Zotero escapes the LaTeX that an abstract came with
        metadata.abstract = from_latex(metadata.abstract)
    metadata.licence = decoded(metadata.licence)
    metadata.publisher, metadata.volume = first(*PUBLISHERS), first("volume")
    metadata.pages = PAGE_DASH.sub("-", first("pages", "page", "eid"))
    if arxiv_id := next(filter(None, (as_arxiv_id(text_of(fields.get(name))) for name in ("id", "number"))), None):
        metadata.arxiv_id = metadata.arxiv_id or arxiv_id.id
    if on_arxiv := ARXIV_VENUE.fullmatch(metadata.venue):
        metadata.arxiv_id = metadata.arxiv_id or arxiv_id_in(on_arxiv[1])
    metadata.issue = first("issue", *["number"] * (ENTRY_TYPE in record and not arxiv_id))
    metadata.genre = _genre(fields, metadata)
    if metadata.genre is not Genre.ARTICLE and (editors := fields.get("editor")):  # an article's only handled it
        names = bibtex_authors(editors) if ENTRY_TYPE in record else authors_of(editors)
        metadata.editors = [Person._make(map(decoded, name)) for name in names]
    return metadata


def _genre(fields: Fields, metadata: Metadata) -> Genre:
    name = simplified(text_of(fields.get(ENTRY_TYPE) or fields.get("itemtype") or fields.get("type")))
    genre = Genre.ARTICLE if fields.get(ENTRY_TYPE) == "article" else GENRES.get(name, Genre.UNKNOWN)
    is_unpublished = fields.get("pubstate") == "prepublished" or (metadata.arxiv_id and not metadata.venue)
    return Genre.PREPRINT if genre is Genre.OTHER and is_unpublished else genre


def _without_escapes(record: Fields) -> Fields:
    """Addresses need no escapes, but many programs write them. The date may be in two fields."""
    bare = {name: URL_COMMAND.sub(r"\1", record[name]) for name in ("doi", "url") if name in record}
    addresses = {name: ESCAPE.sub(lambda match: match[1] or "_", address) for name, address in bare.items()}
    date = f"{record.get('year', '')}-{month_number(record.get('month', ''))}-{record.get('day', '')}"
    return {"date": date} | record | addresses | {"author": ""}


def _decoder(record: Fields) -> Callable[[str], str]:
    is_latex = ENTRY_TYPE in record or "authors_parsed" in record
    return lambda text: text and _without_html((from_latex if is_latex else with_maths_as_text)(text))


def _without_html(text: str) -> str:
    if "<" in text:
        text = HTML_SCRIPT.sub(lambda tag: (as_subscript if tag[1].lower() == "sub" else as_superscript)(tag[2]), text)
        text = " ".join(HTML_STYLE.sub("", HTML_BLOCK.sub(" ", text)).split())
    return HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
