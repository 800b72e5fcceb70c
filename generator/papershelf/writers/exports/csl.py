"""Write CSL-JSON, which Zotero and Pandoc read."""

import json
import re

from papershelf.model.library import Library, Summary
from papershelf.model.metadata import Kind, Metadata
from papershelf.model.person import Person
from papershelf.writers.exports.genre import genre_of

ISO_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")


def library_csl(library: Library) -> str:
    papers = sorted(library.papers, key=lambda paper: paper.id)
    items = (json.dumps(_item(paper, library.links[paper.id].citation_key), ensure_ascii=False) for paper in papers)
    return "[\n" + ",\n".join(items) + "\n]\n"


def _item(paper: Summary, key: str) -> dict[str, object]:
    metadata = paper.metadata
    date = _date_parts(metadata)
    item = {
        "id": key,
        "citation-key": key,
        "type": "speech" if paper.kind is Kind.TALK else genre_of(metadata),
        "title": metadata.title,
        "author": [_name(name) for name in metadata.authors],
        "editor": [_name(name) for name in metadata.editors],
        "issued": date and {"date-parts": [date]},
        "container-title": metadata.venue,
        "volume": metadata.volume,
        "issue": metadata.issue,
        "page": metadata.pages,
        "publisher": metadata.publisher,
        "DOI": metadata.doi,
        "number": metadata.arxiv_id and f"arXiv:{metadata.arxiv_id}",
        "URL": metadata.url or metadata.original_address,
        "abstract": metadata.abstract,
        "language": metadata.language,
        "keyword": ", ".join(metadata.tags),
    }
    return {name: value for name, value in item.items() if value}


def _name(name: Person) -> dict[str, str]:
    """CSL has no "et al." of its own, so `OTHERS` is written as a name, as Pandoc does."""
    if not name.given:
        return {"literal": str(name)}
    parts = {"family": name.family, "given": name.given, "non-dropping-particle": name.particle, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}


def _date_parts(metadata: Metadata) -> list[int]:
    """The date, unless the year was corrected to another."""
    date = ISO_DATE.match(metadata.date)
    if date and metadata.year in (None, int(date[1])):
        return [int(part) for part in date.groups() if part]
    return [metadata.year] if metadata.year else []
