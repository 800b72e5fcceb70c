"""Tables in PDFs come out with each value in its cell, or as a picture."""

import pytest

from papershelf.text.inline import BREAK, raised, strong
from pdf_files import RED
from tables.printing import LEFT, PITCH, ROWS, SIZE, caption, finished, row, rule, ruled, started, table_of, texts


def test_a_table_has_its_cells_and_its_picture(tmp_path):
    table = table_of(tmp_path, finished(ruled(caption(started()))))
    assert (table.label, table.caption, table.rows, table.header_rows) == ("Table 1:", "Counts by wall.", ROWS, 1)
    assert len(table.pictures) == 1


def test_an_empty_cell_stays_empty(tmp_path):
    rows = [*ROWS, ["West", "", "0.3"], ["Gate", "2", ""]]
    assert table_of(tmp_path, finished(ruled(caption(started()), rows))).rows == rows


def test_emphasis_and_underlining_are_kept(tmp_path):
    sheet = ruled(caption(started()), [*ROWS[:3], ["East", ("B", "17"), "0.4"]])
    sheet.box(LEFT + 2 * PITCH, sheet.y - 17.5, 11.5, 0.4)
    table = table_of(tmp_path, finished(sheet))
    assert (table.rows[3][1], table.underlined) == (strong("17"), {(3, 2)})


@pytest.mark.parametrize("shift", [0, 45], ids=["flush left", "centred"])
def test_a_header_spans_the_columns_over_its_rule(tmp_path, shift):
    sheet = rule(caption(started()))
    rule(row(sheet.put(LEFT + PITCH + shift, sheet.y, "Moss", size=SIZE), []), 1, 3)
    rule(row(sheet, ROWS[0]))
    for cells in ROWS[1:]:
        row(sheet, cells)
    table = table_of(tmp_path, finished(rule(sheet)))
    assert table.rows == [["Wall", "Moss", ""], ["", "Shoots", "Cover"], *ROWS[1:]]
    assert (table.header_rows, table.spans) == (2, {(0, 0): (2, 1), (0, 1): (1, 2)})


def test_the_lines_of_a_cell_are_joined(tmp_path):
    rows = [ROWS[0], [["North wall by", "the old gate"], "31", ["Thick in", "Spring"]], *ROWS[2:]]
    table = table_of(tmp_path, finished(ruled(caption(started()), rows)))
    assert table.rows[1:3] == [["North wall by the old gate", "31", "Thick in Spring"], ROWS[2]]


def test_wrapped_text_is_joined_where_the_pdf_is_drawn_line_by_line(tmp_path):
    rows = [ROWS[0], ["North", "Thick in the", "0.8"], ["", "spring", ""], *ROWS[2:]]
    assert table_of(tmp_path, finished(ruled(caption(started()), rows))).rows[1] == [
        "North",
        "Thick in the spring",
        "0.8",
    ]


def test_groups_of_rows_keep_their_headings_and_indents(tmp_path):
    sheet = rule(row(rule(caption(started())), ROWS[0]))
    for heading, members in (("Shaded", ROWS[1:3]), ("Sunny", ROWS[3:])):
        row(sheet, [("B", heading)])
        for cells in members:
            row(sheet, cells, indent=8)
    table = table_of(tmp_path, finished(rule(sheet)))
    assert [cells[0] for cells in texts(table)] == ["Wall", "Shaded", "North", "South", "Sunny", "East"]
    assert (table.spans, table.indents) == ({(1, 0): (1, 3), (4, 0): (1, 3)}, {2: 1, 3: 1, 5: 1})


def test_a_label_between_two_rows_spans_both(tmp_path):
    sheet = rule(row(rule(caption(started())), ROWS[0]))
    row(row(sheet.put(LEFT, sheet.y + 7, "North", size=SIZE), ["", "31", "0.8"]), ["", "29", "0.7"])
    table = table_of(tmp_path, finished(rule(row(rule(sheet), ROWS[2]))))
    assert (table.rows[1:3], table.spans) == ([["North", "31", "0.8"], ["", "29", "0.7"]], {(1, 0): (2, 1)})


def test_a_tick_among_empty_cells_stays_in_its_row(tmp_path):
    rows = [["Wall", "Wet", "Cover"], ["North", "", "0.8"], ["South", "x", "0.1"], ["East", "", "0.4"]]
    table = table_of(tmp_path, finished(ruled(caption(started()), rows)))
    assert (table.rows, table.spans) == (rows, {})


def test_an_underscore_that_is_drawn_as_a_rule_parts_no_cell(tmp_path):
    sheet = rule(row(rule(caption(started())), ROWS[0]))
    for number in "123":
        sheet.put(LEFT, sheet.y, "wall", size=SIZE).box(LEFT + 16, sheet.y - 0.2, 4.5, 0.4)
        row(sheet.put(LEFT + 21, sheet.y, number, size=SIZE), ["", "31", "0.8"])
    assert [cells[0] for cells in table_of(tmp_path, finished(rule(sheet))).rows[1:]] == ["wall_1", "wall_2", "wall_3"]


