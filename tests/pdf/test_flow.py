import textwrap

import pytest

from papershelf.model.blocks import Inset, ListItem, Quotation
from papershelf.model.metadata import Metadata
from papershelf.model.paper import Doubt
from papershelf.pdf.file.document import open_document
from papershelf.pdf.file.fonts import Font
from papershelf.pdf.file.geometry import Box
from papershelf.pdf.file.lines import make_line
from papershelf.pdf.file.page import Page, Span
from papershelf.pdf.layout import clear_margins
from papershelf.pdf.layout.direction import order_right_to_left
from papershelf.text.inline import plain
from pdf_files import LEFT, RIGHT, Sheet, blocks_of, opening, pdf_bytes, prose, restored
from pdf_papers import published, started, texts

LONG = prose("Second", 150)


def across_pages(text=LONG):
    """A paragraph that the end of the first page cuts."""
    first, second = started(), Sheet()
    for index, line in enumerate(textwrap.wrap(text, 110)):
        (first if index < 3 else second).line(line, indent=0 if index else 12)
    return first, second


def small_print(sheet, y, *lines, indent=0):
    for index, runs in enumerate(lines):
        sheet.put(LEFT + indent, y + 10 * index, *runs, size=8)
    return sheet


def test_a_tinted_box_inside_a_sentence_is_set_apart(tmp_path):
    first, second = across_pages()
    first.y += 30
    first.box(LEFT - 6, first.y - 14, 480, 70, "0.9 0.9 1").line(("B", "Key points")).paragraph(prose("Boxed", 40), 0)
    paper = restored(tmp_path, [first, second])
    assert texts(paper) == [prose("First"), LONG]
    assert [(box.title, [b.text for b in box.blocks]) for box in blocks_of(paper, Inset)] == [
        ("Key points", [prose("Boxed", 40)])
    ]


def test_small_print_inside_a_sentence_follows_its_paragraph(tmp_path):
    first, second = across_pages()
    second.operators, below = [], second.operators
    small_print(second, 50, ["Source: our own counts of the shoots on the north wall."])
    second.operators += below
    assert texts(restored(tmp_path, [first, second]))[1:] == [
        LONG,
        "Source: our own counts of the shoots on the north wall.",
    ]


def test_a_long_note_with_a_level_number_runs_on_to_the_next_page(tmp_path):
    first, second = started(), Sheet().paragraph(prose("Later"))
    first.line("We counted twice.", ("R", "1", 4), indent=12)
    second.line("Then we stopped.", ("R", "2", 4), indent=12)
    lines = textwrap.wrap("1. " + prose("See", 120), 140)
    small_print(first, 330, *([line] for line in lines[:3]))
    small_print(second, 200, *([line] for line in lines[3:]), ["2. Id. at 4."])
    paper = restored(tmp_path, [first, second])
    assert [(n.mark, n.text, bool(n.mark_anchor)) for n in paper.notes] == [
        ("1", prose("See", 120), True),
        ("2", "Id. at 4.", True),
    ]
    assert not paper.references


def test_prose_that_goes_on_in_small_type_is_no_note(tmp_path):
    sheet = small_print(started(), 700, ["and the rest of the shoots were counted in the same way."])
    assert not restored(tmp_path, [sheet]).notes


def test_references_with_raised_numbers_are_no_notes(tmp_path):
    sheet = started().line("We counted twice.", ("R", "1", 4), indent=12)
    sheet.y = 660
    entries = [[("R", str(n), 3), f"A. {name}, Wall Studies, 2011, 4, 19."] for n, name in enumerate(("Elm", "Oak"), 1)]
    assert not restored(tmp_path, [small_print(sheet.heading("References"), 700, *entries)]).notes


