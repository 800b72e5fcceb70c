import textwrap

import pytest

from papershelf.model.blocks import Folded
from papershelf.model.paper import Doubt
from pdf_files import LEFT, Sheet, blocks_of, opening, prose, restored
from pdf_papers import outline, started, texts


def run_in(sheet, title, name, font="B"):
    first, *rest = textwrap.wrap(prose(name), 110, initial_indent=" " * (len(title) + 8))
    sheet.line((font, title), " " + first.strip(), gap=8)
    for line in rest:
        sheet.line(line)
    return sheet


def test_faces_of_one_size_rank_in_the_order_in_which_they_come(tmp_path):
    sheet = Sheet(characters=120)
    titles = [("B", "Methods"), ("I", "Brick walls"), ("I", "Slate roofs"), ("B", "Results"), ("I", "Cover")]
    for title in titles:
        sheet.line(title, size=12, gap=10).paragraph(prose(title[1]))
    assert outline(restored(tmp_path, [started("Introduction"), sheet]))[1:] == [
        (1 if font == "B" else 2, title) for font, title in titles
    ]


def test_run_in_titles_are_subsections_where_there_are_no_others(tmp_path):
    sheet = Sheet().heading("Methods")
    for name in ("Brick", "Slate", "Granite"):
        run_in(sheet, f"{name} walls.", name)
    paper = restored(tmp_path, [started("Introduction"), sheet.heading("Results").paragraph(prose("Last"))])
    assert outline(paper)[1:] == [
        (1, "Methods"),
        *((2, f"{x} walls") for x in ("Brick", "Slate", "Granite")),
        (1, "Results"),
    ]
    assert texts(paper)[1] == prose("Brick")


def test_among_numbered_subsections_only_numbered_titles_are_cut_off(tmp_path):
    sheet = run_in(Sheet().heading("2 Methods"), "2.1 Sites.", "Six", font="I")
    for name in ("Brick", "Slate", "Granite"):
        run_in(sheet, f"{name} walls.", name)
    assert outline(restored(tmp_path, [started(), sheet]))[1:] == [(1, "2 Methods"), (2, "2.1 Sites")]


def test_a_bar_after_the_number_goes(tmp_path):
    sheet = Sheet().heading("2 | METHODS").paragraph(prose("Later"))
    paper = restored(tmp_path, [started("1 | INTRODUCTION"), sheet])
    assert [(heading.printed, heading.anchor) for heading in paper.headings[-1:]] == [("2 Methods", "2-methods")]


def test_a_thesis_has_chapters_and_its_contents_are_folded(tmp_path):
    contents, first, second = Sheet().heading("Contents", 16), Sheet(), Sheet()
    for entry, page in (("1 Walls", 3), ("1.1 Brick", 3), ("2 Roofs", 4), ("2.1 Slate", 4)):
        contents.line(("B", f"{entry} {'. ' * 40}{page}"), gap=4)
    for number, (sheet, title, part) in enumerate(((first, "Walls", "Brick"), (second, "Roofs", "Slate")), 1):
        sheet.heading(f"Chapter {number}", 16).heading(title, 20).paragraph(prose(title))
        sheet.heading(f"{number}.1 {part}").paragraph(prose(part))
    paper = restored(tmp_path, [started("Preface"), contents, first, second])
    assert outline(paper)[-4:] == [(1, "Chapter 1 Walls"), (2, "1.1 Brick"), (1, "Chapter 2 Roofs"), (2, "2.1 Slate")]
    assert [block.summary for block in blocks_of(paper, Folded)] == ["Printed contents"]


def test_bold_names_in_a_reference_list_are_no_headings(tmp_path):
    sheet = started("Introduction").heading("References")
    for number, name in enumerate(("Alder", "Birch", "Cedar"), 1):
        sheet.line(("B", f"{number}. {name} A, Elm B"), gap=4).line(f"{prose('On', 12)} Wall Studies. 2011; 4: 1-9.")
    assert outline(restored(tmp_path, [sheet])) == [(1, "Introduction"), (1, "References")]


def test_a_number_that_is_skipped_is_doubted(tmp_path):
    sheet = Sheet().heading("2 Methods").paragraph(prose("Later")).heading("4 Discussion").paragraph(prose("Last"))
    assert Doubt("missing-section", 2) in restored(tmp_path, [started(), sheet]).doubts