def test_notes_stay_with_their_table(tmp_path):
    sheet = ruled(caption(started())).line("Note: counted in May.", indent=24, size=8)
    table = table_of(tmp_path, finished(sheet.line(("R", "a", 3), "Only the lower half.", indent=24, size=8)))
    assert table.notes == ["Note: counted in May.", raised("a") + "Only the lower half."]


def test_a_table_with_a_drawn_sign_is_a_picture_with_its_text(tmp_path):
    sheet = ruled(caption(started()), [*ROWS, ["West", "", "0.3"]])
    table = table_of(tmp_path, finished(sheet.box(LEFT + PITCH, sheet.y - 25, 6, 6, RED)))
    assert (table.rows, table.lines[-1], len(table.pictures)) == ([], "West 0.3", 1)


def test_a_value_and_its_range_stay_in_one_cell(tmp_path):
    rows = [ROWS[0], ["North", ["31", "28-35"], ["0.8", "0.7-0.9"]], *ROWS[2:]]
    table = table_of(tmp_path, finished(ruled(caption(started()), rows)))
    assert table.rows[1] == ["North", f"31{BREAK}28-35", f"0.8{BREAK}0.7-0.9"]


def test_rows_that_were_typed_into_one_cell_are_rows(tmp_path):
    rows = [ROWS[0], [["North", "South"], ["31", "4"], ["0.8", "0.1"]], ROWS[3]]
    assert table_of(tmp_path, finished(ruled(caption(started()), rows))).rows == ROWS


def test_marks_on_a_diagonal_are_in_rows_of_their_own(tmp_path):
    rows = [list("ABC"), ["x", "", ""], ["", "x", ""], ["", "", "x"]]
    assert table_of(tmp_path, finished(ruled(caption(started()), rows))).rows == rows


def test_an_unruled_head_in_bold_type_may_wrap(tmp_path):
    head = [("B", "Wall"), [("B", "Shoots"), ("B", "counted")], ("B", "Notes")]
    sheet = row(caption(started()).line(" "), head)
    for cells in (["North", "Many", "Damp"], ["South", "Few", "Dry"]):
        row(sheet, cells)
    assert texts(table_of(tmp_path, finished(sheet)))[:2] == [
        ["Wall", "Shoots counted", "Notes"],
        ["North", "Many", "Damp"],
    ]


def test_a_column_that_is_set_in_the_middle_of_wrapped_rows(tmp_path):
    sheet = rule(row(rule(caption(started())), [["Wall", "seen"], ["Shoots", "(n)"], ["Cover", "seen"]]))
    for count in ("31", "4"):
        sheet.put(LEFT, sheet.y, "By the", size=SIZE).put(LEFT, sheet.y + 10, "gate", size=SIZE)
        rule(row(sheet.put(LEFT + PITCH, sheet.y + 5, count, size=SIZE), ["", "", ["Thick on", "top"]]))
    assert table_of(tmp_path, finished(sheet)).rows[1:] == [["By the gate", n, "Thick on top"] for n in ("31", "4")]


def test_a_tab_after_a_run_in_label_makes_no_column(tmp_path):
    sheet = rule(row(rule(caption(started())), ["Wall", "Is there any moss on it?"]))
    for wall, answer, reason in (
        ("North", "Yes:", "Thick all over"),
        ("South", "No:", "Too dry"),
        ("East", "No:", "New"),
    ):
        row(
            sheet.put(LEFT, sheet.y, wall, size=SIZE)
            .put(LEFT + PITCH, sheet.y, answer, size=SIZE)
            .put(LEFT + PITCH + 24, sheet.y, reason, size=SIZE),
            [],
        )
    assert table_of(tmp_path, finished(rule(sheet))).rows[1] == ["North", "Yes: Thick all over"]


def test_wrapped_cells_that_stand_as_close_as_words(tmp_path):
    sheet = rule(row(rule(caption(started())), ["Wall", "Growth"]))
    rows = [[["The long wall by the old", "gate"], ["Thick on", "top"]], ["South", "Thin"], ["East", "None"]]
    for cells in rows:
        row(sheet, cells)
    assert table_of(tmp_path, finished(rule(sheet))).rows[1] == ["The long wall by the old gate", "Thick on top"]


def test_a_shaded_head_whose_margins_are_drawn_apart(tmp_path):
    sheet = rule(caption(started()))
    for x, y, width, height in ((LEFT - 4, -12, 82, 4), (LEFT, -8, 70, 11), (LEFT + 70, -8, 8, 11)):
        sheet.box(x, sheet.y + y, width, height, "0.9 0.9 0.8")
    rule(row(sheet, ROWS[0]))
    for cells in ROWS[1:]:
        row(sheet, cells)
    assert table_of(tmp_path, finished(rule(sheet))).rows == ROWS


def test_the_last_line_of_a_header_is_in_the_head_without_a_rule(tmp_path):
    sheet = caption(started()).line(" ")
    for cells in (["Wall", ["Shoots", "counted"], "Soil"], ["North", "Many", "Damp"], ["South", "Few", "Dry"]):
        row(sheet, cells)
    assert texts(table_of(tmp_path, finished(sheet)))[0] == ["Wall", "Shoots counted", "Soil"]
