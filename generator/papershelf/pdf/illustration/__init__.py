"""Give a restored paper's figures, tables and formulas their pictures from the PDF."""

from collections import defaultdict

from papershelf.model.blocks import Block, Figure, Float, Picture, Table, every_block
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.pdf.file.document import Document
from papershelf.pdf.illustration.float_matching import match_floats, release_prose
from papershelf.pdf.illustration.formula_matching import FormulaMatcher
from papershelf.pdf.illustration.leaks import gather_leaked_text
from papershelf.pdf.illustration.missing import add_missing_floats
from papershelf.pdf.illustration.wording import PrintedText, mended
from papershelf.pdf.layout import Layout
from papershelf.pdf.layout.floats import Region
from papershelf.pdf.layout.floats.rows import rows_of
from papershelf.pdf.maths.rebuilding import latex_of
from papershelf.pdf.places import crop_place
from papershelf.pdf.tables.grid import certain_grids
from papershelf.pictures import attach
from papershelf.text.inline import plain
from papershelf.text.keys import folded


def illustrate_paper(paper: Paper, manuscript: Manuscript, document: Document, layout: Layout) -> None:
    text = PrintedText(layout, paper.blocks)
    floats = match_floats(paper.blocks, layout.regions, text)
    matcher = FormulaMatcher(release_prose(paper.blocks, floats, text))
    blocks = matcher.match(layout.pages, layout.displays)
    matched = {region for _, region in floats}
    floats += add_missing_floats(blocks, [region for region in layout.regions if region not in matched], text)
    floats += _match_uncaptioned(blocks, layout.regions, text)
    for block, region in sorted(floats, key=lambda pair: pair[1].page.number):
        if not _has_pictures(block) and (pictures := _pictures(paper, block, region, document, layout)):
            _show(block, region, pictures)
    for formula, display in matcher.pairs:
        formula.latex = latex_of(display)
        if not formula.latex and (image := crop_place(document, display, layout)):
            formula.picture = Picture(source="", alt=" ".join(map(plain, formula.lines)))
            attach(paper, formula.picture, image)
    shown = [(block, region) for block, region in floats if any(picture.address for picture in block.pictures)]
    paper.blocks = gather_leaked_text(blocks, shown, text)


def illustrate_figures(paper: Paper, document: Document, layout: Layout) -> None:
    """For a paper whose text is exact: only the floats that have nothing to show get anything, and that is a crop."""
    blocks = list(every_block(paper.blocks))
    for block, region in match_floats(blocks, layout.regions, PrintedText(layout, blocks)):
        if not _has_pictures(block) and not (isinstance(block, Table) and block.rows):
            block.pictures = _pictures(paper, block, region, document, layout) or block.pictures


def _match_uncaptioned(blocks: list[Block], regions: list[Region], text: PrintedText) -> list[tuple[Float, Region]]:
    """By page, when that leaves no doubt."""
    unnamed: dict[int, list[Figure]] = defaultdict(list)
    for block in blocks:
        if isinstance(block, Figure) and not block.label and block.pictures:
            unnamed[block.page].append(block)
    return [
        (figures[0], region)
        for region in regions
        if region.kind is Figure and not region.caption and len(figures := unnamed[region.page.number]) == 1
        if region.page.number in text.same_pages
    ]


def _show(block: Float, region: Region, pictures: list[Picture]) -> None:
    """What was extracted from the float stays with it as text. Rows stay rows only where the PDF has the same."""
    block.pictures = [*(other for other in block.pictures if other.address and not block.label), *pictures]
    block.page = block.page or region.page.number
    if isinstance(block, Table) and block.rows:
        if not block.lines and _has_printed_cells(block, region):
            return
        block.lines += [" ".join(filter(None, row)) for row in block.rows if any(row)]
        block.rows, block.spans = [], {}
    if not block.lines and not block.debris:
        texts = [mended(row.text) for part in region.pages for row in rows_of(part.lines)]
        (block.debris if isinstance(block, Figure) else block.lines).extend(filter(None, texts))


def _has_printed_cells(table: Table, region: Region) -> bool:
    printed = {
        (cell.rows.start, cell.columns.start): folded(cell.text)
        for grid, _ in certain_grids(region.pages)
        for cell in grid.cells
    }
    given = {(y, x): folded(plain(cell)) for y, row in enumerate(table.rows) for x, cell in enumerate(row)}
    return bool(printed) and all(printed.get(place, "") == given.get(place, "") for place in printed | given)


def _pictures(paper: Paper, block: Float, region: Region, document: Document, layout: Layout) -> list[Picture]:
    pictures = []
    for image in filter(None, (crop_place(document, part, layout) for part in region.pages)):
        pictures.append(Picture(source="", alt=block.label.rstrip(".:")))
        attach(paper, pictures[-1], image)
    return pictures


def _has_pictures(block: Float) -> bool:
    return bool(block.pictures) and all(picture.address for picture in block.pictures)
