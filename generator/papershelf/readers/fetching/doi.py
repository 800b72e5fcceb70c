"""A DOI's metadata, by content negotiation: doi.org passes the request on to Crossref, DataCite or another agency."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from papershelf.readers.fetching.service import AbsentError, Service, is_public_name
from papershelf.readers.limits import DOI_PAUSE, LARGEST_ANSWER

ADDRESS = "https://doi.org"
CSL = "application/vnd.citationstyles.csl+json"
KEPT = "title subtitle author editor issued container-title volume issue page publisher abstract"
CROSSREF_TYPES = {  # it answers with its own names for CSL's types
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "book-chapter": "chapter",
    "posted-content": "article",
    "dissertation": "thesis",
    "monograph": "book",
}


def doi_service(folder: Path) -> Service:
    return Service(os.environ.get("PAPERSHELF_DOI_URL") or ADDRESS, DOI_PAUSE, folder / "doi.turn", is_public_name)


def doi_fields(service: Service, doi: str) -> dict[str, Any]:
    if {".", ".."} & set(doi.split("/")):  # it would be another path on the way
        raise AbsentError("it is not a DOI")
    try:
        item = json.loads(service.get(quote(doi), CSL, LARGEST_ANSWER))
    except (ValueError, RecursionError):
        item = None
    if not isinstance(item, dict) or not item.get("title"):
        raise AbsentError("its agency gives no metadata")
    kind = str(item.get("type", ""))
    fields = {name: item[name] for name in KEPT.split() if item.get(name)}
    return {"page": item.get("article-number", "")} | fields | {"doi": doi, "type": CROSSREF_TYPES.get(kind, kind)}
