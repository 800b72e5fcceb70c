"""Floats are found whole wherever a page puts them, and nothing else is taken for one."""

import pytest

from papershelf.model.blocks import Figure, Float, Paragraph, Table
from papershelf.model.paper import Doubt, Paper
from papershelf.pdf import add_figures
from papershelf.text.inline import plain
from pdf_files import BLUE, RED, Sheet, blocks_of, colour_of, image_of, prose, restored
from tables.printing import LEFT, ROWS, SIZE, caption, finished, row, rule, ruled, started, table_of

MORE = [["West", "9", "0.3"], ["Gate", "2", "0.2"]]


def floats_of(paper):
    return [block for block in paper.blocks if isinstance(block, Float)]


def unruled(sheet):
    sheet.y += 14
    for cells in ROWS:
        row(sheet, cells)
    return sheet


@pytest.mark.parametrize("is_captioned", [True, False])
@pytest.mark.parametrize("draw", [ruled, unruled])
def test_a_table_needs_neither_rules_nor_a_caption(tmp_path, draw, is_captioned):
    sheet = caption(started()) if is_captioned else started().line(" ", gap=10)
    assert table_of(tmp_path, finished(draw(sheet))).rows == ROWS


@pytest.mark.parametrize("label", ["Tabla 1.", "Tabelle 1:", "Appendix Table 1.", "TABLE."])
def test_labels_of_other_kinds_and_languages(tmp_path, label):
    table = table_of(tmp_path, finished(ruled(caption(started(), f"{label} Counts by wall."))))
    assert (table.caption, table.rows) == ("Counts by wall.", ROWS)


def test_a_table_alone_on_its_page(tmp_path):
    assert table_of(tmp_path, started(), ruled(caption(Sheet()))).rows == ROWS


@pytest.mark.parametrize("repeated", ["", "Table 1 (continued)", "Continued Table 1"])
def test_a_table_goes_on_over_the_page(tmp_path, repeated):
    second = caption(Sheet(), repeated) if repeated else Sheet()
    table = table_of(tmp_path, ruled(caption(started())), finished(ruled(second, [ROWS[0], *MORE])))
    assert (table.rows, len(table.pictures)) == ([*ROWS, *MORE], 2)


def test_a_table_that_is_set_sideways_beside_upright_text(tmp_path):
    sheet = started().paragraph(prose("Third")).put(100, 700, "Table 1: Counts by wall.", size=SIZE, matrix="0 1 -1 0")
    for index, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.put(122 + 16 * index, 700 - 90 * column, cell, size=SIZE, matrix="0 1 -1 0")
    for x in (110, 127, 176):
        sheet.box(x, 440, 0.5, 264)
    table = table_of(tmp_path, sheet)
    assert (table.caption, table.rows) == ("Counts by wall.", ROWS)
    assert table.pictures[0].width > table.pictures[0].height


def test_uncaptioned_tables_stay_between_their_paragraphs(tmp_path):
    sheet = ruled(started().line(" ", gap=10)).line("The gate was counted on the next day.", gap=16)
    paper = restored(tmp_path, [finished(ruled(sheet.line(" ", gap=6), [ROWS[0], *MORE]))])
    assert [type(block) for block in paper.blocks[-4:]] == [Table, Paragraph, Table, Paragraph]


def test_numbered_notes_under_a_rule_are_no_table(tmp_path):
    sheet = started()
    sheet.y = 640
    rule(sheet, end=5)
    for number in (1, 2, 3):
        sheet.put(LEFT, sheet.y, f"{number}.", size=8).line("See the diary of the warden.", indent=50, size=8)
    assert floats_of(restored(tmp_path, [sheet])) == []


def test_a_sentence_that_starts_with_a_label_stays_text(tmp_path):
    paper = restored(tmp_path, [started().line(" ").paragraph(prose("Table 2. The other walls"), first=0)])
    assert floats_of(paper) == []
    assert "Table 2. The other walls" in paper.blocks[-1].text


def test_a_caption_without_its_picture_is_reported(tmp_path):
    paper = restored(tmp_path, [finished(caption(started(), "Figure 1: The north wall."))])
    assert Doubt("missing-picture", 1, "Figure 1") in paper.doubts