def test_a_scans_notes_are_numbered_and_linked(tmp_path):
    sheet = started().line("We counted twice.' Then we stopped.2", indent=12)
    small_print(sheet, 690, ["'Once by day and once by night, as the keeper of the north wall had asked"], indent=10)
    small_print(sheet, 700, ["of us."])
    small_print(sheet, 710, ["2It had begun to rain."], indent=10)
    sheet.operators.insert(0, "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID f0> EI Q")
    paper = restored(tmp_path, [sheet])
    assert [(note.mark, note.text[:4], bool(note.mark_anchor)) for note in paper.notes] == [
        ("1", "Once", True),
        ("2", "It h", True),
    ]
    assert Doubt("scanned-text", 1) in paper.doubts


def test_an_announced_and_indented_passage_is_a_quotation(tmp_path):
    sheet = started().line("The keeper wrote:", indent=12)
    sheet.characters, sheet.y = 85, sheet.y + 6
    sheet.paragraph(prose("Our", 50), first=36, rest=36)
    assert [plain(block.text) for block in blocks_of(restored(tmp_path, [sheet]), Quotation)] == [prose("Our", 50)]


def test_indents_nest_a_list(tmp_path):
    sheet = started().line("• Shade helps.", indent=20, gap=6).line("• Most in June.", indent=40)
    items = blocks_of(restored(tmp_path, [sheet.line("• Wind does not.", indent=20)]), ListItem)
    assert [item.depth for item in items] == [0, 1, 0]


def test_a_paragraph_that_starts_in_mid_sentence_is_doubted(tmp_path):
    sheet = Sheet().heading("2 Methods").paragraph(prose("which"))
    assert Doubt("broken-sentence", 2) in restored(tmp_path, [started(), sheet]).doubts
    assert not restored(tmp_path, across_pages()).doubts


def test_the_letters_before_and_after_are_left_out(tmp_path):
    sheet = Sheet().paragraph("lichen " + prose("spreads", 110), first=0)
    sheet.line(("B", "Moss on Old Walls"), size=18, gap=30).line("Ann Example and Bo Sample", gap=6)
    sheet.y += 10
    last = Sheet().paragraph(prose("Later")).line(("B", "Ferns in Deep Wells"), size=18, gap=30)
    paper = restored(tmp_path, [sheet.paragraph(prose("First", 120)), last.paragraph(prose("Fronds"))])
    assert paper.metadata.title == "Moss on Old Walls"
    assert not any(word in published(paper) for word in ("lichen", "Ferns", "Fronds"))
    assert prose("Later") in texts(paper)


def test_a_line_that_runs_from_the_right_keeps_latin_words_in_their_order():
    page_box = Box(0, 0, 600, 800)
    pieces = [("שלום עולם", 450, 520), ("Moss", 380, 410), ("Count", 414, 446), ("תודה רבה", 300, 376)]
    spans = [Span(text, Box(left, 90, right, 100), 100, 10, Font("Serif")) for text, left, right in pieces]
    page = Page(1, page_box, 0, [make_line(group, 1, page_box) for group in (spans[:1], spans[1:3], spans[3:])], [])
    order_right_to_left(page)
    assert [line.text for line in page.lines] == ["שלום עולם Moss Count תודה רבה"]


def with_scripts():
    return [started().line("It holds CO", ("R", "2", -2), " for 3.5 days in the north wall, as we found.", indent=12)]


def extraction(last="It holds CO2 for 3.5 days in the north wall, as we found."):
    return "\n\n".join(["# Moss on Old Walls", "Abstract", prose("Briefly"), "1 Introduction", prose("First"), last])


def test_a_plain_extraction_gives_way_to_its_pdf(tmp_path):
    assert restored(tmp_path, with_scripts(), extraction()) == restored(tmp_path, with_scripts())


@pytest.mark.parametrize(
    "last",
    [
        "It holds $\\mathrm{CO}_{2}$ for 3.5 days in the north wall, as we found.",
        "It holds CO2 for 3.7 days in the north wall, as we found.",
        "It holds CO2 for 3.5 days in the south wall, as we found.",
        "It holds CO2 for 3.5 days in the north wall, as we found. Later surveys disagree.",
    ],
)
def test_chunks_that_hold_more_keep_their_text(tmp_path, last):
    assert texts(restored(tmp_path, with_scripts(), extraction(last)))[-1].endswith(last[last.index(" for") :])


