"""A manuscript while sources are still being read, with the names that other files may know it by."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from papershelf.cache import key_of
from papershelf.model.manuscript import Manuscript
from papershelf.model.metadata import Metadata
from papershelf.readers.ids import arxiv_name, spellings
from papershelf.text.identifiers import as_doi
from papershelf.text.keys import packed

OPENING = 6000  # characters; the title stands within these, even behind a cover page


@dataclass
class Entry:
    manuscript: Manuscript
    names: list[str] = field(default_factory=list)  # ids, file names and addresses, as the sources give them
    id_is_given: bool = False  # by the data, as against taken from a file's name
    files: list[Path] = field(default_factory=list)  # that hold it or a copy of it
    stated: Metadata = field(default_factory=Metadata)  # its front matter: typed by the user, so never replaced
    withholding: dict[str, bool] = field(default_factory=dict)  # what its front matter or its rows say
    is_download: bool = False
    namesake_pdf: "Entry | None" = None  # taken to be the same work until the two have been compared

    def __post_init__(self) -> None:
        self.name = self.manuscript.id  # before it is numbered among its namesakes
        metadata = self.manuscript.metadata
        for name in (self.manuscript.id, *self.names, metadata.url, metadata.pdf_url):
            if (found := arxiv_name(name)) and metadata.arxiv_id in ("", found.id):
                metadata.arxiv_id, metadata.arxiv_version = found.id, metadata.arxiv_version or found.version
            metadata.doi = metadata.doi or as_doi(name)

    def known_as(self) -> set[str]:
        metadata = self.manuscript.metadata
        return spellings(self.manuscript.id, *self.names, metadata.arxiv_id, metadata.doi)

    @property
    def breaks_off(self) -> bool:
        return any(chunk.cut_short for chunk in self.manuscript.chunks[-1:])

    @cached_property
    def opening(self) -> str:
        text = ""
        for chunk in self.manuscript.chunks:
            text += "".join(f"# {heading}\n" for heading in chunk.headings[-1:]) + chunk.text[:OPENING] + "\n"
            if len(text) > OPENING:
                break
        return text

    @cached_property
    def text_key(self) -> str:
        """Stands for the title and the chunks, once all sources are read."""
        return key_of(self.manuscript.metadata.title, self.manuscript.chunks)

    def letters(self) -> bytes:
        return packed("".join(chunk.text for chunk in self.manuscript.chunks))
