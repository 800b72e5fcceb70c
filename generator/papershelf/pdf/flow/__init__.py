"""Sort what is left on the pages into the running text and what stands apart from it."""

from dataclasses import dataclass, field

from papershelf.pdf.file.page import Line
from papershelf.pdf.flow.boxes import SideBar, find_side_bars
from papershelf.pdf.flow.breaks import gather_passages
from papershelf.pdf.flow.contents import find_contents
from papershelf.pdf.flow.faces import raise_small_capitals
from papershelf.pdf.flow.interruptions import close_interruptions
from papershelf.pdf.flow.notes import Footnote, NoteFinder
from papershelf.pdf.flow.passages import Passage, join_rows
from papershelf.pdf.flow.scan_marks import mend_roman_numbers, number_notes, raise_marks
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.direction import mirror, runs_right_to_left
from papershelf.pdf.layout.formulas import Display


@dataclass(slots=True)
class Flow:
    body: list[Passage | Display] = field(default_factory=list)
    notes: list[Footnote] = field(default_factory=list)
    side_bars: list[tuple[SideBar, list[Passage | Display]]] = field(default_factory=list)
    asides: list[list[Passage]] = field(default_factory=list)  # what stood in the middle of a sentence
    contents: list[list[Line]] = field(default_factory=list)


def read_flow(layout: Layout) -> Flow:
    typography = layout.typography
    displays = {line: display for display in layout.displays for line in (*display.lines, display.number)}
    finder = NoteFinder(typography, layout.scanned)
    flow = Flow(notes=finder.notes)
    running: list[Line | Display] = []

    def rows(lines: list[Line]) -> list[Line | Display]:
        return join_rows(dict.fromkeys(displays.get(line, line) for line in lines))

    last_number = 0
    for page in layout.pages:
        bars = find_side_bars(page, page.lines, typography.size)
        flow.side_bars += [(bar, gather_passages(rows(bar.lines), typography)) for bar in bars]
        boxed = {line for bar in bars for line in bar.lines}
        items = rows([line for line in page.lines if line not in boxed])
        lines = [item for item in items if isinstance(item, Line)]
        for line in lines if runs_right_to_left(page) else ():
            mirror(line, page)
        for line in lines:
            raise_small_capitals(line)
        earlier = len(flow.notes)
        notes = finder.take(page, lines)
        if page.number in layout.scanned:
            last_number = number_notes(flow.notes[earlier:], last_number)
            raise_marks([line for line in lines if line not in notes], flow.notes[earlier:])
        running += items
    finder.give_back_references([item for item in running if isinstance(item, Line)])
    in_notes = {line for note in flow.notes for line in note.lines}
    running = [item for item in running if item not in in_notes]
    lines = [item for item in running if isinstance(item, Line)]
    if layout.scanned and any(line.font.bold and line.text.startswith(("I. ", "IV. ")) for line in lines):
        mend_roman_numbers(lines)
    flow.contents = find_contents(lines)
    listed = {line for lines in flow.contents for line in lines}
    passages = gather_passages([item for item in running if item not in listed], typography)
    flow.body, flow.asides = close_interruptions(passages, typography)
    return flow
