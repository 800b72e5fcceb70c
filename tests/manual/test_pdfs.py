"""What pdfs.md, tables.md, formulas.md and front-matter.md promise, on a folder of PDFs that the command builds."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from browser import DESKTOP
from building.shelves import Shelf
from manual.printed import LATIN, PAPERS
from pdf_files import prose

CORRECTIONS = """
page-numbers: {pdf: "https://example.org/numbers.pdf"}
interruption: {replace: {north wall.: south wall., Shoots counted: Stems counted}}
handout: {title: Slides on Moss, authors: [Ann Example]}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("pdfs"))
    shelf.write("papers.yml", CORRECTIONS)
    shelf.write("papers/.keep", "")
    for name, content in PAPERS.items():
        (shelf.folder / f"papers/{name}.pdf").write_bytes(content)
    shelf.run("build")
    return shelf


@pytest.fixture(scope="module")
def home(built, serve):
    return serve(built.site)


@pytest.fixture(scope="module")
def texts(built):
    """Of the elements in a paper's page that a selector finds."""

    def find(name, selector):
        article = LexborHTMLParser(built.page(name)).css_first("article")
        return [" ".join(node.text().split()) for node in article.css(selector)]

    return find


def pictures(built, name):
    sources = (node.attributes["src"] for node in LexborHTMLParser(built.page(name)).css("article img"))
    return [Image.open(built.site / "papers" / name / source) for source in sources]


def test_columns_may_change_on_a_page_and_stop_at_a_wide_table(texts):
    assert texts("columns", "article > p:not([class])")[-3:] == [
        prose("Across", 80),
        prose("Second", 180),
        prose("Third", 180),
    ]


def test_a_paragraph_that_a_figure_interrupts_is_whole_and_the_figure_follows(texts):
    assert texts("interruption", "p:has(+ figure)")[0].startswith(prose("Second", 150)[:-20])


def test_a_heading_that_is_set_like_the_text_needs_a_number_or_a_usual_name(texts):
    assert texts("plain-headings", "h2")[1:] == ["1 Introduction", "2 Damp corners", "3 Wet steps", "Acknowledgements"]
    assert (texts("run-in-title", "h3"), texts("run-in-title", "p > strong")) == ([], ["Lichen."])


def test_three_plain_lines_that_stand_alone_are_headings(texts):
    assert ["Wet steps" in texts(f"{count}-lone-lines", "h2, h3") for count in ("two", "three")] == [False, True]


def test_a_divided_word_is_whole_and_keeps_its_hyphen_only_for_a_reason(texts):
    words = re.findall(r"saw the (\S+)", texts("divided-words", "p")[-1])
    assert words == ["particular", "gate-post", "rain-gauge", "dose-dependent", "slateroofed"]


def test_a_journals_name_with_no_volume_needs_a_second_sign(texts):
    names = ("bare-name", "name-in-doi", "name-in-masthead")
    assert ["Wall Plant Records" in "".join(texts(name, ".facts")) for name in names] == [False, True, True]


@pytest.mark.parametrize("name", LATIN)
def test_right_to_left_text_is_in_reading_order_with_its_latin_words(texts, name):
    assert texts(name, "p")[-1] == f"שלום עולם {LATIN[name]} תודה רבה"


def test_the_next_article_is_left_out_of_a_paper_of_up_to_six_pages(built):
    assert ["Fronds" in built.page(name) for name in ("six-pages", "seven-pages")] == [False, True]


def test_letters_that_are_drawings_are_a_picture_that_says_so(built, texts):
    assert "Page 2 is shown as printed" in texts("outlined-letters", "figure")[0]
    assert len(pictures(built, "outlined-letters")) == 1


def test_a_handout_is_read_as_a_paper(texts):
    assert "Talk" not in "".join(texts("handout", ".subjects")) and not texts("handout", "img")


def test_a_correction_changes_the_caption_and_keeps_the_crop(built, texts):
    assert texts("interruption", "figcaption") == ["Figure 1: The south wall."]
    assert len(pictures(built, "interruption")) == 1


def test_links_to_the_pdf_show_the_printed_number_and_open_its_page(page, home):
    page.goto(f"{home}papers/page-numbers/")
    for words, number in (("PDF p. 212", 2), ("See this figure in the PDF, p. 213", 3)):
        link = page.get_by_role("link", name=words)
        expect(link).to_be_visible()
        expect(link).to_have_attribute("href", f"https://example.org/numbers.pdf#page={number}")
    page.goto(f"{home}papers/unaddressed-pages/")
    expect(page.get_by_text("p. 212", exact=True)).to_be_visible()
    expect(page.locator('a[href*="#page="]')).to_have_count(0)


def test_check_prints_each_finding_with_its_page_of_the_pdf(built):
    expected = {
        "outlined-letters": {"unreadable-page": 2},
        "scanned-table": {"scanned-text": 1},
        "six-pages": {"shared-page": 6},
        "gaps": {"missing-section": 2, "broken-sentence": 2},
        "page-numbers": {"missing-picture": 3},
        "unsure-table": {"unsure-table": 1},
        "unknown-sign": {"unread-sign": 1},
        "faint-headings": {"unsure-heading": 1, "mentioned-float": 1},
        "stray-name": {"unsure-authors": 1},
        "hebrew": {"unsure-title": 1, "unsure-authors": 1},
    }
    report = json.loads(built.run("check", "--json"))["papers"]
    reasons = {each["id"]: {found["code"]: found["reason"] for found in each["findings"]} for each in report}
    printed = built.run("check")
    for name, pages in expected.items():
        for code, number in pages.items():
            assert reasons[name][code].endswith(f"(PDF p. {number})") and reasons[name][code] in printed
    assert not {"unsure-title", "unsure-authors"} & reasons["handout"].keys()


