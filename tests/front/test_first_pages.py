"""First pages of PDFs, in the layouts that journals use."""

import textwrap

from papershelf.model.blocks import Heading, Inset, Paragraph
from papershelf.text.inline import plain
from pdf_files import LEFT, Sheet, pdf_bytes, prose, restored
from people import people

TITLE = "Moss on the Old Walls of Nine Towns"
AUTHORS = people("Ann Example", "Bo Sample")
MAIN = 210  # where the main column starts, beside a side column


def column(sheet, text, x=LEFT, width=110, size=10, font="R", label=""):
    sheet.x = x
    for index, line in enumerate(textwrap.wrap(text, width)):
        sheet.line(*[("B", f"{label} ")] * bool(label and not index), (font, line), size=size)
    sheet.y += 8
    return sheet


def titled(x=LEFT):
    sheet = Sheet()
    sheet.x = x
    return sheet.line(("B", TITLE), size=18)


def signed(x=LEFT):
    runs = ("Ann Example, MD", ("R", "1", 4), " | Bo Sample", ("R", "2", 4))
    return titled(x).line(*runs, size=12, gap=6).line(("R", "1", 3), "Hill College, Ely, UK", size=8).line(gap=4)


def with_body(sheet):
    sheet.x = LEFT
    return [sheet.heading("Introduction").paragraph(prose("First")), later()]


def later():
    return Sheet().paragraph(prose("Later", 300))


def abstract_of(paper):
    return [plain(block.text) for block in paper.abstract.blocks if isinstance(block, Paragraph)]


def body_of(paper):
    return [plain(block.text).split()[0] for block in paper.blocks if isinstance(block, Paragraph | Heading)]


def test_a_masthead_is_neither_the_title_nor_prose(tmp_path):
    sheet = signed().put(LEFT, 45, ("B", "Journal of Small Plants"), size=26).put(LEFT, 66, "Research Article", size=20)
    paper = restored(tmp_path, with_body(sheet))
    assert (paper.metadata.title, paper.metadata.authors, paper.doubts) == (TITLE, AUTHORS, [])
    assert [*map(plain, paper.administrative)] == ["Journal of Small Plants", "Research Article"]
    assert body_of(paper) == ["Introduction", "First", "Later"]


def test_a_side_column_gives_metadata_and_folded_matter(tmp_path):
    sheet = signed(MAIN)
    top = sheet.y
    for notice in ("Received: 3 May 2019", "Edited by: Cy Other", "Small Plants 2020;4(2):11-19", "doi:10.1000/sp.4"):
        column(sheet, notice, width=30, size=7)
    sheet.y = top
    column(sheet, prose("Briefly", 110), MAIN, 75, size=11)
    column(sheet, "moss; walls; towns", MAIN, label="Keywords:")
    paper = restored(tmp_path, with_body(sheet))
    found = paper.metadata
    assert (found.authors, found.venue, found.pages, found.doi) == (AUTHORS, "Small Plants", "11-19", "10.1000/sp.4")
    assert (abstract_of(paper), found.keywords) == ([prose("Briefly", 110)], ["moss", "walls", "towns"])
    assert (len(paper.administrative), body_of(paper)) == (4, ["Introduction", "First", "Later"])


def test_prose_in_a_side_column_is_a_box_and_is_never_folded(tmp_path):
    sheet = signed(MAIN)
    top = sheet.y
    column(column(sheet, "Key points", size=8, font="B"), prose("Mainly", 45), width=30, size=8)
    sheet.y = top
    paper = restored(tmp_path, with_body(column(sheet, prose("Briefly", 170), MAIN, 75, label="Abstract:")))
    [box] = [block for block in paper.blocks if isinstance(block, Inset)]
    assert (box.title, [block.text for block in box.blocks]) == ("Key points", [prose("Mainly", 45)])
    assert paper.administrative == []


