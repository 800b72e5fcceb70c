"""Write a laid-out paper as the Markdown that restoration takes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from papershelf.model.blocks import Table
from papershelf.pdf.file.page import Bookmark, Line
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.bullets import take_bullet
from papershelf.pdf.layout.captions import Caption
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.layout.tables import is_grid, table_rows
from papershelf.pdf.text.front import find_title, front_matter, part_names, title_text
from papershelf.pdf.text.headings import TITLE, mark_headings
from papershelf.pdf.text.marking import markdown
from papershelf.pdf.text.notes import split_notes, take_notes
from papershelf.pdf.text.paragraphs import Passage, gather_passages, join_rows

PAGE_RULE = "\n\n-----\n\n"
ADDRESS = re.compile(r"\w@\w|\}@|^https?:|^www\.")
LETTER_WIDTH = 0.55  # ems, in typewriter type
SUBSTANTIAL = 200  # characters; a shorter paragraph next to a float could pass for a part of it


@dataclass(slots=True)
class PageText:
    body: list[Passage | Display] = field(default_factory=list)
    floats: list[tuple[Line | None, str]] = field(default_factory=list)  # each with its caption's first line
    notes: list[Passage] = field(default_factory=list)


def paper_text(layout: Layout, bookmarks: list[Bookmark]) -> tuple[str, str]:
    """The paper's title and its Markdown."""
    pages: dict[int, PageText] = defaultdict(PageText)
    flow = gather_passages(list(_flow(layout, pages)), layout.typography)
    passages = [item for item in flow if isinstance(item, Passage)]
    if title := find_title(passages, layout.typography, layout.pages[0].box.height):
        title.level = TITLE
    passages = [passage for passage in passages if passage.lines]
    names = {passage for passage in front_matter(passages) if not passage.level}
    mark_headings(passages, bookmarks, layout.typography)
    for item in flow:
        for piece in part_names(item) if isinstance(item, Passage) and item in names else _by_page(item):
            pages[piece.lines[0].page].body.append(piece)
    regions = {region.caption: region for region in layout.regions}
    for caption in layout.captions:
        pages[caption.lines[0].page].floats.append((caption.lines[0], _float(caption, regions.get(caption))))
    for region in layout.regions:
        if not region.caption:
            pages[region.page.number].floats.append((None, f"![]({picture_name(region)})"))
    text = PAGE_RULE.join("\n\n".join(_page(pages[page.number])) for page in layout.pages)
    return title_text(title, text) if title else "", text


def picture_name(region: Region) -> str:
    return f"page-{region.page.number}-{region.box.left:.0f}-{region.box.top:.0f}"


def _flow(layout: Layout, pages: dict[int, PageText]) -> Iterator[Line | Display]:
    """The running text, with each formula in the place of its lines. Footnotes go to `pages`."""
    displays = {line: display for display in layout.displays for line in (*display.lines, display.number)}
    for page in layout.pages:
        items = join_rows(dict.fromkeys(displays.get(line, line) for line in page.lines))
        notes = take_notes(page, [item for item in items if isinstance(item, Line)], layout.typography)
        pages[page.number].notes = split_notes(notes)
        taken = set(notes)
        yield from (item for item in items if item not in taken)


def _by_page(item: Passage | Display) -> Iterator[Passage | Display]:
    """Restoration joins a paragraph across pages. It could not be sure of a list entry, so that stays whole."""
    if isinstance(item, Display) or item.hangs:
        yield item
        return
    for page in dict.fromkeys(line.page for line in item.lines):
        yield Passage([line for line in item.lines if line.page == page], item.level)


def _page(page: PageText) -> Iterator[str]:
    waiting = list(page.floats)
    settled = False
    for item in _with_listings(page.body):
        if isinstance(item, str):
            yield item
            settled = False
            continue
        is_substantial = isinstance(item, Passage) and (item.level > 0 or len(item.text) > SUBSTANTIAL)
        while waiting and settled and is_substantial and _stands_before(waiting[0][0], item.lines[0]):
            yield waiting.pop(0)[1]
        yield _formula(item) if isinstance(item, Display) else _passage(item)
        settled = isinstance(item, Passage) and len(item.text) > SUBSTANTIAL and not item.hangs
    yield from (text for _, text in waiting)
    yield from (markdown(note.lines) for note in page.notes)


def _with_listings(items: list[Passage | Display]) -> Iterator[Passage | Display | str]:
    """Lines that are all in typewriter type become a fenced listing, with their indents."""
    for is_code, group in groupby(items, key=_is_code):
        run = list(group)
        lines = [line for item in run for line in item.lines]
        if not is_code or len(lines) < 2:
            yield from run
            continue
        margin = min(line.indent for line in lines)
        rows = (" " * round((line.indent - margin) / (LETTER_WIDTH * line.size)) + line.text for line in lines)
        yield "```\n" + "\n".join(row.replace("```", "‘‘‘") for row in rows) + "\n```"


def _is_code(item: Passage | Display) -> bool:
    return (
        isinstance(item, Passage)
        and all(line.font.typewriter and not ADDRESS.search(line.text) for line in item.lines)
        and item.lines[0].spans[0].font.typewriter
    )


def _stands_before(caption: Line | None, line: Line) -> bool:
    return (
        caption is not None
        and (caption.column.left, caption.baseline) < (line.column.left + 1, line.baseline)
        and (caption.column.right < line.column.left or caption.baseline < line.baseline)
    )


def _passage(passage: Passage) -> str:
    lines = passage.lines
    if passage.level:
        return f"{'#' * passage.level} {markdown(lines, emphasis=False)}"
    return "- " * take_bullet(lines[0]) + markdown(lines)


def _formula(display: Display) -> str:
    number = f" {display.number.text}" if display.number else ""
    rows = (row for row in join_rows(display.lines) if isinstance(row, Line))
    return "```formula\n" + "\n".join(filter(None, (markdown([row]) for row in rows))) + number + "\n```"


def _float(caption: Caption, region: Region | None) -> str:
    """A figure's own text is left out here, and joins it with its picture."""
    text = markdown(caption.lines)
    if not (region and caption.kind is Table and region.lines):
        return text
    rows = table_rows(region.lines)
    cells = [[markdown([cell]) for cell in row] for row in rows]
    if is_grid(rows):
        cells[0][:0] = [""] * (len(cells[1]) - len(cells[0]))
    else:
        cells = [[" ".join(row)] for row in cells]
    cells.insert(1, ["---"] * len(cells[0]))
    return text + "\n\n" + "\n".join(f"|{'|'.join(row)}|" for row in cells)
