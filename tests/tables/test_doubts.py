"""A table that may be misread is a picture, or is reported."""

import pytest

from papershelf.findings.doubts import doubted_parts
from papershelf.model.blocks import Table
from pdf_files import Sheet, blocks_of, restored
from tables.printing import LEFT, PITCH, ROWS, SIZE, caption, finished, row, rule, ruled, started, table_of


def is_a_picture(table):
    return bool(table.pictures and table.lines) and not table.rows


def unsure_tables(folder, sheet):
    paper = restored(folder, [finished(sheet)])
    assert blocks_of(paper, Table)[0].rows
    return [found.reason.partition(": ")[2] for found in doubted_parts(paper) if found.code == "unsure-table"]


def test_a_head_does_not_end_inside_a_cell(tmp_path):
    sheet = rule(caption(started()))
    for cells in [["Gate", ["Thick by the", "old hinge"], "0.5"], *ROWS[1:]]:
        row(sheet, cells)
    assert is_a_picture(table_of(tmp_path, finished(rule(sheet))))


def test_a_fraction_is_not_two_rows(tmp_path):
    sheet = rule(row(rule(caption(started())), ROWS[0]))
    rule(row(sheet, ROWS[1]))
    rule(row(sheet.box(LEFT + PITCH - 4, sheet.y + 2, 13, 0.4), ["South", ["1", "4"], "0.1"]))
    rule(row(sheet, ROWS[3]))
    assert is_a_picture(table_of(tmp_path, finished(sheet)))


def test_a_sign_after_its_figure_may_be_mirrored(tmp_path):
    assert is_a_picture(table_of(tmp_path, finished(ruled(caption(started()), [*ROWS, ["West", "8 <", "0.3"]]))))


def test_a_sign_before_its_figure_is_text(tmp_path):
    rows = [*ROWS, ["West", "< 8", "0.3"]]
    assert table_of(tmp_path, finished(ruled(caption(started()), rows))).rows == rows


def torn(start, end, head=ROWS[:1]):
    first = ruled(caption(started()), [*ROWS, ["West", "9", start]])
    return first, finished(ruled(caption(Sheet(), "Table 1: (continued)"), [*head, ["", "", end], *ROWS[1:]]))


@pytest.mark.parametrize("head", [ROWS[:1], []], ids=["head repeated", "no head"])
def test_a_sentence_that_a_page_break_parts_is_one_cell(tmp_path, head):
    table = table_of(tmp_path, *torn(["Thick where", "rain falls"], ["from the roof", "all winter"], head))
    assert table.rows == [*ROWS, ["West", "9", "Thick where rain falls from the roof all winter"], *ROWS[1:]]


def test_a_row_that_a_page_break_may_have_parted_is_a_picture(tmp_path):
    table = table_of(tmp_path, *torn(["thick where", "rain falls"], ["thin on the", "coping"]))
    assert is_a_picture(table)
    assert len(table.pictures) == 2


def test_a_short_note_inside_the_frame_is_no_row(tmp_path):
    sheet = rule(row(ruled(caption(started())), ["Dry days only."]))
    table = table_of(tmp_path, finished(sheet))
    assert (table.rows, table.notes) == (ROWS, ["Dry days only."])


def test_rows_of_wrapped_text_with_no_label_are_reported(tmp_path):
    rows = [*ROWS, ["West", "9", ["Thick by the old", "gate"]], ["", "", ["Thin on the", "coping"]]]
    assert unsure_tables(tmp_path, ruled(caption(started()), rows)) == [
        "Table 1 has rows with no rule or label (PDF p. 1)"
    ]


def with_figures_between_columns(head):
    sheet = rule(row(rule(caption(started())), head))
    for cells in ROWS[1:] * 2:
        row(sheet, cells)
    for name in ("Gate", "Well", "Shed"):
        row(sheet.put(LEFT, sheet.y, name, size=SIZE).put(LEFT + 1.6 * PITCH, sheet.y, "12", size=SIZE), [])
    return rule(sheet)


def test_figures_between_two_columns_are_reported(tmp_path):
    assert unsure_tables(tmp_path, with_figures_between_columns(["Wall", "Shoots", ""])) == [
        "Table 1 has figures between its columns (PDF p. 1)"
    ]


def test_figures_between_two_headers_belong_to_neither(tmp_path):
    assert is_a_picture(table_of(tmp_path, finished(with_figures_between_columns(ROWS[0]))))


def test_a_label_that_a_page_break_parts_is_joined_and_reported(tmp_path):
    first = ruled(caption(started()), [*ROWS, ["Wall by the", "9", "0.3"]])
    paper = restored(tmp_path, [first, finished(ruled(Sheet(), [ROWS[0], ["old gate"], *ROWS[1:]]))])
    assert blocks_of(paper, Table)[0].rows[4:6] == [["Wall by the old gate", "9", "0.3"], ROWS[1]]
    assert "Table 1 has a row that was joined over a page break" in [doubt.detail for doubt in paper.doubts]


def test_wrapped_cells_in_labelled_rows_are_not_reported(tmp_path):
    rows = [*ROWS, ["West", "9", ["Thick by the", "old gate"]], ["Gate", "2", ["Thin on the", "coping"]]]
    assert unsure_tables(tmp_path, ruled(caption(started()), rows)) == []


def test_a_column_with_no_header_is_reported(tmp_path):
    sheet = ruled(caption(started()), [["Wall", "", "Cover"], *ROWS[1:]])
    assert unsure_tables(tmp_path, sheet) == ["Table 1 has a column with no header (PDF p. 1)"]


def test_a_header_over_another_with_no_rule_between_is_reported(tmp_path):
    sheet = rule(row(row(rule(caption(started())), ["Wall", "Living", "Mean"]), ["", "Shoots", "Cover"]))
    for cells in ROWS[1:]:
        row(sheet, cells)
    assert unsure_tables(tmp_path, rule(sheet)) == ["Table 1 has a header that may be cut in two (PDF p. 1)"]


def test_lines_that_are_joined_by_their_spacing_are_reported(tmp_path):
    sheet = rule(row(rule(caption(started())), ROWS[0]))
    for cells in (ROWS[1], ["West", "Thick by the", "0.3"], ["", "old gate", ""], ROWS[2]):
        row(sheet, cells)
    assert unsure_tables(tmp_path, rule(sheet)) == ["Table 1 has lines that were joined by their spacing (PDF p. 1)"]


def test_a_table_that_is_shown_as_a_picture_is_reported(tmp_path):
    paper = restored(tmp_path, [finished(ruled(caption(started()), [*ROWS, ["West", "8 <", "0.3"]]))])
    assert [(doubt.page, doubt.detail) for doubt in paper.doubts if doubt.code == "table-as-picture"] == [
        (1, "Table 1")
    ]
