"""A table that was cut short looks whole, so it is followed to its last row."""

from papershelf.model.blocks import Paragraph, Table
from pdf_files import Sheet, blocks_of, prose, restored
from tables.printing import LEFT, PITCH, ROWS, SIZE, caption, finished, row, rule, ruled, started, table_of

MORE = [["West", "9", "0.3"], ["Gate", "2", "0.2"]]


def set_out(sheet, rows, space=0):
    for cells in rows:
        row(sheet, cells).y += space
    return sheet


def test_unruled_rows_that_stand_far_apart(tmp_path):
    sheet = caption(started()).line(" ")
    assert table_of(tmp_path, finished(set_out(sheet, ROWS + MORE, space=14))).rows == ROWS + MORE


def test_rows_that_go_on_over_the_page_with_no_head_and_no_rule(tmp_path):
    first = set_out(rule(row(rule(caption(started())), ROWS[0])), ROWS[1:])
    table = table_of(tmp_path, first, finished(set_out(Sheet(), MORE)))
    assert (table.rows, len(table.pictures)) == (ROWS + MORE, 2)


def test_a_numbered_heading_on_the_next_page_is_no_row(tmp_path):
    second = Sheet().put(LEFT, 90, ("B", "2"), size=12).put(LEFT + 30, 90, ("B", "Roofs"), size=12)
    assert table_of(tmp_path, ruled(caption(started())), finished(second)).rows == ROWS


def test_prose_under_an_unruled_table_stays_prose(tmp_path):
    paper = restored(tmp_path, [finished(set_out(caption(started()).line(" "), ROWS))])
    assert blocks_of(paper, Paragraph)[-1].text.startswith("Last")


def test_a_last_row_of_long_text_is_no_note(tmp_path):
    rows = [["Term", "Meaning"], *([term, f"What {term} means on the walls that we saw."] for term in ("Moss", "Fern"))]
    rows.append(["Lichen of the crust", "What lichen means on the walls that we saw."])
    sheet = rule(caption(started()))
    for term, meaning in rows:
        rule(row(sheet.put(LEFT, sheet.y, term, size=SIZE).put(LEFT + PITCH - 12, sheet.y, meaning, size=SIZE), []))
    assert table_of(tmp_path, finished(sheet)).rows == rows


def test_an_unruled_table_that_is_wider_than_the_text(tmp_path):
    rows = [[*cells, *cells[1:]] for cells in ROWS]
    wide = set_out(caption(Sheet(characters=52).paragraph(prose("Second", 200))).line(" "), rows)
    assert table_of(tmp_path, Sheet(characters=52).paragraph(prose("First", 300)), wide).rows == rows


def test_a_note_in_the_type_of_the_text_may_end_in_a_line_of_small_letters(tmp_path):
    sheet = ruled(caption(started()))
    sheet.put(100, sheet.y + 6, "Note: counted on dry days in June, on the side of the wall that faces", size=10)
    sheet.put(100, sheet.y + 19, "us.", size=10).y += 30
    assert table_of(tmp_path, finished(sheet)).notes[0].endswith("that faces us.")


def test_two_unruled_columns_whose_rows_stand_far_apart(tmp_path):
    rows = [cells[:2] for cells in ROWS]
    assert table_of(tmp_path, finished(set_out(caption(started()).line(" "), rows, space=14))).rows == rows


def test_a_caption_in_the_middle_of_a_page_takes_no_table_from_the_next(tmp_path):
    paper = restored(tmp_path, [finished(caption(started())), finished(ruled(Sheet()))])
    assert [(table.label, table.rows) for table in blocks_of(paper, Table)] == [("Table 1:", []), ("", ROWS)]