def test_captions_beside_their_figures(tmp_path):
    sheet = started()
    for number, colour in ((1, RED), (2, BLUE)):
        sheet.box(200, sheet.y + 10, 300, 100, colour).put(72, sheet.y + 18, f"Figure {number}: A wall.", size=SIZE)
        sheet.y += 120
    paper = restored(tmp_path, [finished(sheet)])
    assert [colour_of(paper, figure) for figure in blocks_of(paper, Figure)] == [RED, BLUE]


def test_a_caption_on_the_page_before_its_figure(tmp_path):
    second = Sheet()
    second.operators.append("q 400 0 0 500 100 150 cm BI /W 1 /H 1 /CS /RGB /BPC 8 /F /AHx ID ff0000> EI Q")
    paper = restored(tmp_path, [caption(started(), "Figure 1: The north wall (facing page)."), second])
    (figure,) = blocks_of(paper, Figure)
    assert (figure.label, colour_of(paper, figure)) == ("Figure 1:", RED)


def test_a_figure_that_reaches_into_the_margin_is_whole(tmp_path):
    sheet = started()
    sheet.box(4, sheet.y + 10, 6, 80, RED).box(10, sheet.y + 10, 400, 80, BLUE).y += 90
    paper = restored(tmp_path, [finished(caption(sheet, "Figure 1: The north wall."))])
    image = image_of(paper, blocks_of(paper, Figure)[0].pictures[0])
    red, _, blue = image.getpixel((10, image.height // 2))
    assert red > blue


def test_an_exact_paper_gets_only_its_missing_pictures(tmp_path):
    printed = restored(tmp_path, [finished(ruled(caption(started().figure("Figure 1: The north wall.", RED))))])
    figure, table = Figure("Figure 1", "The north wall."), Table("Table 1", "Counts by wall.", rows=[["a", "b"]])
    paper = Paper("moss", printed.metadata, blocks=[figure, table])
    add_figures(paper, tmp_path / "moss.pdf")
    assert (colour_of(paper, figure), figure.debris, table.pictures, table.rows) == (RED, [], [], [["a", "b"]])


def test_a_table_on_the_page_after_its_caption(tmp_path):
    table = table_of(tmp_path, caption(started()), finished(ruled(Sheet())))
    assert (table.label, table.rows) == ("Table 1:", ROWS)


def test_a_caption_in_two_languages_is_one(tmp_path):
    sheet = caption(started(), "Tabela 1. Contagens por muro.").line(
        "Table 1. Counts by wall.", indent=28, size=SIZE, gap=8
    )
    table = table_of(tmp_path, finished(ruled(sheet)))
    assert (table.label, plain(table.caption), table.rows) == (
        "Tabela 1.",
        "Contagens por muro. Table 1. Counts by wall.",
        ROWS,
    )


def test_a_legend_goes_on_under_a_short_bold_title(tmp_path):
    legend = "The shoots were counted on each of the four walls in May."
    sheet = started().figure(("B", "Figure: Shoots"), RED).line(legend, indent=30, size=SIZE, gap=-14)
    (figure,) = blocks_of(restored(tmp_path, [finished(sheet)]), Figure)
    assert figure.label == "Figure:"
    assert figure.caption.endswith(legend)


def test_a_table_with_only_upright_rules(tmp_path):
    rows = [["moss", "fern", "ivy"], ["lichen", "sedge", "vetch"], ["thrift", "rush", "reed"]]
    sheet = started().line(" ", gap=10)
    for x in (LEFT + 80, LEFT + 170):
        sheet.box(x, sheet.y - 9, 0.5, 42)
    for cells in rows:
        row(sheet, cells)
    assert table_of(tmp_path, finished(sheet)).rows == rows


def test_a_cell_that_says_summary_opens_no_abstract(tmp_path):
    rows = [*ROWS, ["Summary", "52", "0.4"]]
    assert table_of(tmp_path, finished(ruled(started().line(" ", gap=10), rows))).rows == rows


def test_the_next_table_is_reported_where_the_text_mentions_it(tmp_path):
    sheet = finished(ruled(caption(started()))).paragraph(prose("Table 1 and Table 2 agree with Table 7 that"))
    assert [doubt for doubt in restored(tmp_path, [sheet]).doubts if doubt.code == "mentioned-float"] == [
        Doubt("mentioned-float", 1, "Table 2")
    ]
