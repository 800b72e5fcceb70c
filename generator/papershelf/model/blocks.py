"""The pieces that a paper's body is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field

from papershelf.model.inline import Text

Change = Callable[[Text], Text]


@dataclass(slots=True)
class Block:
    page: int = field(default=0, kw_only=True)  # the PDF page on which it starts; 0 when unknown

    def rewrite(self, change: Change) -> None:
        """Apply `change` to each piece of running text in the block."""


@dataclass(slots=True)
class Paragraph(Block):
    text: Text

    def rewrite(self, change: Change) -> None:
        self.text = change(self.text)


@dataclass(slots=True)
class ListItem(Paragraph):
    marker: str = ""  # "2." or "(b)" as printed; empty for a bullet
    depth: int = 0


@dataclass(slots=True)
class Heading(Block):
    text: Text  # without the number
    level: int  # 1 for a section, 2 for a subsection
    number: str = ""  # as printed: "3.2", "IV.", "Appendix B"
    anchor: str = ""

    @property
    def printed(self) -> Text:
        return f"{self.number} {self.text}".strip()


@dataclass(slots=True)
class Code(Block):
    text: str


@dataclass(slots=True)
class Picture:
    source: str  # as the text names it
    alt: str = ""
    address: str = ""  # a name in `Paper.files`, or a web address; empty when the picture is missing
    width: int = 0  # in CSS pixels; 0 when unknown
    height: int = 0


@dataclass(slots=True)
class Formula(Block):
    lines: list[Text] = field(default_factory=list)  # as extracted, when there is no LaTeX
    latex: str = ""
    number: str = ""  # "3" for "(3)"
    anchor: str = ""
    picture: Picture | None = None


@dataclass(slots=True)
class Float(Block):
    """A figure, table or algorithm. Any part may be missing."""

    label: str = ""  # as printed: "Figure 2:"
    caption: Text = ""
    anchor: str = ""
    pictures: list[Picture] = field(default_factory=list)
    lines: list[Text] = field(default_factory=list)  # shown as printed: subcaptions, steps, rows with unclear columns
    debris: list[Text] = field(default_factory=list)  # axis labels and the like, which are folded away

    def rewrite(self, change: Change) -> None:
        self.caption = self.caption and change(self.caption)
        self.lines = [change(line) for line in self.lines]


@dataclass(slots=True)
class Figure(Float):
    pass


@dataclass(slots=True)
class Table(Float):
    rows: list[list[Text]] = field(default_factory=list)  # all of one length; the first is the header

    def rewrite(self, change: Change) -> None:
        Float.rewrite(self, change)
        self.rows = [[cell and change(cell) for cell in row] for row in self.rows]


@dataclass(slots=True)
class Algorithm(Float):
    pass


@dataclass(slots=True)
class Folded(Block):
    """Text that is not prose, or that repeats what came before: kept, but collapsed and not searched."""

    summary: str
    blocks: list[Block]


@dataclass(slots=True)
class Gap(Block):
    """Text is missing here, so nothing may be joined across it."""


@dataclass(slots=True)
class PageBreak(Block):
    """The start of `page`. None is left once the paragraphs are joined."""