def test_centred_headings_rank_above_flush_ones_of_the_same_face(tmp_path):
    sheet = Sheet()
    titles = [(1, "Method"), (2, "Walls"), (2, "Roofs"), (1, "Results"), (2, "Cover"), (1, "Discussion")]
    for level, title in titles:
        sheet.line(("B", title), indent=205 * (level == 1), gap=10).paragraph(prose(title))
    assert outline(restored(tmp_path, [opening().heading("Abstract").paragraph(prose("Briefly")), sheet])) == titles


def test_a_square_before_a_section_makes_no_list(tmp_path):
    sheet = Sheet()
    for title in ("METHODS", "WALLS AND ROOFS", "RESULTS"):
        sheet.box(LEFT, sheet.y + 6, 6, 6).line(("B", title), indent=10, gap=12).paragraph(prose(title.title()))
    paper = restored(tmp_path, [opening().heading("Abstract").paragraph(prose("Briefly")), sheet])
    assert outline(paper) == [(1, "Methods"), (1, "Walls and Roofs"), (1, "Results")]


@pytest.mark.parametrize(("middle", "level"), [([], 1), (["RESULTS"], 2)])
def test_a_review_may_keep_capitals_for_its_first_and_last_sections(tmp_path, middle, level):
    sheet = Sheet()
    for title in ("Brick Walls", "Slate Roofs", *middle, "CONCLUSIONS"):
        sheet.heading(title).paragraph(prose(title)).heading(f"Moss of {title.lower()}", 10).paragraph(prose("Moss"))
    assert outline(restored(tmp_path, [started("INTRODUCTION"), sheet]))[1:4] == [
        (level, "Brick Walls"),
        (level + 1, "Moss of brick walls"),
        (level, "Slate Roofs"),
    ]


def subsections(*titles):
    sheet = Sheet().heading("Methods")
    for title in titles:
        sheet.heading(title, 10).paragraph(prose(title))
    return sheet


def test_a_heading_may_stand_on_another_of_its_face(tmp_path):
    sheet = subsections("Brick", "Slate", "Granite").heading("Counting", 10).heading("Shoots", 10)
    paper = restored(tmp_path, [started("Introduction"), sheet.paragraph(prose("Last"))])
    assert [title for _, title in outline(paper)[-3:]] == ["Granite", "Counting", "Shoots"]


@pytest.mark.parametrize(
    "runs",
    [
        [("B", "Consent of the owners of the walls and roofs"), " Not needed."],
        [("B", "Published 4 June 2011")],
        [("B", "TERMS: Mosses. Stone Walls. Shade.")],
        [("B", "NW, north wall.")],
        [("B", "Alder, A. & Birch, B.C.")],
    ],
    ids=["statement", "date", "keywords", "abbreviation", "authors"],
)
def test_what_is_only_set_like_a_heading_stays_text(tmp_path, runs):
    sheet = subsections("Brick", "Slate", "Granite").line(*runs, gap=12)
    sheet.y += 6
    paper = restored(tmp_path, [started("Introduction"), sheet.paragraph(prose("Last"))])
    assert outline(paper)[-1] == (2, "Granite")
    assert "".join(run if isinstance(run, str) else run[1] for run in runs) in texts(paper)


def test_bold_authors_before_a_year_are_no_run_in_titles(tmp_path):
    sheet = Sheet().heading("What we read")
    for name in ("Alder", "Birch", "Cedar"):
        sheet.line(("B", f"{name} Trust."), f" 2011. {prose(name, 14)}", gap=8).line("Wall Studies 4: 1-9.", indent=12)
    assert outline(restored(tmp_path, [started("Introduction"), sheet]))[-1] == (1, "What we read")


def test_the_names_in_a_statement_of_contributions_are_no_headings_in_any_language(tmp_path):
    sheet = Sheet().heading("Contribuição dos autores")
    for name in ("Ana Exemplo", "Rui Amostra", "Eva Modelo"):
        run_in(sheet, f"{name}:", name)
    paper = restored(tmp_path, [started("Introdução"), sheet])
    assert outline(paper) == [(1, "Introdução"), (1, "Contribuição dos autores")]


