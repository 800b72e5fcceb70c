"""What the main process knows of papers and pages. Their text stays in the cache, under the keys named here."""

from dataclasses import dataclass, field
from typing import Any

from papershelf.disk import Snapshot
from papershelf.model.library import Links
from papershelf.results import Finding


@dataclass(slots=True)
class Restored:
    key: str  # stands for the manuscript, its PDF and the code
    pictures: dict[str, str]  # each path at which a picture was looked for, and a key for what was there
    paper_key: str
    summary_key: str
    title: str
    full_text: bool
    findings: list[Finding]
    unused_replacements: list[str]
    origin: str = ""
    pdf: str = ""

    @property
    def document_key(self) -> str:
        return f"{self.paper_key}.search"

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, self.paper_key, self.summary_key, self.document_key


@dataclass(slots=True)
class Written:
    key: str  # stands for all that the page was made from
    path: str  # of the Markdown, within the docs folder
    files: dict[str, str]  # the digests of the Markdown and of the files beside it
    meta: dict[str, Any]

    @property
    def body_key(self) -> str:
        return f"{self.key}.body"


@dataclass(slots=True)
class Body:
    html: str
    outline: list[Any]


@dataclass(slots=True)
class Linked:
    key: str  # stands for all summaries and the templates
    links: dict[str, Links]
    pages: list[Written]  # of the catalogue
    catalogue_html: str  # for the home page


@dataclass(slots=True)
class Shelf:
    """The papers of a build, by id."""

    settings_key: str  # stands for the options, the corrections and the code
    papers: dict[str, Restored] = field(default_factory=dict)
    failures: dict[str, tuple[str, str]] = field(default_factory=dict)  # origin and cause

    @property
    def pictures(self) -> dict[str, str]:
        return {path: digest for paper in self.papers.values() for path, digest in paper.pictures.items()}


@dataclass(slots=True)
class Stamp:
    """How everything stood after a complete `papershelf build`."""

    key: str  # stands for the command's arguments, mkdocs.yml and the code
    options: dict[str, Any]
    docs: str
    site: str
    custom_dir: str
    files: Snapshot  # the inputs, the docs and the site
    pictures: dict[str, str]
    papers: tuple[str, ...]
    notices: tuple[str, ...]