@pytest.mark.parametrize(
    "name", ["algorithm", "stacked-figures", "unequal-pages", "two-tables", "scanned-table", "included-table"]
)
def test_an_algorithm_or_a_doubtful_table_is_a_crop_with_its_text_folded(texts, name):
    assert texts(name, "figure img") and texts(name, "figure details .lines") and not texts(name, "table")


def test_shading_makes_a_table_and_stays_in_its_picture(built, texts):
    assert texts("shaded-table", "td") == ["North", "wet", "South", "dry", "East", "damp"]
    assert not texts("shaded-table", "table [style]") and len(pictures(built, "shaded-table")) == 1


@pytest.mark.parametrize("name", ["list-of-figures", "many-captions", "supplements"])
def test_an_entry_in_a_list_of_figures_or_supplements_stays_text(texts, name):
    assert not texts(name, "figure") and any(text.startswith("Figure ") for text in texts(name, "p"))


def test_a_caption_may_stand_below_its_table_and_on_a_scan_its_figure_takes_the_room_above(built, texts):
    assert (texts("caption-below", "figcaption"), len(texts("caption-below", "td"))) == (
        ["Table 1: Counts by wall."],
        9,
    )
    [figure] = pictures(built, "scanned-figure")
    assert figure.width / figure.height == pytest.approx(450 / 130, rel=0.2)


def test_a_table_over_two_columns_is_one_without_its_repeated_head(texts):
    assert texts("table-in-columns", "tr > :first-child") == ["Wall", "North", "South", "East"]
    assert len(texts("table-in-columns", "table")) == 1


def test_close_displays_are_rows_and_one_in_ordinary_words_is_a_paragraph(texts):
    assert (len(texts("close-displays", "math")), len(texts("close-displays", "mtr"))) == (1, 2)
    assert "cover = shoots / area" in texts("display-in-words", "p") and not texts("display-in-words", "math")


def test_prose_on_a_cover_sheet_is_among_the_notes(texts):
    assert texts("cover-sheet", "[role=doc-endnotes] li") == [prose("Archived", 50)]


def test_a_picture_with_no_caption_is_kept_from_five_ems_or_on_the_first_page_eleven(built):
    assert [len(pictures(built, name)) for name in ("pictures", "badges")] == [1, 1]


def test_crops_are_webp_of_bounded_width_and_type_has_six_greys(built, texts):
    figure, table = pictures(built, "wide-figure")
    assert (figure.format, table.format, len(table.getcolors())) == ("WEBP", "WEBP", 6)
    assert figure.width == pytest.approx(1400, abs=10)
    assert texts("wide-figure", "figure .float-note") == ["Source: our own survey."]


def test_on_a_phone_a_pictured_table_scrolls_by_itself(phone, home):
    phone.goto(f"{home}papers/included-table/")
    scroll = "box => { box.scrollLeft = 50; return box.scrollLeft }"
    assert [phone.locator(part).evaluate(scroll) for part in ("figure .pictures", "html")] == [50, 0]


def test_a_simple_inline_formula_is_text(texts):
    assert "The cover is f(x) = x2 on each wall." in texts("inline-formulas", "p")
    assert (texts("inline-formulas", "p sup"), texts("inline-formulas", "math")) == (["2"], [])


def test_a_formula_that_cannot_be_read_is_a_picture_which_the_dark_inverts(open_page, home):
    page = open_page(**DESKTOP, color_scheme="dark")
    page.goto(f"{home}papers/drawn-formula/")
    picture = page.locator(".formula img")
    picture.evaluate("picture => picture.decode()")
    assert Image.open(io.BytesIO(picture.screenshot())).convert("L").getpixel((1, 1)) < 64


def test_the_first_page_gives_the_metadata(built, texts):
    name = "2101.00001v3"
    tags = {}
    for tag in LexborHTMLParser(built.page(name)).css("meta[name^=citation_]"):
        tags.setdefault(tag.attributes["name"].removeprefix("citation_"), []).append(tag.attributes["content"])
    assert tags["title"] == ["Moss in Nine Towns: A survey of their walls"]
    assert tags["author"] == ["Ana Ruiz Soto", "Bo Sample", "Wall Consortium"]
    assert (tags["pdf_url"], tags["publication_date"]) == (["https://arxiv.org/pdf/2101.00001v3"], ["2021"])
    assert texts(name, ".facts") == ["Small Plants 4, 11–19 · Licence: CC BY 4.0"]
    assert prose("Briefly") in texts(name, "[role=doc-abstract] p")
    assert all(words in " ".join(texts(name, ".authors, .affiliations")) for words in ("PhD", "on behalf of"))
    assert "Ana Ruiz Soto" in (built.site / "catalogue/authors/s/index.html").read_text(encoding="utf-8")


def test_printed_page_numbers_give_the_pages(texts):
    assert texts("page-numbers", ".facts") == ["Small Plants 4, 211–213"]


def test_a_deck_is_a_talk_whose_text_is_searched(page, home):
    page.goto(f"{home}search/?q=detail&kind=talk")
    expect(page.locator("#results h2")).to_have_text(["Counting Moss"])
