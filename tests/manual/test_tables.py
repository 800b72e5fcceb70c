"""What tables.md promises of doubtful grids, on PDFs that the command builds."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from building.shelves import Shelf
from manual.printed import picture, title_of
from pdf_files import Sheet, opening, pdf_bytes, prose
from tables.printing import LEFT, PITCH, ROWS, SIZE, STEP, caption, finished, row, rule, ruled
from tables.test_doubts import with_figures_between_columns

WIDE = [[*cells, *more] for cells, more in zip(ROWS, [("Side", "Age"), *[("Wet", "3")] * 3], strict=True)]
LONG_FIGURE = "1234567890.1234567890123456"


def started():
    return caption(opening().heading("1 Walls").paragraph(prose("First")))


def table(*rows):
    return ruled(started(), rows)


def headed(head):
    return rule(row(rule(started(), end=len(head)), head), end=len(head))


def all_ruled(*rows):
    sheet = rule(started())
    for cells in rows:
        rule(row(sheet, cells))
    return sheet


def with_mark(draw):
    sheet = table(*ROWS, ["West", "9", ""])
    return draw(sheet, LEFT + 2 * PITCH, sheet.y - 25)


def overlapping():
    """A long text runs over the column in which a figure of its row stands."""
    sheet = headed(ROWS[0])
    for cells in ROWS[1:] * 2:
        row(sheet, cells)
    texts = ((180, 15, "West"), (45, 5, "Thick on the top of the old wall and"), (90, 20, "9"), (180, 20, "9"))
    for x, y, text in texts:
        sheet.put(LEFT + x, sheet.y + y, text, size=SIZE)
    sheet.y += 34
    return rule(sheet)


def unruled(ems):
    """Its last row stands this far under the others."""
    sheet = started().line(" ")
    for cells in ROWS:
        row(sheet, cells)
    sheet.y += (ems + 0.7) * SIZE - STEP
    return row(sheet, ["West", "9", "0.3"])


def wrapped_figure():
    """Each of its lines is level with another row of the last column."""
    sheet = row(headed(ROWS[0]), ROWS[1])
    top = sheet.y
    row(sheet, ["West", ["12345678", "90"]])
    sheet.box(LEFT + 2 * PITCH - 4, top + 2, 82, 0.5)
    sheet.put(LEFT + 2 * PITCH, top, "0.3", size=SIZE).put(LEFT + 2 * PITCH, top + 10, "0.4", size=SIZE)
    return rule(row(sheet, ROWS[2]))


def staggered():
    sheet = row(headed(WIDE[0]), WIDE[1])
    row(
        sheet.put(LEFT, sheet.y, "South wall", size=SIZE).put(LEFT, sheet.y + 12, "by the gate", size=SIZE),
        ["", "", "", "(Dry)"],
    )
    sheet.y -= 2
    return rule(row(row(sheet, ["", *WIDE[2][1:]]), WIDE[3]), end=5)


def fine_print(columns, rows, size):
    sheet = rule(started(), end=5)
    for y in range(rows):
        for x in range(columns):
            sheet.put(LEFT + 7 * x, sheet.y, str((x + y) % 10) if y else "abcdefgh"[x % 8], size=size)
        if not y:
            sheet.box(LEFT - 4, sheet.y + 1, 442, 0.5).y += size
        sheet.y += 1.35 * size
    sheet.y += 6
    return rule(sheet, end=5)


def spanned():
    sheet = headed(ROWS[0])
    for label in ("North", "South"):
        sheet.put(LEFT, sheet.y + 7, label, size=SIZE)
        row(row(sheet, ["", "31", "0.8"]), ["", "4", "0.1"])
    return rule(sheet)


PICTURES = {
    "overlap": overlapping(),
    "mostly-empty": table(WIDE[0], *([*[""] * (number % 5), str(number)] for number in range(11))),
    "tick": with_mark(lambda sheet, x, y: sheet.box(x, y, 6, 6)),
    "image": with_mark(lambda sheet, x, y: picture(sheet, x, y, 8)),
    "far-apart": table(
        ROWS[0], *([wall, "Thick by the gate", "1"] for wall, *_ in ROWS[1:]), ["West", "9      12", "2"]
    ),
    "straddling": table(*WIDE, *WIDE[1:], *[["Gate", LONG_FIGURE + "78", "", LONG_FIGURE + "78"]] * 5),
    "between-headers": with_figures_between_columns(ROWS[0]),
    "loose-line": table(
        *WIDE, ["West", "9", "Thick on the top and", "Wet", "3"], ["", LONG_FIGURE[:3], "near the gate"]
    ),
    "staggered": staggered(),
    "torn-head": rule(row(row(row(rule(started()), ["Gate", ["Thick by the", "old hinge"], "0.5"]), ROWS[1]), ROWS[2])),
    "torn-fraction": (each := all_ruled(*ROWS, ["West", ["1", "4"], "0.1"])).box(
        LEFT + PITCH - 4, each.y - 27, 13, 0.4
    ),
    "torn-figure": wrapped_figure(),
    "mirrored": table(*ROWS, ["West", "8 <", "0.3"]),
    "many-columns": fine_print(61, 4, 3),
    "many-runs": fine_print(50, 201, 1.5),
}
GUESSES = {
    "a column with no header": table(["Wall", "", "Cover"], *ROWS[1:]),
    "a header that may be cut in two": rule(
        row(row(rule(row(row(rule(started()), ["Wall", "Living", "Mean"]), ["", "Shoots", "Cover"])), ROWS[1]), ROWS[2])
    ),
    "joined by their spacing": table(*ROWS[:2], ["West", "Thick by the", "0.3"], ["", "old gate"], ROWS[2]),
    "a cell over several rows": spanned(),
    "figures between its columns": with_figures_between_columns(["Wall", "Shoots", ""]),
}
GUESSED = {f"guess-{number}": reason for number, reason in enumerate(GUESSES)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("tables"))
    sheets = PICTURES | {name: GUESSES[reason] for name, reason in GUESSED.items()}
    sheets |= {"sixty": fine_print(60, 4, 3), "near": unruled(3), "far": unruled(4)}
    shelf.write("papers/.keep", "")
    for name, sheet in sheets.items():
        sheet.operators[:1] = Sheet().line(("B", title_of(name)), size=18).operators  # or they would be copies
        (shelf.folder / f"papers/{name}.pdf").write_bytes(pdf_bytes([finished(sheet)]))
    shelf.run("build")
    return shelf


def count(built, name, selector):
    return len(LexborHTMLParser(built.page(name)).css(f"figure {selector}"))


@pytest.mark.parametrize("name", PICTURES)
def test_a_doubtful_grid_is_a_crop_with_its_text_folded(built, name):
    assert [count(built, name, part) for part in ("img", "details .lines", "table")] == [1, 1, 0]


def test_a_table_may_have_60_columns(built):
    assert count(built, "sixty", "thead th") == 60


def test_an_unruled_table_goes_on_while_its_rows_are_near(built):
    assert [count(built, name, "tr") for name in ("near", "far")] == [5, 4]


def test_check_names_a_table_whose_grid_was_guessed(built):
    report = {each["id"]: each["findings"] for each in json.loads(built.run("check", "--json"))["papers"]}
    for name, words in GUESSED.items():
        [reason] = (found["reason"] for found in report[name] if found["code"] == "unsure-table")
        assert all(part in reason for part in ("Table 1", words, "(PDF p. 1)")) and count(built, name, "table") == 1