def test_authors_may_stand_beside_the_abstract(tmp_path):
    sheet = titled().line(gap=10)
    top = sheet.y
    sheet.line("Ann Example", ("R", "1", 3), size=9).line("Bo Sample", ("R", "2", 3), size=9).line()
    column(sheet, "Department of Botany, Hill College, Ely, UK", width=30, size=7)
    sheet.y = top
    paper = restored(tmp_path, with_body(column(sheet, prose("Briefly", 120), MAIN, 75, label="Abstract:")))
    assert (paper.metadata.authors, abstract_of(paper)) == (AUTHORS, [prose("Briefly", 120)])


def test_the_label_may_stand_in_the_margin(tmp_path):
    sheet = signed()
    sheet.put(LEFT, sheet.y, ("B", "A B S T R A C T"), size=8)
    paper = restored(tmp_path, with_body(column(sheet, prose("Briefly", 90), MAIN, 75)))
    assert (paper.abstract.blocks[0].text, abstract_of(paper)) == ("Abstract", [prose("Briefly", 90)])


def test_an_abstract_in_parts_goes_on_over_the_page(tmp_path):
    first = column(signed(), prose("Why"), label="Background:")
    column(first, "A survey.", label="Design:")
    column(first, prose("Which"), label="Walls studied:")
    first.y = 700
    column(first, "Correspondence: ann@example.org", size=7)
    second = column(column(Sheet(), prose("What"), label="Results:"), prose("So"), label="Conclusions:")
    second.heading("Background").paragraph(prose("First"))
    paper = restored(tmp_path, [first, second, later()])
    labels = [text.partition(":")[0] for text in abstract_of(paper)]
    assert labels == ["Background", "Design", "Walls studied", "Results", "Conclusions"]
    assert body_of(paper) == ["Background", "First", "Later"]


def test_parts_with_headings_are_no_sections(tmp_path):
    sheet = signed().heading("Abstract", 14)
    for part in ("Aims", "Methods", "Conclusions"):
        sheet.heading(part, 11).paragraph(prose(part), first=0)
    sheet.heading("Introduction", 14).paragraph(prose("First")).heading("Methods", 14).paragraph(prose("Second"))
    paper = restored(tmp_path, [sheet, later()])
    assert [heading.text for heading in paper.headings] == ["Abstract", "Introduction", "Methods"]
    assert abstract_of(paper)[1] == f"Methods: {prose('Methods')}"


def test_an_abstract_is_known_by_its_type_where_no_heading_follows(tmp_path):
    sheet = column(signed(), prose("Briefly", 90), font="B", width=100).paragraph(prose("First"))
    paper = restored(tmp_path, [sheet, later()])
    assert (abstract_of(paper), body_of(paper)) == ([prose("Briefly", 90)], ["First", "Later"])


def test_text_that_is_set_like_the_rest_is_no_abstract(tmp_path):
    paper = restored(tmp_path, [signed().paragraph(prose("First")).paragraph(prose("Second")), later()])
    assert (paper.abstract, body_of(paper)) == (None, ["First", "Second", "Later"])


def test_a_cover_sheet_is_set_aside(tmp_path):
    cover = Sheet().line(("B", "Northern Archive"), size=26).line(("B", TITLE), size=12, gap=30)
    cover.line("To cite this version: Small Plants 2020;4(2):11-19", gap=20)
    paper = restored(tmp_path, [cover, *with_body(signed())])
    assert (paper.metadata.title, paper.metadata.authors, paper.metadata.year) == (TITLE, AUTHORS, 2020)
    assert body_of(paper) == ["Introduction", "First", "Later"]


def with_info(sheets, entries):
    """PDFium wants the dictionary as an object of its own, and finds one that the table lacks by reading the file."""
    data = pdf_bytes(sheets, trailer="/Info 999 0 R")
    return data.replace(b"xref\n0", f"999 0 obj\n<<{entries}>>\nendobj\nxref\n0".encode())


def test_the_files_properties_count_only_where_the_page_agrees(tmp_path):
    other = "/Title(Lichen on Roofs)/Author(Cy Other; Di Else; Ed More)/Subject(doi:10.1000/roofs)"
    found = restored(tmp_path, with_info(with_body(signed()), other)).metadata
    assert (found.title, found.authors, found.doi) == (TITLE, AUTHORS, "")
    own = f"/Title({TITLE})/Subject(doi:10.1000/walls)"
    assert restored(tmp_path, with_info(with_body(signed()), own)).metadata.doi == "10.1000/walls"


