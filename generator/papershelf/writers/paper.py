"""Write a paper's Markdown page."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from papershelf.model.library import Links
from papershelf.model.paper import Paper
from papershelf.text.licences import licence_name
from papershelf.writers.addresses import paper_page
from papershelf.writers.body import arrange, unprinted_abstract
from papershelf.writers.byline import write_byline
from papershelf.writers.escapes import web_address
from papershelf.writers.exports import paper_bibtex, references_bibtex
from papershelf.writers.exports.citation_tags import citation_tags
from papershelf.writers.page import Page, page_meta, root_of, write_page

REFERENCES_FILE = "references.bib"


@dataclass(frozen=True, slots=True)
class Locator:
    """Finds what a paper points to, among its own files or on the web. An address is empty when there is none."""

    paper_id: str
    files: dict[str, bytes]

    def __call__(self, name: str) -> str:
        return quote(f"{self.paper_id}/{name}") if name in self.files else web_address(name)


def write_paper(paper: Paper, links: Links, overrides: Path | None = None) -> Page:
    """Templates in the folder `overrides` take the place of ours."""
    path, metadata = paper_page(paper.id), paper.metadata
    files = dict(paper.files)
    if references := paper.references:
        files[REFERENCES_FILE] = references_bibtex(references).encode()
    locate = Locator(paper.id, files)
    byline = write_byline(paper, root_of(path))
    page = write_page(
        path,
        "paper.md.jinja",
        overrides,
        _meta(paper),
        paper=paper,
        metadata=metadata,
        links=links,
        byline=byline,
        authors=byline.authors,
        affiliations=byline.affiliations,
        licence_name=licence_name(metadata.licence),
        blocks=arrange(paper),
        unprinted_abstract=unprinted_abstract(paper),
        locate=locate,
        pdf=locate(metadata.pdf_address.partition("#")[0]),
        original=locate(metadata.original_address),
        bibtex=paper_bibtex(metadata, links.citation_key or paper.id),
        references_file=locate(REFERENCES_FILE),
    )
    page.files = {f"{path.removesuffix('.md')}/{name}": content for name, content in files.items()}
    return page


def _meta(paper: Paper) -> dict[str, Any]:
    metadata = paper.metadata
    language = {name: value for name, value in (("lang", metadata.language), ("dir", metadata.direction)) if value}
    pdf = metadata.pdf_address
    pdf = pdf if pdf in paper.files or web_address(pdf) else ""
    own = {"kind": paper.kind.value, **language, "citation": citation_tags(metadata, pdf)}
    return page_meta(metadata.title or paper.id, metadata.abstract) | own
