"""What is known about a paper, apart from its text."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from papershelf.model.person import Person


class Kind(StrEnum):
    PAPER = "paper"
    TALK = "talk"


class Genre(StrEnum):
    """What kind of publication a work is, by CSL's name for it."""

    UNKNOWN = ""
    ARTICLE = "article-journal"
    CONFERENCE_PAPER = "paper-conference"
    PREPRINT = "article"
    BOOK = "book"
    CHAPTER = "chapter"
    THESIS = "thesis"
    REPORT = "report"
    OTHER = "document"


@dataclass(slots=True)
class Metadata:
    """Every string is plain text, and empty when unknown."""

    title: str = ""
    authors: list[Person] = field(default_factory=list)
    year: int | None = None
    date: str = ""  # ISO 8601, as precise as it is known
    genre: Genre = Genre.UNKNOWN
    venue: str = ""  # the journal, the proceedings, or the book that holds a chapter
    volume: str = ""
    issue: str = ""
    pages: str = ""  # "12-19", or an article's number
    publisher: str = ""  # or the school of a thesis, or the institution behind a report
    abstract: str = ""
    doi: str = ""
    arxiv_id: str = ""  # without a version
    arxiv_version: str = ""  # "v2": the one that the text was taken from
    url: str = ""
    pdf_url: str = ""
    licence: str = ""
    language: str = ""  # BCP 47
    direction: str = ""  # "rtl" for a script that runs from right to left
    keywords: list[str] = field(default_factory=list)  # the authors' own
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    note: str = ""
    editors: list[Person] = field(default_factory=list)  # of the book or proceedings that it is, or is part of

    def copy(self) -> "Metadata":
        lists = ("authors", "editors", "keywords", "categories", "tags")
        return replace(self, **{name: getattr(self, name).copy() for name in lists})

    @property
    def creators(self) -> list[Person]:
        """Those under whose names it is listed and cited."""
        return self.authors or (self.editors if self.genre is not Genre.CHAPTER else [])

    @property
    def pdf_address(self) -> str:
        """A bare arXiv id opens the latest version, whose pages may not be those that our links name."""
        return self.pdf_url or (f"https://arxiv.org/pdf/{self.arxiv_id}{self.arxiv_version}" if self.arxiv_id else "")

    @property
    def original_address(self) -> str:
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        return f"https://doi.org/{self.doi}" if self.doi else self.url or self.pdf_url