def test_stated_authors_complete_a_byline_that_the_page_prints_in_two_places(tmp_path):
    sheets = with_body(titled().line("Ann Example", size=12))
    sheets[0].line("This was written together with Bo Sample, who counted.", indent=12)
    assert restored(tmp_path, with_info(sheets, "/Author(Ann Example; Bo Sample)")).metadata.authors == AUTHORS


def test_the_end_of_another_article_gives_no_doi(tmp_path):
    sheet = Sheet().paragraph(prose("Earlier", 120)).line("DOI: 10.1000/roofs", size=8, gap=6)
    sheet.line(("B", TITLE), size=18, gap=30).line("Ann Example and Bo Sample", size=12).line()
    found = restored(tmp_path, [sheet.paragraph(prose("First")), later()]).metadata
    assert (found.title, found.authors, found.doi) == (TITLE, AUTHORS, "")


def test_a_page_without_a_title_loses_nothing_and_is_doubted(tmp_path):
    paper = restored(tmp_path, [Sheet().paragraph(prose("First")).paragraph(prose("Second"))])
    assert body_of(paper) == ["First", "Second"]
    assert {doubt.code for doubt in paper.doubts} == {"unsure-title", "unsure-authors"}


def test_authors_may_be_listed_with_their_ids_between_them(tmp_path):
    sheet = titled()
    for name in ("Ann Example", "Bo Sample"):
        sheet.line(name, size=12, gap=8).line("ORCID: 0000-0000-0000-0000", size=8)
    assert restored(tmp_path, with_body(sheet)).metadata.authors == AUTHORS


def test_authors_may_stand_to_the_right_of_the_abstract(tmp_path):
    sheet = titled().line(gap=10)
    top = sheet.y
    column(sheet, prose("Briefly", 90), width=50, label="Abstract:")
    sheet.put(330, top, "Ann B. Example", ("R", "1", 4), ", Bo Sample", ("R", "2", 4), size=12)
    assert restored(tmp_path, with_body(sheet)).metadata.authors == people("Ann B. Example", "Bo Sample")


def test_of_two_abstracts_that_in_the_language_of_the_text_is_taken(tmp_path):
    spanish = "El musgo crece en los muros del norte, y es el que se cuenta por la tarde con una regla. " * 3
    sheet = column(column(signed(), spanish, label="Resumen:"), prose("Briefly"), label="Abstract:")
    assert abstract_of(restored(tmp_path, with_body(sheet))) == [prose("Briefly")]


def test_a_history_in_sentences_is_no_abstract(tmp_path):
    history = f"{prose('Passed', 35)} It was approved May 3, 2019."
    sheet = column(column(signed(), history, size=8), prose("Briefly", 100), font="B", width=100)
    assert abstract_of(restored(tmp_path, with_body(sheet))) == [prose("Briefly", 100)]


def test_authors_and_their_addresses_may_stand_above_the_title(tmp_path):
    sheet = Sheet().line("Ann Example", ("R", "1", 4), " and Bo Sample", ("R", "1", 4), size=12)
    sheet.line(("R", "1", 3), "Hill College, Ely, UK", size=8).line(("B", TITLE), size=18, gap=20)
    assert restored(tmp_path, with_body(sheet)).metadata.authors == AUTHORS


def test_points_between_the_abstract_and_its_keywords_belong_to_it(tmp_path):
    sheet = column(column(signed(), prose("Briefly"), label="Abstract:"), prose("Mainly", 30), font="I")
    paper = restored(tmp_path, with_body(column(sheet, "moss; walls", label="Keywords:")))
    assert abstract_of(paper) == [prose("Briefly"), prose("Mainly", 30)]


def test_an_abstract_goes_on_below_a_box_in_the_next_column(tmp_path):
    sheet = signed().heading("Abstract")
    top, words = sheet.y, prose("Briefly", 120).split()
    column(sheet, " ".join(words[:90]), width=58, size=9)
    sheet.y = top
    column(column(sheet, "Strengths of this study", 320, font="B"), prose("Mainly", 40), 320, 60, size=8)
    column(sheet, " ".join(words[90:]), 320, 58, size=9)
    sheet.y = 400
    assert abstract_of(restored(tmp_path, with_body(sheet))) == [prose("Briefly", 120)]


