"""A restored paper: what passes work on and writers show."""

from dataclasses import dataclass, field
from enum import StrEnum

from papershelf.model.blocks import Abstract, Block, Change, Code, Float, Formula, Gap, Heading, Inset, every_block
from papershelf.model.metadata import Kind, Metadata
from papershelf.model.references import Reference, ReferenceList
from papershelf.text.inline import Text


@dataclass(slots=True)
class Note:
    """A footnote, or a notice from the first page, which has no mark."""

    mark: str
    text: Text
    page: int = 0
    anchor: str = ""  # starts with "note-"
    mark_anchor: str = ""  # of the mark in the text; empty when none was found


class DoubtKind(StrEnum):
    """By its code in `check`, whose wording is in findings/doubts.py."""

    FALSE_SIGNS = "false-signs"
    UNREADABLE_PAGE = "unreadable-page"
    SCANNED_TEXT = "scanned-text"
    UNSURE_TITLE = "unsure-title"
    UNSURE_AUTHORS = "unsure-authors"
    UNSURE_ORDER = "unsure-order"
    SHARED_PAGE = "shared-page"
    MISSING_SECTION = "missing-section"
    MISSING_PICTURE = "missing-picture"
    UNSURE_TABLE = "unsure-table"
    TABLE_AS_PICTURE = "table-as-picture"
    UNSURE_HEADING = "unsure-heading"
    MENTIONED_FLOAT = "mentioned-float"
    BROKEN_SENTENCE = "broken-sentence"
    FUSED_CELLS = "fused-cells"
    UNREAD_SIGN = "unread-sign"


@dataclass(frozen=True, slots=True)
class Doubt:
    """A part that a reader was not sure of, for `check` to report."""

    code: DoubtKind
    page: int = 0
    detail: str = ""  # which part, in a few words


@dataclass(slots=True)
class Paper:
    id: str
    metadata: Metadata
    kind: Kind = Kind.PAPER
    byline: list[Text] = field(default_factory=list)  # the authors as printed
    affiliations: list[Text] = field(default_factory=list)  # and whatever else stands between title and abstract
    administrative: list[Text] = field(default_factory=list)  # dates, licence, correspondence: shown folded
    keywords: Text = ""  # as printed, with their label
    blocks: list[Block] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    page_labels: dict[int, str] = field(default_factory=dict)  # the number printed on each page of the PDF
    files: dict[str, bytes] = field(default_factory=dict)  # published beside the page, by name
    image_paths: list[str] = field(default_factory=list)  # wherever images were looked for; never published
    unresolved_citations: list[str] = field(default_factory=list)  # as printed
    doubts: list[Doubt] = field(default_factory=list)
    full_text: bool = True
    has_stamped_pdf: bool = False  # its PDF says who downloaded it, and so is never published
    is_exact: bool = False  # the text is the publisher's own, and was not extracted from a page

    @property
    def abstract(self) -> Abstract | None:
        return self.blocks[0] if self.blocks and isinstance(self.blocks[0], Abstract) else None

    @property
    def headings(self) -> list[Heading]:
        abstract = self.abstract.blocks if self.abstract else []
        return [block for block in (*abstract, *self.blocks) if isinstance(block, Heading)]

    @property
    def references(self) -> list[Reference]:
        return [entry for block in self.blocks if isinstance(block, ReferenceList) for entry in block.entries]

    @property
    def is_excerpt(self) -> bool:
        return any(isinstance(block, Gap) for block in self.blocks)

    def rewrite(self, change: Change) -> None:
        """Apply `change` to all running text, in reading order."""
        for block in self.blocks:
            block.rewrite(change)
        for note in self.notes:
            note.text = change(note.text)

    def rewrite_everything(self, change: Change) -> None:
        """Also headings, code, folded text and the front matter, which the passes leave alone."""
        for block in every_block(self.blocks):
            if isinstance(block, Inset):
                block.title = change(block.title)
            elif isinstance(block, Heading | Code):
                block.text = change(block.text)
            elif isinstance(block, Formula):
                block.lines, block.latex = [*map(change, block.lines)], change(block.latex)
            elif not isinstance(block, Abstract):
                block.rewrite(change)
            if isinstance(block, Float):
                block.debris = [*map(change, block.debris)]
        for note in self.notes:
            note.text = change(note.text)
        self.rewrite_front(change)

    def rewrite_front(self, change: Change) -> None:
        """Apply `change` to the lines under the title."""
        self.byline = [change(line) for line in self.byline]
        self.keywords = self.keywords and change(self.keywords)
        self.affiliations = [change(line) for line in self.affiliations]
        self.administrative = [change(line) for line in self.administrative]
