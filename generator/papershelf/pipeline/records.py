"""What the main process knows of papers and pages. Their text stays in the cache, under the keys named here."""

from dataclasses import dataclass, field
from typing import Any

from papershelf.cache import key_of
from papershelf.disk import Signature, Snapshot
from papershelf.model.identity import Appearance, Candidate, Identity, Record
from papershelf.model.library import Links, Namesakes
from papershelf.model.metadata import Metadata
from papershelf.problems import Report
from papershelf.results import Finding


@dataclass(slots=True)
class Restored:
    key: str  # stands for the manuscript, its files and the code
    pictures: dict[str, str]  # each path at which a picture was looked for, and a key for what was there
    appearance: Appearance
    has_compared_pdf: bool = True  # False when the PDF that went with its text has none of its own

    @property
    def paper_key(self) -> str:
        return key_of(self.key, self.pictures)


@dataclass(slots=True)
class Mismatch:
    """The PDF that has a text's name is another work."""


@dataclass(slots=True)
class Finished:
    """A paper as it is published."""

    key: str  # stands for the restored paper and its identity
    paper_key: str  # of the restored paper; empty when none of its text is published
    identity: Identity
    metadata: Metadata  # as shown, after the replacements
    summary_key: str
    findings: list[Finding]
    unused_replacements: list[str]
    has_stamped_pdf: bool = False
    origin: str = ""
    pdf: str = ""

    @property
    def document_key(self) -> str:
        return f"{self.key}.search"

    @property
    def full_text(self) -> bool:
        return self.identity.full_text


@dataclass(slots=True)
class Bibliography:
    """What is needed of one."""

    records: list[Record] = field(default_factory=list)
    passed_over: int = 0  # records that describe no paper
    has_unselected: bool = False
    withheld: list[str] = field(default_factory=list)  # the names in all the records that withhold their papers
    report: Report = field(default_factory=Report)


@dataclass(slots=True)
class SourceFiles:
    """The absolute paths of what a library is made from. A file that is both withheld and open has both kinds."""

    withheld: set[str] = field(default_factory=set)  # has a paper that is excluded or has `full_text: false`
    open: set[str] = field(default_factory=set)
    bibliographies: set[str] = field(default_factory=set)
    withheld_pictures: set[str] = field(default_factory=set)  # that no open paper shows


@dataclass(slots=True)
class LastBuild:
    candidates: list[Candidate]
    withheld: set[str]  # the addresses of withheld papers whose files have been here
    lock: Signature
    code_key: str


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

    papers: dict[str, Finished] = field(default_factory=dict)
    failures: dict[str, tuple[str, str]] = field(default_factory=dict)  # origin and cause
    pictures: dict[str, str] = field(default_factory=dict)
    files: SourceFiles = field(default_factory=SourceFiles)
    keys: set[str] = field(default_factory=set)  # of the cache entries in use
    namesakes: Namesakes = field(default_factory=Namesakes)
    may_be_empty: bool = False  # the library is new, or the corrections have withdrawn all of it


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
