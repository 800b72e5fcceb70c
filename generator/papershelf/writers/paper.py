"""Write a paper's Markdown page."""

from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from papershelf.model.library import Links
from papershelf.model.paper import Paper
from papershelf.writers.text import as_html, as_markdown


@cache
def _templates() -> Environment:
    loader = PackageLoader("papershelf_templates", "pages")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates.filters.update(html=as_html, markdown=as_markdown, kind=lambda block: type(block).__name__)
    return templates


@dataclass(slots=True)
class Page:
    path: str  # of the Markdown file, within the docs folder
    markdown: str
    files: dict[str, bytes]  # pictures and downloads, by their path within the docs folder


def write_paper(paper: Paper, links: Links) -> Page:
    markdown = _templates().get_template("paper.md.jinja").render(paper=paper, links=links)
    return Page(f"papers/{paper.id}.md", markdown, {f"papers/{paper.id}/{n}": data for n, data in paper.files.items()})
