"""A figure is shown whole, and with its own caption."""

from papershelf.model.blocks import Figure
from pdf_files import BLUE, LEFT, RED, RIGHT, Sheet, blocks_of, colour_of, image_of, opening, prose, restored
from tables.printing import SIZE, finished, started


def colours_in(paper, figure):
    image = image_of(paper, figure.pictures[0])
    return {colour for _, colour in image.point(lambda value: 255 * (value > 127)).getcolors()}


def test_captions_above_their_figures(tmp_path):
    sheet = started()
    for number, (colour, indent) in enumerate(((RED, 0), (BLUE, 70), (RED, 0)), 1):
        wording = "Shoots by wall, as we counted them at dawn on each of the days." if number == 3 else "Shoots."
        sheet.line(f"Figure {number}: {wording}", size=SIZE, gap=12).box(LEFT + indent, sheet.y, 200, 60, colour)
        sheet.y += 66
        if number == 1:
            sheet.line(" ").paragraph(prose("Between"))
    paper = restored(tmp_path, [finished(sheet)])
    assert [colour_of(paper, figure) for figure in blocks_of(paper, Figure)] == [RED, BLUE, RED]


def test_a_short_caption_under_panels_in_both_columns(tmp_path):
    sheet = opening(characters=52)
    for sheet.x in (LEFT, RIGHT):
        sheet.y = 140
        sheet.paragraph(prose(f"At {sheet.x}", 130))
    sheet.box(LEFT + 20, 380, 180, 80, RED).box(RIGHT + 20, 380, 180, 80, BLUE)
    sheet.put(LEFT, 478, "Figure 1: Two walls.", size=SIZE)
    for sheet.x in (LEFT, RIGHT):
        sheet.y = 510
        sheet.paragraph(prose(f"Below {sheet.x}", 130))
    paper = restored(tmp_path, [sheet])
    assert {(255, 0, 0), (0, 0, 255)} <= colours_in(paper, blocks_of(paper, Figure)[0])


def test_a_caption_that_goes_on_over_the_page_is_text(tmp_path):
    second = Sheet().line(("B", "Figure 1. Continued"), size=8).line(" ", size=4)
    for line in ("The shoots were counted at dawn.", "Each bar is one wall.", "All walls face north."):
        second.line(line, size=8, gap=2, indent=40)
    paper = restored(
        tmp_path,
        [
            started().figure("Figure 1: Shoots by wall, as we counted them in each of the seasons.", RED),
            finished(second),
        ],
    )
    (figure,) = blocks_of(paper, Figure)
    assert len(figure.pictures) == 1
    assert " ".join(figure.notes).endswith("Each bar is one wall. All walls face north.")


def test_what_a_repeated_caption_adds_is_kept(tmp_path):
    first = started().figure("Figure 1: Shoots by wall, as we counted them in each of the seasons.", RED)
    paper = restored(
        tmp_path,
        [first, finished(Sheet().figure("Figure 1: (continued) Below, the same walls after the frost.", BLUE))],
    )
    (figure,) = blocks_of(paper, Figure)
    assert len(figure.pictures) == 2
    assert figure.caption.startswith("Shoots by wall") and figure.caption.endswith("after the frost.")