def test_a_long_first_heading_in_capitals_is_not_front_matter(tmp_path):
    sheet = opening().heading("Abstract").paragraph(prose("Briefly"))
    sheet.heading("MOSS GROWS FASTER ON THE NORTH WALLS OF CHURCHES THAN", 10)
    sheet.line(("B", "AT THE UNIVERSITY OF LEEDS, ENGLAND")).paragraph(prose("First"))
    paper = restored(tmp_path, [sheet.heading("CONCLUSION", 10).paragraph(prose("Last"))])
    assert [title[:10].lower() for _, title in outline(paper)] == ["moss grows", "conclusion"]


def test_the_first_number_of_a_list_is_no_subscript_of_its_title(tmp_path):
    sheet = started("Introduction").heading("REFERENCES", 10)
    for number, name in enumerate(("Alder", "Birch", "Cedar"), 1):
        y = sheet.y - 12 + 8.5 * number
        sheet.put(LEFT + 12, y, str(number), size=7.5)
        sheet.put(LEFT + 22, y, f"{name} A, Elm B. Moss on walls. Wall Studies 2011;4:1-9.", size=7.5)
    paper = restored(tmp_path, [sheet])
    assert (outline(paper)[-1], len(paper.references)) == ((1, "References"), 3)


@pytest.mark.parametrize(
    ("titles", "count"), [(["Brick walls", "Slate roofs", "Granite steps"], 3), (["Brick walls"], 0)]
)
def test_several_lone_lines_in_the_type_of_the_text_are_headings(tmp_path, titles, count):
    sheet = Sheet().heading("Methods")
    for title in titles:
        sheet.line(title, gap=8).paragraph(prose(title))
    paper = restored(tmp_path, [started("Introduction"), sheet.heading("Results").paragraph(prose("Last"))])
    assert outline(paper)[2:-1] == [(2, title) for title in titles[:count]]


def test_a_numbered_title_in_bold_needs_no_stop_before_its_paragraph(tmp_path):
    sheet = run_in(Sheet().heading("2 Methods"), "2.1 Sites", "Six")
    assert outline(restored(tmp_path, [started(), sheet]))[1:] == [(1, "2 Methods"), (2, "2.1 Sites")]


def test_lines_of_code_are_no_headings(tmp_path):
    sheet = Sheet().heading("Methods")
    for name in ("Brick", "Slate", "Granite"):
        sheet.line(("T", f"Walls.count({name})"), gap=8).line(gap=-4).paragraph(prose(name))
    assert outline(restored(tmp_path, [started("Introduction"), sheet]))[1:] == [(1, "Methods")]


def test_statements_in_small_titles_are_no_parts_of_the_last_section(tmp_path):
    sheet = Sheet().heading("Conclusions").paragraph(prose("Last"))
    for title in ("Abbreviations", "Funding"):
        sheet.heading(title, 9).paragraph(prose(title))
    assert [level for level, _ in outline(restored(tmp_path, [started("Introduction"), sheet]))] == [1, 1, 1, 1]


def test_capitals_in_the_type_of_the_text_make_a_heading(tmp_path):
    sheet = Sheet()
    for title in ("METHODS", "COUNTING THE SHOOTS", "RESULTS"):
        sheet.line(title, gap=10).paragraph(prose(title.title()))
    assert [text for _, text in outline(restored(tmp_path, [started("Introduction"), sheet]))][1:] == [
        "Methods",
        "Counting the Shoots",
        "Results",
    ]


def test_a_long_title_in_italics_ends_above_its_paragraph(tmp_path):
    sheet, titles = Sheet().heading("Methods"), [prose(name, 21).removesuffix(".") for name in ("Brick", "Slate")]
    for title in titles:
        sheet.line(("I", title), gap=8).paragraph(prose("Later"), first=0)
    assert outline(restored(tmp_path, [started("Introduction"), sheet]))[2:] == [(2, title) for title in titles]


def test_an_underlined_heading_over_small_type_makes_no_fraction(tmp_path):
    sheet, rest = Sheet().heading("Methods", 10), "saw them in the spring, and again in the autumn of that year."
    sheet.box(LEFT, sheet.y - 11, 37, 0.5).put(LEFT, sheet.y, "1. Lee AB", size=8.8)
    paper = restored(tmp_path, [started("Introduction"), sheet.put(LEFT + 42, sheet.y, rest, size=8.8)])
    assert (outline(paper)[-1][1], paper.files) == ("Methods", {})
