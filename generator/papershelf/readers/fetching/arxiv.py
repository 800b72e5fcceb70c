"""arXiv's API and PDFs, at the host and the pace that its terms of use name."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from papershelf.readers.fetching.service import AbsentError, FetchError, OversizedError, Service
from papershelf.readers.limits import ARXIV_PAUSE, LARGEST_ANSWER, LARGEST_DOWNLOAD
from papershelf.text.identifiers import ArxivId, as_arxiv_id

ADDRESS = "https://export.arxiv.org"
NAMESPACES = {"atom": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
PDF_ENDS = 1024  # bytes at either end, within which a PDF has its marks


def arxiv_service(folder: Path) -> Service:
    address = os.environ.get("PAPERSHELF_ARXIV_URL") or ADDRESS
    return Service(address, ARXIV_PAUSE, folder / "arxiv.turn", lambda host: f".{host}".endswith(".arxiv.org"))


def arxiv_fields(service: Service, papers: Sequence[ArxivId]) -> dict[str, dict[str, Any]]:
    """By id, for those that arXiv knows. One that it rejects spoils the request, so the rest are asked for apart."""
    ids = ",".join(paper.id + paper.version for paper in papers)
    try:
        return _entries(
            service.get(f"api/query?id_list={ids}&max_results={len(papers)}", "application/atom+xml", LARGEST_ANSWER)
        )
    except AbsentError as error:
        if len(papers) == 1 and isinstance(error, OversizedError):
            raise FetchError(f"arXiv's answer for {papers[0].id} cannot be used: {error}") from None
        if len(papers) == 1:
            return {}
    half = len(papers) // 2
    return arxiv_fields(service, papers[:half]) | arxiv_fields(service, papers[half:])


def arxiv_pdf(service: Service, paper: ArxivId) -> bytes:
    content = service.get(f"pdf/{paper.id}{paper.version}", "application/pdf", LARGEST_DOWNLOAD)
    if b"%PDF-" not in content[:PDF_ENDS]:
        if b"withdrawn" in content:
            raise AbsentError("it has been withdrawn")
        raise FetchError(f"{service.host} sent a web page in its place")
    if b"%%EOF" not in content[-PDF_ENDS:]:
        raise FetchError("it arrived cut short")
    return content


def _entries(content: bytes) -> dict[str, dict[str, Any]]:
    try:
        feed = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        feed = None
    if feed is None or feed.tag != f"{{{NAMESPACES['atom']}}}feed":
        raise FetchError("the answer is not arXiv's")
    found = {}
    for entry in feed.iterfind("atom:entry", NAMESPACES):
        if "/api/errors" in _text(entry, "atom:id"):
            raise AbsentError(_text(entry, "atom:summary"))
        if (paper := as_arxiv_id(_text(entry, "atom:id"))) and _text(entry, "atom:title"):
            found[paper.id] = _fields(entry, paper)
    return found


def _fields(entry: etree._Element, paper: ArxivId) -> dict[str, Any]:
    subjects = [*entry.iterfind("arxiv:primary_category", NAMESPACES), *entry.iterfind("atom:category", NAMESPACES)]
    terms = (subject.get("term", "") for subject in subjects)
    return {
        "arxiv_id": paper.id,
        "version": paper.version,
        "title": _text(entry, "atom:title"),
        "abstract": _text(entry, "atom:summary"),
        "authors": [_text(author, "atom:name") for author in entry.iterfind("atom:author", NAMESPACES)],
        "published": _text(entry, "atom:published"),
        "categories": [term for term in terms if term[:1].islower()],  # the others are ACM's and the MSC's
        "doi": _text(entry, "arxiv:doi"),
        "journal-ref": _text(entry, "arxiv:journal_ref"),
    }


def _text(element: etree._Element, path: str) -> str:
    return " ".join((element.findtext(path, namespaces=NAMESPACES) or "").split())