def test_a_passage_that_was_cut_from_the_chunks_stays_out(tmp_path):
    sheets = [opening().heading("Abstract").paragraph(prose("Briefly")).paragraph(prose("Private", 150))]
    text = "\n\n".join(["# Moss on Old Walls", "Abstract", prose("Briefly")])
    assert "Private" not in published(restored(tmp_path, sheets, text))


def test_a_word_that_a_line_end_divides_is_whole_whatever_else_the_text_looks_like(tmp_path):
    sheet = started().line("# of walls", indent=12).line(prose("Second", 20) + " We counted in No-", indent=12)
    assert texts(restored(tmp_path, [sheet.line("vember.")]))[-1].endswith("counted in November.")


@pytest.mark.parametrize("last", ["It holds CO2 for 3.5 days in the north wall, as we found.", "Later surveys differ."])
def test_links_to_the_pdf_name_its_arxiv_version(tmp_path, last):
    sheet = with_scripts()[0].put(30, 560, "arXiv:2101.00001v2  [q-bio.PE]  4 Jan 2021", size=20, matrix="0 1 -1 0")
    paper = restored(tmp_path, [sheet], extraction(last), {"metadata": Metadata(arxiv_id="2101.00001")})
    assert paper.metadata.pdf_address == "https://arxiv.org/pdf/2101.00001v2"


def test_small_print_in_the_margin_is_not_read_into_the_text(tmp_path):
    sheet = Sheet(characters=90)
    for row, line in enumerate(textwrap.wrap(prose("Later", 120), 90)):
        sheet.line(line).put(520, 90 + 12 * row, "Wall Trust, Leeds", size=7)
    paper = restored(tmp_path, [started(characters=90), sheet.paragraph(prose("Last", 200))])
    assert texts(paper)[1] == prose("Later", 120)
    assert "Wall Trust" in repr(blocks_of(paper, Inset))


def test_a_frame_may_be_open_on_one_side(tmp_path):
    sheet = Sheet().box(66, 76, 0.5, 90).box(66, 76, 480, 0.5).box(66, 166, 480, 0.5)
    sheet.line(("B", "In brief"), size=12).paragraph(prose("Boxed"))
    sheet.y = 200
    paper = restored(tmp_path, [started(), sheet.paragraph(prose("Last"))])
    assert [inset.title for inset in blocks_of(paper, Inset)] == ["In brief"]


def test_a_paragraph_may_start_with_a_greek_letter(tmp_path):
    sheet = Sheet().paragraph(prose("Later"), first=0).line("so that the ratio is 4:1", ("R", "7", 4))
    sheet.line(("S", "w"), "3 " + prose("walls", 20)).paragraph(prose("and"), first=0)
    assert texts(restored(tmp_path, [started(), sheet]))[-1].startswith("ω3 walls")


def test_a_dash_that_wraps_after_a_title_is_no_bullet(tmp_path):
    full = "moss grows on the north wall and we count its shoots in each season as it comes round"
    sheet = Sheet()
    for _ in range(20):
        sheet.line(full)
    sheet.line("and so it ends.").line(full.replace("moss", "Of"), indent=11.2).line("– We count them twice.")
    paper = restored(tmp_path, [opening().heading("Introduction").paragraph(prose("First", 9)), sheet])
    assert texts(paper)[-1].endswith("round – We count them twice.")


def test_long_cells_across_the_gutter_do_not_widen_a_column(tmp_path):
    sheet, line = Sheet(), "moss grows on the north wall and we count its shoots"
    for row in range(20):
        sheet.put(LEFT, 300 + 12 * row, line).put(RIGHT, 300 + 12 * row, line)
    for row in range(6):
        sheet.put(170, 100 + 12 * row, line)
    (tmp_path / "moss.pdf").write_bytes(pdf_bytes([sheet]))
    with open_document(tmp_path / "moss.pdf") as document:
        first, second = clear_margins(document.pages).pages[0].columns
    assert first.width == pytest.approx(second.width)


