"""The pieces that a paper's body is made of."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from papershelf.text.inline import Text

Change = Callable[[Text], Text]
Place = tuple[int, int]  # row and column, from 0
Extent = tuple[int, int]  # in rows and columns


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
class Quotation(Paragraph):
    pass


@dataclass(slots=True)
class Heading(Block):
    text: Text  # without the number
    level: int  # 1 for a section, 2 for a subsection
    number: str = ""  # as printed: "3.2", "IV.", "Appendix B"
    anchor: str = ""
    opening: str = field(default="", compare=False)  # for the outline: the first words under a bare "Slide 4"

    @property
    def printed(self) -> Text:
        return f"{self.number} {self.text}".strip()


TextBlock = Paragraph | Heading  # what a line of print may have been read as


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
    notes: list[Text] = field(default_factory=list)  # printed under it

    def rewrite(self, change: Change) -> None:
        self.caption = self.caption and change(self.caption)
        self.lines = [change(line) for line in self.lines]
        self.notes = [change(note) for note in self.notes]


@dataclass(slots=True)
class Figure(Float):
    pass


@dataclass(slots=True)
class Table(Float):
    """With both rows and pictures, the rows are shown, and the pictures are the table as printed."""

    rows: list[list[Text]] = field(default_factory=list)  # all of one length; a place that a span covers is empty
    header_rows: int = 1
    spans: dict[Place, Extent] = field(default_factory=dict)  # of the cells that take more than one place
    indents: dict[int, int] = field(default_factory=dict)  # by row: how deep its first cell stands under a heading
    underlined: set[Place] = field(default_factory=set)

    def rewrite(self, change: Change) -> None:
        Float.rewrite(self, change)
        self.rows = [[cell and change(cell) for cell in row] for row in self.rows]


@dataclass(slots=True)
class Algorithm(Float):
    pass


@dataclass(slots=True)
class Abstract(Block):
    """The first of a paper's blocks, if it has one."""

    blocks: list[Block]  # a heading, where the paper prints one, and then the text

    def rewrite(self, change: Change) -> None:
        for block in self.blocks:
            block.rewrite(change)


@dataclass(slots=True)
class Inset(Block):
    """A box or side bar, which stands apart from the running text."""

    title: Text
    blocks: list[Block]

    def rewrite(self, change: Change) -> None:
        self.title = self.title and change(self.title)
        for block in self.blocks:
            block.rewrite(change)


@dataclass(slots=True)
class Facsimile(Block):
    """A page that is shown as a picture, because it has no text that can be trusted."""

    picture: Picture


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


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, followed by those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Abstract | Inset | Folded):
            yield from every_block(block.blocks)
