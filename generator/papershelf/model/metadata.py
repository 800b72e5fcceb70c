"""What is known about a paper, apart from its text."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

ARXIV_ID = re.compile(r"(?:\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})")


class Kind(StrEnum):
    PAPER = "paper"
    TALK = "talk"


@dataclass(slots=True)
class Metadata:
    """Every string is plain text, and empty when unknown."""

    title: str = ""
    authors: list[str] = field(default_factory=list)  # "Given Family"
    year: int | None = None
    date: str = ""  # ISO 8601, as precise as it is known
    venue: str = ""
    abstract: str = ""
    doi: str = ""
    arxiv_id: str = ""  # without a version
    url: str = ""
    pdf_url: str = ""
    licence: str = ""
    language: str = ""  # BCP 47
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    note: str = ""

    def copy(self) -> "Metadata":
        return replace(self, authors=[*self.authors], categories=[*self.categories], tags=[*self.tags])

    @property
    def pdf_address(self) -> str:
        return self.pdf_url or (f"https://arxiv.org/pdf/{self.arxiv_id}" if self.arxiv_id else "")

    @property
    def original_address(self) -> str:
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        return f"https://doi.org/{self.doi}" if self.doi else self.url or self.pdf_url