@pytest.mark.parametrize("colour", ["0 0 0", "1 1 1"])
def test_a_frame_over_running_text_makes_no_box(tmp_path, colour):
    first, second = across_pages()
    second.operators.append(f"q {colour} RG 60 600 500 130 re S Q")
    paper = restored(tmp_path, [first, second])
    assert (texts(paper), blocks_of(paper, Inset)) == ([prose("First"), LONG], [])


def test_the_label_over_a_box_is_its_title(tmp_path):
    sheet = started().line(("B", "Box 1 Kinds of wall"), gap=20)
    sheet.box(LEFT - 6, sheet.y - 4, 480, 60, "0.9 0.9 1").line(gap=-2).paragraph(prose("Boxed", 40), 0)
    assert [box.title for box in blocks_of(restored(tmp_path, [sheet]), Inset)] == ["Box 1 Kinds of wall"]


def test_a_large_label_does_not_part_its_line_from_the_next(tmp_path):
    sheet = Sheet().paragraph(prose("Second"))
    first, *rest = textwrap.wrap(prose("Third"), 110, initial_indent=" " * 50)
    sheet.put(LEFT, sheet.y + 12, ("B", "In plain words for everyone"), size=13).line(first.strip(), indent=162, gap=12)
    for line in rest:
        sheet.line(line)
    assert texts(restored(tmp_path, [started(), sheet]))[-1] == f"In plain words for everyone {prose('Third')}"


def test_a_list_with_raised_numbers_and_no_title_is_no_set_of_notes(tmp_path):
    last = (
        Sheet().line("Moss is old", ("R", "1,2", 4), " and slow", ("R", "3,4", 4), " to grow.").paragraph(prose("Last"))
    )
    entries = [
        [("R", str(n), 3), f"A. {name}, J. Walls 4, 12 (200{n})."]
        for n, name in enumerate(["Alder", "Birch", "Cedar", "Elm"], 1)
    ]
    paper = restored(tmp_path, [started(), small_print(last, last.y + 20, *entries)])
    assert ([len(entry.citations) for entry in paper.references], paper.notes) == ([1, 1, 1, 1], [])


def test_columns_that_are_drawn_in_bands_around_a_wide_table_are_read_so(tmp_path):
    sheet = Sheet(characters=52)
    for top, names in ((90, ("Second", "Third")), (420, ("Fourth", "Fifth"))):
        for x, name in zip((LEFT, RIGHT), names, strict=True):
            sheet.x, sheet.y = x, top
            sheet.paragraph(prose(name, 110))
        if top == 90:
            sheet.box(LEFT, 280, 460, 80, "0 0 1").put(LEFT, 378, "Figure 1: A wall from end to end.", size=9)
    assert [text.split()[0] for text in texts(restored(tmp_path, [started(), sheet]))][1:] == [
        "Second",
        "Third",
        "Fourth",
        "Fifth",
    ]


def test_a_line_that_sticks_into_the_next_column_stays_in_its_own(tmp_path):
    sheets = [started(), Sheet(characters=52), Sheet(characters=52), Sheet(characters=52)]
    for number, sheet in enumerate(sheets[1:]):
        for x, side in ((LEFT, "Left"), (RIGHT, "Right")):
            sheet.x, sheet.y = x, 90
            sheet.paragraph(prose(f"{side}{number}a", 110))
            if (number, x) == (0, LEFT):
                sheet.line("See", indent=12).line(f"example.org/{'walls/' * 12}moss.")
            sheet.paragraph(prose(f"{side}{number}b", 110))
    openings = [
        word for text in texts(restored(tmp_path, sheets)) for word in text.split() if word[-2:] in ("0a", "0b")
    ]
    assert openings == ["Left0a", "Left0b", "Right0a", "Right0b"]