def test_correspondence_leaves_the_last_affiliation(tmp_path):
    sheet = titled().line("Ann Example and Bo Sample", size=12, gap=6)
    sheet.line("Hill College, Ely, UK. Correspondence should be sent to A.E.", size=8)
    paper = restored(tmp_path, with_body(sheet))
    assert (paper.affiliations, paper.administrative) == (
        ["Hill College, Ely, UK."],
        ["Correspondence should be sent to A.E."],
    )


def test_the_word_by_is_no_part_of_the_title(tmp_path):
    paper = restored(tmp_path, with_body(titled().line("by", gap=8).line("Ann Example and Bo Sample", gap=8)))
    assert (paper.metadata.title, paper.metadata.authors) == (TITLE, AUTHORS)


def test_marks_part_affiliations_that_have_no_stops(tmp_path):
    sheet = titled().line("Ann Example", ("R", "a", 4), " and Bo Sample", ("R", "b", 4), size=12, gap=6)
    sheet.line(("R", "a", 3), "Hill College, Ely, UK ", ("R", "b", 3), "Dale University, Rye, UK", size=8)
    paper = restored(tmp_path, with_body(sheet))
    assert [*map(plain, paper.affiliations)] == ["aHill College, Ely, UK", "bDale University, Rye, UK"]


def test_each_author_may_share_a_line_with_an_address(tmp_path):
    sheet = titled().line(("I", "Ann Example, Hill College, Ely, Wessex"), gap=6)
    sheet.line(("I", "Bo Sample, Dale University, Rye, Mercia"))
    assert restored(tmp_path, with_body(sheet)).metadata.authors == AUTHORS


def test_headings_under_a_centred_caption_open_their_own_columns(tmp_path):
    sheet = signed().line(("B", "Figure 1: A wall."), indent=140, size=9, gap=20)
    top = sheet.y + 3
    for x, label, text in ((LEFT, "ABSTRACT", prose("Briefly", 70)), (320, "KEYWORDS", "moss, walls, towns")):
        sheet.x, sheet.y = x, top
        column(sheet.line(("B", label), size=11), text, x, 58)
    sheet.y = 380
    paper = restored(tmp_path, with_body(sheet))
    assert (abstract_of(paper), paper.metadata.keywords) == ([prose("Briefly", 70)], ["moss", "walls", "towns"])


def test_a_short_abstract_is_known_by_the_keywords_under_it(tmp_path):
    sheet = column(column(signed(), prose("Briefly", 45), size=9), "moss; walls", label="Keywords:")
    assert abstract_of(restored(tmp_path, with_body(column(sheet, prose("Mainly", 110), font="B")))) == [
        prose("Briefly", 45)
    ]


def test_an_article_in_capitals_stays_a_word(tmp_path):
    sheet = Sheet().line(("B", "MOSS: A SURVEY"), size=18).line("Ann Example and Bo Sample", size=12, gap=6)
    assert restored(tmp_path, with_body(sheet)).metadata.title == "Moss: A Survey"


def test_a_translated_title_is_no_subtitle(tmp_path):
    sheet = titled().line(("I", "Musgo en los muros viejos de nueve villas"), size=16, gap=14)
    sheet.line("Ann Example and Bo Sample", size=12, gap=6)
    for label in ("Abstract", "Resumen"):
        sheet.heading(label).paragraph(prose("Briefly"))
    assert restored(tmp_path, with_body(sheet)).metadata.title == TITLE


def test_a_centred_name_comes_before_the_heading_to_its_left(tmp_path):
    sheet = Sheet().line(("B", TITLE), size=18, indent=90).line("Ann J M Example", indent=200)
    sheet.line(("I", "Hill College, Ely, UK"), indent=195, size=9).line(("B", "Abstract")).paragraph(prose("Briefly"))
    assert [author.family for author in restored(tmp_path, with_body(sheet)).metadata.authors] == ["Example"]
